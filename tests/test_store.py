import json
import re
from pathlib import Path

import duckdb
import pytest
from samples import citation, pubmed

from medsense import Database, MedsenseError
from medsense.schema import parallel, store
from medsense.schema.views import public_views

DOCS = Path(__file__).parents[1] / "docs"


def test_a_reader_keeps_its_state_and_its_files_during_a_write(work):
    work.db.ingest(work.documents("Old."))
    with work.db.connect() as reader:
        work.db.ingest(work.documents("New."))
        assert reader.sql("SELECT text FROM documents").fetchall() == [("Old.",)]
        assert work.column("SELECT text FROM documents") == ["New."]
    work.db.ingest(work.terms("A|a name"))
    assert len(list(work.db.path.glob("data/documents/*"))) == 1


def test_one_writer_at_a_time(work):
    work.db.ingest(work.documents("One."))
    with store.write(work.db.path):
        assert work.column("SELECT text FROM documents") == ["One."]
        with pytest.raises(MedsenseError, match="Another command is writing"):
            work.db.ingest(work.terms("A|a name"))


def test_missing_files_and_newer_formats_are_refused(work):
    work.db.ingest(work.documents("One."))
    [part] = work.db.path.glob("data/documents/*")
    part.unlink()
    with pytest.raises(MedsenseError, match=f"{part.name} is missing"):
        work.db.info()
    (work.db.path / "manifest.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(MedsenseError, match="Upgrade medsense"):
        work.db.info()


def test_a_folder_of_other_files_is_not_taken_over(work):
    with pytest.raises(MedsenseError, match="not a medsense database"):
        Database(work.folder).ingest(work.documents("One."))


def test_any_folder_name_works_and_can_move(work):
    odd = work.folder / "it's [a] x=1 *"
    Database(odd).ingest(work.documents("Aspirin."), work.terms("A|aspirin"))
    Database(odd).wsd()
    odd.rename(work.db.path)
    assert work.senses("Aspirin") == {"1": "A"}


def test_removing_a_source_removes_its_text_from_the_disk(work):
    work.db.ingest(work.terms("A|aspirin"), work.documents("Secret ASPIRINS."), work.documents("Other.", name="b"))
    work.db.wsd()
    work.db.remove("docs")
    for path in work.db.path.glob("data/*/*"):
        assert not re.search("Secret|ASPIRINS", str(duckdb.read_parquet(str(path)).fetchall()))


def test_info_says_what_is_out_of_date_and_old_shards_are_kept(work):
    work.db.ingest(work.terms("A|aspirin"), work.documents("Aspirin, fever."))
    work.db.wsd()
    assert work.db.info().out_of_date == []
    analysed = set(work.db.path.glob("data/tokens/*"))
    work.db.ingest(work.documents("More aspirin.", name="b"))
    assert work.db.info().out_of_date[0].startswith("1 documents have not been matched")
    work.db.wsd()
    assert analysed < set(work.db.path.glob("data/tokens/*"))
    work.db.ingest(work.terms("F|fever"))
    assert "out of date" in work.cli("sql", "FROM annotations").stderr
    work.db.wsd()
    assert work.senses("fever") == {"1": "F"}


def test_worker_processes_give_the_same_result_and_pass_on_errors(work, monkeypatch):
    monkeypatch.setattr(parallel, "_PARALLEL_BYTES", 0)
    work.db = Database(work.db.path, threads=2)
    work.db.ingest(work.terms("A|aspirin"), *(work.documents("Aspirin.", name=name) for name in "abc"))
    work.db.wsd()
    assert work.column("SELECT corpus FROM annotations ORDER BY 1") == ["a", "b", "c"]
    with pytest.raises(MedsenseError, match=r"bad\.jsonl, line 1"):
        work.db.ingest(work.documents("Long enough to go first.", name="d"), work.file("bad.jsonl", "{"))


def test_stock_duckdb_and_polars_read_it_as_documented(work, monkeypatch):
    files = [work.file(f"{n}.xml", pubmed(citation(7, title))) for n, title in enumerate(["Old.", "Aspirin."])]
    work.db.ingest(work.terms("A|aspirin"), *files)
    work.db.wsd()
    work.db.path.rename(work.folder / "medsense.db")
    monkeypatch.chdir(work.folder)
    found = {}
    for example in re.findall(r"```python\n(.*?)```", (DOCS / "storage.md").read_text(), re.DOTALL):
        exec(example, found)
    assert found["top"].fetchall() == [("aspirin", 1)]
    assert found["documents"].collect()["text"].to_list() == ["Aspirin."]


def test_every_view_and_column_is_documented(demo):
    lines = [line for page in DOCS.glob("*.md") for line in page.read_text().splitlines()]
    for view in (name for name in public_views() if "." not in name):
        if public_views()[view].startswith("CREATE MACRO"):
            assert any(f"`{view}(" in line for line in lines), view
            continue
        columns = ", ".join(demo.db.arrow(f"FROM {view} LIMIT 0").column_names)
        assert columns in [line.split("|")[2].strip() for line in lines if line.startswith(f"| `{view}` ")], view
