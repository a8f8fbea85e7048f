"""The deep parser's coverage, accuracy and speed, beside Link Grammar unaided."""

from bench import Bench, main
from converted import from_archive
from measure import cli, cli_rows, run

DOCUMENTS = "FROM documents WHERE lang = 'en' AND length(text) > length(title) ORDER BY md5(doc_id) LIMIT {}"
PARSED = "SELECT text FROM sentences SEMI JOIN logical_forms USING (corpus, doc_id, sentence)"
# Like medsense, it skips words where it must, and has 2 s for a sentence.
LINK_PARSER = 'link-parser en -graphics=0 -verbosity=0 -spell=0 -timeout=2 -panic=0 < "$0"'


def deep(bench: Bench) -> None:
    """The deep parser's coverage, accuracy and speed, beside link-parser."""
    report, db = bench.report, ("--db", bench.fresh("deep"))
    sentences = ("--sentences", bench.size(1000, quick=20))
    cli("ingest", bench.data / "corpora/pubmed/pubmed21n1298.xml.gz", *db)
    unaided, _, guided, _ = cli_rows("eval", "deep", *sentences, *db)
    report.figure("Complete analyses, Link Grammar unaided", str(unaided["share"]))
    report.target("Complete analyses", guided["share"], "of sentences", least=0.8)

    cli("parse", *db)  # tags the corpus
    parsed = cli("parse", "--parser", "deep", "--documents", DOCUMENTS.format(bench.size(100, quick=3)), *db)
    texts = [" ".join(row["text"].split()) for row in cli_rows("sql", PARSED, *db)]
    report.command(f"cli parse --parser deep, {len(texts):,} sentences", parsed)
    report.target("Deep parsing", len(texts) / parsed.cpu, "sentences a CPU s", least=20)
    lines = bench.work / "sentences.txt"
    lines.write_text("".join(f" {text}\n" for text in texts), encoding="utf-8")
    peer = report.command("link-parser, the same sentences", run("sh", "-c", LINK_PARSER, lines))
    report.target("Speed against link-parser", peer.cpu / parsed.cpu, "times", least=2)

    genia = from_archive(bench.data / "gold/treebanks/genia.tar.xz", "dev.conllu", bench.work)
    scored = cli_rows("eval", "deep", genia, *sentences, *db)[2]
    report.target("Subjects and objects in complete analyses of GENIA", scored["f1"], "F1", least=0.8)


if __name__ == "__main__":
    main(__doc__, deep)
