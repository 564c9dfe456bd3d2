import emoji
import pytest

import feedtint
from feedtint.emojis import catalogue, keywords, variety
from feedtint.emojis.choice import Chooser
from feedtint.emojis.tact import Verdict
from feedtint.encoder.runtime import Encoder
from feedtint.options import Options
from feedtint.text.emoji import bare
from feedtint.text.words import split

WIN = "Lakers win the title in overtime"


def choose(text, scores, topic, felt=("neutral", 1.0), **options):
    reading = {"emoji": scores, "topic": {topic: 1.0}, "reader_emotion": dict([felt])}
    reading["gravity"] = {"grave": 0.0}
    verdict = Verdict("ordinary", True, False, ())
    reasons = Chooser(Options(**options)).choose(text, split(text), reading, verdict, post=False)
    return [(reason.emoji, reason.source) for reason in reasons]


def test_the_topic_stands_in_when_the_model_is_unsure():
    assert choose("What next?", {"🧩": 0.02}, "science") == [("🔬", "topic")]


@pytest.mark.parametrize("text", ["otters return", "ऊदबिलाव", "水獭"])
def test_keywords_name_what_the_model_does_not_know(text):
    assert choose(text, {"🏞️": 0.2}, "animals") == [("🦦", "keyword")]


def test_a_keyword_outside_its_topics_is_not_literal():
    assert choose("Otter raises prices", {"💼": 0.2}, "business") == [("💼", "model")]


def test_an_animal_that_can_insult_must_be_named():
    assert choose("Senator caught out", {"🐒": 0.5, "🏛️": 0.2}, "politics") == [("🏛️", "model")]


def test_a_team_is_not_its_mascot():
    assert choose("Tigers beat Lions", {"🐅": 0.8}, "sport") == [("🏟️", "topic")]


def test_a_clear_sport_beats_the_trophy_but_a_guess_does_not():
    assert choose("Final won", {"🏆": 0.6, "🎾": 0.3}, "sport")[0][0] == "🎾"
    assert choose("Final won", {"🏆": 0.4, "🎾": 0.3, "🏏": 0.3}, "sport")[0][0] == "🏆"


def test_the_emotion_needs_its_threshold():
    arguments = ("Team wins", {"🏀": 0.9}, "sport", ("happy", 0.6))
    assert choose(*arguments) == [("🏀", "model")]
    assert choose(*arguments, emotion_threshold=0.5) == [("🏀", "model"), ("🎉", "emotion")]
    assert choose(*arguments, emotion_threshold=0.5, emotion=False) == [("🏀", "model")]


@pytest.mark.parametrize(
    ("count", "wanted"), [(1, "🏀"), (2, "🏀🎉"), (3, "🏀🏆🎉"), (5, "🏀🏆🎉")]
)
def test_count(count, wanted):
    chosen = choose("Win", {"🏀": 0.6, "🏆": 0.3, "🥄": 0.01}, "sport", ("happy", 1), count=count)
    assert "".join(one for one, _ in chosen) == wanted


def test_newer_emoji_are_passed_over():
    assert choose("Army", {"🪖": 0.6, "🎖️": 0.3}, "conflict", max_emoji_version=12)[0][0] == "🎖️"


def test_a_ban_holds_however_the_emoji_is_spelt():
    assert choose("Vote", {"🗳️": 0.6, "📊": 0.3}, "politics", ban=["\U0001f5f3"])[0][0] == "📊"


def test_rules_come_first_and_lose_their_skin_tone():
    assert choose("Fun RUN today", {"🏅": 0.9}, "sport", rules={"fun run": "🏃🏽"}) == [
        ("🏃", "rule")
    ]


def test_meaning_comes_before_the_word(tinter):
    assert "🍎" not in tinter("Apple's quarterly results beat forecasts").emoji
    assert tinter("Bears beat Packers with late touchdown").emoji[0] == "🏈"
    assert tinter("The best apples for baking, ranked").emoji[0] in ("🍎", "🍏", "🥧")


@pytest.mark.parametrize("text", [f"{WIN} 🏆", f"🔴 {WIN}", f"{WIN} 🇺🇸 \n"])
def test_a_text_that_has_its_emoji_is_left_alone(tinter, text):
    tint = tinter(text)
    assert (tint.text, tint.emoji, tint.topic.label) == (text, (), "sport")


def test_position():
    assert feedtint.load(position="before", count=1)(f" {WIN}").text == f" 🏀 {WIN}"


def test_variety_is_seeded_and_stays_in_the_cluster():
    def pick(seed):
        return choose("New film", {"🎬": 0.9}, "screen", variety=True, seed=seed)[0][0]

    picks = [pick(seed) for seed in range(6)]
    assert picks == [pick(seed) for seed in range(6)]
    assert len(set(picks)) > 1 and set(picks) <= set(variety.CLUSTERS["🎬"])


def test_explain_names_the_words():
    tinter = feedtint.load(explain=True)
    assert "lakers" in tinter(WIN).explanation[0].words
    held_back = tinter("Boy drowns at summer camp").explanation[-1]
    assert (held_back.emoji, held_back.source, held_back.words[0]) == (None, "tact", "drowns")


def test_everything_printable_is_a_whole_emoji_without_skin_tone():
    heads = Encoder().heads
    listed = {keyword.emoji for _, keyword in keywords.entries()}
    listed |= {*catalogue.TOPICS.values(), *catalogue.EMOTIONS.values(), *variety.CLUSTERS}
    assert not catalogue.LEWD_OR_INSULTING & set(map(bare, listed))
    for one in listed | set(heads["emoji"]):
        assert emoji.EMOJI_DATA[one]["status"] == emoji.STATUS["fully_qualified"], one
        assert "skin_tone" not in emoji.EMOJI_DATA[one]["en"]
    assert set(heads["topic"]) == set(catalogue.TOPICS)


def test_small_words_are_no_keywords():
    small = {"on", "up", "it", "us", "in", "top", "new", "back", "end", "soon", "free", "को", "的"}
    assert not small & {phrase for phrase, _ in keywords.entries()}
