import json
from itertools import chain
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint.formats.reader import ReadOptions
from feedtint.scale import pieces
from feedtint.scale.pieces import Piece, batches_of, pieces_of

LINES = [
    b'{"text": "plain"}',
    '{"Text": "बारिश से राहत मिली"}'.encode(),
    b'{"title": "another column", "text": ""}',
    b'{"title": "only a title"}',
    b'{"other": 1.50}',
    b'"a string"',
    b"{broken",
    b"",
]


def cut(path, wanted=None):
    """Check that the pieces give what the whole file gives, and count them."""
    options = ReadOptions(wanted)
    with patch.object(pieces, "SMALLEST", 1):
        [found] = pieces_of([str(path)], options, 3)
    whole = list(chain.from_iterable(batches_of(Piece(str(path)), options)))
    assert [one for x in found for batch in batches_of(x, options) for one in batch] == whole
    return len(found)


@given(
    lines=st.lists(st.tuples(st.sampled_from(LINES), st.sampled_from([b"\n", b"\r\n", b"\r"]))),
    mark=st.sampled_from([b"", b"\xef\xbb\xbf"]),
    wanted=st.sampled_from([None, "title"]),
)
def test_pieces_of_lines_give_the_whole(tmp_path_factory, lines, mark, wanted):
    path = tmp_path_factory.getbasetemp() / "lines.jsonl"
    path.write_bytes(mark + b"".join(chain.from_iterable(lines)))
    assert cut(path, wanted) >= 1


@given(rows=st.integers(20, 90), group=st.integers(1, 100), batch=st.integers(1, 30))
def test_pieces_of_parquet_give_the_whole(tmp_path_factory, rows, group, batch):
    pyarrow = pytest.importorskip("pyarrow")
    from pyarrow import parquet

    path = tmp_path_factory.getbasetemp() / "rows.parquet"
    parquet.write_table(pyarrow.table({"text": list(map(str, range(rows)))}), path, group)
    with patch.object(pieces, "BATCH", batch):
        assert cut(path) > 5


@pytest.mark.parametrize(
    ("name", "encoding", "is_cut"),
    [
        ("a.jsonl", "utf-8", True),
        ("a.json", "utf-8-sig", True),
        ("a.jsonl", "utf-16", False),
        ("a.jsonl", "cp1252", False),
    ],
)
def test_only_utf8_is_cut(tmp_path, name, encoding, is_cut):
    (tmp_path / name).write_text('{"text": "Le café a fermé à Orléans"}\n' * 40, encoding)
    assert (cut(tmp_path / name) > 1) == is_cut


def test_a_list_is_not_cut(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps([{"text": "one"}] * 40, indent=1))
    assert cut(tmp_path / "a.jsonl") == 1
