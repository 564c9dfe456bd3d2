"""Takes the article out of a web page, saved or behind a row's link."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.formats.ahead import AT_ONCE, ahead
from feedtint.formats.inputs import Input, downloaded, label_of
from feedtint.formats.rows import Batch, Problem, Row, batched, row_of, with_all
from feedtint.text.decoding import encoding_of

MOST_TAGS = 100_000


def article(page: Input) -> dict[str, Any]:
    """Return id, title, link, published and text: the title, a blank line and the body."""
    if page.kind != "page":
        raise FeedtintError("not a web page")
    html = page.data.decode(encoding_of(page.data), "replace")
    if html.count("<") > MOST_TAGS:
        raise FeedtintError(f"the page has more than {MOST_TAGS:,} tags")
    # Its downloader, which is not used, warns that it has no SOCKS support.
    with warnings.catch_warnings(action="ignore"):
        import trafilatura

    found: Any = trafilatura.bare_extraction(
        html,
        include_comments=False,
        with_metadata=True,
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if not found or not found.text:
        raise FeedtintError("no article was found in the page")
    title = " ".join((found.title or "").split())
    body = found.text.removeprefix(f"{title}\n").strip()
    return {
        "id": page.label,
        "title": title or None,
        "link": page.origin.url if page.origin else found.url,
        "published": found.date,
        "text": f"{title}\n\n{body}" if title else body,
    }


def fetched(batches: Iterable[Batch], timeout: float) -> Iterator[Batch]:
    """Replace each row's text, which is a link, by the article there. Its fields stay."""
    for batch in batches:
        yield from with_all(batched(_fetched(batch, timeout), AT_ONCE), kind="article")


def _fetched(batch: Batch, timeout: float) -> Iterator[Row | Problem]:
    def link(one: Row | Problem) -> str:
        return one.text.strip() if isinstance(one, Row) else ""

    def download(one: Row | Problem) -> Input:
        if isinstance(one, Problem) or not link(one):
            raise FeedtintError("no link")
        return downloaded(link(one), timeout, one.origin)

    for one, page in ahead(download, batch, lambda one: bool(link(one))):
        if isinstance(one, Problem):
            yield one
            continue
        try:
            yield from row_of(one.place, one.fields, article(page())["text"], one.json)
        except FeedtintError as error:
            yield Problem(": ".join(filter(None, [one.place, label_of(link(one)), str(error)])))
            yield replace(one, text="")
