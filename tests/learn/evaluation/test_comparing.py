import json
import tempfile
from dataclasses import replace

import pytest

from feedtint import FeedtintError
from feedtint.learn import Plan, compare, read_labelled, sweep, train


def test_a_sweep_with_its_baseline_and_report(run, table, topics, tmp_path):
    data = read_labelled(table("data.csv", topics(120)))
    flags = ["--method", "naive-bayes,svm", "--sweep", "c=0.000001,1", "--threads", "1"]
    status, out, _ = run("compare", "data.csv", *flags, "--json", "-o", "report.html")
    found = json.loads(out)
    assert status == 0
    assert [x["name"] for x in found["trials"]] == ["naive-bayes", "svm c=1e-06", "svm c=1.0"]
    assert found["baseline"]["accuracy"]["value"] == pytest.approx(1 / 3, abs=0.1)
    for trial in found["trials"]:
        assert trial["test"]["rows"] == found["rows"]["test"]
        assert trial["cost"]["bytes"] > 0
    # The same split and the same fit as train's.
    held_out = train(data, Plan("svm", {"c": 1e-6})).report["held_out"]
    assert found["trials"][1]["test"]["classes"] == held_out.to_dict()["classes"]
    page = (tmp_path / "report.html").read_text("utf-8")
    for part in ("majority", "Confusion matrix", "Learning curve:", "Precision against", "Worst"):
        assert part in page


def test_a_slow_method_is_stopped_and_the_rest_go_on(table, topics, tmp_path, monkeypatch):
    data = read_labelled(table("data.csv", topics(60)))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    endless = Plan("lda", {"epochs": 10**9})
    result = compare(data, [endless, "svm"], budget=5)
    assert [trial.status for trial in result.trials] == ["stopped", "done"]
    assert "stopped at the budget of 5 s" in str(result)
    assert [file.name for file in tmp_path.iterdir()] == ["data.csv"]

    # The validation rows decide, whatever the test rows say.
    done = result.trials[1]
    worse = replace(done.test, scores=result.baseline)
    rival = replace(done, name="svm c=9", validation_macro_f1=2, test=worse)
    assert replace(result, trials=[done, rival]).chosen == [rival]


def test_a_missing_extra_or_a_crash_spoils_only_its_own_row(
    run, table, topics, tmp_path, monkeypatch
):
    table("data.csv", topics(60))
    (tmp_path / "gensim.py").write_text("raise ImportError('no gensim')")
    (tmp_path / "torch.py").write_text("import os; os._exit(9)")
    monkeypatch.syspath_prepend(tmp_path)
    status, out, err = run("compare", "data.csv", "--method", "gru,cbow,svm")
    assert status == 1
    assert [line.split()[-1] for line in out.splitlines()[2:5]] == ["failed", "failed", "best"]
    assert "gru: its process ended with status 9" in err
    assert 'pip install ".[vectors]"' in err


def test_a_setting_goes_to_the_methods_that_have_it():
    plans = sweep(["svm", "tree", "lda"], {"C": ["1", 1.0], "lda.c": [2, 3]}, Plan(seed=4))
    assert [(plan.method, plan.settings) for plan in plans] == [
        ("svm", {"c": 1}),
        ("tree", {}),
        ("lda", {"c": 2}),
        ("lda", {"c": 3}),
    ]
    assert {plan.seed for plan in plans} == {4}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--method", "forest"], "no method 'forest'"),
        (["--method", "svm", "--sweep", "depth=1,2"], "has a setting 'depth'"),
        (["--method", "svm", "--sweep", "c=1,big"], "'big'; it must be a number"),
        (["--budget", "nan"], "budget is nan"),
    ],
)
def test_mistakes_are_refused_before_any_training(run, table, topics, flags, message):
    table("data.csv", topics(60))
    status, out, err = run("compare", "data.csv", *flags)
    assert (status, out) == (2, "") and message in err


def test_too_few_rows(table, topics):
    with pytest.raises(FeedtintError, match="too few"):
        compare(read_labelled(table("data.csv", topics(3))))
