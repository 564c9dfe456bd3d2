import gzip
import io
import zipfile

import pytest

from feedtint import FeedtintError
from feedtint.formats import packed
from feedtint.formats.reader import read

TABLE = b"id,text\n007,Rain\n"


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


@pytest.mark.parametrize("name", ["a.csv.gz", "A.CSV.GZ", "a.gz", "a.csv"])
def test_gzip(got_from, name):
    assert got_from(name, gzip.compress(TABLE)).fields == [{"id": "007", "text": "Rain"}]


def test_gzip_cut_short_gives_its_rows_so_far(got_from):
    data = gzip.compress("".join(f"Line {n}\n" for n in range(9000)).encode())
    result = got_from("a.txt.gz", data[: len(data) // 2])
    assert result.texts[:2] == ["Line 0", "Line 1"] and "cut short" in result.problems[0]


def test_a_zip_goes_on_after_a_bad_member(got_from):
    files = {"b.csv.gz": gzip.compress(TABLE), "a.json": "{", "c/d.txt": "Sun", "logo.png": "x"}
    result = got_from("a.zip", zipped(files | {"__MACOSX/._b.csv": "\0"}))
    assert result.texts == ["Rain", "Sun"]
    assert [one.split(":")[0] for one in result.problems] == ["a.zip", "a.zip/a.json, line 1"]
    assert result.problems[0].endswith(": logo.png")


def test_unpacking_is_bounded_before_any_row(got_from, monkeypatch):
    monkeypatch.setattr(packed, "ALWAYS_ALLOWED", 1000)
    large = b"a\n" * 500_000
    for name, data in [
        ("a.txt.gz", gzip.compress(large)),
        ("a.zip", zipped({"a.txt": large})),
        ("a.zip", zipped({"a.txt.gz": gzip.compress(large)})),
        ("a.xlsx", zipped({"[Content_Types].xml": "", "xl/workbook.xml": large})),
    ]:
        result = got_from(name, data)
        assert not result.rows and "unpacks to more than" in result.problems[0]


def test_nesting_is_bounded(got_from):
    data = TABLE
    for _ in range(4):
        data = gzip.compress(data)
    assert got_from("a.gz", data).problems == ["a.gz: packed more than 3 deep"]


def test_a_folder(got, tmp_path):
    files = {"b.txt": "B", "a/z.csv": "text\nA", ".git/c.txt": "C", "~$d.xlsx": "", "e.png": ""}
    for name, text in (files | {"f.xls": "x"}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    result = got(tmp_path)
    assert result.texts == ["A", "B"] and "f.xls" in result.problems[0]
    assert result.problems[1:] == [f"{tmp_path}: passed over, as the ending is not known: e.png"]
    with pytest.raises(FeedtintError, match="several"):
        read(str(tmp_path))


def test_an_empty_folder_is_named(got, tmp_path):
    assert got(tmp_path).problems == [f"{tmp_path}: holds no file that feedtint reads"]


def test_a_members_damaged_name_is_named(got_from):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("é.txt", "Rain")
    damaged = stream.getvalue().replace("é".encode(), b"\xc3(", 1)
    assert "damaged" in got_from("a.zip", damaged).problems[0]
