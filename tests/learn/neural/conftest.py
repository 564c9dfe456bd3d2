import numpy as np
import pytest

from feedtint.learn.examples import Examples
from feedtint.learn.tuning import tuned

FILLERS = ["", "the", "today", "again today", "so the", "it was", "we say it is", "and so on"]


@pytest.fixture(scope="session")
def fit():
    """Train a method to tell texts apart by one word, whatever stands around it."""
    pytest.importorskip("torch")

    def fit(name, words, validation=None, **settings):
        rows = [
            (f"{before} {word} {after}", label)
            for label, word in enumerate(words)
            for before in FILLERS[:4]
            for after in FILLERS[4:]
        ]
        train = Examples([text for text, _ in rows], np.array([label for _, label in rows]))
        return tuned(name, settings, train, validation, len(words), threads=1)

    return fit


@pytest.fixture
def glove(tmp_path):
    path = tmp_path / "vectors.txt"
    path.write_text("zorp 1 0 0\nblick 0 1 0\nthe 0 0 1\nzorpish .9 0 0\nblickish 0 .9 0\n")
    return path
