import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from feedtint import FeedtintError
from feedtint.learn.evaluation.metrics import measure

LABELS = st.sampled_from(["local politics", "arts, culture", "खेल", "财经", "NA", "007"])


@given(st.lists(st.tuples(LABELS, LABELS), min_size=1, max_size=40))
def test_the_values_are_scikit_learns_and_lie_in_their_intervals(pairs):
    truth, guesses = zip(*pairs, strict=True)
    scores = measure(truth, guesses)
    assert scores.accuracy.value == pytest.approx(accuracy_score(truth, guesses), abs=1e-6)
    for average, found in [
        ("macro", [scores.macro]),
        ("weighted", [scores.weighted]),
        (None, scores.classes.values()),
    ]:
        right = precision_recall_fscore_support(truth, guesses, average=average, zero_division=0)
        ours = [(one.precision, one.recall, one.f1) for one in found]
        values = [[estimate.value for estimate in one] for one in ours]
        assert np.allclose(values, np.transpose(right[:3]), atol=1e-6)
        assert all(0 <= x.low <= x.value <= x.high <= 1 for one in ours for x in one)


def test_the_intervals_hold_the_true_value_about_95_times_in_100():
    random = np.random.default_rng(0)
    joint = np.array([[40, 8, 2], [6, 24, 5], [3, 4, 8]]) / 100
    macro_f1 = np.mean(2 * joint.diagonal() / (joint.sum(0) + joint.sum(1)))
    held = []
    for _ in range(200):
        truth, guesses = np.array(divmod(random.choice(9, 150, p=joint.ravel()), 3)).astype(str)
        scores = measure(truth, guesses)
        accuracy, f1 = scores.accuracy, scores.macro_f1
        held.append([accuracy.low < joint.trace() < accuracy.high, f1.low < macro_f1 < f1.high])
    assert all(0.91 <= share <= 0.99 for share in np.mean(held, 0))


def test_ten_out_of_ten_is_no_certainty():
    scores = measure(["a", "b"] * 5, ["a", "b"] * 5)
    assert scores.accuracy.value == 1
    assert 0.7 < scores.accuracy.low < 0.85
    assert scores.classes["a"].recall.low < 0.7


def test_labels_that_are_never_guessed_do_not_lift_the_interval_of_a_mean():
    truth = ["a", "b"] * 100 + [f"rare {n}" for n in range(20)]
    precision = measure(truth, ["a", "b"] * 110).macro.precision
    assert precision.low < precision.value < precision.high < 2 / 22


def test_copies_of_a_row_do_not_narrow_the_interval():
    truth, guesses = list("ab" * 15), list("aab" * 10)
    once = measure(truth, guesses).accuracy
    grouped = measure(truth * 20, guesses * 20, groups=list(range(30)) * 20).accuracy
    assert grouped.high - grouped.low == pytest.approx(once.high - once.low, abs=0.03)


def test_abstaining_costs_recall_but_not_precision():
    scores = measure(["a", "a", "b", "b"], ["a", None, "b", None])
    assert (scores.answered, scores.accuracy.value, scores.macro.precision.value) == (2, 0.5, 1)


def test_no_rows():
    with pytest.raises(FeedtintError, match="0 labels"):
        measure([], [])
