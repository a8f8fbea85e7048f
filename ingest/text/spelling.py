"""Normalising a word, so that its spellings and inflections compare equal."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau"
_LETTER_NAMES = {0x3B1 + index: f" {name} " for index, name in enumerate(_GREEK.split())} | {0x3C9: " omega "}
_UNACCENTED = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "’": "'", "\u00ad": ""})
_PIECE = re.compile(r"\d[\d.,]*|[^\d\s]+")
# Written closed or with a hyphen, as the author likes.
_PREFIXES = "non|anti|alpha|beta|post|pre|hyper|hypo|intra|inter|multi|co|re"
_PREFIX = re.compile(f"(?:{_PREFIXES})(?=[a-z]{{4}})")
_BRITISH = re.compile(
    r"(?<=h)a(?=em)|a(?=emi[ac]|esth|etiol)|(?<=p)a(?=ed|edi)|(?<=[fcn])a(?=ec)|(?<=c)a(?=es)|^o(?=e[ds])"
    r"|(?<=rrh)o(?=e)|(?<=pn)o(?=e)|(?<=f)o(?=et)|(?<=c)o(?=el)|(?<=am)o(?=eb)|(?<=hom)o(?=eo)"
    r"|(?<=...o)u(?=r(?:s|als?|ed|ing|ally|igen.*)?$)"
)
_RESPELLINGS = {"sulph": "sulf", "leuc": "leuk", "isation": "ization", "ageing": "aging", "grey": "gray"}
_RESPELLING = re.compile("|".join(_RESPELLINGS))
_SPELT_UMLAUT = re.compile(r"(?<=[aou])e(?=..)")
_NOT_PLAIN_ENGLISH = f"[^a-z]|[aou]e|our|[tb]res?$|^(?:{_PREFIXES})....|{_RESPELLING.pattern}"
_GERMAN_ENDING = re.compile(r"(?<=...)(?:ern|ens|e[mnrs]?|(?<=[^s])s|(?<=el)n)$")

_IRREGULAR_PLURALS = dict(
    pair.split(":")
    for pair in """
    mice:mouse lice:louse feet:foot teeth:tooth men:man women:woman children:child calves:calf leaves:leaf
    nuclei:nucleus fungi:fungus stimuli:stimulus emboli:embolus thrombi:thrombus bronchi:bronchus loci:locus
    calculi:calculus nevi:nevus glomeruli:glomerulus alveoli:alveolus bacilli:bacillus menisci:meniscus
    bacteria:bacterium atria:atrium ova:ovum sera:serum ganglia:ganglion criteria:criterion testes:testis
    mitochondria:mitochondrion diverticula:diverticulum cortices:cortex matrices:matrix indices:index
    """.split()  # noqa: SIM905
)
_UNINFLECTED = frozenset(("news", "lens", "means", "species", "series", "does"))


def pieces(word: str) -> list[str]:
    """Runs of letters and of digits, without accents, Greek spelt out: `TNFα2` gives TNF, alpha and 2."""
    if not word.isascii():
        decomposed = unicodedata.normalize("NFKD", word).translate(_LETTER_NAMES).translate(_UNACCENTED)
        word = "".join(character for character in decomposed if not unicodedata.combining(character))
    elif word.isalpha():
        return [word]
    return _PIECE.findall(word)


def normal_pieces_of_all(words: list[str], lang: str) -> list[list[str]]:
    """Most English words have nothing to lose but a plural's ending."""
    are_unusual = pc.match_substring_regex(pa.array(words, pa.string()), _NOT_PLAIN_ENGLISH).to_pylist()
    return [
        normal_pieces(word, lang) if is_unusual or len(word) < 4 or lang != "en" else [_singular(word)]
        for word, is_unusual in zip(words, are_unusual, strict=True)
    ]


def normal_pieces(word: str, lang: str) -> list[str]:
    """The word's pieces, the same for any case, spelling or inflection."""
    normal = []
    for piece in pieces(word.casefold()):
        if lang == "en":
            piece = _english(piece)
        elif lang == "de":
            piece = _german(piece)
        if prefix := _PREFIX.match(piece):
            normal += [prefix[0], piece[prefix.end() :]]
        else:
            normal.append(piece)
    return normal


def _english(word: str) -> str:
    if len(word) < 4 or word[0].isdecimal():
        return _IRREGULAR_PLURALS.get(word, word)
    if "ae" in word or "oe" in word or "our" in word:
        word = _BRITISH.sub("", word)
    word = _singular(_RESPELLING.sub(lambda found: _RESPELLINGS[found[0]], word))
    if len(word) > 4 and word.endswith(("tre", "bre")):
        word = word[:-2] + "er"
    return _SPELT_UMLAUT.sub("", word)


def _singular(word: str) -> str:
    """Not always a real word: `patch` and `patches` need only agree, as do `headache` and `headaches`."""
    if word in _IRREGULAR_PLURALS:
        word = _IRREGULAR_PLURALS[word]
    if word[-1] == "s" and word not in _UNINFLECTED:
        if word.endswith("sis") and len(word) > 6:
            return word[:-2] + "e"
        if word.endswith(("ss", "us", "is")):
            return word
        word = word[:-1]
    if word[-1] != "e":
        return word[:-1] + "us" if word.endswith("cocci") else word
    if word.endswith("ie") and len(word) > 4:
        return word[:-2] + "y"
    if word.endswith(("che", "she", "xe", "sse", "ae", "iruse", "tuse", "nuse")):
        return word[:-1]
    return word


def _german(word: str) -> str:
    word = _SPELT_UMLAUT.sub("", word.replace("ae", "a"))
    # Twice, so that `Nerven` and `Nervs` meet, and `Krebses` meets `Krebs`.
    return _GERMAN_ENDING.sub("", _GERMAN_ENDING.sub("", word))
