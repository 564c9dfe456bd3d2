import json
import shutil
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.svm import LinearSVC

from feedtint import FeedtintError
from feedtint.learn import Classifier, Labelled, Labelling, Plan, load, read_labelled, train
from feedtint.learn.examples import Examples
from feedtint.learn.linear import fitted
from feedtint.learn.methods.naive_bayes import NaiveBayes
from feedtint.learn.splits import split
from feedtint.learn.tfidf import Tfidf
from feedtint.learn.words import characters, words

FIXTURE = Path(__file__).with_name("model-1")
EXPECTED = json.loads(FIXTURE.with_suffix(".json").read_bytes())


@pytest.fixture(scope="module")
def tickets(root):
    return read_labelled(root / "examples/tickets.csv", Labelling(column="team"))


@pytest.fixture
def copy(tmp_path):
    return Path(shutil.copytree(FIXTURE, tmp_path / "copy"))


def test_a_folder_of_format_1_with_another_encoder_predicts_as_it_did():
    assert np.allclose(load(FIXTURE).probabilities(EXPECTED), list(EXPECTED.values()), atol=1e-3)


def test_threads_and_neighbours_change_no_result():
    model = load(FIXTURE)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(model, list(EXPECTED) * 4)) == model.predict(EXPECTED) * 4


def test_it_abstains_without_words_or_under_the_threshold():
    model = load(FIXTURE)
    first, *rest = model.predict(["Rain delays match", "", "   ", "https://example.org/a"])
    assert rest == [None] * 3
    assert replace(model, threshold=first.score)("Rain delays match") == first
    assert replace(model, threshold=first.score + 1e-4)("Rain delays match") is None


def test_predicting_imports_neither_scikit_learn_nor_torch():
    code = f"import sys, feedtint.learn as l; l.load({str(FIXTURE)!r})('a'); print(*sys.modules)"
    assert not {"sklearn", "torch"} & set(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )


def test_a_later_format_names_both_versions(copy):
    marker = json.loads((copy / "model.json").read_text())
    (copy / "model.json").write_text(json.dumps(marker | {"format": 999}))
    with pytest.raises(FeedtintError, match=r"format 999.*format 1"):
        load(copy)


@pytest.mark.parametrize("name", ["classifier.json", "method/linear.npz", "method/encoder.onnx"])
def test_a_damaged_file_is_named(copy, tmp_path, name):
    file, outside = copy / name, tmp_path / "outside"
    shutil.copy(file, outside)
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(FeedtintError, match=f"damaged .{name} is missing or has changed"):
        load(copy)
    file.unlink()
    file.symlink_to(outside)
    with pytest.raises(FeedtintError, match="leads out of the folder"):
        load(copy)


def resealed(folder, name, content):
    (folder / name).write_bytes(content)
    marker = json.loads((folder / "model.json").read_text())
    marker["checksums"][name] = zlib.crc32(content)
    (folder / "model.json").write_text(json.dumps(marker))
    return folder


def test_a_folder_cannot_name_code(copy):
    with pytest.raises(FeedtintError, match=r"no method 'os\.system'"):
        load(resealed(copy, "method/method.json", b'{"name": "os.system"}'))


def test_a_graph_cannot_keep_its_weights_outside_the_folder(copy, tmp_path):
    onnx = pytest.importorskip("onnx")
    graph = onnx.load(copy / "method/heads.onnx")
    weights = graph.graph.initializer[0]
    (tmp_path / "outside").write_bytes(weights.raw_data)
    onnx.external_data_helper.set_external_data(weights, "../../outside")
    weights.ClearField("raw_data")
    with pytest.raises(FeedtintError, match="damaged"):
        load(resealed(copy, "method/heads.onnx", graph.SerializeToString()))


def test_hindi_words_keep_their_vowel_signs():
    assert len(words("किसानों को बारिश से राहत मिली")) == 6
    assert words("दिन") != words("दान")


@pytest.mark.parametrize("unit", ["words", "characters"])
def test_tfidf_is_scikit_learns(tickets, unit):
    texts = [*tickets.texts, "a"]
    theirs = TfidfVectorizer(
        analyzer="word" if unit == "words" else "char",
        tokenizer=words if unit == "words" else None,
        preprocessor=str if unit == "words" else characters,
        token_pattern=None,
        ngram_range=(1, 3),
        sublinear_tf=True,
    )
    a = theirs.fit(texts[::2]).transform(texts)
    b = Tfidf(unit, (1, 3)).fit(Examples(texts[::2])).transform(Examples(texts))
    assert a.shape == b.shape and np.allclose((a @ a.T).toarray(), (b @ b.T).toarray(), atol=1e-5)


def test_the_linear_head_agrees_with_liblinear_even_on_repeated_rows():
    random = np.random.default_rng(0)
    rows = np.tile(random.normal(size=(150, 20)).astype(np.float32) / 4, (3, 1))
    labels = rows[:, :4].argmax(1)
    dense, sparse = rows[:, :10], csr_matrix(np.c_[rows[:, 10:], np.ones(450)], dtype=np.float32)
    ours = fitted(dense, sparse, labels, np.full(450, 0.3), 4, 0).scores(dense, sparse).argmax(1)
    assert (ours == LinearSVC(C=0.15).fit(rows, labels).predict(rows)).mean() > 0.95


@pytest.mark.parametrize("balance", ["weights", "oversample", "none"])
def test_only_training_rows_are_balanced_and_the_last_fit_has_all(tickets, monkeypatch, balance):
    labels = ["billing" if label == "billing" else "other" for label in tickets.labels]
    data, fits, fit = Labelled(tickets.texts, labels), [], NaiveBayes.fit

    def spy(self, rows, validation=None):
        fits.append((rows, validation))
        fit(self, rows, validation)

    monkeypatch.setattr(NaiveBayes, "fit", spy)
    parts = split(data)
    train(data, Plan("naive-bayes", balance=balance), parts)
    (rows, validation), (last, _) = fits[0], fits[-1]
    assert validation.texts == [data.texts[row] for row in parts.validation]
    for earlier, _ in fits[:-1]:
        assert set(earlier.texts) <= {data.texts[row] for row in parts.train}
    assert set(last.texts) == set(data.texts)
    rare, common = np.bincount(rows.labels, rows.weights)
    assert rare / common == pytest.approx(0.5 if balance == "none" else 1, abs=0.15)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "no method 'magic'; choose from default"),
        ({"settings": {"depth": 3}}, "no setting 'depth'; it has c, vocabulary"),
        ({"settings": {"c": "nan"}}, "must be a number"),
        ({"settings": {"vocabulary": 1.5}}, "must be a whole number"),
        ({"threshold": 60}, "must be 0 to 1"),
    ],
)
def test_a_bad_plan_is_refused_at_once(options, message):
    with pytest.raises(FeedtintError, match=message):
        Plan(**options)


def test_the_estimator_works_in_scikit_learn_and_keeps_the_type_of_its_labels(tickets, tmp_path):
    y = np.array([{"billing": 10, "delivery": 9, "login": 100}[x] for x in tickets.labels])
    with pytest.raises(NotFittedError):
        Classifier().predict(["a"])
    grid = {"settings": [{"c": 0.1}, {"c": 1}]}
    with pytest.warns(UserWarning, match="too few rows"):
        best = GridSearchCV(Classifier("svm"), grid, cv=2).fit(tickets.texts, y).best_estimator_
    assert best.classes_.tolist() == [9, 10, 100] and best.score(tickets.texts, y) > 0.9
    assert best.predict_proba(np.array(["my parcel order"])).argmax() == 0
    best.save(tmp_path / "model")
    assert Classifier.load(tmp_path / "model").predict(["my password"]).tolist() == [100]
    unsure = clone(best).set_params(threshold=1.0).fit(tickets.texts, y)
    assert unsure.predict(["zzz"]).tolist() == [None] and unsure.score(["zzz"], [9]) == 0
