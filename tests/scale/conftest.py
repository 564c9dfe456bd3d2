import json
import random

import pytest

TEXTS = [
    "Norvo's camera is superb but Zentra keeps crashing",
    "Lakers win the title in overtime",
    "3 dead in airplane crash",
    "किसानों को बारिश से राहत मिली",
    "市区地铁三号线下月正式开通运营",
    "",
]


@pytest.fixture
def archive(tmp_path):
    """A folder of a large untidy JSON Lines file, a large Parquet file and a few small files."""
    pyarrow = pytest.importorskip("pyarrow")
    from pyarrow import parquet

    pick = random.Random(0)
    rows = [
        {"id": n, "text": TEXTS[n % 6], "who": "Zentra", "filler": pick.randbytes(500).hex()}
        for n in range(200)
    ]
    folder = tmp_path / "in"
    folder.mkdir()
    parquet.write_table(pyarrow.Table.from_pylist(rows), folder / "b.parquet", row_group_size=90)
    rows[70] |= {"id": "seventy", "text": ["a list"]}
    rows[140] |= {"who": {"not": "a target"}}
    rows[190] |= {"late": 1.5}
    lines = [json.dumps(row, ensure_ascii=False) for row in rows]
    lines[100:100] = ["{broken", "", '{"id": 1.10000000000000000001}']
    (folder / "a.jsonl").write_text("\n".join(lines), "utf-8")
    (folder / "c.csv").write_text("title,id\nRain delays match,007\n")
    (folder / "d.jsonl").touch()
    (folder / "e.png").touch()
    (folder / "f.db").write_text("not a store")
    (tmp_path / "brands.txt").write_text("Norvo\nZentra\n")
    return folder
