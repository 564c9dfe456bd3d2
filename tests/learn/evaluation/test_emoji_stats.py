import json

from hypothesis import given
from hypothesis import strategies as st

from feedtint.learn import emoji_stats

POSTS = "goal ⚽🎉🎉\n⚽ again 🎉\nfine 👍🏽 👍\nno emoji at gate 5\n😂 and 😜\n".encode()


def test_counts_and_pairs(run, tmp_path):
    found = json.loads(run("stats", "-", "--json", "-o", "emoji.html", stdin=POSTS).out)
    assert (found["rows"], found["rows_with_emoji"], found["uses"]) == (5, 4, 9)
    assert [tuple(one.values()) for one in found["counts"][:3]] == [
        ("🎉", "party popper", 2, 3),
        ("⚽", "soccer ball", 2, 2),
        ("👍", "thumbs up", 1, 2),
    ]
    assert found["pairs"][0] == {"emoji": ["⚽", "🎉"], "rows": 2, "lift": 2}
    assert (tmp_path / "emoji.html").read_text("utf-8").count('role="img"') == 4


def test_clusters_and_top(run):
    out = run("stats", "-", "--clusters", "--top", "1", stdin="😂 😜\n😆\n⚽".encode()).out
    assert "2 different" in out and "😂" in out and "⚽" not in out and "together" not in out


def test_emoji_in_a_column_of_their_own(run):
    rows = '{"text": "goal 😂", "labels": ["⚽", "🎉"]}\n{"text": "none"}'.encode()
    found = json.loads(run("stats", "-", "--label-column", "labels", "--json", stdin=rows).out)
    assert (found["rows"], found["uses"], found["pairs"][0]["emoji"]) == (2, 2, ["⚽", "🎉"])
    assert "no column 'emoji'" in run("stats", "-", "--label-column", "emoji", stdin=rows).err


def test_joined_emoji_flags_and_keycaps_are_one_each():
    crew = "Crew day \U0001f469\U0001f3fe\u200d\U0001f692"
    found = emoji_stats([crew, "Final 🇮🇳🇳🇿 at gate 5, step 3\u20e3 #travel"])
    names = {"woman firefighter", "India", "New Zealand", "keycap 3"}
    assert {one.name for one in found.counts} == names


def test_a_flood_makes_a_bounded_number_of_pairs():
    found = emoji_stats(["goal " + "🎉" * 20_000, "".join(map(chr, range(0x1F400, 0x1F4F0)))])
    assert (found.uses, len(found.pairs)) == (20_240, 30 * 29 // 2)


def test_no_emoji_is_a_result_and_no_file_is_not(run):
    assert run("stats", "-", stdin=b"plain")[:2] == (
        0,
        "0 of 1 rows have emoji: 0 in all, 0 different\n",
    )
    assert run("stats", "missing.csv")[:2] == (2, "")


@given(st.lists(st.text("😂🎉⚽🔥 a", max_size=8), max_size=12))
def test_the_figures_are_plain_counts(texts):
    found = emoji_stats(iter(texts))
    for one in found.counts:
        assert one.uses == "".join(texts).count(one.emoji)
        assert one.rows == sum(one.emoji in text for text in texts)
    for pair in found.pairs:
        assert pair.rows == sum(set(pair.emoji) <= set(text) for text in texts)
    assert "Which go together" in found.to_html()
