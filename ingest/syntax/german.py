"""German tags (STTS) and lemmas, from HanTa's model.

HanTa analyses each distinct form once. Its trigram decoding is done here, for all sentences at a time.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from medsense.ingest.syntax.features import Sentences
from medsense.ingest.text.tokens import Ints

_CANDIDATES = 3  # tags for each form
_IMPOSSIBLE = -1e4
_LONGEST_SENTENCE = 200  # words; a longer one is decoded in pieces
_LAST_WORD = re.compile(r"(?:[^\W\d_]+|\W{1,3})$")
_LONGEST_ANALYSED, _LONGEST_NOUN = 18, 9  # letters: HanTa's time grows with the square of a word's length
_SHORTEST_HEAD = 5  # letters of a compound's last part
_CACHED_FORMS = 1 << 18
_STTS_NAMES = {"NNA": "NN", "NNI": "NN", "PROAV": "PAV"}
_INFLECTED = ("NN", "ADJ", "V", "ART", "PD", "PI", "PPOS", "PREL", "PW")
_KEEP_CASE = ("NN", "NE", "FM", "XY", "CARD", "TRUNC")
# Endings that need no analysis. Each pattern's first group ends the lemma; a common word lends its tags.
_REGULAR_NOUN = re.compile("(ung|heit|keit|schaft|ion|tät|enz|ik)(?:en)?$|(ie|ose|yse|lage)n?$|(itis|ismus|om|ss)$")
_REGULAR_ADJECTIVE = re.compile("(isch|lich|[aeiou][^aeiou]{1,2}(?:är|iv|al|(?<!st)ell|ös))(e[mnrs]?)?$")
_SINGULAR = re.compile("(ung|ion|tät|ie|lage|ss)$")  # HanTa would shorten some of these
_MODEL_NOUN, _MODEL_ADJECTIVE = "Regierung", "politisch"


@dataclass(frozen=True)
class _Model:
    hanta: Any
    tags: list[str]  # HanTa's names, then the edge of a sentence
    follows: NDArray[np.float32]  # the log probability of a tag after two others

    @property
    def edge(self) -> int:
        return len(self.tags) - 1


@cache
def _model() -> _Model:
    from HanTa.HanoverTagger import EMPTY, END, START, HanoverTagger

    # A bare name would be looked for in the working folder first, and the file is a pickle.
    hanta = HanoverTagger(str(files("HanTa") / "morphmodel_ger.pgz"))
    known = sorted(hanta.LP_wtag.keys() - {EMPTY, END, START})
    place = {tag: index for index, tag in enumerate(known)} | dict.fromkeys((EMPTY, END, START), len(known))
    follows = np.full((len(known) + 1,) * 3, _IMPOSSIBLE, np.float32)
    for (first, second), row in hanta.LP_trans_word.items():
        follows[place[first], place[second], [place[tag] for tag in row]] = list(row.values())
    return _Model(hanta, [*(hanta.int2tag[tag] for tag in known), ""], follows.clip(_IMPOSSIBLE))


def morphemes(*kinds: str) -> set[str]:
    """HanTa's stems of these kinds, such as NN, in lower case."""
    hanta = _model().hanta
    return {stem for kind in kinds for stem in hanta.LP_m_t[hanta.tag2int[kind]]}


def _stts(name: str) -> str:
    return name if name.startswith("$") else _STTS_NAMES.get(name, re.sub("[()]", "", name))


def german_tags(text: Sentences) -> tuple[list[str], Ints]:
    # A capital says nothing at the start of a sentence, so such a word counts as another form.
    distinct, form = np.unique(text.form * 2 + text.opens, return_inverse=True)
    readings = np.array([_readings(text.forms[number // 2], bool(number % 2)) for number in distinct.tolist()])
    starts = np.flatnonzero(text.opens)
    within = np.arange(len(form)) - np.repeat(starts, np.diff(starts, append=len(form)))
    tag = _decode(
        readings[form, 0].astype(np.int32), readings[form, 1], np.flatnonzero(within % _LONGEST_SENTENCE == 0)
    )
    tags, place = np.unique([_stts(name) for name in _model().tags], return_inverse=True)
    return tags.tolist(), place[tag]


@lru_cache(_CACHED_FORMS)
def _deciding_end(form: str) -> tuple[str, re.Match[str] | None]:
    """The part that decides tag and inflection: what follows a hyphen, or the known noun that ends a compound.

    Also its ending, if it is an unknown word with a regular one.
    """
    found = _LAST_WORD.search(form[-4 * _LONGEST_ANALYSED :])
    word, hanta = found[0] if found else "", _model().hanta
    if word.lower() in hanta.cache or len(word) <= _SHORTEST_HEAD:
        return word, None
    if word.istitle():
        for start in range(3, len(word) - _SHORTEST_HEAD + 1):
            if (tags := hanta.cache.get(word[start:])) and hanta.int2tag[max(tags, key=itemgetter(1))[0]] == "NN":
                return word[start:].capitalize(), None
        ending = _REGULAR_NOUN.search(word) or _REGULAR_ADJECTIVE.search(word)
        if ending and (ending.re is _REGULAR_NOUN or ending[1] in ("isch", "lich")):  # not Phenobarbital
            return word, ending
        return word[-_LONGEST_NOUN:].capitalize(), None
    return word[-_LONGEST_ANALYSED:], _REGULAR_ADJECTIVE.search(word)


@lru_cache(_CACHED_FORMS)
def _readings(form: str, opens: bool) -> tuple[list[int], list[float]]:
    """A form's likeliest tags, and the log probability of the form given each."""
    model, (end, ending) = _model(), _deciding_end(form)
    if not end or (form[0].isdigit() and not end.isalpha()):
        found = [("NE" if form[0].isalpha() else "CARD", 0.0)]
    elif form[-1] == "-" and form[0].isalpha():
        found = [("TRUNC", 0.0)]
    elif form[0].isalpha() and not end.isalpha():
        found = [("NE" if form[0].isupper() else "ADV", 0.0)]  # an abbreviation
    else:
        if ending:
            end = _MODEL_NOUN if ending.re is _REGULAR_NOUN else _MODEL_ADJECTIVE + (ending[2] or "")
        elif len(end) == _LONGEST_NOUN < len(form) and end.istitle() and not opens:  # a long unknown noun
            end = _MODEL_NOUN
        found = _hanta_tags(end, opens)
    found = found[:_CANDIDATES] or [("XY", 0.0)]
    found += [(found[0][0], _IMPOSSIBLE)] * (_CANDIDATES - len(found))
    return [model.tags.index(tag) for tag, _ in found], [max(p, _IMPOSSIBLE) for _, p in found]


@lru_cache(_CACHED_FORMS)
def _hanta_tags(word: str, opens: bool) -> list[tuple[str, float]]:
    model = _model()
    found = model.hanta.tag_word(word, casesensitive=not opens)
    return [(tag, p - model.hanta.LP_wtag[model.hanta.tag2int[tag]]) for tag, p in found if tag in model.tags]


def _decode(candidates: Ints, likelihood: NDArray[np.float64], starts: Ints) -> Ints:
    """Viterbi's algorithm over pairs of candidates. Step n handles the nth word of every sentence that has one."""
    model = _model()
    lengths = np.diff(starts, append=len(candidates))
    order = np.argsort(-lengths, kind="stable")
    starts, lengths = starts[order], lengths[order]
    steps = [starts[: np.count_nonzero(lengths > step)] + step for step in range(lengths[0])]
    edge = np.full((len(starts), _CANDIDATES), model.edge)
    best = np.zeros((len(starts), _CANDIDATES, _CANDIDATES))  # by the last two words' candidates
    first, second = edge.copy(), edge.copy()
    came_from = []
    for words in steps:
        going, third = slice(len(words)), candidates[words]
        paths = model.follows[first[going, :, None, None], second[going, None, :, None], third[:, None, None, :]]
        paths = paths + best[going, :, :, None]
        came_from.append(paths.argmax(axis=1).astype(np.int8))
        best[going] = paths.max(axis=1) + likelihood[words, None, :]
        first[going] = second[going]
        second[going] = third
    best += model.follows[first[:, :, None], second[:, None, :], model.edge]
    earlier, later = np.divmod(best.reshape(len(best), -1).argmax(axis=1), _CANDIDATES)
    tag = np.zeros(len(candidates), np.int32)
    for words, back in zip(reversed(steps), reversed(came_from), strict=True):
        each = np.arange(len(words))
        tag[words] = candidates[words, later[each]]
        earlier[each], later[each] = back[each, earlier[each], later[each]], earlier[each]
    return tag


def german_lemma(word: str, tag: str) -> str:
    end, ending = _deciding_end(word)
    if not (tag.startswith(_INFLECTED) and end.isalpha() and end[1:].islower()):
        return word if tag.startswith(_KEEP_CASE) else word.lower()
    if ending or (tag == "NN" and (ending := _SINGULAR.search(end))):
        lemma = word[: len(word) - len(ending[0])] + next(filter(None, ending.groups()))
        return lemma if tag == "NN" or "-" in word else lemma.lower()
    lemma, before = _hanta_lemma(end, tag), word[: -len(end)]
    lemma = before + (lemma.lower() if before[-1:].isalpha() else lemma)
    return lemma if tag == "NN" or "-" in before else lemma.lower()


@lru_cache(_CACHED_FORMS)
def _hanta_lemma(word: str, tag: str) -> str:
    return str(_model().hanta.analyze(word, _hanta_names()[tag])[0])


@cache
def _hanta_names() -> dict[str, str]:
    return {_stts(name): name for name in _model().tags} | {"NN": "NN"}
