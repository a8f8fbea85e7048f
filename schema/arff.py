"""ARFF, the format of WEKA's data sets and of lexical samples."""

import re
from collections.abc import Iterator, Sequence

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_ESCAPED = str.maketrans({"\\": "\\\\", '"': '\\"', **{character: f"\\{name}" for name, character in _ESCAPES.items()}})


def quoted_value(text: str) -> str:
    return f'"{text.translate(_ESCAPED)}"'


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)


def data_set(name: str, attributes: Sequence[str], rows: Sequence[Sequence[str | float | None]]) -> Iterator[str]:
    """Its lines. Columns of text are nominal, the others numeric; None is missing."""
    yield f"@relation {quoted_value(name)}\n\n"
    for place, attribute in enumerate(attributes):
        values = sorted({value for row in rows if isinstance(value := row[place], str)})
        kind = f"{{{','.join(map(quoted_value, values))}}}" if values else "numeric"
        yield f"@attribute {quoted_value(attribute)} {kind}\n"
    yield "\n@data\n"
    for row in rows:
        yield ",".join("?" if v is None else quoted_value(v) if isinstance(v, str) else str(v) for v in row) + "\n"
