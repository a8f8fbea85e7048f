"""Accuracy on the gold sets, through the CLI."""

from pathlib import Path
from typing import Any
from unittest import mock

from bench import Bench, main
from lopsided import write_lopsided
from measure import cli, cli_rows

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


def scored(db: Path, *paths: Path) -> dict[str, dict[str, Any]]:
    cli("ingest", "--db", db, *paths)
    cli("wsd", "--db", db)
    return {row["set"]: row for row in cli_rows("eval", "--db", db)}


def mesh(bench: Bench) -> Path:
    return bench.database("mesh", bench.data / "terminology/mesh")


def samples(bench: Bench) -> None:
    """Ambiguous words and abbreviations, as they are and lopsided."""
    report, work, sets = bench.report, bench.work, [bench.data / "gold" / name for name in SAMPLES]
    others = ["terminology/mesh-ambiguous-names.tsv", "corpora/pubmed", "corpora/drug-reviews"]
    left_out = [word for sample in sets for word in ("--leave-out", sample)]
    options = ("--headings-column", "keywords", *left_out)
    background = bench.database("background", *options, *bench.paths(*others), base=mesh(bench))

    for name, row in scored(bench.fresh("samples", background), *sets).items():
        what = f"{name} (95%: {row['recall_95']}; random {row['random']:.1%}, most frequent {row['most_frequent']:.1%})"
        report.target(what, 100 * row["recall"], "%", least=SAMPLES[name])
    for row in cli_rows("sql", "--db", work / "samples", CALIBRATION):
        report.figure(
            f"Confidence {row['band']}: {row['mentions']} mentions",
            f"{row['confidence']:.1%} said, {row['accuracy']:.1%} right",
        )
    for name, row in scored(bench.fresh("alone", mesh(bench)), *sets).items():
        report.figure(f"{name}, with MeSH and no background corpus", f"{row['recall']:.1%}")

    for kept, commonest in (("commonest", True), ("drawn", False)):
        cut = [
            write_lopsided(sample, bench.fresh(f"{kept}/{sample.name}"), keep_commonest=commonest) for sample in sets
        ]
        rows = scored(bench.fresh(f"{kept}.db", background), *cut).values()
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


def ablations(bench: Bench) -> None:
    """Those without each kind of evidence, and in each window. It runs only when named."""
    report, work = bench.report, bench.work
    if not (work / "drawn.db").exists():
        samples(bench)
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


def linking(bench: Bench) -> None:
    """Spans and concepts in BC5CDR and NCBI disease."""
    report = bench.report
    for name, least in LINKING.items():
        for part in ("train", "dev"):
            [row] = scored(bench.fresh("linked", mesh(bench)), bench.data / "gold" / name / f"{part}.pubtator").values()
            what = (
                f"{name} {part}: precision {row['precision']:.3f}, recall {row['recall']:.3f}, F1 (95%: {row['f1_95']})"
            )
            if part == "dev":
                report.target(what, row["f1"], "", least=least)
            else:
                report.figure(what, f"{row['f1']:.3f}")


if __name__ == "__main__":
    main(__doc__, linking, samples, on_request=(ablations,))
