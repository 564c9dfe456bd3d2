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


def record(path: Path, text: str, label: str | None, kind: str) -> tuple[int, object]:
    """Put a text's correction last, in place of any earlier one; None only takes that out.

    Gives how many there are now, and the earlier label.
    """
    now = datetime.now(UTC).isoformat(timespec="seconds")
    new = {"text": text, "label": label, "kind": kind, "saved": now, "format": FORMAT}
    try:
        # Two servers may share the file.
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS):
            rows = [(x, _row(x, n, path)) for n, x in enumerate(_lines(path), 1) if x.strip()]
            lines = [line for line, row in rows if row["text"] != text]
            data = b"".join(line + b"\n" for line in lines)
            if label and len(data := data + encoded([as_text(new)])) > LARGEST:
                raise _full(path)
            with whole_file(path) as stream:
                stream.write(data)
    except OSError as error:
        reason = "another server holds it" if isinstance(error, Timeout) else error.strerror
        raise FeedtintError(f"cannot write {path.name}: {reason}; see --corrections") from error
    earlier = (row.get("label") for _, row in reversed(rows) if row["text"] == text)
    return len(lines) + bool(label), next(earlier, None)


def _lines(path: Path) -> list[bytes]:
    if not path.exists():
        return []
    if path.stat().st_size > LARGEST:
        raise _full(path)
    return path.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()


def _row(line: bytes, number: int, path: Path) -> dict[str, object]:
    try:
        row: dict[str, object] = json.loads(line.decode())
        _, version = row["text"], row.get("format", FORMAT)
    except (ValueError, TypeError, KeyError, RecursionError):
        wanted = "a JSON object with a text, in UTF-8"
        raise FeedtintError(f"{path.name}, line {number}: not {wanted}; mend that first") from None
    if type(version) is int and version > FORMAT:
        raise FeedtintError(
            f"{path.name}, line {number}: has format {version}, and this release writes {FORMAT}"
        )
    return row


def _full(path: Path) -> FeedtintError:
    limit = f"{LARGEST / 1e6:g} MB"
    return FeedtintError(f"{path.name} is at its limit of {limit}; move it away to start another")
