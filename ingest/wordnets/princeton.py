"""Princeton WordNet's data.noun, data.verb, data.adj and data.adv."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from medsense.ingest.files import Input, numbered_lines
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.ingest.wordnets.rows import Wordnet, main_pos
from medsense.schema.errors import bad_input

DATA_FILE = re.compile(r"data\.(noun|verb|adj|adv)", re.IGNORECASE)

_RELATIONS = {"@": "PAR", "@i": "PAR", "~": "CHD", "~i": "CHD"}
_TYPE_NUMBERS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food group location
    motive object person phenomenon plant possession process quantity relation shape state substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather"""
_CATEGORIES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)


@dataclass(frozen=True)
class _Synset:
    offset: str
    file_number: int
    kind: str
    words: list[tuple[str, int]]  # with their lex_id
    pointers: list[tuple[str, str, str, int]]  # symbol, offset, part of speech, the two word numbers
    gloss: str


def read_princeton(source: Input, rows: TerminologyRows) -> None:
    version = _version(source)
    wordnet = Wordnet(rows, "pwn" + version.replace(".", ""), "en")
    synsets = {synset.offset: synset for synset in _synsets(source)}

    def named(offset: str, kind: str) -> str:
        return f"{wordnet.name}-{offset}-{main_pos(kind)}"

    for place, synset in enumerate(synsets.values(), 1):
        name = named(synset.offset, synset.kind)
        wordnet.synset(
            name,
            synset.kind,
            princeton=name.removeprefix("pwn30-") if version == "3.0" else None,
            place=place if version == "3.0" else None,
            definition=synset.gloss,
            category=_CATEGORIES[synset.file_number] if synset.file_number < len(_CATEGORIES) else None,
        )
        for number, (word, lex_id) in enumerate(synset.words, 1):
            key = f"{word.lower()}%{_TYPE_NUMBERS[synset.kind]}:{synset.file_number:02}:{lex_id:02}:"
            lemma = word.replace("_", " ")
            wordnet.word(name, lemma, synset.kind, number - 1, f"{name}#{number}", key + _head(synset, synsets))
        for symbol, offset, kind, numbers in synset.pointers:
            wordnet.link(name, _RELATIONS.get(symbol, "RO"), named(offset, kind))
            if symbol == "+":
                rows.add("sense_derivations", f"{name}#{numbers >> 8}", f"{named(offset, kind)}#{numbers & 255}")


def _head(synset: _Synset, synsets: dict[str, _Synset]) -> str:
    """The end of a sense key: a satellite adjective's names the first word of its head synset."""
    heads = [offset for symbol, offset, _, _ in synset.pointers if symbol == "&" and offset in synsets]
    if synset.kind != "s" or not heads:
        return ":"
    word, lex_id = synsets[heads[0]].words[0]
    return f"{word.lower()}:{lex_id:02}"


def _version(source: Input) -> str:
    for _, line in numbered_lines(source.path, source.options.encoding):
        if found := re.search(r"WordNet (\d+(?:\.\d+)+) Copyright", line):
            return found[1]
        if line[:1].isdigit():
            break
    return "3.0"


def _synsets(source: Input) -> Iterator[_Synset]:
    for number, line in numbered_lines(source.path, source.options.encoding):
        if line.strip() and not line.startswith("  "):
            try:
                yield _synset(line)
            except (ValueError, IndexError):
                cause = "expected a synset: offset, file number, type, words, pointers, and | before the gloss"
                raise bad_input(source.path, number, cause) from None


def _synset(line: str) -> _Synset:
    data, _, gloss = line.partition("|")
    offset, file_number, kind, count, *rest = data.split()
    words = [(re.sub(r"\((a|p|ip)\)$", "", rest[2 * n]), int(rest[2 * n + 1], 16)) for n in range(int(count, 16))]
    first = 2 * len(words) + 1
    places = range(first, first + 4 * int(rest[first - 1]), 4)
    pointers = [(rest[at], rest[at + 1], rest[at + 2], int(rest[at + 3], 16)) for at in places]
    if kind not in _TYPE_NUMBERS or not offset.isdecimal() or not words:
        raise ValueError(line)
    return _Synset(offset, int(file_number), kind, words, pointers, gloss.strip())
