"""Tags and tuples: accuracy on unseen treebanks, and speed beside spaCy. It needs spaCy's small pipelines."""

import json
import sys

from bench import PEERS, Bench, main
from converted import from_archive
from measure import cli, cli_rows, run

UNSEEN = {"genia": "dev.conllu", "german-gsd": "de_gsd-ud-test.conllu"}
SAMPLE = "SELECT doc_id, text FROM documents WHERE lang = 'en' ORDER BY md5(doc_id) LIMIT {}"


def treebanks(bench: Bench) -> None:
    """Tags and tuples against GENIA and German GSD."""
    report, data, folder = bench.report, bench.data, bench.work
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


def chunker(bench: Bench) -> None:
    """Tagging and chunking, beside spaCy. Both sides' tokens are counted as rows of `tokens`."""
    report, sample = bench.report, SAMPLE.format(bench.size(1000, quick=30))
    on_all_cores = cli("parse", "--db", bench.fresh("parsed", bench.pubmed()))
    db = bench.fresh("parsed", bench.pubmed())
    parsed = cli("parse", "--db", db, "--threads", 1)
    [counts] = cli_rows(
        "sql",
        "--db",
        db,
        f"SELECT count(*) AS tokens, count(*) FILTER (doc_id IN (SELECT doc_id FROM ({sample}))) AS sampled "
        "FROM tokens JOIN documents USING (corpus, doc_id) WHERE lang = 'en'",
    )
    report.command(f"cli parse, {counts['tokens']:,} English tokens, on one core as spaCy is", parsed)
    report.command("The same on all cores", on_all_cores)
    ours = counts["tokens"] / parsed.cpu
    report.figure("Tagging and chunking, tokens per CPU second", f"{ours:,.0f}")

    texts = bench.work / "texts.json"
    texts.write_text(json.dumps([row["text"] for row in cli_rows("sql", "--db", db, sample)]), encoding="utf-8")
    lines = run(sys.executable, PEERS / "spacy_peer.py", texts).output.splitlines()
    tagging, parsing = (counts["sampled"] / float(line) for line in lines)
    report.figure("spaCy, tagging alone", f"{tagging:,.0f}; ours is {ours / tagging:.1f} times that")
    report.figure("spaCy, tagging and parsing", f"{parsing:,.0f}")
    report.target("Tagging and chunking, beside spaCy's tagging and parsing", ours / parsing, "times", least=30)
    report.figure("The same on all cores", f"{counts['tokens'] / on_all_cores.cpu / parsing:.1f} times")


if __name__ == "__main__":
    main(__doc__, treebanks, chunker)
