"""Tags and tuples: accuracy on unseen treebanks, and speed beside spaCy. Exits with 1 if a target is missed.

    uv run --extra spacy benchmarks/parsing.py DATA

DATA holds corpora/pubmed and gold/treebanks. spaCy needs en_core_web_sm and de_core_news_sm.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from converted import from_archive
from measure import Report, cli, cli_rows, run

PEER = Path(__file__).with_name("peers") / "spacy_peer.py"
UNSEEN = {"genia": "dev.conllu", "german-gsd": "de_gsd-ud-test.conllu"}
SAMPLE = "SELECT doc_id, text FROM documents WHERE lang = 'en' ORDER BY md5(doc_id) LIMIT 1000"


def accuracy(report: Report, data: Path, folder: Path) -> None:
    genia, german = (from_archive(data / f"gold/treebanks/{key}.tar.xz", name, folder) for key, name in UNSEEN.items())
    for treebank in (genia, german):
        for row in cli_rows("eval", "tags", treebank):
            what = f"{treebank.name}: {row['measure']} ({row['total']:,})"
            if treebank == genia and "tags" in row["measure"]:
                report.target(what, 100 * row["accuracy"], "%", least=96.5)
            else:
                report.figure(what, f"{row['accuracy']:.2%}")
    for treebank, parser in ((genia, "chunker"), (genia, "spacy"), (german, "spacy")):
        rows = cli_rows("eval", "tuples", treebank, "--parser", parser)
        for row in rows:
            what = f"{treebank.name}, {parser}: {row['relations']} ({row['gold']:,})"
            report.figure(what, f"P {row['precision']:.3f}, R {row['recall']:.3f}, F1 {row['f1']:.3f}")
        if parser == "chunker":
            report.target("The chunker's subjects and objects", rows[0]["f1"], "F1", least=0.78)


def speed(report: Report, data: Path, folder: Path) -> None:
    """Both sides' tokens are counted as rows of the view `tokens`."""
    db = folder / "pubmed.db"
    cli("ingest", "--db", db, data / "corpora/pubmed")
    shutil.copytree(db, folder / "copy.db")
    on_all_cores = cli("parse", "--db", folder / "copy.db")
    parsed = cli("parse", "--db", db, "--threads", 1)
    [counts] = cli_rows(
        "sql",
        "--db",
        db,
        f"SELECT count(*) AS tokens, count(*) FILTER (doc_id IN (SELECT doc_id FROM ({SAMPLE}))) AS sampled "
        "FROM tokens JOIN documents USING (corpus, doc_id) WHERE lang = 'en'",
    )
    report.command(f"cli parse, {counts['tokens']:,} English tokens, on one core as spaCy is", parsed)
    report.command("The same on all cores", on_all_cores)
    ours = counts["tokens"] / parsed.cpu
    report.figure("Tagging and chunking, tokens per CPU second", f"{ours:,.0f}")

    texts = folder / "texts.json"
    texts.write_text(json.dumps([row["text"] for row in cli_rows("sql", "--db", db, SAMPLE)]), encoding="utf-8")
    lines = run(sys.executable, PEER, texts).output.splitlines()
    tagging, parsing = (counts["sampled"] / json.loads(line)["seconds"] for line in lines)
    report.figure("spaCy, tagging alone", f"{tagging:,.0f}; ours is {ours / tagging:.1f} times that")
    report.figure("spaCy, tagging and parsing", f"{parsing:,.0f}")
    report.target("Tagging and chunking, beside spaCy's tagging and parsing", ours / parsing, "times", least=30)
    report.figure("The same on all cores", f"{counts['tokens'] / on_all_cores.cpu / parsing:.1f} times")


def main(data: Path) -> None:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        accuracy(report, data, Path(folder))
        speed(report, data, Path(folder))
    sys.exit(report.missed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
