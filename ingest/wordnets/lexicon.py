"""Building the index of the wordnets' words."""

import numpy as np
import pyarrow as pa

from medsense.ingest.terminology.keying import gloss_words, glosses, streams
from medsense.ingest.terminology.lexicon import store_names
from medsense.ingest.terminology.runs import concept_batches, numbered
from medsense.ingest.text.lemma_matching import lemma_key
from medsense.schema.connection import Connection
from medsense.schema.inventories import MEDICAL, WORDNET, table_of
from medsense.schema.store import Transaction

_OWNER = "wordnet_lexicon"
_TEXTS_A_PART = 200_000
_DESCRIPTIONS = """
    SELECT concept_id, term AS text, lang, 'term' AS origin FROM stored.terms
    UNION
    SELECT a.concept_id, s.definition[:1000], s.lang, 'definition'
    FROM stored.synsets s JOIN stored.aliases a ON a.alias = s.synset
    WHERE s.definition IS NOT NULL
    ORDER BY concept_id
"""
_LEXICON = """
    SELECT DISTINCT name, concept_id, 'term' AS origin, 0::TINYINT AS rank, lang FROM keyed_lemmas ORDER BY name
"""


def build_wordnet_lexicon(con: Connection, transaction: Transaction) -> None:
    if not transaction.renew(_OWNER, "wordnet_terms", "synsets") or not transaction.manifest.rows("wordnet_terms"):
        return
    con.focus(WORDNET)
    senses = con.arrow("FROM stored.wordnet_senses")
    keys = map(lemma_key, *(senses[column].to_pylist() for column in ("lemma", "pos", "lang")))
    con.duck.register(
        "keyed_lemmas", senses.append_column("name", pa.array(np.fromiter(keys, np.uint64).view(np.int64)))
    )
    con.store(_OWNER, "lexicon", _LEXICON)
    store_names(con, transaction, _OWNER)
    batches = con.duck.sql(_DESCRIPTIONS, params=con.prepare(_DESCRIPTIONS, {})).to_arrow_reader(_TEXTS_A_PART)
    for texts in concept_batches(map(pa.table, batches)):
        transaction.add([transaction.writer(_OWNER).write_sorted(table_of(WORDNET, "glosses"), _glosses(texts))])
    con.focus(MEDICAL)


def _glosses(texts: pa.Table) -> pa.Table:
    ids, concept = numbered(texts["concept_id"])
    by_language = streams(texts.append_column("concept", pa.array(concept)))
    return glosses([gloss_words(some, stream) for some, stream in by_language], ids)
