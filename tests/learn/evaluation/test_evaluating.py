import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import Prediction
from feedtint.learn import Labelled, Labelling, Plan, evaluate, read_labelled, train
from feedtint.learn.evaluation.results import judge

QUICK = Plan("naive-bayes")


@pytest.fixture
def model(table, topics, tmp_path):
    model = train(read_labelled(table("train.csv", topics(150))), QUICK)
    model.save(tmp_path / "model")
    return model


def test_the_table_the_json_and_the_report_agree(run, model, table, topics, tmp_path):
    rows = topics(30, seed=1)
    rows[0] = {"text": "<script>alert(1)</script> striker wicket coach", "label": "007"}
    table("test.csv", rows)
    status, out, err = run("evaluate", "model", "test.csv", "--json", "-o", "report.html")
    found = json.loads(out)
    assert (status, err) == (0, "")
    assert found["accuracy"]["value"] == pytest.approx(29 / 30, abs=1e-6)
    assert found["confusion"]["007"] == {"007": 10, "खेल": 1}
    assert [(x["prediction"], x["place"]) for x in found["mistakes"]] == [
        ("खेल", "test.csv, line 2")
    ]
    assert [point["rows"] for point in found["curve"]][-1] == model.report["rows"]["train"]
    assert "accuracy 0.967" in run("evaluate", "model", "test.csv").out

    page = (tmp_path / "report.html").read_text("utf-8")
    for part in ("Confusion matrix", "Learning curve:", "Precision against", "&lt;script&gt;alert"):
        assert part in page
    assert "<script" not in page


def test_a_label_that_the_model_never_saw_is_named_and_wrong(run, model, table, topics):
    rows = [row | {"label": row["label"].replace("007", "film")} for row in topics(30, seed=1)]
    table("test.csv", rows)
    _, out, err = run("evaluate", "model", "test.csv", "--json")
    assert "10 rows have a label the model never saw" in err and "'film'" in err
    assert json.loads(out)["classes"]["film"]["recall"]["value"] == 0
    for flags in (["--merge-label", "film=007"], ["--drop-label", "film"]):
        assert "accuracy 1.000" in run("evaluate", "model", "test.csv", *flags).out


@pytest.mark.parametrize("new", ["खेल", "film"])
def test_a_merge_applies_to_the_answers_too(run, model, table, topics, new):
    table("test.csv", topics(30, seed=1))
    result = run("evaluate", "model", "test.csv", "--merge-label", f"007={new}")
    assert "accuracy 1.000" in result.out and "007" not in result.out


def test_a_misspelt_label_is_refused(run, model, table, topics):
    table("test.csv", topics(30, seed=1))
    status, _, err = run("evaluate", "model", "test.csv", "--drop-label", "070")
    assert status == 2 and "no label '070'" in err


def test_labels_that_are_all_unknown_are_refused(run, model, table, topics):
    table("test.csv", [row | {"label": len(row["label"])} for row in topics(9)])
    status, out, err = run("evaluate", "model", "test.csv")
    assert (status, out) == (2, "") and "knows none of these labels" in err


def test_near_copies_of_training_rows_are_counted_and_set_apart(model, table, topics, tmp_path):
    copies = [row | {"text": f"RT @desk: {row['text'].upper()}!"} for row in topics(6)]
    result = evaluate(model, table("test.csv", copies + topics(24, seed=1)))
    assert (result.training_copies, result.without_copies.rows) == (6, 24)
    assert "6 of its 30 rows are near-copies" in result.notes[0]
    stored = b"".join(file.read_bytes() for file in (tmp_path / "model").rglob("*.*"))
    assert not any(row["text"].encode() in stored for row in topics(150))


def test_rows_of_a_training_group_are_a_leak(table, topics):
    def stories(rows):
        return [row | {"story": f"s{n}"} for n, row in enumerate(rows)]

    data = read_labelled(table("train.csv", stories(topics(30))), group_column="story")
    model = train(data, QUICK)
    assert evaluate(model, table("test.csv", stories(topics(45, seed=1)))).training_copies == 30
    assert evaluate(model, table("plain.csv", topics(30, seed=1))).training_copies == 0


EMOJI = {"local politics": "🏛️", "खेल": "🏏", "007": "🍸"}


@pytest.mark.parametrize(
    ("labelling", "written", "labels"),
    [
        (
            Labelling(source="emoji"),
            lambda x: {"text": x["text"] + EMOJI[x["label"]]},
            EMOJI.values(),
        ),
        (Labelling(merge={"007": "खेल"}), dict, ["local politics", "खेल"]),
        (
            Labelling(source="votes"),
            lambda x: {"text": x["text"], "votes": json.dumps({x["label"]: 90, "a": 2, "b": 1})},
            EMOJI,
        ),
    ],
)
def test_labels_are_taken_as_in_training(run, table, topics, tmp_path, labelling, written, labels):
    data = read_labelled(table("train.csv", list(map(written, topics(90)))), labelling)
    train(data, QUICK).save(tmp_path / "model")
    table("test.csv", list(map(written, topics(30, seed=1))))
    found = json.loads(run("evaluate", "model", "test.csv", "--json").out)
    assert set(found["classes"]) == set(labels)
    assert found["accuracy"]["value"] > 0.9


def test_a_threshold_abstains(run, model, table, topics):
    table("test.csv", [*topics(9, seed=1), {"text": "nothing known here", "label": "007"}])
    out = run("evaluate", "model", "test.csv", "--threshold", "0.6").out
    assert "it answers 9 rows, and 9 of them rightly" in out


@pytest.mark.parametrize("name", ["train.csv", "nowhere/report.html"])
def test_a_bad_report_name_is_refused_first(run, model, tmp_path, name):
    before = (tmp_path / "train.csv").read_bytes()
    assert run("evaluate", "model", "train.csv", "-o", name)[:2] == (2, "")
    assert (tmp_path / "train.csv").read_bytes() == before


def test_another_of_a_rows_labels_is_no_bad_mistake():
    data = Labelled(["goal", "goal", "rain"], ["⚽", "🎉", "🌧️"], places=["a", "a", "b"])
    result = judge("svm", data, range(3), [Prediction("⚽", 0.9)] * 3)
    assert [one.text for one in result.mistakes] == ["rain"]
    assert "0.500 of the rows" in result.notes[0]


ANSWERS = st.builds(Prediction, st.sampled_from("abc"), st.sampled_from([0.4, 0.6, 0.9, 1.0]))


@given(st.lists(st.tuples(st.sampled_from("abd"), st.none() | ANSWERS), min_size=1, max_size=30))
def test_each_cut_is_what_its_threshold_gives(pairs):
    truth, best = zip(*pairs, strict=True)
    data = Labelled([f"row {n}" for n in range(len(truth))], truth)
    result = judge("svm", data, range(len(data)), best)
    assert "Worst mistakes" in result.to_html()
    for cut in set(result.coverage):
        scores = judge("svm", data, range(len(data)), best, cut.threshold).scores
        assert cut.coverage == pytest.approx(scores.answered / scores.rows, abs=1e-5)
        assert cut.precision * cut.coverage == pytest.approx(scores.accuracy.value, abs=1e-5)
