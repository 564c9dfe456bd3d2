"""Decides which rows are about the theme."""

import os
from collections.abc import Sequence

from feedtint.emojis.catalogue import TOPICS
from feedtint.errors import FeedtintError
from feedtint.monitor.gathering import Record
from feedtint.tint import Prediction

MOBILE_TECH, NONE = "mobile-tech", "none"
_YES = {"yes", "y", "true", "1", "relevant", "keep"}


class Theme:
    """The rows that are kept are those whose tint has one of `labels` in `field`."""

    def __init__(
        self, names: Sequence[str], model: str | os.PathLike[str] | None, threads: int | None
    ) -> None:
        self.field: str | None
        self._model = None
        if model is not None:
            from feedtint.learn import load

            self._model = load(model, threads=threads)
            labels = self._model.labels
            yes = [label for label in labels if label.lower() in _YES]
            if not names and len(yes) != 1:
                raise FeedtintError(
                    f"{model}: name the labels to keep with --theme; they are {', '.join(labels)}"
                )
            self.field, self.labels = "prediction", _chosen(names or yes, labels)
            self.name = f"{', '.join(self.labels)}, by your own classifier"
            return
        self.labels = _chosen(names, [MOBILE_TECH, NONE, *TOPICS])
        self.field, self.name = "topic", ", ".join(self.labels)
        if self.labels == [MOBILE_TECH]:
            self.field, self.labels, self.name = "mobile_tech", ["yes"], "mobile tech"
        elif self.labels == [NONE]:
            self.field = None
        elif not set(self.labels) <= set(TOPICS):
            raise FeedtintError(f"the theme is {self.name}; only topics can be combined")

    def predict(self, records: Sequence[Record]) -> list[Prediction | None]:
        """What the user's classifier says, if there is one."""
        if self._model is None:
            return [None] * len(records)
        from feedtint.learn.columns import columns_of

        columns = columns_of([row for row, _ in records], self._model.columns)
        return self._model.predict([tint["text"] for _, tint in records], columns)

    def check(self, records: Sequence[Record]) -> None:
        """The classifier may need other columns beside the text."""
        if self._model and records:
            from feedtint.learn.columns import need_columns

            need_columns([row for row, _ in records], self._model.columns)

    def reason_to_drop(self, record: Record) -> str | None:
        tint = record.tint
        if not tint["text"].strip():
            return "with no text"
        if self.field and (found := tint[self.field]) and found["label"] not in self.labels:
            return "off the theme"
        if tint["language"] == "other":
            return "in another language"
        return "that could not be judged" if self.field and not tint[self.field] else None


def _chosen(names: Sequence[str], choices: Sequence[str]) -> list[str]:
    """A name may be several with commas, in any letter case, unless it is a choice as it stands."""
    known = {_plain(choice): choice for choice in choices} | {one: one for one in choices}
    parts = [part for name in names for part in ([name] if name in known else name.split(","))]
    for part in parts:
        if _plain(part) not in known:
            raise FeedtintError(f"there is no theme {part!r}; there are {', '.join(choices)}")
    return list(dict.fromkeys(known.get(part) or known[_plain(part)] for part in parts))


def _plain(name: str) -> str:
    return name.strip().casefold().replace("_", "-").replace(" ", "-")
