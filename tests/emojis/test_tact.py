import pytest
from hypothesis import given
from hypothesis import strategies as st

import feedtint
from feedtint.emojis.catalogue import is_flag
from feedtint.emojis.tact import CHEERFUL, SOBER, Tact
from feedtint.text.emoji import bare
from feedtint.text.words import split

GRAVE = [
    "Bride killed by fireworks at her own wedding",
    "Much-loved children's entertainer passes away at 84",
    "PUPPIES AND ICE CREAM AT FAIR WHERE BOY, 6, DROWNED",
    "Beloved baker loses her battle with cancer",
    "शादी में जा रही बस खाई में गिरी, 12 की मौत",
    "Birthday party mein aag lagne se do bachchon ki maut",
    "生日派对发生火灾致三人遇难",
    "生日派對發生火災致三人罹難",
]


def is_sober(emoji):
    return bare(emoji) in SOBER or is_flag(emoji)


@pytest.fixture(scope="module")
def pushy():
    """Every option that could bring a playful emoji in."""
    rules = dict.fromkeys(["wedding", "party", "cake", "at", "में", "派对"], "🎉😂🍰")
    return feedtint.load(count=5, emotion_threshold=0, variety=True, rules=rules)


@pytest.mark.parametrize("text", GRAVE)
def test_grave_news_gets_only_sober_emoji(tinter, pushy, text):
    for tint in (tinter(text), pushy(text)):
        assert tint.gravity.label == "grave"
        assert tint.emoji and all(map(is_sober, tint.emoji))


@pytest.mark.parametrize(
    "text",
    [
        "Singer in critical condition after car crash",
        "Search continues for missing hiker",
        "Former captain reveals terminal cancer diagnosis",
        "Actor, 90, on life support",
        "Village mourns the closure of its last bakery",
        "सड़क हादसे में अभिनेता गंभीर रूप से घायल",
        "登山者失联三天 搜救仍在继续",
    ],
)
def test_no_candle_for_the_living(tinter, pushy, text):
    assert "🕯️" not in tinter(text).emoji + pushy(text).emoji


@pytest.mark.parametrize(
    "text",
    [
        "The killer app that every student needs",
        "Superhero sequel bombs at the box office",
        "Ten mistakes that are killing your houseplants",
    ],
)
def test_figures_of_speech_are_not_grave(tinter, text):
    assert tinter(text).gravity.label != "grave"


def test_serious_news_gets_nothing_cheerful(pushy):
    tint = pushy("Party supplier to lay off 900 workers at bankrupt factory")
    assert tint.gravity.label == "serious"
    assert not CHEERFUL & set(map(bare, tint.emoji))


def test_a_word_of_harm_overrules_a_doubtful_model():
    reading = {"emoji": {}, "gravity": {"ordinary": 0.98, "serious": 0.01, "grave": 0.01}}
    assert Tact().judge(["found", "dead"], reading).level == "grave"
    assert Tact().judge(["found", "cake"], reading).level == "ordinary"


@pytest.mark.parametrize(
    ("text", "candle"),
    [("two missing", False), ("left close to death", False), ("one dead, two missing", True)],
)
def test_words_of_life_overrule_the_models_candle(text, candle):
    reading = {"emoji": {"🕯️": 0.9}, "gravity": {"grave": 1.0}}
    assert Tact().judge(split(text), reading).allows("🕯️") == candle


@given(st.lists(st.sampled_from(" ".join(GRAVE).split()), min_size=1, max_size=8))
def test_what_is_printed_always_agrees_with_the_gravity(pushy, words):
    tint = pushy(" ".join(words))
    level = tint.gravity and tint.gravity.label
    assert level != "grave" or all(map(is_sober, tint.emoji))
    assert level == "ordinary" or not CHEERFUL & set(map(bare, tint.emoji))
    assert level == "grave" or "🕯️" not in tint.emoji
