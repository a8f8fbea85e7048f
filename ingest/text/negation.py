"""Negation by trigger phrases and their scopes, in the manner of NegEx (Chapman et al. 2001)."""

from functools import cache

import numpy as np

from medsense.ingest.text.spans import Phrases, Spans, Stream, leftmost_longest, lookup
from medsense.ingest.text.tokens import Ints, Mask
from medsense.ingest.text.words import Kind

_BEFORE, _AFTER, _END = range(3)
_TRIGGERS = {
    "en": {
        _BEFORE: """no, not, without, never, neither, nor, cannot, denies, denied, deny, absence of, lack of, free of,
            free from, negative for, no evidence of, no evidence for, rules out, ruled out, failed to reveal,
            failed to show, not associated with, did not present with, none had, none developed, don't, doesn't,
            didn't, no evidence to suggest""",
        _AFTER: """was ruled out, were ruled out, is ruled out, been ruled out, was excluded, is absent, are absent,
            was absent, were absent, was negative, were negative, is negative, was not found, were not found,
            was not observed, were not observed, was not seen, were not seen, was not detected, were not detected,
            was not present, were not present, is not present, did not occur, did not develop, was denied""",
        # Words that end a scope, and phrases that only look like negation.
        _END: """but, however, although, though, yet, except, apart from, whereas, while, which, who, that, because,
            despite, when, if, than, was, were, is, are, has, had, in, on, at, by, with, after, before, during,
            between, among, for, from, to, until, ;, :, ), ], not only, no change, no significant change,
            no increase, no longer, not necessarily, with or without, with and without, whether or not, no effect,
            no significant effect, no difference, no significant difference, not affect, not alter, not change,
            not differ, not ruled out, not be ruled out, cannot be ruled out, not rule out, cannot rule out,
            no doubt, not significantly, not influence, not prevent, not reduce, not increase, not improve, no .""",
    },
    "de": {
        _BEFORE: """kein, keine, keinen, keinem, keiner, keinerlei, ohne, weder, nie, frei von, ausschluss von,
            verneint, kein hinweis auf, keine hinweise auf, kein anhalt für, kein nachweis von, keine zeichen von""",
        _AFTER: """ausgeschlossen, wurde ausgeschlossen, wurden ausgeschlossen, nicht nachweisbar,
            nicht nachgewiesen, war nicht nachweisbar, wurde nicht nachgewiesen, wurde verneint, lag nicht vor""",
        _END: """aber, jedoch, sondern, außer, obwohl, dass, weil, wenn, war, ist, sind, waren, wurde, wurden, bei,
            in, im, mit, nach, durch, zwischen, ;, :, ), ], mit oder ohne, mit und ohne, kein unterschied,
            nicht ausgeschlossen""",
    },
}
_WORDS_AFTER_TRIGGER = 4  # not counting other mentions or punctuation, so a list can be of any length
_WORDS_BEFORE_TRIGGER = 1


@cache
def _triggers(lang: str, *roles: int) -> tuple[Phrases, Ints, Ints]:
    """The phrases, the order that sorts their keys, and their roles."""
    listed = [(text.strip(), role) for role in roles for text in _TRIGGERS[lang][role].split(",")]
    phrases = Phrases([text for text, _ in listed], lang)
    return phrases, np.argsort(phrases.keys), np.array([role for _, role in listed])


def negated(stream: Stream, mentions: Spans) -> Mask:
    result = np.zeros(len(mentions), bool)
    if stream.words.lang in _TRIGGERS:
        # Few sentences negate anything.
        sentences, kept = stream.sentences_with(_triggers(stream.words.lang, _BEFORE, _AFTER)[0].find(stream).first)
        place = np.full(len(stream), -1, np.int32)
        place[kept] = np.arange(len(kept))
        inside = np.flatnonzero(place.take(mentions.first) >= 0)
        some = mentions[inside]
        first = place[some.first]
        result[inside] = _in_scope(
            sentences, Spans(first, (first + some.last - some.first).clip(max=len(kept) - 1), some.key)
        )
    return result


def _in_scope(stream: Stream, mentions: Spans) -> Mask:
    phrases, order, roles = _triggers(stream.words.lang, _BEFORE, _AFTER, _END)
    found = phrases.find(stream)
    found = found[leftmost_longest(found)]
    role = roles[order[lookup(phrases.keys[order], found.key)]]

    opened, closed = (np.bincount(place, minlength=len(stream) + 1) for place in (mentions.first, mentions.last + 1))
    in_mention = np.cumsum((opened - closed)[:-1]) > 0
    # A trigger within a mention is part of its name, and NO is nitric oxide.
    is_real = ~in_mention[found.first] & ~stream.are(Kind.SHORT_FORM, found.first)
    found, role = found[is_real], role[is_real]
    if not len(found):
        return np.zeros(len(mentions), bool)

    sentence = np.cumsum(stream.opens[:-1])
    distance = np.cumsum(~in_mention & stream.are(Kind.CONTENT, np.arange(len(stream))))
    following = np.searchsorted(found.first, mentions.first)
    result = np.zeros(len(mentions), bool)
    for nearest, wanted, edge, reach in (
        (following - 1, _BEFORE, found.last, _WORDS_AFTER_TRIGGER),
        (following, _AFTER, found.first - 1, _WORDS_BEFORE_TRIGGER),
    ):
        exists = (nearest >= 0) & (nearest < len(found))
        nearest = nearest.clip(0, len(found) - 1)
        in_sentence = sentence[found.first[nearest]] == sentence[mentions.first]
        is_near = np.abs(distance[mentions.first] - distance[edge[nearest]]) <= reach
        result |= exists & (role[nearest] == wanted) & in_sentence & is_near
    return result
