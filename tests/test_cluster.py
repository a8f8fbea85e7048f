"""A real Dask scheduler and two worker processes on loopback."""

import json
import subprocess
import sys
import threading
import time

import pytest
from samples import citation, pubmed

from medsense import Database, MedsenseError
from medsense.wsd import batches

TERMS = ("A|cold||A viral infection with cough.", "A|coryza", "B|cold||Ice and frost.", "B|low temperature", "C|pain")
TEXTS = [
    f"The {term} gave {sign} to {n} rats."
    for n in range(3)
    for term in ("cold", "coryza", "low temperature")
    for sign in ("cough", "frost")
]
VIEWS = ("documents", "annotations", "candidates", "unlinked", "tokens", "verb_arguments")
# Stops the worker in the middle of its first task, after it has written a file.
DYING = """
import os, signal
from medsense.schema.parts import PartWriter
def dask_setup(worker):
    write = PartWriter.write
    PartWriter.write = lambda *given, **options: (write(*given, **options), os.kill(os.getpid(), signal.SIGKILL))
"""


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self._start(
            "scheduler", "--host", "127.0.0.1", "--port", "0", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        )
        while not (folder / "scheduler.json").exists() or not (folder / "scheduler.json").read_text().strip().endswith(
            "}"
        ):
            assert self.processes[0].poll() is None
            time.sleep(0.05)
        self.address = json.loads((folder / "scheduler.json").read_text())["address"]

    def add_worker(self, *options):
        listening = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        return self._start("worker", "--nthreads", "1", "--no-nanny", *listening, *options)

    def replace(self, worker):
        worker.wait()
        for _ in range(2 * (self.processes[0].poll() is None)):
            self.add_worker()

    def _start(self, kind, *options):
        command = [sys.executable, "-m", "dask", kind, "--scheduler-file", "scheduler.json", *options]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


def build(work):
    files = [work.documents(*TEXTS[n::3], "A cold.", "Ice reduces pain.", name=f"part{n}") for n in range(3)]
    files += [work.file(f"pubmed{n}.xml", pubmed(citation(1, f"A cold, version {n}."))) for n in (1, 2)]
    work.db.ingest(work.terms(*TERMS), *files)
    work.db.wsd()
    work.db.parse()
    return {view: work.rows(f"FROM {view} ORDER BY ALL") for view in VIEWS}


def test_results_equal_the_local_ones_although_a_worker_is_killed(cluster, new_workspace, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_BATCH_TOKENS", 1)
    local, remote = new_workspace(), new_workspace()
    (cluster.folder / "dying.py").write_text(DYING)
    doomed = cluster.add_worker("--preload", "dying.py")
    # The others join only once it is dead, so that it surely had a task.
    threading.Thread(target=cluster.replace, args=(doomed,), daemon=True).start()
    remote.db = Database(remote.db.path, threads=1, cluster=cluster.address)
    assert build(remote) == build(local)
    assert doomed.returncode < 0
    assert sum(path.stat().st_size for path in remote.db.path.glob("data/*/*")) == remote.db.info().size

    with pytest.raises(MedsenseError, match=r"bad\.jsonl, line 1"):
        remote.db.ingest(remote.file("bad.jsonl", "{"))


def test_a_wrong_address_gets_a_message(work):
    result = work.cli("ingest", work.documents("One."), "--cluster", "nonsense://127.0.0.1")
    assert result.exit_code == 1 and "No Dask scheduler answers" in result.stderr
