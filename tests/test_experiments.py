"""The report's tables, Senseval files and derived samples."""

import json

import pytest
from samples import arff, atom, citation, descriptor, indexed, mesh, pubmed, relation
from wordnet_samples import princeton

from medsense import MedsenseError

ALL_WORDS = """<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf>The</wf><wf>guard</wf><wf>locked</wf><wf>the</wf>
<instance id="t0" lemma="cell" pos="NOUN">cells</instance><wf>.</wf>
</sentence></text><text id="d1"><sentence id="d1.s0">
<wf>A</wf><instance id="t1" lemma="cell" pos="NOUN">cell</instance><wf>with</wf><wf>a</wf><wf>nucleus</wf>
</sentence></text></corpus>"""
LEXICAL_SAMPLE = """<corpus lang="english"><lexelt item="cell.n"><instance id="cell.1">
<context>A cell door: the <b>guard</b> locked the <head>cell</head>.</context></instance></lexelt></corpus>"""


def test_senseval_files_with_several_gold_senses(work):
    work.file("s/a.data.xml", ALL_WORDS)
    work.file("s/a.gold.key.txt", "t0 cell%1:06:01::\r\n\r\nt1 cell%1:06:01:: cell%1:08:00::\r\n")
    work.file("s/b.xml", LEXICAL_SAMPLE)
    work.file("s/b.key", "cell.n cell.1 cell%1:08:00::/1.0\n")
    work.db.ingest(princeton(work), work.folder / "s")
    work.db.wsd()
    assert work.rows("SELECT start_char, end_char, concept_id FROM gold WHERE corpus = 'b'") == [(34, 38, "00000020-n")]
    score = work.db.evaluate()[0].overall
    assert (score.gold, score.correct, score.coverage) == (3, 2, 1)
    assert (score.random, score.f) == pytest.approx(((1 / 2 + 1 + 1 / 2) / 3, 0.8))


def test_a_key_for_an_unknown_instance_is_an_error(work):
    work.file("a.gold.key.txt", "t0 x\nt9 x\n")
    with pytest.raises(MedsenseError, match=r"a\.gold\.key\.txt, line 2"):
        work.db.ingest(work.file("a.data.xml", ALL_WORDS))


def test_tables_equal_single_runs_and_store_none(work):
    work.file(
        "u/MRCONSO.RRF", "".join(atom(*row) for row in [("A", "cold"), ("B", "cold"), ("C", "ice"), ("D", "virus")])
    )
    work.file("u/MRREL.RRF", relation("A", "RO", "C") + relation("B", "RO", "D"))
    instances = [
        (1, "The <e>cold</e> of ice.", 1),
        (2, "A <e>cold</e> came. A virus.", 2),
        (3, "Ice. A <e>cold</e>.", 2),
    ]
    work.db.ingest(work.folder / "u", work.file("s/cold.arff", arff("AB", *instances)).parent, work.documents("Ice."))
    cells = json.loads(work.cli("eval", "tables", "--format", "json").stdout)
    assert work.db.info().runs == []
    assert {cell["table"] for cell in cells} == {"8", "9", "10-11", "13", "16", "17", "18"}
    related = {(c["row"], c["column"]): (c["precision"], c["coverage"]) for c in cells if c["table"] == "10-11"}
    assert len(related) == 12
    assert (related["sentence", "mrrel"], related["document", "mrcoc"]) == ((1, 0.3333), (0, 0))
    work.db.wsd(method="related", window="document")
    score = work.db.evaluate()[0].overall
    assert related["document", "combined"] == pytest.approx((score.precision, score.coverage), abs=1e-4)
    assert "100  33  33  0.50" in work.cli("eval", "tables", "10").stdout
    assert work.cli("eval", "tables", "12").exit_code == 2


def test_a_derived_sample_keeps_its_records_out_of_the_evidence(work, new_workspace):
    def record(pmid, german, *headings):
        original = f"<Language>ger</Language><VernacularTitle>{german}</VernacularTitle>"
        return citation(pmid, "An English title.", inside=original, after=indexed(*headings))

    sources = [
        work.file("m.xml", mesh(descriptor("D000001", "", "Neoplasms"), descriptor("D000002", "", "Crayfish"))),
        work.terms("D000001|Krebs|de", "D000002|Krebs|de"),
    ]
    titles = ['Krebs, "früh" \\ spät.', "Flusskrebs.", "Krebs im Krebs.", "Krebs."]
    headings = [["D000001"], ["D000002"], ["D000001", "D000002"], ["D000009"]]
    corpus = work.file("p.xml", pubmed(*(record(n + 1, titles[n], *headings[n]) for n in range(4))))
    work.db.ingest(*sources, corpus)
    assert "Wrote 2 instances of 1 terms" in work.cli("eval", "sample", work.folder / "sample", "--lang", "de").stderr
    assert "holds files" in work.cli("eval", "sample", work.folder / "sample", "--lang", "de").stderr

    test = new_workspace()
    test.db.ingest(*sources, corpus, leave_out=work.folder / "sample")
    assert sorted(test.column("SELECT doc_id FROM documents")) == ["3", "3:de", "4", "4:de"]
    test.db.ingest(work.folder / "sample")
    query = "SELECT text, lang, subdomain, start_char, concept_id FROM gold JOIN documents USING (corpus, doc_id)"
    assert sorted(test.rows(query)) == [
        (titles[1], "de", "J Test", 5, "D000002"),
        (titles[0], "de", "J Test", 0, "D000001"),
    ]
