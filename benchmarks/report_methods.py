"""The MUCHMORE report's methods on real data, through the CLI. Exits with 1 if a target is missed.

    uv run benchmarks/report_methods.py DATA WORDNET [german] [english] [wordnets] [times]

WORDNET is the folder of Princeton WordNet 3.0's data files.
"""

import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from converted import masc_as_jsonl, semeval2013_as_senseval
from measure import Report, cli, cli_rows

FOUND_AND_RIGHT = """
    SELECT count(*) AS gold, count(a.concept_id) AS found, count_if(list_contains(g.senses, a.concept_id)) AS correct
    FROM (
        SELECT corpus, doc_id, start_char, end_char, list(concept_id) AS senses
        FROM gold WHERE concept_id IS NOT NULL GROUP BY ALL
    ) g
    LEFT JOIN annotations a USING (corpus, doc_id, start_char, end_char)
"""


@dataclass
class Bench:
    data: Path
    wordnet: Path
    work: Path
    report: Report

    def database(self, name: str, base: Path | None, *arguments: object) -> Path:
        if not (db := self.work / name).exists():
            if base:
                shutil.copytree(base, db)
            cli("ingest", "--db", db, *arguments)
        return db

    def mesh(self) -> Path:
        return self.database("mesh", None, self.data / "terminology/mesh", self.data / "terminology/mesh-names-de.tsv")

    def masc(self) -> Path:
        return masc_as_jsonl(self.data / "corpora/masc-tagged-en.tar.xz", self.work / "masc.jsonl")

    def scores(self, db: Path, method: str) -> list[dict[str, Any]]:
        cli("wsd", "--db", db, "--method", method)
        rows = cli_rows("eval", "--db", db)
        for row in rows:
            baselines = f"random {row['random']:.1%}, most frequent {row['most_frequent']:.1%}"
            self.report.figure(
                f"{method}, {row['set']} ({row['gold']:,}; {baselines})",
                f"{row['precision']:.1%} ({row['precision_95']}) at {row['coverage']:.1%}",
            )
        return rows

    def german(self) -> None:
        pubmed, titles = self.data / "corpora/pubmed", self.work / "titles"
        whole = self.database("whole", self.mesh(), pubmed)
        cli("eval", "sample", titles, "--db", whole, "--lang", "de")
        apart = self.database("apart", self.mesh(), pubmed, "--leave-out", titles)
        cli("ingest", "--db", apart, titles)
        [row] = self.scores(apart, "auto")
        self.report.target("German titles: precision", row["precision"], "", least=0.79)
        self.report.target("German titles: coverage", row["coverage"], "", least=0.73)
        cli("ingest", "--db", apart, self.data / "corpora/news-de.jsonl.gz")
        print(
            cli(
                "eval", "tables", 9, 11, 13, 16, "--domains", "pubmed,news-de", "--train", "pubmed", "--db", apart
            ).output
        )
        # Only here are the titles' English versions at hand.
        cli("ingest", "--db", whole, titles)
        for method in ("bilingual", "auto", "bilingual,auto"):
            self.scores(whole, method)

        mantra = self.database("mantra", self.mesh(), self.data / "gold/mantra/de.pubtator", "--lang", "de")
        cli("wsd", "--db", mantra)
        [row] = cli_rows("sql", "--db", mantra, FOUND_AND_RIGHT)
        self.report.target(f"Mantra: right, of {row['found']} found", row["correct"] / row["found"], "", least=0.8)
        self.report.target(f"Mantra: found and right, of {row['gold']}", row["correct"] / row["gold"], "", least=0.47)

    def english(self) -> None:
        sample = self.data / "gold/wsd-words"
        others = (self.data / name for name in ("terminology/mesh-ambiguous-names.tsv", "corpora/pubmed"))
        db = self.database("english", self.mesh(), *others, "--leave-out", sample)
        cli("ingest", "--db", db, sample)
        for method in ("auto", "collocation,auto", "instance,auto"):
            self.scores(db, method)
        cli("ingest", "--db", db, self.masc())
        print(cli("eval", "tables", 9, 10, 13, 16, "--domains", "pubmed,masc", "--train", "pubmed", "--db", db).output)

    def wordnets(self) -> None:
        corpora = [self.data / "corpora" / name for name in ("news-de.jsonl.gz", "parallel", "ohsumed-sample.txt")]
        db = self.database(
            "wordnets",
            None,
            self.wordnet,
            self.data / "terminology/wordnet-de",
            self.data / "gold/wordnet-en.tar.xz",
            semeval2013_as_senseval(self.data / "gold/wordnet-de", self.work / "wordnet-de"),
            self.masc(),
            *corpora,
        )
        for cell in cli_rows("eval", "tables", 9, 10, 13, 16, 17, 18, "--db", db):
            what = f"Table {cell['table']}, {cell['lang']}, {cell['row']} {cell['column']}: at {cell['coverage']:.1%}"
            if cell["lang"] == "en" and cell["coverage"]:
                self.report.target(what, cell["precision"], "", least=cell["random"])
            else:
                self.report.figure(what, f"{cell['precision']:.3f} (random {cell['random']})")
        self.scores(db, "auto")

    def times(self) -> None:
        others = (self.data / name for name in ("terminology/mesh-ambiguous-names.tsv", "corpora/pubmed"))
        db = self.database("timed", self.mesh(), self.wordnet, *others)
        for inventory in ("medical", "wordnet"):
            wsd = ("wsd", "--db", db, "--inventory", inventory, "--method")
            self.report.command(f"Matching and tagging, with one run: {inventory}", cli(*wsd, "instance"))
            for method in ("bilingual", "collocation", "related", "domain", "instance", "auto"):
                measured = cli(*wsd, method)
                self.report.command(f"{method}, {inventory}", measured)
                self.report.target(f"{method}, {inventory}", measured.wall, "s", most=60)


def main(data: str, wordnet: str, *parts: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(data), Path(wordnet), Path(folder), Report())
        for part in parts or ("german", "english", "wordnets", "times"):
            getattr(bench, part)()
    sys.exit(bench.report.missed)


if __name__ == "__main__":
    main(*sys.argv[1:])
