"""CSV and TSV."""

import codecs
import csv
import io
from collections.abc import Iterable
from typing import BinaryIO

from feedtint.formats.formulas import inert
from feedtint.formats.writer import Style, Tinted, as_text
from feedtint.formats.writers.table import table_of


def write_csv(
    batches: Iterable[Tinted], stream: BinaryIO, style: Style, between: str = ","
) -> None:
    def cell(value: object) -> object:
        if isinstance(value, str):
            return value if style.verbatim else inert(value)
        return as_text(value) if isinstance(value, bool | list | dict) else value

    def put(rows: Iterable[Iterable[object]], *, quoted: bool) -> None:
        text = io.StringIO()
        quoting = csv.QUOTE_NONNUMERIC if quoted else csv.QUOTE_MINIMAL
        csv.writer(text, delimiter=between, quoting=quoting).writerows(  # type: ignore[arg-type]
            map(cell, row) for row in rows
        )
        stream.write(text.getvalue().encode(errors="backslashreplace"))

    with table_of(batches) as table:
        if table.columns:
            # Without the byte order mark, Excel shows emoji, Hindi and Chinese as nonsense.
            stream.write(b"" if style.verbatim else codecs.BOM_UTF8)
            put([table.columns], quoted=any(";" in name for name in table.columns))
        for rows in table.batches():
            # Quoted, since some spreadsheets also start a new cell at a semicolon or a tab.
            put(rows, quoted=between == "," or len(table.columns) == 1)


def write_tsv(batches: Iterable[Tinted], stream: BinaryIO, style: Style) -> None:
    write_csv(batches, stream, style, "\t")
