"""Reading large XML files a record at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from medsense.ingest.files import open_bytes
from medsense.schema.errors import bad_input

_BLOCK_BYTES = 1 << 18
_SCRIPT_MARKS = {"sup": "^", "sub": "_"}


def xml_records(path: Path, *tags: str, unread: tuple[str, ...] = ()) -> Iterator[Any]:
    """The elements with these tags, each freed after use. No entity is expanded and nothing is fetched.

    Elements named in `unread` are mostly cut out before parsing, which is much cheaper than building them.
    """
    parser = etree.XMLPullParser(tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True)
    with open_bytes(path) as file:
        try:
            while block := file.read(_BLOCK_BYTES):
                for tag in unread:
                    block = _without(block, tag.encode())
                parser.feed(block)
                for _, element in parser.read_events():
                    yield element
                    _free(element)
            parser.close()
        except etree.XMLSyntaxError as error:
            raise bad_input(path, error.lineno, f"is not well-formed XML ({error.msg})") from None


def required(path: Path, element: Any, attribute: str) -> str:
    if value := element.get(attribute):
        return str(value)
    raise bad_input(path, element.sourceline, f"<{element.tag}> has no {attribute}")


def text_of(element: Any) -> str:
    """All text in an element, without its markup; empty for None."""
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


def _without(block: bytes, tag: bytes) -> bytes:
    """Empties the elements that lie wholly in the block, but keeps their line ends for error messages."""
    first, *pieces = block.split(b"<" + tag)
    closing = b"</" + tag + b">"
    for index, piece in enumerate(pieces):
        end = piece.rfind(closing)
        if end >= 0 and piece[0] in b"> ":
            pieces[index] = b">" + b"\n" * piece.count(b"\n", 0, end) + piece[end:]
    return (b"<" + tag).join([first, *pieces])


def _free(element: Any) -> None:
    element.clear()
    for done in (element, *element.iterancestors()):
        while done.getprevious() is not None and done.getparent() is not None:
            del done.getparent()[0]
