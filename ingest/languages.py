"""Language names and codes -> ISO 639-1, and telling German from English where a file does not say."""

import re
import unicodedata
from functools import cache

from medsense.ingest.text.stop_words import STOP_WORDS

_NAMES = """
    en eng english englisch; de ger deu german deutsch; fr fre fra french; es spa spanish; it ita italian;
    pt por portuguese; nl dut nld dutch; sv swe swedish; no nor norwegian; da dan danish; fi fin finnish;
    cs cze ces czech; pl pol polish; hu hun hungarian; ru rus russian; uk ukr ukrainian; hr scr hrv croatian;
    lv lav; et est; el gre ell greek; tr tur turkish; eu baq; he heb hebrew; ar ara arabic; ja jpn japanese;
    zh chi zho chinese; ko kor korean; ro rum ron; bg bul; sk slo; sl slv; sr srp; af afr; lt lit; is ice;
    fa per; ca cat; th tha; mk mac
"""
_CODES = {name: names.split()[0] for names in _NAMES.split(";") for name in names.split()}

_NOT_STATED = ("", "-", "?", "na", "n/a", "nan", "null", "none", "unknown")

_GERMAN = STOP_WORDS["de"] - STOP_WORDS["en"]
_ENGLISH = STOP_WORDS["en"] - STOP_WORDS["de"]
_ALSO_ENGLISH = frozenset(("die", "man", "war", "hat", "den", "von", "ab", "du", "im", "ob", "um"))


@cache
def language_code(name: str) -> str:
    """`ger`, `German` and `de-DE` all give `de`. An unknown code is kept, in lower case."""
    base = re.split("[-_]", name.strip().lower())[0]
    return _CODES.get(base, base)


def is_language_code(name: str) -> bool:
    return name.lower() in _CODES


@cache
def stated_language(text: str | None) -> str | None:
    """The code for what a person typed; None if that is nothing. A language taken wrongly would match no name."""
    typed = unicodedata.normalize("NFKC", text or "").lower().strip(" .\t")
    if typed in _NOT_STATED:
        return None
    if not re.fullmatch("[a-z]{2,3}", code := language_code(typed)):
        raise ValueError(f"{text!r} is no language code, such as en or de")
    return code


def guess_language(text: str) -> str:
    """By the function words at its start. Those in capitals are abbreviations."""
    words = {word.lower() for word in text[:400].split() if not word.isupper()}
    german = words & _GERMAN
    return "de" if len(german) - len(german & _ALSO_ENGLISH) / 2 > len(words & _ENGLISH) + 0.5 else "en"
