import pytest

from feedtint.collect import Filter
from feedtint.collect.events import Event, Saving

POSTS = {
    "en": "The main road to the bus stop is shut",
    "hi": "किसानों को बारिश से राहत मिली",
    "hi-Latn": "kal se network bilkul nahi chal raha",
    "zh": "市区地铁三号线下月正式开通运营",
    "other": "El gobierno anuncia nuevas medidas para los agricultores",
}


def kept(texts, **options):
    events = Filter(**options)([Event(Saving(b"", 0, {"text": x}, x)) for x in texts])
    return [event.change.text for event in events if event.change]


@pytest.mark.parametrize("language", POSTS)
def test_each_language(language):
    texts = [*POSTS.values(), "", "   ", "https://example.org/a", "🎉"]
    assert kept(texts, languages=[language], threads=1) == [POSTS[language]]


@pytest.mark.parametrize(
    ("word", "found", "missed"),
    [
        ("rain", "RAIN again, #rain", "Train delayed"),
        ("world cup", "On to the #WorldCup", "The cup of the world"),
        ("दिन", "अच्छा दिन", "दान दिनेश"),
        ("地铁", "市區地鐵三號線", "地下铁路"),
        ("cafe", "At the café", "https://example.org/cafe"),
    ],
)
def test_words_are_whole_and_folded(word, found, missed):
    assert kept([found, missed], words=[word]) == [found]


def test_has_emoji():
    texts = ["arrived😡", "step 3\u20e3", "🇮🇳", "gate 5 #travel © 2027 :)"]
    assert kept(texts, has_emoji=True) == texts[:3]


def test_all_filters_hold_together_and_tags_are_not_trusted(start, collect, texts):
    jetstream = start(2)
    for n, text in enumerate([POSTS["hi-Latn"], "The network is down again today 😡"]):
        jetstream.post(n, text, langs=["hi"])
    jetstream.post(2, "aaj khana bahut accha bana hai 😋", langs=["en"])
    jetstream.post(3, f"{POSTS['hi-Latn']} 😡", langs=["en"])
    flags = "--language", "Hinglish,zh", "--words", "signal，network", "--has-emoji", "--threads", 1
    collect(jetstream.address, 1, *flags)
    assert texts() == [f"{POSTS['hi-Latn']} 😡"]


def test_an_edit_that_fails_the_filter_takes_the_old_text_away(jetstream, collect, texts):
    jetstream.post(1, "rain at my address")
    jetstream.post(1, "never mind", operation="update")
    jetstream.post(1, "rain at my address")
    jetstream.post(2, "more rain")
    collect(jetstream.address, 2, "--words", "rain")
    assert texts() == ["more rain"]
