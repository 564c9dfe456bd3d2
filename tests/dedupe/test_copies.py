import pytest
from hypothesis import given
from hypothesis import strategies as st
from pairs import families, outcomes

from feedtint import FeedtintError
from feedtint.dedupe import find_copies, find_leaks
from feedtint.dedupe.gist import gist_of, words_of

WRITTEN = [text for _, copies, others in families("tuning") for text in copies + others]
NOISE = st.text("ab RT@#:|-_.,/1%…中网न्ा🎉\n\t(", max_size=30)
TEXTS = st.lists(st.sampled_from(WRITTEN) | NOISE | st.text(max_size=20), max_size=25)
LONG = (
    "The council said on Monday that the old bridge over the river will be closed to all traffic "
    "while engineers inspect the cracks that were found in two of its supports"
)


@pytest.mark.parametrize("part", ["tuning", "held_out"])
def test_copies_merge_and_lookalikes_stay(part):
    recalled, merged = outcomes(part)
    assert sum(recalled["all"]) >= 0.95 * len(recalled["all"])
    assert sum(merged["all"]) <= 0.05 * len(merged["all"])


@pytest.mark.parametrize(
    "pair",
    [
        ("市区地铁三号线下月正式开通运营", "快讯：市区地铁三号线将于下月正式开通运营"),
        ("India beat #Australia by six wickets", "India beat Australia by six wickets"),
        ("Rail strike is called off", "Rail strike is called off. Read more: https://t.co/a"),
        ("Storm hits coast - Harbour Bugle", "STORM HITS COAST - BBC NEWS"),
        (LONG, LONG.replace("the old", "the narrow old")),
        (f"@asha {LONG}", f"@ravi {LONG} 🌉"),
        ("https://example.org/a", "https://example.org/a"),
    ],
)
def test_one_group(pair):
    assert find_copies(pair) == find_copies(pair[::-1]) == [0, 0]


@pytest.mark.parametrize(
    "pair",
    [
        ("आज दिन का महत्व समझिए", "आज दान का महत्व समझिए"),
        ("Rovers win the final 2-1", "Rovers win the final 21"),
        ("Letters of Henry VII go on show", "Letters of Henry VIII go on show"),
        ("Shares in Norvo today 📈", "Shares in Norvo today 📉"),
        ("Read this https://example.org/a", "Read this https://example.org/b"),
        ("https://example.org/a", "https://example.org/b"),
        ("BBC: we will cut 500 jobs", "CNN: we will cut 500 jobs"),
        ("Minister has resigned", "Minister has resigned - Not True"),
        (f"{LONG} #Leeds", f"{LONG} #York"),
        (f"{LONG} as costs rise…", f"{LONG} as costs fall…"),
        (LONG, LONG.replace("will be", "will never be")),
        ("???", "!!!"),
        ("", ""),
    ],
)
def test_two_groups(pair):
    assert find_copies(pair) == find_copies(pair[::-1]) == [0, 1]


def test_a_text_that_is_a_copy_of_two_does_not_join_them():
    text = "Red alert for heavy rain tonight"
    assert find_copies([text, f"{text} #Goa", f"{text} #Assam"]) == [0, 0, 2]
    assert find_copies([f"RT @a: {LONG}…", f"{LONG} in May", f"{LONG} in June"]) == [0, 0, 2]


def test_typos_do_not_add_up_along_a_chain():
    words = "Government announces emergency package supporting struggling farmers".split()
    slips = [word[:4] + word[5] + word[4] + word[6:] for word in words]
    groups = find_copies([" ".join(slips[:n] + words[n:]) for n in range(len(words) + 1)])
    assert groups[1] == 0 != groups[-1]


def test_a_copy_is_found_among_thousands_of_one_template():
    texts = [f"Index closes {n} points higher after a volatile session" for n in range(6000)]
    copy = texts[3].replace("volatile", "volatlie")
    assert find_copies([*texts, copy]) == [*range(6000), 3]
    assert find_leaks([copy, "Index is shut"], texts) == [3, None]


def test_copies_within_the_texts_are_not_leaks():
    texts = ["Rain delays the final", "Rain delays the fianl", "RT @a: Snow shuts schools", ""]
    assert find_leaks(texts, ["", "Snow shuts schools"]) == [None, None, 1, None]


@pytest.mark.parametrize(
    ("texts", "message"),
    [("one text", "list of texts"), (["a", None], "text 1"), (["a" * 100_001], "limit")],
)
def test_bad_input_is_named(texts, message):
    with pytest.raises(FeedtintError, match=message):
        find_copies(texts)


@given(TEXTS)
def test_every_text_is_a_copy_of_the_first_of_its_group(texts):
    groups = find_copies(texts)
    assert len(groups) == len(texts)
    for row, first in enumerate(groups):
        assert first <= row and groups[first] == first
        assert first == row or find_copies([texts[first], texts[row]]) == [0, 0]


@given(TEXTS, TEXTS)
def test_later_texts_change_no_earlier_group(texts, more):
    assert find_copies(texts + more)[: len(texts)] == find_copies(texts)


@given(TEXTS)
def test_every_text_leaks_into_itself(texts):
    assert [leak is not None for leak in find_leaks(texts, texts)] == [
        bool(text.strip()) for text in texts
    ]


@given(st.from_regex(r"[A-Qa-q]([a-q ,'’“?;]|[a-q][.-][a-q])*", fullmatch=True))
def test_the_short_way_for_plain_words_gives_the_same_gist(text):
    assert gist_of(text).body.split() == words_of(text)
