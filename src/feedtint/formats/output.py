"""Where rows go: the format, its writer, and the moment that they have arrived."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from feedtint.errors import FeedtintError, needs_extra
from feedtint.formats.inputs import names_in
from feedtint.formats.kinds import is_wanted
from feedtint.formats.rows import Feed, Row
from feedtint.formats.writer import Style, Tinted, whole_file
from feedtint.formats.writers.entry import shown_title
from feedtint.formats.writers.pipe import Pipe

Writer = Callable[[Iterable[Tinted], BinaryIO, Style], None]
# Each format's module in `writers`, and the endings that ask for it. The first match counts.
_FORMATS = {
    "jsonl": ("streams", ".jsonl .ndjson"),
    "jsonfeed": ("feeds", ".feed.json"),
    "json": ("streams", ".json"),
    "csv": ("delimited", ".csv"),
    "tsv": ("delimited", ".tsv"),
    "xlsx": ("workbook", ".xlsx"),
    "parquet": ("parquet", ".parquet"),
    "rss": ("feeds", ".xml .rss .rdf"),
    "atom": ("feeds", ".atom"),
    "md": ("digest", ".md .markdown"),
    "html": ("digest", ".html .htm"),
    "terminal": ("streams", ""),
}
FORMATS = tuple(name for name in _FORMATS if name != "terminal")
DIGESTS = ("md", "html")


class Output:
    def __init__(self, name: str, format: str | None = None, inputs: Sequence[str] = ()) -> None:
        """`name` is a file or `-`. What cannot be written is refused now, before any work."""
        self.path = None if name == "-" else Path(name)
        _check(self.path, inputs)
        on_screen = not self.path and sys.stdout.isatty()
        if on_screen and format in ("xlsx", "parquet"):
            raise FeedtintError(f"{format} is not for a terminal; name a file with -o")
        self.format = format or ("terminal" if on_screen else _format_of(self.path))
        self._ending = self.path.suffix.lower() if self.path and not format else None
        self._writer = _writer_of(self.format)

    def keeps(self, feed: Feed) -> bool:
        """True where the name asks for this very feed."""
        return self._ending in feed.suffixes

    def write(
        self,
        batches: Iterable[Tinted],
        style: Style,
        original: tuple[Feed, Sequence[Row]] | None = None,
        delivered: Callable[[int], None] | None = None,
    ) -> None:
        """`original` is a feed to write back, with the row of each of its items."""
        is_file = self.path and (self.path.is_file() or not self.path.exists())
        by_line = not is_file and self.format in ("jsonl", "terminal")
        waiting = 0

        def tracked(pipe: Pipe, delivered: Callable[[int], None]) -> Iterator[Tinted]:
            nonlocal waiting
            for batch in batches:
                for part in ([one] for one in batch) if by_line and pipe.watched else [batch]:
                    yield part
                    if by_line:
                        pipe.drain()
                        delivered(len(part))
                    else:
                        waiting += len(part)

        with whole_file(self.path) if self.path else nullcontext(sys.stdout.buffer) as stream:
            pipe = Pipe(stream)
            rows = tracked(pipe, delivered) if delivered else batches
            if original:
                stream.write(_retitled(*original, rows, style))
            else:
                self._writer(rows, stream, style)
            stream.flush()
            if waiting:
                pipe.drain()
        if delivered and waiting:
            delivered(waiting)


def _retitled(feed: Feed, rows: Sequence[Row], batches: Iterable[Tinted], style: Style) -> bytes:
    titles = {
        row.place: shown_title(row, tint, style.shown) for one in batches for row, tint in one
    }
    return feed.retitled([titles.get(row.place) for row in rows])


def _format_of(path: Path | None) -> str:
    """Standard output, given as None, is JSON Lines, and so is a device with no known ending."""
    endings = {ending: name for name, (_, some) in _FORMATS.items() for ending in some.split()}
    for ending, name in endings.items():
        if path and path.name.lower().endswith(ending):
            return name
    if path is None or path.is_char_device() or path.is_fifo():
        return "jsonl"
    raise FeedtintError(f"{path}: end the name in one of {', '.join(endings)}, or give --format")


def _writer_of(name: str) -> Writer:
    """Load a writer only when it is asked for, since some are slow to import."""
    with needs_extra("parquet", "Parquet") if name == "parquet" else nullcontext():
        module = import_module(f"feedtint.formats.writers.{_FORMATS[name][0]}")
    return cast(Writer, getattr(module, f"write_{name}"))


def _check(output: Path | None, inputs: Sequence[str]) -> None:
    """Standard output, given as None, may be a file too: `>> input` would be read for ever."""
    if written := _file(output or sys.stdout):
        for name in chain.from_iterable(map(names_in, inputs)):
            if isinstance(name, str) and _file(sys.stdin if name == "-" else name) == written:
                raise FeedtintError(f"{output or name} is also an input; write to another file")
    if output is None:
        return
    if output.is_dir():
        raise FeedtintError(f"{output} is a folder; name a file")
    if not output.parent.is_dir():
        raise FeedtintError(f"{output}: there is no folder {output.parent}")
    if not output.exists() and not os.access(output.parent, os.W_OK):
        raise FeedtintError(f"{output}: no permission to write in its folder")
    real = Path(os.path.realpath(output))
    for name in filter(os.path.isdir, inputs):
        folder = os.path.realpath(name)
        if real.is_relative_to(folder) and is_wanted(real.relative_to(folder)):
            raise FeedtintError(
                f"{output} is in the input folder {name!r}, so the next run would read it; "
                "write it elsewhere"
            )


def _file(one: str | Path | TextIO) -> tuple[int, int] | None:
    """What tells an ordinary file under any of its names."""
    with suppress(OSError, AttributeError):  # A closed standard stream is None.
        found = os.stat(one if isinstance(one, str | Path) else one.fileno())
        if stat.S_ISREG(found.st_mode):
            return found.st_dev, found.st_ino
    return None
