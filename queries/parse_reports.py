"""Printing what parsing and its experiments found."""

from medsense.ingest.syntax.comparison import Comparison
from medsense.ingest.syntax.parsing import ParseReport
from medsense.ingest.syntax.scoring import TagScore, TupleScore
from medsense.queries.output import note, write_rows


def print_parse(report: ParseReport) -> None:
    for reason, counts in report.skipped.items():
        languages = ", ".join(f"{lang} {count:,}" for lang, count in counts.items())
        note(f"Documents not parsed, by language ({languages}). {reason}")
    row = report.parser, report.parsed, report.already_parsed, report.tuples
    write_rows(["parser", "documents parsed", "parsed before", "tuples in all"], [row], "table")


def print_tag_scores(scores: list[TagScore], format: str) -> None:
    rows = [(score.measure, score.right, score.total, round(score.accuracy, 4)) for score in scores]
    write_rows(["measure", "right", "total", "accuracy"], rows, format)


def print_tuple_scores(scores: list[TupleScore], format: str) -> None:
    rows = [
        (s.relations, s.gold, s.found, s.right, *(round(share, 3) for share in (s.precision, s.recall, s.f1)))
        for s in scores
    ]
    write_rows(["relations", "gold", "found", "right", "precision", "recall", "f1"], rows, format)


def print_comparison(found: Comparison, format: str) -> None:
    rows = [
        (relation, one, other, round(one / other, 2) if other else None)
        for relation, (one, other) in found.counts.items()
    ]
    write_rows(["relation", *found.parsers, "ratio"], rows, format)
    if found.shared_documents:
        note(f"Counted in the {found.shared_documents:,} documents that both have parsed.")
    if found.pearson_r is None:
        summary = "The counts are too few or too alike to correlate."
    else:
        summary = (
            f"Pearson's r of the log counts = {found.pearson_r:.3f}, N = {found.relations}, p = {found.p_value:.2g}"
        )
    (print if format == "table" else note)(summary)
