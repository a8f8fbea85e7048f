"""What is known of each distinct word form: its hashes and its kind. Worked out once a form."""

import hashlib
import re
import struct
from dataclasses import dataclass
from enum import IntEnum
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
_RECORD = struct.Struct("<QQQQQQHB")
_DTYPE = np.dtype(
    [(name, "<u8") for name in ("folded", "folded_shift", "cased", "cased_shift", "one_piece", "two_pieces")]
    + [("kinds", "<u2"), ("letters", "u1")]
)


class Kind(IntEnum):
    WORD = 1  # letters or digits
    CONTENT = 2  # a word of two letters or more that is no stop word
    STOP = 4
    CAPITALISED = 8
    LOWER = 16  # has a lower-case letter
    NUMBER = 32  # starts with a digit
    SHORT_FORM = 64  # looks like an abbreviation
    HYPHEN = 128
    POSSESSIVE = 256
    PLAIN = 512  # three letters or more, no capital but the first: its case means nothing
    DIGITS = 2048  # has a digit
    CASED = 1024  # has a capital and is not plain


@dataclass
class Words:
    """Tokens, read as words of one language."""

    tokens: Tokens
    lang: str

    def __post_init__(self) -> None:
        known = _known_forms(self.lang if self.lang in STOP_WORDS else "")
        if len(known) > _CACHED_FORMS:
            known.clear()
        records = np.frombuffer(b"".join(map(known.__getitem__, self.tokens.forms)), _DTYPE)
        self.by_form = {name: records[name].copy() for name in _DTYPE.names or ()}

    @cached_property
    def _kinds(self) -> Ints:
        return self.of("kinds")

    def of(self, field: str) -> Ints:
        """A field of the form's record, for each token."""
        return self.by_form[field].take(self.tokens.form)

    def are(self, kinds: int) -> Mask:
        """Which tokens are of any of these kinds."""
        return np.asarray(self._kinds & int(kinds) != 0)

    @cached_property
    def stems(self) -> Ints:
        """A 31-bit hash of each token's normal form."""
        return (self.by_form["folded"] >> 33).astype(np.int32).take(self.tokens.form)


class _KnownForms(dict[str, bytes]):
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def __missing__(self, form: str) -> bytes:
        self[form] = record = _describe(form, self.lang)
        return record


@cache
def _known_forms(lang: str) -> _KnownForms:
    return _KnownForms(lang)


@lru_cache(maxsize=_CACHED_FORMS)
def stable_hash(text: str) -> int:
    """Stored keys rest on it, so it may not depend on a library's version."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def _polynomial(parts: list[str]) -> tuple[int, int]:
    value, shift = 0, 1
    for part in parts:
        value, shift = (value * BASE + stable_hash(part)) % _MODULUS, shift * BASE % _MODULUS
    return value, shift


def _describe(form: str, lang: str) -> bytes:
    lower = form.lower()
    letters = len(form) if form.isalpha() else sum(map(str.isalpha, form))
    capitals = 0 if lower == form else sum(map(str.isupper, form))
    kinds = 0
    if lower in ("'s", "’s", "'", "’"):
        kinds = Kind.POSSESSIVE
    elif form in "-‐‑–−":
        kinds = Kind.HYPHEN
    elif form[0].isalnum():
        is_short_form = capitals > 1 and _SHORT_FORM.fullmatch(form)
        is_plain = letters > 2 and capitals == form[0].isupper()
        is_stop = lower in STOP_WORDS.get(lang, ())
        kinds = (
            Kind.WORD
            + Kind.STOP * is_stop
            + Kind.CONTENT * (letters > 1 and not is_stop)
            + Kind.CAPITALISED * form[0].isupper()
            + Kind.LOWER * (capitals < letters)
            + Kind.NUMBER * form[0].isdigit()
            + Kind.DIGITS * (letters < len(form))
            + Kind.SHORT_FORM * bool(is_short_form)
            + (Kind.PLAIN if is_plain else Kind.CASED * bool(capitals))
        )
    if capitals > 1 and form[-1] == "s" and not form[-2].islower():  # the plural of an abbreviation
        form, letters = form[:-1], letters - 1
    normal = normal_pieces(form, lang)
    folded = _polynomial(normal)
    cased = _polynomial(pieces(form)) if kinds & Kind.CASED else folded
    one_piece = stable_hash(normal[0]) if len(normal) > 1 else 0
    two_pieces = _polynomial(normal[:2])[0] if len(normal) > 2 else 0
    return _RECORD.pack(*folded, *cased, one_piece, two_pieces, kinds, min(letters, 255))
