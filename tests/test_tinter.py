import itertools
import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import onnxruntime
import pytest
from hypothesis import given
from hypothesis import strategies as st

import feedtint
from feedtint.encoder.runtime import Encoder
from feedtint.options import KINDS

WORDS = "rain delays final vote shares fall dog dies cake wins बारिश सरकार 湖人 地震".split()
WORDS += "nahi hai ? Nokia apple #vivo 😡".split()
texts = st.one_of(st.text(max_size=40), st.lists(st.sampled_from(WORDS), max_size=90).map(" ".join))


def headlines(count):
    rng = random.Random(0)
    return [" ".join(rng.choices(WORDS, k=rng.randint(3, 6))) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "emoji"),
    [
        ("Lakers trade for All-Star guard", "🏀"),
        ("3 dead in airplane crash", "🕯️"),
    ],
)
def test_the_main_job(tinter, text, emoji):
    assert tinter(text).text == f"{text} {emoji}"


@pytest.mark.parametrize(
    ("text", "language", "emoji"),
    [
        ("Kohli hits a century in the second Test", "en", "🏏"),
        ("दूसरे टेस्ट में कोहली का शतक", "hi", "🏏"),
        ("Doosre Test mein Kohli ka shatak", "hi-Latn", "🏏"),
        ("湖人加时击败火箭", "zh", "🏀"),
        ("湖人加時擊敗火箭", "zh", "🏀"),
    ],
)
def test_each_language(tinter, text, language, emoji):
    tint = tinter(text)
    assert (tint.language, tint.emoji[0], tint.topic.label) == (language, emoji, "sport")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("kal se network bilkul nahi chal raha", "hi-Latn"),
        ("The main road to the bus stop is shut", "en"),
        ("Kylian Mbappé and Vinícius Júnior lead Real Madrid past Atlético", "en"),
        ("iPhone 17 Pro Max 正式发布", "zh"),
    ],
)
def test_language(tinter, text, language):
    assert tinter(text).language == language


@pytest.mark.parametrize(
    "text",
    [
        "Drei Tote bei Flugzeugabsturz in Bayern",
        "Le gouvernement annonce une hausse des impôts",
        "Un incendio deja tres muertos en Sevilla",
        "В Москве открылась новая станция метро",
        "東京で桜が満開になりました",
        "서울에 첫눈이 내렸다",
        "मुंबईत आज मुसळधार पावसाची शक्यता आहे",
    ],
)
def test_unsupported_languages_get_nothing(tinter, text):
    assert tinter(text) == feedtint.Tint("other", text)


def test_rows_without_words_abstain(tinter):
    texts = ["Rain delays match", "", "   ", "https://example.org/a", "12:30", "🚌"]
    first, *rest = tinter.pipe(texts)
    assert first.emoji
    assert rest == [feedtint.Tint(None, text) for text in texts[1:]]


def test_an_emoji_flood_leaves_other_rows_alone(tinter):
    flood = "goal " + "🎉" * 20000
    before, flooded, after = tinter.pipe(["Rain delays match", flood, "Shares fall"])
    assert (before, flooded.text, after) == (
        tinter("Rain delays match"),
        flood,
        tinter("Shares fall"),
    )


def test_letter_case_changes_nothing(tinter):
    text = "Toddler drowns at birthday pool party"
    assert tinter(text.upper()).candidates == tinter(text).candidates


def test_the_end_of_a_long_text_is_read(tinter):
    text = "The fair had music, cake and games for all. " * 20
    assert tinter(text).gravity.label == "ordinary"
    assert tinter(text + "Two children died when the stage fell.").gravity.label == "grave"


def test_a_full_batch_gives_the_single_results(tinter):
    many = headlines(300)
    assert list(tinter.pipe(many)) == [tinter(text) for text in many]


@given(st.lists(texts, max_size=5), st.sampled_from(KINDS))
def test_results_do_not_depend_on_the_batch(tinter, batch, kind):
    assert list(tinter.pipe(batch, kind=kind)) == [tinter(text, kind=kind) for text in batch]


@given(texts, st.sampled_from(["headline", "post"]))
def test_tinting_only_adds_and_only_once(tinter, text, kind):
    tint = tinter(text, kind=kind)
    added = " " + "".join(tint.emoji) if tint.emoji else ""
    assert "".join(tint.text.rsplit(added, 1) if added else tint.text) == text
    assert tinter(tint.text, kind=kind).text == tint.text


def test_pipe_is_lazy(tinter):
    assert next(tinter.pipe(itertools.repeat("Rain delays match"))).emoji


def test_bad_texts_are_named_after_the_good_ones(tinter):
    tints = tinter.pipe(["Rain delays match", None])
    assert next(tints).emoji
    with pytest.raises(TypeError, match="text 1 is NoneType"):
        next(tints)
    with pytest.raises(TypeError, match="many texts"):
        tinter.pipe("Rain delays match")
    with pytest.raises(feedtint.FeedtintError, match="100,001 characters"):
        tinter("a" * 100_001)


def test_threads_share_one_model(monkeypatch):
    loads, session = [], onnxruntime.InferenceSession
    monkeypatch.setattr(
        onnxruntime, "InferenceSession", lambda *a, **k: loads.append(a) or session(*a, **k)
    )
    tinter, many = feedtint.load(), [*headlines(40), "Nokia shares fall"]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: list(tinter.pipe(many)), range(8)))
    assert results == [[tinter(text) for text in many]] * 8
    assert sorted(Path(one[0]).stem for one in loads) == ["attitudes", "encoder", "heads"]


def test_import_and_help_load_no_numeric_runtime():
    program = (
        "import sys, feedtint.cli; feedtint.cli.parser().format_help();"
        "print({'numpy', 'onnxruntime', 'httpx', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_the_runtime_keeps_no_device_id(tmp_path):
    """Its telemetry is native code, which a test with failing Python sockets would not see."""
    home = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(tmp_path))
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "SYSTEMROOT")}
    subprocess.check_output([sys.executable, "-m", "feedtint", "emoji", "Rain"], env=kept | home)
    assert not list(tmp_path.iterdir())


def test_a_model_from_a_later_release_is_refused(tmp_path):
    (tmp_path / "encoder.json").write_text(json.dumps({"format": 999}))
    with pytest.raises(feedtint.FeedtintError, match=r"format 999.*format 1"):
        Encoder(tmp_path)


def test_html_tags_are_not_read_as_words(tinter):
    tagged = tinter('<span class="cake pizza">Rain</span> delays match')
    assert tagged.candidates == tinter("Rain delays match").candidates
