"""A linear SVM on document vectors: the TF-IDF mean of word vectors learnt from the texts.

Paragraph vectors (doc2vec) were less accurate on reader emotion, and inferring one is random.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from feedtint.errors import needs_extra
from feedtint.learn.examples import Examples
from feedtint.learn.methods.steps import Arrays, TwoSteps, linear_svm, unit_rows
from feedtint.learn.settings import need
from feedtint.learn.storage import read_arrays, read_json, write_arrays, write_json
from feedtint.learn.words import words

_WORDS_READ = 1_500_000
_SMALL_VOCABULARY = 1000
"""This many words are kept even if they occur only once."""


@dataclass(frozen=True)
class Settings:
    dimensions: int = 100
    window: int = 5
    epochs: int = 0
    """0 means from 5 to 50, the more the less text there is."""
    vocabulary: int = 30_000
    c: float = 0.3

    def __post_init__(self) -> None:
        need("dimensions", self.dimensions, 1 <= self.dimensions <= 10_000, "from 1 to 10000")
        need("window", self.window, 1 <= self.window <= 1000, "from 1 to 1000")
        need("epochs", self.epochs, self.epochs >= 0, "1 or more, or 0 to suit the texts")
        need("vocabulary", self.vocabulary, self.vocabulary >= 1, "1 or more")
        need("c", self.c, self.c > 0, "above 0")


class Cbow(TwoSteps[Settings]):
    DEFAULTS = Settings()
    SKIP_GRAM: ClassVar[bool] = False

    def fit_features(self, train: Examples) -> None:
        # Copies made by over-sampling teach nothing more about words.
        texts = list(dict(zip(train.texts, _words(train), strict=True)).values())
        ranked = Counter(chain.from_iterable(texts)).most_common(self.settings.vocabulary)
        kept = ranked[:_SMALL_VOCABULARY] + [x for x in ranked[_SMALL_VOCABULARY:] if x[1] > 1]
        # gensim refuses an empty vocabulary, and no text has the empty word.
        counts = dict(kept) or {"": 1}
        self._places = {word: place for place, word in enumerate(counts)}
        vectors = self._word_vectors(texts, counts)
        vectors = unit_rows(vectors - vectors.mean(0)).toarray()
        matrix = self._counts(train)
        idf = np.log((1 + len(train)) / (1 + matrix.getnnz(0))) + 1
        # All texts lean the same way. Taking that out of the words leaves an empty text at zero.
        centre = np.average(vectors, 0, idf * (np.asarray(matrix.sum(0)).ravel() + 1e-9))
        self._vectors = ((vectors - centre) * idf[:, None]).astype(np.float32)

    def features(self, examples: Examples) -> csr_matrix:
        return unit_rows(self._counts(examples) @ self._vectors)

    def fit_classifier(self, matrix: csr_matrix, train: Examples) -> Arrays:
        return linear_svm(matrix, train, self.settings.c, self.seed)

    def save_features(self, folder: Path) -> None:
        write_json(folder / "words.json", list(self._places))
        write_arrays(folder / "vectors.npz", vectors=self._vectors)

    def load_features(self, folder: Path) -> None:
        self._places = {word: place for place, word in enumerate(read_json(folder / "words.json"))}
        self._vectors = read_arrays(folder / "vectors.npz")["vectors"]

    def _word_vectors(self, texts: list[list[str]], counts: dict[str, int]) -> NDArray[np.float32]:
        with needs_extra("vectors", "training document vectors"):
            from gensim.models import Word2Vec

        # With a second worker, two runs would give two models.
        model = Word2Vec(
            vector_size=self.settings.dimensions,
            window=self.settings.window,
            sg=int(self.SKIP_GRAM),
            alpha=0.025 if self.SKIP_GRAM else 0.05,
            min_count=1,
            workers=1,
            seed=self.seed,
        )
        model.build_vocab_from_freq(counts)
        epochs = self.settings.epochs or min(max(_WORDS_READ // sum(counts.values()), 5), 50)
        model.train(texts, total_examples=len(texts), epochs=epochs)
        return np.asarray(model.wv[list(counts)])

    def _counts(self, examples: Examples) -> csr_matrix:
        """1 + the log of how often each known word is in each text."""
        known = [[self._places[x] for x in text if x in self._places] for text in _words(examples)]
        columns = np.fromiter(chain.from_iterable(known), np.int64)
        cells = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, known)])
        matrix = csr_matrix(cells, shape=(len(examples), len(self._places)))
        matrix.sum_duplicates()
        matrix.data = 1 + np.log(matrix.data)
        return matrix


class SkipGram(Cbow):
    SKIP_GRAM = True


def _words(examples: Examples) -> list[list[str]]:
    return examples.each("words", lambda texts: list(map(words, texts)))
