"""Each feature through the CLI, Python and HTTP, on a small and a large database. `cli fetch` is left out."""

import os
import shlex
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from bench import Bench, main, texts, value
from converted import from_archive
from loky import wrap_non_picklable_objects
from measure import cli, watch
from service import Service, serving
from speed import COMMONEST

from medsense import Database
from medsense.queries.export import FORMATS

SAMPLE = "gold/wsd-abbreviations"
TERM, CONCEPT = "pressure", "D001794"
FEW = "SELECT doc_id FROM documents WHERE lang = 'en' ORDER BY md5(doc_id) LIMIT 20"
SMOOTHED = "FROM smoothed_counts('inhibit', 'cell')"
OTHER_FORMATS = (
    *("corpora/" + name for name in ("drug-reviews", "ohsumed-sample.txt", "medline-sample.nbib", "news-de.jsonl.gz")),
    *("terminology/" + name for name in ("mesh-names-de.tsv", "nomlex", "semantic-network")),
    *("gold/" + name for name in ("wsd-words", "bc5cdr", "wordnet-en.tar.xz")),
)


@dataclass(frozen=True)
class Feature:
    """How to ask for it through each interface that has it."""

    command: str | None
    call: Callable[[Database], object]
    request: Callable[[Service], object] | None = None


def small(bench: Bench) -> None:
    """Each feature through each interface, on the smallest PubMed file."""
    _time_features(bench, min(bench.data.glob("corpora/pubmed/*"), key=lambda path: path.stat().st_size))


def large(bench: Bench) -> None:
    """The same, on all PubMed files."""
    _time_features(bench, bench.data / "corpora/pubmed")


def others(bench: Bench) -> None:
    """The other input formats, and the commands that need no database."""
    for path in (*bench.paths(*OTHER_FORMATS), bench.wordnet):
        bench.report.command(f"cli ingest {path.name}", cli("ingest", "--db", bench.fresh("other"), path))
    bench.report.command("cli demo", cli("demo", "--db", bench.fresh("other")))
    treebank = from_archive(bench.data / "gold/treebanks/genia.tar.xz", "dev.conllu", bench.work)
    for kind in ("tags", "tuples"):
        bench.report.command(f"cli eval {kind}", cli("eval", kind, treebank))


def _time_features(bench: Bench, corpus: Path) -> None:
    """Python has a database of its own to write, and one process throughout. HTTP reads the CLI's."""
    by_cli, by_python = (bench.fresh(name, bench.terminology()) for name in ("by-cli", "by-python"))
    (output := bench.fresh("output")).mkdir()
    with ProcessPoolExecutor(1, get_context("spawn")) as python:
        pid = python.submit(os.getpid).result()

        def time(features: dict[str, Feature], service: Service | None = None) -> None:
            for name, feature in features.items():
                if feature.command:
                    bench.report.command(f"{name}: CLI", cli(*shlex.split(feature.command), "--db", by_cli))
                call = partial(_wait_for, python, feature.call, by_python)
                bench.report.command(f"{name}: Python", watch(pid, call))
                if service and feature.request:
                    bench.report.command(f"{name}: Python, again", watch(pid, call))
                    bench.report.command(f"{name}: HTTP", watch(service.pid, partial(feature.request, service)))

        time(_writing(corpus, bench.data / SAMPLE))
        with serving(by_cli) as service:
            time(_asking(by_cli, bench.size(500, quick=50)) | _tagging(), service)
            time(_judging(by_cli, by_python), service)
        time(_scoring_and_leaving(output))


def _writing(corpus: Path, sample: Path) -> dict[str, Feature]:
    return {
        "ingest": Feature(shlex.join(["ingest", str(corpus), str(sample)]), lambda db: db.ingest(corpus, sample)),
        "wsd": Feature("wsd", lambda db: db.wsd()),
        "parse": Feature("parse", lambda db: db.parse()),
        "spaCy, 20 documents": Feature(
            f'parse --parser spacy --documents "{FEW}"', lambda db: db.parse("spacy", documents=FEW)
        ),
        "deep, 20 documents": Feature(
            f'parse --parser deep --documents "{FEW}"', lambda db: db.parse("deep", documents=FEW)
        ),
        "compounds": Feature("compounds", lambda db: db.compounds()),
        "first search": Feature(f"search {TERM}", lambda db: db.concordance(TERM)),
    }


def _asking(path: Path, count: int) -> dict[str, Feature]:
    doc = value(path, "SELECT min(doc_id) FROM annotations WHERE corpus = 'pubmed' AND senses > 1")
    many = texts(path, count)
    text = many[0]
    return {
        "sql": Feature(f'sql "{COMMONEST}"', lambda db: db.sql(COMMONEST), lambda web: web.post("sql", sql=COMMONEST)),
        "smoothed counts": Feature(
            f'sql "{SMOOTHED}"', lambda db: db.sql(SMOOTHED), lambda web: web.post("sql", sql=SMOOTHED)
        ),
        "search": Feature(
            f"search {TERM} --documents", lambda db: db.search(TERM), lambda web: web.get("search", q=TERM)
        ),
        "concordance": Feature(
            f"search {TERM}", lambda db: db.concordance(TERM), lambda web: web.get("concordance", q=TERM)
        ),
        "annotate": Feature(
            shlex.join(["annotate", text]), lambda db: db.annotate(text), lambda web: web.post("annotate", text=text)
        ),
        f"annotate {len(many):,}": Feature(
            shlex.join(["annotate", *many]), lambda db: db.annotate(many), lambda web: web.post("annotate", texts=many)
        ),
        "spaCy component, 50 texts": Feature(None, partial(_through_spacy, some=many[:50])),
        "explain": Feature(
            f"explain {doc} --corpus pubmed",
            lambda db: db.explain(doc, corpus="pubmed"),
            lambda web: web.get("explain", id=doc, corpus="pubmed"),
        ),
        "explain new text": Feature(
            shlex.join(["explain", "--text", text]),
            lambda db: db.explain_text(text),
            lambda web: web.post("explain", text=text),
        ),
        "document": Feature(
            None, lambda db: db.document(doc, corpus="pubmed"), lambda web: web.get("document", id=doc, corpus="pubmed")
        ),
        "concept": Feature(None, lambda db: db.concept(CONCEPT), lambda web: web.get("concept", id=CONCEPT)),
        "concepts": Feature(None, lambda db: db.concepts(TERM), lambda web: web.get("concepts", name=TERM)),
        "info": Feature("info", lambda db: db.info(), lambda web: web.get("info")),
    }


def _tagging() -> dict[str, Feature]:
    return {
        "tag terms": Feature("tag terms", lambda db: db.tagging.terms(), lambda web: web.get("tagging/terms")),
        "tag draw": Feature(
            f"tag draw {TERM}", lambda db: db.tagging.draw(TERM), lambda web: web.post("tagging/samples", terms=[TERM])
        ),
        "tag sheet": Feature(
            None,
            lambda db: db.tagging.sheet(TERM, "a"),
            lambda web: web.get("tagging/sheet", sample=TERM, annotator="a"),
        ),
        "tag agreement": Feature(
            "tag agreement", lambda db: db.tagging.samples(), lambda web: web.get("tagging/samples")
        ),
    }


def _judging(*paths: Path) -> dict[str, Feature]:
    served, own = (Database(path).tagging.sheet(TERM, "a").items[0].item for path in paths)
    return {
        "judge": Feature(
            None,
            lambda db: db.tagging.judge(own, "a", []),
            lambda web: web.put("tagging/judgement", item=served, annotator="a", labels=[]),
        )
    }


def _scoring_and_leaving(output: Path) -> dict[str, Feature]:
    exports = {
        f"export {name}": Feature(
            shlex.join(["export", "--format", name, str(output / name)]),
            partial(Database.export, output=output / f"{name}-python", format=name),
        )
        for name in FORMATS
        if name != "arff"  # it needs a run of `instance`
    }
    return {
        "eval": Feature("eval", lambda db: db.evaluate()),
        "eval tables": Feature("eval tables 10", lambda db: db.evaluate_tables("10")),
        "eval parsers": Feature("eval parsers chunker spacy", lambda db: db.compare_parsers("chunker", "spacy")),
        **exports,
        "rule": Feature(f"rule block {TERM}", lambda db: db.block(TERM)),
        "remove": Feature(f"remove {Path(SAMPLE).name}", lambda db: db.remove(Path(SAMPLE).name)),
    }


def _through_spacy(db: Database, some: list[str]) -> None:
    import spacy

    import medsense.queries.spacy_component  # noqa: F401 - registers it

    pipeline = spacy.blank("en")
    pipeline.add_pipe("medsense", config={"db": str(db.path)})
    list(pipeline.pipe(some))


def _wait_for(python: ProcessPoolExecutor, call: Callable[[Database], object], db: Path) -> None:
    python.submit(wrap_non_picklable_objects(lambda: call(Database(db)) is None)).result()  # the result stays there


PARTS = (small, large, others)

if __name__ == "__main__":
    main(__doc__, *PARTS)
