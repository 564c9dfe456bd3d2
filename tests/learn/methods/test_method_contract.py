"""What every method in the table must do."""

import random

import numpy as np
import pytest

from feedtint.learn.examples import Examples
from feedtint.learn.methods import METHODS
from feedtint.learn.storage import load_method, save_method
from feedtint.learn.tuning import tuned

TOPICS = [
    ["match goal team", "मैच खिलाड़ी जीत", "khiladi maidan ballebaaz", "比赛 球队 冠军"],
    ["bank loan price", "बैंक कर्ज महंगाई", "paisa karza mehngai", "银行 贷款 价格"],
    ["rain storm flood", "बारिश तूफान बाढ़", "baarish toofan baadh", "暴雨 台风 洪水"],
]
STRANGE = ["", "  ", "?!", "zzyzx qwfp", "ξένος", "🦩", "\ud83d", "goal " * 300]
QUICK = {"epochs": 8, "rate": 0.01}
SETTINGS = {
    "finetune": {"epochs": 1, "layers": 1, "batch": 4},
    "rnn": QUICK,
    "gru": QUICK,
    "bilstm": QUICK,
    "lda": {"topics": 30},
    "cbow": {"epochs": 400, "dimensions": 20},
    "skip-gram": {"epochs": 400, "dimensions": 20},
}
EXTRAS = dict.fromkeys(["finetune", "rnn", "gru", "bilstm"], "torch")
EXTRAS |= dict.fromkeys(["cbow", "skip-gram"], "gensim")


def made(seed, each):
    """`each` texts for each topic in each language."""
    chance = random.Random(seed)
    rows = [
        (("" if words[0] > "一" else " ").join(chance.choices(words.split(), k=5)), label)
        for label, languages in enumerate(TOPICS)
        for words in languages * each
    ]
    return Examples([text for text, _ in rows], np.array([label for _, label in rows]))


def trained(name, train, validation=None):
    if name in EXTRAS:
        pytest.importorskip(EXTRAS[name])
    classes = int(train.labels.max()) + 1
    return tuned(name, SETTINGS.get(name, {}), train, validation, classes, threads=1)


@pytest.mark.parametrize("name", METHODS)
def test_a_method_learns_and_answers_the_same_once_saved_and_in_any_batch(name, tmp_path):
    test = made(2, 2)
    method = trained(name, made(0, 5), made(1, 2))
    texts = [*test.texts, *STRANGE]
    found = method.probabilities(Examples(texts))
    assert found.shape == (len(texts), 3)
    assert found.min() >= 0
    assert np.allclose(found.sum(1), 1)
    assert (found[: len(test)].argmax(1) == test.labels).mean() >= 0.85
    assert found[: len(test)].max(1).mean() > 0.7

    save_method(name, method, tmp_path)
    assert {file.suffix for file in tmp_path.rglob("*.*")} <= {".json", ".npz", ".onnx"}
    loaded = load_method(tmp_path, 3, 1)
    assert np.array_equal(loaded.probabilities(Examples(texts[::-1]))[::-1], found)
    alone = [loaded.probabilities(Examples([text]))[0] for text in texts]
    # A dense product may round the last bit of a double differently for one row than for many.
    assert np.allclose(alone, found, rtol=0, atol=1e-12)


@pytest.mark.parametrize("name", METHODS)
def test_two_classes_of_two_rows_give_the_same_model_each_time(name):
    train = Examples(["goal team", "球队 goal", "bank loan", "बैंक bank"], np.array([0, 0, 1, 1]))
    asked = Examples([*train.texts, "zzyzx", ""])
    method = trained(name, train)
    found = method.probabilities(asked)
    assert np.allclose(found.sum(1), 1)
    assert found[:2, 0].mean() > found[2:4, 0].mean()
    assert np.array_equal(method.refitted(train).probabilities(asked), found)
