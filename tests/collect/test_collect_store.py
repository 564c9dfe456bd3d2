import gzip
import random
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from feedtint.collect.events import Cursor, Deletion, Departure, Event, Saving, key_of
from feedtint.collect.store import Store
from feedtint.errors import FeedtintError
from feedtint.formats.reader import read

FIXTURE = Path(__file__).with_name("store-1.db")
TEXTS = ["Lakers win the title 🏀", "kal se network bilkul nahi chal raha", "地铁三号线下月开通"]


def saving(name, text, version=0, author="ann"):
    return Event(Saving(key_of(author, str(name)), version, {"text": text}, text))


@pytest.fixture
def old(store):
    return Path(shutil.copy(FIXTURE, store))


def test_format_1_is_read(old, run, texts):
    assert texts() == TEXTS
    rows = run("clean", old).rows
    assert (rows[0]["source"], rows[2]["feed"]) == ("bluesky", "每日新闻")
    assert old.read_bytes() == FIXTURE.read_bytes() and list(old.parent.iterdir()) == [old]


def test_format_1_is_added_to(old, start, collect, texts):
    jetstream = start(2)
    jetstream.post("a", "known already")
    jetstream.post("gone", "deleted already")
    jetstream.delete("b")
    jetstream.post("c", "new")
    collect(jetstream.address, 1)
    assert texts() == [TEXTS[0], TEXTS[2], "new"] and "cursor" in jetstream.queries[0]


def test_posts_are_read_as_posts_and_items_as_headlines(old, run, tinter):
    kinds = ["post", "post", "headline"]
    expected = [tinter(text, kind=kind).to_dict() for text, kind in zip(TEXTS, kinds, strict=True)]
    assert [row["tint"] for row in run("enrich", old).rows] == expected


def test_other_ways_to_name_a_store(old, run, tmp_path):
    rows = run("clean", old).rows
    assert run("clean", old, "--text-column", "Text").rows == rows
    assert run("clean", "-", stdin=gzip.compress(old.read_bytes())).rows == rows
    with closing(sqlite3.connect(tmp_path / "seen.db")) as other:
        other.execute("CREATE TABLE t (a)")
    (tmp_path / "Thumbs.db").write_bytes(b"\xd0\xcf\x11\xe0")
    old.rename(tmp_path / "a #1?.SQLite")
    result = run("clean", ".")
    assert (result.status, result.rows) == (0, rows) and "seen.db: passed over" in result.err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 999", "format 999.*format 1"),
        ("PRAGMA application_id = 0", "not a store"),
        ("DROP TABLE bodies; CREATE VIEW bodies AS SELECT 1 body, '{}' fields", "been changed"),
    ],
)
def test_another_format_is_refused_and_left_alone(old, run, root, change, message):
    with closing(sqlite3.connect(old)) as other:
        other.executescript(change)
    before = old.read_bytes()
    for result in run("clean", old), run("collect", root / "README.md", "-o", old):
        assert result.status == 2 and re.search(message, result.err)
    assert old.read_bytes() == before


@pytest.mark.parametrize("size", [0, 10, 100, 9000])
def test_a_store_that_is_cut_short_is_named(old, run, size):
    old.write_bytes(old.read_bytes()[:size])
    result = run("clean", old)
    assert result.status == 2 and "posts.db" in result.err


def test_rows_and_cursor_are_saved_together_or_not_at_all(store, texts):
    writer = Store(store)
    writer.apply([saving(1, "kept")._replace(cursor=Cursor("s", {"seq": 1}))])
    unstorable = Event(Saving([], 0, {}, ""))
    with pytest.raises(FeedtintError):
        writer.apply([saving(2, "lost")._replace(cursor=Cursor("s", {"seq": 2})), unstorable])
    assert writer.position("s") == {"seq": 1}
    writer.close()
    assert texts() == ["kept"]


def test_a_reader_meets_each_row_once_while_it_is_written(store, monkeypatch):
    monkeypatch.setattr("feedtint.formats.store.BATCH", 2)
    writer = Store(store)
    writer.apply([saving(n, f"post {n}") for n in range(5)])
    pages = iter(read(str(store)).batches)
    found = list(next(pages))
    deletion = Event(Deletion(key_of("ann", "2")))
    writer.apply([saving(0, "edit 0", 1), deletion, saving(3, "edit 3", 1), saving(5, "later")])
    found += [row for page in pages for row in page]
    writer.close()
    assert [row.text for row in found] == ["post 0", "post 1", "edit 3", "post 4"]


@pytest.mark.parametrize("seed", range(3))
def test_no_byte_of_a_removed_text_stays_in_any_file(store, texts, seed, monkeypatch):
    monkeypatch.setattr("feedtint.collect.store.ERASE_SECONDS", 0)
    rng, writer, live, gone = random.Random(seed), Store(store), {}, set()
    for turn in range(30):
        events = []
        for version in range(100 * turn, 100 * turn + 100):
            author, name = who = str(rng.randrange(40)), str(rng.randrange(60))
            if (chance := rng.random()) < 0.7:
                text = f"<post {version}>" * rng.choice([1, 3, 15, 30, 700])
                events.append(saving(name, text, version, author))
                live |= {} if who in gone else {who: text}
                continue
            is_all = chance > 0.995
            events.append(Event(Departure(key_of(author)) if is_all else Deletion(key_of(*who))))
            gone |= {one for one in live if one[0] == author} if is_all else {who}
            live = {one: text for one, text in live.items() if one not in gone}
        writer.apply(events)
        writer.erase()
    assert texts() == list(live.values())
    held = b"".join(path.read_bytes() for path in store.parent.glob("posts.db*"))
    writer.close()
    marks = re.compile(rb"<post \d+>")
    assert set(marks.findall(held)) == set(marks.findall("".join(live.values()).encode()))
