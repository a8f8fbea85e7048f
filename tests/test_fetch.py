"""Against a local server that imitates the real ones' paging, errors and broken transfers."""

import datetime
import gzip
import hashlib
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import pytest
from samples import citation, descriptor, mesh, pubmed, supplement

from medsense import MedsenseError
from medsense.ingest.fetch import client, eutils

BASELINE = "/ftp.ncbi.nlm.nih.gov/pubmed/baseline/"
# PMID -> day of entry. One day has more records than a search may list.
RECORDS = {pmid: "2020/01/05" if pmid > 12 else f"20{pmid:02}/06/01" for pmid in range(1, 25)}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers.get("Range")))
        body = self.server.files.get(self.path)
        if body is None:
            return self.answer(b"", 404)
        tag = hashlib.md5(body).hexdigest()
        if (asked := self.headers.get("Range")) and self.headers.get("If-Range") == tag:
            start = int(asked[6:-1])
            return self.answer(body[start:], 206, {"ETag": tag, "Content-Range": f"bytes {start}-{len(body) - 1}/*"})
        self.answer(body, 200, {"ETag": tag})

    def do_POST(self):
        asked = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.seen.append((self.path, asked, time.monotonic()))
        if "efetch" in self.path:
            return self.answer(pubmed(*(citation(pmid, "A cold.") for pmid in asked["id"].split(","))).encode())
        low, high = map(int, (re.findall(r"(\d+):(\d+)\[uid]", asked["term"]) or [(0, 99)])[0])
        days = asked.get("mindate", "0"), asked.get("maxdate", "9")
        ids = [pmid for pmid, day in RECORDS.items() if days[0] <= day <= days[1] and low <= pmid <= high]
        listed = "".join(f"<Id>{pmid}</Id>" for pmid in ids[: min(int(asked["retmax"]), 10)])
        self.answer(f"<eSearchResult><Count>{len(ids)}</Count><IdList>{listed}</IdList></eSearchResult>".encode())

    def answer(self, body, status=200, headers=None):
        waiting = next((faults for key, faults in self.server.faults.items() if self.path.endswith(key)), [])
        fault = waiting.pop(0) if waiting else None
        if isinstance(fault, int):
            status = fault
        elif isinstance(fault, bytes):
            body = fault
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(work, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.seen = {}, {}, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("MEDSENSE_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("NCBI_API_KEY", raising=False)
        monkeypatch.setattr(client, "FIRST_PAUSE", 0)
        monkeypatch.setattr(eutils, "MOST_RESULTS", 10)
        monkeypatch.setattr(eutils, "BATCH", 10)
        monkeypatch.chdir(work.folder)
        yield server
        server.shutdown()


@pytest.fixture
def unhurried(monkeypatch):
    for limit in ("_REQUESTS_A_SECOND", "_REQUESTS_A_SECOND_WITH_KEY"):
        monkeypatch.setattr(eutils, limit, 10_000)


def publish(server, number, content):
    name = f"pubmed26n{number:04}.xml.gz"
    server.files[BASELINE + name] = body = gzip.compress(content.encode())
    server.files[f"{BASELINE}{name}.md5"] = f"MD5({name})= {hashlib.md5(body).hexdigest()}\n".encode()
    server.files[BASELINE] = server.files.get(BASELINE, b"") + f'<a href="{name}">{name}</a>'.encode()
    return name


def test_three_commands_from_nothing_within_the_rate_limit(work, server):
    year = datetime.date.today().year - 1
    folder = "/nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh"
    server.files[f"{folder}/desc{year}.xml"] = mesh(descriptor("D000001", "C01", "Cold")).encode()
    server.files[f"{folder}/supp{year}.xml"] = supplement("C000002", "coldamine", "D000001").encode()
    assert "National Library of Medicine" in work.cli("fetch", "mesh").stderr
    assert work.cli("fetch", "pubmed", "cold", "--limit", 3, "--email", "me@example.org").exit_code == 0
    work.cli("wsd")
    assert work.senses("cold") == dict.fromkeys("123", "D000001")
    search, fetch = server.seen[-2:]
    assert (search[1]["tool"], search[1]["email"]) == ("medsense", "me@example.org")
    assert fetch[2] - search[2] > 0.25


def test_a_query_past_the_limit_survives_errors(work, server, unhurried):
    error = b"<eFetchResult><ERROR>Backend failed</ERROR></eFetchResult>"
    server.faults = {"esearch.fcgi": [429, "cut"], "efetch.fcgi": [error, 502, b"<PubmedArticleSet>"]}
    work.db.fetch("pubmed", "cold")
    assert work.column("SELECT doc_id::INTEGER FROM documents ORDER BY 1") == list(RECORDS)


def test_a_failed_query_resumes_and_keeps_the_key_secret(work, server, unhurried, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "SECRET")
    server.faults = {"efetch.fcgi": [None, None, *[500] * client.TRIES]}
    failed = work.cli("fetch", "pubmed", "cold")
    assert (failed.exit_code, "HTTP 500" in failed.stderr, "SECRET" in failed.output) == (1, True, False)
    server.seen.clear()
    work.db.fetch("pubmed", "cold")
    assert [seen[1]["id"] for seen in server.seen if "efetch" in seen[0]] == ["21,22,23,24"]
    assert work.column("SELECT count(*) FROM documents") == [24]


def test_broken_transfers_resume_and_checksums_are_checked(work, server):
    names = [publish(server, number, pubmed(citation(number))) for number in (1, 2, 3)]
    server.faults = {names[0]: ["cut", 503, "cut"], names[1]: [b"wrong bytes"]}
    work.db.fetch("baseline", "1-2")
    assert work.column("SELECT doc_id FROM documents ORDER BY 1") == ["1", "2"]
    assert [bool(asked) for path, asked in server.seen if path.endswith(names[0])] == [False, True, True, True]
    server.seen.clear()
    work.db.fetch("baseline", "all")
    assert [path for path, _ in server.seen if path.endswith(".gz")] == [BASELINE + names[2]]


def test_a_file_that_changed_meanwhile_starts_again(work, server):
    address = "/data.lhncbc.nlm.nih.gov/public/lsg/lexicon/2026/release/LEX_DOC/LRNOM"
    server.files[address], server.faults = b"old " * 50, {"LRNOM": ["cut", *[500] * client.TRIES]}
    with pytest.raises(MedsenseError, match="again to go on"):
        work.db.fetch("lrnom", load=False)
    server.files[address] = b"new " * 50
    work.db.fetch("lrnom", load=False)
    assert [path.read_bytes() for path in (work.folder / "downloads").iterdir()] == [b"new " * 50]


def test_a_checksum_that_stays_wrong_loads_nothing(work, server):
    server.files[BASELINE + publish(server, 1, pubmed(citation(1)))] = b"damaged"
    with pytest.raises(MedsenseError, match="checksum is wrong"):
        work.db.fetch("baseline", "1")
    assert not work.db.path.exists()
