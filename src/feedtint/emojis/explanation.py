"""Finds the words behind a choice, by reading the text again without each."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from feedtint.emojis.catalogue import is_flag
from feedtint.emojis.tact import Verdict
from feedtint.emojis.variety import CLUSTERS
from feedtint.encoder.reading import Reading
from feedtint.text.language import has_letters
from feedtint.tint import Reason

MOST_TRIALS = 48
"""A text with more words than this loses several at a time, so the work stays linear."""
MOST_WORDS = 3


def explain(
    read: Callable[[Sequence[Sequence[str]]], list[Reading]],
    words: Sequence[str],
    reading: Reading,
    verdict: Verdict,
    chosen: Sequence[Reason],
) -> tuple[Reason, ...]:
    size = -(-len(words) // MOST_TRIALS)
    starts = [n for n in range(0, len(words), size) if has_letters(words[n : n + size])]
    without = read([[*words[:n], *words[n + size :]] for n in starts])

    def drivers(head: str, labels: Sequence[str]) -> tuple[str, ...]:
        def score(one: Reading) -> float:
            return sum(one.get(head, {}).get(label, 0.0) for label in labels)

        drops = {n: score(reading) - score(one) for n, one in zip(starts, without, strict=True)}
        top = sorted(drops, key=lambda n: -drops[n])[:MOST_WORDS]
        kept = [n for n in top if drops[n] >= drops[top[0]] / 4] or top[:1]
        return tuple(" ".join(words[n : n + size]) for n in kept)

    def filled(reason: Reason) -> Reason:
        if reason.words or not reason.emoji:
            return reason
        # A sober emoji is there because of the harm, whichever one was picked.
        sober = verdict.level == "grave" and not is_flag(reason.emoji)
        head, labels = {
            "model": ("emoji", CLUSTERS.get(reason.emoji, [reason.emoji])),
            "house": (
                _house_key(reading, reason.emoji),
                CLUSTERS.get(reason.emoji, [reason.emoji]),
            ),
            "topic": ("topic", list(reading.get("topic", ()))[:1]),
            "emotion": ("reader_emotion", list(reading.get("reader_emotion", ()))[:1]),
            "tact": ("gravity", ["grave"]),
        }["tact" if sober else reason.source]
        return replace(reason, words=drivers(head, labels))

    reasons = list(map(filled, chosen))
    if verdict.level != "ordinary":
        levels = ["grave"] if verdict.level == "grave" else ["grave", "serious"]
        reasons.append(Reason(None, "tact", verdict.harm_words or drivers("gravity", levels)))
    return tuple(reasons)


def _house_key(reading: Reading, emoji: str) -> str:
    return "house_emotion" if emoji in reading.get("house_emotion", ()) else "house"
