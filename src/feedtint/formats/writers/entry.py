"""A row as a feed or a digest shows it. Every part is plain text."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from feedtint.formats.dates import moments
from feedtint.formats.html_text import plain
from feedtint.formats.item import Item
from feedtint.formats.rows import Row
from feedtint.formats.writer import Style, Tinted, one_line, whole_tint
from feedtint.formats.writers.table import phrase


@dataclass(frozen=True, slots=True)
class Entry:
    title: str
    link: str
    id: str
    published: datetime | None
    summary: str
    content: str
    source: str
    topic: str
    language: str
    notes: tuple[str, ...]
    """What the text says of brands and of its target; with neither, a post's sentiment."""


def entries(batches: Iterable[Tinted], style: Style) -> list[Entry]:
    now = datetime.now(UTC)
    return [_entry(row, tint, style.shown, now) for batch in batches for row, tint in batch]


def shown_title(row: Row, tint: dict[str, Any], shown: str) -> str:
    """Where the text was not the title but, say, the article, the title gets only its emoji.

    A written headline replaces the title.
    """
    tint, title = whole_tint(row, tint), Item(row)["title"]
    if isinstance(written := tint.get(shown), dict):
        return str(written.get("text") or title or row.text)
    text = str(written or row.text)
    if not title or title == row.text.strip():
        return text
    emoji = "".join(map(phrase, _listed(tint, "emoji")))
    if emoji in title:
        return title
    return f"{emoji} {title}" if text.lstrip().startswith(emoji) else f"{title} {emoji}"


def excerpt(text: str, length: int) -> str:
    if len(text := one_line(text)) <= length:
        return text
    whole_words = text[:length].rpartition(" ")[0]
    return f"{whole_words if len(whole_words) > length // 2 else text[:length]}…"


def _entry(row: Row, tint: dict[str, Any], shown: str, now: datetime) -> Entry:
    item, tint = Item(row), whole_tint(row, tint)
    summary, content = (
        plain(item[part], is_html=item.from_feed) for part in ("summary", "content")
    )
    if item["title"] and item["title"] != row.text.strip() and not (summary or content):
        content = plain(row.text.removeprefix(item["title"]), is_html=False)
    title = one_line(shown_title(row, tint, shown)) or excerpt(summary or content or item.link, 100)
    if item.from_feed and not item["title"]:
        title = excerpt(title, 600)  # A whole post, but not a whole article.
    dates = moments(item["published"], now) if item["published"] else []
    return Entry(
        title,
        one_line(item.link).replace(" ", "%20"),
        one_line(item["id"]),
        dates[0] if len(dates) == 1 else None,
        summary,
        content,
        one_line(item["source"]),
        _label(tint.get("topic") or row.fields.get("tint_topic")),
        _label(tint.get("language")),
        _notes(tint, is_post=not item["title"]),
    )


def _listed(tint: dict[str, Any], key: str) -> list[object]:
    """An earlier tint comes from the input, so it may hold anything."""
    return value if isinstance(value := tint.get(key), list) else []


def _label(value: object) -> str:
    return one_line(str((value.get("label") if isinstance(value, dict) else value) or ""))


def _notes(tint: dict[str, Any], *, is_post: bool) -> tuple[str, ...]:
    notes = [one_line(phrase(brand)) for brand in _listed(tint, "brands")]
    if target := _label(tint.get("target")):
        notes.append(f"target: {target}")
    if is_post and not notes:
        labels = (_label(tint.get(key)) for key in ("sentiment", "writer_emotion"))
        notes = [label for label in labels if label not in ("", "neutral")]
    return tuple(notes)
