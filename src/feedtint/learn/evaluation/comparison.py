"""Trains several methods on one split, and sets their quality and cost side by side."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from itertools import product
from typing import Any, Literal

from feedtint.errors import FeedtintError
from feedtint.learn.data import Labelled
from feedtint.learn.evaluation.metrics import Scores, measure
from feedtint.learn.evaluation.pages import comparison_page
from feedtint.learn.evaluation.results import Evaluation, judge
from feedtint.learn.evaluation.tables import comparison_table
from feedtint.learn.evaluation.worker import Worker
from feedtint.learn.methods import method_named
from feedtint.learn.settings import need, typed
from feedtint.learn.splits import Split, some, split
from feedtint.learn.training import Plan
from feedtint.tint import Prediction

QUICK = ("default", "naive-bayes", "sgd", "svm", "tree", "combined")
BUDGET = 300.0
MOST_TRIALS = 200


@dataclass(frozen=True)
class Cost:
    train_seconds: float
    """With the search among settings, and without the final fit on all rows."""
    train_cpu_seconds: float
    texts_per_second: float
    texts_per_cpu_second: float
    bytes: int


@dataclass(frozen=True)
class Trial:
    name: str
    """The method, with the settings that were given."""
    method: str
    status: Literal["done", "stopped", "failed"]
    problem: str | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    """All of them, as given or as chosen on the validation rows."""
    validation_macro_f1: float | None = None
    cost: Cost | None = None
    test: Evaluation | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(replace(self, test=None)) | {"test": self.test and self.test.to_dict()}


@dataclass(frozen=True)
class Comparison:
    rows: dict[str, int]
    majority: str
    """The commonest label of the training rows."""
    baseline: Scores
    """Of always giving that label."""
    trials: list[Trial]
    notes: Sequence[str] = ()

    @property
    def chosen(self) -> list[Trial]:
        """Each method's best trial, the best first. Only the validation rows decide."""
        done = (trial for trial in self.trials if trial.test)
        found: dict[str, Trial] = {}
        for trial in sorted(done, key=lambda one: -(one.validation_macro_f1 or 0)):
            found.setdefault(trial.method, trial)
        return list(found.values())

    @property
    def best(self) -> Trial | None:
        return next(iter(self.chosen), None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "best": self.best and self.best.name,
            "chosen": [trial.name for trial in self.chosen],
            "baseline": {"method": "majority", "label": self.majority, **self.baseline.to_dict()},
            "trials": [trial.to_dict() for trial in self.trials],
            "notes": list(self.notes),
        }

    def to_html(self) -> str:
        return comparison_page(self)

    def summary(self) -> list[str]:
        train, validation, test = (f"{count:,}" for count in self.rows.values())
        return [
            f"accuracy and macro-F1 are on {test} test rows, with 95% intervals",
            f"trained on {train} rows; chosen by macro-F1 on {validation} validation rows",
        ]

    def __str__(self) -> str:
        return "\n".join([*comparison_table(self).lines(), "", *self.summary()])


def sweep(
    methods: Iterable[str], values: Mapping[str, Sequence[object]], like: Plan | None = None
) -> list[Plan]:
    """A plan for each method and each combination of the values of those settings that it has.

    A name such as `svm.c` is for that method alone. `like` gives the balance, seed and the rest.
    """
    plans: list[Plan] = []
    unused = dict.fromkeys(values)
    for method in dict.fromkeys(methods):
        defaults, own = method_named(method).DEFAULTS, {}
        for given in sorted(values, key=lambda name: "." in name):
            owner, _, name = given.strip().lower().rpartition(".")
            if owner in ("", method) and (name := name.replace("-", "_")) in vars(defaults):
                own[name] = dict.fromkeys(typed(defaults, {name: x})[name] for x in values[given])
                need(given, values[given], bool(own[name]), "one value or more")
                unused.pop(given, None)
        for point in product(*own.values()):
            settings = dict(zip(own, point, strict=True))
            plans.append(replace(like or Plan(), method=method, settings=settings))
            if len(plans) > MOST_TRIALS:
                raise FeedtintError(f"that makes over {MOST_TRIALS} trials; sweep fewer values")
    if unused:
        known = {name for plan in plans for name in vars(method_named(plan.method).DEFAULTS)}
        raise FeedtintError(
            f"none of these methods has a setting {next(iter(unused))!r}; "
            f"they have {', '.join(sorted(known))}"
        )
    return plans


def compare(
    data: Labelled,
    plans: Iterable[Plan | str] = QUICK,
    *,
    budget: float = BUDGET,
    curves: bool = True,
    progress: Callable[[Trial], None] | None = None,
) -> Comparison:
    """Try each plan for at most `budget` seconds. The first one's seed makes the split for all."""
    listed = [Plan(plan) if isinstance(plan, str) else plan for plan in plans]
    need("plans", listed, bool(listed), "one method or more")
    need("budget", budget, 0 < budget <= 1_000_000, "above 0, and at most 1000000 seconds")
    parts = split(data, listed[0].seed)
    if not len(parts.validation) or not len(parts.test):
        raise FeedtintError(
            f"{len(data):,} rows, in {len(set(data.groups)):,} groups of near-copies, are too few "
            "to set some aside for validation and some for the test; add rows"
        )
    trials = []
    with closing(Worker(data, parts, listed[0].threads, curves)) as worker:
        for plan in listed:
            answer = worker.run(replace(plan, threshold=0), budget)
            trials.append(_trial(plan, answer, data, parts))
            if progress:
                progress(trials[-1])
    majority = parts.majority(data)
    truth, groups = ([one[row] for row in parts.test] for one in (data.labels, data.groups))
    rows = {name: len(getattr(parts, name)) for name in ("train", "validation", "test")}
    baseline = measure(truth, [majority] * len(truth), groups)
    notes = [*data.notes, *parts.notes]
    if unseen := sorted(set(truth) - {data.labels[row] for row in parts.train}):
        notes.append(f"only test rows have {some(unseen)}, so those count as mistakes")
    notes += next((trial.test.notes for trial in trials if trial.test), ())
    return Comparison(rows, majority, baseline, trials, notes)


def name_of(plan: Plan) -> str:
    return " ".join([plan.method, *(f"{name}={value}" for name, value in plan.settings.items())])


def _trial(plan: Plan, answer: Mapping[str, Any], data: Labelled, parts: Split) -> Trial:
    if "problem" in answer:
        status: Literal["stopped", "failed"] = "stopped" if answer.get("stopped") else "failed"
        return Trial(name_of(plan), plan.method, status, answer["problem"], plan.settings)
    truth = [data.labels[row] for row in parts.validation]
    validation = measure(truth, [label for label, _ in answer["validation"]]).macro_f1.value
    best = [Prediction(*one) for one in answer["test"]]
    test = judge(plan.method, data, parts.test.tolist(), best, plan.threshold)
    test = replace(test, curve=answer["curve"], history=answer["history"])
    cost = Cost(*(round(one, 3) for one in answer["cost"]))
    return Trial(
        name_of(plan), plan.method, "done", None, answer["settings"], validation, cost, test
    )
