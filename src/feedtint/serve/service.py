"""What the routes share: the models, the batcher and the feeds."""

import threading
from dataclasses import replace
from pathlib import Path

from feedtint import learn
from feedtint.errors import FeedtintError
from feedtint.generate.headlines import Headliner
from feedtint.serve.batching import Batcher
from feedtint.serve.feeds.store import FeedStore
from feedtint.serve.metrics import Metrics
from feedtint.serve.settings import NAME, Settings, named
from feedtint.tinter import Tinter

SAMPLE_ARTICLE = (
    "The city council voted on Tuesday to reopen the old bridge after two years of repairs. "
    "Traffic will return in March, and cyclists will have a lane of their own."
)


class Service:
    def __init__(self, tinter: Tinter, settings: Settings) -> None:
        self.tinter, self.settings = tinter, settings
        self.metrics = Metrics()
        self.batcher = Batcher(self.metrics)
        self.feeds = FeedStore(settings, tinter, self.batcher, self.metrics)
        self.classifiers = _classifiers(settings, tinter.options.threads)
        self._explainer = tinter if tinter.options.explain else None
        self._headliner: Headliner | None = None
        self._loading = threading.Lock()
        if settings.writes_headlines:
            # Any download happens now, and never in answer to a request.
            self.headliner()(SAMPLE_ARTICLE)

    def explainer(self) -> Tinter:
        """The tinter with `explain` on. It is loaded at first need, so call this in a batch."""
        with self._loading:
            self._explainer = self._explainer or Tinter(replace(self.tinter.options, explain=True))
            return self._explainer

    def headliner(self) -> Headliner:
        with self._loading:
            self._headliner = self._headliner or Headliner(
                extractive=not self.settings.writes_headlines,
                model=self.settings.headline_model,
                threads=self.tinter.options.threads,
            )
            return self._headliner


def _classifiers(settings: Settings, threads: int | None) -> dict[str, learn.Model]:
    models = {}
    for given, folder in named(settings.classifiers):
        name = given or Path(folder).resolve().name
        if name in models or not NAME.fullmatch(name):
            raise FeedtintError(f"{folder} needs a name of its own, in one word; give NAME=DIR")
        models[name] = learn.load(folder, threads=threads)
    return models
