"""Full-text articles in JATS, as PubMed Central gives them."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from medsense.ingest.corpora.records import Document, titled, year_in
from medsense.ingest.files import Input, plain_name
from medsense.ingest.languages import language_code
from medsense.ingest.xml_records import text_of, xml_records

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_PROSE = ("table-wrap", "fig", "disp-formula", "tex-math", "supplementary-material", "fn")


def read_jats(source: Input) -> Iterator[Document]:
    """Title, abstracts and body. Tables, figures and references are not prose, and are left out."""
    for path in source.files:
        for article in xml_records(path, "article"):
            etree.strip_elements(article, *_NOT_PROSE, with_tail=False)
            ids = {each.get("pub-id-type"): text_of(each) for each in article.iterfind("front/article-meta/article-id")}
            pmc = ids.get("pmc") or ids.get("pmcid")
            doc_id = ids.get("pmid") or (pmc and f"PMC{pmc.removeprefix('PMC')}") or ids.get("doi")
            yield from _documents(article, doc_id or plain_name(path).stem)


def _documents(article: Any, doc_id: str) -> Iterator[Document]:
    main = language_code(article.get(_LANG, "en"))
    titles = {main: text_of(article.find("front/article-meta/title-group/article-title"))}
    sections: dict[str, list[tuple[str | None, str]]] = {main: []}
    for title in article.xpath("front//trans-title | sub-article[@article-type='translation']/*/*/article-title"):
        titles.setdefault(_language(title, main), text_of(title))
    for block in article.xpath(
        "front/article-meta/abstract | front/article-meta/trans-abstract | body"
        " | sub-article[@article-type='translation']//*[self::abstract or self::body]"
    ):
        for paragraph in block.xpath(".//p[not(ancestor::p)]"):
            for inner in paragraph.iterdescendants("p"):  # list items
                inner.text, inner.tail = f" {inner.text or ''}", f" {inner.tail or ''}"
            label = text_of(paragraph.getparent().find("title")) or block.tag
            sections.setdefault(_language(block, main), []).append((label, text_of(paragraph)))

    journal = article.xpath("front/journal-meta/journal-id[@journal-id-type='nlm-ta'] | front//journal-title")
    for lang in {**titles, **sections}:
        document = titled(doc_id if lang == main else f"{doc_id}:{lang}", titles.get(lang, ""), sections.get(lang, []))
        document.lang, document.line = lang, article.sourceline
        document.translation_of = None if lang == main else doc_id
        document.subdomain = text_of(journal[0]) if journal else None
        document.year = year_in(text_of(article.find("front/article-meta/pub-date/year")))
        yield document


def _language(element: Any, default: str) -> str:
    stated = (each.get(_LANG) for each in (element, *element.iterancestors()))
    return language_code(next(filter(None, stated), default))
