"""PubMed XML: baseline and update files, E-utilities results, and the older MedlineCitationSet."""

from collections.abc import Iterator
from typing import Any

from medsense.ingest.corpora.records import Deletion, Document, Record, titled, year_in
from medsense.ingest.files import Input
from medsense.ingest.languages import language_code
from medsense.ingest.xml_records import xml_records
from medsense.schema.errors import bad_input

Sections = list[tuple[str | None, str]]

_DELETIONS = ("DeleteCitation", "DeleteDocument")
_UNREAD = ("PubmedData", "AuthorList")  # two thirds of a file
_SCRIPT_MARKS = {"sup": "^", "sub": "_"}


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
    title = _text(article.get("ArticleTitle")) or _text(venue.get("BookTitle"))
    if title.lower().rstrip(".") == "[not available]":
        title = ""
    abstracts: dict[str, Sections] = {"en": _sections(article.get("Abstract"))}
    if "OtherAbstract" in fields:
        for other in citation.iterchildren("OtherAbstract"):
            abstracts.setdefault(language_code(other.get("Language", "eng")), []).extend(_sections(other))
    titles = {"en": title}
    if vernacular := _text(article.get("VernacularTitle")):
        languages = [language_code(_text(element)) for element in citation.iter("Language")]
        titles[next((lang for lang in (*languages, *abstracts) if lang != "en"), "und")] = vernacular

    journal = _children(fields.get("MedlineJournalInfo")).get("MedlineTA")
    subdomain = _text(journal) or _text(venue.get("Title")) or _text(venue.get("BookTitle"))
    date = None if publication is None else next(publication.iter("PubDate"), None)
    year = None if date is None else year_in(" ".join([part.text or "" for part in date]))
    version = int(fields["PMID"].get("Version") or 1)
    revised = _date(fields.get("DateRevised"))
    for lang in {**titles, **abstracts}:
        is_main = lang == "en"
        document = titled(pmid if is_main else f"{pmid}:{lang}", titles.get(lang, ""), abstracts.get(lang, []))
        document.lang, document.subdomain, document.year = lang, subdomain, year
        document.version, document.revised, document.line = version, revised, citation.sourceline
        if not is_main:
            document.translation_of = pmid
        elif "MeshHeadingList" in fields:
            document.headings = _headings(fields["MeshHeadingList"])
        if is_main or document.text:
            yield document


def _children(element: Any) -> dict[str, Any]:
    # Faster than a `find` for each field.
    return {} if element is None else {child.tag: child for child in element}


def _pmid(element: Any) -> str:
    if pmid := _text(element):
        return pmid
    raise ValueError("the record has no PMID")


def _text(element: Any) -> str:
    if element is None:
        return ""
    return (_mixed_text(element) if len(element) else element.text or "").strip()


def _mixed_text(element: Any) -> str:
    text: str = element.text or ""
    for child in element:
        inner = _mixed_text(child)
        if isinstance(child.tag, str) and child.tag.endswith("}math"):
            inner = "".join(inner.split())
        # 10<sup>6</sup> must not read 106.
        if text[-1:].isdigit() and inner.lstrip("+-−–")[:1].isdigit():
            inner = _SCRIPT_MARKS.get(child.tag, "") + inner
        text += inner + (child.tail or "")
    return text


def _sections(abstract: Any) -> Sections:
    if abstract is None:
        return []
    return [(section.get("Label"), _text(section)) for section in abstract.iterchildren("AbstractText")]


def _date(element: Any) -> int | None:
    parts = [_text(part) for part in element] if element is not None else []
    if len(parts) != 3 or not "".join(parts).isdecimal():
        return None
    year, month, day = map(int, parts)
    return year * 10_000 + month * 100 + day


def _headings(heading_list: Any) -> list[tuple[str, bool]]:
    headings = []
    for name in heading_list.iter("DescriptorName", "QualifierName"):
        major = name.get("MajorTopicYN") == "Y"
        if name.tag == "DescriptorName":
            headings.append((name.get("UI") or _text(name), major))
        elif major and headings:
            headings[-1] = (headings[-1][0], True)
    return headings
