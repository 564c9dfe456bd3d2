"""Which rows must stay on one side of a split."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain, islice

from feedtint.dedupe.copies import find_copies
from feedtint.formats.rows import Row
from feedtint.learn.columns import as_label
from feedtint.learn.words import words

_SAMPLE = 300


def group_numbers(texts: Sequence[str], values: Sequence[str] = ()) -> list[int]:
    """The first row of each row's group. Near-copies and rows with one value join, in chains."""
    leaders = find_copies(texts)

    def leader(row: int) -> int:
        while leaders[row] != row:
            leaders[row] = leaders[leaders[row]]
            row = leaders[row]
        return row

    firsts: dict[Hashable, int] = {}
    for row, value in enumerate(values):
        if value:
            first, second = sorted((leader(row), leader(firsts.setdefault(value, row))))
            leaders[second] = first
    return list(map(leader, range(len(texts))))


def guessed_group(rows: Sequence[Row], labels: Sequence[str]) -> str | None:
    """A column, such as an id, whose rows are rewordings of one text with one label.

    Augmented data is like this, and its paraphrases are too loose to be found as near-copies.
    """
    joined: dict[str, int] = {}
    for name in dict.fromkeys(chain.from_iterable(row.fields for row in rows[:_SAMPLE])):
        members: dict[str, dict[str, str]] = defaultdict(dict)
        for row, label in zip(rows, labels, strict=True):
            if isinstance(value := row.fields.get(name), str | int | float) and as_label(value):
                members[as_label(value)].setdefault(row.text.strip(), label)
        repeated = [texts for texts in members.values() if len(texts) > 1]
        if len(repeated) < max(10, 2 * len(set(labels))):
            continue
        sample = repeated[:: -(-len(repeated) // _SAMPLE)]
        agreeing = sum(len(set(texts.values())) == 1 for texts in sample)
        alike = sum(_overlap(*islice(texts, 2)) for texts in sample)
        if agreeing >= 0.9 * len(sample) and alike >= 0.4 * len(sample):
            joined[name] = sum(map(len, repeated)) - len(repeated)
    return max(joined, key=joined.__getitem__, default=None)


def _overlap(first: str, second: str) -> float:
    a, b = set(words(first)), set(words(second))
    return len(a & b) / max(1, len(a | b))
