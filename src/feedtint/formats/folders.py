"""Folders that feedtint makes and later replaces, such as a model or a report.

folder = Folder(path, "model", version=1)
folder.check()                       # before any work
with folder.replacing({"labels": labels}) as new:
    (new / "weights.npz").write_bytes(weights)
folder.read()["labels"]
"""

import json
import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

from feedtint.errors import FeedtintError

# New files wait here once all are written. Whoever finds it finishes moving them into place.
_READY = ".feedtint-ready"
_LITTER = (".feedtint-", ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found")


class Folder:
    """`KIND.json` marks the folder as ours, and gives its format and the files that we wrote.

    The folder itself never moves, since it may be a mount point or someone's working folder.
    """

    def __init__(
        self, path: str | os.PathLike[str], kind: str, version: int, guests: Collection[str] = ()
    ) -> None:
        """A folder that holds only the files named in `guests` counts as empty."""
        self._guests = guests
        self.path, self.kind, self.version = Path(path), kind, version
        self.marker = self.path / f"{kind}.json"

    def read(self) -> dict[str, Any]:
        """Give the marker's fields."""
        if not self.path.is_dir():
            raise FeedtintError(f"{self.path}: there is no such folder")
        self._finish()
        found = self._marked(self.marker)
        if found is None:
            raise FeedtintError(
                f"{self.path} is not a feedtint {self.kind} folder: "
                f"its {self.marker.name} is missing, damaged or another program's"
            )
        return found

    def check(self) -> dict[str, Any] | None:
        """Refuse a place that may not be written. Give the marker's fields if it is ours."""
        nearest = next(one for one in (self.path, *self.path.parents) if os.path.lexists(one))
        if not nearest.is_dir():
            raise FeedtintError(f"{nearest} is not a folder; name a folder")
        if not os.access(nearest, os.W_OK):
            raise FeedtintError(f"{nearest}: no permission to write in this folder")
        if nearest != self.path:
            return None
        self._finish()
        found = self._marked(self.marker)
        names = (name for name in os.listdir(self.path) if name not in self._guests)
        if found is None and not all(name.startswith(_LITTER) for name in names):
            raise FeedtintError(
                f"{self.path} is not empty, and is not a feedtint {self.kind} folder; "
                "name a new or empty folder"
            )
        return found

    @contextmanager
    def replacing(self, fields: Mapping[str, Any] | None = None) -> Iterator[Path]:
        """Give an empty folder, whose files replace all of our earlier ones, or none of them.

        `fields` go in the marker, as they stand when the block ends.
        """
        self.check()
        is_new = not self.path.exists()
        new = self.path / f".feedtint-{os.urandom(6).hex()}.partial"
        try:
            new.mkdir(parents=True)
            yield new
            names, earlier = _files_in(new), self.check() or {"files": []}
            self._check_links([*names, *earlier["files"]])
            for name in names:
                if name not in earlier["files"] and os.path.lexists(self.path / name):
                    raise FeedtintError(f"{self.path / name} is not feedtint's file; move it away")
            own = {"feedtint": self.kind, "format": self.version, "files": names}
            marker = json.dumps({**own, **(fields or {}), **own}, indent=1)
            (new / self.marker.name).write_text(f"{marker}\n", "utf-8")
            for name in _files_in(new):
                with (new / name).open("rb+") as stream:
                    os.fsync(stream.fileno())
            new.rename(self.path / _READY)
            self._finish()
        finally:
            shutil.rmtree(new, ignore_errors=True)
            if is_new:
                with suppress(OSError):
                    self.path.rmdir()

    def _finish(self) -> None:
        """Safe to repeat, from any point at which it was stopped."""
        ready = self.path / _READY
        if new := self._marked(ready / self.marker.name):
            earlier = self._marked(self.marker) or {"files": []}
            self._check_links([*earlier["files"], *(f"{_READY}/{x}" for x in new["files"])])
            self._check_links([*new["files"], f"{_READY}/{self.marker.name}"])
            for name in set(earlier["files"]) - set(new["files"]):
                (self.path / name).unlink(missing_ok=True)
            for name in [*new["files"], self.marker.name]:
                target = self.path / name
                target.parent.mkdir(parents=True, exist_ok=True)
                with suppress(FileNotFoundError):
                    shutil.copymode(target, ready / name)
                with suppress(FileNotFoundError):
                    (ready / name).replace(target)
        shutil.rmtree(ready, ignore_errors=True)

    def _check_links(self, names: Collection[str]) -> None:
        for folder in {(self.path / name).parent for name in names}:
            if not folder.resolve().is_relative_to(self.path.resolve()):
                raise FeedtintError(f"{folder} is a link that leads out of {self.path}; remove it")

    def _marked(self, marker: Path) -> dict[str, Any] | None:
        try:
            found = json.loads(marker.read_bytes())
        except (FileNotFoundError, IsADirectoryError, ValueError, RecursionError):
            return None
        if not isinstance(found, dict) or found.get("feedtint") != self.kind:
            return None
        if found.get("format") != self.version:
            raise FeedtintError(
                f"{self.path} has {self.kind} format {found.get('format')}, and this feedtint "
                f"reads format {self.version}; use the release that made it"
            )
        names = found.get("files")
        return found if isinstance(names, list) and all(map(_is_inside, names)) else None


def _files_in(folder: Path) -> list[str]:
    return sorted(one.relative_to(folder).as_posix() for one in folder.rglob("*") if one.is_file())


def _is_inside(name: object) -> bool:
    return isinstance(name, str) and not PurePath(name).anchor and ".." not in PurePath(name).parts
