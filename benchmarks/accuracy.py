"""Accuracy on the gold sets, through the CLI. Exits with 1 if a target is missed.

    uv run benchmarks/accuracy.py DATA [--ablations]

DATA holds terminology/, corpora/ and gold/, as docs/accuracy.md lists them.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any
from unittest import mock

from lopsided import write_lopsided
from measure import Report, cli, cli_rows

from medsense import Database
from medsense.wsd.methods.auto.constants import CONSTANTS

SAMPLES = {"wsd-words": 96, "wsd-abbreviations": 91}
LINKING = {"bc5cdr": 0.80, "ncbi-disease": 0.68}
# Each switches one kind of evidence off, by its weight.
ABLATIONS: dict[str, dict[str, float]] = {
    "names, definitions and relatives": {"gloss_weight": 1e-6},
    "parents and children": {"child_weight": 0, "parent_weight": 0},
    "documents indexed with a sense": {"heading_weight": 1e-6},
    "documents that name a sense": {"mention_weight": 1e-6},
    "concepts as features": {"concept_weight": 1e-6, "own_concept_weight": 1e-6},
    "adjacent words": {"neighbour_weight": 0},
    "the sense named outright, or in a longer name": {"named_weight": 0, "long_name_weight": 0},
    "learned priors": {"belief_weight": 1e6},
    "self-training": {"learned_weight": 0},
}
CALIBRATION = """
    SELECT CASE WHEN confidence < 0.7 THEN '0.00-0.70' WHEN confidence < 0.9 THEN '0.70-0.90'
                WHEN confidence < 0.97 THEN '0.90-0.97' ELSE '0.97-1.00' END AS band,
           count(*) AS mentions, avg(confidence) AS confidence, avg((a.concept_id = g.concept_id)::INTEGER) AS accuracy
    FROM annotations a JOIN gold g USING (corpus, doc_id, start_char, end_char)
    GROUP BY ALL ORDER BY 1
"""


def scored(base: Path | None, db: Path, *paths: Path) -> dict[str, dict[str, Any]]:
    if base:
        shutil.copytree(base, db)
    cli("ingest", "--db", db, *paths)
    cli("wsd", "--db", db)
    return {row["set"]: row for row in cli_rows("eval", "--db", db)}


def lexical_samples(report: Report, data: Path, mesh: Path, work: Path) -> None:
    samples = [data / "gold" / name for name in SAMPLES]
    background = work / "background"
    shutil.copytree(mesh, background)
    others = ["terminology/mesh-ambiguous-names.tsv", "corpora/pubmed", "corpora/drug-reviews"]
    left_out = [word for sample in samples for word in ("--leave-out", sample)]
    cli("ingest", "--db", background, "--headings-column", "keywords", *left_out, *(data / name for name in others))

    for name, row in scored(background, work / "samples", *samples).items():
        what = f"{name} (95%: {row['recall_95']}; random {row['random']:.1%}, most frequent {row['most_frequent']:.1%})"
        report.target(what, 100 * row["recall"], "%", least=SAMPLES[name])
    for row in cli_rows("sql", "--db", work / "samples", CALIBRATION):
        report.figure(
            f"Confidence {row['band']}: {row['mentions']} mentions",
            f"{row['confidence']:.1%} said, {row['accuracy']:.1%} right",
        )
    for name, row in scored(mesh, work / "alone", *samples).items():
        report.figure(f"{name}, with MeSH and no background corpus", f"{row['recall']:.1%}")

    for kept, commonest in (("commonest", True), ("drawn", False)):
        cut = [write_lopsided(sample, work / kept / sample.name, keep_commonest=commonest) for sample in samples]
        rows = scored(background, work / f"{kept}.db", *cut).values()
        for row in rows:
            report.figure(
                f"Lopsided {row['set']}, {kept} sense kept",
                f"{row['recall']:.1%} (most frequent {row['most_frequent']:.1%})",
            )
        right, baseline = (
            100 * sum(row[column] * row["gold"] for row in rows) / sum(row["gold"] for row in rows)
            for column in ("recall", "most_frequent")
        )
        report.target(
            f"Lopsided, both, {kept} sense kept (most frequent {baseline:.1f}%)", right, "%", least=max(95, baseline)
        )


def ablations(report: Report, work: Path) -> None:
    for what, weights in {"nothing": {}, **ABLATIONS}.items():
        recalls = []
        for name in ("samples", "drawn.db"):
            with mock.patch.dict(CONSTANTS, weights):
                Database(work / name).wsd()
            recalls += [f"{result.overall.recall:.1%}" for result in Database(work / name).evaluate()]
        report.figure(f"Without {what}", " ".join(recalls))
    for window in ("sentence", "document", "subdomain"):
        for method in ("auto", "related"):
            cli("wsd", "--db", work / "samples", "--method", method, "--window", window)
            rows = cli_rows("eval", "--db", work / "samples")
            report.figure(
                f"{method}, {window}: precision at coverage",
                ", ".join(f"{row['precision']:.1%} at {row['coverage']:.1%}" for row in rows),
            )


def linking(report: Report, data: Path, mesh: Path, work: Path) -> None:
    for name, least in LINKING.items():
        for part in ("train", "dev"):
            [row] = scored(mesh, work / f"{name}-{part}", data / "gold" / name / f"{part}.pubtator").values()
            what = (
                f"{name} {part}: precision {row['precision']:.3f}, recall {row['recall']:.3f}, F1 (95%: {row['f1_95']})"
            )
            if part == "dev":
                report.target(what, row["f1"], "", least=least)
            else:
                report.figure(what, f"{row['f1']:.3f}")


def main(data: Path, with_ablations: bool) -> None:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        cli("ingest", "--db", work / "mesh", data / "terminology/mesh")
        linking(report, data, work / "mesh", work)
        lexical_samples(report, data, work / "mesh", work)
        if with_ablations:
            ablations(report, work)
    sys.exit(report.missed)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--ablations" in sys.argv)
