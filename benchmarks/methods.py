"""Makes docs/methods.md, which sets the training methods side by side on public data.

    python benchmarks/methods.py DATA_FOLDER

Needs the `neural` and `vectors` extras. The data folder has a folder of gzip JSON Lines for each
set named below. Each finished trial is kept in the results file, so a second run goes on from
there; delete the file, or name methods with --again, after a method has changed.
"""

import argparse
import gzip
import json
import platform
import random
import sys
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from zlib import crc32

from feedtint.formats.rows import Row
from feedtint.formats.writer import whole_file
from feedtint.learn import Labelled, Labelling, Plan, compare, sweep
from feedtint.learn.data import labelled
from feedtint.learn.evaluation.comparison import Trial, name_of
from feedtint.learn.evaluation.metrics import Estimate
from feedtint.text.emoji import find_emoji

ROOT = Path(__file__).parents[1]
ONE_THREAD = Plan(threads=1)
BUDGET = 3600
DIMENSIONS = (10, 50, 100, 200, 400)
OPENING = """# The methods side by side

```sh
python benchmarks/methods.py DATA_FOLDER
```

That command measures every figure here with [`compare`](evaluate.md#compare), and writes this page.
The [methods](train.md) of one table share a seeded sample and one split. Settings are chosen on the
validation rows. Accuracy and macro-F1 are on the test rows, with 95% intervals. Training time is
CPU seconds on one thread ({processor}), and includes the search among settings. Speed is texts for
each CPU second. Each figure is from one run on a small sample, and no GloVe file was given.
`majority` always gives the commonest training label, and "chosen" marks the setting of a sweep
that validation would pick.
"""


@dataclass(frozen=True)
class Study:
    title: str
    about: str
    data: Labelled
    plans: Sequence[Plan]


def studies(folder: Path) -> Iterator[Study]:
    def rows(name: str) -> list[Row]:
        """In a seeded order, so that the first so many are a sample."""
        with gzip.open(folder / f"{name}.jsonl.gz") as lines:
            found = [Row(one, one["text"]) for one in map(json.loads, lines)]
        random.Random(0).shuffle(found)
        return found

    def plans(methods: str, **values: Sequence[object]) -> list[Plan]:
        return sweep(["default", *methods.split()], values, ONE_THREAD)

    yield Study(
        "Headline topics",
        "8,000 headlines of `huffpost_41x900`, in 41 sections, several of which mean the same.",
        labelled([rows("huffpost_41x900/all")[:8000]], Labelling()),
        plans("naive-bayes rnn gru"),
    )
    emoji = Labelling(column="labels", max_labels=120)
    yield Study(
        "Tweets with 120 emoji",
        "10,000 tweets of `tweets_with_emoji` whose first emoji, the label, is among the 120 "
        "commonest. The tweets were found by searching for 43 emoji, so the other labels are thin. "
        "The shipped emoji head, which `default` reads, learnt from other tweets of this set.",
        _first(labelled([rows("tweets_with_emoji/validation")], emoji), 10_000),
        plans("naive-bayes gaussian-bayes tree sgd svm sigmoid-svm"),
    )
    reader = plans("naive-bayes lda keywords combined cbow skip-gram", dimensions=DIMENSIONS)
    votes = Labelling(source="votes", drop=["like"])
    posts = rows("facebook_reactions_2016/all")[:20_000]
    yield Study(
        "Reader emotion on Facebook",
        "6,000 titles of `facebook_reactions_2016` whose top reaction, likes aside, stands clear "
        "of the rest. `combined` also reads the name of the page that posted the title. "
        "The shipped encoder learnt from titles of this set, but not from their votes.",
        _first(labelled([posts], votes, "", ["page"]), 6000),
        reader,
    )
    news = rows("sina_2012/all")
    yield Study(
        "Reader emotion on Sina",
        "All 542 Chinese articles of `sina_2012`, each labelled with its top vote. "
        "With so few rows the intervals are wide.",
        labelled([news[160:], None, news[:160]], Labelling()),
        reader,
    )
    tweets = rows("tweeteval_sentiment/train_rebuilt")[:6000]
    with_emoji = [row for row in rows("tweeteval_sentiment/test") if find_emoji(row.text)]
    sentiment = plans("bilstm", emoji_names=[True, False])
    yield Study(
        "Tweet sentiment",
        "Learnt from 6,000 training tweets of `tweeteval_sentiment`, none of which has an emoji, "
        "and tested on those of its test tweets that have one. The shipped attitude model, which "
        "`default` reads, learnt from all the training tweets, so `default` has had far more help, "
        "and its validation score is flattered here and in the next table.",
        labelled([tweets, None, with_emoji], Labelling()),
        sentiment,
    )
    yield Study(
        "Comments with emoji",
        "Learnt from the positive and negative ones of those 6,000 tweets, and tested on all of "
        "`arrubla_comments`. Each comment has an emoji; a language model probably wrote them.",
        labelled([tweets, None, rows("arrubla_comments/test")], Labelling(drop=["neutral"])),
        sentiment,
    )


def _first(data: Labelled, count: int) -> Labelled:
    if len(data) < count:
        sys.exit(f"only {len(data):,} usable rows, not {count:,}; is the data folder whole?")
    columns = {name: values[:count] for name, values in data.columns.items()}
    return Labelled(data.texts[:count], data.labels[:count], columns)


class Results:
    """The finished trials of each study, under a checksum of its rows."""

    def __init__(self, path: Path, again: Sequence[str]) -> None:
        self.path = path
        self.studies = json.loads(path.read_bytes()) if path.exists() else {}
        for study in self.studies.values():
            study["trials"] = {k: x for k, x in study["trials"].items() if x["method"] not in again}

    def of(self, study: Study) -> dict:
        data = study.data
        key = f"{study.title} {crc32(json.dumps([data.texts, data.labels, data.parts]).encode())}"
        found = self.studies.setdefault(key, {"trials": {}})
        left = [plan for plan in study.plans if name_of(plan) not in found["trials"]]
        if left or "rows" not in found:
            keep = partial(self._keep, study.title, found["trials"])
            result = compare(
                data, left or study.plans[:1], budget=BUDGET, curves=False, progress=keep
            )
            found |= {"rows": result.rows, "baseline": result.baseline.to_dict()}
            self._save()
        return found

    def _keep(self, title: str, trials: dict, trial: Trial) -> None:
        print(f"{title}: {trial.name}: {trial.problem or trial.cost}", file=sys.stderr)
        if trial.test:
            trials[trial.name] = replace(trial, test=None).to_dict() | trial.test.scores.to_dict()
            self._save()

    def _save(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(self.path) as stream:
            stream.write(json.dumps(self.studies).encode())


def section(study: Study, found: dict) -> str:
    if missing := [name for name in map(name_of, study.plans) if name not in found["trials"]]:
        sys.exit(f"{study.title}: no result for {', '.join(missing)}; the page is not written")
    trials = [found["trials"][name_of(plan)] for plan in study.plans]
    table = [
        ["Method", "Accuracy", "Macro-F1", "Validation F1", "Train, CPU s", "Texts/s", "MB"],
        ["---", *["---:"] * 6],
        ["majority", *_quality(found["baseline"]), *[""] * 4],
    ]
    for trial in trials:
        cost = trial["cost"]
        others = [x for x in trials if x["method"] == trial["method"] and x is not trial]
        wins = [trial["validation_macro_f1"] > x["validation_macro_f1"] for x in others]
        mark = " (chosen)" if wins and all(wins) else ""
        table.append([
            f"`{trial['name']}`{mark}", *_quality(trial), f"{trial['validation_macro_f1']:.3f}",
            f"{cost['train_cpu_seconds']:.1f}", f"{round(cost['texts_per_cpu_second'], -1):,.0f}",
            f"{cost['bytes'] / 1e6:.1f}",
        ])  # fmt: skip
    sizes = "Rows: {train:,} to train, {validation:,} to validate, {test:,} to test."
    parts = [
        f"## {study.title}",
        textwrap.fill(f"{study.about} {sizes.format(**found['rows'])}", 100),
        "\n".join(f"| {' | '.join(row)} |" for row in table),
        textwrap.fill(_verdict(trials), 100, break_on_hyphens=False),
    ]
    return "\n\n".join(parts)


def _quality(scores: dict) -> list[str]:
    return [str(Estimate(**one)) for one in (scores["accuracy"], scores["macro"]["f1"])]


def _verdict(trials: list[dict]) -> str:
    """Where `default`, the first trial, stands against the best of the others."""
    sentences = []
    for name, pick in (
        ("macro-F1", lambda x: x["macro"]["f1"]),
        ("accuracy", lambda x: x["accuracy"]),
    ):
        rival = max(trials[1:], key=lambda trial: pick(trial)["value"])
        ours, theirs = pick(trials[0]), pick(rival)
        lead = 100 * (ours["value"] - theirs["value"])
        side = "ahead of" if lead >= 0 else "behind"
        apart = ours["low"] > theirs["high"] or ours["high"] < theirs["low"]
        sentences.append(
            f"In {name}, `default` is {abs(lead):.1f} points {side} `{rival['name']}`"
            f"{'' if apart else ', and their intervals overlap'}."
        )
    return " ".join(sentences)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--results", type=Path, default=ROOT / "build/methods.json")
    parser.add_argument("--page", type=Path, default=ROOT / "docs/methods.md")
    parser.add_argument("--again", nargs="+", default=[], metavar="METHOD", help="measure anew")
    arguments = parser.parse_args()
    results = Results(arguments.results, arguments.again)
    measured = [(study, results.of(study)) for study in studies(arguments.data)]
    sections = [section(*one) for one in measured]
    page = "\n".join([OPENING.format(processor=platform.machine()), "\n\n".join(sections), ""])
    with whole_file(arguments.page) as stream:
        stream.write(page.encode())


if __name__ == "__main__":
    main()
