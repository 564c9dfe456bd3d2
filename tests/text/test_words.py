import pytest

from feedtint.text.emoji import find_emoji
from feedtint.text.phrases import Phrases
from feedtint.text.words import normalized, readable, split


def test_hindi_is_not_split_at_vowel_signs():
    assert len(split("किसानों को बारिश से राहत मिली")) == 6
    assert split("दिन") != split("दान")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("CAFÉ’S", "cafe's"),
        ("ज़मीन", "जमीन"),
        ("颱風來襲", "台风来袭"),
        ("ＮＢＡ", "nba"),
        ("ki\u00adlled", "killed"),
        ("Q&amp;A https://example.org/x?y=1", "Q&A"),
        ("arrived😡😡", "arrived"),
    ],
)
def test_spellings_that_read_alike(one, other):
    assert split(one) == split(other)


def test_a_joined_emoji_is_one_and_leaves_nothing_behind():
    firefighter = "\U0001f469\U0001f3fe\u200d\U0001f692"
    assert find_emoji(f"Crew day {firefighter}") == [firefighter]
    assert readable(f"Crew day {firefighter}").strip() == "Crew day"


def test_an_impossible_reference_stays_text():
    assert split(f"&#{'9' * 5000};") == ["&", "#", "9" * 5000, ";"]


def test_flags_and_keycaps():
    text = "Final 🇮🇳🇳🇿 at gate 5, step 3\u20e3 #travel™"
    assert find_emoji(text) == ["🇮🇳", "🇳🇿", "3\u20e3"]
    assert {"5", "#"} <= set(split(text))


def test_the_longest_phrase_wins():
    phrases = Phrases([("guinea", 1), ("guinea pig", 2), ("pig", 3)], in_compounds=False)
    assert phrases.find(split("Guinea pig, pigment, Guinea")) == [("guinea pig", 2), ("guinea", 1)]


def test_chinese_compounds():
    assert Phrases([("猫", 1)], in_compounds=False).find(["熊猫"]) == []
    assert Phrases([("猫", 1)], in_compounds=True).find(["熊猫"]) == [("猫", 1)]


def test_a_stack_of_marks_is_cut_before_it_is_sorted():
    assert len(normalized("NFKC", "x" + "\u0301\u0316" * 1000)) == 31
