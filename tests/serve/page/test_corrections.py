import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import feedtint
from feedtint.errors import FeedtintError
from feedtint.serve import Settings
from feedtint.serve.page import notebook
from feedtint.serve.settings import gather


@pytest.fixture
def path(tmp_path):
    return tmp_path / "better.jsonl"


@pytest.fixture
def correct(start, path):
    api = start(corrections=path)
    return lambda text, emoji: api.post("/page/corrections", json={"text": text, "emoji": emoji})


def saved(path):
    return [(x["text"], x["label"]) for x in map(json.loads, path.read_bytes().splitlines())]


def test_train_reads_the_file_with_no_flags_and_serve_takes_the_style(correct, path, run, start):
    shutil.copy(Path(__file__).with_name("corrections-1.jsonl"), path)
    for text in (
        "Keeper saves a penalty",
        'Coach says "goal"\nwas\u2028offside',
        "=Cup final, 2-1",
    ):
        assert correct(text, "⚽").status_code == 200
    for text in ("Showers all weekend", "<b>Rain</b> floods the lanes", "明天有大雨"):
        assert correct(text, "🌧").status_code == 200
    result = run("train", path, "-o", "style")
    assert result.status == 0, result.err
    assert "fitted on 8 rows" in result.out
    assert "🌧️" in run("emoji", "--model", "style", "Rain and showers tomorrow").out
    styled = start(feedtint.load(model="style"))
    reason = styled.post("/page/try", json={"text": "Rain and showers"}).json()["reasons"][0]
    assert (reason["emoji"], reason["source"]) == ("🌧️", "house")


def test_a_text_keeps_its_latest_correction_and_the_order_holds(correct, path):
    correct("Rain stops play", "🌧️")
    correct("Well done, team", "👍🏽")
    again = correct(" Rain stops play\n", "🏏").json()
    assert again == {"file": path.name, "count": 2, "earlier": "🌧️"}
    assert saved(path) == [("Well done, team", "👍"), ("Rain stops play", "🏏")]
    assert correct("Well done, team", None).json()["count"] == 1
    assert saved(path) == [("Rain stops play", "🏏")]


@pytest.mark.parametrize(
    ("text", "emoji"),
    [
        ("Rain", "rain"),
        ("Rain", "🌧️🏏"),
        ("Rain", ""),
        ("Rain", "🖕"),
        ("?!", "🏏"),
        ("a" * 2001, "🏏"),
    ],
    ids=range(6),
)
def test_what_cannot_be_learnt_is_refused(correct, path, text, emoji):
    assert correct(text, emoji).status_code == 422
    assert not path.exists()


def test_writers_at_once_lose_nothing(path):
    texts = [f"Story {n}" for n in range(24)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: notebook.record(path, text, "📰", "headline"), texts))
    assert sorted(saved(path)) == sorted((text, "📰") for text in texts)


def test_a_full_file_is_left_as_it_is(correct, path, monkeypatch):
    monkeypatch.setattr(notebook, "LARGEST", 200)
    correct("Rain stops play", "🏏")
    assert "at its limit" in correct("Gold hits a record", "💰").json()["detail"]
    assert saved(path) == [("Rain stops play", "🏏")]


def test_a_file_from_an_editor_is_added_to(correct, path):
    path.write_bytes(
        '\ufeff{"text": "a", "label": "⚽"}\r\n\r\n{"text": "b", "label": "🏏"}'.encode()
    )
    correct("c", "🎾")
    assert saved(path) == [("a", "⚽"), ("b", "🏏"), ("c", "🎾")]


@pytest.mark.parametrize(
    ("content", "said"),
    [(b"text,label\n", "line 1: not a JSON"), (b'{"text": "a", "format": 999}', "999, and this")],
)
def test_another_kind_of_file_is_not_touched(correct, path, content, said):
    path.write_bytes(content)
    assert said in correct("Rain stops play", "🏏").json()["detail"]
    assert path.read_bytes() == content


def test_the_operator_sets_the_place(tmp_path):
    (config := tmp_path / "house.toml").write_text('[serve]\ncorrections = "desk.jsonl"')
    assert gather(config, {}).corrections == tmp_path / "desk.jsonl"
    for wrong in (tmp_path / "desk.csv", tmp_path / "missing" / "desk.jsonl", 7):
        with pytest.raises(FeedtintError, match="corrections must be"):
            Settings(corrections=wrong)
