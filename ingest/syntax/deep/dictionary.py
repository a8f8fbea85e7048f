"""Reads files in Link Grammar's dictionary format: `word word.n <macro>: expression;`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

_COMMENT = re.compile(r'("\S+")|%.*|^#define.*', re.MULTILINE)
_ENTRY = re.compile(r'((?:"\S+"|[^:;"])+):([^;]*);')
_SUBSCRIPTED = re.compile(r"(.+?)\.([a-z#][^.]*)")


def read_entries(path: Path) -> Iterator[tuple[str, str]]:
    """Each name with its expression. A name that starts with a slash is a file of names."""
    text = _COMMENT.sub(lambda found: found[1] or "", path.read_text(encoding="utf-8"))
    for names, spread in _ENTRY.findall(text):
        expression = " ".join(spread.split())
        for name in names.split():
            if re.match(r"/\w+/", name):
                listed = (path.parent.parent / name[1:]).read_text(encoding="utf-8")
                yield from ((word, expression) for word in listed.split())
            else:
                yield name[1:-1] if name[0] == '"' else name, expression


def by_word(entries: dict[str, str]) -> dict[str, dict[str, str]]:
    """Word -> subscript -> expression. The subscript hints at the category: `n` in `test.n`."""
    words: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name, expression in entries.items():
        word, subscript = found.groups() if (found := _SUBSCRIPTED.fullmatch(name)) else (name, "")
        words[word][subscript] = expression
    return dict(words)
