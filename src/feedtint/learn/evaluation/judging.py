"""Scores a trained model on new rows, and says what would make the scores mislead."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from feedtint.errors import FeedtintError
from feedtint.learn.data import Labelled, read_labelled
from feedtint.learn.evaluation.fingerprints import seen
from feedtint.learn.evaluation.results import Evaluation, judge
from feedtint.learn.labelling import key
from feedtint.learn.model import Model
from feedtint.learn.splits import some


def evaluate(model: Model, data: Labelled | str | os.PathLike[str]) -> Evaluation:
    """Score a model on labelled rows. A file's labels are taken as they were in training."""
    data = data if isinstance(data, Labelled) else _read(data, model)
    spelling = {key(label): label for label in model.labels}
    merged = [spelling.get(key(x), x) for x in map(model.labelling.merged, model.labels)]
    known, notes = list(dict.fromkeys(merged)), list(data.notes)
    unseen = Counter(label for label in data.labels if label not in known)
    if unseen.total() == len(data):
        raise FeedtintError(
            f"the model knows none of these labels: it has {some(model.labels)}, and the data has "
            f"{some(list(unseen))}; check --label-column, or match them with --merge-label OLD=NEW"
        )
    if unseen:
        notes.append(
            f"{unseen.total():,} rows have a label the model never saw, and count as mistakes: "
            f"{some([label for label, _ in unseen.most_common()])}; "
            "see --merge-label and --drop-label"
        )
    # Labels that are merged for this evaluation are merged in the answers too.
    scores = model.probabilities(data.texts, data.columns) @ np.equal.outer(merged, known)
    best = replace(model, labels=known, threshold=0).decide(data.texts, scores)
    result = judge(model.name, data, range(len(data)), best, model.threshold)

    copied, how = seen(data.texts, model.fingerprints), "are near-copies of training rows"
    if data.group_column and key(data.group_column) == key(model.group_column or ""):
        copied |= model.knows_groups(data.group_values)
        how += f" or share their {data.group_column!r}"
    new, fresh = np.flatnonzero(~copied).tolist(), None
    if copies := len(data) - len(new):
        advice = "" if new else "; the held-out score that train printed is the honest one"
        notes.append(
            f"the data leaks: {copies:,} of its {len(data):,} rows {how}, which flatters "
            f"the scores{advice}"
        )
        if new:
            fresh = judge(model.name, data, new, [best[row] for row in new], model.threshold).scores
    return replace(
        result,
        curve=model.report.get("curve", ()),
        history=model.report.get("history", ()),
        unseen_labels=dict(unseen.most_common()),
        training_copies=copies,
        without_copies=fresh,
        notes=[*notes, *result.notes],
    )


def _read(path: str | os.PathLike[str], model: Model) -> Labelled:
    """The model's group column is used if the file has it."""
    read = partial(read_labelled, path, model.labelling, feature_columns=model.columns)
    if model.group_column:
        with suppress(FeedtintError):
            return read(group_column=model.group_column)
    return read()
