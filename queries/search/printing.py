"""How `cli search` presents its results."""

import sys

from medsense.queries.output import console, note, printable, write_rows
from medsense.queries.reports import write_records
from medsense.queries.search.results import Line, RankedDocument, Results, Row

_LEAST_CONTEXT = 12
_SENSE_WIDTH = 20
_LONGEST_MATCH = 30  # that the column is widened for


def print_lines(results: Results[Line], format: str) -> None:
    if format == "table":
        _print_concordance(results.rows)
    else:
        write_records(Line, results.rows, format)
    _sum_up(results, results.hits)


def print_documents(results: Results[RankedDocument], format: str) -> None:
    if format == "table":
        columns = ["corpus", "doc_id", "lang", "year", "score", "hits", "title or context"]
        rows = [(row.corpus, row.doc_id, row.lang, row.year, row.score, row.hits, _label(row)) for row in results.rows]
        write_rows(columns, rows, format)
    else:
        write_records(RankedDocument, results.rows, format)
    _sum_up(results, results.documents)


def _label(row: RankedDocument) -> str:
    return row.title or (f"{row.left}[{row.match}]{row.right}" if row.match else row.right)


def _sense(line: Line) -> str:
    return line.name or line.concept_id or ""


def _print_concordance(lines: list[Line]) -> None:
    """One line a hit, with the hits below one another."""
    from rich.text import Text

    if not lines:
        return
    several = len({line.corpus for line in lines}) > 1
    labels = [f"{line.corpus} {line.doc_id}" if several else line.doc_id for line in lines]
    label, concept = max(map(len, labels)), min(max(len(_sense(line)) for line in lines), _SENSE_WIDTH)
    left, right = max(len(line.left) for line in lines), max(len(line.match + line.right) for line in lines) + 2
    screen = console()
    if sys.stdout.isatty():
        room = screen.width - label - concept - 4
        left = min(left, max((room - _LONGEST_MATCH // 2) // 2, _LEAST_CONTEXT))
        right = min(right, max(room - left, _LONGEST_MATCH))
    for name, line in zip(labels, lines, strict=True):
        hit = Text.assemble((printable(f"[{line.match}]"), "bold"), printable(line.right))
        hit.truncate(right, overflow="crop", pad=True)
        before = line.left[max(len(line.left) - left, 0) :].rjust(left)
        shown = Text.assemble((printable(name.ljust(label)), "dim"), "  ", printable(before), hit, "  ")
        screen.print(shown.append(printable(_sense(line)[:_SENSE_WIDTH]), "dim"), soft_wrap=True)


def _sum_up(results: Results[Row], total: int) -> None:
    sys.stdout.flush()
    shown = f" Showing {len(results.rows):,}; --limit gives more." if len(results.rows) < total else ""
    note(f"Hits: {results.hits:,}. Documents: {results.documents:,}.{shown}")
    for reading in results.readings:
        if len(reading.senses) == 1:
            [sense] = reading.senses
            note(f"{reading.text!r} is {sense.concept_id} {sense.name or ''}.")
            continue
        note(f"{reading.text!r} has {len(reading.senses)} senses. For one of them alone, search for:")
        for sense in reading.senses:
            note(f"  {sense.query}   ({sense.name}; mentions: {sense.mentions:,})")
    for message in results.notes:
        note(message)
