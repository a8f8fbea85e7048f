"""The Open Multilingual Wordnet's tab files, and the map from the interlingual index to WordNet 3.0."""

import re
from collections import Counter
from collections.abc import Iterator

from medsense.ingest.files import Input, numbered_lines, plain_name
from medsense.ingest.languages import language_code
from medsense.ingest.terminology.rows import TerminologyRows
from medsense.ingest.wordnets.rows import Wordnet, princeton_id
from medsense.schema.errors import bad_input


def read_omw(source: Input, rows: TerminologyRows) -> None:
    name, file_lang = plain_name(source.path).stem, source.options.lang
    words: Counter[str] = Counter()
    definitions: dict[str, str] = {}
    for number, fields in _rows(source):
        if fields[0].startswith("#"):
            file_lang = file_lang or next(iter(fields[1:]), None)
            continue
        synset = princeton_id(fields[0])
        if not synset or len(fields) < 3:
            raise bad_input(source.path, number, "expected a synset such as 00001740-n, a type and a value, with tabs")
        stated, _, kind = fields[1].lower().rpartition(":")
        if not (lang := stated or file_lang):
            raise bad_input(source.path, number, "names no language, as in deu:lemma. Give --lang")
        if kind == "lemma":
            if len(fields) > 3:
                raise bad_input(source.path, number, "the lemma is followed by another field")
            wordnet = Wordnet(rows, name, language_code(lang))
            wordnet.word(f"{name}-{synset}", fields[2].replace("_", " "), synset[-1], words[synset])
            words[synset] += 1
        elif kind == "def":
            definitions.setdefault(synset, fields[-1])
        file_lang = file_lang or lang
    for synset in words:
        wordnet = Wordnet(rows, name, language_code(file_lang or ""))
        wordnet.synset(f"{name}-{synset}", synset[-1], princeton=synset, definition=definitions.get(synset))


def read_ili_map(source: Input, rows: TerminologyRows) -> None:
    if re.search(r"wn(?!30)\d\d", source.path.name):
        raise bad_input(source.path, None, "maps another version than WordNet 3.0. Load ili-map-pwn30.tab")
    for number, fields in _rows(source):
        if not fields[0].startswith("#"):
            synset = princeton_id(fields[1]) if fields[1:] and re.fullmatch(r"i\d+", fields[0]) else None
            if not synset:
                raise bad_input(
                    source.path, number, "expected an id such as i1, a tab, and a synset such as 00001740-a"
                )
            rows.add("interlingual", fields[0], synset)


def _rows(source: Input) -> Iterator[tuple[int, list[str]]]:
    for number, line in numbered_lines(source.path, source.options.encoding):
        if line.strip():
            yield number, [field.strip() for field in line.strip().split("\t")]
