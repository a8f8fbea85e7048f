"""What is known of each distinct word form: its hashes and its kind. Worked out once a form."""

import hashlib
import re
import struct
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from medsense.ingest.text.spelling import normal_pieces, pieces
from medsense.ingest.text.stop_words import STOP_WORDS
from medsense.ingest.text.tokens import Ints, Mask, Tokens

# A name's key is a polynomial in BASE over its pieces' hashes, so `IL2` and `IL-2` agree.
BASE = 0x9E3779B97F4A7C15
_MODULUS = 1 << 64
_CACHED_FORMS = 400_000
_SHORT_FORM = re.compile(r"(?=(?:[^A-Z]*[A-Z]){2})[A-Za-z][A-Za-z0-9]{1,7}")
_FOLDED = struct.Struct("<QQQQ")
_HASH = struct.Struct("<QQ")
_REST = struct.Struct("<HB")
_HASHES = ("folded", "folded_shift", "one_piece", "two_pieces", "cased", "cased_shift")
_RECORD = np.dtype([*((name, "<u8") for name in _HASHES), ("kinds", "<u2"), ("letters", "u1")])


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
        known = _known_forms(self.lang if self.lang in STOP_WORDS else "")
        if len(known) > _CACHED_FORMS:
            known.clear()
        records = np.frombuffer(b"".join(map(known.__getitem__, self.tokens.forms)), _RECORD)
        self.by_form = {name: records[name].copy() for name in _RECORD.names or ()}

    @cached_property
    def kinds(self) -> Ints:
        return np.asarray(self.by_form["kinds"].take(self.tokens.form))

    def are(self, kinds: int) -> Mask:
        """Which tokens are of any of these kinds."""
        return np.asarray(self.kinds & kinds != 0)

    @cached_property
    def stems(self) -> Ints:
        """A 31-bit hash of each token's normal form."""
        return np.asarray((self.by_form["folded"] >> 33).astype(np.int32).take(self.tokens.form))


class _KnownForms(dict[str, bytes]):
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.stop_words = STOP_WORDS.get(lang, frozenset())

    def __missing__(self, form: str) -> bytes:
        lower = form.lower()
        letters = len(form) if form.isalpha() else sum(map(str.isalpha, form))
        capitals = 0 if lower == form else sum(map(str.isupper, form))
        kinds = _kinds(form, letters, capitals, lower in self.stop_words)
        word = form
        if capitals > 1 and form[-1] == "s" and not form[-2].islower():  # the plural of an abbreviation
            word, lower, letters = form[:-1], lower[:-1], letters - 1
        folded, is_plural = _folded(lower, self.lang)
        cased = _HASH.pack(*_polynomial(pieces(word))) if kinds & Kind.CASED else folded[: _HASH.size]
        self[form] = record = folded + cased + _REST.pack(kinds + Kind.PLURAL * is_plural, min(letters, 255))
        return record


@cache
def _known_forms(lang: str) -> _KnownForms:
    return _KnownForms(lang)


def stable_hash(text: str) -> int:
    """Stored keys rest on it, so it may not depend on a library's version."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def _polynomial(parts: list[str]) -> tuple[int, int]:
    """The pieces' hash, and the factor that shifts an earlier key past them."""
    value, shift = 0, 1
    for part in parts:
        value, shift = (value * BASE + stable_hash(part)) % _MODULUS, shift * BASE % _MODULUS
    return value, shift


@lru_cache(maxsize=_CACHED_FORMS // 4)
def _folded(lower: str, lang: str) -> tuple[bytes, bool]:
    normal = normal_pieces(lower, lang)
    is_plural = lower.endswith("s") and not normal[-1].endswith("s")
    if len(normal) == 1:
        return _FOLDED.pack(stable_hash(normal[0]), BASE, 0, 0), is_plural
    two_pieces = _polynomial(normal[:2])[0] if len(normal) > 2 else 0
    return _FOLDED.pack(*_polynomial(normal), _polynomial(normal[:1])[0], two_pieces), is_plural


def _kinds(form: str, letters: int, capitals: int, is_stop: bool) -> int:
    first = form[0]
    if not first.isalnum():
        return Kind.POSSESSIVE if first in "'’" else Kind.HYPHEN if first in "-‐‑–−" else 0
    kinds = Kind.WORD + (Kind.STOP if is_stop else Kind.CONTENT if letters > 1 else 0)
    if capitals < letters:
        kinds += Kind.LOWER
    if letters < len(form):
        kinds += Kind.DIGITS + Kind.NUMBER * first.isdigit()
    if capitals == 0:
        return kinds + Kind.PLAIN * (letters > 2)
    kinds += Kind.CAPITALISED * first.isupper()
    if capitals == 1 and letters > 2 and first.isupper():
        return kinds + Kind.PLAIN
    return kinds + Kind.CASED + Kind.SHORT_FORM * bool(_SHORT_FORM.fullmatch(form))
