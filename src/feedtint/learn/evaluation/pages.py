"""The HTML reports of `evaluate`, `compare` and `stats`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

from markupsafe import Markup

from feedtint.learn.evaluation.tables import Table, comparison_table, score_table
from feedtint.report import bars, heat_map, lines, render

if TYPE_CHECKING:
    from feedtint.learn.evaluation.comparison import Comparison
    from feedtint.learn.evaluation.results import Evaluation
    from feedtint.learn.evaluation.stats import EmojiStats

MOST_IN_MATRIX = 20
MOST_LINES = 8
LONGEST_SHOWN = 300


def evaluation_page(result: "Evaluation") -> str:
    return render(
        __package__,
        "evaluation.html",
        title=f"Model evaluation: {result.method}",
        result=result,
        details=_details(result),
        curves=_curves({result.method: result}),
    )


def comparison_page(result: "Comparison") -> str:
    chosen = {trial.name: trial.test for trial in result.chosen if trial.test}
    quality = {x.name: x.test.scores.macro_f1 for x in result.trials if x.test}
    quality["majority"] = result.baseline.macro_f1
    values = {name: one.value for name, one in quality.items()}
    spans = {name: f"{one.low:.3f} to {one.high:.3f}" for name, one in quality.items()}
    seconds = {x.name: x.cost.train_seconds for x in result.trials if x.cost}
    return render(
        __package__,
        "comparison.html",
        title="Methods compared",
        result=result,
        table=comparison_table(result),
        quality=bars("Macro-F1 on the test rows", values, shown="{:.3f}", notes=spans, most=1),
        seconds=bars("Seconds to train", seconds, shown="{:,.1f}"),
        curves=_curves(dict(list(chosen.items())[:MOST_LINES])),
        details={name: _details(test) for name, test in chosen.items()},
    )


def stats_page(result: "EmojiStats", top: int) -> str:
    counts, pairs = result.counts[:top], result.pairs[:top]
    common = [one.emoji for one in counts[:MOST_IN_MATRIX]]
    together = {frozenset(one.emoji): one.rows for one in result.pairs}
    cells = [
        [None if a == b else together.get(frozenset((a, b)), 0) for b in common] for a in common
    ]
    sizes = Counter[str]()
    for kinds, rows in result.rows_by_emoji_count.items():
        sizes[str(kinds) if kinds < 5 else "5 or more"] += rows
    return render(
        __package__,
        "stats.html",
        title="Emoji in use",
        result=result,
        counts=bars(
            "Rows with each emoji",
            {f"{one.emoji} {one.name}": one.rows for one in counts},
            notes={f"{one.emoji} {one.name}": f"{one.uses:,} in all" for one in counts},
        ),
        pairs=bars(
            "Rows with each pair",
            {" ".join(one.emoji): one.rows for one in pairs},
            notes={" ".join(one.emoji): f"lift {one.lift:,.1f}" for one in pairs},
        ),
        matrix=heat_map("Rows that the commonest emoji share", common, common, cells),
        sizes=bars("Rows by their number of different emoji", sizes),
    )


def _details(result: "Evaluation") -> dict[str, object]:
    cuts = [
        [f"{cut.threshold:g}", f"{cut.coverage:.0%}", f"{cut.precision:.1%}"]
        for cut in dict.fromkeys(result.coverage)
    ]
    mistakes = [
        [_short(one.text), one.label, one.prediction, f"{one.score:.2f}", _near(one.place)]
        for one in result.mistakes
    ]
    return {
        "scores": score_table(result.scores),
        "confusion": _confusion(result),
        "cuts": Table(["threshold", "rows answered", "of which right"], cuts, words=()),
        "mistakes": Table(["text", "label", "predicted", "score", "place"], mistakes, (0, 1, 2, 4)),
    }


def _confusion(result: "Evaluation") -> Markup:
    """Past the commonest labels, the rest are one row and one column."""
    classes = result.scores.classes
    shown = sorted(sorted(classes, key=lambda label: -classes[label].rows)[:MOST_IN_MATRIX])
    place = {label: at for at, label in enumerate(shown)}
    names = shown + ["(others)"] * (len(classes) > len(shown))
    cells = [[0] * (len(names) + 1) for _ in names]
    for label, guesses in result.confusion.items():
        row = cells[place.get(label, len(shown))]
        row[-1] += classes[label].rows - sum(guesses.values())
        for guess, count in guesses.items():
            row[place.get(guess, len(shown))] += count
    columns = names + ["(abstained)"] * (result.scores.answered < result.scores.rows)
    values = [row[: len(columns)] for row in cells]
    axes = ("true label", "prediction")
    return heat_map("Confusion matrix", names, columns, values, by_row=True, axes=axes)


def _curves(results: Mapping[str, "Evaluation"]) -> list[Markup]:
    """Precision against coverage, then whichever learning curves there are."""
    # In this order a method keeps its colour from the first chart to the second.
    results = dict(sorted(results.items(), key=lambda pair: not pair[1].curve))
    precision = {name: [x.precision for x in one.coverage] for name, one in results.items()}
    charts = [
        lines(
            "Precision against coverage",
            [f"{tenth}0%" for tenth in range(1, 11)],
            {name: values for name, values in precision.items() if values},
            shown="{:.0%}",
            span=(0.9, 1),
            axis="share of the rows answered, the surest first",
        )
    ]
    curves = {name: one.curve for name, one in results.items()}
    histories = {name: one.history for name, one in results.items()}
    for title, points, across, up in (
        ("Learning curve: held-out macro-F1", curves, "rows", "macro_f1"),
        ("Learning curve: validation accuracy", histories, "epoch", "validation_accuracy"),
        ("Learning curve: training loss", histories, "epoch", "loss"),
        ("Learning curve: validation loss", histories, "epoch", "validation_loss"),
    ):
        charts += _chart(title, points, across, up)
    return charts


def _chart(
    title: str, points: Mapping[str, Sequence[Mapping[str, float]]], across: str, up: str
) -> list[Markup]:
    found = {name: {x[across]: x[up] for x in some if up in x} for name, some in points.items()}
    steps = sorted({step for one in found.values() for step in one})
    series = {name: [one.get(step) for step in steps] for name, one in found.items() if one}
    labels = [f"{step:,.0f}" for step in steps]
    axis = "training rows" if across == "rows" else across
    return [lines(title, labels, series, shown="{:.2f}", axis=axis)] if steps else []


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}…"


def _near(place: str) -> str:
    """A report gets passed on, so it names the file and not the folders above it."""
    return PurePath(place).name
