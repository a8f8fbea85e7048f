import gzip

import pytest
from samples import atom, citation, context, cooccurrence, descriptor, indexed, mesh, pubmed, relation, supplement

from medsense import MedsenseError


def test_names_stay_text(work):
    names = ['"open', '5" needle', "NA", "null"]
    work.db.ingest(work.file("MRCONSO.RRF", "".join(atom(f"C{n}", name) for n, name in enumerate(names))))
    work.db.ingest(work.terms(*(f"T{n}|{name}" for n, name in enumerate(names))))
    assert work.column("SELECT term FROM terms ORDER BY concept_id") == names * 2


@pytest.mark.parametrize("bad", ["C2|ENG|short|\n", atom("C2", "a|b"), atom("C2", "x")[:-1] + "extra\n"])
def test_wrong_number_of_fields(work, bad):
    with pytest.raises(MedsenseError, match=r"MRCONSO\.RRF, line 2: expected 18 fields"):
        work.db.ingest(work.file("MRCONSO.RRF", atom("C1", "fine") + bad))


def test_suppressed_rows_are_left_out_everywhere(work):
    work.file("u/MRCONSO.RRF", "".join(atom("C1", f"name {flag}", suppress=flag) for flag in "NOEY"))
    work.file("u/MRREL.RRF", "".join(relation("C1", "RO", f"C{flag}", flag) for flag in "NOEY"))
    work.file("u/MRDEF.RRF", "C1|A1|AT1||MSH|obsolete|O||\nC1|A1|AT1||XYZ|usable|N||\n")
    work.db.ingest(work.folder / "u")
    assert work.rows("SELECT term, related_id, definition FROM terms, relations, concepts") == [
        ("name N", "CN", "usable")
    ]


RRF = {
    "MRCONSO.RRF": atom("C1", "Cold", source="MSH", kind="MH", code="D000001")
    + atom("C1", "Schnupfen", "GER", "MSHGER")
    + atom("C2", "Infection", aui="A2")
    + atom("C3", "Disease", aui="A3"),
    "MRREL.RRF": relation("C1", "PAR", "C2") + relation("C1", "SY", "C1"),
    "MRCOC.RRF": cooccurrence("C1", "C3", 4) + cooccurrence("C3", "C1", 4) + cooccurrence("C1", "", 9, "LQ"),
    "MRSTY.RRF": "C1|T047|B2|Disease or Syndrome|AT1||\n",
    "MRDEF.RRF": "C1|A1|AT1||MSH|A viral illness.|N||\n",
}
ORF = {
    "MRCON": "C1|ENG|P|L1|PF|S1|Cold|0|\r\nC1|GER|P|L2|PF|S2|Schnupfen|0|\r\nC1|ENG|s|L9|PF|S9|hidden|0|\r\n"
    "C2|ENG|P|L3|PF|S3|Infection|0|\r\nC3|ENG|P|L4|PF|S4|Disease|0|\r\n",
    "MRSO": "C1|L1|S1|MSH2001|MH|D000001|0|\nC1|L2|S2|DMD2001|MH|D000001|0|\nC2|L3|S3|NCI|PT|X|0|\n",
    "MRREL": "C1|PAR|C2||NCI|NCI||\n",
    "MRCOC": "C1|C3|MED|L|4||\n",
    "MRCXT": "C1|S1|NCI|X|1|ANC|1|Disease|C3||||\nC1|S1|NCI|X|1|ANC|2|Infection|C2||||\n",
    "MRSTY": "C1|T047|Disease or Syndrome|\n",
    "MRDEF": "C1|MSH2001|A viral illness.|\n",
}
LAYOUTS = [
    RRF | {"MRHIER.RRF": "C1|A1|1|A2|NCI||A3.A2|||\n"},
    RRF | {"MRCXT.RRF": context("C1", "ANC", "C3", 1) + context("C1", "ANC", "C2", 2) + context("C1", "CCP", "C1")},
    ORF,
]


def write_umls(work, files):
    for name, content in files.items():
        work.file(f"umls/{name}.gz", gzip.compress(content.encode()))
    return work.folder / "umls"


@pytest.mark.parametrize("files", LAYOUTS, ids=["MRHIER", "MRCXT", "ORF"])
def test_both_layouts_give_the_same_views(work, files):
    work.db.ingest(work.file("p.xml", pubmed(citation(1, after=indexed("D000001")))))
    work.db.ingest(write_umls(work, files))
    assert work.rows("SELECT name, definition FROM concepts WHERE concept_id = 'C1'") == [("Cold", "A viral illness.")]
    assert work.rows("SELECT term, lang FROM terms WHERE concept_id = 'C1' ORDER BY 1") == [
        ("Cold", "en"),
        ("Schnupfen", "de"),
    ]
    assert work.rows("FROM relations") == [("C1", "PAR", "C2", "NCI")]
    assert work.rows("FROM ancestors ORDER BY ALL") == [("C1", "C2", 1), ("C1", "C3", 2)]
    assert work.rows("FROM cooccurrences ORDER BY ALL") == [("C1", "C3", 4), ("C3", "C1", 4)]
    assert work.rows("FROM semantic_types") == [("C1", "T047", "Disease or Syndrome")]
    assert work.column("SELECT concept_id FROM headings") == ["C1"]


@pytest.mark.parametrize("files", [RRF, ORF], ids=["RRF", "ORF"])
def test_filters(work, files):
    work.db.ingest(write_umls(work, files), vocabularies="msh")
    assert work.column("SELECT term FROM terms") == ["Cold"]
    work.db.ingest(work.folder / "umls", term_languages="GER")
    assert work.column("SELECT term FROM terms") == ["Schnupfen"]


MESH = mesh(
    descriptor("D000002", "C01", "Infections"),
    descriptor("D000001", "C01.1", "Common Cold", "Cold", note="A viral illness.\n  "),
    descriptor("D000003", "C01.1.5", "Summer Cold"),
)


def test_mesh(work):
    work.db.ingest(work.file("d.xml", MESH), work.file("s.xml", supplement("C000009", "coldamine", "D000001")))
    assert work.rows("FROM concepts WHERE concept_id <= 'D000001' ORDER BY 1") == [
        ("C000009", "coldamine", None, "MSH"),
        ("D000001", "Common Cold", "A viral illness.", "MSH"),
    ]
    assert work.rows("SELECT relation, related_id FROM relations WHERE concept_id = 'D000001' ORDER BY 1") == [
        ("CHD", "D000003"),
        ("PAR", "D000002"),
        ("RN", "C000009"),
    ]
    assert work.rows("FROM ancestors WHERE distance = 2") == [("D000003", "D000002", 2)]


def test_mesh_record_and_umls_concept_are_one_candidate(work):
    work.db.ingest(work.file("d.xml", MESH), work.terms("D000001|sniffles"), work.documents("A cold, or sniffles."))
    work.db.ingest(write_umls(work, RRF))
    work.db.wsd()
    assert work.rows("SELECT text, concept_id, senses FROM annotations ORDER BY 1") == [
        ("cold", "C1", 1),
        ("sniffles", "C1", 1),
    ]


def test_term_table_adds_names_without_renaming(work):
    work.db.ingest(work.terms("D000001|a much longer other name"), work.file("d.xml", MESH))
    assert work.column("SELECT name FROM concepts WHERE concept_id = 'D000001'") == ["Common Cold"]


def test_cooccurrences_are_counted_from_headings(work):
    records = [citation(n, after=indexed("D000001", "D000002")) for n in (1, 2)]
    work.db.ingest(work.file("p.xml", pubmed(*records, citation(3, after=indexed("D000001")))))
    assert work.rows("FROM cooccurrences ORDER BY ALL") == [("D000001", "D000002", 2), ("D000002", "D000001", 2)]


def test_the_size_of_the_batches_changes_nothing(new_workspace, monkeypatch):
    words = ["kidney", "Diseases", "COLD", "cold", "Eisen", "tumor, renal", "IL-2", "failure"]
    atoms = [
        atom(f"C{n * 37 % 700}", f"{words[n % 8]} {words[n // 8 % 8]}" if n % 3 else words[n % 8], aui=f"A{n}")
        for n in range(2000)
    ]
    atoms.append(atom("C5", "Cold", source="MSH", kind="MH", code="D000001"))
    tables = ("terms", "concepts", "lexicon", "glosses", "names", "name_filter", "german_words")

    def build():
        work = new_workspace()
        work.db.ingest(
            work.file("MRCONSO.RRF", "".join(atoms)),
            work.file("desc.xml", mesh(descriptor("D000001", "C01", "Cold", "Coryza", note="A viral illness."))),
            work.terms("C699|Eis", "C0|Eisen||A metal."),
        )
        rows = {table: work.rows(f"FROM stored.{table} ORDER BY ALL") for table in tables}
        return rows, [len(list(work.db.path.glob(f"data/{table}/*"))) for table in ("terms", "lexicon")]

    whole, files = build()
    assert files == [1, 1]
    monkeypatch.setattr("medsense.ingest.terminology.naming._NAMES_A_PART", 300)
    monkeypatch.setattr("medsense.ingest.terminology.sorting._ROWS_A_PART", 300)
    monkeypatch.setattr("medsense.ingest.terminology.lexicon._VARIANTS_A_BATCH", 100)
    monkeypatch.setattr("medsense.ingest.terminology.keying._BATCH_BYTES", 2000)
    in_batches, files = build()
    assert min(files) > 2
    assert in_batches == whole


def test_a_terminology_without_a_usable_name(work):
    work.db.ingest(work.terms("X|" + "long " * 100))
    assert work.rows("SELECT concept_id, (SELECT count(*) FROM stored.lexicon) FROM concepts") == [("X", 0)]
