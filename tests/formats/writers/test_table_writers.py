import csv
import json
import sys

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from feedtint.errors import FeedtintError
from feedtint.formats.output import Output
from feedtint.formats.rows import Row
from feedtint.formats.writer import Style, json_line
from feedtint.formats.writers import workbook

GOOD = {"label": "positive", "score": 0.9}
BRAND = {"name": "Norvo", "sentiment": GOOD, "mentions": [{"start": 0, "end": 5}]}
TINT = {"emoji": ["📱", "🎉"], "candidates": [GOOD], "sentiment": GOOD, "brands": [BRAND]}
TABLES = ["csv", "tsv", "xlsx", "parquet"]
FORMULAS = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=1", "  =1", "＝1", "{=1}", "<r><t>x</t></r>"]


def written(folder, ending, rows, **style):
    """Write each row as a batch, and read them back with another library."""
    path = folder / f"out.{ending}"
    rows = [
        (Row(json.loads(row), "", row) if isinstance(row, str) else Row(row, ""), tint)
        for row, tint in rows
    ]
    Output(str(path)).write([[], *([row] for row in rows)], Style(**style))
    if ending == "json":
        return json.loads(path.read_text("utf-8"))
    if ending == "parquet":
        return pytest.importorskip("pyarrow.parquet").read_table(path).to_pylist()
    if ending == "xlsx":
        found = []
        for sheet in openpyxl.load_workbook(path):
            assert not any(cell.data_type == "f" or cell.hyperlink for r in sheet for cell in r)
            header, *body = list(sheet.values) or [()]
            found += [dict(zip(header, row, strict=True)) for row in body]
        return found
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="," if ending == "csv" else "\t"))


@pytest.mark.parametrize("ending", TABLES)
def test_rows_with_differing_fields_share_a_header(tmp_path, ending):
    rows = [({"id": "007"}, {"sentiment": None}), ({"label": "NA", "id": "x"}, TINT)]
    first, second = written(tmp_path, ending, rows)
    assert list(first)[:4] == ["id", "label", "tint_sentiment", "tint_sentiment_score"]
    assert (first["id"], second["label"], first["label"] or None) == ("007", "NA", None)
    assert (second["tint_emoji"], second["tint_brands"]) == ("📱 🎉", "Norvo: positive")
    assert json.loads(second["tint_brands_json"]) == [BRAND]
    assert float(second["tint_sentiment_score"]) == 0.9


@pytest.mark.parametrize("ending", TABLES)
def test_numbers_keep_every_digit_and_nested_fields_are_json(tmp_path, ending):
    line = '{"id": 1234567890123456789, "n": 0.12345678901234567890, "user": {"a": [1]}}'
    [row] = written(tmp_path, ending, [(line, TINT)])
    assert (str(row["id"]), row["n"]) == ("1234567890123456789", "0.12345678901234567890")
    assert json.loads(row["user"]) == {"a": [1]}


@pytest.mark.parametrize("ending", [*TABLES, "json"])
def test_no_rows_and_half_a_surrogate_pair(tmp_path, ending):
    assert written(tmp_path, ending, []) == []
    [row] = written(tmp_path, ending, [({"text": "a\ud83d"}, {})])
    assert row == {"text": "a\ud83d" if ending == "json" else "a\\ud83d"}


@pytest.mark.parametrize("ending", ["csv", "tsv"])
def test_text_is_no_formula_but_a_number_stays(tmp_path, ending):
    texts = [*FORMULAS[:7], "-5", "+3.5e2", "-", -5]
    rows = written(tmp_path, ending, [({"=name": text}, {}) for text in texts])
    assert [row["'=name"] for row in rows] == [f"'{one}" for one in texts[:7]] + [
        str(one) for one in texts[7:]
    ]


def test_a_workbook_holds_text_as_text(tmp_path):
    texts = [*FORMULAS, "https://example.org/", "007"]
    rows = written(tmp_path, "xlsx", [({"=name": text}, {}) for text in texts])
    assert [row["=name"] for row in rows] == texts


def test_a_workbook_cuts_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 2)
    texts = ["🎉" * 20_000, "a" * 32_767, "a\x01b", float("nan"), True]
    rows = written(tmp_path, "xlsx", [({"text": text}, {}) for text in texts])
    assert rows[0]["text"] + rows[0]["text (part 2)"] == texts[0]
    assert [rows[1]["text"], unescape(rows[2]["text"])] == texts[1:3]
    assert (rows[3]["text"], rows[4]["text"]) == ("NaN", True)


def test_parquet_keeps_types_where_a_column_has_one(tmp_path):
    first = {"n": 1, "x": 1, "mixed": 1, "big": 2**60, "huge": 2**70, "tags": ["a"], "b": True}
    second = {"n": None, "x": 0.5, "mixed": "a", "big": 0.5, "huge": 1, "tags": [], "b": False}
    row = written(tmp_path, "parquet", [(first, {}), (second, {})])[0]
    assert row == first | {"mixed": "1", "big": str(2**60), "huge": str(2**70)}


def test_parquet_without_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "feedtint.formats.writers.parquet", raising=False)
    with pytest.raises(FeedtintError, match=r'pip install "\.\[parquet\]"'):
        Output(str(tmp_path / "out.parquet"))


@given(st.lists(st.text(st.characters(codec="utf-8")), min_size=1, max_size=5))
def test_any_text_comes_back(tmp_path_factory, texts):
    folder, rows = tmp_path_factory.getbasetemp(), [{"n": "1", "text": text} for text in texts]
    for ending in ("csv", "tsv", "json"):
        assert written(folder, ending, [(row, {}) for row in rows], verbatim=True) == rows


def test_an_earlier_tint_is_added_to(tmp_path):
    line = '{"n": 0.12345678901234567890, "tint": {"clean": "a", "explanation": []}}'
    assert json_line(Row(json.loads(line), "", line), {"emoji": []}) == line.replace(
        "explanation", "emoji"
    )
    assert list(written(tmp_path, "csv", [(line, {"emoji": []})])[0])[1] == "tint_clean"
    assert json.loads(json_line(Row({"tint": "red"}, ""), {"clean": ""}))["own_tint"] == "red"


@pytest.mark.parametrize("ending", [*TABLES, "json", "jsonl", "md", "html", "xml"])
def test_an_interrupted_write_leaves_the_old_file(tmp_path, ending):
    if ending == "parquet":
        pytest.importorskip("pyarrow")

    def batches():
        yield [(Row({"text": "a"}, "a"), TINT)]
        raise KeyboardInterrupt

    path, delivered = tmp_path / f"out.{ending}", []
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        Output(str(path)).write(batches(), Style(), delivered=delivered.append)
    assert [one.read_text() for one in tmp_path.iterdir()] == ["old"] and not delivered
