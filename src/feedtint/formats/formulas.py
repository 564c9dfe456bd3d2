"""The apostrophe that keeps a spreadsheet from running a CSV cell, put on and taken off again."""

import re

# A text with apostrophes of its own gets one more, so that taking one off restores every text.
_FORMULA = re.compile(
    r"'*+(?![+-]\d[\d.,]*+(?:[eE][+-]?\d++|%)?\Z)(?:[\t\r\n]|\s*+[=+\-@＝＋－＠](?!\Z))"
)


def inert(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
