import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import FeedtintError
from feedtint.formats import lines


def read(chunks):
    return [
        line for batch in lines.numbered_lines("x", lines.decoded("x", chunks)) for line in batch
    ]


@given(st.lists(st.text("ab {}")), st.sampled_from(["\n", "\r\n", "\r"]), st.integers(1, 9))
def test_lines_do_not_depend_on_the_chunks(texts, ending, size):
    data = "".join(text + ending for text in texts).encode()
    assert read(data[n : n + size] for n in range(0, len(data), size)) == list(enumerate(texts, 1))


@pytest.mark.parametrize("cut", range(1, 20))
def test_a_character_split_between_chunks(cut):
    data = "ab दिन 🎉 猫\n".encode()
    assert read([data[:cut], data[cut:]]) == [(1, "ab दिन 🎉 猫")]


def test_the_encoding_may_show_late():
    late = "Beyoncé wins “album of the year”"
    assert read([b"plain\n", late.encode("cp1252")]) == [(1, "plain"), (2, late)]


def test_an_endless_line_is_refused():
    with pytest.raises(FeedtintError, match="line 1: longer than"):
        read(iter(lambda: b"a" * 4_000_000, None))
