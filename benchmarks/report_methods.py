"""The MUCHMORE report's methods on real data, through the CLI."""

from pathlib import Path
from typing import Any

from bench import Bench, main
from converted import masc_as_jsonl, semeval2013_as_senseval
from measure import cli, cli_rows

FOUND_AND_RIGHT = """
    SELECT count(*) AS gold, count(a.concept_id) AS found, count_if(list_contains(g.senses, a.concept_id)) AS correct
    FROM (
        SELECT corpus, doc_id, start_char, end_char, list(concept_id) AS senses
        FROM gold WHERE concept_id IS NOT NULL GROUP BY ALL
    ) g
    LEFT JOIN annotations a USING (corpus, doc_id, start_char, end_char)
"""


def german(bench: Bench) -> None:
    """German titles and Mantra."""
    pubmed, titles = bench.data / "corpora/pubmed", bench.fresh("titles")
    whole = _loaded(bench, "whole", _mesh(bench), pubmed)
    cli("eval", "sample", titles, "--db", whole, "--lang", "de")
    apart = _loaded(bench, "apart", _mesh(bench), pubmed, "--leave-out", titles)
    cli("ingest", "--db", apart, titles)
    [row] = _scores(bench, apart, "auto")
    bench.report.target("German titles: precision", row["precision"], "", least=0.79)
    bench.report.target("German titles: coverage", row["coverage"], "", least=0.73)
    cli("ingest", "--db", apart, bench.data / "corpora/news-de.jsonl.gz")
    print(
        cli("eval", "tables", 9, 11, 13, 16, "--domains", "pubmed,news-de", "--train", "pubmed", "--db", apart).output
    )
    # Only here are the titles' English versions at hand.
    cli("ingest", "--db", whole, titles)
    for method in ("bilingual", "auto", "bilingual,auto"):
        _scores(bench, whole, method)

    mantra = _loaded(bench, "mantra", _mesh(bench), bench.data / "gold/mantra/de.pubtator", "--lang", "de")
    cli("wsd", "--db", mantra)
    [row] = cli_rows("sql", "--db", mantra, FOUND_AND_RIGHT)
    bench.report.target(f"Mantra: right, of {row['found']} found", row["correct"] / row["found"], "", least=0.8)
    bench.report.target(f"Mantra: found and right, of {row['gold']}", row["correct"] / row["gold"], "", least=0.47)


def english(bench: Bench) -> None:
    """The English lexical sample."""
    sample = bench.data / "gold/wsd-words"
    others = (bench.data / name for name in ("terminology/mesh-ambiguous-names.tsv", "corpora/pubmed"))
    db = _loaded(bench, "english", _mesh(bench), *others, "--leave-out", sample)
    cli("ingest", "--db", db, sample)
    for method in ("auto", "collocation,auto", "instance,auto"):
        _scores(bench, db, method)
    cli("ingest", "--db", db, _masc(bench))
    print(cli("eval", "tables", 9, 10, 13, 16, "--domains", "pubmed,masc", "--train", "pubmed", "--db", db).output)


def wordnets(bench: Bench) -> None:
    """All-words sets with wordnet senses."""
    corpora = [bench.data / "corpora" / name for name in ("news-de.jsonl.gz", "parallel", "ohsumed-sample.txt")]
    db = _loaded(
        bench,
        "wordnets",
        None,
        bench.wordnet,
        bench.data / "terminology/wordnet-de",
        bench.data / "gold/wordnet-en.tar.xz",
        semeval2013_as_senseval(bench.data / "gold/wordnet-de", bench.fresh("wordnet-de")),
        _masc(bench),
        *corpora,
    )
    for cell in cli_rows("eval", "tables", 9, 10, 13, 16, 17, 18, "--db", db):
        what = f"Table {cell['table']}, {cell['lang']}, {cell['row']} {cell['column']}: at {cell['coverage']:.1%}"
        if cell["lang"] == "en" and cell["coverage"]:
            bench.report.target(what, cell["precision"], "", least=cell["random"])
        else:
            bench.report.figure(what, f"{cell['precision']:.3f} (random {cell['random']})")
    _scores(bench, db, "auto")


def methods(bench: Bench) -> None:
    """The time of each method, with each inventory."""
    others = (bench.data / name for name in ("terminology/mesh-ambiguous-names.tsv", "corpora/pubmed"))
    db = _loaded(bench, "timed", _mesh(bench), bench.wordnet, *others)
    for inventory in ("medical", "wordnet"):
        wsd = ("wsd", "--db", db, "--inventory", inventory, "--method")
        bench.report.command(f"Matching and tagging, with one run: {inventory}", cli(*wsd, "instance"))
        for method in ("bilingual", "collocation", "related", "domain", "instance", "auto"):
            measured = bench.report.command(f"{method}, {inventory}", cli(*wsd, method))
            bench.report.target(f"{method}, {inventory}: time", measured.wall, "s", most=60)


def _mesh(bench: Bench) -> Path:
    return bench.database("with-german", bench.data / "terminology/mesh", bench.data / "terminology/mesh-names-de.tsv")


def _masc(bench: Bench) -> Path:
    return masc_as_jsonl(bench.data / "corpora/masc-tagged-en.tar.xz", bench.work / "masc.jsonl")


def _scores(bench: Bench, db: Path, method: str) -> list[dict[str, Any]]:
    cli("wsd", "--db", db, "--method", method)
    rows = cli_rows("eval", "--db", db)
    for row in rows:
        baselines = f"random {row['random']:.1%}, most frequent {row['most_frequent']:.1%}"
        bench.report.figure(
            f"{method}, {row['set']} ({row['gold']:,}; {baselines})",
            f"{row['precision']:.1%} ({row['precision_95']}) at {row['coverage']:.1%}",
        )
    return rows


def _loaded(bench: Bench, name: str, base: Path | None, *arguments: object) -> Path:
    cli("ingest", "--db", db := bench.fresh(name, base), *arguments)
    return db


if __name__ == "__main__":
    main(__doc__, german, english, wordnets, methods)
