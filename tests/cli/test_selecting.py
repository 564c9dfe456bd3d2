import json
import os
import select
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import feedparser
import pytest

from feedtint.formats.writers import pipe

TEXTS = ["Lakers trade for All-Star guard", "3 dead in airplane crash", "Central bank cuts rates"]
COMMAND = [sys.executable, "-m", "feedtint", "enrich", "in.txt", "--seen", "seen.db"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what is unread")


@pytest.fixture
def texts(run):
    Path("in.txt").write_text("\n".join(TEXTS) + "\n")
    return lambda *flags: [row["text"] for row in run("enrich", "in.txt", *flags).rows]


def test_topic_and_gravity_even_when_those_fields_are_not_asked_for(texts):
    assert texts("--topic", "Sport,disaster", "--skip-grave", "--fields", "emoji") == TEXTS[:1]


def test_what_a_limit_or_topic_holds_back_comes_next_time(texts):
    flags = [["--topic", "disaster"], ["--limit", 1], [], []]
    given = [texts("--seen", "seen.db", *more) for more in flags]
    assert given == [TEXTS[1:2], TEXTS[:1], TEXTS[2:], []]


def test_a_row_that_failed_comes_next_time(run):
    for text, status, ids in [([], 1, ["b"]), ("Rain", 0, ["a"])]:
        rows = [{"id": "a", "text": text}, {"id": "b", "text": "Sun"}]
        result = run("enrich", "-", "--seen", "s", stdin="\n".join(map(json.dumps, rows)).encode())
        assert (result.status, [row["id"] for row in result.rows]) == (status, ids)


def test_since_keeps_and_names_what_it_cannot_judge(run):
    dates = ["2027-01-20", "Jan 19, 2027", "01/02/2020", "01/02/2027", "soon", None]
    lines = "\n".join(json.dumps({"text": "a", "Created At": date}) for date in dates)
    result = run("enrich", "-", "--since", "20 January 2027 9:00", stdin=lines.encode())
    assert [row["Created At"] for row in result.rows] == [dates[0], *dates[3:]]
    assert result.status == 1
    for part in ("line 4: '01/02/2027' may be", "line 5: 'soon' is not", "1 of the rows have no"):
        assert part in result.err


def test_a_selected_feed_is_the_same_feed_and_may_be_empty(run, root):
    for count in (2, 7, 0):
        limit = ["--limit", 2] if count == 2 else []
        result = run("enrich", root / "examples/news.xml", "--seen", "s", *limit, "-o", "out.xml")
        feed = feedparser.parse("out.xml")
        assert (result.status, feed.bozo, len(feed.entries)) == (0, False, count)
    head = (root / "examples/news.xml").read_bytes().partition(b"<item")[0].rstrip()
    assert Path("out.xml").read_bytes().startswith(head)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--topic", "sports"], "no topic 'sports'; there are politics"),
        (["--since", "01/02/2027"], "2027-01-02 or 2027-02-01"),
        (["--limit", "0"], "1 or more"),
        (["--seen", "out.md", "-o", "out.md"], "also the --seen file"),
        (["--seen", "in.txt"], "not a file that --seen made"),
        (["--seen", "no/seen.db"], "no/seen.db: unable to open"),
    ],
)
def test_bad_flags(run, texts, flags, message):
    result = run("enrich", "in.txt", *flags)
    assert (result.status, result.out) == (2, "") and message in result.err
    assert os.listdir() == ["in.txt"]


@on_linux
@pytest.mark.parametrize("killed", [False, True])
def test_a_closed_pipe_or_a_crash_skips_nothing(texts, killed):
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE) as child:
        assert json.loads(child.stdout.readline())["text"] == TEXTS[0]
        # The second line is written only once the first is recorded.
        assert select.select([child.stdout], [], [], 60)[0]
        if killed:
            child.kill()
    assert texts("--seen", "seen.db") == TEXTS[1:]


def test_overlapping_runs_deliver_once(texts):
    with open("out", "ab") as out:
        children = [subprocess.Popen(COMMAND, stdout=out) for _ in range(2)]
        assert [child.wait(120) for child in children] == [0, 0]
    assert [json.loads(line)["text"] for line in Path("out").read_bytes().splitlines()] == TEXTS


@on_linux
def test_a_slow_reader_that_then_fails_has_taken_nothing(monkeypatch):
    reading, writing = os.pipe()
    hours = iter(range(0, 36_000, 3600))

    def clock():
        if (now := next(hours)) == 7200:
            os.close(reading)
        return now

    monkeypatch.setattr(pipe, "time", SimpleNamespace(monotonic=clock, sleep=lambda _: None))
    with open(writing, "wb") as writer, pytest.raises(BrokenPipeError):
        writer.write(b"a")
        pipe.Pipe(writer).drain()
