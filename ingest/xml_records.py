"""Reading large XML files a record at a time."""

import re
from collections.abc import Iterator
from itertools import chain
from operator import itemgetter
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
    # Each event costs a call out of libxml2 for every element, so a record's end is told from the next one's start.
    begun: list[Any] = []
    for element in chain(_started(path, tags, unread), [None]):
        while begun and (element is None or begun[-1] not in element.iterancestors()):
            yield begun[-1]
            _free(begun.pop())
        begun.append(element)


def _started(path: Path, tags: tuple[str, ...], unread: tuple[str, ...]) -> Iterator[Any]:
    parser = etree.XMLPullParser(["start"], tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True)
    opening = re.compile(f"<({'|'.join(unread)})[ >]".encode())
    with open_bytes(path) as file:
        try:
            while block := file.read(_BLOCK_BYTES):
                parser.feed(_without(block, opening) if unread else block)
                yield from map(itemgetter(1), parser.read_events())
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


def _without(block: bytes, opening: re.Pattern[bytes]) -> bytes:
    """Empties the elements that lie wholly in the block, but keeps their line ends for error messages."""
    kept: list[bytes] = []
    done = place = 0
    while found := opening.search(block, place):
        place = found.end()
        # The name's next use must be to close it, or an empty `<AuthorList a="b"/>` would reach into the next record.
        end = block.find(found[1], place) - 2
        if end >= place and block.startswith(b"</%b>" % found[1], end):
            kept += (block[done : place - 1], b">", b"\n" * block.count(b"\n", place, end))
            done = place = end
    return b"".join([*kept, block[done:]])


def _free(element: Any) -> None:
    element.clear()
    for done in (element, *element.iterancestors()):
        while done.getprevious() is not None and done.getparent() is not None:
            del done.getparent()[0]
