"""Excel workbooks. What Excel would round or cut is written in a form that it keeps."""

import io
import traceback
from collections.abc import Iterable
from itertools import chain
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import xlsxwriter

from feedtint.formats.writer import Style, Tinted, as_text, storable
from feedtint.formats.writers.table import Cells, table_of

SHEET_ROWS = 1_048_575
LONGEST_CELL = 32_767
"""In UTF-16 units, of which an emoji takes two."""
_WIDE = frozenset("text title headline tweet summary clean devanagari english".split())


def write_xlsx(batches: Iterable[Tinted], stream: BinaryIO, _: Style) -> None:
    with table_of(batches, _fitted) as table, TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        # A zip whose stream fails tries again as it is collected, and prints a traceback.
        book = xlsxwriter.Workbook(packed := io.BytesIO(), options)
        sheet = _sheet(book, table.columns)
        for count, row in enumerate(chain.from_iterable(table.batches())):
            if count and not count % SHEET_ROWS:
                sheet = _sheet(book, table.columns)
            _put(sheet, count % SHEET_ROWS + 1, row)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            traceback.clear_frames(error.args[0].__traceback__)
            raise error.args[0] from None
    stream.write(packed.getbuffer())


def _sheet(book: Any, columns: list[str]) -> Any:
    sheet = book.add_worksheet()
    for index, name in enumerate(columns):
        wide = name.lower().removeprefix("tint_") in _WIDE
        sheet.set_column(index, index, 60 if wide else min(max(len(name) + 2, 12), 30))
    sheet.freeze_panes(1, 0)
    sheet.set_row(0, None, book.add_format({"bold": True}))
    _put(sheet, 0, list(map(storable, columns)))
    return sheet


def _put(sheet: Any, number: int, row: Iterable[Any]) -> None:
    for column, value in enumerate(row):
        if isinstance(value, bool):
            sheet.write_boolean(number, column, value)
        elif isinstance(value, int | float):
            sheet.write_number(number, column, value)
        elif value and value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would copy such a string into the sheet as XML.
            sheet.write_rich_string(number, column, value[0], value[1], value[2:])
        elif value:
            sheet.write_string(number, column, value)


def _fitted(cells: Cells) -> Cells:
    fitted: Cells = {}
    for name, value in cells.items():
        if value is None or (isinstance(value, int | float) and _survives(value)):
            fitted[name] = value
            continue
        text = storable(as_text(value))
        half = LONGEST_CELL // 2
        if len(text) <= half or len(text.encode("utf-16-le")) <= 2 * LONGEST_CELL:
            fitted[name] = text
            continue
        for part, start in enumerate(range(0, len(text), half), 1):
            fitted[f"{name} (part {part})" if start else name] = text[start : start + half]
    return fitted


def _survives(number: float) -> bool:
    """Excel keeps 15 digits, which a post's id exceeds, and has no infinity or NaN."""
    return abs(number) < (1e15 if isinstance(number, int) else 1e308)
