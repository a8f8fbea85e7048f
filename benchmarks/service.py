"""Search and the service through HTTP. Exits with 1 if a target is missed.

    uv run benchmarks/service.py DATA [DB]

DATA holds terminology/mesh, its ambiguous and German names, corpora/pubmed and corpora/drug-reviews.
DB is a database to use in place of one built from them. From 500,000 documents on, only concept search has a target.
"""

import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx
import psutil
from measure import Report, cli

from medsense import Database

REQUESTS = 200
CLIENTS = 8
LARGE = 500_000
TIME_LIMIT = 5
TERMINOLOGY = ("mesh", "mesh-ambiguous-names.tsv", "mesh-names-de.tsv")
RUNAWAY = "SELECT count(*) FROM tokens a, tokens b WHERE a.word || b.word = 'x'"
ABSTRACTS = (
    "SELECT text FROM documents WHERE length(text) > coalesce(length(title), 0) + 100 ORDER BY md5(doc_id) LIMIT $n"
)
# Drawn by mention, so that frequent concepts, which cost most, are asked for most.
MENTIONS = """
    SELECT concept_id, text FROM stored.decisions
    WHERE concept_id IS NOT NULL AND regexp_full_match(text, '[\\pL ]{3,}') AND NOT regexp_matches(text, 'AND|OR|NOT')
    ORDER BY hash(doc, start_char) LIMIT $n
"""
BY_JOINS = """
    SELECT d.doc_id, d.text[greatest(start_char - 80, 1) : end_char + 80], count(*) OVER ()
    FROM annotations a JOIN documents d USING (corpus, doc_id)
    WHERE concept_id = $id ORDER BY d.doc_id, start_char LIMIT 20
"""

Call = Callable[[], httpx.Response]


@dataclass(frozen=True)
class Service:
    client: httpx.Client
    process: psutil.Process

    def get(self, path: str, query: str) -> Call:
        return partial(self.client.get, f"/api/{path}", params={"q": query})

    def post(self, path: str, **fields: object) -> Call:
        return partial(self.client.post, f"/api/{path}", json=fields)

    def cpu(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


@contextmanager
def serving(db: Path) -> Iterator[Service]:
    command = [sys.executable, "-c", "from medsense.cli import app; app()", "serve", "--db", str(db), "--port", "0"]
    with subprocess.Popen([*command, "--timeout", str(TIME_LIMIT)], stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            [address] = re.findall(r"http://\S+/", server.stderr.readline())
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                service, used = Service(client, psutil.Process(server.pid)), -1.0
                while service.cpu() - used > 0.1:  # until it has warmed up
                    used = service.cpu()
                    time.sleep(3)
                yield service
        finally:
            server.terminate()


def queries(db: Database) -> dict[str, list[str]]:
    rows = db.sql(MENTIONS, n=REQUESTS).rows()
    ids, names = [row[0] for row in rows], [row[1] for row in rows]
    texts = [re.findall("[a-z]{2,}", text) for text in db.sql(ABSTRACTS, n=REQUESTS)["text"]]
    triples = [words[len(words) // 2 :][:3] for words in texts if len(words) > 6]
    return {
        "concept": [f"concept:{concept_id}" for concept_id in ids],
        "narrower concepts": [f"narrower:{concept_id}" for concept_id in ids],
        "name (words and concepts)": names,
        "phrase": [f'"{" ".join(words)}"' for words in triples],
        "lemma": [f"lemma:{max(words, key=len)}" for words in triples],
        "beginning of a word": [f"{max(words, key=len)[:5]}*" for words in triples],
        "three names, with AND, OR and NOT": [
            f"({a} OR {b}) NOT {c}" for a, b, c in zip(names, names[1:], names[2:], strict=False)
        ],
    }


def milliseconds(call: Call) -> float:
    started = time.perf_counter()
    call().raise_for_status()
    return 1000 * (time.perf_counter() - started)


def latency(report: Report, service: Service, what: str, calls: list[Call], most: float | None) -> float:
    """Returns the median."""
    before = service.cpu()
    times = list(map(milliseconds, calls))
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    what = f"{what}: median {median:.0f} ms, {1000 * (service.cpu() - before) / len(calls):.0f} CPU ms; p95"
    if most:
        report.target(what, p95, "ms", most=most)
    else:
        report.figure(what, f"{p95:,.0f} ms")
    return median


def searching(report: Report, service: Service, asked: dict[str, list[str]], is_large: bool) -> None:
    medians = {}
    for kind, texts in asked.items():
        most = (200 if "concept" in texts[0] or "narrower" in texts[0] else None) if is_large else 100
        for path in ("search", "concordance"):
            calls = [service.get(path, text) for text in texts[: None if most else REQUESTS // 5]]
            medians[kind, path] = latency(report, service, f"{path} by {kind}", calls, most)
    if not is_large:
        ids = [text.removeprefix("concept:") for text in asked["concept"][:20]]
        joins = [service.post("sql", sql=BY_JOINS, parameters={"id": concept_id}) for concept_id in ids]
        ratio = statistics.median(map(milliseconds, joins)) / medians["concept", "concordance"]
        report.target("A concept's concordance, against the same in SQL over the views", ratio, "times", least=2)


def crowded(report: Report, service: Service, calls: list[Call]) -> None:
    random.Random(0).shuffle(calls)
    with ThreadPoolExecutor(CLIENTS + 1) as pool:
        started = time.perf_counter()
        runaway = pool.submit(lambda: (service.post("sql", sql=RUNAWAY)(), time.perf_counter() - started))
        shares = [calls[client::CLIENTS] for client in range(CLIENTS)]
        answers = [answer for some in pool.map(lambda share: [call() for call in share], shares) for answer in some]
        rate = len(calls) / (time.perf_counter() - started)
    what = f"{CLIENTS} clients beside a runaway query, {len(calls)} mixed requests, {rate:.0f} a second"
    errors = [answer.text for answer in answers if answer.is_error]
    report.target(what, len(errors), "errors", most=0)
    for error in set(errors):
        report.figure("  among them", error)
    response, seconds = runaway.result()
    late = seconds - TIME_LIMIT if "time limit" in response.text else float("inf")
    report.target("The runaway query was stopped after its limit by", late, "s", most=2)


def measure(data: Path, path: Path, work: Path) -> bool:
    report, db = Report(), Database(path)
    is_large = db.info().counts["documents"] >= LARGE
    report.command("cli search, with any indexing that is due", cli("search", "--db", path, "cold"))
    report.command("cli search, again", cli("search", "--db", path, "cold"))
    size = sum(file.stat().st_size for file in (path / "index").iterdir())
    [text] = db.sql("SELECT sum(strlen(text))::BIGINT FROM documents").row(0)
    report.figure("The index, against the raw text", f"{size / text:.2f} times")
    unseen = Database(work / "unseen")
    unseen.ingest(data / "corpora/drug-reviews")
    asked = queries(db)
    with serving(path) as service:
        searching(report, service, asked, is_large)
        calls = [service.get("search", text) for texts in asked.values() for text in texts[:40]]
        for what, source in (("of the corpus", db), ("from another corpus", unseen)):
            annotating = [service.post("annotate", text=text) for text in source.sql(ABSTRACTS, n=REQUESTS)["text"]]
            latency(report, service, f"annotate an abstract {what}", annotating, None if is_large else 100)
            calls += annotating[:40]
        counting = [service.post("sql", sql="SELECT count(*) FROM documents")] * 40
        latency(report, service, "SQL, counting the documents", counting, None)
        report.figure("The server's memory", f"{service.process.memory_info().rss / 1e6:,.0f} MB")
        crowded(report, service, calls + counting)
    return report.missed


def main(data: Path, db: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if db is None:
            db = Path(folder) / "db"
            cli("ingest", "--db", db, *(data / "terminology" / name for name in TERMINOLOGY), data / "corpora/pubmed")
            cli("wsd", "--db", db)
        sys.exit(measure(data, db, Path(folder)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
