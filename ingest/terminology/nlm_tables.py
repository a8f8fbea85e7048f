"""NLM's smaller companions to UMLS: the semantic network and groups, and MEDLINE's co-occurrence summary."""

from collections.abc import Iterator

import pyarrow as pa

from medsense.ingest.files import Input, head, numbered_lines, plain_name
from medsense.ingest.terminology.piped import Layout, piped_batches
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.schema.errors import bad_input

NETWORK_FILES = ("SRDEF", "SRSTR", "SRSTRE1", "SRSTRE2")


def read_semantic_network(source: Input, rows: TerminologyRows) -> None:
    if plain_name(source.path).stem.upper() == "SRDEF":
        for fields in _fields(source, 9):
            rows.add("network_nodes", *fields[:5], fields[8])
        return
    for fields in _fields(source, 3):
        # SRSTR also lists the roots, which have no object, and links that are blocked (B).
        if fields[2] and fields[3:4] != ["B"]:
            rows.add("network_links", *fields[:3])
        else:
            rows.counts["roots and blocked links left out"] += 1


def read_semantic_groups(source: Input, rows: TerminologyRows) -> None:
    for fields in _fields(source, 4):
        rows.add("semantic_groups", *fields[:3])


def read_cooccurrence_summary(source: Input, rows: TerminologyRows) -> None:
    """One row a pair of descriptors and year. Freq counts all co-indexing, as ingested headings do."""
    import pyarrow.compute as pc  # slow to import, and every format is imported to recognise a file

    first = head(source.path, source.options.encoding).partition("\n")[0].rstrip("\r").split("|")
    if len(first) < 8:
        raise bad_input(source.path, 1, f"expected 16 fields but found {len(first)}")
    columns = ["DUI1", "CUI1", "DUI2", "CUI2", "Freq", *map(str, range(5, len(first)))]
    layout = Layout(columns, ("Freq",), ends_in_pipe=False, header_lines=int(not first[4].isdecimal()))
    for batch in piped_batches(source.path, source.options.encoding, layout):
        pair = batch["DUI1"], batch["DUI2"]
        ordered = pa.table({"a": pc.min_element_wise(*pair), "b": pc.max_element_wise(*pair), "n": batch["Freq"]})
        rows.add_batch("raw_cooccurrences", ordered.group_by(["a", "b"], use_threads=False).aggregate([("n", "sum")]))


def _fields(source: Input, least: int) -> Iterator[list[str]]:
    for number, line in numbered_lines(source.path, source.options.encoding):
        fields = line.strip().split("|")
        if len(fields) >= least:
            yield fields
        elif line.strip():
            raise bad_input(source.path, number, f"expected {least} fields but found {len(fields)}")
