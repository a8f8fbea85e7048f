"""PubMed XML: baseline and update files, E-utilities results, and the older MedlineCitationSet."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from medsense.ingest.corpora.records import Deletion, Document, Record, titled, year_in
from medsense.ingest.files import Input
from medsense.ingest.languages import language_code
from medsense.ingest.xml_records import text_of, xml_records
from medsense.schema.errors import bad_input

Sections = list[tuple[str | None, str]]

_DELETIONS = ("DeleteCitation", "DeleteDocument")
_UNREAD = ("PubmedData", "AuthorList")  # two thirds of a file


def read_pubmed(source: Input) -> Iterator[Record]:
    for element in xml_records(source.path, "MedlineCitation", "BookDocument", *_DELETIONS, unread=_UNREAD):
        try:
            if element.tag in _DELETIONS:
                for pmid in element.iterchildren("PMID"):
                    version = pmid.get("Version")
                    yield Deletion(_pmid(pmid), int(version) if version else None)
            else:
                yield from _documents(element)
        except ValueError as error:
            raise bad_input(source.path, element.sourceline, str(error)) from None


def _documents(citation: Any) -> Iterator[Document]:
    """The record, then its text in each other language."""
    fields = _children(citation)
    article = _children(fields["Article"]) if "Article" in fields else fields
    pmid = _pmid(fields.get("PMID"))
    publication = article.get("Journal", article.get("Book"))
    venue = _children(publication)
    title = text_of(article.get("ArticleTitle")) or text_of(venue.get("BookTitle"))
    if title.lower().rstrip(".") == "[not available]":
        title = ""
    abstracts: dict[str, Sections] = {"en": _sections(article.get("Abstract"))}
    if "OtherAbstract" in fields:
        for other in citation.iterchildren("OtherAbstract"):
            abstracts.setdefault(language_code(other.get("Language", "eng")), []).extend(_sections(other))
    titles = {"en": title}
    if vernacular := text_of(article.get("VernacularTitle")):
        languages = [language_code(text_of(element)) for element in citation.iter("Language")]
        titles[next((lang for lang in (*languages, *abstracts) if lang != "en"), "und")] = vernacular

    journal = _children(fields.get("MedlineJournalInfo")).get("MedlineTA")
    subdomain = text_of(journal) or text_of(venue.get("Title")) or text_of(venue.get("BookTitle"))
    date = None if publication is None else next(publication.iter("PubDate"), None)
    year = None if date is None else year_in(" ".join([part.text or "" for part in date]))
    version = int(fields["PMID"].get("Version") or 1)
    revised = _date(*map(text_of, fields.get("DateRevised", ())))
    for lang in {**titles, **abstracts}:
        is_main = lang == "en"
        document = titled(pmid, titles.get(lang, ""), abstracts.get(lang, []))
        document.lang, document.subdomain, document.year = lang, subdomain, year
        document.version, document.revised, document.line = version, revised, citation.sourceline
        if not is_main:
            document.as_translation()
        elif "MeshHeadingList" in fields:
            document.headings = _headings(fields["MeshHeadingList"])
        if is_main or document.text:
            yield document


def _children(element: Any) -> dict[str, Any]:
    # Faster than a `find` for each field.
    return {} if element is None else {child.tag: child for child in element}


def _pmid(element: Any) -> str:
    if pmid := text_of(element):
        return pmid
    raise ValueError("the record has no PMID")


def _sections(abstract: Any) -> Sections:
    if abstract is None:
        return []
    return [(section.get("Label"), text_of(section)) for section in abstract.iterchildren("AbstractText")]


@lru_cache(maxsize=1 << 14)
def _date(*parts: str) -> int | None:
    if len(parts) != 3 or not "".join(parts).isdecimal():
        return None
    year, month, day = map(int, parts)
    return year * 10_000 + month * 100 + day


def _headings(heading_list: Any) -> list[tuple[str, bool]]:
    headings = []
    # Attributes are named in bytes, which spares lxml encoding them each time.
    for name in heading_list.iter("DescriptorName", "QualifierName"):
        major = name.get(b"MajorTopicYN") == "Y"
        if name.tag == "DescriptorName":
            headings.append((name.get(b"UI") or text_of(name), major))
        elif major and headings:
            headings[-1] = (headings[-1][0], True)
    return headings
