import csv
import datetime
import io
import json
import re
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import FeedtintError
from feedtint.formats.tables import read_table

ROWS = [
    {"id": "007", "Text": 'Café, "bar"; and more', "label": "NA"},
    {"id": "008", "Text": "Two\nlines", "label": ""},
]
GRID = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]


def saved(grid, separator=",", **form):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **form).writerows(grid)
    return stream.getvalue()


def workbook(*grids):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for grid in grids:
        sheet = book.create_sheet()
        for row in grid:
            sheet.append(row)
        for cell in sheet["A"]:
            if cell.value == 7:
                cell.number_format = "000"
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("name", ["a.csv", "a.TSV", "a.txt", "a"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "grid",
    [
        GRID,
        [["Export of March"], [], *GRID],
        [["Title", "Export"], [], *GRID],
        [[], GRID[0], GRID[1], ["", "", ""], GRID[0], GRID[2], []],
        [["", *row, "", ""] for row in GRID],
    ],
)
def test_a_table_as_people_save_it(got_from, name, separator, grid):
    result = got_from(name, saved(grid, separator))
    assert (result.fields, result.problems) == (ROWS, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_a_declared_separator(got_from, encoding):
    assert got_from("a.csv", ("sep=;\r\n" + saved(GRID, ";")).encode(encoding)).fields == ROWS


cell = st.text('ab ,;|\t"\nदि猫', max_size=8)


@given(st.lists(st.tuples(cell, cell), max_size=6), st.sampled_from(",;|"), st.sampled_from([0, 1]))
def test_every_cell_survives(got_from, pairs, separator, quoting):
    grid = [["id", "text", "note"], *([f"0{n}", *pair] for n, pair in enumerate(pairs))]
    result = got_from("a.csv", saved(grid, separator, quoting=quoting).encode("utf-8-sig"))
    assert ([list(row.values()) for row in result.fields], result.problems) == (grid[1:], [])


@given(st.text('t,;"\n\t{}[]<', max_size=40), st.sampled_from(["csv", "txt", "json", "opml"]))
def test_any_text_is_read_or_named(got_from, text, suffix):
    for start in ("", "text,b\n"):
        result = got_from(f"a.{suffix}", start + text)
        assert all(problem.startswith("a.") for problem in result.problems)


def test_repeated_and_missing_names_keep_their_cells(got_from):
    assert got_from("a.csv", ",text,text,text_2,\n0,a,b,c,d\n").fields == [
        {"column_1": "0", "text": "a", "text_3": "b", "text_2": "c", "column_5": "d"}
    ]


def test_one_column_keeps_its_commas(got_from):
    assert got_from("a.csv", 'Headline\nRain, again\n"Sun, too"\n').texts == [
        "Rain, again",
        "Sun, too",
    ]


def test_a_line_of_prose_is_no_header(got_from):
    lines = ["Call, text, or write", "Eat, pray, love"]
    assert got_from("a.txt", "\n".join(lines)).texts == lines


def test_a_cell_that_says_text_is_no_header(got_from):
    result = got_from("a.csv", "type,body\nphoto,a\ntext,b\nphoto,c\n")
    assert not result.rows
    assert "line 1: no text column among 'type', 'body'" in result.problems[0]


def test_columns_name_a_table_with_no_header(got_from):
    for name, data in [("a.csv", saved(GRID[1:], ";")), ("a.txt", saved(GRID, "\t"))]:
        assert got_from(name, data, columns=GRID[0]).fields == ROWS
    assert got_from("a.xlsx", workbook(GRID[1:]), columns=GRID[0]).fields[0] == ROWS[0]
    assert got_from("a.csv", saved(GRID[1:]), columns=["id", "text"]).problems == [
        "a.csv: the rows have 3 cells, but --columns names 2"
    ]


def test_bad_rows_are_named_and_nothing_is_lost(got_from):
    result = got_from("a.csv", 'id,text\n1,"open\n2,fine\n3,"two\nlines"\n4,too, many\n5\n6,end\n')
    assert result.texts == ['"open', "fine", "two\nlines", "", "", "end"]
    assert result.fields[3] == {"id": "4", "text": "too", "column_3": " many"}
    assert [one.split(":")[0] for one in result.problems] == [f"a.csv, line {n}" for n in (2, 6, 7)]


def test_tsv_with_no_quoting(got_from):
    texts = ['"Never," she said', '"Open', "plain", 'shut"', "last"]
    result = got_from("a.tsv", "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts))
    assert (result.texts, result.problems) == (texts, [])


def test_a_workbook(got_from):
    head = [["Report"], [], ["id", "Tweet", "day", "n"]]
    data = workbook(
        [["About this file"]],
        [*head, [7, "One_x000D_", datetime.date(2027, 1, 2), 3], [], ["NA", "Two", None, 0.5, "x"]],
        [["title"], ["Three"]],
    )
    result = got_from("a.xlsx", data)
    assert result.fields == [
        {"id": "007", "Tweet": "One\r", "day": "2027-01-02", "n": 3},
        {"id": "NA", "Tweet": "Two", "day": None, "n": 0.5, "column_5": "x"},
        {"title": "Three"},
    ]
    assert result.rows[1].place.endswith("sheet 'Sheet2', row 6")
    assert [one.split(",")[1] for one in result.problems] == [" sheet 'Sheet1'"]
    assert "damaged" in got_from("a.xlsx", data[:-99]).problems[0]


def test_a_formula_gives_its_result_or_else_its_text(got_from):
    stream = io.BytesIO()
    grid = [["text"], ["=D great news"], ["plain"], ["=6*7"]]
    with zipfile.ZipFile(io.BytesIO(workbook(grid))) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"(7</f>)<v.*?</c>", rb"\1<v>42</v></c>", old.read(name)))
    assert got_from("a.xlsx", stream.getvalue()).texts == ["=D great news", "plain", "42"]


def test_parquet(got, tmp_path, monkeypatch):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    when = pyarrow.array([1], pyarrow.timestamp("ns"))
    table = pyarrow.table({"id": ["007"], "text": ["Hi"], "at": when, "x": [[float("nan"), 1.5]]})
    parquet.write_table(table, tmp_path / "a.parquet")
    assert got(tmp_path).fields == [
        {"id": "007", "text": "Hi", "at": "1970-01-01T00:00:00", "x": [None, 1.5]}
    ]
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert 'pip install ".[parquet]"' in got(tmp_path).problems[0]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        ROWS,
        {"title": "Export", "items": ROWS},
        {"count": 2, "statuses": ROWS},
        {name: [row[name] for row in ROWS] for name in GRID[0]},
        {name: {n: row[name] for n, row in enumerate(ROWS)} for name in GRID[0]},
        {"columns": GRID[0], "data": GRID[1:]},
    ],
)
def test_shapes_of_json(got_from, document, indent):
    result = got_from("a.json", json.dumps(document, indent=indent))
    assert (result.fields, result.problems) == (ROWS, [])


def test_a_json_row_with_a_list_is_one_row(got_from):
    row = {"text": "Hi #a", "hashtags": [{"text": "a"}]}
    assert got_from("a.json", json.dumps(row, indent=1)).fields == [row]


def test_a_json_list_keeps_its_digits_and_the_rows_before_a_fault(got_from):
    result = got_from("a.json", '[{"text": "a",\n "n": 0.12345678901234567890},\n 5,\n {"te')
    assert [row.json for row in result.rows] == ['{"text": "a", "n": 0.12345678901234567890}']
    assert [one.split(":")[0] for one in result.problems] == [
        "a.json, line 3, item 2",
        "a.json, line 4",
    ]


@pytest.mark.parametrize(
    ("name", "data", "header", "rows"),
    [
        ("a.csv", b"Brands\nName;Aliases\nNorvo;nv|n\nNA\n", 2, [["Norvo", "nv|n"], ["NA", ""]]),
        ("a.txt", b"Norvo, Inc.\n\nZentra, Ltd\n", 0, [["Norvo, Inc."], ["Zentra, Ltd"]]),
        ("a.json", b'[{"name": "Norvo", "aliases": ["nv", "n"]}]', 2, [["Norvo", "nv|n"]]),
        ("a.json", b'["Norvo", "Zentra"]', 0, [["Norvo"], ["Zentra"]]),
        ("a.xlsx", workbook([["Norvo"], [3]]), 0, [["Norvo"], ["3"]]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_read_table(tmp_path, name, data, header, rows):
    (tmp_path / name).write_bytes(data)
    assert read_table(tmp_path / name, ["name"]) == (["name", "aliases"][:header], rows)


def test_read_table_names_a_missing_file():
    with pytest.raises(FeedtintError, match=r"^gone\.csv: No such file"):
        read_table("gone.csv", ["name"])


@pytest.mark.parametrize(
    ("table", "text"),
    [
        ("id,text\r\n1,'@ann\r\n", "'@ann"),
        ('text\r\n"\'@ann, hi"\r\nRain\r\n', "'@ann, hi"),
        ('"id","text"\r\n"1","\'@ann"\r\n', "'@ann"),
        ('id,text\r\n1,"\'@ann"\r\n', "@ann"),
        ("text,tint_clean\r\n'@ann,\r\n", "@ann"),
    ],
)
def test_only_our_own_table_loses_an_apostrophe(got_from, table, text):
    assert got_from("a.csv", f"\ufeff{table}").texts[0] == text


@pytest.mark.parametrize("table", ["text\nRain", "text,id\nRain,1", "id,text\n1,Rain"])
def test_a_markdown_fence_is_no_row(got_from, table):
    found = got_from("a.csv", f"```csv\n{table}\n```\n")
    assert (found.texts, found.problems) == (["Rain"], [])
