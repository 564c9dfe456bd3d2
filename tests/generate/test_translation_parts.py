"""The steps around the model, with stand-ins that go wrong as real models do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint.generate.carrying import carry
from feedtint.generate.keeping import mask_signs
from feedtint.generate.routing import language_of
from feedtint.generate.sentences import halves, sentences


def cut(text):
    return [sentence.filled() for sentence in sentences(mask_signs(text))]


@pytest.mark.parametrize(
    "parts",
    [
        ["डॉ. राव ने 3.5 लाख दिए. ", "ए.पी.जे. कलाम आए।", "ठीक है"],
        ["他说：“好。”", "我们走吧！", "看 https://example.org/a.b?c"],
        ["mera 📱 kharab ho gaya hai\n", "kal dekhenge"],
        ["bahut accha din tha 🎉🎉 ", "kal phir milte hain"],
    ],
)
def test_sentences_end_where_a_reader_ends_them(parts):
    assert cut("".join(parts)) == parts


@given(st.text("कि है।好。a.Z \n\ufffc#@🎉'”!:)"))
def test_sentences_add_up_to_the_text(text):
    assert "".join(cut(text)) == text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("#新品发布#今天开售", ["#新品发布#"]),
        ("#mela今天@bob你好", ["#mela", "@bob"]),
        ("回复@小王:见example.com吧", ["@小王", "example.com"]),
        ("देखो #funpic.twitter.com/Ab1", ["#fun", "pic.twitter.com/Ab1"]),
        ("#मेला#sale देखो :)", ["#मेला", "#sale", ":)"]),
    ],
)
def test_tags_end_where_the_sentence_goes_on(text, kept):
    assert [x.text for x in mask_signs(text).kept] == kept


def test_a_hindi_verb_makes_hinglish_and_an_indian_name_does_not():
    assert language_of("Rohit Sharma talented hai", "en", "en") == "hi"
    assert language_of("Bipasha Basu", "hi-Latn", "en") == "en"


def test_halves_prefer_a_clause_and_spare_numbers():
    assert halves("एक दो, तीन 1,000 चार पाँच") == ("एक दो,", "तीन 1,000 चार पाँच")
    assert halves("नमस्ते") is None


@pytest.mark.parametrize(
    "fault",
    [
        lambda text: text.replace("702", ""),
        lambda text: text.replace("702", "702 702"),
        lambda text: text.replace("702", "7020"),
        lambda text: text.replace("702", "702.5"),
        lambda text: text.replace("702", "703"),
        lambda text: None if "702" in text else text,
    ],
)
def test_a_mangled_marker_loses_nothing(fault):
    text = "a @one b 701 #two c"
    assert carry([mask_signs(text)], lambda texts: {x: fault(x) for x in texts}) == [text]


def test_markers_follow_the_english_order():
    def backwards(texts):
        return {x: " ".join(reversed(x.split())) for x in texts}

    assert carry([mask_signs("🎉 a @one b #two c 👍")], backwards) == ["🎉 c #two b @one a 👍"]
