import datetime
import gzip
import io
import json
import tarfile
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from samples import atom, cooccurrence

from medsense import MedsenseError
from medsense.ingest import archives, files

GOLD = "SELECT start_char, end_char, concept_id, fragments FROM gold ORDER BY ALL"


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize(("second", "aspirin"), [(8, 10), (9, 12)], ids=["characters", "bytes"])
def test_bioc_in_either_unit(work, second, aspirin):
    annotation = {"infons": {"MESH": "D1"}, "text": "aspirin", "locations": [{"offset": aspirin, "length": 7}]}
    passages = [
        {"offset": 0, "text": "α-wave.", "infons": {"type": "title"}},
        {"offset": second, "sentences": [{"offset": second, "text": "β aspirin", "annotations": [annotation]}]},
    ]
    xml = f"""<collection><document><id>1</id>
        <passage><infon key="type">title</infon><offset>0</offset><text>α-wave.</text></passage>
        <passage><offset>{second}</offset><text>β aspirin</text>
        <annotation id="a"><infon key="identifier">MESH:D1</infon>
        <location offset="{aspirin}" length="7"/><text>aspirin</text></annotation></passage></document></collection>"""
    work.db.ingest(work.file("a.json", json.dumps({"documents": [{"id": "1", "passages": passages}]})))
    work.db.ingest(work.file("b.xml", xml))
    assert work.rows("SELECT title, text FROM documents") == [("α-wave.", "α-wave. β aspirin")] * 2
    assert work.rows(GOLD) == [(10, 17, "D1", None)] * 2
    with pytest.raises(MedsenseError, match=r"c\.xml, line 1: document '1'.*not at its offset"):
        work.db.ingest(work.file("c.xml", xml.replace("<text>aspirin", "<text>heroin!")))


def test_jats(work):
    article = """<article><front><journal-meta><journal-title>J Test</journal-title></journal-meta><article-meta>
        <article-id pub-id-type="pmc">77</article-id><title-group><article-title>CO<sub>2</sub> rises</article-title>
        <trans-title-group xml:lang="de"><trans-title>CO2 steigt</trans-title></trans-title-group></title-group>
        <pub-date><year>2020</year></pub-date><abstract><p>In short.</p></abstract>
        <trans-abstract xml:lang="de"><p>Kurz.</p></trans-abstract></article-meta></front>
        <body><sec><title>Methods</title><p>We <fig><caption><p>A figure.</p></caption></fig>measured.</p></sec></body>
        <back><ref-list><ref><article-title>Cited</article-title></ref></ref-list></back></article>"""
    work.db.ingest(work.file("a.nxml", article))
    assert work.rows("SELECT doc_id, lang, subdomain, year, text, translation_of FROM documents ORDER BY 1") == [
        ("PMC77", "en", "J Test", 2020, "CO2 rises In short. We measured.", None),
        ("PMC77:de", "de", "J Test", 2020, "CO2 steigt Kurz.", "PMC77"),
    ]
    assert work.column("SELECT label FROM sections WHERE start_char = 20") == ["Methods"]


def test_brat_keeps_line_ends_and_fragments(work):
    work.file("set/a.txt", "One.\r\nbreast or lung cancer")
    lines = ["T1\tDisease 6 12;21 27\tbreast cancer", "N1\tReference T1 MeSH:D1\tname", "T2\tX 0 3\tOne", "R1\tR a b"]
    work.file("set/a.ann", "\r\n".join(lines))
    work.db.ingest(work.folder / "set")
    assert work.rows(GOLD) == [(0, 3, None, None), (6, 27, "D1", "6 12;21 27")]
    work.file("set/a.txt", "One.\nbreast or lung cancer")
    with pytest.raises(MedsenseError, match=r"a\.ann, line 1: .*line ends"):
        work.db.ingest(work.folder / "set")


def test_pubtator_parts(work):
    work.db.ingest(work.file("a.txt", "1|t|a or b pain\n1\t0\t11\ta or b pain\tDisease\tD1|D2\ta pain|b pain\n"))
    assert work.rows("SELECT concept_id, part FROM gold ORDER BY 1") == [("D1", "a pain"), ("D2", "b pain")]


def test_xlsx_and_parquet(work):
    book = openpyxl.Workbook()
    for row in (["My study"], [], ["ID", "Text", "Date"], [7.0, "One.", datetime.date(2019, 3, 1)], [None]):
        book.active.append(row)
    book.create_sheet("Notes").append(["no table"])
    book.save(work.folder / "a.xlsx")
    pq.write_table(pa.table({"id": [7], "text": ["One."], "year": [2019]}), work.folder / "b.parquet")
    pq.write_table(pa.table({"concept_id": ["A"], "term": ["NA"]}), work.folder / "c.parquet")
    report = work.db.ingest(*(work.folder / name for name in ("a.xlsx", "b.parquet", "c.parquet")))
    assert work.rows("SELECT doc_id, text, year FROM documents") == [("7", "One.", 2019)] * 2
    assert work.column("SELECT term FROM terms") == ["NA"]
    assert "sheet 'Notes'" in report.skipped[0][1]
    with pytest.raises(MedsenseError, match=r"d\.xlsx: cannot be read"):
        work.db.ingest(work.file("d.xlsx", "not a workbook"))


def test_mesh_ascii(work):
    record = "*NEWRECORD\nMH = Pain\nENTRY = Ache|T184|NON|EQV|abcd\nPRINT ENTRY = A = B\nMN = C23\nMS = Hurts.\n"
    work.db.ingest(
        work.file("d2014.bin", f"{record}UI = D000001\n\n*NEWRECORD\nMH = Colic\nMN = C23.1\nUI = D000002\n")
    )
    assert work.column("SELECT term FROM terms ORDER BY 1") == ["A = B", "Ache", "Colic", "Pain"]
    assert work.rows("FROM ancestors") == [("D000002", "D000001", 1)]


def test_obo(work):
    content = r"""format-version: 1.4
        [Term]
        id: X:1
        name: heart\Wattack {source="a"} ! a comment
        def: "A \"sudden\" event! Really." [ref:1]
        synonym: "MI" EXACT abbreviation []
        synonym: "heart trouble" BROAD []
        exact_synonym: "infarct" []
        is_a: X:2 ! parent
        relationship: part_of X:9
        [Term]
        id: X:2
        name: disease
        is_a: X:3
        [Term]
        id: X:4
        name: gone
        is_obsolete: true
        [Typedef]
        id: part_of
        name: part of
    """
    report = work.db.ingest(work.file("x.obo", content))
    assert work.rows("SELECT name, definition FROM concepts ORDER BY concept_id") == [
        ("heart attack", 'A "sudden" event! Really.'),
        ("disease", None),
    ]
    assert work.column("SELECT term FROM terms WHERE concept_id = 'X:1' ORDER BY 1") == [
        "MI",
        "heart attack",
        "infarct",
    ]
    assert work.rows("FROM ancestors WHERE concept_id = 'X:1' ORDER BY 3") == [("X:1", "X:2", 1), ("X:1", "X:3", 2)]
    assert report.loaded[0].counts["obsolete terms left out"] == 1


@pytest.mark.parametrize("header", ["", "DUI1|CUI1|DUI2|CUI2|Freq|StarFreq(COF)|Year|TimeFrame(SAB)\n"])
def test_cooccurrence_summary_sums_years_in_both_orders(work, header):
    rows = "D000001|C1|D000002|C2|3|1|2001|MBD\nD000002|C2|D000001|C1|4|0|2002|MED\n"
    work.db.ingest(work.file("summary_CoOccurs_2024.txt.gz", gzip.compress((header + rows).encode())))
    assert work.rows("FROM cooccurrences ORDER BY 1") == [("D000001", "D000002", 7), ("D000002", "D000001", 7)]


def test_semantic_network(work):
    work.file(
        "net/SRDEF",
        "STY|T001|Organism|A1|Alive.||||orgm||\nSTY|T002|Plant|A1.1|Green.||||plnt||\nRL|T186|isa|H||||||x|\n",
    )
    work.file("net/SRSTRE1", "T002|T186|T001|\n")
    work.file("net/SRSTR", "Plant|isa|Organism|D|\nOrganism|isa||D|\nPlant|eats|Organism|B|\n")
    work.db.ingest(work.folder / "net")
    assert work.rows("FROM semantic_network") == [("Plant", "isa", "Organism")]


def test_a_release_zip_with_split_parts_and_retired_cuis(work):
    names = (atom("C1", "Gefäß") + atom("C2", "zinc")).encode()
    cut = names.index("ä".encode()) + 1
    first = {"2025AB/META/MRCONSO.RRF.aa.gz": gzip.compress(names[:cut]), "2025AB/META/MRSAT.RRF.aa.gz": "unread"}
    second = {
        "2025AB/META/MRCONSO.RRF.ab.gz": gzip.compress(names[cut:]),
        "2025AB/META/MRCUI.RRF.gz": gzip.compress(b"C9|2001AA|SY|||C1|Y|\nC8|2001AA|DEL|||||\n"),
        "2025AB/META/MRCOC.RRF": cooccurrence("C9", "C2", 5),
    }
    members = {"full/2025ab-1-meta.nlm": zipped(first), "full/2025ab-2-meta.nlm": zipped(second), "full/mmsys.zip": ""}
    release = work.file("umls-2025AB-full.zip", zipped(members))
    report = work.db.ingest(release)
    assert work.column("SELECT term FROM terms ORDER BY 1") == ["Gefäß", "zinc"]
    assert work.rows("FROM cooccurrences WHERE related_id = 'C2'") == [("C1", "C2", 5)]
    assert all(source.path.startswith(str(release)) for source in report.loaded)
    assert work.db.ingest(release).loaded == []
    assert len(work.db.remove(str(release))) == 3


def test_a_missing_part_is_named(work):
    work.file("u/MRCONSO.RRF.ac", atom("C2", "b"))
    with pytest.raises(MedsenseError, match=r"part \.ab is missing"):
        work.db.ingest(work.file("u/MRCONSO.RRF.aa", atom("C1", "a")))


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"../out.txt": "x"}, "leads outside"),
        ({"/out.txt": "x"}, "leads outside"),
        ({"big.txt": "a" * 2_000_000}, "over 200 times"),
        ({"in.zip": zipped({"big.txt": "a" * 2_000_000})}, "over 200 times"),
        ({"sub/bad.csv": "id,text\n1,a,b\n"}, r"a\.zip/sub/bad\.csv, line 2"),
    ],
)
def test_bad_archives(work, monkeypatch, members, message):
    monkeypatch.setattr(archives, "_ALWAYS_ALLOWED_BYTES", 1000)
    with pytest.raises(MedsenseError, match=message):
        work.db.ingest(work.file("a.zip", zipped(members)))
    assert [path.name for path in work.folder.iterdir()] == ["a.zip"]


def test_links_in_a_tar_are_not_followed(work):
    with tarfile.open(work.folder / "notes.tar.gz", "w:gz") as archive:
        archive.add(work.file("a.txt", "Inside."), "a.txt")
        link = tarfile.TarInfo("b.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(work.file("secret.txt", "Outside."))
        archive.addfile(link)
    work.db.ingest(work.folder / "notes.tar.gz")
    assert work.rows("SELECT corpus, doc_id, text FROM documents") == [("notes", "a", "Inside.")]


def test_an_endless_line_is_refused(work, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_CHARACTERS", 1000)
    with pytest.raises(MedsenseError, match="line 2: is longer than the limit"):
        work.db.ingest(work.file("a.csv.gz", gzip.compress(b"id,text\n1," + b"a" * 5000)))
