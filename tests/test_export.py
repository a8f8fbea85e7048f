import csv

import bioc.biocjson
import bioc.biocxml
import conllu
import pytest

from medsense import MedsenseError

DOCUMENTS = "SELECT corpus, doc_id, lang, subdomain, title, text, year, translation_of FROM documents ORDER BY 2"
SPANS = "SELECT doc_id, start_char, end_char, concept_id FROM {} ORDER BY ALL"


@pytest.fixture(scope="module")
def source(new_workspace):
    work = new_workspace()
    documents = work.documents(
        {"title": "🙂 Aspirin & <b>pain</b>", "abstract": "No fever. A beta\r\nblocker,\tthen cold.", "year": 2001},
        {"id": "../a b", "text": '=HYPERLINK("x") fever ', "subdomain": "'-odd", "headings": ["*fever"]},
        {"text": "Die Gefäße und das Fieber", "translation_of": "1"},
    )
    terms = ("A|aspirin", "F|fever", "F|Fieber|de", "B:1|beta blocker", "X|cold", "Y|cold")
    work.db.ingest(documents, work.terms(*terms))
    work.db.wsd(method="related")
    return work


def exported(source, work, name, **options):
    source.db.export(work.folder / name, **options)
    return work.folder / name


@pytest.mark.parametrize(
    ("name", "view"),
    [
        ("a.jsonl", "annotations"),
        ("a.xml", "annotations"),
        ("a.json", "annotations"),
        ("a.csv", "documents"),
        ("a.parquet", "documents"),
    ],
)
def test_documents_come_back_the_same(source, work, name, view):
    work.db.ingest(exported(source, work, name, view=view))
    assert work.rows(DOCUMENTS) == source.rows(DOCUMENTS)


@pytest.mark.parametrize("format", ["pubtator", "bioc", "bioc-json", "brat"])
def test_annotations_come_back_as_gold(source, work, format):
    work.db.ingest(exported(source, work, "out", format=format))
    assert work.rows(SPANS.format("gold")) == source.rows(SPANS.format("annotations"))
    texts = "SELECT translate(text, e'\\r\\n\\t', '   ') FROM documents ORDER BY doc_id"
    assert work.rows(texts) == source.rows(texts)


@pytest.mark.parametrize(("name", "package"), [("a.xml", bioc.biocxml), ("a.json", bioc.biocjson)])
def test_the_bioc_package_reads_it(source, work, name, package):
    with exported(source, work, name).open(encoding="utf-8") as file:
        collection = package.load(file)
    bioc.validate(collection)
    found = [each.text for document in collection.documents for p in document.passages for each in p.annotations]
    assert found == ["Aspirin", "fever", "beta\r\nblocker", "cold", "fever", "Fieber"]


def test_the_conllu_package_reads_it(source, work):
    sentences = conllu.parse(exported(source, work, "a.conllu").read_text(encoding="utf-8"))
    assert [token["form"] for sentence in sentences[:3] for token in sentence] == source.column(
        "SELECT word FROM tokens WHERE doc_id = '1' ORDER BY start_char"
    )
    assert sentences[2].metadata["text"] == "A beta  blocker, then cold."
    assert sentences[2][2]["misc"] == {"Concept": "I-B:1", "SpaceAfter": "No", "TokenRange": "42:49"}


def test_mmi(source, work):
    lines = exported(source, work, "a.mmi").read_text(encoding="utf-8").splitlines()
    assert '1|MMI|1.00|fever|F|[]|["fever"-ab-2-"fever"-UNKNOWN-1]|AB|27/5|' in lines


def test_csv_is_safe_in_a_spreadsheet(source, work):
    with exported(source, work, "a.csv", view="documents").open(encoding="utf-8", newline="") as file:
        assert next(csv.DictReader(file))["text"].startswith("'=HYPERLINK")
    assert len(source.cli("export", "--format", "csv").stdout.split("\ndocs,")) == 7


def test_nothing_is_overwritten_or_half_written(source, work):
    precious = work.file("a.jsonl", "precious")
    with pytest.raises(MedsenseError, match="--overwrite"):
        source.db.export(precious)
    with pytest.raises(MedsenseError, match="holds files"):
        source.db.export(work.folder, format="brat", overwrite=True)
    with pytest.raises(MedsenseError, match="inside the database"):
        source.db.export(source.db.path / "manifest.json", overwrite=True)
    assert [path.read_text() for path in work.folder.iterdir()] == ["precious"]


def test_shared_ids_are_kept_apart_and_stale_runs_refused(work):
    work.db.ingest(work.documents("One."), work.documents("Two.", name="more"), work.terms("A|aspirin"))
    assert work.cli("export", "--format", "pubtator").stdout.split("\n\n")[1] == "more:1|t|Two.\nmore:1|a|"
    assert work.cli("export", "--format", "pubtator", "--corpus", "more").stdout.startswith("1|t|Two.")
    work.db.wsd()
    work.db.remove("more")
    assert "cli wsd" in work.cli("export").stderr
