"""Merging all names into `terms` and `concepts`, a range of concepts at a time.

Each range gives a part of both tables, so whatever concerns one concept can be worked out from one pair of parts.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.terminology.rows import ADDED
from medsense.ingest.terminology.runs import numbered, opens_run, run_starts, sorted_by
from medsense.ingest.threads import map_in_threads
from medsense.schema.connection import Connection, sql_file
from medsense.schema.manifest import Part
from medsense.schema.parallel import Resources
from medsense.schema.parts import PartWriter
from medsense.schema.store import Transaction

_OWNER = "terms"
_INPUTS = ("raw_terms", "raw_definitions", "raw_aliases", "aliases")
_STEPS = Path(__file__).with_name("names")
_NAMES_A_PART = 220_000


def merge_names(con: Connection, transaction: Transaction, resources: Resources) -> None:
    if transaction.renew(_OWNER, *_INPUTS):
        transaction.drop(lambda part: part.table == "concepts")
        if transaction.manifest.rows("raw_terms"):
            work = partial(_merge_range, transaction.writer(_OWNER))
            for parts in map_in_threads(work, _ranges(con, transaction.manifest.rows("raw_terms")), resources.workers):
                transaction.add(parts)
    con.refresh("terms")
    con.refresh("concepts")


def _ranges(con: Connection, names: int) -> Iterator[tuple[pa.Table, pa.Table]]:
    """The names and the definitions of each range."""
    kept = ("aliased_terms", "best_definitions")
    for step in kept:
        con.step(_STEPS / f"{step}.sql")
    cuts = con.rows(sql_file(_STEPS / "cuts.sql"), parts=-(-names // _NAMES_A_PART))
    for low, high in pairwise(["", *(cut for (cut,) in cuts), None]):
        terms = con.arrow(sql_file(_STEPS / "terms_between.sql"), low=low, high=high)
        if terms.num_rows:
            query = "FROM best_definitions WHERE concept_id >= $low AND ($high IS NULL OR concept_id < $high)"
            yield terms, con.arrow(query, low=low, high=high)
    for table in kept:
        con.execute(f"DROP TABLE {table}")


def _merge_range(writer: PartWriter, given: tuple[pa.Table, pa.Table]) -> list[Part]:
    names, definitions = given
    terms = _distinct(names)
    best = _best_names(terms)
    defined = pc.index_in(best["concept_id"], definitions["concept_id"].combine_chunks())
    concepts = {
        "concept_id": best["concept_id"],
        "name": best["term"],
        "definition": definitions["definition"].take(defined),
        "source": best["source"],
    }
    return [
        writer.write_sorted("terms", terms.drop_columns("concept")),
        writer.write_sorted("concepts", pa.table(concepts)),
    ]


def _distinct(names: pa.Table) -> pa.Table:
    """One row a name of a concept in a language, with its best rank and that rank's first source."""
    names = names.append_column("concept", pa.array(numbered(names["concept_id"])[1]))
    names = sorted_by(names, "concept", "term", "lang", "rank", "source")
    return names.filter(opens_run(names["concept"], names["term"], names["lang"].fill_null("")))


def _best_names(terms: pa.Table) -> pa.Table:
    """One row a concept. English comes first; a term table's name counts only if there is no other.

    Among equals the longest wins, as it is the least likely to be the ambiguous one.
    """
    rank, concept = terms["rank"].to_numpy().astype(np.int64), terms["concept"].to_numpy()
    is_foreign = np.asarray(pc.not_equal(terms["lang"], "en").fill_null(False))
    cost = (((rank == ADDED) * 16 + is_foreign * 8 + rank) << 32) - pc.utf8_length(terms["term"]).to_numpy()
    least = np.minimum.reduceat(cost, run_starts(concept))
    best = sorted_by(terms.filter(cost == least[concept]), "concept", "term", "source")
    return best.filter(opens_run(best["concept"]))
