"""Floors under the figures in docs/train.md. Run with -s to see them."""

import random

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import feedtint
from feedtint.learn import Classifier, Labelling, read_labelled, train
from feedtint.learn.splits import split


@pytest.fixture
def read(shared):
    def read(name):
        data = read_labelled(shared / f"data/{name}.jsonl.gz")
        return list(zip(data.texts, data.labels, strict=True))

    return read


def svm(shortest=2):
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(shortest, 5), sublinear_tf=True)
    return make_pipeline(grams, LinearSVC(random_state=0))


def macro_f1s(rows, held_out, shortest=2):
    texts, labels = zip(*held_out, strict=True)
    models = (one.fit(*zip(*rows, strict=True)) for one in (Classifier(), svm(shortest)))
    scores = [f1_score(labels, model.predict(texts), average="macro") for model in models]
    print("default {:.3f}, characters + SVM {:.3f}".format(*scores))
    return scores


def test_tweet_emotion(read):
    ours, theirs = macro_f1s(read("tweeteval_emotion/train"), read("tweeteval_emotion/test"))
    assert ours >= max(0.74, theirs + 0.08)


def test_headline_sections(read):
    rows = read("huffpost_41x900/all")
    random.Random(0).shuffle(rows)
    ours, theirs = macro_f1s(rows[:4000], rows[-2000:])
    assert ours >= max(0.46, theirs + 0.08)


@pytest.mark.parametrize("language", ["en", "hi", "zh"])
def test_topics_in_each_language(read, language):
    parts = (read(f"sib200/{language}_{part}") for part in ("train", "test"))
    ours, theirs = macro_f1s(*parts, shortest=1 if language == "zh" else 2)
    assert ours > max(0.80, theirs)


def test_house_style_from_the_emoji_in_a_newsletter(read, tmp_path):
    rows = read("tldr_headlines/train")
    (tmp_path / "issues.txt").write_text("".join(f"{x} {emoji}\n" for x, emoji in rows), "utf-8")
    data = read_labelled(tmp_path / "issues.txt", Labelling(source="emoji"))
    model = train(data, parts=split(data, test=0), warn=len)
    model.save(tmp_path / "house")
    texts, labels = zip(*read("tldr_headlines/test"), strict=True)
    tints = feedtint.load(model=tmp_path / "house", fields=["emoji"]).pipe(texts)
    guesses = {
        "predicted": [one.label for one in model.predict(texts)],
        "printed": ["".join(tint.emoji[:1]) for tint in tints],
        "svm": svm().fit(*zip(*rows, strict=True)).predict(texts),
    }
    hits = {name: np.mean(np.array(x) == labels) for name, x in guesses.items()}
    print(hits)
    assert hits["predicted"] >= 0.27 and hits["printed"] >= 0.26


def test_the_leak_in_twitter_entity_sentiment_is_found(shared):
    folder = shared / "data/twitter_entity_sentiment"
    assert read_labelled(folder / "train.jsonl.gz").group_column == "id"
