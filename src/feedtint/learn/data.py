"""Labelled rows, from any file that feedtint reads."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from feedtint.dedupe.copies import checked
from feedtint.errors import FeedtintError
from feedtint.formats.reader import ReadOptions, read_all
from feedtint.formats.rows import Note, Row, cell
from feedtint.learn.columns import as_label, columns_of, need_columns
from feedtint.learn.emoji_labels import is_emoji, without_emoji
from feedtint.learn.groups import group_numbers, guessed_group
from feedtint.learn.labelling import Labelling, key
from feedtint.learn.settings import need
from feedtint.learn.votes import Offer, without_totals
from feedtint.learn.words import is_readable

TRAIN, VALIDATION, TEST = range(3)
_UNLABELLED = {
    "column": "have no label",
    "emoji": "have no emoji to learn",
    "votes": "have no vote that stands clear of the rest",
}
_TOO_RARE = "have a label that is too rare to learn or score (see --min-count)"


@dataclass(frozen=True, eq=False)
class Labelled:
    """An example for each label of each usable row."""

    texts: Sequence[str]
    labels: Sequence[str]
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Metadata for a method to learn from."""
    group_values: Sequence[str] = ()
    """Examples that share one stay on one side of a split. "" is no group."""
    group_column: str | None = None
    parts: Sequence[int] = ()
    """TRAIN, VALIDATION or TEST for each example, where the user brought a split."""
    places: Sequence[str] = ()
    labelling: Labelling = field(default_factory=Labelling)
    notes: Sequence[str] = ()
    """What the user should know of how the rows were read."""

    def __post_init__(self) -> None:
        texts = checked(self.texts)
        for values in filter(len, (self.group_values, self.parts, *self.columns.values())):
            need("a column's length", len(values), len(values) == len(texts), str(len(texts)))
        if len(texts) != len(self.labels):
            raise FeedtintError(f"there are {len(texts):,} texts, but {len(self.labels):,} labels")
        if all(map(is_emoji, set(self.labels))):
            object.__setattr__(self, "texts", list(map(without_emoji, texts)))

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def groups(self) -> list[int]:
        """A number for each example, shared by near-copies and by the rows of one group."""
        return group_numbers(self.texts, self.group_values)


def read_labelled(
    data: str | os.PathLike[str],
    labelling: Labelling | None = None,
    *,
    text_column: str | None = None,
    group_column: str | None = None,
    feature_columns: Sequence[str] = (),
    validation: str | os.PathLike[str] | None = None,
    test: str | os.PathLike[str] | None = None,
) -> Labelled:
    """Read a file, a folder or an address. A row that cannot be read raises."""
    names = (data, validation, test)
    parts = [list(_rows(os.fspath(name), text_column)) if name else None for name in names]
    return labelled(parts, labelling or Labelling(), group_column, feature_columns)


def labelled(
    parts: Sequence[Sequence[Row] | None],
    labelling: Labelling,
    group_column: str | None = None,
    feature_columns: Sequence[str] = (),
    problem: Callable[[str], None] | None = None,
    named: Sequence[str] = (),
) -> Labelled:
    """`parts` is the rows, then perhaps the user's own validation rows and test rows.

    `problem` is told of each row with unusable labels; without it, they raise.
    A `group_column` of None is looked for, and "" is none. `named` are labels that the user
    has added to a trained model's drops and merges.
    """
    for name in feature_columns:
        if key(name) in map(key, labelling.wanted):
            raise FeedtintError(f"{name!r} holds the labels, so it cannot be a feature too")
    needed = [*labelling.wanted, *feature_columns, *filter(None, [group_column])]
    found: list[tuple[Row, str, int]] = []
    skipped: Counter[str] = Counter()
    written: dict[str, float] = {}
    for part, rows in enumerate(parts):
        offers = list(_offers(rows, labelling, needed, problem))
        counted = without_totals(offers) if labelling.source == "votes" else offers
        skipped["are totals"] += len(offers) - len(counted)
        for row, offered in counted:
            written |= offered
            if not (labels := labelling.chosen(offered)):
                dropped = offered and labelling.drop and labelling.source == "column"
                skipped["have a dropped label" if dropped else _UNLABELLED[labelling.source]] += 1
            found += [(row, label, part) for label in labels]
    named = [*labelling.drop, *labelling.merge] if labelling.known is None else named
    _check_names(named, labelling, {*written, *(labelling.known or ())})

    emoji = all(map(is_emoji, labelling.known or {label for _, label, _ in found}))
    if emoji or labelling.source == "emoji":
        found = [(replace(row, text=without_emoji(row.text)), x, n) for row, x, n in found]
    worded = [one for one in found if is_readable(one[0].text)]
    skipped["have no words"] = len(found) - len(worded)
    counts = Counter(label for _, label, part in worded if part == TRAIN)
    labelling = labelling if labelling.known else labelling.settled(counts)
    spelling = {key(label): label for label in labelling.known or ()}
    kept = [(row, spelling.get(key(label), label), part) for row, label, part in worded]
    if (labelling.min_count or 1) > 1 or labelling.max_labels:
        kept = [one for one in kept if key(one[1]) in spelling]
        skipped[_TOO_RARE] = len(worded) - len(kept)
    notes = [f"left out {n:,} rows that {why}" for why, n in skipped.items() if n]
    if not kept:
        raise FeedtintError("; ".join(["no row has both a text and a label", *notes]))
    if respelt := [x for x in counts if spelling.get(key(x), x) != x]:
        pairs = (f"{x!r} as {spelling[key(x)]!r}" for x in respelt[:5])
        notes.append(f"read labels that differ only in spelling as one: {', '.join(pairs)}")

    rows, labels, sides = map(list, zip(*kept, strict=True))
    if group_column is None and (group_column := guessed_group(rows, labels)):
        notes.append(
            f"rows with the same {group_column!r} are variants of one text, and would leak "
            f"between the sides of a split, so {group_column!r} is taken as the --group-column"
        )
    columns = columns_of(rows, feature_columns)
    groups = columns_of(rows, [group_column])[group_column] if group_column else ()
    texts, places = [row.text for row in rows], [row.place for row in rows]
    return Labelled(texts, labels, columns, groups, group_column, sides, places, labelling, notes)


def _offers(
    rows: Sequence[Row] | None,
    labelling: Labelling,
    needed: Sequence[str],
    problem: Callable[[str], None] | None,
) -> Iterator[Offer]:
    if rows is None:
        return
    if not rows:
        raise FeedtintError("there are no rows to read labels from")
    try:
        need_columns(rows, needed)
    except FeedtintError as error:
        hint = "; name it with --label-column, or use --labels-from emoji or votes"
        unnamed = labelling.wanted == ["label"] and "column 'label'" in str(error)
        raise FeedtintError(f"{error}{hint if unnamed else ''}") from error
    if labelling.source == "column" and all(
        row.text.strip() == as_label(cell(row.fields, labelling.wanted[0])) for row in rows
    ):
        raise FeedtintError(f"{labelling.wanted[0]!r} is the text, so it cannot be the label too")
    for row in rows:
        try:
            yield row, labelling.offered(row)
        except FeedtintError as error:
            if problem is None:
                raise FeedtintError(f"{row.place}: {error}") from error
            problem(f"{row.place}: {error}")


def _check_names(named: Sequence[str], labelling: Labelling, written: Iterable[str]) -> None:
    """A misspelt label would silently stay in."""
    made = [*labelling.clusters.values(), *labelling.merge.values()]
    present = set(map(key, chain(written, made)))
    for name in named:
        if key(name) not in present:
            some = ", ".join(map(repr, sorted(written)[:50]))
            raise FeedtintError(f"there is no label {name!r} to drop or merge among {some}")


def _rows(name: str, column: str | None) -> Iterator[Row]:
    for source in read_all([name], ReadOptions(column)):
        for one in chain.from_iterable(source.batches):
            if isinstance(one, Row):
                yield one
            elif not isinstance(one, Note):
                raise FeedtintError(one.message)
