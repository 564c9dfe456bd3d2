"""Writes docs/commands.md from each command's --help."""

import io
import os
from contextlib import redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

from feedtint.cli import COMMANDS, parser

PAGE = Path(__file__).parents[1] / "docs/commands.md"


def page() -> str:
    parts = ["# Commands\n\n`python -m recipes.reference` makes this page from `--help`.\n"]
    for words in ([], *([name] for name in COMMANDS)):
        text = io.StringIO()
        with patch.dict(os.environ, COLUMNS="100"), redirect_stdout(text), suppress(SystemExit):
            parser().parse_args([*words, "--help"])
        parts.append(f"## {' '.join(['feedtint', *words])}\n\n```text\n{text.getvalue()}```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
