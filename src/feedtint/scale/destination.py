"""Where the workers' files end up: as the parts of a folder, or joined in one file."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from feedtint.errors import FeedtintError
from feedtint.formats.folders import Folder
from feedtint.formats.kinds import KINDS
from feedtint.formats.output import Output
from feedtint.formats.writer import whole_file
from feedtint.scale.mapping import mapped
from feedtint.scale.parts import Packer

FORMATS = ("jsonl", "parquet")
VERSION = 1


class Destination:
    def __init__(self, name: str, format: str | None, inputs: Sequence[str], usual: str) -> None:
        """What cannot be written is refused now. A folder is in the `usual` format by default."""
        self.path = path = Path(name)
        if name == "-" or (path.exists() and not path.is_file() and not path.is_dir()):
            raise FeedtintError("on Ray, rows go to a folder or a file; name one with -o")
        self._folder = None
        is_named_file = path.suffix.lower() in (*KINDS, ".md") and not name.endswith(("/", os.sep))
        if is_named_file and not path.is_dir():
            self.format = Output(name, format, inputs).format
        else:
            self.format, self._folder = format or usual, _folder_at(path, inputs)
        if self.format not in FORMATS:
            raise FeedtintError(f"on Ray, the output is {' or '.join(FORMATS)}, not {self.format}")

    @contextmanager
    def staging(self) -> Iterator[Path]:
        """Give a folder for the workers. What `finish` does not take from it is removed."""
        if self._folder:
            with self._folder.replacing() as new, _scratch(new) as folder:
                yield folder
        else:
            with _scratch(self.path.parent) as folder:
                yield folder

    def finish(self, parts: list[Path], packer: Packer, workers: int) -> None:
        if not self._folder:
            with whole_file(self.path) as stream:
                if self.format == "parquet":
                    return packer.write(parts, stream)
                for part in parts:
                    with part.open("rb") as lines:
                        shutil.copyfileobj(lines, stream)
            return
        if self.format == "parquet":
            list(mapped(packer, list(map(str, parts)), workers))
            parts = [Path(f"{part}.parquet") for part in parts]
        digits = max(6, len(str(len(parts))))
        for number, part in enumerate(parts):
            part.rename(part.parents[1] / f"part-{number:0{digits}}.{self.format}")


def _folder_at(path: Path, inputs: Sequence[str]) -> Folder:
    for name in inputs:
        source, output = Path(name).resolve(), path.resolve()
        if source.is_relative_to(output) or output.is_relative_to(source):
            raise FeedtintError(f"{path} overlaps the input {name!r}; write to another folder")
    folder = Folder(path, "rows", VERSION)
    # Hidden, so that whatever reads the folder as a data set passes over it.
    folder.marker = path / ".feedtint.json"
    folder.check()
    return folder


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    with TemporaryDirectory(".partial", ".feedtint-", parent, ignore_cleanup_errors=True) as name:
        yield Path(name).absolute()
