"""A real `cli serve` on a free port of loopback."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx

MARKUP = '<img src=x onerror="window.attacked=1"><b>bold</b>'


def build(work):
    """Every kind of users' text holds markup."""
    terms = work.terms(
        f"ill|common cold {MARKUP}|en|A viral illness with cough. {MARKUP}",
        "ill|cold|en",
        "ill|Erkältung|de",
        f"a/b?{MARKUP}|cold|en|Low temperature in winter.",
        "cough|cough|en",
    )
    documents = work.documents(
        {
            "id": f"1/{MARKUP}",
            "title": f"😀 {MARKUP}",
            "abstract": "😀 A cold with a cough. More. Yet more.",
            "year": 1999,
        },
        {"text": f"{MARKUP} The cold of winter, at low temperature.", "subdomain": MARKUP, "year": 2001},
        {"text": "Eine Erkältung ist harmlos.", "lang": "de"},
    )
    work.db.ingest(terms, documents)
    work.db.pin("cold", f"a/b?{MARKUP}", subdomain=MARKUP)
    work.db.wsd()
    return work


@contextmanager
def serving(work, *options):
    command = [sys.executable, "-c", "from medsense.cli import app; app()", "serve", "--port", "0", *options]
    with subprocess.Popen([*command, "--db", work.db.path], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+/", server.stderr.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.terminate()
        assert "Traceback" not in server.stderr.read()
