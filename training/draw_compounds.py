"""Draws two-word nominalisations to label, and prints each with its sentence, as TSV.

    uv run training/draw_compounds.py DATABASE gold|random|varied|common

The database holds the PubMed files, NOMLEX, NOMLEX-plus and WordNet, and `cli parse` has tagged it. No classifier runs.
Each compound's place in the draw is a seeded hash of its PMID and offset, so a change to the tagger adds and
drops a few compounds, but keeps the order of the others.

gold    the first 1,000: wsd/compounds/gold.tsv
random  the first 1,000 in documents without a gold item: the start of training/compounds.tsv
varied  the next 1,800 there whose two words are new, at most four for a head: its middle
common  the first occurrence there of the 1,500 commonest pairs that are still new: its end

The last part was drawn with a later tagger, so its rows that were in a gold document or already labelled were dropped.
"""

import sys
from pathlib import Path

from medsense.queries.output import write_rows
from medsense.schema import store
from medsense.schema.connection import connect, sql_file
from medsense.schema.parallel import Resources
from medsense.wsd.compounds.evidence import count_words, find_stems
from medsense.wsd.compounds.finding import compound_batches, keep_items

SEED = "2005"
COLUMNS = ["pmid", "start_char", "end_char", "modifier", "head", "verb", "sentence"]
POOL = """
    INSERT INTO pool
    SELECT d.doc_id, i.doc, i.sentence, i.modifier_start, i.end_char, i.modifier, i.head, i.verb,
           md5(concat_ws(' ', $seed, d.doc_id, i.modifier_start))
    FROM items i JOIN stored.live_documents d USING (doc)
    WHERE i.nouns = 2 AND d.corpus = 'pubmed' AND d.translation_of IS NULL
"""
DRAW = Path(__file__).with_suffix(".sql")


def main(database: Path, part: str) -> None:
    with store.read(database) as snapshot, connect(snapshot, Resources()) as con:
        count_words(con)
        find_stems(con)
        con.execute(
            "CREATE TEMP TABLE pool (pmid VARCHAR, doc BIGINT, sentence INTEGER, start_char INTEGER, end_char INTEGER,"
            " modifier VARCHAR, head VARCHAR, verb VARCHAR, lot VARCHAR)"
        )
        for batch in compound_batches(con):
            keep_items(con, batch)
            con.execute(POOL, seed=SEED)
        write_rows(COLUMNS, con.rows(sql_file(DRAW), part=part), "tsv", raw=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
