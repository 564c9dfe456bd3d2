import csv
import json
import socket
import sys
from pathlib import Path

import feedparser
import pytest

STORY = "Norvo has recalled 40,000 phones over a battery fault. The phones were sold in June."
HEADLINE = "Norvo has recalled 40,000 phones over a battery fault"
FEED = f"""<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
<title>News</title>
<item><title>You won't believe this</title><description>{STORY}</description></item>
<item><title>Issue 12</title><description>Read more</description>
<content:encoded><![CDATA[<p>By Jane Doe</p><p>{STORY}</p>]]></content:encoded></item>
<item><title>Rain delays the final in Pune</title><description>Comments</description></item>
</channel></rss>"""


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def texts(result):
    return [(row["tint"]["headline"] or {}).get("text") for row in result.rows]


def test_one_row_out_for_each_row_in_with_no_connection(run, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", pytest.fail)
    rows = [{"id": 7, "text": STORY}, {"id": 8, "text": ""}]
    result = run("headline", "-", "--extractive", stdin=jsonl(*rows))
    assert (result.status, result.err) == (0, "")
    assert result.rows == [
        rows[0] | {"tint": {"headline": {"text": HEADLINE, "kind": "extractive"}}},
        rows[1] | {"tint": {"headline": None}},
    ]


def test_a_feed_is_read_by_its_content_and_written_back(run):
    Path("in.xml").write_text(FEED)
    wanted = [HEADLINE, HEADLINE, "Rain delays the final in Pune"]
    assert texts(run("headline", "in.xml", "--extractive")) == wanted
    assert run("headline", "in.xml", "--extractive", "-o", "out.xml").status == 0
    assert [entry.title for entry in feedparser.parse("out.xml").entries] == wanted


@pytest.mark.parametrize("column", ["body", "Content", "article"])
def test_a_table_gives_its_body_unless_a_column_is_named(run, column):
    Path("in.csv").write_text(f'title,{column}\nWeekly update,"{STORY}"\n')
    run("headline", "in.csv", "--extractive", "-o", "out.csv")
    (row,) = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert (row["tint_headline"], row["tint_headline_kind"]) == (HEADLINE, "extractive")
    named = run("headline", "in.csv", "--extractive", "--text-column", "title")
    assert texts(named) == ["Weekly update"]


def test_english_translates_only_what_needs_it(run, marian):
    flags = ["--extractive", "--english", "--hindi-model", marian, "--chinese-model", marian]
    rows = [{"text": text} for text in ("शाम को मेला लगेगा।", "今天天气很好。", STORY)]
    result = run("headline", "-", *flags, stdin=jsonl(*rows))
    assert result.status == 0
    assert texts(result) == ["There is a fair in the evening", "The weather is fine", HEADLINE]


def test_english_never_passes_off_another_language(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    hindi = {"text": "शाम को मेला लगेगा।"}
    command = ["headline", "-", "--extractive", "--english"]
    result = run(*command, stdin=jsonl(hindi, {"text": STORY}, hindi))
    assert (result.status, texts(result)) == (1, [None, HEADLINE, None])
    assert result.err.count("opus-mt-hi-en") == 1 and "--hindi-model" in result.err
    assert run(*command, "-o", "out.jsonl", stdin=jsonl(hindi)).status == 2
    assert not Path("out.jsonl").exists()


def test_a_wrong_model_folder_is_an_error(run):
    result = run("headline", "-", "--model", "missing", stdin=jsonl({"text": "Hello there"}))
    assert result.status == 2 and "missing" in result.err
