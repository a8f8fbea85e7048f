"""A spelling that a German technical word shares with its English cognate: Karzinom, carcinoma."""

import re

# English endings, then the German ones that they answer to.
_ENDINGS = {
    "ik": "ical|ics?|isch|ikum|ika",
    "al": "ell",
    "ar": "ary|är|aer",
    "us": "ous|ös|oes",
    "itat": "ity|ität|itaet",
    "ation": "ierung",
    "ism": "ismus",
    "itis": "itiden",
    "enz": "ency|ence",
    "anz": "ancy|ance",
    "s": "sis|se",
    "i": "ia|ie|y",
    "": "ium|um|a|e",
}
_ENDING = re.compile("(?<=..)(?:" + "|".join(f"({endings})" for endings in _ENDINGS.values()) + ")$")
_SHARED = list(_ENDINGS)
_LETTERS = str.maketrans({"ä": "e", "ö": "e", "ü": "u", "é": "e", "k": "c", "z": "c", "y": "i", "ß": "s"})
_DIGRAPHS = {"ae": "e", "oe": "e", "ph": "f", "th": "t", "sch": "sh", "icat": "isat"}
_DIGRAPH = re.compile("|".join(_DIGRAPHS))
_DOUBLE = re.compile(r"(.)\1")


def skeleton(word: str) -> str:
    """Of a word in lower case, without inflection."""
    word = _ENDING.sub(lambda found: _SHARED[(found.lastindex or 0) - 1], word).translate(_LETTERS)
    return _DOUBLE.sub(r"\1", _DIGRAPH.sub(lambda found: _DIGRAPHS[found[0]], word))
