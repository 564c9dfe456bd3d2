"""Where the emoji go."""

from collections.abc import Sequence

from feedtint.text.emoji import find_emoji


def is_tinted(text: str) -> bool:
    """True where the text already starts or ends with an emoji."""
    text = text.strip()
    found = find_emoji(text)
    return bool(found) and (text.startswith(found[0]) or text.endswith(found[-1]))


def place(text: str, emoji: Sequence[str], position: str) -> str:
    """Add the emoji inside any outer white space, and change nothing else."""
    if not emoji:
        return text
    if position == "before":
        edge = len(text) - len(text.lstrip())
        return f"{text[:edge]}{''.join(emoji)} {text[edge:]}"
    edge = len(text.rstrip())
    return f"{text[:edge]} {''.join(emoji)}{text[edge:]}"
