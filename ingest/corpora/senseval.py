"""Senseval and SemEval XML, all-words (in the unified layout) or lexical sample, with its key file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path
from typing import Any

from medsense.ingest.corpora.records import Document, Gold
from medsense.ingest.files import Input, numbered_lines, plain_name
from medsense.ingest.xml_records import required, text_of, xml_records
from medsense.schema.errors import bad_input

_KEY_FILE = re.compile(r"(.*?)(\.gold)?\.key(\.txt)?", re.IGNORECASE)
_POS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r", "j": "a", "n": "n", "v": "v", "a": "a", "r": "r"}
_NO_SENSE = ("U", "P")  # unassignable, and a proper name


@dataclass
class _Instance:
    id: str
    document: Document
    start: int
    end: int
    lemma: str
    pos: str
    senses: list[str]


def is_key_of_xml(path: Path) -> bool:
    is_named_so = _KEY_FILE.fullmatch(plain_name(path).name)
    return bool(is_named_so) and any(path in key_files(other) for other in path.parent.glob("*.xml*"))


def key_files(path: Path) -> list[Path]:
    """`x.gold.key.txt` or `x.key` goes with `x.data.xml` or `x.xml`."""
    named = ((other, _KEY_FILE.fullmatch(plain_name(other).name)) for other in sorted(path.parent.iterdir()))
    return [other for other, found in named if found and found[1] == _set_name(path)]


def read_senseval(source: Input) -> Iterator[Document]:
    for path in filterfalse(is_key_of_xml, source.files):
        documents, instances = [], dict[str, _Instance]()
        for element in xml_records(path, "text", "lexelt"):
            for document, marked in (_all_words if element.tag == "text" else _lexical_sample)(path, element):
                document.corpus, document.lang = _set_name(path), element.getparent().get("lang")
                documents.append(document)
                instances |= {instance.id: instance for instance in marked}
        for key in key_files(path):
            _add_answers(key, source.options.encoding, instances)
        for i in instances.values():
            i.document.lemma_marks.append((i.start, i.end, i.lemma, i.pos))
            senses = (sense for sense in dict.fromkeys(i.senses) if sense not in _NO_SENSE)
            i.document.gold += [Gold(i.start, i.end, sense, f"{i.lemma}.{i.pos}") for sense in senses]
        yield from documents


def _set_name(path: Path) -> str:
    return plain_name(path).stem.removesuffix(".data")


def _all_words(path: Path, text: Any) -> Iterator[tuple[Document, list[_Instance]]]:
    """The file has only tokens, so the text is those with spaces between, and a blank line after each sentence."""
    document = Document(required(path, text, "id"), "", line=text.sourceline, held_out=True)
    pieces, length, instances = list[str](), 0, []
    if text.find("sentence") is None:
        raise bad_input(path, text.sourceline, "<text> holds no <sentence> of <wf> and <instance> elements")
    for sentence in text.iter("sentence"):
        for place, token in enumerate(sentence.iter("wf", "instance")):
            pieces += [" " if place else "\n\n" if pieces else "", text_of(token)]
            start = length + len(pieces[-2])
            length = start + len(pieces[-1])
            if token.tag == "instance":
                name, lemma, pos = (required(path, token, name) for name in ("id", "lemma", "pos"))
                _check_word(path, token, pieces[-1])
                instances.append(_Instance(name, document, start, length, _lemma(lemma), _pos(path, token, pos), []))
    document.text = "".join(pieces)
    yield document, instances


def _lexical_sample(path: Path, lexelt: Any) -> Iterator[tuple[Document, list[_Instance]]]:
    item = required(path, lexelt, "item")
    lemma, pos = (item[:-2], item[-1]) if item[-2:-1] in (".", "-") else (item, "n")
    for element in lexelt.iter("instance"):
        name, context, head = required(path, element, "id"), element.find("context"), element.find("context/head")
        _check_word(path, element, text_of(head))
        before = "".join(context.xpath("head[1]/preceding-sibling::node()/descendant-or-self::text()"))
        document = Document(name, "".join(context.itertext()), line=element.sourceline, held_out=True)
        start = document.text.index(text_of(head), len(before))
        senses = [required(path, answer, "senseid") for answer in element.iter("answer")]
        end = start + len(text_of(head))
        yield document, [_Instance(name, document, start, end, _lemma(lemma), _pos(path, lexelt, pos), senses)]


def _check_word(path: Path, element: Any, word: str) -> None:
    if not word:
        raise bad_input(path, element.sourceline, "the instance marks no word")


def _lemma(text: str) -> str:
    return text.replace("_", " ")


def _pos(path: Path, element: Any, name: str) -> str:
    if name.lower() not in _POS:
        raise bad_input(path, element.sourceline, f"{name!r} is no part of speech that a wordnet has")
    return _POS[name.lower()]


def _add_answers(key: Path, encoding: str | None, instances: dict[str, _Instance]) -> None:
    """A line is an instance's id, perhaps after its word or text, then its senses, perhaps with weights."""
    for number, line in numbered_lines(key, encoding):
        if fields := line.partition("!!")[0].split():
            fields = fields if fields[0] in instances else fields[1:]
            if len(fields) < 2 or fields[0] not in instances:
                raise bad_input(key, number, "expected the id of an instance in the XML file, then its senses")
            instances[fields[0]].senses += [re.sub(r"/[\d.]+$", "", sense) for sense in fields[1:]]
