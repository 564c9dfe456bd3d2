import html
import io
import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from feedtint.formats.json_feed import JsonFeed
from feedtint.formats.rows import Row
from feedtint.formats.writer import Style, one_line
from feedtint.formats.writers.digest import write_html, write_md
from feedtint.formats.writers.entry import shown_title
from feedtint.formats.writers.feeds import write_atom, write_jsonfeed, write_rss
from feedtint.formats.xml_feed import XmlFeed

PIECES = ["<script>", "</a>", "]]>", "&amp;", "![x](y)", "1. ", "# ", "- ", "*a*", "\n", '"', "\\"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=6).map("".join)
LINKS = st.builds(str.__add__, st.sampled_from(["javascript:", "https://example.org/", ""]), TEXTS)


def item(title, topic=None, tint=(), **fields):
    tint = {"text": title, "topic": topic and {"label": topic, "score": 1}, **dict(tint)}
    return Row({"title": title, **fields}, title), tint


def written(writer, *items, **style):
    stream = io.BytesIO()
    writer([items], stream, Style(**style))
    return stream.getvalue().decode()


class Page(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        assert {name for name, _ in attributes} <= {"href", "rel", "dir", "class", "id"}
        self.links += [value for name, value in attributes if name == "href"]

    def handle_data(self, data):
        self.text += data


def test_a_digest_groups_by_topic_with_the_largest_first():
    brand = {"name": "Norvo", "sentiment": {"label": "negative", "score": 1}}
    items = [
        item("Bonjour"),
        item("Norvo sued", "crime", {"brands": [brand]}, URL="https://www.example.org/a (1)"),
        item("Cup won", "sport", feed="Daily", date="2 Jan 2027"),
        item("Cup lost", "sport", link="javascript:alert(1)"),
    ]
    assert written(write_md, *items, title="Today").split("\n\n") == [
        "# Today",
        "## Sport",
        "- Cup won — Daily · 2 Jan 2027\n- Cup lost",
        "## Crime",
        "- [Norvo sued](https://www.example.org/a%20%281%29) — example.org · Norvo: negative",
        "## Other",
        "- Bonjour\n",
    ]
    page = written(write_html, *items)
    assert re.findall("<h2>(.*?)<", page) == ["Sport", "Crime", "Other"]
    assert '<span class="negative">Norvo: negative</span>' in page
    assert not re.search(r"<script|<link|src=|url\(|@import", page)


@given(TEXTS, LINKS)
def test_text_in_a_digest_stays_text(text, link):
    one = item(f"{text}x", link=link, summary=text, source=text)
    markdown = MarkdownIt().enable("strikethrough").render(written(write_md, one))
    for page in map(Page, (markdown, written(write_html, one).partition("</header>")[2])):
        assert one_line(f"{text}x") in page.text
        assert set(page.tags) <= {"main", "section", "h1", "h3", "ul", "li", "a", "p"}
        assert page.tags.count("li") == page.tags.count("ul") == 1 and len(page.links) <= 1
        assert all(one.startswith("https://example.org/") for one in page.links)


@given(TEXTS, LINKS)
def test_text_in_a_feed_stays_text(text, link):
    one = item(f"{text}x", link=link, summary=text, id=text)
    rss, atom = (ElementTree.fromstring(written(w, one)) for w in (write_rss, write_atom))
    assert atom.findtext("{*}entry/{*}title") == one_line(f"{text}x")
    assert "<" not in rss.findtext("channel/item/title")
    assert set(Page(rss.findtext("channel/item/description", "")).tags) <= {"p"}
    assert rss.findtext("channel/item/link", "https:").startswith("https:")


@pytest.mark.parametrize("writer", [write_rss, write_atom])
def test_a_new_feed_as_a_feed_reader_sees_it(writer):
    summary = "<p>A <b>bold</b> &amp; calm day</p><script>alert(1)</script>"
    fields = {"id": "1", "summary": summary, "content": None, "published": "2027-01-02T10:00:00Z"}
    items = [
        item("AT&T 🎉", "business", link="https://a.example/", feed=f, **fields) for f in "aab"
    ]
    feed = feedparser.parse(written(writer, *items, title="Mine"))
    first = feed.entries[0]
    assert (feed.bozo, feed.feed.title, first.title) == (False, "Mine", "AT&T 🎉")
    assert (first.link, first.tags[0].term) == ("https://a.example/", "business")
    assert html.unescape(first.summary) == "A bold & calm day"
    assert first.published_parsed[:4] == (2027, 1, 2, 10)
    assert len({entry.id for entry in feed.entries}) == 3


def test_a_new_json_feed_keeps_its_ids_when_emoji_change():
    feeds = [JsonFeed(json.loads(written(write_jsonfeed, item(text)))) for text in ("a 🎉", "a ⚽")]
    assert feeds[0].items[0]["id"] == feeds[1].items[0]["id"]
    assert feeds[0].items[0]["title"] == "a 🎉"


@pytest.mark.parametrize(("text", "title"), [("T\n\nBody 🎉", "T 🎉"), ("🎉 T\n\nBody", "🎉 T")])
def test_an_articles_title_gets_its_emoji(text, title):
    row = Row({"title": "T"}, "T\n\nBody")
    assert shown_title(row, {"text": text, "emoji": ["🎉"]}, "text") == title


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@given(st.lists(st.booleans(), min_size=1, max_size=5))
def test_leaving_items_out_changes_no_other_byte(encoding, kept):
    def feed(numbers):
        items = "".join(f"\r\n <item a='1'><title>é {n}</title><x/></ITEM >" for n in numbers)
        return f"<rss><channel><!-- é -->{items}\r\n</channel></rss>".encode(encoding)

    titles = [f"é {n} 🎉" if keep else None for n, keep in enumerate(kept)]
    wanted = feed(f"{n} 🎉" for n, keep in enumerate(kept) if keep)
    assert XmlFeed(feed(range(len(kept)))).retitled(titles) == wanted


def test_a_title_may_be_replaced():
    entry = '<entry><title type="html">a</title><id>1</id></entry>'
    data = XmlFeed(f"<feed>{entry * 2}</feed>".encode()).retitled(["a <b> & c", "दिन"])
    assert [one.findtext("title") for one in ElementTree.fromstring(data)] == ["a <b> & c", "दिन"]


def test_a_json_feed_keeps_its_other_fields():
    feed = {"title": "T", "_own": 1, "items": [{"id": 1, "title": "a"}, {"id": 2}, {"id": 3}]}
    data = JsonFeed(feed).retitled(["b", "", None])
    assert json.loads(data) == feed | {"items": [{"id": 1, "title": "b"}, {"id": 2}]}
