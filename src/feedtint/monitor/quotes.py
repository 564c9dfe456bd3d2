"""The words around a mention."""

import re
from typing import Any, NamedTuple

from feedtint.cleaning import remove_links
from feedtint.formats.html_text import plain
from feedtint.formats.item import Item
from feedtint.formats.writer import one_line
from feedtint.monitor.gathering import Record
from feedtint.text.references import unescape
from feedtint.text.words import STYLED

REACH = 170
"""Characters on each side."""
_SENTENCE_END = re.compile(
    r"(?<=\w{3}[.!?])\s|(?<=[a-z]{3}\.)(?=[\"“]?[A-Z][a-z])|(?<=[。！？।])|\n"
)


class Quote(NamedTuple):
    before: str
    name: str
    after: str
    score: float
    copies: int
    """How many rows hold it."""
    date: str | None
    link: str
    source: str
    language: str | None

    @property
    def text(self) -> str:
        return f"{self.before}{self.name}{self.after}"


def strongest(brand: dict[str, Any]) -> dict[str, Any]:
    """The mention that best shows the row's attitude to the brand."""
    mentions: list[dict[str, Any]] = brand["mentions"]
    alike = [x for x in mentions if x["sentiment"]["label"] == brand["sentiment"]["label"]]
    return max(alike or mentions, key=lambda one: one["sentiment"]["score"])


def quote(record: Record, mention: dict[str, Any], copies: int) -> Quote:
    """Give a post whole where it fits, and otherwise the mention's sentence."""
    row, tint = record
    text, start, end, item = tint["text"], mention["start"], mention["end"], Item(row)
    is_html = bool(STYLED.search(text))
    before = _readable(text[max(start - 4 * REACH, 0) : start], is_html)
    after = _readable(text[end : end + 4 * REACH], is_html)
    if tint["kind"] == "article" or len(before) > REACH:
        before = _SENTENCE_END.split(before)[-1]
    if tint["kind"] == "article" or len(after) > REACH:
        after = _SENTENCE_END.split(f"xxx{after}")[0][3:]
    if len(before) > REACH:
        before = "…" + re.sub(r"^\S{0,30} ", "", before[-REACH:])
    if len(after) > REACH:
        after = re.sub(r" \S{0,30}$", "", after[:REACH]) + "…"
    return Quote(
        one_line(f"{before}.")[:-1],
        one_line(text[start:end]),
        one_line(f".{after}")[1:],
        mention["sentiment"]["score"],
        copies,
        tint["date"],
        one_line(item.link).replace(" ", "%20"),
        one_line(item["source"]),
        tint["language"],
    )


def _readable(text: str, is_html: bool) -> str:
    # The signs keep the spaces at either end.
    text = f"§{text}§"
    return (
        remove_links(plain(text) if is_html else unescape(text)).removeprefix("§").removesuffix("§")
    )
