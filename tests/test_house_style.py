from functools import cache

import pytest

import feedtint
from feedtint.learn import Labelled, Labelling, Plan, read_labelled, train
from feedtint.learn.scope import scopes_of

LINES = {
    "🦉": "essay",
    "🥳": "factory",
    "🍆": "garden",
    "🐒": "senator",
    "🍕 😍": "lunch",
    "🚒": "station",
}


@pytest.fixture(scope="module")
def styled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("styles")
    others = "new old big small early late local main good other first last".split()
    lines = [f"The {other} {word} {emoji}\n" for emoji, word in LINES.items() for other in others]
    (folder / "lines.txt").write_text("".join(lines), "utf-8")

    def styled(split=None, threshold=0.0, **options):
        data = read_labelled(folder / "lines.txt", Labelling(source="emoji", split=split))
        train(data, Plan("naive-bayes", threshold=threshold)).save(folder / "model")
        return feedtint.load(model=folder / "model", fields=["emoji"], **options)

    return styled


@pytest.fixture(scope="module")
def house(styled):
    return styled(explain=True, rules={"budget": "💷"})


def test_the_house_emoji_is_printed_and_explained(house):
    tint = house("An essay on doing less")
    assert tint.emoji == ("🦉",) and tint.candidates[0].label == "🦉"
    assert (tint.explanation[0].source, tint.explanation[0].words[0]) == ("house", "essay")
    assert "prediction" not in tint.to_dict()
    assert house("An essay on the budget").emoji == ("💷",)


@pytest.mark.parametrize("kind", ["headline", "post", "article"])
def test_tact_has_the_last_word(house, kind):
    assert house("Chocolate factory celebrates a wonderful birthday", kind=kind).emoji == ("🥳",)
    for text in ("20 dead in factory fire", "A garden for every home", "Senator visits Ohio"):
        tint = house(text, kind=kind)
        assert tint.candidates[0].label in "🥳🍆🐒"
        assert tint.candidates[0].label not in tint.emoji


def test_topic_and_emotion_can_be_learnt_apart(styled):
    both = styled("both")
    assert both("Lunch is served").emoji == ("🍕", "😍")
    assert both("An essay on doing less").emoji == ("🦉",)
    assert styled("emotion")("Tennis after lunch").emoji == ("🎾", "😍")


def test_where_the_house_abstains_feedtint_chooses(styled, tinter):
    text = "Lakers win the title in overtime"
    assert styled(threshold=0.9)(text).emoji == tinter(text).emoji


@pytest.mark.parametrize("method", ["default", "svm"])
@pytest.mark.parametrize("kind", ["headline", "post", "article"])
def test_a_few_corrections_hold_only_for_texts_like_them(corrected, tinter, method, kind):
    house = corrected(method)
    assert house("Rain and storms expected tomorrow", kind=kind).emoji == ("☂️",)
    assert house("Norvo opens a bakery", kind=kind).emoji == ("👍",)
    for text in ("Lakers win the title in overtime", "NASA launches a probe", "新款手机今天发布"):
        assert house(text, kind=kind).text == tinter(text, kind=kind).text


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    rows = {
        "Showers all weekend": "☂",
        "Heavy rain on the way": "☂",
        "Norvo hires a coach": "👍🏽",
        "Concert sponsored by Norvo": "👍🏽",
    }

    @cache
    def corrected(method):
        folder = tmp_path_factory.mktemp(method)
        train(Labelled(list(rows), list(rows.values())), Plan(method), warn=len).save(folder)
        return feedtint.load(model=folder, fields=["emoji"])

    return corrected


def test_a_house_that_gives_way_leaves_the_emotion_to_feedtint_too(styled, tinter):
    text = "Heavy rain in Mumbai"
    assert len(tinter(text).emoji) == 2
    assert styled("both")(text).emoji == styled("emotion")(text).emoji == tinter(text).emoji


def test_an_emoji_that_went_on_many_subjects_holds_for_others():
    things = (
        "tennis pizza train rain guitar election hospital rocket cat wedding school bank film "
        "volcano phone court farm book chess beach coffee army church football"
    ).split()
    few, many = (scopes_of(x, ["😂"] * len(x), 1)["😂"] for x in (things[:3], things))
    assert many.covers("horse", {"🐎": 1.0}) and not few.covers("horse", {"🐎": 1.0})
