import json
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_1samp

from feedtint import FeedtintError
from feedtint.learn import Labelled, Labelling, read_clusters, read_labelled
from feedtint.learn.splits import split
from feedtint.learn.votes import clear_winner, count_of


@pytest.fixture
def read(tmp_path):
    def write(name, rows):
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    def read(rows, test=None, group_column=None, **labelling):
        rows = [{"text": row} if isinstance(row, str) else row for row in rows]
        own = {"test": test and write("test", test), "group_column": group_column}
        return read_labelled(write("rows", rows), Labelling(**labelling), **own)

    return read


def sentence(chance):
    return " ".join("".join(chance.choices("abcdefghijklmnop", k=6)) for _ in range(8))


def rows_of(*labels):
    return [{"text": f"row {n}", "label": label} for n, label in enumerate(labels)]


def test_labels_are_text_and_blank_ones_are_counted(read):
    data = read(rows_of("NA", "007", 7, 7.0, True, " 财经 ", None, "", ["a", "b"]))
    assert data.labels == ["NA", "007", "7", "7", "true", "财经", "a"]
    assert data.notes == ["left out 2 rows that have no label"]


def test_spellings_of_one_label_are_one_and_it_is_said(read):
    data = read(rows_of("Local news", "Local news", "local  NEWS", "sport"))
    assert set(data.labels) == {"Local news", "sport"}
    assert "'local  NEWS' as 'Local news'" in data.notes[0]


def test_labels_are_dropped_and_merged(read):
    rows = rows_of("a", "b", "c", "d", "e")
    assert read(rows, drop=["D"], merge={"a": "b", "b": "c"}).labels == ["c", "c", "c", "e"]
    with pytest.raises(FeedtintError, match="no label 'z' to drop or merge among 'a'"):
        read(rows, drop=["z"])


def test_rare_labels_can_be_left_out(read):
    rows = rows_of(*"aaabbc")
    assert read(rows, min_count=2).labels == read(rows, max_labels=2).labels == list("aaabb")


POSTS = ["Crew day👍🏽 &#128514;🚒", "so 😜 funny 🍕🍕", "plain", "🎉"]


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({}, "👍 😜"),
        ({"take": "all"}, "👍 😂 🚒 😜 🍕"),
        ({"drop": ["👍"], "clusters": read_clusters()}, "😂 😂"),
        ({"split": "topic"}, "🚒 🍕"),
        ({"split": "emotion"}, "👍 😜"),
        ({"split": "both"}, "🚒 👍 🍕 😜"),
    ],
)
def test_emoji_are_labels_and_leave_the_text(read, options, labels):
    data = read(POSTS, source="emoji", min_count=1, **options)
    assert data.labels == labels.split()
    assert set(data.texts) == {"Crew day", "so funny"}


def test_a_column_of_emoji_does_not_leak_through_the_text(read):
    assert read([{"text": "We won 🎉", "label": "🎉"}]).texts == ["We won"]


def test_clusters_are_editable(tmp_path):
    path = tmp_path / "clusters.txt"
    path.write_text("# mine\n🍕, 🍔🌭\n", "utf-16")
    assert read_clusters(path) == dict.fromkeys("🍕🍔🌭", "🍕")
    path.write_text("🍕 🍔\n🌮 🍔\n", "utf-8")
    with pytest.raises(FeedtintError, match="line 2: 🍔 is already in another"):
        read_clusters(path)


@given(st.lists(st.integers(0, 40), min_size=3, max_size=3).filter(lambda x: max(x) < sum(x)))
def test_the_top_vote_is_tested_as_scipy_would(counts):
    top, second, third = sorted(counts, reverse=True)
    voters = [1] * top + [-1] * second + [0] * third
    clear = ttest_1samp(voters, 0).pvalue < 0.05
    assert clear_winner(dict(enumerate(counts))) == (counts.index(top) if clear else None)


def test_votes_are_dropped_and_merged_before_the_test(read):
    votes = [(900, 30, 2, 1), (5, 20, 19, 0), (0, 0, 0, 2), (0, 1, 1, 40)]
    names = ["like", "love", "haha", "sad"]
    counts = [dict(zip(names, row, strict=True)) for row in votes]
    nested = [{"text": f"row {n}", "votes": row} for n, row in enumerate(counts)]
    flat = [{"text": f"row {n}", **row} for n, row in enumerate(counts)]
    assert read(nested, source="votes", drop=["like"]).labels == ["love", "sad"]
    merged = read(flat, source="votes", vote_columns=names[1:], merge={"haha": "love"})
    assert merged.labels == ["love", "love", "sad"]


def test_counts_are_read_as_people_write_them():
    assert [count_of("n", x) for x in ("1,200", "1.2K", 1200.0, "", None)] == [1200] * 3 + [0] * 2
    assert [count_of("n", x) for x in ("1,20,000", " - ")] == [120_000, 0]
    for bad in ("many", -1, "nan", 0.4):
        with pytest.raises(FeedtintError, match="not a count"):
            count_of("n", bad)


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 30)), max_size=80), st.integers(0, 9)
)
def test_no_group_or_copy_is_on_two_sides(rows, seed):
    chance = random.Random(seed)
    rows = [("a", 98), ("b", 99), *rows]
    texts = [sentence(chance) for _ in rows]
    texts += [f"RT @ann: {text.upper()}!" for text in texts[::3]]
    labels = [label for label, _ in rows + rows[::3]]
    values = [str(group) for _, group in rows] + [""] * len(rows[::3])
    parts = split(Labelled(texts, labels, group_values=values), seed)
    side = {
        row: n for n, rows in enumerate((parts.train, parts.validation, parts.test)) for row in rows
    }
    assert sorted(side) == parts.final.tolist() == list(range(len(texts)))
    assert {labels[row] for row in parts.train} == set(labels)
    assert len({(values[row], side[row]) for row in range(len(rows))}) == len(set(values) - {""})
    assert all(side[len(rows) + n] == side[3 * n] for n in range(len(rows[::3])))


def test_each_label_is_shared_out_in_proportion():
    chance, labels = random.Random(0), ["a"] * 200 + ["b"] * 20
    parts = split(Labelled([sentence(chance) for _ in labels], labels))
    for rows in (parts.validation, parts.test):
        counts = Counter(labels[row] for row in rows)
        assert abs(counts["a"] - 30) <= 1 and abs(counts["b"] - 3) <= 1


def test_paraphrases_that_share_an_id_are_found_and_a_leaking_split_is_named(read):
    chance, rows = random.Random(0), []
    for n in range(40):
        words = sentence(chance).split()
        for _ in range(3):
            text = " ".join([*chance.sample(words, 7), sentence(chance)[:6]])
            rows.append({"text": text, "label": "ab"[n % 2], "page": n % 20 // 2, "id": n})
    data = read(rows[6:], test=rows[:7])
    assert data.group_column == "id" and "'id' is taken as the --group-column" in data.notes[0]
    parts = split(data)
    assert "your split leaks: 1 of the 7 test rows" in parts.notes[0]
    assert "2" not in {data.group_values[row] for row in (*parts.train, *parts.validation)}
    assert len(parts.test) == 7 and not set(parts.test) & set(parts.final)
    assert read([{**row, "text": sentence(chance)} for row in rows]).group_column is None


@pytest.mark.parametrize(("name", "extra"), [("Total", 0), ("**合计：**", 1), ("All posts", 0)])
def test_a_row_of_totals_is_no_example(read, name, extra):
    counts = [("Total buys a solar farm", 40, 1), ("Bad news", 0, 9), ("Fine day", 30, 0)]
    rows = [{"text": x, "love": a, "sad": b} for x, a, b in [*counts, (name, 70 + extra, 10)]]
    data = read(rows, source="votes", vote_columns=["love", "sad"])
    assert data.texts == [text for text, _, _ in counts]
    assert data.notes == ["left out 1 rows that are totals"]


def test_a_total_among_the_counts_is_no_label(read):
    rows = [{"text": "Fine day", "votes": {"love": 30, "sad": 2, "Total": 32}}]
    assert read(rows, source="votes").labels == ["love"]


def test_cells_are_read_as_pandas_writes_them(read):
    assert read(rows_of("1", "1", "1.0", "1.5")).labels == ["1", "1", "1", "1.5"]
    assert read(rows_of("['a', 'b']", "['b']", "['odd")).labels == ["a", "b", "['odd"]
    assert read([{"text": "Hi", "votes": "{1: 0, 5: 9}"}], source="votes").labels == ["5"]


@pytest.mark.parametrize("more", [{}, {"c": "d"}])
def test_merges_that_go_round_in_a_circle_are_refused(read, more):
    assert read(rows_of("a", "b"), merge={"a": "A", "b": "a"}).labels == ["A", "A"]
    with pytest.raises(FeedtintError, match="circle"):
        read(rows_of("a", "b", "c"), merge={"a": "b", "b": "a", **more})


@pytest.mark.parametrize("options", [{"column": "emoji"}, {"vote_columns": ["love"]}])
def test_columns_that_would_be_ignored_are_refused(options):
    with pytest.raises(FeedtintError, match="labels from"):
        Labelling(source="emoji", **options)


def test_a_label_that_cannot_be_measured_or_learnt_is_named():
    chance, labels = random.Random(0), ["a", "b", "c"] * 20
    texts = [sentence(chance) for _ in labels]
    one_writer = ["ann" if label == "c" else "" for label in labels]
    assert "no test row has 'c'" in split(Labelled(texts, labels, group_values=one_writer)).notes[0]
    with pytest.raises(FeedtintError, match="only the --validation rows have 'c'"):
        split(Labelled(texts, labels, parts=[int(label == "c") for label in labels]))
