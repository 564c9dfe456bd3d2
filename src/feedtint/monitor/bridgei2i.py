"""The two files of the Bridgei2i benchmark."""

import csv
from collections.abc import Sequence
from pathlib import Path

from feedtint.formats.formulas import inert
from feedtint.formats.item import Item
from feedtint.formats.rows import cell
from feedtint.monitor.gathering import Record

_FIRST = ["Text_ID", "Mobile_Tech_Flag_Predicted"]


def write_bridgei2i(records: Sequence[Record], folder: Path) -> None:
    headlines = [[*_FIRST, "Headline_Generated_Eng_Lang"]]
    brands = [[*_FIRST, "Brands_Entity_Identified", "Sentiment_Identified"]]
    for number, (row, tint) in enumerate(records, 1):
        own = cell(row.fields, "Text_ID")
        first = [Item(row)["id"] or str(number) if own is None else str(own), f"{tint['kept']:d}"]
        headlines.append([*first, tint["headline"]["text"] if tint["headline"] else ""])
        named = [(x["name"], x["sentiment"]["label"].capitalize()) for x in tint["brands"]]
        brands += [[*first, *pair] for pair in named or [("", "")]]
    for name, rows in (("output_1.csv", headlines), ("output_2.csv", brands)):
        with (folder / name).open("w", -1, "utf-8-sig", "backslashreplace", newline="") as stream:
            csv.writer(stream).writerows(map(inert, row) for row in rows)
