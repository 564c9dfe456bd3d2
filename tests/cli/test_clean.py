import csv
from pathlib import Path

from feedtint.cleaning import STEPS
from feedtint.cli.clean import EXAMPLES

TWEET = "RT @ann: I can’t stop 😂 #big_day https://t.co/x1"


def test_rows_keep_their_fields_and_order(run):
    Path("in.csv").write_text(f"id,tweet\n007,{TWEET}\n008,https://t.co/x2\n", "utf-8")
    result = run("clean", "in.csv")
    assert result.status == 0
    assert result.rows == [
        {"id": "007", "tweet": TWEET, "tint": {"clean": "I can't stop 😂 big day"}},
        {"id": "008", "tweet": "https://t.co/x2", "tint": {"clean": ""}},
    ]


def test_flags_change_the_preset(run):
    flags = ["--preset", "bag-of-words", "--emoji", "remove", "--skip", "hashtags,stems"]
    assert run("clean", "-", *flags, "-o", "out.csv", stdin=TWEET.encode()).status == 0
    [row] = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert row["tint_clean"] == "not stop #big_day"


def test_an_unknown_step_writes_nothing(run):
    result = run("clean", "-", "--add", "stem", "-o", "out.csv", stdin=b"rain")
    assert result.status == 2
    assert "'stem' is not a step" in result.err
    assert not Path("out.csv").exists()


def test_help_lists_every_step():
    assert " ".join(STEPS) in " ".join(EXAMPLES.split())


def test_html_tags_are_not_words(run):
    texts = 'Good.<br /><br />Loved <a href="https://example.org/">it</a>\nThe <dialog> tag <3'
    cleaned = [row["tint"]["clean"] for row in run("clean", "-", stdin=texts.encode()).rows]
    assert cleaned == ["Good. Loved it", "The <dialog> tag <3"]


def test_a_handle_with_an_accent_goes_whole(run):
    assert (
        run("clean", "-", stdin="hi @josé_m there".encode()).rows[0]["tint"]["clean"] == "hi there"
    )
