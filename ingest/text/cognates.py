"""A spelling that a German technical word shares with its English cognate: Karzinom, carcinoma."""

import re
from operator import itemgetter

# English endings, then the German ones that they answer to.
_ENDINGS = {
    "ik": "ical ic ics isch ikum ika",
    "al": "ell",
    "ar": "ary är aer",
    "us": "ous ös oes",
    "itat": "ity ität itaet",
    "ation": "ierung",
    "ism": "ismus",
    "itis": "itiden",
    "enz": "ency ence",
    "anz": "ancy ance",
    "s": "sis se",
    "i": "ia ie y",
    "": "ium um a e",
}
# Words are read backwards, so that the pattern is tried once a word and not at every letter. The longest ending wins.
_SHARED = {
    f"\n{ending[::-1]}": f"\n{shared[::-1]}" for shared, endings in _ENDINGS.items() for ending in endings.split()
}
_ENDING = re.compile(f"\n(?:{'|'.join(sorted((key[1:] for key in _SHARED), key=len, reverse=True))})(?=..)")
_LETTERS = str.maketrans({"ä": "e", "ö": "e", "ü": "u", "é": "e", "k": "c", "z": "c", "y": "i", "ß": "s"})
_DIGRAPHS = {"ae": "e", "oe": "e", "ph": "f", "th": "t", "sch": "sh", "icat": "isat"}
_DIGRAPH = re.compile("|".join(_DIGRAPHS))
_DOUBLE = re.compile(r"(.)\1")


def skeleton(words: str) -> str:
    """Of a word in lower case and without inflection, or of one such word a line."""
    words = _ENDING.sub(lambda found: _SHARED[found[0]], f"\n{words[::-1]}")[:0:-1].translate(_LETTERS)
    return _DOUBLE.sub(itemgetter(1), _DIGRAPH.sub(lambda found: _DIGRAPHS[found[0]], words))
