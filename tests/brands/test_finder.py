import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint.brands import catalogue
from feedtint.brands.finder import Finder

PHONES = Finder(catalogue.phones())


def found(text, finder=PHONES):
    return [(text[one.start : one.end], one.brand) for one in finder.find(text)]


def own(brands):
    return Finder(catalogue.load(brands, lambda word: False))


@pytest.mark.parametrize(
    ("text", "mention", "brand"),
    [
        ("my new iPhone15 is here", "iPhone", "Apple"),
        ("Got the Samsung Galaxy S24", "Samsung Galaxy", "Samsung"),
        ("XIOAMI again", "XIOAMI", "Xiaomi"),
        ("Hauwei's router", "Hauwei", "Huawei"),
        ("नया सैमसंग फ़ोन", "सैमसंग", "Samsung"),
        ("आईफ़ोन महंगा है", "आईफ़ोन", "Apple"),
        ("我买了華為手機", "華為", "Huawei"),
        ("🎉 ﬁnally a Ｎｏｋｉａ", "Ｎｏｋｉａ", "Nokia"),
        ("hey @RedmiIndia help", "@RedmiIndia", "Xiaomi"),
        ("@oneplus_in help", "@oneplus_in", "OnePlus"),
        ("#samsunggalaxys24 is out", "#samsunggalaxys24", "Samsung"),
        ("#WhyIQuitMotorola", "Motorola", "Motorola"),
        ("the Reno 11 is out", "Reno", "Oppo"),
    ],
)
def test_names_in_every_form(text, mention, brand):
    assert found(text) == [(mention, brand)]


@pytest.mark.parametrize(
    "text",
    [
        "a slice of apple pie",
        "our guest of honor",
        "tested in vivo",
        "pineapple and opposition",
        "flying to Reno tomorrow",
        "see https://samsung.example/iphone or write to help@nokia.example",
        "#applepie",
        "我在玩王者荣耀",
    ],
)
def test_what_is_no_mention(text):
    assert found(text) == []


def test_the_longest_name_wins_and_only_whole_words_count():
    finder = own(["Norvo", "Zentra", "Zentra Pay"])
    text = "Zentra Pay goes down again; zentralised ledger blamed #zentralised"
    assert found(text, finder) == [("Zentra Pay", "Zentra Pay")]


def test_punctuation_in_names():
    finder = own({"Coca-Cola": ["@CokeZero"], "AT&T": [], "McDonald's": [], "Nestlé": []})
    text = "coca cola, CocaCola, @cokezero, at&t, McDonald’s, mcdonalds, NESTLE; at t-junction"
    names = ["Coca-Cola"] * 3 + ["AT&T"] + ["McDonald's"] * 2 + ["Nestlé"]
    assert [brand for _, brand in found(text, finder)] == names


@given(st.lists(st.sampled_from([*"#@_ .é小米1S\n", "Nokia", "mi", "vivo", "Galaxy", "सोनी"])))
def test_mentions_are_in_order_and_apart(parts):
    text = "".join(parts)
    edges = [edge for one in PHONES.find(text) for edge in (one.start, one.end)]
    assert edges == sorted(edges)
    assert all(mention for mention, _ in found(text))
