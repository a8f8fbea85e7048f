"""The deep parser's coverage, accuracy and speed, beside Link Grammar unaided.

    uv run benchmarks/deep_parsing.py DATA

DATA holds corpora/pubmed and gold/treebanks.
"""

import sys
import tempfile
from pathlib import Path

from converted import from_archive
from measure import Report, cli, cli_rows, run

SENTENCES = 1000
DOCUMENTS = "FROM documents WHERE lang = 'en' AND length(text) > length(title) ORDER BY md5(doc_id) LIMIT 100"
PARSED = "SELECT text FROM sentences SEMI JOIN logical_forms USING (corpus, doc_id, sentence)"
# Like medsense, it skips words where it must, and has 2 s for a sentence.
LINK_PARSER = 'link-parser en -graphics=0 -verbosity=0 -spell=0 -timeout=2 -panic=0 < "$0"'


def main(data: Path) -> bool:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        db = ("--db", f"{folder}/deep.db")
        genia = from_archive(data / "gold/treebanks/genia.tar.xz", "dev.conllu", Path(folder))
        cli("ingest", data / "corpora/pubmed/pubmed21n1298.xml.gz", *db)
        unaided, _, guided, _ = cli_rows("eval", "deep", "--sentences", SENTENCES, *db)
        report.figure("Complete analyses, Link Grammar unaided", str(unaided["share"]))
        report.target("Complete analyses", guided["share"], "of sentences", least=0.8)

        cli("parse", *db)  # tags the corpus
        parsed = cli("parse", "--parser", "deep", "--documents", DOCUMENTS, *db)
        texts = [" ".join(row["text"].split()) for row in cli_rows("sql", PARSED, *db)]
        report.command(f"cli parse --parser deep, {len(texts):,} sentences", parsed)
        report.target("Speed", len(texts) / parsed.cpu, "sentences a CPU s", least=20)
        lines = Path(folder, "sentences.txt")
        lines.write_text("".join(f" {text}\n" for text in texts), encoding="utf-8")
        peer = run("sh", "-c", LINK_PARSER, lines)
        report.command("link-parser, the same sentences", peer)
        report.target("Speed against link-parser", peer.cpu / parsed.cpu, "times", least=2)

        scored = cli_rows("eval", "deep", genia, "--sentences", SENTENCES, *db)[2]
        report.target("Subjects and objects in complete analyses of GENIA", scored["f1"], "F1", least=0.8)
    return report.missed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
