import random
import sys
import tracemalloc

import numpy as np
import pytest
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.linear_model import SGDClassifier
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from feedtint.errors import FeedtintError
from feedtint.learn.examples import Examples
from feedtint.learn.methods import combined, ensemble, lda, sigmoid_svm
from feedtint.learn.storage import load_method, save_method
from feedtint.learn.tuning import tuned

PEERS = {
    "naive-bayes": MultinomialNB(alpha=0.3),
    "gaussian-bayes": GaussianNB(var_smoothing=0.1),
    "tree": DecisionTreeClassifier(random_state=0),
    "sgd": SGDClassifier("modified_huber", alpha=1e-3, random_state=0),
    "svm": LinearSVC(C=0.3, dual=True, tol=0.01, random_state=0),
}
CLASSICAL = [*PEERS, "sigmoid-svm", "cbow", "skip-gram", "lda", "keywords", "combined"]


def noisy(seed, classes, rows=200, words=60):
    """Classes whose words overlap, so that many texts are close calls."""
    chance = random.Random(seed)
    labels = [row % classes for row in range(rows)]
    texts = [
        " ".join(f"w{int(chance.gauss(label * 5, words / 6)) % words}" for _ in range(6))
        for label in labels
    ]
    return Examples(texts, np.array(labels), np.array([chance.uniform(0.5, 1.5) for _ in labels]))


def pairs(*texts, **columns):
    return Examples(list(texts), np.arange(len(texts)) % 2, columns=columns)


@pytest.fixture
def saved(tmp_path):
    def saved(name, train, validation=None, **settings):
        classes = int(train.labels.max()) + 1
        save_method(name, tuned(name, settings, train, validation, classes), tmp_path)
        return load_method(tmp_path, classes, 1)

    return saved


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("name", PEERS)
def test_the_saved_arrays_predict_as_scikit_learn_does(name, classes, saved):
    train, test = noisy(0, classes), noisy(1, classes)
    method = saved(name, train)
    known, asked = method.features(train), method.features(test)
    if name == "gaussian-bayes":
        known, asked = known.toarray(), asked.toarray()
    peer = PEERS[name].fit(known, train.labels, sample_weight=train.weights)
    found = method.probabilities(test)
    assert np.array_equal(found.argmax(1), peer.predict(asked))
    if name.endswith("bayes"):
        assert np.allclose(found, peer.predict_proba(asked), atol=1e-3)


@pytest.mark.parametrize("classes", [2, 5])
def test_the_sigmoid_svm_picks_the_class_that_wins_every_duel(classes, saved, monkeypatch):
    monkeypatch.setattr(sigmoid_svm, "_CELLS", 5000)
    train, test = noisy(0, classes), noisy(1, classes)
    method = saved("sigmoid-svm", train)
    peer = SVC(kernel="sigmoid", gamma=1).fit(method.features(train), train.labels, train.weights)
    asked = method.features(test)
    votes = peer.decision_function(asked)
    clear = votes != 0 if classes == 2 else votes.max(1) > classes - 1.5
    assert clear.mean() > 0.9
    assert np.array_equal(method.scores(test).argmax(1)[clear], peer.predict(asked)[clear])


def test_topic_mixtures_are_scikit_learns(saved, monkeypatch):
    monkeypatch.setattr(lda, "_CELLS", 500)
    train = noisy(0, 3, rows=60)
    method = saved("lda", train, topics=4)
    counts = method.tfidf.counts(train).astype(float)
    peer = LatentDirichletAllocation(4, max_doc_update_iter=30, random_state=0).fit(counts)
    expected = peer.set_params(mean_change_tol=0).transform(counts, normalize=False)
    assert np.allclose(method.topic_counts(counts) + 1 / 4, expected, atol=1e-3)


def test_gaussian_bayes_never_holds_a_dense_matrix():
    train = noisy(0, 3, rows=3000, words=20_000)
    tracemalloc.start()
    try:
        method = tuned("gaussian-bayes", {}, train, None, 3)
        method.scores(train)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < len(train) * len(method.tfidf) * 4 / 5


@pytest.mark.parametrize("texts", [("!", "!", "", " "), ("the", "the", "the", "the")])
@pytest.mark.parametrize("name", CLASSICAL)
def test_texts_with_nothing_to_learn_give_no_confidence(name, texts, saved):
    train = pairs(*texts)
    method = saved(name, train, train)
    assert method.probabilities(Examples([*texts, "new words"])).max() < 0.7
    assert method.probabilities(Examples([])).shape == (0, 2)


@pytest.mark.parametrize("name", CLASSICAL)
def test_weights_decide_between_equal_texts(name, saved):
    texts, labels = ["red apple", "red apple", "blue sky", "blue sky"], np.array([0, 1, 0, 1])
    method = saved(name, Examples(texts * 5, np.tile(labels, 5), np.tile([1.8, 0.2, 0.2, 1.8], 5)))
    assert method.scores(Examples(["red apple", "blue sky"])).argmax(1).tolist() == [0, 1]


@pytest.mark.parametrize("dimensions", [1, 10, 400])
def test_document_vectors_have_any_dimension_and_load_without_gensim(
    dimensions, saved, tmp_path, monkeypatch
):
    train = noisy(0, 2, rows=20)
    saved("skip-gram", train, dimensions=dimensions)
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    assert load_method(tmp_path, 2, 1).features(train).shape == (20, dimensions)
    with pytest.raises(FeedtintError, match=r"\.\[vectors\]"):
        saved("cbow", train)


def test_only_keywords_are_seen(saved):
    method = saved("keywords", pairs("a goal", "a loan", "goal now", "loan then"), keywords=1)
    seen = method.features(Examples(["goal", "loan", "a now then"]))
    assert seen.getnnz(1).tolist() == [1, 1, 0]


@pytest.mark.parametrize(
    ("known", "asked"),
    [
        (["sport", "खेल"] * 5, ["Sport", "खेल"]),
        (["007", "12"] * 5, ["007", "12"]),
        ([str(row + 1000 * (row % 2)) for row in range(99)] + ["nan"], ["-3.5", "1e9"]),
    ],
)
def test_combined_features_read_metadata(known, asked, saved):
    method = saved("combined", pairs(*["news"] * len(known), page=known))
    assert method.scores(pairs("news", "news", page=asked)).argmax(1).tolist() == [0, 1]


def test_emotion_words_carry_across_languages_and_stay_with_the_model(saved, tmp_path, monkeypatch):
    saved("combined", pairs("happy", "angry", "delighted", "furious"))
    monkeypatch.setattr(combined, "_emotion_words", dict)
    asked = Examples(["बहुत ख़ुशी", "बहुत गुस्सा", "khushi", "gussa", "大家很開心", "大家很憤怒"])
    assert load_method(tmp_path, 2, 1).scores(asked).argmax(1).tolist() == [0, 1] * 3


def test_an_ensemble_trusts_its_better_member_and_keeps_that_when_refitted(saved):
    train, test = noisy(0, 5), noisy(2, 5)
    method = saved("ensemble", train, noisy(1, 5), methods="tree:depth=1, naive-bayes")
    assert method.members[0].settings.depth == 1
    assert method.shares[1] > 0.7
    assert np.array_equal(method.refitted(train).probabilities(test), method.probabilities(test))


def test_an_ensemble_shows_a_neural_members_attention(saved):
    pytest.importorskip("torch")
    method = saved("ensemble", noisy(0, 2, rows=10), methods="svm+gru:epochs=1")
    assert [word for word, _ in method.word_weights("red apple")] == ["red", "apple"]


def test_a_members_setting_may_hold_signs():
    members = ensemble.Settings(r"svm:c=1e+2:ngrams=2 + finetune:encoder=C:\a").members()
    assert members == [("svm", {"c": "1e+2", "ngrams": "2"}), ("finetune", {"encoder": r"C:\a"})]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("ensemble", {"methods": "svm"}, "two or more"),
        ("ensemble", {"methods": "svm+ensemble"}, "other methods"),
        ("ensemble", {"methods": "svm+forest"}, "no method 'forest'"),
        ("ensemble", {"methods": "svm+lda:topics=1"}, "topics is 1"),
        ("svm", {"c": 0}, "c is 0"),
        ("sgd", {"loss": "best"}, "one of"),
        ("tree", {"ngrams": 0}, "ngrams is 0"),
        ("cbow", {"dimensions": 0}, "dimensions is 0"),
    ],
)
def test_a_bad_setting_is_named(name, settings, message):
    with pytest.raises(FeedtintError, match=message):
        tuned(name, settings, pairs("a", "b"), None, 2)
