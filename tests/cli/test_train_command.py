import csv
import json
import shutil
from pathlib import Path

import pytest

FIXTURE = Path(__file__).parents[1] / "learn/model-1"
QUICK = ("--method", "naive-bayes")


def write(name, rows, header=("text", "label")):
    with open(name, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return name


def test_one_command_trains_measures_and_saves(run, root):
    trained = run("train", root / "examples/tickets.csv", "--label-column", "TEAM", "-o", "model")
    assert trained.status == 0 and "macro mean" in trained.out and "on 36 rows" in trained.out
    shutil.move("model", "moved")
    texts = b"You billed me too much\nI cannot log in\nhttps://example.org/a\n"
    first, second, third = (x["tint"] for x in run("predict", "moved", "-", stdin=texts).rows)
    assert [first["prediction"]["label"], second["prediction"]["label"]] == ["billing", "login"]
    assert third == {"prediction": None}


def test_awkward_labels_come_back_with_their_own_scores(run):
    labels = ["weather", "local politics", "arts, culture", "खेल", "财经", "NA", "007"]
    words = dict(zip(labels, "rain council opera cricket stocks blank agent".split(), strict=True))
    write("rows.csv", [(f"{words[x]} {other}", x) for x in labels for other in ("news", "today")])
    trained = run("train", "rows.csv", "-o", "model", "--json", *QUICK)
    assert trained.rows[0]["labels"] == sorted(labels) and "too few rows" in trained.err
    for row in run("predict", "model", "rows.csv", "--scores").rows:
        scores = row["tint"]["scores"]
        assert scores[0] == row["tint"]["prediction"] and scores[0]["label"] == row["label"]
        assert sum(one["score"] for one in scores) == pytest.approx(1, abs=0.01)


def test_the_threshold_is_saved_and_can_be_overridden(run, root):
    data = (root / "examples/tickets.csv", "--label-column", "team")
    assert "it answers" in run("train", *data, "--threshold", "1", "-o", "model", *QUICK).out
    assert run("predict", "model", "-", stdin=b"hello").rows[0]["tint"]["prediction"] is None
    assert run("predict", "model", "-", "--threshold", 0, stdin=b"hello").rows[0]["tint"][
        "prediction"
    ]


@pytest.mark.parametrize(
    ("rows", "flags", "message"),
    [
        ([("one", "a"), ("two", "a")], (), "every row has the label 'a'"),
        ([("one", ""), ("two", "")], (), "no row has both a text and a label"),
        ([("one", "a")], ("--label-column", "kind"), "no column 'kind' among 'text', 'label'"),
        ([("one", "a")], ("--labels-from", "emoji"), "1 rows that have no emoji"),
        ([("one", "a")], ("--feature-columns", "Label"), "holds the labels"),
        ([("one", "a")], ("--label-column", "text"), "is the text"),
        ([(f"row {n}", n) for n in range(99)], (), "too many to learn"),
        ([("one", "a"), ("two", "b")], ("--test", "rows.csv"), "no training row of 'a', 'b'"),
    ],
)
def test_data_that_cannot_be_learnt_is_refused(run, rows, flags, message):
    result = run("train", write("rows.csv", rows), "-o", "model", *flags)
    assert result.status == 2 and message in result.err and not Path("model").exists()


def test_a_bad_row_is_named_and_the_rest_is_learnt(run):
    rows = [("lovely day", 30, 1), ("sad news", 0, 25), ("odd one", "lots", 2)]
    write("votes.csv", rows, ("text", "love", "sad"))
    result = run("train", "votes.csv", "--vote-columns", "love,sad", "-o", "model", *QUICK)
    assert result.status == 1 and "line 4: love is 'lots'" in result.err
    assert "unmeasured" in result.err and "fitted on 2 rows" in result.out
    assert "what is measured" not in result.err


def test_a_folder_of_other_files_is_left_alone(run):
    result = run("train", write("rows.csv", [("one", "a"), ("two", "b")]), "-o", ".")
    assert result.status == 2 and "not empty" in result.err


def test_metadata_is_needed_only_by_a_method_that_read_it(run):
    write(
        "rows.csv",
        [(f"story {n}", "ab"[n % 2], "xy"[n % 2]) for n in range(30)],
        ("text", "label", "desk"),
    )
    flags = ("rows.csv", "--feature-columns", "desk", "-o", "model")
    assert "reads no --feature-columns" in run("train", *flags, *QUICK).err
    assert run("predict", "model", "-", stdin=b"story").status == 0
    ensemble = ("--method", "ensemble", "--set")
    assert "reads no" in run("train", *flags, *ensemble, "methods=svm+sgd").err
    assert run("predict", "model", "-", stdin=b"story").status == 0
    assert "reads no" not in run("train", *flags, *ensemble, "methods=svm+combined").err
    run("train", *flags, "--method", "combined")
    assert "no column 'desk'" in run("predict", "model", "-", stdin=b"story").err
    row = json.dumps({"text": "story", "desk": "y"}).encode()
    assert run("predict", "model", "-", stdin=row).rows[0]["tint"]["prediction"]["label"] == "b"


def test_enrich_adds_the_prediction_of_a_model_whose_labels_are_not_emoji(run):
    flags = ("--model", FIXTURE, "--fields", "topic")
    rows = run("enrich", "-", *flags, stdin=b"My parcel is with the courier\n...\n").rows
    assert rows[0]["tint"]["prediction"]["label"] == "delivery"
    assert rows[1]["tint"]["prediction"] is None
    assert "are not emoji" in run("emoji", "--model", FIXTURE, "Hello").err


def test_a_model_is_not_written_where_the_next_run_would_read_it(run):
    Path("data").mkdir()
    write("data/rows.csv", [("one", "a"), ("two", "b")])
    result = run("train", "data", "-o", "data/model", *QUICK)
    assert result.status == 2 and "is in the input folder" in result.err
