"""The methods by name. Each is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from feedtint.errors import FeedtintError

if TYPE_CHECKING:
    from feedtint.learn.methods.base import Method

METHODS = {
    "default": "default.Default",
    "finetune": "finetune.Finetune",
    "rnn": "rnn.Rnn",
    "gru": "gru.Gru",
    "bilstm": "bilstm.Bilstm",
    "naive-bayes": "naive_bayes.NaiveBayes",
    "gaussian-bayes": "gaussian_bayes.GaussianBayes",
    "tree": "tree.Tree",
    "sgd": "sgd.Sgd",
    "svm": "svm.Svm",
    "sigmoid-svm": "sigmoid_svm.SigmoidSvm",
    "cbow": "document_vectors.Cbow",
    "skip-gram": "document_vectors.SkipGram",
    "lda": "lda.Lda",
    "keywords": "keywords.Keywords",
    "combined": "combined.Combined",
    "ensemble": "ensemble.Ensemble",
}
"""Each name's module in this package, and its class."""


def method_named(name: str) -> "type[Method[Any]]":
    if name not in METHODS:
        raise FeedtintError(f"there is no method {name!r}; choose from {', '.join(METHODS)}")
    module, _, kind = METHODS[name].partition(".")
    found: type[Method[Any]] = getattr(import_module(f"{__name__}.{module}"), kind)
    return found
