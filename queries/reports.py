"""How the commands present their results."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from medsense.queries.output import Row, console, note, printable, to_json, write_rows
from medsense.schema.manifest import Source

if TYPE_CHECKING:
    from medsense.ingest.loading import IngestReport
    from medsense.queries.info import Info, Run
    from medsense.wsd.evaluation.samples import SampledTerm
    from medsense.wsd.evaluation.scores import Evaluation, Score
    from medsense.wsd.evaluation.tables import Cell
    from medsense.wsd.explanation import Explanation
    from medsense.wsd.runs import SenseCount

_MOST_SENSES = 5  # mentions with more are counted in the last column
_CONTEXT = 70
_SHOWN_SKIPS = 20
_MEASURES = ("precision", "recall", "coverage", "f1", "f", "random", "most_frequent")


def write_records(kind: Any, records: Sequence[Any], format: str) -> None:
    """`kind` is the records' dataclass."""
    write_rows([field.name for field in fields(kind)], (tuple(vars(record).values()) for record in records), format)


def print_sources(sources: Sequence[Source]) -> None:
    rows = [(Path(source.path).name, source.format, source.corpus, _counted(source.counts)) for source in sources]
    write_rows(["source", "format", "corpus", "holds"], rows, "table")


def print_ingest(report: "IngestReport") -> None:
    if report.loaded:
        print_sources(report.loaded)
    for source in report.replaced:
        note(f"Replaced what {source.path} held before: {_counted(source.counts)}.")
    for path, reason in report.skipped[:_SHOWN_SKIPS]:
        note(f"Skipped {path}: {reason}.")
    if len(report.skipped) > _SHOWN_SKIPS:
        note(f"Skipped {len(report.skipped) - _SHOWN_SKIPS:,} more files.")
    if report.hidden:
        note(f"Documents in the database that do not count: {_counted(report.hidden)}.")


def print_sense_counts(counts: Sequence["SenseCount"]) -> None:
    """The MUCHMORE report's Table 2. Languages other than English and German share a row."""
    table: dict[tuple[str, str], list[int]] = {}
    for count in counts:
        lang = count.lang if count.lang in ("en", "de") else "other"
        table.setdefault((count.stage, lang), [0] * _MOST_SENSES)[min(count.senses, _MOST_SENSES) - 1] += count.mentions
    order = sorted(table, key=lambda key: (key[0] != "before", ("en", "de", "other").index(key[1])))
    columns = ["mentions", "lang", "1 sense", *map(str, range(2, _MOST_SENSES)), f"{_MOST_SENSES}+"]
    write_rows(columns, [(*key, *table[key]) for key in order], "table")
    before, after = (
        sum(sum(row[1:]) for key, row in table.items() if key[0] == stage) for stage in ("before", "after")
    )
    if before:
        note(f"Decided {before - after:,} of {before:,} ambiguous mentions ({1 - after / before:.1%}).")


def print_info(info: "Info", format: str) -> None:
    if format == "json":
        return print(to_json(asdict(info)))
    print(printable(f"{info.path}: format version {info.format_version}, {info.size / 1e6:,.1f} MB"), end="\n\n")
    print_sources(info.sources)
    print()
    write_rows(["view", "rows"], list(info.counts.items()), "table")
    if info.runs:
        print()
        runs = [(run.name, run.settings, run.mentions, _state(run)) for run in info.runs]
        write_rows(["run", "settings", "mentions", "state"], runs, "table")
    print()
    for reason in info.out_of_date:
        print(printable(f"Out of date: {reason}."))
    if not info.out_of_date:
        print("Everything is up to date.")


def _state(run: "Run") -> str:
    if run.unlearned:
        return f"current, but kept what it learned before the last {run.unlearned:,} documents"
    return "current" if run.is_current else "out of date"


def print_explanation(explained: "Explanation", format: str, most: int) -> None:
    if format == "json":
        return print(to_json(asdict(explained)))
    text, start, end = explained.document_text, explained.start_char, explained.end_char
    context = f"{text[max(0, start - _CONTEXT) : start]}[{explained.text}]{text[end : end + _CONTEXT]}"
    names = {candidate.concept_id: candidate.name or "" for candidate in explained.candidates}
    if not explained.linked:
        outcome = f"not linked ({explained.method})"
    elif explained.concept_id is None:
        outcome = "undecided"
    else:
        chosen = f"{explained.concept_id} {names.get(explained.concept_id, '')}".strip()
        outcome = f"{chosen} (method: {explained.method}, confidence {explained.confidence:.2f})"
    console().print(printable(f"…{context}…"), end="\n\n")
    print(printable(f"{explained.text} at {start}-{end}: {outcome}"))
    if explained.long_form:
        print(printable(f"The text defines it as: {explained.long_form}"))
    rows: list[Row] = []
    for concept_id in [*sorted(names, key=lambda concept_id: concept_id != explained.concept_id), None]:
        evidence = [item for item in explained.evidence if item.concept_id == concept_id]
        label = f"{concept_id} {names[concept_id]}" if concept_id else "(whether to link)"
        for method in dict.fromkeys(item.method for item in evidence):
            items = [item for item in evidence if item.method == method]
            rows.append((label, f"total for {method}", "", round(sum(item.score for item in items), 2)))
            rows += [("", item.kind, item.detail, round(item.score, 2)) for item in items[:most]]
            if rest := items[most:]:
                rows.append(("", "the rest", f"{len(rest)} more", round(sum(item.score for item in rest), 2)))
        if concept_id and not evidence:
            rows.append((label, "", "", None))
    print()
    write_rows(["candidate", "evidence", "from", "score"], rows, "table")


def print_evaluations(evaluations: Sequence["Evaluation"], format: str, per_term: bool, errors: bool) -> None:
    from medsense.wsd.evaluation.scores import Error

    if errors:
        rows = [(result.name, *astuple(error)) for result in evaluations for error in result.errors]
        return write_rows(["set", *(field.name for field in fields(Error))], rows, format)
    scores: list[Row] = []
    for result in evaluations:
        intervals = [f"{low:.3f}-{high:.3f}" for low, high in result.intervals.values()]
        scores.append((result.name, *_score_row(result.overall), *intervals))
        scores += [(result.name, *_score_row(score), None, None, None) for score in result.terms if per_term]
        if result.only:
            note(f"{result.name}: decisions are limited to {', '.join(result.only)}.")
    write_rows(["set", "term", "gold", *_MEASURES, "precision_95", "recall_95", "f1_95"], scores, format)


def print_cells(cells: Sequence["Cell"], format: str) -> None:
    if format != "table":
        return write_records(type(cells[0]), cells, format)
    grids: dict[tuple[str, str, str], list[Cell]] = {}
    for cell in cells:
        grids.setdefault((cell.table, cell.set, cell.lang), []).append(cell)
    for (table, name, lang), grid in grids.items():
        size = f"{grid[0].instances:,} ambiguous instances; random precision {grid[0].random:.0%}"
        print(printable(f"Table {table}: {name}, {lang}; {size}. Precision, recall, coverage in %; F."))
        rows: dict[str, list[str]] = {}
        for c in grid:
            shares = " ".join(f"{100 * share:3.0f}" for share in (c.precision, c.recall, c.coverage))
            rows.setdefault(c.row, [c.row]).append(f"{shares}  {c.f:.2f}")
        write_rows(["", *dict.fromkeys(cell.column for cell in grid)], rows.values(), "table")
        print()


def print_sample(terms: Sequence["SampledTerm"], folder: Path, format: str) -> None:
    write_records(type(terms[0]), terms, format)
    note(
        f"Wrote {sum(term.instances for term in terms):,} instances of {len(terms):,} terms. To score them, ingest "
        f"the corpus into another database with --leave-out {folder}, and then that folder."
    )


def _score_row(score: "Score") -> Row:
    return (score.term or "(all)", score.gold, *(round(getattr(score, measure), 4) for measure in _MEASURES))


def _counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts.items()) or "nothing"
