import random
import re
from html import escape

import pytest

from feedtint.report import bars, heat_map, lines, render, stacked_bars

MARKUP = '<b a="1">&'


def numbers(name, chart):
    return [float(one) for one in re.findall(rf'class="(?:bar|c\d)[^>]* {name}="([-\d.]+)', chart)]


def test_bars_are_in_proportion():
    assert numbers("width", bars("t", {"a": 8, "b": 2, "c": 0})) == [100, 25, 0]
    assert numbers("width", bars("t", {"a": 0.5}, most=1)) == [50]


def test_parts_lie_end_to_end():
    values = {"a": {"positive": 1, "negative": 3}, "b": {"negative": 2}, "c": {"positive": 0}}
    assert numbers("x", stacked_bars("t", values)) == [0, 25, 0]
    assert numbers("width", stacked_bars("t", values, shares=False)) == [25, 75, 50]


def test_a_missing_value_breaks_the_line():
    assert lines("t", list("abcde"), {"s": [1, 2, None, 4, 3]}).count("<polyline") == 2


def test_points_stay_inside_the_plot():
    chance = random.Random(1)
    for _ in range(100):
        scale = 10 ** chance.randint(-4, 7)
        values = [chance.choice([0, chance.uniform(-1, 1) * scale]) for _ in range(4)]
        heights = numbers("cy", lines("t", list("abcd"), {"s": values}))
        assert len(heights) == 4
        assert all(0 <= height <= 100 for height in heights)


def test_a_heat_map_can_be_shaded_by_row():
    chart = heat_map("t", ["a", "b"], ["a", "b"], [[100, 0], [0, 1]], by_row=True)
    assert numbers("fill-opacity", chart) == [0.6, 0.05, 0.05, 0.6]


@pytest.mark.parametrize(
    "chart",
    [bars("t", {}), stacked_bars("t", {}), lines("t", [], {}), heat_map("t", [], [], [])],
    ids=range(4),
)
def test_an_empty_chart_says_so(chart):
    assert "Nothing to show" in chart


def test_text_stays_text():
    for page in (
        bars(MARKUP, {MARKUP: 1}, notes={MARKUP: MARKUP}),
        stacked_bars(MARKUP, {MARKUP: {MARKUP: 1}}),
        lines(MARKUP, [MARKUP], {MARKUP: [1]}, axis=MARKUP),
        heat_map(MARKUP, [MARKUP], [MARKUP], [[1]], axes=(MARKUP, MARKUP)),
        render("feedtint.report", "page.html", title=f"{MARKUP}\u202e\ud800"),
    ):
        assert "<b " not in page
        assert escape(MARKUP).replace("&quot;", "&#34;") in page
        assert b"\xe2\x80\xae" not in page.encode()
