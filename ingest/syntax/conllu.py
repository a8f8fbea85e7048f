"""Reading CoNLL-U: a treebank's trees, or another parser's."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from medsense.ingest.files import numbered_lines
from medsense.ingest.syntax.lemmas import english_lemma
from medsense.ingest.syntax.trees import Word
from medsense.schema.errors import bad_input

MAX_SENTENCE_WORDS = 1_000
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?", re.ASCII)
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "``": '"', "''": '"', **_BRACKETS}
_NO_SPACE_BEFORE = frozenset((",", ".", ";", ":", "?", "!", ")", "]", "%", "'s"))
_NO_SPACE_AFTER = frozenset("([")


@dataclass
class Tree:
    """A sentence. It has no links if the file has no heads."""

    line: int
    comments: dict[str, str] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)
    text: str = ""
    spans: list[tuple[int, int]] = field(default_factory=list)  # of each word in `text`


def read_trees(path: Path, encoding: str | None = None) -> Iterator[Tree]:
    tree = Tree(0)
    rows: list[tuple[int, list[str]]] = []
    for number, line in numbered_lines(path, encoding):
        tree.line = tree.line or number
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            tree.comments[key.strip()] = value.strip()
        elif line.strip():
            cells = line.rstrip().split("\t")
            if len(cells) != 10 or not _ID.fullmatch(cells[0]) or not cells[1].strip():
                raise bad_input(path, number, "is no CoNLL-U line: ten fields, separated by tabs")
            if len(rows) == MAX_SENTENCE_WORDS:
                raise bad_input(path, number, f"a sentence is over the limit of {MAX_SENTENCE_WORDS:,} words")
            rows.append((number, cells))
        elif rows:
            yield _finished(tree, rows, path)
            tree, rows = Tree(0), []
    if rows:
        yield _finished(tree, rows, path)


def _finished(tree: Tree, rows: list[tuple[int, list[str]]], path: Path) -> Tree:
    words = [(number, cells) for number, cells in rows if cells[0].isdigit()]
    for place, (number, (word_id, form, lemma, universal_tag, tag, _, _, label, _, _)) in enumerate(words):
        if int(word_id) != place + 1:
            raise bad_input(path, number, f"word {word_id} should be word {place + 1}; is a blank line missing?")
        form = _ESCAPES.get(form, form)
        lemma = english_lemma(form, tag) if lemma == "_" else lemma
        tree.words.append(Word(place, form, lemma, tag, universal_tag, sys.intern(label.lower())))
    for word, (number, cells) in zip(tree.words, words, strict=True):
        if cells[6] not in ("_", "0"):
            if not (_ID.fullmatch(cells[6]) and cells[6].isdigit() and 0 < int(cells[6]) <= len(words)):
                raise bad_input(path, number, f"the head {cells[6]!r} is no word of the sentence")
            word.attach(tree.words[int(cells[6]) - 1])
    reached = [word for word in tree.words if word.head is None]
    for word in reached:
        reached += word.children
    if len(reached) < len(words):
        raise bad_input(path, tree.line, "the heads of this sentence form a circle")
    _spell(tree, [cells for _, cells in rows])
    return tree


def _spell(tree: Tree, rows: list[list[str]]) -> None:
    """Rebuilds the text. The words of a contraction share its place. Without any word on spacing, it is guessed."""
    is_spaced = "text" in tree.comments or any("SpaceAfter=No" in cells[9] for cells in rows)
    gap = ""
    for cells in rows:
        first, kind, last = _ID.fullmatch(cells[0]).groups()  # type: ignore[union-attr]
        if kind == "." or int(first) <= len(tree.spans):
            continue
        form = _ESCAPES.get(cells[1], cells[1])
        tree.text += form if not is_spaced and form in _NO_SPACE_BEFORE else gap + form
        covered = min(int(last or first), len(tree.words)) - len(tree.spans)
        tree.spans += [(len(tree.text) - len(form), len(tree.text))] * covered
        gap = "" if "SpaceAfter=No" in cells[9] or (not is_spaced and form in _NO_SPACE_AFTER) else " "
