"""Each step changes what it is for, and leaves its lookalikes alone."""

import sys

import pytest

from feedtint import FeedtintError, cleaning
from feedtint.cleaning import STEPS, roots, words

CHANGED = {
    "exports": {
        r"won\u2019t go\nNow \ud83d\ude00 \x27a\x27": "won’t go\nNow 😀 'a'",
        "RT @ ann _ 1 don ’ t # big _ day": "RT @ann_1 don’t #big_day",
        "@ bob nice https // t . co / Ab1": "@bob nice  https://t.co/Ab1",
    },
    "normalize": {
        "Q&amp;A: 𝐁𝐢𝐠 ５Ｇ ＃tag ﬁne": "Q&A: Big 5G #tag fine",
        "\ufeffsoft\u00adware cafe\u0301 क्\u200dष": "software café क्ष",
    },
    "links": {
        "See https://example.org/a?b=1&c=2. Then go": "See. Then go",
        "a (https://example.org/A_(b)) b": "a b",
        "a www.example.org (bit.ly/x1) b pic.twitter.com/Ab1": "a b",
        "详情http://t.cn/A6x请看": "详情 请看",
        "पढ़ें https://example.org/wiki/भारत आज": "पढ़ें आज",
        "cut short https://t.c…": "cut short",
        "cut short htt…": "cut short",
    },
    "reposts": {
        "RT @ann: QT @bob: so true": "so true",
        "agreed RT @ann: so true": "agreed so true",
        "RT: rain": "rain",
        "回复@小明:同意//@小红:好看": "同意 好看",
    },
    "mentions": {
        ".@ann, @bob_1: thanks @cy!": "thanks!",
        "hi @ann@example.social and @bob.bsky.social too": "hi and too",
        "Rain ahead via @met": "Rain ahead",
        "@小明 今天很好": "今天很好",
        "धन्यवाद @annजी": "धन्यवाद जी",
    },
    "mention-signs": {"I love @Norvo": "I love Norvo"},
    "hashtags": {
        "#save_the_bees #5G#OnePlus #अच्छे_दिन": "save the bees 5G OnePlus अच्छे दिन",
        "#地铁开通#今天很好": "地铁开通 今天很好",
    },
    "punctuation": {
        "“It’s 3–5”—he said…": '"It\'s 3-5" - he said...',
        "don`t": "don't",
    },
    "symbols": {"★ Norvo™ • *new* → 🇮🇳 ™️ 2*3": "Norvo new 🇮🇳 ™️ 2*3"},
    "contractions": {
        "I can't, she won’t, WE DON'T, you dont": "I can not, she will not, WE DO NOT, you do not",
        "It's late and he's just been in": "It is late and he has just been in",
        "I'd go if I'd known; how'd you do?": "I would go if I had known; how did you do?",
        "Let's say you shouldn't've": "Let us say you should not have",
        "'I'm in', do n't go": "'I am in', do not go",
    },
    "spelling": {
        "my neighbour's favourite grey-ish colours": "my neighbor's favorite gray-ish colors",
        "travelled 5 metres to analyse the defence": "traveled 5 meters to analyze the defense",
    },
    "emoji": {
        "parcel😡😡arrived 😡.": "parcel arrived.",
        "love ❤\ufe0e it \U0001f3fd \U0001f1ee": "love it",
    },
    "emoji-names": {
        "arrived😡❤️ok": "arrived :enraged_face: :red_heart: ok",
        "👍🏽 #️⃣ *️⃣ 🇨🇮": ":thumbs_up: :keycap_hash: :keycap_star: :cote_divoire:",
        "🐶\u200d🚀": ":dog_face: :rocket:",
    },
    "stop-words": {
        "The phone is not good for us or the US": "phone not good US",
        "यह फ़ोन अच्छा नहीं है": "फ़ोन अच्छा नहीं",
        "mera phone kal se nahi chal raha hai": "phone kal nahi chal",
        "這個 手机 的 电池 不 好": "手机 电池 不 好",
        "the main tab is below par in Gaya": "main tab below par Gaya",
    },
    "stems": {
        "Running dogs India's nothing 3.5 C++ IOS": "run dog india nothing 3.5 C++ ios",
        "किसानों लड़कियों नहीं नए मतों": "किसान लडक नहीं नए मतों",
    },
    "lowercase": {"BIG Ⓜ️ https://t.co/Ab": "big Ⓜ️ https://t.co/Ab"},
}
UNCHANGED = {
    "exports": [r"C:\new\report", r"yes\no", r"¯\_(ツ)_/¯\n", "@ Starbucks with mom", "# of goals"],
    "normalize": ["10² ½ ™️ 👩🏾‍🚒 3️⃣ 🏴󠁧󠁢󠁳󠁣󠁴󠁿", "می\u200cخواهم", "?a=1&copy=2"],
    "links": ["Amazon.com and/or Awww.so cute", "ann@www.example.org", "HTTP is old", "3.5/5"],
    "reposts": ["RT-PCR tests", "RT reports a long QT interval", "please RT", "ART @ann"],
    "mentions": [
        "ann@example.org",
        "lunch @ home @5pm @499",
        "example.org/@ann",
        "@小明说今天的天气很好",
    ],
    "hashtags": ["C# is #1, F#m too", "#️⃣", "https://example.org/#top", "snake_case"],
    "punctuation": ["अच्छा है। 很好，是吗？ ‼️"],
    "symbols": ["$20 ₹5 10% C++ 30° 10^6 ~5 a+b=c", "https://example.org/~ann"],
    "contractions": [
        "Ann's and the dogs' O'Reilly, Sa'd, ma'am, don'ts, cant, wont, he'll-be",
        "WHO's chief, IT's budget, Doctor Who's return",
        "c'est le livre dont j'ai besoin",
        "wie geht's",
    ],
    "spelling": [
        "Labour meets the World Health Organisation at Pearl Harbour",
        "four hours of advertised exercise, a surprise tour, analyses, an acre, the controller",
        "le programme est dans le centre",
        "colour@example.org example.org/colour @colour",
    ],
    "emoji": ["© 2020 Norvo™ #1 * 5", "क्\u200dष"],
}


@pytest.mark.parametrize(
    ("step", "text"), [(step, text) for step, cases in CHANGED.items() for text in cases]
)
def test_changes(step, text):
    assert STEPS[step](text) == CHANGED[step][text]


@pytest.mark.parametrize(
    ("step", "text"), [(step, text) for step, cases in UNCHANGED.items() for text in cases]
)
def test_leaves_alone(step, text):
    assert STEPS[step](text) == text


def test_hindi_is_not_split_at_vowel_signs():
    text = "किसानों को बारिश से राहत मिली"
    assert words(f"{text}।") == text.split()
    assert len(set(cleaning.preset("bag-of-words")("दिन दान").split())) == 2


def test_chinese_is_split_alike_in_both_scripts():
    assert words("地铁下月正式开通运营。")[-3:] == ["正式", "开通", "运营"]
    assert words("地鐵下月正式開通運營。")[-3:] == ["正式", "開通", "運營"]
    assert words("新iPhone很好") == ["新", "iPhone", "很", "好"]


def test_numbers_and_names_are_one_word():
    text = "3.5 $20 ₹9,999 10% -2.5 .5 10:30 30°C C++ C# U.S. AT&T COVID-19 ann@example.org :) ३.५"
    assert words(f"({text.replace(' ', ' , ')})") == text.split()


def test_lemmas():
    pytest.importorskip("simplemma")
    assert cleaning.lemmatize("Mice went US लड़कियों नहीं") == "mouse go us लड़की नहीं"


def test_lemmas_name_their_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "simplemma", None)
    with pytest.raises(FeedtintError, match=r"\.\[lemmas\]"):
        roots.lemmatize("unremembered")
