"""Input just under and just over the limits of docs/files.md."""

import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from feedtint.errors import FeedtintError
from feedtint.formats import inputs, lines, markup, packed, rows
from feedtint.formats.output import Output
from feedtint.formats.reader import read
from feedtint.formats.writer import Style


def nested(depth):
    return '{"title": "a", "b": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


def feed(title):
    return f"<rss><item><title>{title}</title></item></rss>"


@pytest.mark.parametrize(
    ("name", "make", "limit", "message"),
    [
        ("a.txt", lambda n: "a" * n, 100_000, "the limit is 100,000"),
        ("a.csv", lambda n: "text" + ",b" * (n - 1) + "\na", 16_384, "16,384 columns"),
        ("a.csv", lambda n: "text,b\na" + "," * (n - 1), 16_384, "line 2: has more than 16,384"),
        ("a.csv", lambda n: "note\n" * (n - 1) + "id,text\n1,a", 50, "no text column"),
        ("a.jsonl", nested, 200, "line 1: nested more than 200"),
        ("a.json", lambda n: f"[{nested(n)}]", 200, "item 1: nested more than 200"),
        ("a.json", lambda n: f'{{"version": "1", "items": [{nested(n - 2)}]}}', 200, "nested"),
        ("a.xml", lambda n: feed("a" + "<b>" * (n - 3)), 200, "nested more than 200"),
    ],
)
def test_a_limit_is_exact(got_from, name, make, limit, message):
    under = got_from(name, make(limit))
    assert (len(under.rows), under.problems) == (1, [])
    assert message in got_from(name, make(limit + 1)).problems[0]


@pytest.mark.parametrize(
    ("module", "limit", "name", "make", "message"),
    [
        (lines, "LONGEST_LINE", "a.txt", lambda n: "a" * n + "\n", "line 1: longer than 99"),
        (markup, "MOST_TAGS", "a.xml", lambda n: feed("a" + "<b/>" * (n - 6)), "than 99 tags"),
        (inputs, "LARGEST_DOCUMENT", "a.xml", lambda n: feed("a").ljust(n), "larger than"),
        (inputs, "LARGEST_DOCUMENT", "a.json", lambda n: '["a"]'.ljust(n), "larger than"),
    ],
)
def test_a_large_limit_is_exact(got_from, monkeypatch, module, limit, name, make, message):
    monkeypatch.setattr(module, limit, 99)
    under = got_from(name, make(99))
    assert (len(under.rows), under.problems) == (1, [])
    assert message in got_from(name, make(100)).problems[0]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_json_too_deep_for_python_gets_the_same_message(got_from, name):
    assert "nested more than 200" in got_from(name, nested(100_000)).problems[0]


@pytest.mark.parametrize("shape", [str, lambda text: [text], lambda text: {"a": [text]}])
def test_a_value_that_parquet_stores_once_counts_each_time(got, tmp_path, monkeypatch, shape):
    monkeypatch.setattr(packed, "ALWAYS_ALLOWED", 1_000_000)
    for count, read_rows in [(90, 90), (110, 0)]:
        table = pyarrow.table({"text": ["a"] * count, "b": [shape("b" * 10_000)] * count})
        pyarrow.parquet.write_table(table, tmp_path / "a.parquet", write_statistics=False)
        found = got(tmp_path / "a.parquet")
        assert len(found.rows) == read_rows
    assert "unpacks to more than" in found.problems[0]


def test_a_wide_table_comes_in_short_batches(tmp_path):
    (tmp_path / "a.csv").write_text("text" + ",b" * 9_999 + "\na" * 120)
    sizes = [len(batch) for batch in read(str(tmp_path / "a.csv")).batches]
    assert sum(sizes) == 120 and (max(sizes) - 1) * 10_000 <= rows.BATCH_CELLS


def test_a_styled_cell_in_the_last_column_adds_nothing(got, tmp_path):
    book = openpyxl.Workbook()
    for number, row in enumerate([["text", "b"], ["=Rain", 0], ["Sun"]], 1):
        book.active.append(row)
        book.active.cell(number, 16_384).number_format = "0.0"
    book.save(tmp_path / "a.xlsx")
    wanted = [{"text": "=Rain", "b": 0}, {"text": "Sun", "b": None}]
    assert got(tmp_path / "a.xlsx").fields == wanted


def test_rows_that_each_bring_a_column_make_no_table(tmp_path):
    batch = [(rows.Row({str(number): 1}, ""), {}) for number in range(16_385)]
    with pytest.raises(FeedtintError, match="more than 16,384 columns"):
        Output(str(tmp_path / "a.csv")).write([batch], Style())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx", "parquet", "html"])
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_leaves_the_earlier_file(run, tmp_path, ending):
    resource = pytest.importorskip("resource")
    output, before = tmp_path / f"a.{ending}", resource.getrlimit(resource.RLIMIT_FSIZE)
    output.write_text("earlier")
    texts = json.dumps([f"Rain {number}" for number in range(500)]).encode()
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, before[1]))
    try:
        result = run("clean", "-", "-o", output, stdin=texts)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert [one.read_text() for one in tmp_path.iterdir()] == ["earlier"]
