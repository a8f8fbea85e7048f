"""NLM's pipe-delimited files, which have no quoting and can be very large."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.csv as pv

from medsense.ingest.files import head, numbered_lines, open_bytes
from medsense.schema.errors import MedsenseError, bad_input

_BLOCK_BYTES = 8 << 20  # Arrow reads some thirty blocks ahead


@dataclass(frozen=True)
class Layout:
    columns: list[str]
    numbers: tuple[str, ...]  # all other columns are text
    ends_in_pipe: bool
    header_lines: int = 0
    unused: Collection[str] = ()  # never the first


def piped_batches(path: Path, encoding: str | None, layout: Layout) -> Iterator[pa.Table]:
    if not head(path, encoding).strip():
        return
    names = [*layout.columns, *["end"] * layout.ends_in_pipe]
    reading = pv.ReadOptions(
        column_names=names,
        skip_rows=layout.header_lines,
        block_size=_BLOCK_BYTES,
        encoding=encoding or "utf8",
        use_threads=False,
    )
    converting = pv.ConvertOptions(
        column_types={name: pa.int64() if name in layout.numbers else pa.string() for name in names},
        include_columns=[name for name in names if name not in layout.unused],
        null_values=[""],
        strings_can_be_null=True,
    )
    with open_bytes(path) as file:
        try:
            for batch in pv.open_csv(file, reading, pv.ParseOptions(delimiter="|", quote_char=False), converting):
                if batch[0].null_count or (layout.ends_in_pipe and batch["end"].null_count < batch.num_rows):
                    raise pa.ArrowInvalid("a row is malformed")
                if batch.num_rows:
                    yield pa.table(batch).drop_columns(names[len(layout.columns) :])
        except (pa.ArrowInvalid, UnicodeError) as error:
            raise _first_fault(path, encoding, layout) or bad_input(path, None, str(error)) from None


def _first_fault(path: Path, encoding: str | None, layout: Layout) -> MedsenseError | None:
    for number, line in numbered_lines(path, encoding):
        if not line or number <= layout.header_lines:
            continue
        fields = (line.removesuffix("|") if layout.ends_in_pipe else line).split("|")
        if len(fields) != len(layout.columns) or (layout.ends_in_pipe and not line.endswith("|")):
            ended = ", each ended by |," if layout.ends_in_pipe else ""
            return bad_input(path, number, f"expected {len(layout.columns)} fields{ended} but found {len(fields)}")
        for column, value in zip(layout.columns, fields, strict=True):
            if column in layout.numbers and value and not value.isdecimal():
                return bad_input(path, number, f"{column} must be a number, not {value!r}")
        if not fields[0]:
            return bad_input(path, number, f"{layout.columns[0]} is empty")
    return None
