"""All of the engine but Ray itself, which is slow to start: see test_on_ray.py."""

import doctest
import json
import re
import socket
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from feedtint.scale import destination, mapping, running

parquet = pytest.importorskip("pyarrow.parquet")
RAY = ("enrich", "--engine", "ray")


@pytest.fixture
def here(monkeypatch):
    def mapped(work, items, workers):
        return (json.loads(json.dumps(work(json.loads(json.dumps(x))))) for x in items)

    monkeypatch.setattr(running, "connected", lambda *_: nullcontext(2))
    monkeypatch.setattr(running, "mapped", mapped)
    monkeypatch.setattr(destination, "mapped", mapped)


@pytest.mark.parametrize("flags", [("--target-column", "who"), ("--skip-grave", "--since", "1d")])
def test_one_file_is_that_of_one_process(here, run, archive, flags):
    expected = run("enrich", "in", *flags, "-o", "one.jsonl")
    found = run(*RAY, "in", *flags, "-o", "ray.jsonl")
    assert found.status == expected.status == 1
    assert sorted(found.err.splitlines()) == sorted(expected.err.splitlines())
    assert Path("ray.jsonl").read_bytes() == Path("one.jsonl").read_bytes()
    assert not list(Path().glob(".feedtint*"))


def test_parquet_parts_share_the_schema_of_one_process(here, run, archive):
    run("enrich", "in", "-o", "one.parquet")
    run(*RAY, "in", "-o", "ray.parquet")
    run(*RAY, "in", "-o", "out", "--format", "parquet")
    expected, parts = parquet.read_table("one.parquet"), list(Path("out").glob("part-*"))
    assert len(parts) > 4
    assert all(parquet.read_schema(part) == expected.schema for part in parts)
    assert parquet.read_table("out") == parquet.read_table("ray.parquet") == expected


def test_a_second_run_replaces_the_folder_which_can_be_read_again(here, run, archive):
    run(*RAY, "in/b.parquet", "-o", "out")
    assert Path("out/part-000001.parquet").exists()
    assert run(*RAY, "in/c.csv", "-o", "out").status == 0
    assert sorted(x.name for x in Path("out").iterdir()) == [".feedtint.json", "part-000000.jsonl"]
    assert run("enrich", "out") == run("enrich", "in/c.csv")


def test_a_folder_of_format_1_is_replaced(here, run, archive):
    Path("out").mkdir()
    Path("out/part-000007.jsonl").touch()
    marker = '{"feedtint": "rows", "format": 1, "files": ["part-000007.jsonl"]}'
    Path("out/.feedtint.json").write_text(marker)
    assert run(*RAY, "in/c.csv", "-o", "out").status == 0
    assert [x.name for x in Path("out").glob("part-*")] == ["part-000000.jsonl"]


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_no_rows_give_an_empty_part(here, run, archive, format):
    assert run(*RAY, "in/d.jsonl", "-o", "out", "--format", format).status == 0
    assert Path(f"out/part-000000.{format}").exists()


def test_a_piece_that_kills_every_worker_ends_the_run_and_the_old_output_stays(
    here, run, archive, monkeypatch
):
    run(*RAY, "in/c.csv", "-o", "out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    monkeypatch.setattr(running, "mapped", lambda work, items, _: map(work, [items[0]] * 9))
    found = run(*RAY, "in/c.csv", "-o", "out")
    assert found.status == 2 and f"in/c.csv: {mapping.TRIES} workers died" in found.err
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("in", "name one with -o"),
        ("in -o out.csv", "jsonl or parquet, not csv"),
        ("in -o out --format html", "jsonl or parquet, not html"),
        ("in -o in/out", "overlaps the input"),
        ("in/c.csv -o in", "overlaps the input"),
        ("brands.txt -o in", "is not empty"),
        ("in/a.jsonl -o in/a.jsonl", "is also an input"),
        ("- -o out", "only files and folders"),
        ("s3://bucket/rows -o out", "only files and folders"),
        ("missing -o out", "missing: No such file"),
        ("in -o out --text-column body", "no row was read"),
        ("in -o out --target-column brand", "line 1: no --target-column 'brand'"),
        ("in -o out --brands missing.csv", "missing.csv"),
        ("in -o out --seen seen.db", "--seen needs one process"),
        ("in -o out --limit 3", "--limit needs one process"),
        ("in -o out --fetch-column link", "--fetch-column needs one process"),
        ("in -o out --gpu", "no GPU"),
        ("in -o out --address ray://head:10001", "give HOST:PORT or auto"),
        ("in -o out --engine process --address auto", "add --engine ray"),
        ("in -o out", 'pip install ".[ray]"'),
    ],
)
def test_refusals_need_no_ray_and_write_nothing(run, archive, monkeypatch, line, message):
    monkeypatch.setitem(sys.modules, "ray.data", None)
    before = sorted(Path().rglob("*"))
    found = run(*RAY, *line.split())
    assert found.status == 2 and message in found.err
    assert sorted(Path().rglob("*")) == before


def test_an_address_where_nothing_listens_is_named(run, archive):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        found = run(*RAY, "in", "-o", "out", "--address", address)
    assert found.status == 2 and f"could not join Ray at {address}" in found.err
    assert not Path("out").exists()


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_the_docs_enrich_a_column(root, library):
    pytest.importorskip(library)
    blocks = re.findall("```pycon\n(.*?)```", (root / "docs/scale.md").read_text("utf-8"), re.S)
    [block] = [block for block in blocks if f"import {library}" in block]
    example = doctest.DocTestParser().get_doctest(block, {}, library, None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed
