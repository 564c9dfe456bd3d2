"""Tints as lines for a person to read."""

from feedtint.formats.writer import for_terminal
from feedtint.tint import Tint

_COLUMNS = "{:<8} {:<12} {:<9} {:<10} {:<10} {}"
HEADER = _COLUMNS.format("language", "topic", "gravity", "emotion", "sentiment", "text")
LONGEST_LINE = 300


def table_lines(tint: Tint) -> list[str]:
    """A long text is shortened, and the attitudes to its brands and target go below it."""
    shown = (tint.topic, tint.gravity, tint.reader_emotion, tint.sentiment)
    text = tint.text if len(tint.text) <= LONGEST_LINE else f"{tint.text[:LONGEST_LINE]}…"
    lines = [_COLUMNS.format(tint.language or "-", *(x.label if x else "-" for x in shown), text)]
    attitudes = [f"{brand.name}: {brand.sentiment.label}" for brand in tint.brands]
    attitudes += [f"target: {tint.target.label}"] if tint.target else []
    attitudes += [f"prediction: {tint.prediction.label}"] if tint.prediction else []
    lines += [_COLUMNS.format(*[""] * 5, ", ".join(attitudes))] if attitudes else []
    return [*map(for_terminal, lines), *reasons(tint)]


def reasons(tint: Tint) -> list[str]:
    lines = []
    for reason in tint.explanation or ():
        subject = reason.emoji or (tint.gravity.label if tint.gravity else "held back")
        lines.append(for_terminal(f"  {subject} ({reason.source}): {', '.join(reason.words)}"))
    return lines
