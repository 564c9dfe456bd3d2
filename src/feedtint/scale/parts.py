"""Parquet from many workers. Cells wait on disk until every part can be given the same schema."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from feedtint.formats.rows import BATCH, batched
from feedtint.formats.writer import Tinted, storable, whole_file
from feedtint.formats.writers.table import table_of


class Columns:
    """The kinds of value in each column. As in one table, the rows' own columns come first."""

    def __init__(self) -> None:
        self._own: dict[str, None] = {}
        self._kinds: dict[str, set[str]] = {}

    def add(self, own: Sequence[str], kinds: dict[str, list[str]]) -> None:
        self._own |= dict.fromkeys(own)
        for name, found in kinds.items():
            self._kinds.setdefault(name, set()).update(found)

    @property
    def kinds(self) -> dict[str, set[str]]:
        return {name: self._kinds[name] for name in [*self._own, *self._kinds]}


def spool(batches: Iterable[Tinted], stream: BinaryIO) -> tuple[list[str], dict[str, list[str]]]:
    """Write the cells, and give what `Columns.add` takes."""
    from feedtint.formats.writers.parquet import value_kind

    own: set[str] = set()

    def noted() -> Iterator[Tinted]:
        for batch in batches:
            own.update(*(row.fields for row, _ in batch))
            yield batch

    with table_of(noted()) as table:
        kinds: dict[str, set[str]] = {name: set() for name in table.columns}
        for rows in filter(None, table.batches()):
            cells = dict(zip(table.columns, zip(*rows, strict=True), strict=True))
            for name, values in cells.items():
                kinds[name].update(value_kind(value) for value in values if value is not None)
            stream.write(json.dumps([len(rows), cells]).encode() + b"\n")
    return [name for name in kinds if name in own], {name: list(kinds[name]) for name in kinds}


@dataclass(frozen=True)
class Packer:
    kinds: dict[str, set[str]]

    def __call__(self, name: str) -> None:
        """Write a spool as a Parquet file beside it."""
        with whole_file(Path(f"{name}.parquet")) as stream:
            self.write([Path(name)], stream)

    def write(self, spools: Iterable[Path], stream: BinaryIO) -> None:
        import pyarrow.parquet

        from feedtint.formats.writers.parquet import GROUP_ROWS, column_array, column_type

        types = {name: column_type(kinds) for name, kinds in self.kinds.items()}
        schema = pyarrow.schema((storable(name), type_) for name, type_ in types.items())
        batches = (
            pyarrow.record_batch(
                [column_array(cells.get(name, [None] * count), types[name]) for name in types],
                schema,
            )
            for count, cells in _spooled(spools)
        )
        with pyarrow.parquet.ParquetWriter(stream, schema) as writer:
            for group in batched(batches, GROUP_ROWS // BATCH):
                writer.write_table(pyarrow.Table.from_batches(group))


def _spooled(spools: Iterable[Path]) -> Iterator[Any]:
    for path in spools:
        with path.open("rb") as lines:
            yield from map(json.loads, lines)
