"""The apostrophe that keeps a spreadsheet from running a CSV cell, put on and taken off again."""

import re

# A text with apostrophes of its own gets one more, so that taking one off restores every text.
_FORMULA = re.compile(
    r"'*+(?![+-]\d[\d.,]*+(?:[eE][+-]?\d++|%)?\Z)(?:[\t\r\n]|\s*+[=+\-@＝＋－＠](?!\Z))"
)
_QUOTED = re.compile(r'"[^"]*+"?')
_NUMBERS = re.compile(r"(?:[-+.,\d\se]|nan|inf)*+")


def is_guarded(start: str) -> bool:
    """Tell by its start whether a table with a byte order mark is one that feedtint wrote.

    Ours has a tint's column, or tabs, or quotes around every text and none around its header.
    Excel's has none of these, and its apostrophes are the user's own.
    """
    header, _, body = start.partition("\n")
    if "tint_" in header or "\t" in header:
        return True
    plain_header = not header.startswith('"') or ";" in header
    return plain_header and bool(_NUMBERS.fullmatch(_QUOTED.sub("", body)))


def inert(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
