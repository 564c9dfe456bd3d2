"""The output folder: this run's files, and what a scheduled run must carry on."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from feedtint.errors import FeedtintError, needs_extra
from feedtint.formats.folders import Folder
from feedtint.formats.output import Output
from feedtint.formats.rows import Row, batched
from feedtint.formats.writer import Style
from feedtint.monitor.bridgei2i import write_bridgei2i
from feedtint.monitor.gathering import Record
from feedtint.monitor.settings import Settings
from feedtint.monitor.webhook import Alert
from feedtint.selection import Seen

FORMAT = 1
ROWS, REPORT, SENT = "rows.jsonl", "report.html", ".feedtint-sent.db"
_STEMS = ("rows", "report", "monitor", "output_1", "output_2")


class Archive:
    def __init__(
        self, path: Path, settings: Settings, stack: ExitStack, note: Callable[[str], None]
    ) -> None:
        """Runs on one folder take turns, each until its `stack` closes."""
        self._path, self._format, self._stack, self._note = path, settings.format, stack, note
        if self._format == "parquet":
            with needs_extra("parquet", "Parquet"):
                import pyarrow  # noqa: F401
        seen = None if settings.seen is None else Path(settings.seen)
        guests = [seen.name, f"{seen.name}-journal"] if seen and _is_in(seen, path) else []
        self._folder = Folder(path, "monitor", FORMAT, guests)
        self._folder.check()
        if guests:
            path.mkdir(parents=True, exist_ok=True)
        self.seen = seen and stack.enter_context(Seen(seen, note))
        self.sent_before = self.sent if self._folder.check() else None
        self._marker = self._folder.check() or {}
        self.outbox: list[Alert] = self._marker.get("outbox", [])
        if self._marker.get("gathered") and not seen:
            raise FeedtintError(
                f"{path} holds the rows that runs with --seen have gathered, which this run would "
                "replace; give --seen, or another folder"
            )

    @cached_property
    def sent(self) -> Seen:
        """What the webhook has taken. Opening it locks the folder."""
        return self._stack.enter_context(Seen(self._path / SENT, self._note))

    def earlier(self, basis: dict[str, Any]) -> list[Record]:
        """The rows to carry on. They must have been chosen and written on the same basis."""
        if not (self.seen and self._marker):
            return []
        path, before = self._path / ROWS, self._marker.get("basis", {})
        for name, value in basis.items():
            if before.get(name) != value:
                raise FeedtintError(
                    f"{self._path} holds rows with {name} {before.get(name)!r}, not {value!r}; "
                    "name another folder"
                )
        if not path.is_file() or _digest(path) != self._marker.get("digest"):
            raise FeedtintError(
                f"{path} was changed or removed, so nothing can be added to it; "
                "put it back, or name another folder"
            )
        with path.open(encoding="utf-8", newline="\n") as stream:
            rows = [Row(json.loads(line), "", line.rstrip("\n")) for line in stream]
        return [Record(row, row.fields["tint"]) for row in rows]

    def write(
        self, records: Sequence[Record], page: str, basis: dict[str, Any], outbox: Sequence[Alert]
    ) -> None:
        """The alerts are stored with the rows that raised them, before any is sent."""
        fields: dict[str, Any] = {"gathered": bool(self.seen), "basis": basis, "outbox": outbox}
        with self._folder.replacing(fields) as new:
            if self._format == "bridgei2i":
                write_bridgei2i(records, new)
            for name in {"jsonl", self._format} - {"bridgei2i"}:
                Output(str(new / f"rows.{name}")).write(batched(records), Style())
            (new / REPORT).write_text(page, "utf-8")
            fields["digest"] = _digest(new / ROWS)


def check_apart(folder: Path, inputs: Sequence[str]) -> None:
    """A run must neither replace its input nor read its own output the next time."""
    if str(folder) == "-":
        raise FeedtintError("the output is several files; name a folder")
    for name in inputs:
        one = Path(os.path.realpath(name))
        if os.path.isdir(name) and folder.resolve().is_relative_to(one):
            raise FeedtintError(
                f"{folder} is in the input folder {name!r}, so the next run would read it; "
                "write it elsewhere"
            )
        if _is_in(one, folder) and one.stem in _STEMS:
            raise FeedtintError(f"{name} is an input, and would be replaced; name another folder")


def _is_in(file: Path, folder: Path) -> bool:
    return file.resolve().parent == folder.resolve()


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
