"""Printing what parsing and its experiments found."""

from medsense.ingest.syntax.parsing import ParseReport
from medsense.queries.output import note


def print_parse(report: ParseReport) -> None:
    for lang, documents, reason in report.skipped:
        note(f"Not parsed: {documents:,} documents in {lang!r}. {reason}")
    earlier = f" ({report.already_parsed:,} were done already)" if report.already_parsed else ""
    print(
        f"{report.parser}: parsed {report.parsed:,} documents{earlier}; {report.tuples:,} verb-argument tuples in all."
    )
