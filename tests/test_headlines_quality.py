"""Floors under the figures in docs/headlines.md."""

import pytest

from feedtint.generate.headlines import Headliner, abstractive
from feedtint.generate.models import ModelUnavailable


@pytest.fixture
def score(shared, root, monkeypatch):
    monkeypatch.syspath_prepend(root)
    from benchmarks.headlines import articles, rouge_l

    # A quarter of the rows keeps it quick.
    rows = articles(shared / "data/ndtv_gadgets_articles/all.jsonl.gz")[::4]

    def score(headliner):
        written = list(headliner.pipe(row["text"] for row in rows))
        assert max(len(one.text.split()) for one in written) <= 20
        scores = [
            rouge_l(one.text, row["headline"]) for one, row in zip(written, rows, strict=True)
        ]
        return sum(scores) / len(rows), sum(one.kind == "abstractive" for one in written) / len(
            rows
        )

    return score


def test_extractive_floor(score):
    assert score(Headliner(extractive=True))[0] >= 0.42


def test_abstractive_floor(score):
    try:
        rouge, share = score(Headliner(model=abstractive.BASE))
    except ModelUnavailable as error:
        pytest.skip(str(error))
    assert rouge >= 0.46
    assert share >= 0.8
