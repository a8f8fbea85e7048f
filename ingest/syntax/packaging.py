"""Tokenisation above the word: tokens -> words -> technical expressions, and the asides among them."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medsense.ingest.syntax.patterns import Symbols, among, find_spelt, pattern, symbols_of
from medsense.ingest.text.sentences import ABBREVIATIONS
from medsense.ingest.text.tokens import Ints, Mask, Tokens, ranges

KINDS = ("word", "hyphenated", "number", "range", "measurement", "statistic", "formula")
_CACHED_FORMS = 1 << 18

# In both spellings `_` is a space and `|` the start of a sentence.
# Tokens: a word, l letter or abbreviation, n number, ' prime; punctuation stands for itself.
_TOKEN_SYMBOLS = (
    dict.fromkeys("-‐‑–−", "-") | dict.fromkeys("'’′", "'") | {mark: mark for mark in "/+().,&"} | {"[": "(", "]": ")"}
)
_UNUSUAL_TOKEN = f"^(?:[^A-Za-z]|(?:.|{'|'.join(sorted(ABBREVIATIONS))})$)"
_INNER = r"\( [aln+-] [aln+,'/-]{0,8} \)"
_WORD = pattern(rf"""
    (?=[^_|][^_|]) (?:
        (?: l\. ){{2,4}} (?![aln])                          # i.e.
      | l\.(?=[_,])                                         # E. coli
      | \+/?-(?![al])                                       # +/-
      | (?: (?<![aln)+/-]) (?:[-+]\.?|\.) (?=n) )?          # -5  .89
        [aln]
        (?: [-/&][aln]                                      # long-term  mg/dl
          | {_INNER} (?: [aln] | (?=-[aln]) )               # 1,25(OH)2D3  Ca(2+)-dependent
          | \( (?:n?[+-]|-?n) \)                            # Ca(2+)  10(-6)
          | (?<=n) ' (?![aln])                              # 5'
          | (?<=[al]) (?: [+-]/[+-] | \+{{1,2}} ) (?![aln]) # p53-/-  CD4+
          | (?<=[al]) \.n                                   # PU.1
          | (?<=[al]) '[al]                                 # O'Brien
          | (?<=[al]) - (?=[_,])                            # pre- and postnatal
        )*
    )""")

_DIGITS = r"[-+−]?(?:\d[\d.,]*|\.\d+)(?:\([-−]?\d+\)|\^[-−]?\d+)?"
_NUMBER_WORD = (
    "(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
)
_MEASURE = (
    r"(?:(?:[kdcmµμunpf]|micro|mu|milli|nano)?(?:g|l|L|mol|M|m|Eq|eq|U|s|sec|V|Hz|Pa|Gy|Ci|Da|J|W|cal|Osm)"
    r"|(?:micro|milli|kilo|nano)?(?:gram|mole|lit(?:er|re)|met(?:er|re))s?|microns?|mumol|mcg|gm|cc|IU|mIU|mmHg|cmH2O|Hg"
    r"|[kM]bp?|bp|kD|kd|h|hrs?|min|d|wks?|mo|yrs?|ppm|rpm|bpm|dB|[Tt]orr|rads?|%|‰)[23²³]?(?:\(?[-−][123]\)?)?"
)
# Words: n number, r range, w number word, h hundred, u unit of measure, m measurement, s name of a statistic,
# = comparison, p plus-minus, x times, c less or greater, t than, o to, q equal, v or, & and, - dash, e a formula's
# operator, d degrees, a any other word.
_WORD_SYMBOLS = re.compile(
    "|".join(
        f"({spelling})"
        for spelling in (
            _DIGITS,
            rf"{_DIGITS}[-–]{_DIGITS}",
            rf"(?i:{_NUMBER_WORD}(?:-{_NUMBER_WORD})?)",
            "(?i:hundred|thousand|million|billion)",
            rf"{_MEASURE}(?:/(?:\d*{_MEASURE}|day|hour|week|year|minute))*",
            rf"{_DIGITS}(?:[-–]{_DIGITS})?{_MEASURE}(?:/(?:{_MEASURE}|day))*",
            r"[pPnNrRtFzZ]|[rR][2²]|χ[2²]|chi2|pH|[ao]?(?:OR|HR|RR)|CI|SD|SEM?|AUC|IQR|K[dDmi]|Vmax|[IEL][CD]50|I[2²]",
            "[=<>≤≥≈⩽⩾]",
            r"±|\+/?[-−]",
            "[x×X]",
            "less|greater|more",
            "than",
            "to",
            "equals?",
            "or",
            "and",
            "[-–−]",
            r"[+*^→]",
            "°|º|degrees?",
            "[CF]",
            "/",
        )
    )
)
_UNUSUAL_WORD = f"^(?:[^A-Za-z]|(?:{_WORD_SYMBOLS.pattern})$)"
_WORD_LETTERS = "?nrwhums=pxctoqv&-edC/"
_AMOUNT = r"(?: [nr] (?:_?x_?n)? (?:_h)? )"
_UNIT = r"(?: _?u (?:_?/_?[ua] | _u(?![^_|]) )? | _?d_?C )"
_VALUE = rf"(?: (?: m | {_AMOUNT} {_UNIT}? ) (?: (?:_?[p-]_?|_o_) (?: m | {_AMOUNT} {_UNIT}? ) )? )"
_COMPARISON = r"(?: _?=(?:_?=|_?v_?=|/=)?_? | _c_t(?:_v_q_o)?_ | _q(?:_o)?_ )"
_EXPRESSION = pattern(rf"""
    (?=[snrmwa]) (?:
        s {_COMPARISON} {_VALUE}                            # P less than 0.001
      | {_VALUE}                                            # 166 +/- 77 mg/dl
      | w (?: _h (?:(?:_&)?_w(?:_w)?)? )+                   # One hundred and forty six
      | (?<=[_|]) a (?: [=e][an] )+                         # y=ax+b
    )""")
_NOT_BRACKET = r"[^()|]"
_BRACKETED = rf"(?: {_NOT_BRACKET} | \( (?: {_NOT_BRACKET} | \( {_NOT_BRACKET}*+ \) )*+ \) )*+ \)"
_ASIDE = pattern(rf"\( (?! (?<=\|\() {_BRACKETED} a? (?:\||$) ) {_BRACKETED}")


@dataclass
class Units:
    """Runs of tokens that count as one."""

    tokens: Tokens
    first: Ints  # token
    last: Ints
    opens: Mask  # a sentence
    form: Ints  # index into `forms`
    forms: list[str]

    @classmethod
    def of(cls, tokens: Tokens, opens: Mask) -> "Units":
        each = np.arange(len(tokens), dtype=np.int32)
        return cls(tokens, each, each, opens, tokens.form, tokens.forms)

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def strings(self) -> pa.Array:
        return pa.array(self.forms, pa.string())

    @cached_property
    def marks(self) -> Symbols:
        spaces = np.where(self.tokens.attached.take(self.first), np.uint8(0), np.uint8(ord("_")))
        return np.where(self.opens, np.uint8(ord("|")), spaces)

    def joined(self, start: Ints, end: Ints) -> tuple["Units", Ints]:
        """With each run from `start` to before `end` as one unit. Also where each new unit began."""
        start, end = start[end - start > 1], end[end - start > 1]
        spelt = self.tokens.slices(self.tokens.start[self.first[start]], self.tokens.end[self.last[end - 1]])
        form, last = self.form.copy(), self.last.copy()
        form[start], last[start] = spelt.indices.to_numpy() + len(self.forms), last[end - 1]
        is_kept = np.ones(len(self), bool)
        is_kept[ranges(start + 1, end)] = False
        kept = np.flatnonzero(is_kept)
        forms = self.forms + spelt.dictionary.to_pylist()
        return Units(self.tokens, self.first[kept], last[kept], self.opens[kept], form[kept], forms), kept


def join_words(tokens: Units) -> Units:
    """Words as the Penn Treebank has them: `anti-HBc-positive`, `mg/dl` and `CD4+` are one each."""
    symbols = symbols_of(tokens.strings, _UNUSUAL_TOKEN, _token_symbol).take(tokens.form)
    ends_word = among(symbols, ",.)") & (np.roll(symbols, 1) == ord("a")) & (np.roll(tokens.marks, -1) > 0)
    joins = (tokens.marks == 0) & ~ends_word
    return tokens.joined(*find_spelt(_WORD, symbols, tokens.marks, joins | np.roll(joins, -1)))[0]


def join_expressions(words: Units) -> tuple[Units, Ints, Ints]:
    """Also each unit's first word, and its place in KINDS."""
    symbols = symbols_of(words.strings, _UNUSUAL_WORD, _word_symbol).take(words.form)
    matters = ~among(symbols, "a?") | among(np.roll(symbols, -1), "=e") | among(np.roll(symbols, 1), "=e/")
    start, end = find_spelt(_EXPRESSION, symbols, words.marks, matters)
    is_hyphenated = pc.match_substring_regex(words.strings, ".[-‐‑–].").to_numpy(False)
    kind = is_hyphenated.take(words.form).astype(np.int8)
    kind[among(symbols, "w")] = KINDS.index("number")
    owner, inside = np.repeat(start, end - start), symbols[ranges(start, end)]
    for name, telling in (("number", "nh"), ("range", "r-o"), ("measurement", "umdp")):
        kind[owner[among(inside, telling)]] = KINDS.index(name)
    for name, opening in (("statistic", "s"), ("formula", "a")):
        kind[start[among(symbols[start], opening)]] = KINDS.index(name)
    units, first = words.joined(start, end)
    return units, first, kind[first]


def asides(units: Units) -> Mask:
    """Brackets and what they hold. Not a bracket without a partner, nor a pair around a whole sentence."""
    symbols = np.full(len(units), ord("a"), np.uint8)
    for brackets in ("([", ")]"):
        symbols[units.tokens.has_form(*brackets).take(units.first)] = ord(brackets[0])
    marks = np.where(units.opens, np.uint8(ord("|")), np.uint8(0))
    is_aside = np.zeros(len(units), bool)
    matters = units.opens | (symbols != ord("a")) | (np.roll(symbols, 1) == ord(")"))
    is_aside[ranges(*find_spelt(_ASIDE, symbols, marks, matters))] = True
    return is_aside


@lru_cache(_CACHED_FORMS)
def _token_symbol(form: str) -> str:
    if not form[0].isalnum():
        return _TOKEN_SYMBOLS.get(form, "?")
    return (
        "n"
        if form[-1].isdigit() and re.fullmatch(_DIGITS, form)
        else "l"
        if len(form) == 1 or form in ABBREVIATIONS
        else "a"
    )


@lru_cache(_CACHED_FORMS)
def _word_symbol(form: str) -> str:
    found = _WORD_SYMBOLS.fullmatch(form)
    return _WORD_LETTERS[found.lastindex or 0] if found else "a" if form[0].isalnum() else "?"
