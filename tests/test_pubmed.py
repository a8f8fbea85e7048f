import gzip
import itertools

import pytest
from samples import citation, indexed, pubmed

from medsense import MedsenseError
from medsense.ingest import xml_records


def text_of(work, **fields):
    work.db.ingest(work.file("a.xml", pubmed(citation(1, **fields))))
    return work.column("SELECT text FROM documents")[0]


@pytest.mark.parametrize(
    ("marked_up", "text"),
    [
        ("We grew <i>E. coli</i> in CO<sub>2</sub>.", "We grew E. coli in CO2."),
        ("10<sup>6</sup> cells, 10<sup>-3</sup> M Ca<sup>2+</sup>", "10^6 cells, 10^-3 M Ca2+"),
        ("<i>E.</i> <i>coli</i> &amp; α", "E. coli & α"),
    ],
)
def test_markup(work, marked_up, text):
    assert text_of(work, title=marked_up) == text


def test_structured_abstract_keeps_labels_apart(work):
    abstract = '<AbstractText Label="AIM">First</AbstractText><AbstractText Label="">Second.</AbstractText>'
    assert text_of(work, abstract=abstract) == "A title. First Second."
    assert work.rows("SELECT label, start_char, end_char FROM sections ORDER BY 2") == [("AIM", 9, 14), (None, 15, 22)]


def test_journal_year_and_headings(work):
    headings = indexed("D000001").replace("</MeshHeading>", '<QualifierName MajorTopicYN="Y"/></MeshHeading>')
    text_of(work, date="<MedlineDate>Winter 1998-1999</MedlineDate>", after=headings)
    assert work.rows("SELECT corpus, doc_id, subdomain, year FROM documents") == [("pubmed", "1", "J Test", 1998)]
    assert work.rows("SELECT concept_id, major FROM headings") == [("D000001", True)]


GERMAN = {
    "inside": "<Language>ger</Language><VernacularTitle>Ein Titel.</VernacularTitle>",
    "after": '<OtherAbstract Language="ger"><AbstractText>Der Text.</AbstractText></OtherAbstract>',
}


def test_translation_is_a_linked_document(work):
    text_of(work, **GERMAN)
    assert work.rows("SELECT doc_id, lang, text, translation_of FROM documents ORDER BY 1") == [
        ("1", "en", "A title.", None),
        ("1:de", "de", "Ein Titel. Der Text.", "1"),
    ]


def test_book_and_old_root(work):
    book = "<PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle>A Book</BookTitle><PubDate><Year>2010"
    old = "<MedlineCitationSet><MedlineCitation><PMID>6</PMID></MedlineCitation></MedlineCitationSet>"
    work.db.ingest(
        work.file("a.xml", pubmed(f"{book}</Year></PubDate></Book></BookDocument></PubmedBookArticle>")),
        work.file("b.xml", old),
    )
    assert work.rows("SELECT doc_id, text, year FROM documents ORDER BY 1") == [("5", "A Book", 2010), ("6", "", None)]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_updates_apply_in_file_order_whatever_the_order_of_commands(work, order):
    files = [
        pubmed(citation(7, "Old aspirin.", **GERMAN), citation(8, "Aspirin.", after=indexed("D000001")), citation(9)),
        pubmed(citation(7, "New."), deleted=[8, 9]),
        pubmed(citation(9, "Back again.")),
    ]
    for index in order:
        work.db.ingest(work.file(f"pubmed26n{index + 9}.xml", files[index]))
    assert work.rows("SELECT doc_id, text FROM documents ORDER BY 1") == [("7", "New."), ("9", "Back again.")]
    assert work.rows("FROM headings") == []


def test_deleting_hides_mentions_and_removing_the_update_restores_the_record(work):
    work.db.ingest(work.terms("A|aspirin"), work.file("1.xml", pubmed(citation(7, "Aspirin."))))
    work.db.wsd()
    work.db.ingest(work.file("2.xml", pubmed(deleted=[7])))
    assert [work.rows(f"FROM {view}") for view in ("documents", "annotations", "candidates", "tokens")] == [[]] * 4
    work.db.remove("2.xml")
    assert work.column("SELECT text FROM documents") == ["Aspirin."]


def test_highest_version_counts(work):
    work.db.ingest(work.file("a.xml", pubmed(citation(7, "Second.", version=2), citation(7, "First."))))
    assert work.column("SELECT text FROM documents") == ["Second."]


def test_half_a_file_changes_nothing(work):
    work.db.ingest(work.file("1.xml", pubmed(citation(1))))
    whole = gzip.compress(pubmed(*map(citation, range(2, 3000))).encode())
    with pytest.raises(MedsenseError, match=r"half\.xml\.gz.*cut short"):
        work.db.ingest(work.file("2.xml", pubmed(citation(2))), work.file("half.xml.gz", whole[: len(whole) // 2]))
    assert work.column("SELECT doc_id FROM documents") == ["1"]
    assert len(list(work.db.path.glob("data/documents/*"))) == 1


def test_broken_xml_names_its_line(work):
    content = pubmed(citation(1), citation(2, "<b>unclosed"))
    line = content[: content.index("unclosed")].count("\n") + 1
    with pytest.raises(MedsenseError, match=rf"a\.xml, line {line}: is not well-formed"):
        work.db.ingest(work.file("a.xml", content))


def test_entities_and_dtds_are_not_loaded(work):
    secret, dtd = work.file("secret", "SECRET"), work.file("broken.dtd", "not a DTD")
    declaration = f'<!DOCTYPE PubmedArticleSet SYSTEM "{dtd}" [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    work.db.ingest(work.file("a.xml", f"{declaration}<PubmedArticleSet>{citation(1, 'a &e; b')}</PubmedArticleSet>"))
    assert work.column("SELECT text FROM documents") == ["a &e; b"]


def test_an_empty_unread_element_does_not_swallow_the_next_record(work):
    work.db.ingest(work.file("a.xml", pubmed(citation(1, inside='<AuthorList Type="editors"/>'), citation(2))))
    assert work.column("SELECT doc_id FROM documents ORDER BY ALL") == ["1", "2"]


def test_records_are_whole_when_they_are_read_and_inner_ones_come_first(work, monkeypatch):
    monkeypatch.setattr(xml_records, "_BLOCK_BYTES", 7)
    path = work.file("a.xml", "<all><a>one<b>two</b>three</a><a>four<c>five</c></a></all>")
    read = [(record.text, [child.tag for child in record]) for record in xml_records.xml_records(path, "a", "b")]
    assert read == [("two", []), ("one", ["b"]), ("four", ["c"])]
