"""Tables of text, which a terminal and a report both show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wcwidth import wcswidth

from feedtint.formats.writer import for_terminal

if TYPE_CHECKING:
    from feedtint.learn.evaluation.comparison import Comparison
    from feedtint.learn.evaluation.metrics import Quality, Scores


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = (0,)
    """The columns that hold words. The rest hold figures, and line up on the right."""

    def lines(self) -> list[str]:
        rows = [list(map(for_terminal, row)) for row in (self.header, *self.rows)]
        widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]

        def padded(column: int, cell: str) -> str:
            space = " " * (widths[column] - wcswidth(cell))
            return cell + space if column in self.words else space + cell

        return ["  ".join(map(padded, range(len(row)), row)).rstrip() for row in rows]


def score_table(scores: "Scores") -> Table:
    def row(name: str, one: "Quality") -> list[str]:
        recall = str(one.recall) if one.rows else "-"
        return [name, str(one.precision), recall, str(one.f1), f"{one.rows:,}"]

    named = [
        *sorted(scores.classes.items(), key=lambda pair: -pair[1].rows),
        ("macro mean", scores.macro),
        ("weighted mean", scores.weighted),
    ]
    return Table(["label", "precision", "recall", "F1", "rows"], [row(*one) for one in named])


def score_lines(scores: "Scores") -> list[str]:
    summary = f"accuracy {scores.accuracy} on {scores.rows:,} rows, with 95% intervals"
    return [*score_table(scores).lines(), "", summary]


def comparison_table(comparison: "Comparison") -> Table:
    header = ["method", "accuracy", "macro-F1", "validation", "train s", "texts/s", "MB", ""]
    baseline, chosen = comparison.baseline, comparison.chosen
    rows = [["majority", str(baseline.accuracy), str(baseline.macro_f1), *"----", "baseline"]]
    for trial in comparison.trials:
        if not trial.test or not trial.cost:
            mark = trial.problem if trial.status == "stopped" else None
            rows.append([trial.name, *"------", mark or trial.status])
            continue
        scores, cost = trial.test.scores, trial.cost
        swept = sum(other.method == trial.method for other in comparison.trials) > 1
        marks = ["best"] if trial is chosen[0] else ["chosen"] if swept and trial in chosen else []
        if scores.answered < scores.rows:
            marks.append(f"answers {scores.answered / scores.rows:.0%}")
        quality = [str(scores.accuracy), str(scores.macro_f1), f"{trial.validation_macro_f1:.3f}"]
        speed = [f"{cost.train_seconds:,.1f}", f"{cost.texts_per_second:,.0f}"]
        rows.append([trial.name, *quality, *speed, f"{cost.bytes / 1e6:,.2f}", ", ".join(marks)])
    return Table(header, rows, words=(0, 7))
