"""What a worker does with one piece: read it, tint it, and write it to a file of its own."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypedDict

from feedtint.errors import FeedtintError
from feedtint.formats.reader import ReadOptions
from feedtint.formats.rows import Note, Problem, Row, usable
from feedtint.formats.writer import Style, Tinted, whole_file
from feedtint.formats.writers.streams import write_jsonl
from feedtint.options import Options
from feedtint.scale.mapping import TRIES
from feedtint.scale.parts import spool
from feedtint.scale.pieces import Piece, batches_of
from feedtint.selection import Selection
from feedtint.tinted_rows import tints_of
from feedtint.tinter import Tinter


class Report(TypedDict):
    read: int
    written: int
    messages: list[tuple[str, bool]]
    """Each with whether it is only a note."""
    doubts: dict[str, int]
    columns: tuple[list[str], dict[str, list[str]]]


@dataclass
class Enricher:
    options: Options
    reading: ReadOptions
    target_column: str | None
    selection: Selection
    format: str
    working_folder: str

    @cached_property
    def tinter(self) -> Tinter:
        # Relative names then mean what the user meant, and stay as given in messages.
        with suppress(OSError):
            os.chdir(self.working_folder)
        return Tinter(replace(self.options, threads=1))

    def __call__(self, item: tuple[str, list[Any]]) -> Report:
        """The file appears whole under the piece's own name, so a second try repeats no row."""
        path, piece = Path(item[0]), Piece(*item[1])
        if not path.parent.is_dir():
            raise FeedtintError(
                f"a worker cannot see {path.parent}; the input and output must be on storage "
                "that every machine of the cluster has at the same path"
            )
        report = Report(read=0, written=0, messages=[], doubts={}, columns=([], {}))
        if _earlier_tries(path, piece):
            report["messages"].append((f"{piece.name}: a worker died, and another took over", True))
        with whole_file(path) as stream:
            if self.format == "parquet":
                report["columns"] = spool(self._tinted(piece, report), stream)
            else:
                write_jsonl(self._tinted(piece, report), stream, Style())
        return report

    def _tinted(self, piece: Piece, report: Report) -> Iterator[Tinted]:
        def problem(message: str) -> None:
            report["messages"].append((message, False))

        selection = replace(self.selection, problem=problem)
        tints = partial(tints_of, self.tinter, self.target_column, problem)
        for chosen in selection.apply(self._rows(piece, report), tints):
            report["written"] += len(chosen)
            yield [(row, tint.to_dict()) for row, tint in chosen]
        report["doubts"] = selection.doubts

    def _rows(self, piece: Piece, report: Report) -> Iterator[list[Row]]:
        def tell(one: Problem) -> None:
            report["messages"].append((one.message, isinstance(one, Note)))

        for rows in usable(batches_of(piece, self.reading), tell):
            report["read"] += len(rows)
            yield rows


def _earlier_tries(path: Path, piece: Piece) -> int:
    """Ray would go on for ever with a piece that kills each worker."""
    with path.with_suffix(".tries").open("ab") as tally:
        if (tries := tally.tell()) >= TRIES:
            raise FeedtintError(
                f"{piece.name}: {TRIES} workers died on it; they may be short of memory"
            )
        tally.write(b".")
    return tries
