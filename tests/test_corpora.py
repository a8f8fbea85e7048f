import bz2
import gzip
import lzma

import pytest
from samples import arff, descriptor, mesh

from medsense import MedsenseError

CLEAN = 'id,title,abstract\n1,Pain.,"Aspirin helps, mostly."\n2,Fever.,\n'
DOCUMENTS = [("1", "Pain.", "Pain. Aspirin helps, mostly."), ("2", "Fever.", "Fever.")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.csv", "\ufeffID;Title;Abstract\r\n1;Pain.;Aspirin helps, mostly.\r\n;;\r\n\r\n2;Fever.;\r\n"),
        ("a.csv", f"My export,,\n\n{CLEAN}"),
        ("a.csv", f"sep=,\n{CLEAN}"),
        ("a.csv", CLEAN.replace("\n", "\r")),
        ("a.txt", "id\ttitle\tabstract\n1\tPain.\tAspirin helps, mostly.\n2\tFever.\n"),
        ("A.CSV.GZ", gzip.compress(CLEAN.encode())),
        ("a.csv.bz2", bz2.compress(CLEAN.encode())),
        ("a.csv.xz", lzma.compress(CLEAN.encode())),
        ("a", '{"id": 1, "Title": "Pain.", "abstract": "Aspirin helps, mostly."}\n\n{"id": "2", "title": "Fever."}'),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_tables_as_people_save_them(work, name, content):
    work.db.ingest(work.file(name, content))
    assert work.rows("SELECT doc_id, title, text FROM documents ORDER BY 1") == DOCUMENTS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,fine\n2,one, two\n", r"a\.csv, line 3: has 3 fields"),
        ("a.csv", 'id,text\n1,"never closed\n2,b\n', r"a\.csv, line 2: a quotation mark"),
        ("a.csv", "id,text\n,orphan\n", "line 2: the id is empty"),
        ("a.csv", "key,text\n1,a\n", "--id-column"),
        ("a.csv", "id,body\n1,a\n", "--text-column"),
        ("a.csv", "id,text,Text\n1,a,b\n", "occurs twice"),
        ("a.csv", "id,text\n1,a\n1,b\n", r"a\.csv, line 3: .* already has a document '1'.*line 2"),
        ("a.csv", "id,text\n1,a\n2,Gefäße\n".encode("cp1252"), r"a\.csv, line 3: is not UTF-8.*--encoding"),
        ("a.jsonl", '{"id": 1, "text": "a"}\n{"id": 2,\n', r"a\.jsonl, line 2: expected one JSON object"),
        ("a.jsonl", '{"id": 1, "text": ["a"]}', "line 1: text must be text"),
        ("a.jsonl", '{"id": 1, "text": "\\ud800"}', "line 1: .*surrogate"),
        ("a.jsonl", "[" * 100_000, "line 1"),
        ("a.csv", "id,text\n1,broken\nline\n", "line 3: has one field only"),
        ("a.csv", "id,text,lang\n1,a,Klingon\n", "line 2: 'Klingon' is no language"),
        ("a.csv", "id,text,date\n1,a,03/04/01\n", "line 2: found no four-digit year"),
        ("a.pubtator", "1|t|A \n1|a|b c\n1\t2\t3\tb\tX\tD1\n1\t4\t5\tc\tX\tD1", "line 4: 'c' is not at 4-5"),
        ("a.bin", "\x00\x01", "not of a known format"),
        ("a.pubtator", "1|t|Pain.\n1\t0\t99\tx\tDisease\tD1\n", "line 2: the span 0-99"),
        ("a.arff", arff(["A", "B"], (1, "no mark", 1)), "line 6: no term is marked"),
        ("a.arff", arff(["A", "B"], (1, "<e>a</e>", 3)), "line 6: the class M3"),
    ],
    ids=lambda value: "",
)
def test_bad_input_is_named_and_leaves_no_database(work, name, content, message):
    with pytest.raises(MedsenseError, match=message):
        work.db.ingest(work.file(name, content))
    assert not work.db.path.exists()


def test_dates_and_languages_as_people_type_them(work):
    rows = ["2001-03-04,EN", "4.3.2001,english.", "Mar 2001,en_GB", "36954,NA", "20010304,", "2001.0,eng"]
    work.db.ingest(work.file("a.csv", "id,text,date,lang\n" + "".join(f"{n},a,{r}\n" for n, r in enumerate(rows))))
    assert work.rows("SELECT year, lang FROM documents") == [(2001, "en")] * len(rows)


def test_named_columns_headings_and_ids_to_leave_out(work):
    table = work.file("t.csv", "row,key,body,keywords\n1,10,Kept.,*Pain/therapy; Unknown\n2,11,Dropped.,Pain\n")
    ids = work.file("ids.txt", "PMID\n11\n")
    report = work.db.ingest(table, id_column="key", text_column="body", headings_column="keywords", leave_out=[ids])
    work.db.ingest(work.file("mesh.xml", mesh(descriptor("D000001", "C01", "Pain"))))
    assert report.loaded[0].counts == {"documents": 1, "left out": 1}
    assert work.rows("SELECT corpus, doc_id, subdomain, text FROM documents") == [("t", "10", "t", "Kept.")]
    assert work.rows("SELECT concept_id, major FROM headings ORDER BY 1") == [("D000001", True), (None, False)]


def test_plain_text_is_kept_exactly(work):
    work.file("notes/a/1.txt", "One.\r\n\r\n")
    work.file("notes/b/1.txt", "Die Niere ist groß.")
    work.file("notes/photo.png", b"\x89PNG")
    report = work.db.ingest(work.folder / "notes")
    assert work.rows("SELECT corpus, doc_id, lang, text FROM documents ORDER BY 2") == [
        ("notes", "a/1", "en", "One.\r\n\r\n"),
        ("notes", "b/1", "de", "Die Niere ist groß."),
    ]
    assert [(path.name, reason) for path, reason in report.skipped] == [("photo.png", "not a known format")]


def test_files_of_one_name_do_not_overwrite_each_other(work):
    work.db.ingest(work.file("a/1.txt", "One."))
    with pytest.raises(MedsenseError, match="already has a document"):
        work.db.ingest(work.file("b/1.txt", "Other."))
    assert work.column("SELECT text FROM documents") == ["One."]


def test_options_override_the_file(work):
    path = work.file("a.csv", "id,text,lang,subdomain\n1,Gefäße,en,x\n".encode("cp1252"))
    work.db.ingest(path, encoding="cp1252", lang="German", subdomain="y", corpus="c")
    assert work.rows("SELECT corpus, lang, subdomain, text FROM documents") == [("c", "de", "y", "Gefäße")]


def test_a_file_loads_once_and_replaces_its_earlier_state(work):
    path = work.documents("One.", "Two.")
    work.db.ingest(path, path)
    assert work.db.ingest(path).skipped == [(path, "already loaded")]
    assert len(work.db.ingest(work.documents("New.")).replaced) == 1
    assert work.column("SELECT text FROM documents") == ["New."]


def test_ohsumed(work):
    record = ".I 1\n.U\n87000001\n.S\nAm J Test 8703; 1(2):3\n.M\nAlpha/*; Beta, Gamma/DT.\n.T\nTitle.\n.W\nBody.\n"
    work.db.ingest(work.file("ohsumed.87", record + ".I 2\n.U\n87000002\n.T\nAlone.\n"))
    assert work.rows("SELECT doc_id, subdomain, year, text FROM documents ORDER BY 1") == [
        ("87000001", "Am J Test", 1987, "Title. Body."),
        ("87000002", "ohsumed", None, "Alone."),
    ]
    assert work.rows("SELECT heading, major FROM headings ORDER BY 1") == [("Alpha", True), ("Beta, Gamma", False)]


def test_nbib_continuations(work):
    lines = ["PMID- 3", "DP  - 2017 Apr", "TI  - A", "      title.", "AB  - One", "      ", "      two."]
    work.db.ingest(work.file("export.txt", "\r\n".join([*lines, "MH  - Long", "      Heading/*drug effects", ""])))
    assert work.rows("SELECT corpus, doc_id, year, text FROM documents") == [("pubmed", "3", 2017, "A title. One two.")]
    assert work.rows("SELECT heading, major FROM headings") == [("Long Heading", True)]


def test_pubtator_with_its_quirks(work):
    record = "1|t|Pain.\n1|a|Aspirin helps.\n1\t6\t13\tAspirin\tChemical\t D1+OMIM:2\n1\t0\t4\tother\tDisease\t-1\n"
    work.db.ingest(work.file("a.pubtator", f"{record}1\tCID\tD1\tD2\n\n{record}"))
    assert work.column("SELECT text[7:13] FROM documents") == ["Aspirin"]
    assert work.rows("SELECT start_char, end_char, concept_id FROM gold ORDER BY ALL") == [
        (0, 4, None),
        (6, 13, "D1"),
        (6, 13, "OMIM:2"),
    ]


def test_lexical_sample_marks_become_mentions_with_the_listed_senses(work):
    work.file("set/heart rate_pmids_tagged.arff", arff(["A", "B"], (5, r"α \"x\" <e>heart rate</e> rose", 2)))
    work.file("set/ER_pmids_tagged.arff", arff(["C", "D"], (5, "The <e>ER</e>β gene", 1)))
    work.db.ingest(work.folder / "set", work.terms("X|heart rate"))
    work.db.wsd()
    assert work.rows("SELECT corpus, doc_id, text FROM documents ORDER BY 1") == [
        ("ER", "5", "The ERβ gene"),
        ("heart rate", "5", 'α "x" heart rate rose'),
    ]
    assert work.rows("SELECT start_char, end_char, concept_id FROM gold ORDER BY 1") == [(4, 6, "C"), (6, 16, "B")]
    assert work.rows("SELECT start_char, end_char, concept_id FROM candidates ORDER BY ALL") == [
        (4, 6, "C"),
        (4, 6, "D"),
        (6, 16, "A"),
        (6, 16, "B"),
    ]
    assert None not in work.column("SELECT concept_id FROM annotations")
