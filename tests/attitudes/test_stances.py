import pytest

import feedtint
from feedtint.attitudes.stances import occurrences, rolled_up


@pytest.fixture(scope="module")
def invented():
    return feedtint.load(kind="post", brands=["Norvo", "Zentra", "Shell"])


def sides(tint):
    return {brand.name: brand.sentiment.label for brand in tint.brands}


@pytest.mark.parametrize(("good", "bad"), [("Norvo", "Zentra"), ("Zentra", "Norvo")])
@pytest.mark.parametrize(
    "frame",
    [
        "{good}'s camera is superb but {bad} keeps crashing",
        "{bad} bekaar hai, {good} ekdum mast hai",
        "{good} का कैमरा शानदार है लेकिन {bad} बहुत खराब है",
        "{bad}太卡了，{good}真好用",
    ],
)
def test_the_labels_follow_the_names(invented, frame, good, bad):
    assert sides(invented(frame.format(good=good, bad=bad))) == {good: "positive", bad: "negative"}


@pytest.mark.parametrize(("good", "bad"), [("Norvo", "Zentra"), ("Zentra", "Norvo")])
def test_any_target(tinter, good, bad):
    text = f"{good}'s camera is superb but {bad} keeps crashing"
    tints = tinter.pipe([text] * 4, targets=[good, bad.upper(), "battery", None])
    assert [tint.target and tint.target.label for tint in tints] == [
        "positive",
        "negative",
        None,
        None,
    ]


def test_a_listed_target_is_found_by_its_aliases(tinter):
    assert tinter("My Redmi is a total disaster", target="xiaomi").target.label == "negative"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Apple raised its prices again", ["Apple"]),
        ("I ate an apple on the bus", []),
        ("nothing works on my Samsung since the update", ["Samsung"]),
        ("Nothing just announced a phone with a transparent back", ["Nothing"]),
        ("It is an honor to serve", []),
        ("今天买了两斤苹果，很甜", []),
        ("苹果发布了新款平板", ["Apple"]),
        ("@Samsung 😡", ["Samsung"]),
    ],
)
def test_ordinary_words_are_told_by_context(tinter, text, names):
    assert list(sides(tinter(text, kind="post"))) == names


def test_the_users_brands_can_be_ordinary_words_too(invented):
    assert not invented("found a pretty shell on the beach").brands
    assert invented("Shell raised petrol prices again").brands


def test_an_opinion_outweighs_passing_mentions():
    passing = {"negative": 0.02, "neutral": 0.95, "positive": 0.03}
    opinion = {"negative": 0.9, "neutral": 0.05, "positive": 0.05}
    assert rolled_up([passing] * 5).label == "neutral"
    assert rolled_up([passing] * 5 + [opinion]).label == "negative"


def test_targets_match_whole_words_first():
    assert [span[:2] for span in occurrences("he", "The man said he left")] == [(13, 15)]
    assert [span[:2] for span in occurrences("电池", "这个电池很好")] == [(2, 4)]
    assert not occurrences("art", "a smart start")


def test_a_devanagari_alias_always_counts():
    tint = feedtint.load(kind="post", brands={"IndiGo": ["इंडिगो"]})("इंडिगो की उड़ान समय पर पहुँची")
    assert list(sides(tint)) == ["IndiGo"]
