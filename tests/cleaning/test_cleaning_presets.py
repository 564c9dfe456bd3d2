import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from emoji import EMOJI_DATA, STATUS
from hypothesis import given
from hypothesis import strategies as st

from feedtint import FeedtintError
from feedtint.cleaning import Cleaner, name_emoji, preset, remove_emoji, remove_links, words
from feedtint.cleaning.lists import sections
from feedtint.text.words import fold

POST, BAG = preset(), preset("bag-of-words")
EMOJI = [
    one
    for one, data in EMOJI_DATA.items()
    if data["status"] == STATUS["fully_qualified"] and data["E"] <= 16
]
NOISE = [
    "@ann",
    "https://t.co/x",
    "(",
    ")",
    "(www.example.org)",
    ",",
    "👩🏾‍🚒",
    "RT @bob:",
    "#",
    "…",
]


def test_joined_emoji_with_a_skin_tone_is_one():
    text = "Crew day \U0001f469\U0001f3fe\u200d\U0001f692"
    assert POST(text) == text
    assert remove_emoji(text) == "Crew day"
    assert name_emoji(text) == "Crew day :woman_firefighter:"
    assert words(text) == text.split()


def test_flags_and_keycaps():
    text = "Final 🇮🇳🇳🇿 at gate 5, step 3\u20e3 #travel"
    assert remove_emoji(text) == "Final at gate 5, step #travel"
    assert name_emoji(text) == "Final :india: :new_zealand: at gate 5, step :keycap_3: #travel"
    assert words(text) == ["Final", "🇮🇳", "🇳🇿", "at", "gate", "5", "step", "3\u20e3", "#travel"]


def test_an_emoji_touching_a_word_is_its_own():
    assert BAG("parcel arrived😡😡") == BAG("parcel arrived 😡 😡")


def test_a_flood_leaves_other_rows_unchanged():
    texts = ["Rain 🌧️", "goal " + "🎉" * 20000, "", "Sun"]
    assert list(preset(emoji="remove").pipe(texts)) == ["Rain", "goal", "", "Sun"]
    assert list(POST.pipe(texts)) == texts
    assert BAG(texts[1]) == "goal" + " :party_popper:" * 20000


def test_every_emoji_is_kept_removed_or_named_whole():
    keep = preset("bag-of-words", emoji="keep", add="symbols")
    for one in EMOJI:
        assert keep(f"cat{one}dog") == f"cat {one} dog"
        assert remove_emoji(f"cat{one}dog") == "cat dog"
        assert re.fullmatch(r":\w+:", BAG(one))


def test_posts_keep_what_the_author_said():
    text = "Rated 3.5/5: $20, 10% off C++ & C# at #1, mail Ann_B@example.org; I can't :) 很好。"
    assert POST(text) == text


def test_no_negation_is_lost():
    lists = sections("stopwords.txt")
    for word in lists["negations"] - {"dont"}:
        assert word in BAG(f"yeh hai {word}").split()
    assert BAG("I don’t like it") == BAG(r"I don\u2019t like it") == "not like"


def test_stop_words_are_listed_as_they_are_looked_up():
    assert all(fold(word) == word for word in sections("stopwords.txt")["always"])


@given(st.lists(st.sampled_from([*NOISE, "rain", "बारिश", "3.5"])))
def test_removal_neither_loses_nor_joins_words(parts):
    cleaned = preset(emoji="remove")(" ".join(parts))
    assert words(cleaned) == [part for part in parts if part not in NOISE]


@given(st.text() | st.text("@#_ '’\\nu0t:/.RT(中क्\u200d\ufe0f\u20e3🎉\ud83d"))
def test_any_text_gives_one_tidy_line(text):
    for cleaned in POST(text), BAG(text):
        assert cleaned == " ".join(cleaned.split())


def test_steps_compose():
    clean = Cleaner(Cleaner(remove_links), str.upper)
    assert clean("rain https://example.org") == "RAIN"
    assert preset("none", add=["stems", "links"])("Dogs, https://example.org") == "dog"
    assert preset(add="mention-signs", skip="hashtags")("@Norvo #ad") == "Norvo #ad"


def test_threads_share_a_cleaner():
    texts = [f"Running {'ab' * size}ings 地铁开通" for size in range(16)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(BAG, texts)) == list(BAG.pipe(texts))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "tweet"}, "'tweet' is not a preset; choose from post"),
        ({"add": "stem"}, "'stem' is not a step"),
        ({"emoji": "drop"}, "keep, remove, name"),
        ({"add": "stems,lemmas"}, "exclude each other"),
        ({"add": "emoji", "emoji": "keep"}, "both"),
        ({"name": "bag-of-words", "skip": "words"}, "needed by stems and stop-words"),
    ],
)
def test_bad_choices_are_named(options, message):
    with pytest.raises(FeedtintError, match=message):
        preset(**options)


def test_one_text_and_many_are_not_confused():
    with pytest.raises(TypeError, match="pipe"):
        POST(["rain"])
    with pytest.raises(TypeError, match="pipe"):
        POST.pipe("rain")
