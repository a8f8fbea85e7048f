"""What is known of each distinct word form: its hashes and its kind. Worked out once a form."""

import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, compress

import numpy as np

from medsense.ingest.text.spelling import normal_pieces_of_all, pieces
from medsense.ingest.text.stop_words import STOP_WORDS
from medsense.ingest.text.tokens import Tokens
from medsense.ingest.text.utf8 import Ints, Keys, Mask, code_points, ranges

# A name's key is a polynomial in BASE over its pieces' hashes, so `IL2` and `IL-2` agree.
BASE = 0x9E3779B97F4A7C15
_CACHED_FORMS = 1_200_000
_LONGEST_SHORT_FORM = 8
_HASHES = ("folded", "folded_shift", "one_piece", "two_pieces", "cased", "cased_shift")
_RECORD = np.dtype([*((name, "<u8") for name in _HASHES), ("kinds", "<u2"), ("letters", "u1")], align=True)
_HASHER = hashlib.blake2b(digest_size=8)


class Kind:
    """Bit flags. They are plain numbers, since enums are slow to combine."""

    WORD = 1  # letters or digits
    CONTENT = 2  # has two letters or more, and is no stop word
    STOP = 4
    CAPITALISED = 8
    LOWER = 16  # has a lower-case letter
    NUMBER = 32  # starts with a digit
    DIGITS = 64  # has a digit
    SHORT_FORM = 128  # looks like an abbreviation
    PLAIN = 256  # three letters or more, and no capital but the first: its case means nothing
    CASED = 512  # has a capital and is not plain
    PLURAL = 1024
    HYPHEN = 2048
    POSSESSIVE = 4096


@dataclass
class Words:
    """Tokens, read as words of one language."""

    tokens: Tokens
    lang: str

    def __post_init__(self) -> None:
        records = _known_forms(self.lang if self.lang in STOP_WORDS else "").records_of(self.tokens)
        self.by_form = {name: records[name].copy() for name in _RECORD.names or ()}

    @cached_property
    def kinds(self) -> Ints:
        return np.asarray(self.by_form["kinds"].take(self.tokens.form))

    def are(self, kinds: int) -> Mask:
        """Which tokens are of any of these kinds."""
        return np.asarray(self.kinds & kinds != 0)

    @cached_property
    def form_stems(self) -> Ints:
        """A 31-bit hash of each form's normal form."""
        return np.asarray((self.by_form["folded"] >> 33).astype(np.int32))

    @cached_property
    def stems(self) -> Ints:
        return np.asarray(self.form_stems.take(self.tokens.form))


class _KnownForms:
    def __init__(self, lang: str) -> None:
        self._lang = lang
        # Sorted by hash, and ending in one that no form sorts after. Threads share it, so it is only ever replaced.
        self._known = self._nothing = np.array([2**64 - 1], np.uint64), np.zeros(1, _RECORD)

    def records_of(self, tokens: Tokens) -> np.ndarray:
        hashes, records = self._known if len(self._known[0]) < _CACHED_FORMS else self._nothing
        order = np.argsort(tokens.hashes)
        wanted = tokens.hashes[order]
        place = np.searchsorted(hashes, wanted)
        is_new = hashes[place] != wanted
        if is_new.any():
            new = _records(tokens.strings.take(order[is_new]).to_pylist(), self._lang)
            hashes = np.insert(hashes, place[is_new], wanted[is_new])
            records = np.insert(_as_bytes(records), place[is_new], _as_bytes(new)).view(_RECORD)
            self._known = hashes, records
        row = np.empty_like(order)
        row[order] = place + np.cumsum(is_new) - is_new
        return records.take(row)


def _as_bytes(records: np.ndarray) -> np.ndarray:
    """NumPy would copy them field by field."""
    return records.view(f"V{_RECORD.itemsize}")


@cache
def _known_forms(lang: str) -> _KnownForms:
    return _KnownForms(lang)


def stable_hash(text: str) -> int:
    """Stored keys rest on it, so it may not depend on a library's version."""
    return int.from_bytes(_digest(text))


def _digest(text: str) -> bytes:
    hasher = _HASHER.copy()
    hasher.update(text.encode())
    return hasher.digest()


def _records(forms: list[str], lang: str) -> np.ndarray:
    lower = list(map(str.lower, forms))
    kinds, letters, is_short_plural = _kinds(forms, lower, lang)
    for index in np.flatnonzero(is_short_plural).tolist():
        forms[index], lower[index] = forms[index][:-1], lower[index][:-1]
    normal = normal_pieces_of_all(lower, lang)
    is_plural = [word[-1] == "s" and parts[-1][-1] != "s" for word, parts in zip(lower, normal, strict=True)]

    records = np.zeros(len(forms), _RECORD)
    records["kinds"] = kinds + Kind.PLURAL * np.array(is_plural)
    records["letters"] = (letters - is_short_plural).clip(max=255)
    records["folded"], records["folded_shift"], records["one_piece"], records["two_pieces"] = _polynomials(normal)
    records["cased"], records["cased_shift"] = records["folded"], records["folded_shift"]
    is_cased = kinds & Kind.CASED != 0
    cased = _polynomials(list(map(pieces, compress(forms, is_cased.tolist()))))
    records["cased"][is_cased], records["cased_shift"][is_cased] = cased[:2]
    return records


def _polynomials(words: list[list[str]]) -> tuple[Keys, Keys, Keys, Keys]:
    """Each word's hash, the factor that shifts an earlier key past it, and the hashes of its first pieces."""
    counts = np.fromiter(map(len, words), np.intp, len(words))
    hashes = np.frombuffer(b"".join(map(_digest, chain.from_iterable(words))) + bytes(16), ">u8").astype(np.uint64)
    powers: Keys = np.cumprod(np.append(np.uint64(1), np.full(counts.max(initial=0), BASE, np.uint64)), dtype=np.uint64)
    whole, owner = np.zeros(len(words), np.uint64), np.repeat(np.arange(len(words)), counts)
    np.add.at(whole, owner, hashes[: len(owner)] * powers[-ranges(1 - counts, np.ones_like(counts))])
    first = np.cumsum(counts) - counts
    two = hashes[first] * np.uint64(BASE) + hashes[first + 1]
    return whole, powers[counts], hashes[first] * (counts > 1), two * (counts > 2)


def _kinds(forms: list[str], lower: list[str], lang: str) -> tuple[Ints, Ints, Mask]:
    """Also each form's number of letters, and whether it is the plural of an abbreviation."""
    size = np.fromiter(map(len, forms), np.intp, len(forms))
    first, codes = np.cumsum(size) - size, code_points("".join(forms))
    characters = codes.view("<U1")
    is_letter, is_capital = np.strings.isalpha(characters), np.strings.isupper(characters)
    is_ascii = (codes < 0x80) & (codes >= ord("0"))
    letters, capitals, ascii_size = (
        np.add.reduceat(each, first, dtype=np.intp) for each in (is_letter, is_capital, is_ascii)
    )
    capitals *= np.fromiter(map(str.__ne__, forms, lower), bool)
    is_stop = np.fromiter(map(STOP_WORDS.get(lang, frozenset()).__contains__, lower), bool)
    is_capitalised = (capitals > 0) & is_capital[first]
    is_plain = (letters > 2) & (capitals == is_capitalised)
    of_words = {
        Kind.WORD: True,
        Kind.CONTENT: ~is_stop & (letters > 1),
        Kind.STOP: is_stop,
        Kind.CAPITALISED: is_capitalised,
        Kind.LOWER: capitals < letters,
        Kind.NUMBER: (letters < size) & np.strings.isdigit(characters[first]),
        Kind.DIGITS: letters < size,
        Kind.SHORT_FORM: (capitals > 1) & is_letter[first] & (ascii_size == size) & (size <= _LONGEST_SHORT_FORM),
        Kind.PLAIN: is_plain,
        Kind.CASED: (capitals > 0) & ~is_plain,
    }
    of_marks = {
        Kind.POSSESSIVE: np.isin(codes[first], code_points("'’")),
        Kind.HYPHEN: np.isin(codes[first], code_points("-‐‑–−")),
    }
    flags = (sum(kind * holds for kind, holds in kinds.items()) for kinds in (of_words, of_marks))
    last = first + size - 1
    is_short_plural = (capitals > 1) & (codes[last] == ord("s")) & ~np.strings.islower(characters[last - 1])
    return np.where(np.strings.isalnum(characters[first]), *flags), letters, is_short_plural
