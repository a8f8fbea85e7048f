"""The chunker's first level: each unit's category, from its tag and, for some words, its lemma."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.syntax.cascade import Sequence, code
from medsense.ingest.syntax.units import sentence_rows

_BY_TAG = {
    "NOUN": "NN NNS NNP NNPS FW",
    "NUM": "CD",
    "DET": "DT PDT PRP$",
    "POSSESSIVE": "POS",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS RP",
    "PRONOUN": "PRP",
    "WHICH": "WDT WP",
    "WHOSE": "WP$",
    "THERE": "EX",
    "MODAL": "MD",
    "TENSED": "VBZ VBP",
    "PAST": "VBD",
    "BASE": "VB",
    "EN": "VBN",
    "ING": "VBG",
    "TO": "TO",
    "PREP": "IN",
    "WHILE": "WRB",
    "AND": "CC",
    "COMMA": ",",
    "EDGE": ". :",
    "IGNORED": "`` '' HYPH SYM LS -LRB- -RRB-",
}
_VERB = "VB VBZ VBP VBD VBN VBG"
# Category, the tags that it applies to (none: all), lemmas.
_BY_LEMMA = (
    ("BE", _VERB, "be"),
    ("HAVE", "VB VBZ VBP VBD VBG", "have"),
    ("DO", "VBZ VBP VBD", "do"),
    ("MODAL", "", "cannot"),
    ("NOT", "", "not never n't"),
    ("ONLY", "RB", "only"),
    ("WELL", "RB", "well"),
    ("DET", "", "no"),
    ("LATIN", "", "vitro vivo situ novo utero silico"),
    ("BOTH", "", "both either neither"),
    ("OF", "", "of"),
    ("BY", "", "by"),
    ("AS", "", "as"),
    ("THAN", "", "than"),
    ("BETWEEN", "", "between"),
    ("THAT", "IN", "that"),
    ("SUCH", "", "such due"),
    ("WHILE", "IN", "whether if although though while whilst whereas because since unless once"),
    ("USING", "VBG", "use"),
    ("PREP", "VBG", "include follow regard concern accord depend"),
    ("ADJ", "VBG", "circulate rest flank remain underlie correspond exist surround adjoin neighbor develop grow live"),
    ("IGNORED", "", '" “ ” ‘ ’'),
)


def first_level(units: pa.Table) -> Sequence:
    """Without the asides, and with an EDGE on both sides of each sentence."""
    tags, lemmas = (units[column].combine_chunks() for column in ("tag", "lemma"))
    names = tags.dictionary.to_pylist()
    by_tag = {tag: code(category) for category, listed in _BY_TAG.items() for tag in listed.split()}
    special = sorted({lemma for _, _, listed in _BY_LEMMA for lemma in listed.split()})
    table = np.tile(np.array([by_tag.get(tag, code("OTHER")) for tag in names], np.uint8), (len(special) + 1, 1))
    for category, applies_to, listed in _BY_LEMMA:
        columns = np.isin(names, applies_to.split() or names)
        table[np.ix_(np.isin(special, listed.split()), columns)] = code(category)
    row = pc.index_in(lemmas.dictionary, pa.array(special)).fill_null(len(special)).to_numpy()
    category = table[row[lemmas.indices.to_numpy()], tags.indices.to_numpy()]
    category[units["aside"].to_numpy()] = code("IGNORED")

    edges = np.append(sentence_rows(units), len(units))
    sequence = Sequence(np.insert(category, edges, code("EDGE")), np.insert(np.arange(len(units)), edges, -1))
    sequence.drop("IGNORED")
    return sequence
