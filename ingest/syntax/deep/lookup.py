"""Lexical look-up, guided by tags: the expression that says how each word of a sentence may link."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

from medsense.ingest.syntax.deep.dictionary import by_word, read_entries
from medsense.ingest.syntax.deep.words import LAST_RESORT, Reading, Word, noun_tag, verb_tag

ADAPTATIONS = Path(__file__).with_name("adaptations.dict")

_NAME = re.compile(r"(?<![^\s(\[{])[A-Za-z<][^\s(){}\[\]&]*(?<![+-])(?![^\s)\]}])")
_CONNECTOR = re.compile(r"@?[hd]?([A-Z]+)[a-z*]*([+-])")
_DIALECT = re.compile(r"\][a-z][a-z-]+")
# Links that only repeat what others say, or choose between a and an. Without them, parsing is faster.
_REDUNDANT = ("WV", "CV", "IV", "PH")
# Links of dialogue, names and arithmetic, and the dictionary's own ways to coordinate.
_UNUSED = ("AN", "EI", "EQ", "G", "GN", "HM", "QN", "VJ", "Vv", "ZZZ")

_OPEN_SUBSCRIPTS = {
    "N": ("n", "n-u", "n-m", "n-f", "s", "g"),
    "V": ("v", "v-d", "w", "w-d", "q", "q-d"),
    "J": ("a", "a-c", "a-s"),
    "R": ("e",),
    "names": ("f", "m", "b", "l", "o", "t", "y", "tz", "eq", "u", "id", "h", "ij", "intj", "x"),
}
_CATEGORY = {subscript: category for category, group in _OPEN_SUBSCRIPTS.items() for subscript in group}
_FINITE = ("S-", "SF-", "SX-", "RS-", "SI+", "SFI+")
_PASSIVE = ("P-", "M-", "MX-", "MV-", "CO+")
_PARTICIPLE = ("PP-", *_PASSIVE)
# For each verb tag: the links that it rules out, and its kind of conjunct.
_VERB_FORMS = {
    "VBZ": ((), "CJf"),
    "MD": ((), "CJf"),
    "VBD": (_PARTICIPLE, "CJf"),
    "VBN": (_FINITE, "CJv"),
    "VBP": (("I-", *_PARTICIPLE), "CJf"),
    "VB": ((*_FINITE, *_PARTICIPLE), "CJi"),
    "VBG": ((), "CJg"),
}
_MISTAKEN = {"VBP": "VB", "VB": "VBP", "VBG": "NN", "JJ": "NN"}
_DOUBT = 0.5
_CLOSED_TAGS = ("IN", "TO", "DT", "CC", "PRP", "PRP$")  # the dictionary knows all that these words can be
_BASIC_TAGS = {"NNP": "NN", "NNPS": "NNS", "SYM": "NN", "LS": "CD", "JJR": "JJ", "JJS": "JJ", "RBR": "RB", "RBS": "RB"}
AUXILIARIES = (
    *("am", "is", "are", "was", "were", "be", "been", "being"),
    *("has", "have", "had", "having", "do", "does", "did"),
)
_LONGEST_IDIOM = 4


class Lexicon:
    def __init__(self, dictionary: Path) -> None:
        self._entries = dict(read_entries(dictionary)) | dict(read_entries(ADAPTATIONS))
        self._words = by_word(self._entries)
        self._expand = lru_cache(None)(self._expanded)
        self._tagged = lru_cache(1 << 16)(self._entry_for_tag)

    def wall(self, name: str) -> str:
        return self._expand(f"<{name.lower()}>")

    def expressions(self, words: Sequence[Word]) -> list[str]:
        texts = [word.text if word.tag[0] == "N" and word.text.isupper() else word.text.lower() for word in words]
        options = [
            [f"[{self._tagged(text, tag)}]{cost:.1f}" for tag, cost in self._readings(text, word).items()]
            for text, word in zip(texts, words, strict=True)
        ]
        for place, option in self._idiom_parts(texts):
            options[place].append(option)
        return [" or ".join(option) for option in options]

    def _readings(self, text: str, word: Word) -> dict[str, float]:
        """The tags to try, each at its lowest cost."""
        costs = {word.tag: 0.0}
        for tag, cost in self._other_tags(text, word):
            costs[tag] = min(cost, costs.get(tag, cost))
        return costs

    def _other_tags(self, text: str, word: Word) -> Iterator[Reading]:
        """The tagger's runners-up, weighed against the categories that the dictionary has for the word."""
        if word.tag in _CLOSED_TAGS:
            return
        known = {_CATEGORY.get(subscript, "") for subscript in self._words.get(text, ())} & set("NVJ")
        unlikely = set("NVJ") - known if known else set()
        yield from ((tag, LAST_RESORT if tag[0] in unlikely else cost) for tag, cost in word.rivals)
        if word.tag[0] not in "NVJ" or text in AUXILIARIES:
            return
        for category in sorted(known - {word.tag[0]}):
            tag = {"N": noun_tag(text), "V": verb_tag(text), "J": "JJ"}[category]
            yield tag, LAST_RESORT if word.tag[0] in known else _DOUBT
        if word.tag in ("VBD", "VBN") or (word.tag == "JJ" and "V" in known and text.endswith("ed")):
            yield from (("VBD", _DOUBT), ("VBN", _DOUBT))  # only the syntax tells these apart
        if word.tag in _MISTAKEN:
            yield _MISTAKEN[word.tag], LAST_RESORT

    def _idiom_parts(self, texts: list[str]) -> Iterator[tuple[int, str]]:
        """An idiom's last word may take its entry, with a link of its own to each of the other words."""
        for start in range(len(texts)):
            for last in range(start + 1, min(start + _LONGEST_IDIOM, len(texts))):
                if idiom := self._idiom("_".join(texts[start : last + 1])):
                    kind = f"ID{ascii_uppercase[start % 26]}{ascii_uppercase[last - start]}"
                    links = [kind + letter for letter in ascii_lowercase[: last - start]]
                    yield from ((place, f"({link}+)") for place, link in enumerate(links, start))
                    yield last, f"({'- & '.join(reversed(links))}- & {idiom})"

    def _idiom(self, name: str) -> str | None:
        """Those of function words. The tags deal with `took place` and `amino acid`."""
        found = [entry for entry in self._closed_entries(name) if not re.search("<verb|<noun-modifiers>|@A-", entry)]
        return self._expand(_either(found)) if found else None

    def _closed_entries(self, word: str, *categories: str) -> list[str]:
        """A word's entries as a function word, and those of the open categories named."""
        entries = self._words.get(word, {})
        if "only" in entries:
            return [entries["only"]]
        return [
            expression
            for subscript, expression in entries.items()
            if not subscript.startswith("#") and _CATEGORY.get(subscript) in (None, *categories)
        ]

    def _entry_for_tag(self, word: str, given: str) -> str:
        tag = _BASIC_TAGS.get(given, given)
        word = word.replace(" ", "_")
        if "only" in self._words.get(word, {}):
            return self._expand(self._words[word]["only"])
        if tag in ("NN", "NNS"):
            return self._noun(word, tag)
        if tag in _VERB_FORMS:
            return self._verb(word, tag)
        if tag in ("CD", "FW"):
            return self._expand(f"<{tag}>")
        if tag == "JJ":
            entries = self._closed_entries(word, "J")
            with_complement = [entry for entry in entries if re.search(r"\b(TH|TO|TS|QI)\w*\+", self._expand(entry))]
            return self._expand(_either([*self._closed_entries(word), *with_complement, "<JJ>"]))
        known = self._closed_entries(word, "R")
        if tag == "RB":
            return self._expand(_either([*known, "[<RB>]0.5"]))
        if tag in ("IN", "TO"):
            return self._expand(_either([*known, f"[<IN>]{LAST_RESORT if known else 0}"]))
        return self._expand(_either(self._closed_entries(word, "J", "R") or ["NONE+"]))

    def _noun(self, word: str, tag: str) -> str:
        """The tag's entry, with the complements that the dictionary gives the noun."""
        entries = self._words.get(word, {})
        known = " ".join(self._expand(entry) for sub, entry in entries.items() if _CATEGORY.get(sub) != "V")
        complements = [link for link in ("TH+", "TOn+", "QI+") if link in known]
        entry = self._expand(f"<{tag}>").replace("[[TOn+]]", _either(["[[TOn+]]", *complements]))
        is_measure = "Yt+" in known or (word[0].isdigit() and not word.isalnum())
        extra = [entries["also"]] if "also" in entries else []
        return _either([entry, *map(self._expand, [*extra, *["<measure>"] * is_measure])])

    def _verb(self, word: str, tag: str) -> str:
        ruled_out, conjunct = _VERB_FORMS[tag]
        entries = self._words.get(word, {})
        known = [entry for sub, entry in entries.items() if sub in ("v", "v-d", "", "also")]
        if tag != "MD" and word not in AUXILIARIES:
            known.append(f"[<{tag}>]{1 if known else 0}")
        entry = _without(self._expand(_either(known or ["NONE+"])), (*ruled_out, "VC+", "A+"))
        options = [f"{entry} & {{{conjunct}+}}"]
        if tag == "VBN":  # a passive is joined to a passive, and a perfect to a perfect
            options = [f"{_without(entry, ('PP-',))} & {{CJv+}}", f"{_without(entry, _PASSIVE)} & {{CJh+}}"]
        if tag in ("VBN", "VBG") and word not in AUXILIARIES:
            options.append(self._expand("<participle>"))
        return _either(options)

    def _expanded(self, expression: str) -> str:
        """An expression without names, fit for a dictionary of its own."""

        def connector(found: re.Match[str]) -> str:
            return "()" if found[1] in _REDUNDANT else "NONE+" if found[1] in _UNUSED else found[0]

        def name(found: re.Match[str]) -> str:
            return found[0] if found[0] in ("or", "and") else self._expand(self._entries.get(found[0], "NONE+"))

        return f"({_NAME.sub(name, _CONNECTOR.sub(connector, _DIALECT.sub(']9', expression)))})"


def _either(expressions: list[str]) -> str:
    return "(" + " or ".join(f"({expression})" for expression in expressions) + ")"


@lru_cache(1 << 12)
def _without(expression: str, connectors: tuple[str, ...]) -> str:
    return _CONNECTOR.sub(lambda found: "NONE+" if found[1] + found[2] in connectors else found[0], expression)
