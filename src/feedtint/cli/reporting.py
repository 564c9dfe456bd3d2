"""How evaluate, compare and stats give their result: a table or JSON, and an HTML report."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.formats.output import Output
from feedtint.formats.writer import encoded, whole_file


def add_report_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("writing").add_argument
    add("--json", action="store_true", help="print JSON, not a table")
    add("-o", "--output", "--report", metavar="FILE.html", help="also write a report with charts")


class Report:
    def __init__(self, arguments: argparse.Namespace, also_read: Sequence[str | None] = ()) -> None:
        """Refuse a bad output before any work."""
        self._json, name = arguments.json, arguments.output
        if name is not None and not name.lower().endswith((".html", ".htm")):
            raise FeedtintError(f"{name}: end the report's name in .html; for JSON, use --json")
        self.path = Output(name or "-", "html", [*arguments.inputs, *filter(None, also_read)]).path

    def give(self, text: str, values: dict[str, Any], page: Callable[[], str]) -> None:
        """Each is given even if the other cannot be: the work may have taken an hour."""
        shown = json.dumps(values, ensure_ascii=False) if self._json else text
        try:
            if self.path:
                with whole_file(self.path) as stream:
                    stream.write(page().encode())
        finally:
            sys.stdout.buffer.write(encoded([shown]))
            sys.stdout.buffer.flush()
