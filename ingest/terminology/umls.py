"""The UMLS Metathesaurus, in Rich Release Format (RRF) and in the original one (ORF)."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.files import Input, head
from medsense.ingest.languages import language_code
from medsense.ingest.terminology.piped import Layout, piped_batches
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.ingest.terminology.runs import concept_batches
from medsense.ingest.terminology.umls_files import LAYOUTS, umls_table
from medsense.ingest.threads import map_in_threads
from medsense.schema.connection import open_duckdb, sql_file
from medsense.schema.errors import bad_input
from medsense.schema.parallel import Resources

_NUMBERS = ("COF", "RANK")
_FILTERED_BY = ("CVF", "LAT", "SAB", "SUI", "SUPPRESS", "TS")
_QUERIES = Path(__file__).with_name("umls.sql")


def read_umls(source: Input, rows: TerminologyRows) -> None:
    table = umls_table(source.path)
    if table is None:
        raise bad_input(source.path, None, f"a UMLS file must keep its name, one of {', '.join(LAYOUTS)}")
    vocabularies = [name.upper() for name in source.options.vocabularies]
    wanted_strings = _strings_of(source, vocabularies) if table == "MRCON" and vocabularies else None

    def add(batch: pa.Table) -> None:
        kept = _usable(batch, table, vocabularies)
        if wanted_strings is not None:
            kept = kept.join(wanted_strings, ["CUI", "SUI"], join_type="left semi")
        rows.count("rows suppressed or filtered out", batch.num_rows - kept.num_rows)
        with duck.cursor() as cursor:
            cursor.register("batch", _with_lang(kept))
            for target, query in _queries(table):
                rows.add_batch(target, cursor.sql(f"--{query}").to_arrow_table())

    with open_duckdb(Resources(threads=1)) as duck:
        list(map_in_threads(add, _batches(source.path, table, source.options.encoding), source.threads))


@cache
def _queries(table: str) -> list[tuple[str, str]]:
    """Each stored table that the file fills, and the query."""
    return re.findall(rf"^-- {table} -> (\w+)(.*?);$", sql_file(_QUERIES), re.DOTALL | re.MULTILINE)


def _with_lang(batch: pa.Table) -> pa.Table:
    if "LAT" not in batch.column_names:
        return batch
    codes = batch["LAT"].combine_chunks().dictionary_encode()
    iso = pa.array([language_code(code) for code in codes.dictionary.to_pylist()], pa.string())
    return batch.append_column("lang", iso.take(codes.indices))


def _usable(batch: pa.Table, table: str, vocabularies: list[str]) -> pa.Table:
    """Rows that are not suppressed and come from a wanted vocabulary."""
    if "SUPPRESS" in batch.column_names:
        batch = batch.filter(~pc.field("SUPPRESS").isin(["O", "E", "Y"]))
    if table == "MRCON":  # where a lower-case term status marks a suppressed name
        batch = batch.filter(~pc.field("TS").isin(["p", "s"]))
    if vocabularies and "SAB" in batch.column_names and table != "MRCOC":
        # ORF adds the version to a source's name, as in MSH2001.
        pattern = f"^({'|'.join(map(re.escape, vocabularies))})([0-9]{{2,4}}(_.*)?)?$"
        exact = pc.field("SAB").isin(vocabularies)
        is_rrf = "CVF" in batch.column_names
        batch = batch.filter(exact if is_rrf else pc.match_substring_regex(pc.field("SAB"), pattern))
    return batch


def _strings_of(source: Input, vocabularies: list[str]) -> pa.Table:
    mrso = next((path for path in sorted(source.path.parent.iterdir()) if umls_table(path) == "MRSO"), None)
    if mrso is None:
        raise bad_input(source.path, None, "--vocabulary needs MRSO in the same folder, which names the sources")
    empty = pa.schema({"CUI": pa.string(), "SUI": pa.string()}).empty_table()
    batches = _batches(mrso, "MRSO", source.options.encoding)
    return pa.concat_tables([empty, *(_usable(b, "MRSO", vocabularies).select(["CUI", "SUI"]) for b in batches)])


def _batches(path: Path, table: str, encoding: str | None) -> Iterator[pa.Table]:
    """A concept's rows stay in one batch, so that its contexts are whole."""
    pipes = head(path, encoding).lstrip().partition("\n")[0].count("|")
    columns = min((layout.split() for layout in LAYOUTS[table]), key=lambda layout: abs(len(layout) - pipes))
    used = {columns[0], *_FILTERED_BY, *re.findall(r"\w+", " ".join(query for _, query in _queries(table)))}
    layout = Layout(columns, _NUMBERS, ends_in_pipe=True, unused=set(columns) - used)
    return concept_batches(piped_batches(path, encoding, layout))
