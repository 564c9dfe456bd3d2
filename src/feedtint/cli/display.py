"""Tints as lines for a person to read."""

from feedtint.formats.writer import for_terminal
from feedtint.tint import Tint

_COLUMNS = "{:<8} {:<12} {:<9} {:<10} {}"
HEADER = _COLUMNS.format("language", "topic", "gravity", "emotion", "text")


def table_lines(tint: Tint) -> list[str]:
    labels = (one.label if one else "-" for one in (tint.topic, tint.gravity, tint.reader_emotion))
    return [_COLUMNS.format(tint.language or "-", *labels, for_terminal(tint.text)), *reasons(tint)]


def reasons(tint: Tint) -> list[str]:
    lines = []
    for reason in tint.explanation or ():
        subject = reason.emoji or (tint.gravity and tint.gravity.label)
        lines.append(for_terminal(f"  {subject} ({reason.source}): {', '.join(reason.words)}"))
    return lines
