"""Building the index of the wordnets' words."""

import numpy as np
import pyarrow as pa

from medsense.ingest.terminology.keying import key_spellings
from medsense.ingest.terminology.lexicon import store_glosses, store_names
from medsense.ingest.text.lemma_matching import lemma_key
from medsense.schema.connection import Connection
from medsense.schema.inventories import MEDICAL, WORDNET
from medsense.schema.parallel import Resources
from medsense.schema.store import Transaction

_OWNER = "wordnet_lexicon"
_DESCRIPTIONS = """
    SELECT concept_id, term AS text, lang, 'term' AS origin, 0 AS rank, false AS in_capitals FROM stored.terms
    UNION
    SELECT a.concept_id, s.definition[:1000], s.lang, 'definition', 0, false
    FROM stored.synsets s JOIN stored.aliases a ON a.alias = s.synset
    WHERE s.definition IS NOT NULL
"""
_LEXICON = """
    SELECT DISTINCT name, concept_id, 'term' AS origin, 0::TINYINT AS rank, lang FROM keyed_lemmas ORDER BY name
"""


def build_wordnet_lexicon(con: Connection, transaction: Transaction, resources: Resources) -> None:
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
    con.keep("spellings", _DESCRIPTIONS)
    store_glosses(con, _OWNER, key_spellings(con, transaction.writer(_OWNER), resources).words)
    con.focus(MEDICAL)
