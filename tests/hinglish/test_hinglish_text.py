import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint.hinglish import tag_words, transliterate, weights
from feedtint.hinglish.speller import MALFORMED

PIECES = "hai nahi main to phone Kohli BJP 5G @a #b 😡 दिन 中 é don't https://a.in/ka :) , . \n"
TEXTS = st.text() | st.lists(st.sampled_from([*PIECES.split(" "), " ", " ", " "])).map("".join)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("kal se network bilkul nahi chal raha", "कल से network बिल्कुल नहीं चल रहा"),
        ("main ghar me hu", "मैं घर में हूँ"),
        ("usne kaha ki ghar ki chabi do", "उसने कहा कि घर की चाबी दो"),
        ("ye phone to best hai", "ये phone तो best है"),
        ("bahut accha hai but the battery is bad", "बहुत अच्छा है but the battery is bad"),
        ("use bolo", "उसे बोलो"),
        ("app use karo", "app use करो"),
        ("Hi, kaise ho", "Hi, कैसे हो"),
        ("kuch nhi krna", "कुछ नहीं करना"),
        ("bahuuuut acchaaaa", "बहुत अच्छा"),
        ("KYA HO RAHA HAI", "क्या हो रहा है"),
        ("BJP ko vitamin K ki kami hai", "BJP को vitamin K की कमी है"),
        ("Kohli ne iPhone liya", "कोहली ने iPhone लिया"),
        ("rahul ne bangalore me kaha", "राहुल ने बैंगलोर में कहा"),
        ("tmhari bhen kaisi hai", "तुम्हारी बहन कैसी है"),
        ("  kya\thua😡\r\nकुछ nahi ", "  क्या\tहुआ😡\r\nकुछ नहीं "),
    ],
)
def test_hindi_words_change_and_the_rest_stays(text, expected):
    assert transliterate(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The main road to the bus stop is shut",
        "Modi visits Japan",
        "Do you want me to use the door or the log?",
        "thank you narendra modi",
        "me too",
        "किसानों को बारिश से राहत मिली",
        "市区地铁三号线",
        "",
    ],
)
def test_text_without_hinglish_is_unchanged(text):
    assert transliterate(text) == text


@pytest.mark.parametrize("all_hindi", [False, True])
@pytest.mark.parametrize(
    "kept",
    [
        *"@mera_naam #mela https://a.org/kya-hai?ka=ki www.ghar.in mera.naam@ghar.in".split(),
        *"khabar.com/aaj ghar.jpg &amp; <b> :P xD 5G café 3\u20e3 👩🏾\u200d🚒".split(),
    ],
)
def test_what_is_no_word_is_never_changed(kept, all_hindi):
    assert transliterate(f"dekho {kept} yaar", all_hindi=all_hindi) == f"देखो {kept} यार"


def test_all_hindi_spells_english_words_too():
    assert transliterate("mobile phone", all_hindi=True) == "मोबाइल फोन"


@pytest.mark.parametrize(
    ("roman", "expected"),
    [
        ("gaye gae liye nayi", "गए गए लिए नई"),
        ("hindi sundar aankh jayenge", "हिंदी सुंदर आँख जाएँगे"),
        ("zindagi jindagi ijazat izzat", "ज़िंदगी जिंदगी इजाज़त इज़्ज़त"),
        ("ishq ishk q qki", "इश्क़ इश्क क्यों क्योंकि"),
        ("ladka khush fir", "लड़का खुश फिर"),
    ],
)
def test_spelling_follows_one_convention(roman, expected):
    assert transliterate(roman, all_hindi=True) == expected


def test_a_word_outside_the_lexicon_is_guessed():
    assert "ramgopalpur" not in weights.devanagari()._lexicon
    assert transliterate("ramgopalpur", all_hindi=True) == "रामगोपालपुर"


def test_each_word_has_a_language():
    words = tag_words("@ravi I don't know, कल 2 baje aana 🙏")
    assert [word.text for word in words] == "@ravi I don't know कल 2 baje aana".split()
    assert [word.language for word in words] == "other en en en hi other hi hi".split()


def test_hindi_is_not_split_at_vowel_signs():
    assert [word.language for word in tag_words("किसानों को बारिश से राहत मिली")] == ["hi"] * 6


def test_a_long_text_is_done_to_its_end():
    assert transliterate("kya hai " * 5000) == "क्या है " * 5000
    assert transliterate("ka" * 20_000) == "ka" * 20_000


@given(TEXTS)
def test_offsets_slice_the_text_and_only_hindi_words_change(text):
    pattern, done = "", 0
    for word in tag_words(text):
        assert text[word.start : word.end] == word.text
        if word.language == "hi" and word.text[0].isascii():
            pattern += f"{re.escape(text[done : word.start])}(?:[\u0900-\u097f]+|{word.text})"
            done = word.end
    assert re.fullmatch(pattern + re.escape(text[done:]), transliterate(text))


@given(st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=12))
def test_a_guess_is_well_formed_devanagari(word):
    for native, _ in weights.speller()(word):
        assert all("\u0900" <= letter <= "\u097f" for letter in native)
        assert not MALFORMED.search(native)


def test_the_shipped_data_is_small():
    assert sum(path.stat().st_size for path in weights.FOLDER.iterdir()) < 2_100_000
