"""Changes to an XML document, made in its own bytes so that nothing else can change."""

import html
import re
from collections.abc import Iterable

from feedtint.formats.markup import Element
from feedtint.formats.writer import one_line

Edit = tuple[int, int, str]
"""A span of the decoded document, and what takes its place."""
_MARKUP = re.compile(r"[<>&\0-\x1f\ud800-\udfff]")


def edited(data: bytes, document: str, encoding: str, edits: Iterable[Edit]) -> bytes:
    """The edits come in order."""

    def size(start: int, end: int) -> int:
        return len(document[start:end].encode(encoding, "surrogateescape"))

    parts, position, offset = [], 0, 0
    for start, end, new in edits:
        kept = size(position, start)
        parts += [data[offset : offset + kept], new.encode(encoding)]
        position, offset = end, offset + kept + size(start, end)
    return b"".join([*parts, data[offset:]])


def removal(document: str, element: Element) -> Edit:
    start, end = _span(document, element)
    while document[start - 1].isspace():
        start -= 1
    return start, end, ""


def rewording(document: str, element: Element, old: str, new: str, *, unicode: bool) -> Edit:
    """Where words are only added before or after, the element's own markup stays."""
    before = not new.startswith(old)
    added = new.removesuffix(old) if before else new.removeprefix(old)
    if added == new or _MARKUP.search(added):
        start, end = _span(document, element)
        name = document[start + 1 : start + 1 + len(element.name)]
        whole = f"<{name}>{html.escape(one_line(new), False)}</{name}>"
        return start, end, whole if unicode else _ascii(whole)
    run = [one for one in element.texts() if one.raw.strip()][0 if before else -1]
    if run.cdata and not unicode:
        offset = -len("<![CDATA[") if before else len(run.raw) + len("]]>")
    else:
        offset = len(run.raw) - len(run.raw.lstrip()) if before else len(run.raw.rstrip())
    return run.start + offset, run.start + offset, added if unicode else _ascii(added)


def _ascii(text: str) -> str:
    return text.encode("ascii", "xmlcharrefreplace").decode()


def _span(document: str, element: Element) -> tuple[int, int]:
    """From the start tag to the end tag, which a malformed feed may lack."""
    end = len(document) if element.end is None else element.end
    closing = re.compile(rf"</{re.escape(element.name)}\s*>", re.IGNORECASE).match(document, end)
    return document.rfind("<", 0, element.start), closing.end() if closing else end
