import json
from pathlib import Path

import pytest

from feedtint.errors import FeedtintError
from feedtint.formats.folders import Folder


def write(folder, files, **fields):
    with folder.replacing(fields) as new:
        for name, text in files.items():
            (new / name).parent.mkdir(exist_ok=True)
            (new / name).write_text(text)


def contents(folder):
    found = [one for one in folder.path.rglob("*") if one.is_file() and one != folder.marker]
    return {one.relative_to(folder.path).as_posix(): one.read_text() for one in found}


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "out", "model", 1)


def test_our_files_are_replaced_and_the_users_stay(folder):
    write(folder, {"a": "1", "parts/b": "1"})
    (folder.path / "parts/notes").write_text("mine")
    write(folder, {"a": "2", "c": "2"}, labels=["खेल"])
    assert contents(folder) == {"a": "2", "c": "2", "parts/notes": "mine"}
    assert folder.read()["labels"] == ["खेल"]


def test_a_users_file_is_not_written_over(folder):
    write(folder, {"a": "1"})
    (folder.path / "b").write_text("mine")
    with pytest.raises(FeedtintError, match="b is not feedtint's file"):
        write(folder, {"a": "2", "b": "2"})
    assert contents(folder) == {"a": "1", "b": "mine"}


@pytest.mark.parametrize(
    "marker",
    [
        "",
        '{"format": 1}',
        "[]",
        '{"feedtint": "model", "format": 1, "files": ["../beside"]}',
    ],
)
def test_anothers_folder_is_refused(folder, marker):
    folder.path.mkdir()
    assert folder.check() is None
    folder.marker.write_text(marker)
    with pytest.raises(FeedtintError, match="is not empty"):
        folder.check()
    with pytest.raises(FeedtintError, match="not a feedtint model folder"):
        folder.read()


def test_a_later_format_names_both_versions(folder):
    write(folder, {})
    folder.marker.write_text(json.dumps(folder.read() | {"format": 999}))
    with pytest.raises(FeedtintError, match=r"format 999.*format 1"):
        folder.read()


def test_a_failure_leaves_no_folder(folder):
    with pytest.raises(KeyboardInterrupt), folder.replacing() as new:
        (new / "a").write_text("1")
        raise KeyboardInterrupt
    assert not folder.path.exists()


@pytest.mark.parametrize("moves", range(3))
def test_a_stop_while_moving_is_finished_by_the_next_reader(folder, monkeypatch, moves):
    write(folder, {"a": "1", "b": "1", "old": "1"})
    replace, left = Path.replace, iter(range(moves))

    def stopping(path, target):
        if next(left, None) is None:
            raise KeyboardInterrupt
        replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", stopping)
        write(folder, {"a": "2", "b": "2"}, run=2)
    assert folder.read()["run"] == 2
    assert contents(folder) == {"a": "2", "b": "2"}


def test_nothing_is_changed_through_a_link(folder, tmp_path):
    write(folder, {"parts/a": "1"})
    (folder.path / "parts").rename(tmp_path / "moved")
    (folder.path / "parts").symlink_to(tmp_path / "moved")
    with pytest.raises(FeedtintError, match="leads out of"):
        write(folder, {"b": "2"})
    (folder.path / ".feedtint-ready").mkdir()
    (folder.path / ".feedtint-ready/model.json").write_text(
        '{"feedtint": "model", "format": 1, "files": []}'
    )
    with pytest.raises(FeedtintError, match="leads out of"):
        folder.read()
    assert (tmp_path / "moved/a").read_text() == "1"
