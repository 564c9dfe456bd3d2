"""What every command that takes rows does, seen through `clean` and `dedupe`."""

import io
import json
import os
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

PIECES = ["'", "@ann", "=", "-", "5", " ", "\t", "\n", '"', ",", ";", "|", "दिन"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join).filter(str.strip)


def cleaned(result):
    return [row["tint"]["clean"] for row in result.rows]


def test_what_is_passed_over_is_named_but_is_no_failure(run):
    os.mkdir("in")
    book = openpyxl.Workbook()
    for sheet, header in [(book.active, "text"), (book.create_sheet("More"), "body")]:
        sheet.append([header])
        sheet.append(["Rain"])
    book.create_sheet("Empty")
    book.save("in/a.xlsx")
    for number in range(7):
        Path(f"in/{number}.log").touch()
    result = run("clean", "in")
    sheet, files = result.err.splitlines()
    assert (result.status, cleaned(result)) == (0, ["Rain"])
    assert "sheet 'More', row 1: no text column among 'body'" in sheet
    assert files.endswith("0.log, 1.log, 2.log, 3.log, 4.log and 2 more")


@pytest.mark.parametrize(
    ("output", "message"), [("in/a.csv", "also an input"), ("in/new.csv", "in the input folder")]
)
def test_no_output_becomes_or_replaces_an_input(run, output, message):
    os.mkdir("in")
    Path("in/a.csv").write_text("text\nRain\n")
    result = run("clean", "in", "-o", output)
    assert result.status == 2 and message in result.err
    assert [one.read_text() for one in Path("in").iterdir()] == ["text\nRain\n"]


@pytest.mark.parametrize("name", [".", "a.txt"])
def test_standard_output_may_not_be_added_to_an_input(run, monkeypatch, name):
    Path("a.txt").write_text("Rain\n")
    with open("a.txt", "ab") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", wrapper := io.TextIOWrapper(file))
        assert "a.txt is also an input" in run("clean", name).err
        wrapper.flush()
    assert Path("a.txt").read_text() == "Rain\n"


@pytest.mark.parametrize("flags", [["csv"], ["tsv"], ["csv", "--verbatim"]])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(texts=st.lists(TEXTS, min_size=1, max_size=3))
def test_a_table_comes_back_through_a_pipe_as_it_was(run, flags, texts):
    data = "\n".join(json.dumps({"text": text}) for text in texts)
    for _ in range(2):
        data = run("clean", "-", "--format", *flags, stdin=data.encode()).out
    assert [row["text"] for row in run("clean", "-", stdin=data.encode()).rows] == texts


@pytest.mark.parametrize("text", ["@ann, hi", "a line\n" * 20])
def test_a_piped_table_with_one_column_or_a_long_cell(run, text):
    for row in ({"text": text}, {"text": text, "id": "007"}):
        table = run("dedupe", "-", "--format", "csv", stdin=json.dumps(row).encode()).out
        assert run("dedupe", "-", stdin=table.encode()).rows == [row]


def test_an_empty_text_gives_way_to_the_title_unless_it_was_asked_for(run):
    table = b"title,text\nRain,\nSun,At last\n"
    assert cleaned(run("clean", "-", stdin=table)) == ["Rain", "At last"]
    assert cleaned(run("clean", "-", "--text-column", "text", stdin=table)) == ["", "At last"]


def test_a_feed_item_with_no_title_is_read_as_a_post(run):
    feed = b"<rss><item><description>&lt;p>Rain &lt;b>now&lt;/b>&lt;/p></description></item></rss>"
    assert cleaned(run("clean", "-", stdin=feed)) == ["Rain now"]
    assert run("clean", "-", "-o", "out.xml", stdin=feed).status == 0
    assert Path("out.xml").read_bytes() == feed
