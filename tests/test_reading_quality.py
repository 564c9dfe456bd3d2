"""Real pages and workbooks."""

import gzip
import json
import re
from collections import Counter

import pytest

from feedtint.formats.reader import read


def rows(path):
    return [row for batch in read(str(path)).batches for row in batch]


def gold(path):
    with gzip.open(path) as lines:
        return [json.loads(line) for line in lines]


def word_f1(text, right):
    found, wanted = (Counter(re.findall(r"\w+", one.lower())) for one in (text, right))
    return 2 * (found & wanted).total() / (found.total() + wanted.total())


def test_the_main_text_of_real_pages(shared):
    """The title counts against the score, as the right text has none."""
    folder, scores = shared / "data/pages", []
    for page in gold(folder / "gold.jsonl.gz"):
        [row] = rows(folder / page["file"])
        assert row.kind == "article" and row.text.startswith(row.fields["title"] + "\n\n")
        scores.append(word_f1(row.text, page["body"]))
    print(f"word F1 {sum(scores) / len(scores):.3f}")
    assert len(scores) == 40 and sum(scores) / len(scores) >= 0.93


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("bridgei2i_tweets/dev_data_tweet.xlsx", "bridgei2i_tweets/all.jsonl.gz"),
        ("bridgei2i_eval/evaluation_data.xlsx", "bridgei2i_eval/test.jsonl.gz"),
    ],
)
def test_the_bridgei2i_workbooks(shared, name, right):
    texts = [row.text.split() for row in rows(shared / "data" / name)]
    assert texts == [row["text"].split() for row in gold(shared / "data" / right)]


def test_the_bridgei2i_csv(shared):
    ids = [
        row.fields["Text_ID"] for row in rows(shared / "data/bridgei2i_eval/evaluation_data.csv")
    ]
    assert len(ids) == 434 and all(re.fullmatch(r"(article|tweet)_\d+", one) for one in ids)
