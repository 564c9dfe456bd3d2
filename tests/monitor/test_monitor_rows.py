import random
from datetime import UTC, datetime, timedelta

import pytest

from feedtint.formats.rows import Row
from feedtint.monitor.dating import Dates
from feedtint.monitor.gathering import Record
from feedtint.monitor.quotes import quote
from feedtint.monitor.texts import kind_of, whole_text
from feedtint.monitor.timeline import timeline

FEED = {"title": "T", "summary": "", "content": "", "feed": "F"}
LONG = "The plant will open in spring. " * 30


def row(**fields):
    return Row(fields, fields.get("text") or fields.get("tweet") or fields["title"])


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        (FEED | {"summary": "<b>S</b>", "content": "<p>C &amp; D</p>"}, "T\n\nS\nC & D"),
        (FEED | {"summary": "One two […]", "content": "One two three"}, "T\n\nOne two three"),
        (FEED, "T"),
        ({"title": "T", "body": "a<b"}, "T\n\na<b"),
        ({"title": "T", "text": "Body"}, "T\n\nBody"),
        ({"text": " A post", "description": "Its author loves Norvo"}, " A post"),
    ],
)
def test_what_is_read(fields, text):
    assert whole_text(row(**fields)) == text


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"text": "Short"}, "post"),
        ({"text": LONG}, "article"),
        ({"text": "工厂将在春季开业。" * 30}, "article"),
        ({"text": f"RT @ann: {LONG}"}, "post"),
        ({"tweet": LONG}, "post"),
        ({"text": "Short", "Text_ID": "article_1"}, "article"),
        ({"text": LONG, "Type": "Review"}, "post"),
        (FEED, "article"),
        (FEED | {"title": None, "text": "Short"}, "post"),
    ],
)
def test_post_or_article(fields, kind):
    assert kind_of(row(**fields), row(**fields).text) == kind


@pytest.mark.parametrize(
    ("other", "day"),
    [("13/02/2027", "2027-02-01"), ("02/13/2027", "2027-01-02"), ("03/02/2027", None)],
)
def test_other_dates_settle_the_order(other, day):
    rows = [row(text="a", Day=date) for date in ("01/02/2027", other)]
    dates = Dates(rows, "day")
    found = dates(rows[0])
    assert (found and found[:10]) == day
    assert dates.fault is None if day else "may be 2027-01-02 or 2027-02-01" in dates.fault


def test_a_spreadsheets_count_of_days():
    one = row(text="a", date=46083.5)
    assert Dates([one], None)(one).startswith("2026-03-02T12:00:00")


def test_every_date_has_its_place_in_order():
    chance, start = random.Random(1), datetime(2020, 1, 31, 7, tzinfo=UTC)
    for _ in range(60):
        span = timedelta(days=10 ** chance.uniform(-1, 4))
        dates = sorted((start + span * chance.random()).isoformat() for _ in range(10))
        found = timeline(dates)
        places = [found.places[date] for date in dates]
        assert places == sorted(places)
        assert (places[0], places[-1]) == (0, len(found.labels) - 1)
        assert len(found.labels) < 70


def test_a_stray_date_does_not_squeeze_the_rest():
    dates = [f"2027-01-{day:02}T00:00:00+05:30" for day in range(1, 31)]
    found = timeline(["1970-01-01T00:00:00+00:00", *dates * 10])
    assert (found.unit, found.period) == ("day", "1 Jan 2027 to 30 Jan 2027")


@pytest.mark.parametrize(
    ("kind", "text", "quoted"),
    [
        ("post", "Wow. My Norvo &amp; me https://t.co/x1", "Wow. My Norvo & me"),
        ("post", "<p>My <b>Norvo</b>'s fine</p>", "My Norvo's fine"),
        ("post", "诺沃Norvo很好", "诺沃Norvo很好"),
        ("article", "Title\n\nFirst one. We like Norvo. Last one.", "We like Norvo."),
        ("article", "Title\n\nNorvo is fine\nLast", "Norvo is fine"),
    ],
)
def test_quotes(kind, text, quoted):
    start = text.index("Norvo")
    tint = {"text": text, "kind": kind, "date": None, "language": "en"}
    mention = {"start": start, "end": start + 5, "sentiment": {"score": 1}}
    found = quote(Record(row(text=text), tint), mention, 1)
    assert (found.name, found.text) == ("Norvo", quoted)
