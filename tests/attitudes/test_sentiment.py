import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint.attitudes.feelings import Feelings, with_valence

KINDS = pytest.mark.parametrize("kind", ["headline", "post"])


@KINDS
def test_the_absence_of_trouble_is_not_negative(tinter, kind):
    text = "Six weeks on the new router and no dropouts, no hassle"
    assert tinter(text, kind=kind).sentiment.label != "negative"


@KINDS
@pytest.mark.parametrize(
    "text", ["parcel arrived😡😡", "parcel arrived 😡 😡", "parcel arrived :("]
)
def test_emoji_speak_where_the_words_do_not(tinter, text, kind):
    assert tinter(text, kind=kind).sentiment.label == "negative"


@pytest.mark.parametrize(
    ("text", "sentiment", "emotion"),
    [
        ("I love this so much", "positive", "joy"),
        ("I am furious, worst service ever 😍😍😍😍", "negative", "anger"),
        ("The shop opens at nine", "neutral", "neutral"),
        ("aaj bahut khush hoon yaar", "positive", "joy"),
        ("आज मन बहुत उदास है", "negative", "sadness"),
        ("气死我了，快递又丢了", "negative", "anger"),
        ("😡", "negative", "anger"),
    ],
)
def test_posts(tinter, text, sentiment, emotion):
    tint = tinter(text, kind="post")
    assert (tint.sentiment.label, tint.writer_emotion.label) == (sentiment, emotion)


@pytest.mark.parametrize("text", ["The food was not good", "khana accha nahi tha", "这家店不好吃"])
def test_negation(tinter, text):
    assert tinter(text, kind="post").sentiment.label == "negative"


def test_links_and_times_hold_no_emoticons():
    assert not Feelings().find("see https://example.org/a:)b at 10:30 (or 11:) note:(a) C:/x")


@given(st.floats(0.85, 1), st.floats(0, 1), st.text("😡🤬💔😍🎉👎😭", min_size=1))
def test_no_emoji_outvote_clear_words(score, share, emoji):
    scores = {"positive": score, "neutral": (1 - score) * share}
    scores["negative"] = 1 - score - scores["neutral"]
    pushed = with_valence(scores, Feelings().find(emoji))
    assert max(pushed, key=pushed.get) == "positive"
    assert sum(pushed.values()) == pytest.approx(1)
