"""What the corpus and the loaded lexicons say about compounds, kept as tables on a connection."""

from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.csv as pv

from medsense.schema.connection import Connection, sql_file
from medsense.wsd.compounds.features import Features
from medsense.wsd.compounds.tagged_text import english_shards

STEPS = Path(__file__).with_name("steps")

_WORD_LISTS = {"endings": "endings.tsv", "irregular_nouns": "irregular.tsv", "common_verbs": "verbs.tsv"}


def keep_rows(con: Connection, table: str, rows: pa.Table, query: str = "FROM given") -> None:
    con.duck.register("given", rows)
    con.keep(table, query)
    con.duck.unregister("given")


def count_words(con: Connection) -> None:
    """Keeps how the corpus uses its words, and the packaged word lists. Everything else here builds on it."""
    con.execute(sql_file(STEPS / "setup.sql"))
    for table, name in _WORD_LISTS.items():
        with (STEPS.with_name("words") / name).open("rb") as file:
            options = pv.ParseOptions(delimiter="\t"), pv.ConvertOptions(strings_can_be_null=True)
            keep_rows(con, table, pv.read_csv(file, None, *options))
    for text in english_shards(con):
        con.duck.from_arrow(pa.concat_tables(text.usage())).insert_into("shard_usage")
        con.duck.from_arrow(pa.concat_tables(text.noun_pairs())).insert_into("shard_noun_pairs")
    for step in ("word_usage", "word_uses", "noun_pairs"):
        con.step(STEPS / f"{step}.sql")
    con.execute("DROP TABLE shard_usage; DROP TABLE shard_noun_pairs")


def find_stems(con: Connection, more_heads: str = "SELECT NULL") -> None:
    """Keeps `stems` for the heads of the corpus's compounds, and for the nouns that a query gives."""
    con.keep("heads", f"SELECT head AS noun FROM noun_pairs WHERE link = 'compound' UNION {more_heads}")
    con.step(STEPS / "stems.sql")


class Evidence:
    """Gives the table `items` its features, by one parser's tuples."""

    def __init__(self, con: Connection, parser: str, pairs: str, *, all_taxonomies: bool = False) -> None:
        """`pairs` is a query for every modifier, head and verb that `items` will hold."""
        self._con = con
        con.keep("wanted_pairs", pairs)
        for step in ("tuple_frequencies", "widest_taxonomy", "classes", "class_frequencies", "roles"):
            con.step(STEPS / f"{step}.sql", parser=parser, all_taxonomies=all_taxonomies)

    def features(self, learner: str) -> Features:
        self._con.step(STEPS / "pair_counts.sql")
        if learner == "tree":
            return self._features("paper_features", "items")
        # Many items share a word, so its features are made once.
        links = self._rows("item_roles")
        shared = self._profiles.summed(links["item"].to_numpy(), links["word_key"].to_numpy(), self._size("items"))
        return self._features("linear_features", "items").beside(shared)

    @cached_property
    def _profiles(self) -> Features:
        return self._features("profiles", "roles")

    def _features(self, step: str, of_table: str) -> Features:
        return Features.of(self._rows(step), self._size(of_table))

    def _rows(self, step: str) -> pa.Table:
        return self._con.arrow(sql_file(STEPS / f"{step}.sql"))

    def _size(self, table: str) -> int:
        return int(self._con.rows(f"SELECT count(*) FROM {table}")[0][0])


def parsers_in(con: Connection) -> list[str]:
    """Those that the database has tuples from."""
    query = "SELECT parser FROM stored.live_tuples UNION SELECT parser FROM stored.tuple_counts ORDER BY parser"
    return [parser for (parser,) in con.rows(query)]
