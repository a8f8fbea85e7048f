"""Finding the ids and names of concepts in the words of a query."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from medsense.ingest.text.matching import find_names, load_lexicon
from medsense.ingest.text.shard_analysis import lexicon_parts
from medsense.ingest.text.spans import Stream
from medsense.queries.search.index import Index
from medsense.queries.search.lookups import known_ids
from medsense.schema.connection import sql_file
from medsense.schema.inventories import MEDICAL

_WORDNET_WORDS = 4
_CHUNK = re.compile(r"\S+")
_MAY_BE_SHORT = re.compile(r"\b[A-Za-z][A-Za-z\d]{1,7}\b")

Span = tuple[int, int]
Reading = tuple[Span, list[str]]  # with its concepts


def chunks(text: str) -> list[Span]:
    """What spaces keep apart, unless it is all punctuation."""
    return [chunk.span() for chunk in _CHUNK.finditer(text) if any(map(str.isalnum, chunk[0]))]


def ids_in(text: str, spans: list[Span], index: Index) -> list[Reading]:
    if not spans:
        return []
    typed = {span: text[slice(*span)].strip() for span in spans}
    with index.connect() as con:
        known = known_ids(con, list(typed.values()))
    return [(span, [known[word]]) for span, word in typed.items() if word in known]


def names_in(text: str, languages: list[str], index: Index) -> Iterator[Reading]:
    """Overlapping ones too. The first language's come first."""
    return (_medical_names if index.inventory == MEDICAL else _wordnet_names)(text, languages, index)


def _medical_names(text: str, languages: list[str], index: Index) -> Iterator[Reading]:
    readings = [_keys_in_lexicon(text, lang, index) for lang in languages]
    readings.append(defaultdict(list))
    for span, key in _keys_of_short_forms(text, languages[0]):
        # Documents define senses for `MS` that the lexicon lacks. People also type `copd`, which counts last.
        readings[0 if _has_capitals(text[slice(*span)]) else -1][span].append(key)
    senses = _senses_of({key for names in readings for keys in names.values() for key in keys}, index)
    for names in readings:
        for span, keys in names.items():
            yield span, sorted({concept_id for key in keys for concept_id in senses[key]})


def _keys_in_lexicon(text: str, lang: str, index: Index) -> dict[Span, list[int]]:
    lexicon = load_lexicon(index.snapshot.root, lexicon_parts(index.snapshot.manifest, MEDICAL))
    stream = Stream.of_names([text], lang)
    names, tokens = find_names(stream, lexicon, np.zeros(len(stream), bool)), stream.words.tokens
    places = [tokens.start[stream.token[names.first]], tokens.end[stream.token[names.last]], names.key.view(np.int64)]
    found = defaultdict(list)
    for start, end, key in np.transpose(places).tolist():
        found[start, end].append(key)
    return found


def _keys_of_short_forms(text: str, lang: str) -> Iterator[tuple[Span, int]]:
    words = list(_MAY_BE_SHORT.finditer(text))
    forms = [word[0] if _has_capitals(word[0]) else word[0].upper() for word in words]
    keys = Stream.of_names(forms, lang).whole_texts("cased")[1].key.view(np.int64).tolist() if words else []
    return zip((word.span() for word in words), keys, strict=True)


def _has_capitals(word: str) -> bool:
    return word[1:] != word[1:].lower()


def _senses_of(keys: set[int], index: Index) -> dict[int, list[str]]:
    senses = defaultdict(list)
    if keys:
        with index.connect() as con:
            rows = con.rows(sql_file(Path(__file__).with_name("senses.sql")), names=sorted(keys), run=index.run)
        for key, concept_id in rows:
            senses[key].append(concept_id)
    return senses


def _wordnet_names(text: str, languages: list[str], index: Index) -> Iterator[Reading]:
    """A wordnet's words are looked up as they are typed."""
    words = chunks(text)
    spans = [(first[0], last[1]) for at, first in enumerate(words) for last in words[at : at + _WORDNET_WORDS]]
    typed = {span: " ".join(text[slice(*span)].lower().split()) for span in spans}
    query = "SELECT lang, lemma, list(DISTINCT concept_id) FROM stored.wordnet_senses WHERE lemma IN $all GROUP BY ALL"
    with index.connect() as con:
        senses = {(lang, lemma): ids for lang, lemma, ids in con.rows(query, all=list(typed.values()))}
    return ((span, sorted(senses.get((lang, word), []))) for lang in languages for span, word in typed.items())
