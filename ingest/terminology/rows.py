"""Writing a terminology's rows in bounded memory."""

from collections import Counter, defaultdict
from threading import Lock

import pyarrow as pa

from medsense.ingest.languages import language_code
from medsense.ingest.options import IngestOptions
from medsense.schema.manifest import Part
from medsense.schema.parts import PartWriter
from medsense.schema.tables import arrow_schema, from_rows

# The `rank` of a name.
PREFERRED, SYNONYM, NARROWER, ADDED = 0, 1, 2, 3

_INVERSES = {"PAR": "CHD", "RB": "RN", "RO": "RO"}
_ROWS_A_PART = 250_000
_COUNTED = {
    "raw_terms": "names",
    "raw_definitions": "definitions",
    "raw_relations": "relations",
    "raw_cooccurrences": "co-occurrences",
    "raw_types": "semantic types",
    "raw_trees": "tree positions",
    "raw_contexts": "context links",
    "raw_ancestor_atoms": "ancestor links",
    "raw_aliases": "MeSH links",
    "raw_merges": "merged CUIs",
    "network_nodes": "types and relations",
    "network_links": "links",
    "semantic_groups": "group members",
    "synsets": "synsets",
    "synset_words": "words",
    "synset_links": "relations",
    "interlingual": "interlingual links",
}


class TerminologyRows:
    """Takes a reader's rows one at a time or in batches. Batches may come from several threads."""

    def __init__(self, writer: PartWriter, options: IngestOptions) -> None:
        self._writer = writer
        self._languages = [language_code(name) for name in options.term_languages]
        self._pending: dict[str, list[tuple[object, ...]]] = defaultdict(list)
        self._parts: list[Part] = []
        self.counts: Counter[str] = Counter()
        self._counting = Lock()

    def add(self, table: str, *row: object) -> None:
        pending = self._pending[table]
        pending.append(row)
        if len(pending) >= _ROWS_A_PART:
            self.add_batch(table, from_rows(table, self._pending.pop(table)))

    def wants(self, lang: str) -> bool:
        return not self._languages or lang in self._languages

    def add_link(self, concept_id: str, relation: str, related_id: str, source: str) -> None:
        """Both ways, as UMLS stores them."""
        self.add("raw_relations", concept_id, relation, related_id, source)
        self.add("raw_relations", related_id, _INVERSES[relation], concept_id, source)

    def add_batch(self, table: str, rows: pa.Table) -> None:
        schema = arrow_schema(table)
        rows = rows.rename_columns(schema.names).cast(schema)
        if table == "raw_terms":
            rows = self._wanted_names(rows)
        if rows.num_rows:
            write = self._writer.write_sorted if table == "raw_terms" else self._writer.write
            self._parts.append(write(table, rows))
            if table in _COUNTED:
                self.count(_COUNTED[table], rows.num_rows)

    def count(self, what: str, amount: int) -> None:
        with self._counting:
            self.counts[what] += amount

    def _wanted_names(self, names: pa.Table) -> pa.Table:
        """Sorted, since names are merged a range of concepts at a time."""
        import pyarrow.compute as pc  # slow to import, and every format is imported to recognise a file

        if self._languages:
            read = names.num_rows
            names = names.filter(pc.field("lang").isin(self._languages) | pc.field("lang").is_null())
            self.count("names in other languages left out", read - names.num_rows)
        ids = names["concept_id"]
        return names.combine_chunks().sort_by("concept_id") if pc.any(pc.less(ids[1:], ids[:-1])).as_py() else names

    def finish(self) -> list[Part]:
        while self._pending:
            table, rows = self._pending.popitem()
            self.add_batch(table, from_rows(table, rows))
        return self._parts
