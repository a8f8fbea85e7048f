"""The query language: text -> a tree of terms joined by AND, OR and NOT."""

import re
from collections import deque
from dataclasses import dataclass

from medsense.schema.errors import UsageError

KINDS = ("auto", "word", "lemma", "concept")
MAX_CHARACTERS = 10_000
MAX_DEPTH = 50

_OPERATORS = ("AND", "OR", "NOT", "(", ")")
_QUOTES = '"“”„'
_PIECE = re.compile(
    rf"""[()] | (?:(?P<field>(?i:word|lemma|concept|narrower)):\s*)?
    (?: [{_QUOTES}](?P<quoted>[^{_QUOTES}]*)(?P<closed>[{_QUOTES}]?) | (?P<bare>[^\s(){_QUOTES}]+) )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Term:
    kind: str  # one of KINDS, or narrower
    text: str
    start: int  # in the query, with its field and quotes
    end: int
    is_single: bool  # one phrase or concept, not a run of bare words


@dataclass(frozen=True)
class Operation:
    operator: str
    operands: tuple["Term | Operation", ...]


Node = Term | Operation


def parse(query: str, kind: str = "auto") -> Node:
    """`kind` is how to read the terms that do not say."""
    if kind not in KINDS:
        raise UsageError(f"--by takes {', '.join(KINDS)}; not {kind!r}.")
    if len(query) > MAX_CHARACTERS:
        raise UsageError(f"The query is over the limit of {MAX_CHARACTERS:,} characters.")
    pieces = _pieces(re.sub(r"\s", " ", query), kind)
    if not pieces:
        raise UsageError("The query is empty.")
    tree = _alternatives(pieces, 0)
    if pieces:
        raise UsageError("The query closes a bracket that it did not open.")
    return tree


def _pieces(query: str, kind: str) -> deque[Term | str]:
    pieces: deque[Term | str] = deque()
    for found in _PIECE.finditer(query):
        last = pieces[-1] if pieces else None
        if found[0] in _OPERATORS:
            pieces.append(found[0])
        elif found["quoted"] is not None and not found["closed"]:
            raise UsageError("The query opens a quotation that it does not close.")
        elif found["field"] or not found["bare"]:
            field = (found["field"] or ("word" if kind == "auto" else kind)).lower()
            pieces.append(Term(field, found["bare"] or found["quoted"], *found.span(), is_single=True))
        elif isinstance(last, Term) and not last.is_single:
            pieces[-1] = Term(kind, query[last.start : found.end()], last.start, found.end(), is_single=False)
        else:
            pieces.append(Term(kind, found[0], *found.span(), is_single=False))
    return pieces


def _alternatives(pieces: deque[Term | str], depth: int) -> Node:
    operands = [_conjunction(pieces, depth)]
    while _take(pieces, "OR"):
        operands.append(_conjunction(pieces, depth))
    return Operation("OR", tuple(operands))


def _conjunction(pieces: deque[Term | str], depth: int) -> Node:
    operands = [_operand(pieces, depth)]
    while _take(pieces, "AND") or (pieces and pieces[0] not in ("OR", ")")):
        operands.append(_operand(pieces, depth))
    return Operation("AND", tuple(operands))


def _operand(pieces: deque[Term | str], depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise UsageError(f"The query nests deeper than the limit of {MAX_DEPTH}.")
    if _take(pieces, "NOT"):
        return Operation("NOT", (_operand(pieces, depth + 1),))
    if _take(pieces, "("):
        inner = _alternatives(pieces, depth + 1)
        if not _take(pieces, ")"):
            raise UsageError("The query opens a bracket that it does not close.")
        return inner
    piece = pieces.popleft() if pieces else None
    if not isinstance(piece, Term):
        raise UsageError(f"The query needs a term {f'before {piece}' if piece else 'at its end'}.")
    return piece


def _take(pieces: deque[Term | str], operator: str) -> bool:
    is_next = bool(pieces) and pieces[0] == operator
    if is_next:
        pieces.popleft()
    return is_next
