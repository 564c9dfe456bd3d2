"""Learns classifiers from the user's own labelled texts.

model = train(read_labelled("tickets.csv"), Plan(threshold=0.6))
model.save("tickets-model")
load("tickets-model")("My card was charged twice")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from feedtint.learn.data import Labelled, read_labelled
    from feedtint.learn.emoji_labels import read_clusters
    from feedtint.learn.estimator import Classifier
    from feedtint.learn.evaluation.comparison import compare, sweep
    from feedtint.learn.evaluation.judging import evaluate
    from feedtint.learn.evaluation.stats import emoji_stats
    from feedtint.learn.labelling import Labelling
    from feedtint.learn.model import Model, load
    from feedtint.learn.training import Plan, train

__all__ = [
    "Classifier", "Labelled", "Labelling", "Model", "Plan", "compare", "emoji_stats", "evaluate",
    "load", "read_clusters", "read_labelled", "sweep", "train",
]  # fmt: skip
_HOMES = {
    "Classifier": "estimator", "Labelled": "data", "Labelling": "labelling", "Model": "model",
    "Plan": "training", "load": "model", "read_clusters": "emoji_labels", "read_labelled": "data",
    "train": "training", "evaluate": "evaluation.judging", "compare": "evaluation.comparison",
    "sweep": "evaluation.comparison", "emoji_stats": "evaluation.stats",
}  # fmt: skip


def __getattr__(name: str) -> Any:
    """Import on first use: `--help` needs no numpy, and predicting no scikit-learn."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
