"""The formats that are written as their rows arrive."""

from collections.abc import Iterable
from typing import BinaryIO

from feedtint.formats.writer import Style, Tinted, encoded, for_terminal, json_line


def write_jsonl(batches: Iterable[Tinted], stream: BinaryIO, _: Style) -> None:
    for batch in batches:
        stream.write(encoded([json_line(row, tint) for row, tint in batch]))
        stream.flush()


def write_json(batches: Iterable[Tinted], stream: BinaryIO, _: Style) -> None:
    between = b"[\n"
    for batch in filter(None, batches):
        rows = ",\n".join(json_line(row, tint) for row, tint in batch)
        stream.write(between + rows.encode(errors="backslashreplace"))
        between = b",\n"
    stream.write(b"[]\n" if between == b"[\n" else b"\n]\n")


def write_terminal(batches: Iterable[Tinted], stream: BinaryIO, style: Style) -> None:
    """Show a tint's `lines` where a command made some, and otherwise its group and text."""
    lines = [style.title] if style.title else []
    for batch in filter(None, batches):
        for row, tint in batch:
            group = f"{tint['group']:>6}  " if tint.get("group") is not None else ""
            lines += tint.get("lines") or [f"{group}{tint.get(style.shown, row.text) or ''}"]
        stream.write(encoded([for_terminal(line) for line in lines]))
        stream.flush()
        lines = []
