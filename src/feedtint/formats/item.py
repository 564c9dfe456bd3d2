"""The parts of a news item, under the names that feeds, exports and spreadsheets give them."""

import re
from typing import Any

from feedtint.formats.html_text import plain
from feedtint.formats.rows import Batch, Problem, Row, row_of

_NAMES = {
    "id": "id_str id guid tweet_id uri",
    "title": "title headline",
    "link": "link url href permalink",
    "published": (
        "published published_at publishedat published_date publish_date publication_date pubdate "
        "pub_date date_published date created_at createdat created created_utc posted posted_at "
        "datetime timestamp time updated updated_at"
    ),
    "summary": "summary description",
    "content": "content body",
    "source": "feed source publisher",
}
_CANDIDATES = {part: names.split() for part, names in _NAMES.items()}
_WEB = re.compile(r"https?://[^\s/\\?#][^\x00-\x1f\x7f]*", re.IGNORECASE)


class Item:
    def __init__(self, row: Row) -> None:
        self._fields: dict[str, Any] = {
            name.strip().lower().replace(" ", "_"): value for name, value in row.fields.items()
        }
        self.from_feed = {"feed", "summary", "content"} <= row.fields.keys()

    def __getitem__(self, part: str) -> str:
        """Give a part as text, or "" where the row has none."""
        values = (self._fields.get(name) for name in _CANDIDATES[part])
        texts = (str(one).strip() for one in values if not isinstance(one, dict | list | None))
        return next(filter(None, texts), "")

    @property
    def link(self) -> str:
        """The link if it is http or https. No other kind is safe to click."""
        link = self["link"]
        return link if _WEB.fullmatch(link) else ""


def with_posts(batch: Batch) -> Batch:
    """A feed's item with no title, as on Mastodon or Bluesky, is a post: its words are the text."""
    rows: list[Row | Problem] = []
    for one in batch:
        if isinstance(one, Row) and not one.fields["title"]:
            item = Item(one)
            rows += row_of(one.place, one.fields, plain(item["summary"] or item["content"]))
        else:
            rows.append(one)
    return rows
