import csv
from pathlib import Path

import pytest

ROWS = """id,title
007,Gold rises 2% as dollar weakens
008,Gold falls 2% as dollar weakens
009,RT @desk: Gold rises 2% as dollar weakens https://t.co/a
010,
011,
"""


@pytest.fixture
def news(run):
    Path("news.csv").write_text(ROWS)
    return "news.csv"


def test_the_first_of_each_group_is_kept_unchanged(run, news):
    result = run("dedupe", news, "-o", "out.csv")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        kept = list(csv.reader(file))
    assert kept == [line.split(",") for line in ROWS.splitlines() if "009" not in line]
    assert (result.status, result.err) == (0, "feedtint: 1 of 5 rows are copies\n")


def test_mark_keeps_every_row_and_counts_across_inputs(run, news):
    result = run("dedupe", news, "-", "--mark", stdin=b"GOLD FALLS 2% AS DOLLAR WEAKENS\n")
    assert [row["tint"] for row in result.rows] == [{"group": n} for n in (0, 1, 0, 3, 4, 1)]


def test_against_drops_or_marks_only_the_leaks(run, news):
    leaked = "Gold falls 2% as dollar weakens - Reuters"
    Path("test.txt").write_text(f"Rain delays match\n{leaked}\n")
    result = run("dedupe", news, "--against", "test.txt")
    assert [row["id"] for row in result.rows] == ["007", "009", "010", "011"]
    marked = run("dedupe", news, "--against", "test.txt", "--mark").rows
    assert marked[0]["tint"] == {"leak": None, "leak_text": None}
    assert marked[1]["tint"] == {"leak": 1, "leak_text": leaked}


@pytest.mark.parametrize("content", [None, "", '{"text": "Rain"}\n{"text": broken\n'])
def test_nothing_passes_for_clean_against_a_file_that_was_not_read(run, news, content):
    if content is not None:
        Path("test.jsonl").write_text(content)
    result = run("dedupe", news, "--against", "test.jsonl", "-o", "safe.csv")
    assert result.status == 2 and "test.jsonl" in result.err
    assert not Path("safe.csv").exists()


def test_the_file_of_against_is_never_overwritten(run, news):
    Path("test.csv").write_text(ROWS)
    assert run("dedupe", news, "--against", "test.csv", "-o", "test.csv").status == 2
    assert Path("test.csv").read_text() == ROWS


def test_stories(run):
    lines = b"""Ferry sinks off Lombok, dozens of passengers missing
Rain delays match
Dozens missing after passenger ferry capsizes near Lombok
"""
    assert len(run("dedupe", "-", stdin=lines).rows) == 3
    result = run("dedupe", "-", "--stories", "--mark", stdin=lines)
    assert [row["tint"]["group"] for row in result.rows] == [0, 1, 0]
