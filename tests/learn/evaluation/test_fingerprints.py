from hypothesis import given
from hypothesis import strategies as st

from feedtint.learn.evaluation.fingerprints import fingerprints, seen

TRAINED = [
    "Council approves the new tram line through the old town after a long and bitter debate",
    "किसानों को बारिश से राहत मिली",
    "市区地铁三号线下月正式开通运营",
]


def test_near_copies_are_known_and_other_texts_are_not():
    copies = [
        f"RT @desk: {TRAINED[0].upper()} https://example.org/a",
        TRAINED[0].replace("bitter", "biter"),
        f"{TRAINED[1]}।",
        f"快讯：{TRAINED[2]}",
    ]
    others = [
        "Council rejects the new bus line",
        "किसानों को कर्ज से राहत नहीं",
        "市区公交下月涨价",
        "",
    ]
    assert seen(copies + others, fingerprints(TRAINED)).tolist() == [True] * 4 + [False] * 4


@given(st.lists(st.text(max_size=30), max_size=20))
def test_a_text_is_known_whatever_stood_beside_it(texts):
    assert seen(texts[::-2], fingerprints(texts)).all()


def test_stored_fingerprints_stay_valid():
    stored = "84fd65f20584dcb90c52473a46cd0be13e77090829ed3eded030561550e77801"
    assert fingerprints(TRAINED[:1]).tobytes().hex() == stored
