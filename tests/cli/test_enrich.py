import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import feedparser
import pytest

from feedtint.text.emoji import EMOJI

LAKERS = "Lakers trade for All-Star guard"
ROW = json.dumps({"text": LAKERS}) + "\n"


@pytest.fixture
def news(root):
    return root / "examples/news.xml"


def test_rows_keep_their_own_fields(run):
    line = f'{{"id": "007", "n": 0.12345678901234567890, "x": "\\ud83d", "Headline": "{LAKERS}"}}'
    result = run("enrich", "-", stdin=line.encode())
    assert result.out.startswith(line[:-1] + ', "tint": ')
    assert result.rows[0]["tint"]["emoji"] == ["🏀"]


def test_an_old_tint_is_replaced(run):
    once = run("enrich", "-", stdin=ROW.encode())
    assert run("enrich", "-", stdin=once.out.encode()) == once


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["rows.jsonl", "rows.json", "ROWS.TXT"])
def test_json_lines_as_people_save_them(run, name, encoding):
    text = "Beyoncé wins “album of the year”"
    Path(name).write_bytes((f'\r\n{{"text": "{text}"}}\r\n' * 2).encode(encoding))
    assert [row["text"] for row in run("enrich", name).rows] == [text, text]


def test_bad_rows_are_named_and_the_rest_goes_on(run):
    long = json.dumps({"text": "a" * 100_001})
    Path("in.jsonl").write_text(f'{ROW}{{oops\n{{"id": 3}}\n{{"text": null}}\n{long}\n{ROW}')
    result = run("enrich", "in.jsonl")
    assert result.status == 1
    assert [row["tint"]["emoji"] for row in result.rows] == [["🏀"], [], [], [], ["🏀"]]
    assert [line.split(":")[1] for line in result.err.splitlines()] == [
        f" in.jsonl, line {number}" for number in (2, 3, 5)
    ]


def test_the_first_row_may_lack_the_text(run):
    result = run("enrich", "-", stdin=f'{{"id": 1}}\n{ROW}'.encode())
    assert (result.status, len(result.rows)) == (1, 2)
    assert result.err == "feedtint: standard input, line 1: no column 'text'\n"


def test_plain_text_with_empty_lines(run):
    result = run("enrich", "-", stdin=f"\n{LAKERS}\n \n[Video] Rain delays match\n\n".encode())
    assert [row["text"] for row in result.rows] == [LAKERS, "[Video] Rain delays match"]


def test_an_unclear_column_is_asked_for(run):
    Path("in.jsonl").write_text(json.dumps({"id": 1, "name": LAKERS}))
    result = run("enrich", "in.jsonl", "-o", "out.jsonl")
    assert result.status == 2 and "'id', 'name'; name one with --text-column" in result.err
    assert [path.name for path in Path().iterdir()] == ["in.jsonl"]
    assert run("enrich", "in.jsonl", "--text-column", "NAME").rows[0]["tint"]["emoji"] == ["🏀"]


def test_a_feed_comes_back_with_only_emoji_added_and_only_once(run, news):
    assert run("enrich", news, "-o", "one.xml") == (0, "", "")
    tinted = Path("one.xml").read_text("utf-8")
    assert EMOJI.sub("", tinted).count(" </title>") == 9
    assert EMOJI.sub("", tinted).replace(" </title>", "</title>") == news.read_text("utf-8")
    run("enrich", "one.xml", "-o", "two.xml")
    assert Path("two.xml").read_text("utf-8") == tinted


def test_other_rows_become_a_new_feed(run, news):
    Path("in.jsonl").write_text(ROW)
    assert run("enrich", news, "in.jsonl", "-o", "all.xml").status == 0
    entries = feedparser.parse("all.xml").entries
    assert (len(entries), entries[-1].title) == (10, f"{LAKERS} 🏀")


def test_json_is_the_feed_only_for_one_json_feed(run):
    feed = {"version": "https://jsonfeed.org/version/1", "items": [{"id": "1", "title": LAKERS}]}
    Path("in.json").write_text(json.dumps(feed))
    for more, kind in [([], dict), (["--format", "json"], list), (["in.json"], list)]:
        run("enrich", "in.json", *more, "-o", "out.json")
        assert isinstance(json.loads(Path("out.json").read_bytes()), kind)


def test_a_digest_has_topics_whatever_the_fields(run):
    out = run("enrich", "-", "--format", "md", "--fields", "emoji", stdin=ROW.encode()).out
    assert out == f"# News digest\n\n## Sport\n\n- {LAKERS} 🏀\n"


def test_targets_come_from_their_column(run, tinter):
    text = "Norvo's camera is superb but Zentra keeps crashing"
    targets = ["Norvo", "Zentra", "", None, "a" * 2000]
    lines = "\n".join(json.dumps({"text": text, "Brand": target}) for target in targets)
    result = run("enrich", "-", "--target-column", "brand", stdin=lines.encode())
    wanted = [tinter(text, target=target).target.to_dict() for target in targets[:2]]
    assert [row["tint"]["target"] for row in result.rows] == [*wanted, None, None, None]
    assert result.status == 1 and "line 5: a target is" in result.err


def test_a_feed_cut_short_is_partial(run, news):
    result = run("enrich", "-", stdin=news.read_bytes()[:900])
    assert result.status == 1 and result.rows and "cut short" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.jsonl", "-o", "./in.jsonl"], "also an input"),
        (["in.jsonl", "-o", "out.doc"], "end the name in"),
        (["in.jsonl", "-o", "no/out.jsonl"], "no folder"),
        ([".", "-o", "in.jsonl"], "also an input"),
        (["in.jsonl", "--target-column", "brand"], "no --target-column 'brand' among 'text'"),
        (["gone.jsonl", "--format", "md"], "gone.jsonl: No such file"),
        (["gone.jsonl", "-o", "in.jsonl"], "gone.jsonl: No such file"),
        (["ftp://127.0.0.1/feed"], "only http and https"),
    ],
)
def test_refusals_leave_everything_as_it_was(run, arguments, message):
    Path("in.jsonl").write_text(ROW)
    result = run("enrich", *arguments)
    assert (result.status, result.out) == (2, "") and message in result.err
    assert Path("in.jsonl").read_text() == ROW and len(list(Path().iterdir())) == 1


def test_a_local_file_needs_no_network(run, news, monkeypatch):
    attempts = []
    for name in ("socket", "getaddrinfo"):
        monkeypatch.setattr(socket, name, lambda *arguments: attempts.append(arguments))
    assert len(run("enrich", news).rows) == 9
    assert not attempts


def test_a_terminal_gets_a_table_without_control_characters(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = run("enrich", "-", stdin=json.dumps({"text": f"\x1b{LAKERS}"}).encode()).out
    assert out.split()[:8] == "language topic gravity emotion sentiment text en sport".split()
    assert "\x1b" not in out


def test_a_stopped_run_leaves_no_file(tmp_path):
    command = [sys.executable, "-m", "feedtint", "enrich", "-", "-o", tmp_path / "out.jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) as child:
        child.stdin.write(ROW.encode())
        while child.poll() is None and not any(one.stat().st_size for one in tmp_path.iterdir()):
            time.sleep(0.02)
        child.terminate()
        assert child.wait(60) == 143
    assert not list(tmp_path.iterdir())
