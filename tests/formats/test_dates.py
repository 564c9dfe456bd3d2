from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint.errors import FeedtintError
from feedtint.formats.dates import moment, moments

NOW = datetime(2027, 3, 15, 12, tzinfo=UTC)
DAYS = """2027-02-13|2027/2/13|20270213|13/02/2027|2/13/2027|13.02.27|13-Feb-27|13 February 2027|\
Feb 13th, 2027|Saturday, 13 Feb 2027|feb 13|2027年2月13日|2027-02-13 00:00|2/13/2027 12:00 AM"""
TIMES = """2027-02-01T10:00:00Z|Mon, 01 Feb 2027 05:00:00 EST|Mon Feb 01 10:00:00 +0000 2027|\
1 Feb 2027 3:30 pm IST|Mon Feb 01 2027 18:00:00 GMT+0800 (China Standard Time)|1801476000|\
1801476000000|01.02.2027 11:00 CET|2027/02/01 10:00 UTC"""


@pytest.mark.parametrize("text", DAYS.split("|"))
def test_days_are_local(text):
    assert moment(text, NOW) == datetime(2027, 2, 13).astimezone()


@pytest.mark.parametrize("text", TIMES.split("|"))
def test_times_with_a_zone(text):
    assert moment(text, NOW) == datetime(2027, 2, 1, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "hours"),
    [("24h", 24), ("90 min", 1.5), ("2 Days ago", 48), ("1w", 168), ("last week", 168)],
)
def test_ages(text, hours):
    assert moment(text, NOW) == NOW - timedelta(hours=hours)


def test_what_is_left_out():
    assert moment("Dec 30", NOW) == datetime(2026, 12, 30).astimezone()
    assert moment("February 2027", NOW) == datetime(2027, 2, 1).astimezone()
    assert moment("today", NOW).date() - moment("yesterday", NOW).date() == timedelta(days=1)
    assert moments("2027-02-13", NOW, day_end=True)[0].hour == 23


@pytest.mark.parametrize("text", ["", "24", "2027", "soon", "3 parsecs", "2027-13-45", "9" * 99])
def test_nonsense_is_refused(text):
    with pytest.raises(FeedtintError, match="is not a date"):
        moment(text, NOW)


def test_an_ambiguous_date_is_not_guessed():
    with pytest.raises(FeedtintError, match="2027-01-02 or 2027-02-01"):
        moment("01/02/2027", NOW)


@given(st.text("0123456789 :/-+.TZhJan", max_size=25))
def test_any_text_gives_comparable_moments(text):
    assert all(isinstance(one < NOW, bool) for one in moments(text, NOW))
