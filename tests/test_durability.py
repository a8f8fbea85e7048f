import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import citation, indexed, pubmed

from medsense import MedsenseError

VIEWS = ("documents", "headings", "terms", "annotations", "candidates", "cooccurrences", "rules")
TERMS = ("D000001|cold||A cough.", "D000002|cold||Frost and ice.", "D000003|zinc")
TEXTS = ("A cold with a cough, and zinc.", "Frost and ice in the bitter cold.", "Zinc for the cold once again.")


def state(work):
    with work.db.connect() as duck:
        return [duck.sql(f"FROM {view} ORDER BY ALL").fetchall() for view in VIEWS]


def run_dying(work, fate, writes, *arguments):
    command = [sys.executable, Path(__file__).with_name("dying.py"), fate, writes, *arguments, "--db", work.db.path]
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)


def files_on_disk(work):
    return {path.relative_to(work.db.path).as_posix() for path in work.db.path.glob("data/*/*")}


@pytest.mark.parametrize("command", ["ingest", "wsd", "remove", "rule"])
def test_killed_or_out_of_space_at_any_point(work, command):
    work.db.ingest(work.terms(*TERMS), work.documents(TEXTS[0]))
    work.db.wsd()
    work.db.ingest(work.documents(*TEXTS[1:], name="more"))
    arguments = {
        "ingest": ["ingest", work.documents(*TEXTS, name="new"), work.terms("D000004|ice")],
        "wsd": ["wsd"],
        "remove": ["remove", "docs"],
        "rule": ["rule", "block", "zinc"],
    }[command]
    shutil.copytree(work.db.path, work.folder / "before")
    before = state(work)
    assert work.cli(*arguments).exit_code == 0
    after = state(work)
    assert after != before

    stride = 3 if command in ("ingest", "wsd") else 1
    for writes, fate in zip(itertools.count(0, stride), itertools.cycle(["kill", "full"])):
        shutil.rmtree(work.db.path)
        shutil.copytree(work.folder / "before", work.db.path)
        died = run_dying(work, fate, writes, *arguments)
        if died.returncode == 0 or state(work) == after:
            break
        assert state(work) == before
        assert fate == "kill" or died.stderr == "Error: [Errno 28] No space left on device\n"
        assert work.cli(*arguments).exit_code == 0
        assert state(work) == after
        assert sum((work.db.path / name).stat().st_size for name in files_on_disk(work)) == work.db.info().size
    assert writes > 0
    assert state(work) == after


def test_finished_work_is_not_done_again(work):
    files = [work.documents(*TEXTS, name=name) for name in "ab"]
    assert run_dying(work, "kill", 7, "ingest", *files).returncode == 137
    assert work.rows("FROM documents") == []
    read = files_on_disk(work)
    work.db.ingest(*files, work.terms(*TERMS))
    assert len(read & files_on_disk(work)) == 3

    assert run_dying(work, "kill", 8, "wsd").returncode == 137
    analysed = {name for name in files_on_disk(work) if "/tokens/" in name}
    work.db.wsd()
    assert analysed & files_on_disk(work)


def test_a_changed_byte_is_noticed(work):
    work.db.ingest(work.documents(*TEXTS))
    work.db.info()
    [path] = work.db.path.glob("data/documents/*")
    content, times = bytearray(path.read_bytes()), path.stat()
    content[40] ^= 1
    path.write_bytes(content)
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    with pytest.raises(MedsenseError, match=f"{path.name} is damaged"):
        work.rows("FROM documents")


def test_a_changed_terminology_withdraws_the_annotations(work):
    work.db.ingest(work.terms(*TERMS), work.terms("X|frost"), work.documents(*TEXTS))
    work.db.wsd()
    work.db.remove("terms1.tsv")
    assert work.rows("FROM annotations") == work.rows("FROM candidates") == []
    assert "X" in work.column("SELECT concept_id FROM run_annotations")


FILES = {
    "n1.xml": pubmed(citation(1, TEXTS[0], after=indexed("D000001", "D000003")), citation(2, TEXTS[1])),
    "n2.xml": pubmed(citation(1, TEXTS[2], after=indexed("D000002")), citation(3, "Cold zinc (CZ). CZ."), deleted=[2]),
    "n3.xml": pubmed(citation(2, "Back in the cold."), deleted=[3]),
    "own.csv": "id,text\n1,Ice and cold.\n2,CZ and zinc.\n",
    "names.csv": "concept_id,term\nD000004,cold zinc\nD000002,ice\n",
}


@settings(max_examples=12)
@given(st.lists(st.sampled_from([*FILES, "wsd"]), min_size=4, max_size=9))
def test_any_order_of_ingests_and_removals_equals_a_fresh_build(new_workspace, steps):
    """Naming a file that is loaded removes it."""
    changed, fresh = new_workspace(), new_workspace()
    changed.db.ingest(changed.terms(*TERMS), changed.documents("A cold."))
    loaded = set()
    for step in steps:
        if step == "wsd":
            changed.db.wsd()
        elif step in loaded:
            changed.db.remove(step)
        else:
            changed.db.ingest(changed.file(step, FILES[step]))
        loaded ^= {step} & set(FILES)
    fresh.db.ingest(
        *(fresh.file(name, FILES[name]) for name in sorted(loaded)), fresh.terms(*TERMS), fresh.documents("A cold.")
    )
    changed.db.wsd()
    fresh.db.wsd()
    assert state(changed) == state(fresh)
