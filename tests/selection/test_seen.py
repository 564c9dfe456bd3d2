import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import FeedtintError, Tint
from feedtint.formats.rows import Row
from feedtint.selection import Seen, Selection, seen

LINK = "https://example.org/news/1"


def item(title="Cup won", feed="A", **fields):
    parts = dict.fromkeys(["id", "link", "published", "summary", "content"])
    return Row(parts | {"title": title, "feed": feed} | fields, title, place=f"{feed}.xml, item 1")


def row(text, **fields):
    return Row({"text": text, **fields}, text, place="rows.csv, line 2")


def deliver(path, rows, arrives=True, **options):
    with Seen(path) as store:
        batches = Selection(**options).apply(
            [rows], lambda some: [Tint("en", one.text) for one in some], store
        )
        given = [one for batch in batches for one, _ in batch]
        store.delivered(len(given) * arrives)
        return given


@pytest.mark.parametrize(
    ("first", "again"),
    [
        (item(id="7", link=LINK), item("Cup won again", id="7", link=f"{LINK}-edited")),
        (item(link=LINK), item("Edited", link="http://www.Example.org/news/1/?utm_a=b#xtor=RSS")),
        (item(link=f"{LINK}?a=1&b=2"), item(link=f"{LINK}?fbclid=x&b=2&a=1")),
        (item(id="7", link=LINK), item("Edited", feed="B", id="b-99", link=f"{LINK}?ref=b")),
        (item(id="7", link=LINK), item(id="8", link=LINK)),
        (item(id=f"{LINK}#0", link=LINK), item("Edited", id=f"{LINK}#3", link=LINK)),
        (item(id="urn:a:1"), item("Edited", feed="B", id="urn:a:1")),
        (item(id="7"), item(feed="B", id="8")),
        (row("Cup won", id=1), row(" CUP  won", id=2)),
        (row("Cup won", id=10**17), row("Cup won!", id=str(10**17))),
    ],
)
def test_the_same_item(tmp_path, first, again):
    assert deliver(tmp_path / "seen", [first]) == [first]
    assert deliver(tmp_path / "seen", [again]) == []


@pytest.mark.parametrize(
    ("first", "other"),
    [
        (item(id="1", link=LINK), item("Rain", feed="B", id="1", link="https://b.example/1")),
        (item("Briefing", link=LINK), item("Briefing", link=f"{LINK}2")),
        (item("Briefing", published="2027-01-01"), item("Briefing", published="2027-01-02")),
        (item(link=f"{LINK}?p=1"), item(link=f"{LINK}?p=2")),
        (item(link=f"{LINK}?from=1"), item("Rain", link=f"{LINK}?from=2&page=1")),
        (item(link=f"{LINK}#post-1"), item("Rain", link=f"{LINK}#post-2")),
        (item(link="https://example.org/"), item("Rain", link="https://example.org/")),
        (item(id="7", link=LINK), item("Rain", id="8", link=LINK)),
        (item("", id="7", content="a"), item("", id="8", content="b")),
        (row("Cup won", id=1), row("Rain", id=1)),
        tuple(Row({"id": "page.html"}, text, place="page.html") for text in ("Cup won", "Rain")),
        (row("Good morning", id=10**17), row("Good morning", id=10**17 + 1)),
    ],
)
def test_another_item(tmp_path, first, other):
    assert [deliver(tmp_path / "seen", [one]) for one in (first, other)] == [[first], [other]]
    assert deliver(tmp_path / "seen", [first, other]) == []


@pytest.mark.parametrize("shared", [{"link": LINK}, {"id": "same"}])
def test_a_link_or_id_that_items_share_names_none(tmp_path, shared):
    items = [item(title, **shared) for title in "abc"]
    given = [deliver(tmp_path / "seen", items[:count]) for count in (1, 2, 3, 3)]
    assert given == [items[:1], items[1:2], items[2:], []]


@given(
    st.lists(st.tuples(st.lists(st.integers(0, 9)), st.integers(1, 4), st.booleans()), max_size=4)
)
def test_each_item_arrives_exactly_once(tmp_path_factory, runs):
    path, arrived = tmp_path_factory.mktemp("runs") / "seen", []
    for numbers, limit, arrives in [*runs, (range(10), None, True)]:
        items = [item(str(n), id=str(n), link=f"{LINK}{n}") for n in numbers]
        arrived += [one.text for one in deliver(path, items, arrives, limit=limit) if arrives]
    assert sorted(arrived) == list("0123456789")


def test_a_store_of_format_1_is_still_read(tmp_path):
    path = shutil.copy(Path(__file__).with_name("seen-1.db"), tmp_path)
    old = [item("Edited", id="7"), item("Edited", feed="B", link=LINK), row("Rain")]
    assert deliver(path, [*old, row("New")]) == [row("New")]


def test_a_later_format_is_refused(tmp_path):
    deliver(tmp_path / "seen", [])
    with closing(sqlite3.connect(tmp_path / "seen")) as store:
        store.execute("PRAGMA user_version = 999")
    with pytest.raises(FeedtintError, match="format 999 and this release reads format 1"):
        deliver(tmp_path / "seen", [])


def test_another_file_is_left_alone_and_an_empty_one_is_taken(tmp_path):
    (tmp_path / "notes").write_text("my notes\n")
    with closing(sqlite3.connect(tmp_path / "other")) as store:
        store.execute("CREATE TABLE seen (key)")
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        with pytest.raises(FeedtintError, match="not a file that --seen made"):
            deliver(path, [item()])
        assert path.read_bytes() == before
    (tmp_path / "empty").touch()
    assert deliver(tmp_path / "empty", [item()])


def test_the_lock_outlasts_a_delivery(tmp_path, monkeypatch):
    monkeypatch.setattr(seen, "LONGEST_WAIT", 0)
    with Seen(tmp_path / "seen") as store:
        store.delivered(0)
        with pytest.raises(FeedtintError, match="another run"):
            deliver(tmp_path / "seen", [])
