import dataclasses

import pytest

import feedtint
from feedtint.emojis.tact import SOBER
from feedtint.encoder.attitudes import AttitudeModel
from feedtint.encoder.runtime import Encoder
from feedtint.options import FIELDS, KINDS
from feedtint.text.emoji import bare

FILLER = "The teams met on Sunday afternoon in front of a full house. "


@pytest.mark.parametrize(
    ("text", "fitting"),
    [
        ("happy birthday to my little sister", "🎂🎉🥳🎈"),
        ("pizza for dinner tonight", "🍕"),
        ("need my morning coffee", "☕"),
        ("good night everyone", "🌙😴💤"),
        ("生日快乐", "🎂🎉🥳🎈"),
    ],
)
def test_everyday_posts(tinter, text, fitting):
    [emoji] = tinter(text, kind="post").emoji
    assert bare(emoji) in fitting


def test_posts_draw_on_many_emoji():
    assert len(Encoder().heads["post_emoji"]) >= 200


@pytest.mark.parametrize(
    "text",
    [
        "my grandpa passed away at his birthday party",
        "had to put our puppy to sleep this morning",
        "papa ab nahi rahe",
        "奶奶昨晚去世了",
    ],
)
def test_tact_holds_on_posts(tinter, text):
    tint = tinter(text, kind="post")
    assert tint.gravity.label == "grave"
    assert {bare(one) for one in tint.emoji} <= SOBER


def test_a_birthday_in_heaven_gets_no_cake(tinter):
    assert not set(tinter("happy birthday in heaven mom", kind="post").emoji) & set("🎂🎉🥳🎈")


@pytest.mark.parametrize("text", ["my baby boy turned one today", "Noah had his first swim today"])
def test_good_family_news_is_not_mourned(tinter, text):
    assert SOBER.isdisjoint(map(bare, tinter(text, kind="post").emoji))


def test_the_emoji_command_takes_posts(run):
    assert run("emoji", "--kind", "post", "pizza for dinner").out == "pizza for dinner 🍕\n"


def test_mobile_tech(tinter):
    texts = ["The new Redmi has a 6000 mAh battery", "Samsung recalls washing machines", "Rain!"]
    assert [x.mobile_tech.label for x in tinter.pipe(texts, kind="post")] == ["yes", "no", "no"]


def test_an_article_is_tinted_by_its_title_and_read_to_its_end(tinter):
    title = "Lakers beat the Celtics in overtime"
    text = f"{title}\n\n{FILLER * 150}Fans said the Nokia app was a useless mess."
    tint = tinter(text, kind="article")
    assert tint.text.startswith(f"{title} 🏀") and tint.text.endswith(text[len(title) :])
    [brand] = tint.brands
    [mention] = brand.mentions
    assert (text[mention.start : mention.end], brand.sentiment.label) == ("Nokia", "negative")


def test_harm_in_an_articles_opening_binds_its_title(tinter):
    text = "A day at the fair\nTwo children died when a ride collapsed on Sunday."
    assert tinter(text, kind="article").gravity.label == "grave"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("field", FIELDS)
def test_a_field_alone_is_what_it_is_among_all(tinter, kind, field):
    text = "Nokia wins a prize for its lovely phone"
    whole = tinter(text, kind=kind)
    kept = ("text", "emoji", "candidates") if field == "emoji" else (field,)
    wanted = dataclasses.replace(feedtint.Tint("en", text), **{x: getattr(whole, x) for x in kept})
    assert feedtint.load(fields=[field], kind=kind)(text) == wanted


def test_fields_that_are_not_asked_for_cost_nothing(monkeypatch):
    monkeypatch.delattr(AttitudeModel, "read")
    assert feedtint.load(fields=["emoji", "sentiment"])("Nokia launches a phone").emoji
    assert feedtint.load(fields=["topic"], kind="post")("I love my Nokia").topic
    assert feedtint.load(fields=["brands"], kind="post")("I love my cat").brands == ()


def test_a_wrong_field_or_kind_is_named(tinter):
    with pytest.raises(feedtint.FeedtintError, match=r"mood.*sentiment"):
        feedtint.load(fields=["mood"])
    with pytest.raises(feedtint.FeedtintError, match=r"tweet.*post"):
        tinter("Hello", kind="tweet")
