"""What to read of a row, and whether it is a post or an article."""

import re

import regex

from feedtint.formats.html_text import plain
from feedtint.formats.item import Item
from feedtint.formats.rows import Row, cell, text_column
from feedtint.formats.writer import one_line
from feedtint.options import Kind
from feedtint.text.words import HAN

LONGEST_POST = 600
"""In characters, without links. A Chinese one counts as three."""
_NAMED: dict[str, Kind] = dict.fromkeys(("post", "tweet", "comment", "review"), "post")
_NAMED |= {"article": "article"}
_POST_OPENING = re.compile(r"\s*(?:[RQ]T:? ?)?@ ?\w")
_UNCOUNTED = regex.compile(r"https?://\S+|@\w+", regex.ASCII)


def whole_text(row: Row) -> str:
    """A title with its summary and content, or a text with its title."""
    item, text = Item(row), row.text.strip()
    title = item["title"]
    if row.kind:
        return row.text
    # Beside a post's own text, a description is its author's, not a summary.
    if item.from_feed or text == title:
        summary, content = (_words(item[part], item.from_feed) for part in ("summary", "content"))
        if len(content) >= len(summary) - 100 and _opens(summary, content):
            summary = ""
        body = "\n".join(filter(None, [summary, content]))
        if body in ("", title):
            return row.text
    else:
        body = row.text
    if not title or body.lstrip().startswith(f"{title}\n"):
        return body
    return f"{title}\n\n{body}"


def kind_of(row: Row, text: str) -> Kind:
    """What the row calls itself comes first, then its shape."""
    if row.kind:
        return row.kind
    for name in ("kind", "type", "text_id", "id"):
        value = str(cell(row.fields, name)).strip().lower()
        if named := _NAMED.get(value.partition("_")[0]):
            return named
    if Item(row)["title"]:
        return "article"
    if text_column(row.fields, "tweet") or _POST_OPENING.match(text):
        return "post"
    words = _UNCOUNTED.sub("", text[: 4 * LONGEST_POST])
    return "article" if len(words) + 2 * len(HAN.findall(words)) > LONGEST_POST else "post"


def _words(text: str, from_feed: bool) -> str:
    return plain(text, is_html=from_feed or "</" in text)


def _opens(summary: str, content: str) -> bool:
    """Many a summary is only the content's start, with a few words about its site."""
    return one_line(summary).rstrip(".…[] ")[:80] in one_line(content[:1000])
