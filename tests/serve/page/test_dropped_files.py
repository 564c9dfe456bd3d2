import gzip
import io
import json
import zipfile

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from feedtint.serve.page import files, upload

TABLE = "id;Title\r\n007;Rain stops the match\r\n8;\r\n9;=Samsung phone is superb\r\n".encode(
    "utf-16"
)


def drop(api, name, data, **settings):
    return api.post("/page/files", params={"name": name, **settings}, content=data)


def download(api, answer, ending):
    return api.get(f"/page/files/{answer.json()['key']}/tinted.{ending}")


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for member in members.items():
            archive.writestr(*member)
    return stream.getvalue()


def parquet(texts):
    column = pyarrow.DictionaryArray.from_arrays([0] * len(texts), texts[:1])
    table, stream = pyarrow.table({"text": column}), io.BytesIO()
    pyarrow.parquet.write_table(table, stream, store_schema=False)
    return stream.getvalue()


@pytest.mark.parametrize(("name", "endings"), [("a.csv", ["csv", "jsonl"]), ("a.xml", ["xml"])])
def test_a_download_is_what_the_command_writes(api, run, root, tmp_path, name, endings):
    data = TABLE if name == "a.csv" else (root / "examples/news.xml").read_bytes()
    (tmp_path / name).write_bytes(data)
    answer = drop(api, name, data)
    for ending in endings:
        assert run("enrich", name, "-o", f"out.{ending}").status == 0
        assert download(api, answer, ending).content == (tmp_path / f"out.{ending}").read_bytes()


def test_a_workbook_comes_back_and_can_be_dropped_again(api):
    book = download(api, drop(api, "a.csv", TABLE), "xlsx").content
    assert openpyxl.load_workbook(io.BytesIO(book)).active["A2"].value == "007"
    assert drop(api, "a.xlsx", book).json()["rows"] == 3


def test_a_bad_row_is_named_and_the_rest_is_done(api):
    answer = drop(api, "a.jsonl", b'{"text": "Rain stops play"}\n{oops\n{"text": "Gold up"}').json()
    assert [one["text"] for one in answer["preview"]] == ["Rain stops play", "Gold up"]
    assert answer["problems"][0].startswith("a.jsonl, line 2")


def test_messages_name_the_pages_fields(api):
    data = b"id,words\n1,Rain stops play\n"
    assert "“Text column”" in drop(api, "a.csv", data).json()["detail"]
    assert drop(api, "a.csv", data, text_column="Words").json()["tinted"] == 1


def test_nothing_is_fetched_and_no_path_is_read(api, source, tmp_path):
    source.answer = lambda _: (200, {}, "text\nfetched")
    opml = f'<opml><body><outline xmlUrl="{source.url}/feed"/></body></opml>'.encode()
    for name, data in (("a.opml", opml), ("a.txt", opml), ("a.zip", zipped({"a.opml": opml}))):
        assert "never causes a fetch" in drop(api, name, data).json()["detail"]
    (own := tmp_path / "own.txt").write_text("on the server")
    for name in (str(own), f"{source.url}/a.txt", "-"):
        preview = drop(api, name, f"{source.url}/b\n".encode()).json()["preview"]
        assert [one["text"] for one in preview] == [f"{source.url}/b"]
    assert source.asked == []


@pytest.mark.parametrize(
    ("name", "make", "said"),
    [
        ("a.txt", lambda: b"a\n" * 10_001, "10,000 rows"),
        ("a.jsonl", lambda: b'{"text": "a"}\n' + b"{\n" * 10_001, "10,000 faults"),
        ("a.json", lambda: json.dumps([{"text": "a", n: 1} for n in range(200)]), "200 columns"),
        ("a.zip", lambda: zipped({f"{n}.txt": "a" for n in range(501)}), "500 files"),
        ("a.json.gz", lambda: gzip.compress(b"[" + b" " * 10_000_000), "when unpacked"),
        (
            "a.xlsx",
            lambda: zipped({"mimetype": "", "xl/workbook.xml": " " * 10**6 * 2}),
            "unpacked",
        ),
        ("a.parquet", lambda: parquet(["a" * 1000] * 2000), "when unpacked"),
        ("a.xml", lambda: b"<rss>" + b"<item/>" * 300_000, "tags or objects"),
        ("a.png", lambda: b"\x89PNG\r\n", "not text"),
        ("a.csv", lambda: b"", "a.csv"),
    ],
)
def test_what_is_past_a_limit_is_refused_whole(api, monkeypatch, name, make, said):
    monkeypatch.setattr(upload, "LARGEST_CONTENT", 1_000_000)
    answer = drop(api, name, make())
    assert answer.status_code == 422
    assert said in answer.json()["detail"]


def test_a_file_over_the_limit_is_not_taken_in(api):
    assert drop(api, "a.txt", b"a" * (upload.LARGEST_FILE + 1)).status_code == 413


def test_only_the_last_few_results_are_kept(api):
    first, *_, last = [drop(api, "a.txt", b"Gold up") for _ in range(files.MOST_KEPT + 1)]
    assert download(api, first, "csv").status_code == 404
    assert download(api, last, "csv").status_code == 200
    assert download(api, last, "exe").status_code == 422
