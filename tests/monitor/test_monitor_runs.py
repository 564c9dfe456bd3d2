import csv
import json
import shutil
import socket
from pathlib import Path

import pytest

from feedtint import FeedtintError, monitor
from feedtint.formats.reader import ReadOptions
from feedtint.generate.models import ModelUnavailable
from feedtint.selection import Seen
from feedtint.tinter import Tinter

BAD = "The Zentra update has ruined my battery, what a useless phone"
GOOD = "I love my Norvo, the camera is superb"
PHONE = "Samsung launches a new smartphone with a bigger battery"
SPORT = "Arsenal beat Chelsea in the cup final after extra time"


def table(name):
    with open(name, encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def test_copies_are_read_once_and_counted(watch, monkeypatch):
    read, pipe = [], Tinter.pipe

    def recording(self, texts, **keywords):
        read.extend(texts if "brands" in self.options.fields else [])
        return pipe(self, texts, **keywords)

    monkeypatch.setattr(Tinter, "pipe", recording)
    summary, tints = watch(BAD, GOOD, f"RT @ann: {BAD}", BAD)
    assert read == [BAD, GOOD]
    assert [tint["group"] for tint in tints] == [0, 1, 0, 0]
    assert (summary.copies, summary.brands["Zentra"]["negative"]) == (2, 3)
    (mention,) = tints[2]["brands"][0]["mentions"]
    assert f"RT @ann: {BAD}"[mention["start"] : mention["end"]] == "Zentra"


def test_a_copy_that_adds_a_brand_is_read_itself(watch):
    text = "Worst service that I have ever had"
    _, tints = watch(text, f"{text} @Norvo")
    assert [[brand["name"] for brand in tint["brands"]] for tint in tints] == [[], ["Norvo"]]


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({"brands": None}, [True, False]),
        ({}, [True, True]),
        ({"theme": "Sport,music"}, [False, True]),
        ({"theme": "mobile_tech"}, [True, False]),
    ],
)
def test_themes(watch, settings, kept):
    summary, tints = watch(PHONE, SPORT, "", **settings)
    assert [tint["kept"] for tint in tints] == [*kept, False]
    assert f"{kept.count(False) + 1} dropped" in str(summary)


def test_the_users_classifier_as_theme(watch):
    from feedtint.learn import Plan, read_labelled, train

    pairs = [("refund my bill", "billing"), ("screen is cracked", "repair")]
    rows = (f"{text} {word},{label}\n" for text, label in pairs for word in SPORT.split())
    Path("labelled.csv").write_text("text,label\n" + "".join(rows))
    train(read_labelled("labelled.csv"), Plan(method="naive-bayes")).save("model")
    with pytest.raises(FeedtintError, match="they are billing, repair"):
        watch(GOOD, model="model")
    _, tints = watch("Norvo, refund my bill", "Norvo screen cracked", model="model", theme="repair")
    assert [tint["dropped"] for tint in tints] == ["off the theme", None]


def test_the_command_on_a_table_and_a_feed(run, root, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    examples = root / "examples"
    inputs = [examples / "posts.csv", examples / "gadgets.xml"]
    done = run("monitor", *inputs, "--brands", examples / "brands.csv", "--extractive", "-o", "out")
    assert done.status == 0
    assert "55 rows: 55 kept, 0 dropped" in done.err
    review = json.loads(Path("out/rows.jsonl").read_bytes().splitlines()[-3])["tint"]
    assert [brand["name"] for brand in review["brands"]] == ["Norvo", "Kelvix"]
    assert review["headline"]["kind"] == "extractive"
    assert len(table("out/rows.csv")) == 56
    page = Path("out/report.html").read_text("utf-8")
    for part in ("Share of voice", "Sentiment by brand", "Mentions by week", "<mark>Zentra</mark>"):
        assert part in page


def test_text_stays_text_in_the_report(watch):
    watch({"text": f"{BAD} <img src=x>", "link": "javascript:x()"}, title="<i>")
    page = Path("out/report.html").read_text("utf-8")
    assert "&lt;img src=x&gt;" in page
    assert not any(part in page for part in ("<img", "javascript:", '<h1 dir="auto"><i>'))
    assert "Over time" not in page


def test_dates(watch):
    summary, tints = watch(
        {"text": BAD, "Day": "3 Feb 2027"}, {"text": GOOD, "Day": "soon"}, date_column="day"
    )
    assert tints[0]["date"].startswith("2027-02-03")
    assert "line 2: 'soon' is not a date" in summary.problems[0]
    with pytest.raises(FeedtintError, match="no column 'when'"):
        watch(BAD, date_column="when")


def test_bridgei2i_never_gives_untranslated_text(watch, monkeypatch):
    def missing(source, threads):
        raise ModelUnavailable(f"{source} cannot be downloaded")

    monkeypatch.setattr("feedtint.generate.translator.Marian", missing)
    texts = {
        "article_1": f"{PHONE}.",
        "article_2": "सैमसंग ने भारत में बड़ी बैटरी वाला नया स्मार्टफोन लॉन्च किया है।",
        "article_3": SPORT,
        "tweet_1": "My iPhone camera is superb but the Redmi phone keeps crashing",
    }
    summary, _ = watch(
        *({"Text_ID": name, "Text": text} for name, text in texts.items()),
        brands=None,
        format="bridgei2i",
    )
    assert table("out/output_1.csv") == [
        ["Text_ID", "Mobile_Tech_Flag_Predicted", "Headline_Generated_Eng_Lang"],
        ["article_1", "1", PHONE],
        ["article_2", "1", ""],
        ["article_3", "0", ""],
        ["tweet_1", "1", ""],
    ]
    assert table("out/output_2.csv")[3:] == [
        ["article_3", "0", "", ""],
        ["tweet_1", "1", "Apple", "Positive"],
        ["tweet_1", "1", "Xiaomi", "Negative"],
    ]
    assert "opus-mt-hi-en" in summary.problems[0]


@pytest.mark.parametrize("seen", ["seen.db", "out/seen.db"])
def test_scheduled_runs_add_to_the_folder(watch, seen):
    _, first = watch(BAD, BAD, seen=seen)
    Path("out/notes.txt").write_text("mine")
    summary, tints = watch(BAD, GOOD, f"RT @ann: {BAD}", seen=seen)
    assert tints[:2] == first
    assert (summary.new, [tint["group"] for tint in tints]) == (2, [0, 0, 2, 0])
    assert watch(GOOD, seen=seen)[1] == tints
    assert Path("out/notes.txt").read_text() == "mine"


def test_reviews_with_one_title_are_two_items(watch):
    watch({"title": "My phone", "body": BAD}, seen="seen.db")
    assert watch({"title": "My phone", "body": GOOD}, seen="seen.db")[0].rows == 2


def test_an_article_that_could_not_be_fetched_comes_next_time(watch, hook):
    hook.page = f"<html><body><article><p>{GOOD}. {f'{SPORT}. ' * 5}</p></article></body></html>"
    hook.answers += [503]
    settings = {"reading": ReadOptions(fetch_column="link"), "seen": "seen.db"}
    summary, tints = watch({"link": hook.url}, **settings)
    assert (len(summary.problems), tints) == (1, [])
    _, (tint,) = watch({"link": hook.url}, **settings)
    assert (tint["kind"], tint["brands"][0]["name"]) == ("article", "Norvo")


def test_gathered_rows_are_never_replaced(watch):
    watch(BAD, seen="seen.db")
    with pytest.raises(FeedtintError, match="give --seen"):
        watch(GOOD)
    with pytest.raises(FeedtintError, match="theme 'none', not 'sport'"):
        watch(GOOD, seen="seen.db", theme="sport")
    Path("out/rows.jsonl").write_text("")
    with pytest.raises(FeedtintError, match="was changed"):
        watch(GOOD, seen="seen.db")


def test_a_stop_before_seen_is_told_loses_and_repeats_nothing(watch, hook, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Seen, "delivered", lambda *_: 1 / 0)
        watch(BAD, seen="seen.db", webhook=hook.url)
    assert watch(BAD, seen="seen.db", webhook=hook.url)[0].rows == 1
    assert hook.quotes == [BAD]


def test_a_folder_of_format_1_is_carried_on(watch, hook):
    shutil.copytree(Path(__file__).with_name("format-1"), "out")
    summary, _ = watch(BAD, GOOD, seen="seen.db", webhook=hook.url)
    assert (summary.rows, summary.new, hook.quotes) == (2, 1, [BAD])


def test_places_that_are_refused(watch):
    watch(BAD)
    for source, folder, message in [
        ("in.jsonl", ".", "is not empty"),
        (".", "out", "is in the input folder"),
        ("out/rows.csv", "out", "would be replaced"),
        ("missing.csv", "new", "no row was read"),
    ]:
        with pytest.raises(FeedtintError, match=message):
            monitor.run(source, folder)
    assert not Path("new").exists()
