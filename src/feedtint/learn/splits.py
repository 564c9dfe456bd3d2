"""Splits examples into train, validation and test, with no group on two sides."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from feedtint.errors import FeedtintError
from feedtint.learn.data import TEST, TRAIN, VALIDATION, Labelled
from feedtint.learn.examples import Rows

HELD_OUT = 0.15
THIN = 10
MOST_LABELS = 2000


@dataclass(frozen=True, eq=False)
class Split:
    """With very little data, validation and test may be empty. Every label is in train."""

    train: Rows
    validation: Rows
    test: Rows
    final: Rows
    """What the saved model learns from: every row, but for a test file of the user's own."""
    notes: Sequence[str] = ()

    def majority(self, data: Labelled) -> str:
        """The commonest label of the training rows: what a baseline always answers."""
        return Counter[str](data.labels[row] for row in self.train).most_common(1)[0][0]


def split(
    data: Labelled, seed: int = 0, *, validation: float = HELD_OUT, test: float = HELD_OUT
) -> Split:
    """Each label is shared out in proportion. A part that the user brought is kept as it is."""
    given = np.array(data.parts or [TRAIN] * len(data))
    final = np.flatnonzero(given != TEST)
    counts = Counter(data.labels[row] for row in final.tolist())
    notes = _checked(counts)
    members: dict[int, list[int]] = defaultdict(list)
    for row, group in enumerate(data.groups):
        members[group].append(row)

    parts, free, leaked = given.copy(), [], Counter[int]()
    for rows in members.values():
        own = given[rows].tolist()
        if (held := max(own)) == TRAIN:
            free.append(rows)
        elif min(own) != held:
            leaked[held] += own.count(held)
            parts[[row for row, part in zip(rows, own, strict=True) if part != held]] = -1
    for part, name in ((VALIDATION, "validation"), (TEST, "test")):
        if leaked[part]:
            notes.append(
                f"your split leaks: {leaked[part]:,} of the {(given == part).sum():,} {name} rows "
                "have a near-copy or a row of their group on another side, which would flatter "
                "the score; those other rows are not learnt from while measuring"
            )

    shares = {VALIDATION: validation, TEST: test}
    shares = {part: share for part, share in shares.items() if part not in given}
    for rows, part in _dealt(free, data.labels, {TRAIN: 1 - sum(shares.values()), **shares}, seed):
        parts[rows] = part
    learnt = {data.labels[row] for row in np.flatnonzero(parts == TRAIN).tolist()}
    offered = {data.labels[row] for row in np.flatnonzero(given == TRAIN).tolist()}
    if absent := counts.keys() - offered:
        raise FeedtintError(
            f"only the --validation rows have {some(sorted(absent))}; add training rows, "
            "or use --merge-label or --drop-label"
        )
    if missing := counts.keys() - learnt:
        raise FeedtintError(
            f"no training row of {some(sorted(missing))} is left once those that leak into "
            "--validation or --test are set aside; leave those flags out for an honest split"
        )
    lone = list(counts.values()).count(1) / len(final)
    if TEST in parts and TEST not in given and lone >= 0.02:
        notes.append(
            f"{lone:.0%} of the rows are alone in their label and cannot be held out, so accuracy "
            f"on new rows will be about {1 - lone:.2f} times what is measured"
        )
    if test and TEST not in parts:
        notes.append("there are too few rows or groups to hold any out, so quality is unmeasured")
    sides = [np.flatnonzero(parts == part) for part in range(3)]
    tested = {data.labels[row] for row in sides[TEST].tolist()}
    # Thin labels have their own warning.
    if tested and (untested := [x for x in counts if counts[x] >= THIN and x not in tested]):
        notes.append(f"no test row has {some(untested)}, so the scores say nothing of finding it")
    return Split(sides[TRAIN], sides[VALIDATION], sides[TEST], final, notes)


def _dealt(
    groups: list[list[int]], labels: Sequence[str], shares: Mapping[int, float], seed: int
) -> list[tuple[list[int], int]]:
    """Give each group, the largest first, to the part that is furthest behind in its labels."""
    chance = random.Random(seed)
    chance.shuffle(groups)
    groups.sort(key=len, reverse=True)
    # A random head start, or no label with a handful of rows would ever reach some part.
    behind = {x: {part: chance.random() * 0.99 for part in shares} for x in sorted(set(labels))}
    dealt, learnt = [], set[str]()
    for rows in groups:
        counts = Counter(labels[row] for row in rows)
        pull = dict.fromkeys(shares, 0.0)
        for label, count in counts.items():
            for part, share in shares.items():
                behind[label][part] += share * count
                pull[part] += behind[label][part] * count if share else -np.inf
        best = max(pull, key=pull.__getitem__) if learnt.issuperset(counts) else TRAIN
        learnt.update(counts)
        for label, count in counts.items():
            behind[label][best] -= count
        dealt.append((rows, best))
    return dealt


def _checked(counts: Counter[str]) -> list[str]:
    """Refuse labels that cannot be learnt, and warn of thin ones."""
    if len(counts) < 2:
        found = f"every row has the label {some(list(counts))}" if counts else "no row has a label"
        raise FeedtintError(f"{found}; a classifier needs rows of two labels or more")
    if len(counts) > MOST_LABELS or len(counts) > max(50, 0.9 * counts.total()):
        raise FeedtintError(
            f"{counts.total():,} rows have {len(counts):,} different labels, too many to learn; "
            "check --label-column, or keep the common ones with --min-count or --max-labels"
        )
    thin = sorted((label for label in counts if counts[label] < THIN), key=lambda x: (counts[x], x))
    return [
        f"too few rows, under {THIN}, to learn or measure well: {some(thin)}; "
        "add rows, or use --merge-label, --drop-label or --min-count"
    ][: len(thin)]


def some(labels: Sequence[str]) -> str:
    more = f" and {len(labels) - 8:,} more" if len(labels) > 8 else ""
    return ", ".join(map(repr, labels[:8])) + more
