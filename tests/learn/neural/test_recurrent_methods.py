import gzip
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import FeedtintError
from feedtint.learn.examples import Examples
from feedtint.learn.tuning import tuned

torch = pytest.importorskip("torch")
from feedtint.learn.neural.vectors import starting_vectors  # noqa: E402

QUICK = {"epochs": 10, "rate": 0.01, "dimensions": 32, "hidden": 32}


def guesses(method, *texts):
    return method.scores(Examples(texts)).argmax(1).tolist()


@pytest.fixture(scope="module")
def gru(fit):
    return fit("gru", ["football", "rain"], Examples(["football", "rain"], np.arange(2)), **QUICK)


def test_words_that_training_never_saw_are_known_from_the_shipped_encoder(gru):
    assert guesses(gru, "the soccer it was", "the rainfall it was") == [0, 1]


def test_attention_falls_on_the_word_that_decides(gru):
    weights = dict(gru.word_weights("Today RAIN, it was"))
    assert list(weights) == ["today", "rain", "it", "was"]
    assert max(weights, key=weights.get) == "rain"


@given(st.lists(st.sampled_from(["rain", "किसानों", "比赛", "😡", "qwfp"])), st.integers(1, 70))
def test_each_word_of_a_text_of_any_length_has_a_share(gru, words, times):
    weights = gru.word_weights(" ".join(words * times))
    assert [word for word, _ in weights] == words * times
    assert sum(weight for _, weight in weights) == pytest.approx(bool(words) * 1, abs=1e-4)


def test_the_end_of_a_long_text_is_read(gru):
    assert guesses(gru, "the " * 128 + "football " * 200, "the " * 128 + "rain " * 200) == [0, 1]


def test_each_epoch_is_recorded(gru):
    assert [one["epoch"] for one in gru.history] == list(range(1, 11))
    assert gru.history[-1]["loss"] < gru.history[0]["loss"] / 2
    assert gru.history[-1]["validation_accuracy"] == 1


@pytest.mark.parametrize("named", [True, False])
def test_an_emoji_is_its_name_or_a_word_of_its_own(fit, glove, named):
    method = fit("bilstm", ["😡", "🎉"], emoji_names=named, vectors=glove, **QUICK)
    assert guesses(method, "the parcel😡", "the parcel🎉") == [0, 1]
    emoji, name = method.scores(Examples(["🎉", "party popper"]))
    assert np.array_equal(emoji, name) == named


def test_a_file_gives_the_vectors_and_is_not_needed_afterwards(fit, glove):
    method = fit("rnn", ["zorp", "blick"], vectors=glove, **QUICK)
    glove.unlink()
    assert guesses(method, "zorpish it was", "blickish it was") == [0, 1]


def test_weights_decide_between_rows_that_disagree(glove):
    for weights, wanted in (([1.8, 0.2], 0), ([0.2, 1.8], 1)):
        train = Examples(["zorp"] * 20, np.array([0, 1] * 10), np.array(weights * 10))
        assert guesses(tuned("rnn", QUICK | {"vectors": glove}, train, None, 2), "zorp") == [wanted]


def test_few_rows_get_more_epochs_and_the_callers_torch_is_left_alone(fit, glove):
    before = torch.get_rng_state(), torch.get_num_threads()
    assert len(fit("rnn", ["zorp", "blick"], vectors=glove).history) == 30
    assert torch.equal(torch.get_rng_state(), before[0])
    assert torch.get_num_threads() == before[1]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"5 3\n" + text.replace("\n", " \n").encode(),
        lambda text: text.replace("\n", "\r\n\r\n").replace(" ", "\t").encode("utf-8-sig"),
        lambda text: text.upper().encode("utf-16"),
        lambda text: f"{text}. . . 1 2 3\nZorp 5 5 5".encode(),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_vectors_are_read_as_people_save_them(glove, saved):
    words, table = starting_vectors(str(glove), {"zorp"})
    glove.write_bytes(saved(glove.read_text()))
    found = starting_vectors(str(glove), {"zorp"})
    assert found[0] == words == ["zorp", "blick", "the", "zorpish", "blickish"]
    assert torch.equal(found[1], table)


def test_past_the_common_words_only_the_wanted_are_kept(glove, monkeypatch):
    monkeypatch.setattr("feedtint.learn.neural.vectors.FURTHER_WORDS", 2)
    assert starting_vectors(str(glove), {"blickish"})[0] == ["zorp", "blick", "blickish"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("zorp 1 0\nblick 1\n", "line 2: not a word and 2 numbers"),
        ("zorp 1 0\nblick 1 0 1\n", "line 2: not a word and 2 numbers"),
        ("zorp 1 0\n7 1\n", "line 2: not a word and 2 numbers"),
        ("zorp 1 nan\n", "line 1: not a word and 2 numbers"),
        ("text,label\nrain,weather\n", "line 1: not a word and"),
        ("other 1 0\n", "no word of the texts"),
        ("", "no word of the texts"),
    ],
)
def test_a_bad_file_of_vectors_is_named(glove, text, message):
    glove.write_text(text)
    with pytest.raises(FeedtintError, match=rf"vectors\.txt.*{message}"):
        starting_vectors(str(glove), {"zorp"})


def test_a_missing_file_or_several_in_one_is_named(glove, tmp_path):
    with pytest.raises(FeedtintError, match=r"absent\.txt"):
        starting_vectors(str(tmp_path / "absent.txt"), {"zorp"})
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.write(glove, "50d.txt")
        archive.write(glove, "100d.txt")
    with pytest.raises(FeedtintError, match="several files"):
        starting_vectors(str(tmp_path / "glove.zip"), {"zorp"})


@pytest.mark.parametrize("setting", [{"hidden": 1}, {"dropout": 1}, {"rate": 0}, {"batch": 0}])
def test_a_bad_setting_is_named(fit, setting):
    with pytest.raises(FeedtintError, match=f"{next(iter(setting))} is"):
        fit("gru", ["a", "b"], **setting)
