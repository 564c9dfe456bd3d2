"""Writes the table from traditional to simplified Chinese characters, from OpenCC."""

import json
from pathlib import Path

from opencc import OpenCC

TARGET = Path(__file__).parents[1] / "src/feedtint/text/simplified.json"


def main() -> None:
    convert = OpenCC("t2s").convert
    pairs = {one: convert(one) for one in map(chr, range(0x4E00, 0xA000))}
    pairs = {old: new for old, new in pairs.items() if old != new and "\u4e00" <= new <= "\u9fff"}
    table = {"traditional": "".join(pairs), "simplified": "".join(pairs.values())}
    TARGET.write_text(json.dumps(table, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
