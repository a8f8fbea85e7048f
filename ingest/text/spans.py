"""Finding the runs of words that spell a name, for any number of names, without a loop over tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from medsense.ingest.text.tokens import sentences_holding, tokenize
from medsense.ingest.text.utf8 import Ints, Mask, Texts
from medsense.ingest.text.utf8 import Keys as Keys
from medsense.ingest.text.words import BASE, Kind, Words, stable_hash

Case = Literal["folded", "cased"]

MAX_NAME_WORDS = 40
_BITS_A_KEY = 16
_KEYS_IN_CACHE = 16_384


@dataclass(frozen=True)
class Spans:
    """Runs of words in a `Stream`, each with a key."""

    first: Ints
    last: Ints
    key: Keys

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, chosen: Mask | Ints) -> Self:
        places = places_of(chosen)
        return type(self)(self.first.take(places), self.last.take(places), self.key.take(places))

    @classmethod
    def join(cls, parts: Sequence["Spans"]) -> Self:
        return cls(
            np.concatenate([np.zeros(0, np.int64), *(part.first for part in parts)]),
            np.concatenate([np.zeros(0, np.int64), *(part.last for part in parts)]),
            np.concatenate([np.zeros(0, np.uint64), *(part.key for part in parts)]),
        )


class KeyFilter:
    """A bit set that holds every name's key and every key on the way to it. False hits only cost time."""

    def __init__(self, bits: NDArray[np.uint8]) -> None:
        self.bits = bits
        self._shift = np.uint64(65 - (8 * len(bits)).bit_length())

    @classmethod
    def sized_for(cls, keys: int) -> Self:
        return cls(np.zeros(1 << max(10, (keys * _BITS_A_KEY // 8).bit_length()), np.uint8))

    def add(self, key: Keys) -> None:
        """Of two writes to one byte only the last holds, so the other is redone. `bitwise_or.at` is far slower."""
        for start in range(0, len(key), _KEYS_IN_CACHE):
            byte, bit = self._place(key[start : start + _KEYS_IN_CACHE])
            mask = np.uint8(1) << bit
            while len(byte):
                self.bits[byte] = self.bits.take(byte) | mask
                lost = np.flatnonzero(self.bits.take(byte) & mask == 0)
                byte, mask = byte[lost], mask[lost]

    def may_begin(self, key: Keys) -> Mask:
        byte, bit = self._place(key)
        return np.asarray((self.bits.take(byte) >> bit) & 1).view(bool)

    def may_be(self, key: Keys) -> Mask:
        return self.may_begin(~key)

    def _place(self, key: Keys) -> tuple[Ints, NDArray[np.uint8]]:
        place = ((key * np.uint64(BASE)) >> self._shift).view(np.int64)
        return place >> 3, np.asarray(place.astype(np.uint8) & 7)


class Stream:
    """The tokens that names are made of: all but hyphens and possessives within them."""

    def __init__(self, words: Words, opens: Mask, token: Ints | None = None) -> None:
        """`opens` marks the tokens that no name can run into: the starts of sentences."""
        if token is None:
            token = np.flatnonzero(~(words.are(Kind.HYPHEN | Kind.POSSESSIVE) & words.tokens.attached) | opens)
        self.words, self.token_opens, self.token = words, opens, token
        self.form = words.tokens.form.take(token).astype(np.intp)
        self.opens = np.append(opens.take(token), True)

    @classmethod
    def of_names(cls, names: Texts, lang: str) -> Self:
        tokens = tokenize(names)
        return cls(Words(tokens, lang), tokens.opens_text)

    def sentences_with(self, places: Ints) -> tuple[Self, Ints]:
        """A stream of only the sentences that hold these words, and its words' places here."""
        kept = sentences_holding(places, self.bounds)
        return type(self)(self.words, self.token_opens, self.token.take(kept)), kept

    @cached_property
    def bounds(self) -> Ints:
        """Where each sentence starts, and the last ends."""
        return np.flatnonzero(self.opens)

    def __len__(self) -> int:
        return len(self.token)

    @cached_property
    def kinds(self) -> Ints:
        return np.append(self.words.by_form["kinds"].take(self.form), np.uint16(0))

    def are(self, kinds: int, places: Ints) -> Mask:
        """Whether the words at these places are of any of these kinds. Past the end they are of none."""
        return np.asarray(self.kinds.take(places, mode="clip") & kinds != 0)

    def have_form(self, places: Ints, *forms: str) -> Mask:
        """Before the start they have none."""
        return self.words.tokens.has_form(*forms, at=self.token.take(places, mode="clip")) & (places >= 0)

    def total(self, values: Ints | Mask, spans: Spans) -> Ints:
        """Sums a value of each form over each span."""
        running = np.concatenate([[0], np.cumsum(values.take(self.form))])
        return np.asarray(running[spans.last + 1] - running[spans.first])

    def seed(self, case: Case) -> np.uint64:
        return np.uint64(stable_hash(f"{self.words.lang} {case}"))

    def extend(self, key: Keys, places: Ints, case: Case = "folded") -> Keys:
        """The keys after one more word."""
        by_form, forms = self.words.by_form, self.form.take(places)
        return np.asarray(key * by_form[f"{case}_shift"].take(forms) + by_form[case].take(forms))

    def keys_on_the_way(self, names: Spans, case: Case = "folded") -> Keys:
        """What a `KeyFilter` holds of these names."""
        key, found = np.full(len(names), self.seed(case)), [np.zeros(0, np.uint64)]
        first, last = names.first, names.last
        while len(key):
            if case == "folded":
                found += self._inner_keys(key, first)
            key = self.extend(key, first, case)
            going = np.flatnonzero(first < last)
            found.append(np.where(first < last, key, ~key))
            key, first, last = key.take(going), first.take(going) + 1, last.take(going)
        return np.concatenate(found)

    def _inner_keys(self, key: Keys, places: Ints) -> list[Keys]:
        """The keys partway through the next word, since text may write the name `IL2` as two words."""
        keys, form = [], self.form.take(places)
        for field in ("one_piece", "two_pieces"):
            inner = self.words.by_form[field].take(form)
            going = np.flatnonzero(inner != 0)
            key, form = key.take(going) * np.uint64(BASE), form.take(going)
            keys.append(key + inner.take(going))
        return keys

    def keys(self, first: Ints, last: Ints, case: Case = "folded", start: Keys | None = None) -> Keys:
        """The key of each run of words, after the words whose key is `start`."""
        key = np.full(len(first), self.seed(case)) if start is None else start.copy()
        active = np.flatnonzero(first <= last)
        for length in range(MAX_NAME_WORDS):
            if not len(active):
                break
            key[active] = self.extend(key[active], first[active] + length, case)
            active = active[first[active] + length < last[active]]
        return key

    def written_keys(self, spans: Spans) -> Keys:
        """Keys under which a word's endings count, so that Eisen is not a form of Eis."""
        return self._as_written.keys(spans.first, spans.last)

    @cached_property
    def _as_written(self) -> "Stream":
        return Stream(Words(self.words.tokens, f"{self.words.lang} as written"), self.token_opens, self.token)

    def whole_texts(self, case: Case = "folded") -> tuple[Ints, Spans]:
        """For a stream of names: which texts can be names, and their spans."""
        fits = np.diff(self.bounds) <= MAX_NAME_WORDS
        first, last = self.bounds[:-1][fits], self.bounds[1:][fits] - 1
        return self.words.tokens.text[self.token[first]], Spans(first, last, self.keys(first, last, case))

    def find(self, names: KeyFilter, case: Case = "folded") -> Spans:
        """Every run of words that may be a name, overlapping ones too."""
        key = self.seed(case) * self.words.by_form[f"{case}_shift"] + self.words.by_form[case]
        role = (names.may_be(key) + 2 * names.may_begin(key)).astype(np.uint8).take(self.form)
        whole, last = np.flatnonzero((role & 1).view(bool)), np.flatnonzero((role > 1) > self.opens[1:])
        found = [Spans(whole, whole, key.take(self.form.take(whole)))]
        key = key.take(self.form.take(last))
        for length in range(1, MAX_NAME_WORDS):
            if not len(last):
                break
            last = last + 1
            key = self.extend(key, last, case)
            whole = np.flatnonzero(names.may_be(key))
            found.append(Spans(last[whole] - length, last[whole], key[whole]))
            going = np.flatnonzero(names.may_begin(key))
            going = going[~self.opens[last[going] + 1]]
            last, key = last[going], key[going]
        return Spans.join(found)


class Phrases:
    """A short list of phrases to find."""

    def __init__(self, phrases: Sequence[str], lang: str, case: Case = "folded") -> None:
        stream = Stream.of_names(phrases, lang)
        self._case = case
        self.index, spans = stream.whole_texts(case)
        self.keys = spans.key
        self._filter = KeyFilter.sized_for(8 * len(stream))
        self._filter.add(stream.keys_on_the_way(spans, case))

    def find(self, stream: Stream) -> Spans:
        spans = stream.find(self._filter, self._case)
        return spans[lookup(np.sort(self.keys), spans.key) >= 0]


def places_of(chosen: Mask | Ints) -> Ints:
    """Taking from several arrays by places is much quicker than masking each."""
    return np.flatnonzero(chosen) if chosen.dtype == bool else np.asarray(chosen, np.intp)


def leftmost_longest(spans: Spans) -> Ints:
    """The indices, in text order, of spans that do not overlap. Among equal spans the earlier one wins."""
    priority = np.left_shift(spans.first, 8, dtype=np.int64) + 255 - (spans.last - spans.first)
    order = np.argsort(priority, kind="stable")
    order = order.take(np.flatnonzero(np.diff(spans.first.take(order), prepend=-1) != 0))
    first, last = spans.first.take(order), spans.last.take(order)
    # A span that no earlier one reaches is kept, and so is the first span after a kept one.
    is_free = np.append(first > np.maximum.accumulate(np.append(-1, last))[:-1], True)
    tangled = np.flatnonzero(~(is_free[:-1] & is_free[1:]))
    kept = np.append(is_free[tangled], True)
    jump = np.append(np.searchsorted(first[tangled], last[tangled], "right"), len(tangled))
    while not kept[reached := jump[kept]].all():
        kept[reached] = True
        jump = jump[jump]
    is_free[tangled] = kept[:-1]
    return np.asarray(order.take(np.flatnonzero(is_free[:-1])))


def lookup(sorted_keys: Keys | Ints, keys: Keys | Ints) -> Ints:
    """The place of each key, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    # Text repeats its keys, and searches that are out of order miss the cache many times.
    encoded = pa.array(keys).dictionary_encode()
    distinct = encoded.dictionary.to_numpy()
    order, places = np.argsort(distinct), np.empty(len(distinct), np.intp)
    places[order] = np.searchsorted(sorted_keys, distinct[order]).clip(max=len(sorted_keys) - 1)
    return np.asarray(np.where(sorted_keys[places] == distinct, places, -1).take(encoded.indices.to_numpy()))
