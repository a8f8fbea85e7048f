"""Search and the service through HTTP."""

import random
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx
import psutil
from bench import Bench, main, text_bytes, texts
from measure import CLI, Report, cli, descendants_cpu, watch

from medsense import Database

CLIENTS = 8
FEW = 40  # requests, where there is no target
TIME_LIMIT = 5
RUNAWAY = "SELECT count(*) FROM tokens a, tokens b WHERE a.word || b.word = 'x'"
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

Call = Callable[[], object]


@dataclass(frozen=True)
class Service:
    client: httpx.Client
    pid: int

    def get(self, path: str, **fields: str) -> None:
        self.client.get(f"/api/{path}", params=fields).raise_for_status()

    def put(self, path: str, **fields: object) -> None:
        self.client.put(f"/api/{path}", json=fields).raise_for_status()

    def post(self, path: str, **fields: object) -> None:
        self.client.post(f"/api/{path}", json=fields).raise_for_status()


@contextmanager
def serving(db: Path, *options: str) -> Iterator[Service]:
    command = [*CLI, "serve", "--db", str(db), "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            [address] = re.findall(r"http://\S+/", server.stderr.readline())
            while watch(server.pid, partial(time.sleep, 3)).cpu > 0.1:  # until it has warmed up
                pass
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                yield Service(client, server.pid)
        finally:
            server.terminate()


def queries(db: Path, count: int) -> dict[str, list[str]]:
    rows = Database(db).sql(MENTIONS, n=count).rows()
    ids, names = [row[0] for row in rows], [row[1] for row in rows]
    abstracts = [re.findall("[a-z]{2,}", text) for text in texts(db, count)]
    triples = [words[len(words) // 2 :][:3] for words in abstracts if len(words) > 6]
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
    call()
    return 1000 * (time.perf_counter() - started)


def latency(report: Report, what: str, calls: list[Call], most: float | None) -> float:
    """Returns the median."""
    before = descendants_cpu()
    times = list(map(milliseconds, calls))
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    what = f"{what}: median {median:.0f} ms, {1000 * (descendants_cpu() - before) / len(calls):.0f} CPU ms; p95"
    if most:
        report.target(what, p95, "ms", most=most)
    else:
        report.figure(what, f"{p95:,.0f} ms")
    return median


def searching(report: Report, web: Service, asked: dict[str, list[str]], is_large: bool) -> None:
    """On a large database, only concept search has a target."""
    medians = {}
    for kind, typed in asked.items():
        most = (200 if "concept" in kind else None) if is_large else 100
        for path in ("search", "concordance"):
            calls: list[Call] = [partial(web.get, path, q=query) for query in typed[: None if most else FEW]]
            medians[kind, path] = latency(report, f"{path} by {kind}", calls, most)
    if not is_large:
        ids = [query.removeprefix("concept:") for query in asked["concept"][:20]]
        joins = [partial(web.post, "sql", sql=BY_JOINS, parameters={"id": concept_id}) for concept_id in ids]
        ratio = statistics.median(map(milliseconds, joins)) / medians["concept", "concordance"]
        report.target("A concept's concordance, against the same in SQL over the views", ratio, "times", least=2)


def crowded(report: Report, web: Service, calls: list[Call]) -> None:
    random.Random(0).shuffle(calls)
    with ThreadPoolExecutor(1) as aside, ThreadPoolExecutor(CLIENTS) as clients:
        started = time.perf_counter()
        runaway = aside.submit(lambda: (web.client.post("/api/sql", json={"sql": RUNAWAY}), time.perf_counter()))
        errors = [error for sent in list(map(clients.submit, calls)) if (error := sent.exception())]
        rate = len(calls) / (time.perf_counter() - started)
    what = f"{CLIENTS} clients beside a runaway query, {len(calls)} mixed requests, {rate:.0f} a second"
    report.target(what, len(errors), "errors", most=0)
    for message in set(map(str, errors)):
        report.figure("    among them", message)
    response, ended = runaway.result()
    late = ended - started - TIME_LIMIT if "time limit" in response.text else float("inf")
    report.target("The runaway query was stopped after its limit by", late, "s", most=2)


def time_service(bench: Bench, db: Path, *, is_large: bool) -> None:
    report, count = bench.report, bench.size(200, quick=5)
    report.command("cli search, with any indexing that is due", cli("search", "--db", db, "cold"))
    report.command("cli search, again", cli("search", "--db", db, "cold"))
    size = sum(file.stat().st_size for file in (db / "index").iterdir())
    report.figure("The index, against the raw text", f"{size / text_bytes(db):.2f} times")
    asked, unseen = queries(db, count), bench.database("reviews", bench.data / "corpora/drug-reviews")
    with serving(db, "--timeout", str(TIME_LIMIT)) as web:
        searching(report, web, asked, is_large)
        calls: list[Call] = [partial(web.get, "search", q=query) for typed in asked.values() for query in typed[:FEW]]
        for what, source in (("of the corpus", db), ("from another corpus", unseen)):
            annotating: list[Call] = [partial(web.post, "annotate", text=text) for text in texts(source, count)]
            latency(report, f"annotate an abstract {what}", annotating, None if is_large else 100)
            calls += annotating[:FEW]
        counting: list[Call] = [partial(web.post, "sql", sql="SELECT count(*) FROM documents")] * FEW
        latency(report, "SQL, counting the documents", counting, None)
        report.figure("The server's memory", f"{psutil.Process(web.pid).memory_info().rss / 1e6:,.0f} MB")
        crowded(report, web, calls + counting)


def service(bench: Bench) -> None:
    """Each kind of query, annotation and a crowd of clients, through HTTP."""
    files = bench.paths("terminology/mesh-names-de.tsv", "corpora/pubmed")
    db = bench.fresh("served", bench.terminology())
    cli("ingest", "--db", db, *files)
    cli("wsd", "--db", db)
    time_service(bench, db, is_large=False)


if __name__ == "__main__":
    main(__doc__, service)
