"""Reads the user's own list of brands."""

import re

from feedtint.errors import FeedtintError
from feedtint.formats.tables import read_table

NAMES = ("name", "names", "brand", "brands")
_ALIAS_COLUMN = re.compile(r"alias(es)?[ _]?\d*")


def read_brands(path: str) -> dict[str, list[str]]:
    """Return each name's aliases, from a table or a plain list."""
    header, rows = read_table(path, NAMES)
    if not header and any(any(row[1:]) for row in rows):
        raise FeedtintError(
            f"{path}: has several columns and none is called name; add the header name,aliases"
        )
    column = next((header.index(name) for name in NAMES if name in header), 0)
    brands: dict[str, list[str]] = {}
    for row in rows:
        cells = [x for x, title in zip(row, header, strict=False) if _ALIAS_COLUMN.fullmatch(title)]
        # Aliases that were joined by commas and not quoted spill past the header.
        cells += row[len(header) :] if header and _ALIAS_COLUMN.fullmatch(header[-1]) else []
        aliases = [alias for cell in cells for alias in _split(cell)]
        if row[column]:
            brands.setdefault(row[column], []).extend(aliases)
        elif aliases:
            raise FeedtintError(f"{path}: the row with the alias {aliases[0]!r} has no name")
    if not brands:
        raise FeedtintError(f"{path}: names no brand")
    return brands


def _split(cell: str) -> list[str]:
    """Commas part aliases only where no plainer separator does, since a name may hold one."""
    parts = re.split(r"[|;；\n]" if re.search(r"[|;；\n]", cell) else r"[,，、]", cell)
    return [part.strip() for part in parts if part.strip()]
