"""What the routes share: the models, the batcher and the feeds."""

import threading
from dataclasses import replace
from pathlib import Path

from feedtint import learn
from feedtint.errors import FeedtintError
from feedtint.serve.batching import Batcher
from feedtint.serve.feeds.sources import sources_of
from feedtint.serve.feeds.store import FeedStore
from feedtint.serve.metrics import Metrics
from feedtint.serve.settings import NAME, Settings, named
from feedtint.tinter import Tinter


class Service:
    def __init__(self, tinter: Tinter, settings: Settings) -> None:
        self.tinter, self.settings = tinter, settings
        self.metrics = Metrics()
        self.batcher = Batcher(self.metrics)
        self.feeds = FeedStore(
            sources_of(settings), settings.poll_minutes * 60, tinter, self.batcher, self.metrics
        )
        self.classifiers = _classifiers(settings, tinter.options.threads)
        self._explainer = tinter if tinter.options.explain else None
        self._loading = threading.Lock()

    def explainer(self) -> Tinter:
        """The tinter with `explain` on. It is loaded at first need, so call this in a batch."""
        with self._loading:
            self._explainer = self._explainer or Tinter(replace(self.tinter.options, explain=True))
            return self._explainer


def _classifiers(settings: Settings, threads: int | None) -> dict[str, learn.Model]:
    models = {}
    for given, folder in named(settings.classifiers):
        name = given or Path(folder).resolve().name
        if name in models or not NAME.fullmatch(name):
            raise FeedtintError(f"{folder} needs a name of its own, in one word; give NAME=DIR")
        models[name] = learn.load(folder, threads=threads)
    return models
