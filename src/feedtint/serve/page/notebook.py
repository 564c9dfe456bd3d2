"""The file of corrections: JSON Lines with `text` and `label`, as `train` reads by default."""

import codecs
import json
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from feedtint.errors import FeedtintError
from feedtint.formats.writer import as_text, encoded, whole_file

FORMAT = 1
LARGEST = 10_000_000
LOCK_SECONDS = 10


def record(path: Path, text: str, label: str | None, kind: str) -> int:
    """Put a text's correction last, in place of any earlier one; None only takes that out.

    Gives how many there are now. The file is replaced whole, so no reader sees half a line.
    """
    now = datetime.now(UTC).isoformat(timespec="seconds")
    new = {"text": text, "label": label, "kind": kind, "saved": now, "format": FORMAT}
    try:
        # Two servers may share the file.
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS):
            numbered = enumerate(_lines(path), 1)
            lines = [x for n, x in numbered if x.strip() and _text_of(x, n, path) != text]
            data = b"".join(line + b"\n" for line in lines)
            if label and len(data := data + encoded([as_text(new)])) > LARGEST:
                raise _full(path)
            with whole_file(path) as stream:
                stream.write(data)
    except OSError as error:
        reason = "another server holds it" if isinstance(error, Timeout) else error.strerror
        raise FeedtintError(f"cannot write {path.name}: {reason}; see --corrections") from error
    return len(lines) + bool(label)


def _lines(path: Path) -> list[bytes]:
    if not path.exists():
        return []
    if path.stat().st_size > LARGEST:
        raise _full(path)
    return path.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()


def _text_of(line: bytes, number: int, path: Path) -> object:
    try:
        row = json.loads(line.decode())
        text, version = row["text"], row.get("format", FORMAT)
    except (ValueError, TypeError, KeyError, RecursionError):
        wanted = "a JSON object with a text, in UTF-8"
        raise FeedtintError(f"{path.name}, line {number}: not {wanted}; mend that first") from None
    if type(version) is int and version > FORMAT:
        raise FeedtintError(
            f"{path.name}, line {number}: has format {version}, and this release writes {FORMAT}"
        )
    return text


def _full(path: Path) -> FeedtintError:
    limit = f"{LARGEST / 1e6:g} MB"
    return FeedtintError(f"{path.name} is at its limit of {limit}; move it away to start another")
