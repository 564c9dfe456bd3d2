"""Emoji and emoticons as evidence of what a writer feels."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import NamedTuple

from feedtint.text.emoji import EMOJI, bare
from feedtint.text.posts import EMOTICON
from feedtint.text.words import ADDRESS

FILLS = 0.95
"""The share of the neutral score that the strongest evidence takes for its own label."""
PUSH = 1.7
STRONG = 0.8
"""The valence from which evidence counts in full."""
EMOTICONS = {">:(": "😠", "</3": "💔", "<3": "❤", ")": "😊", "(": "😞", "D": "😄", "/": "😕"}
EMOTICONS |= {"P": "😛", "p": "😛", "^": "😊", "-_": "😑", "T_T": "😢"}


class Feeling(NamedTuple):
    start: int
    valence: float
    emotion: str


class Feelings:
    def __init__(self) -> None:
        self._meanings: dict[str, tuple[float, str]] = {}
        for line in files(__package__).joinpath("feelings.txt").read_text("utf-8").splitlines():
            valence, emotion, *emoji = line.split()
            self._meanings |= {bare(one): (float(valence), emotion) for one in emoji}

    def find(self, text: str) -> list[Feeling]:
        signs = [] if text.isascii() else [(x.start(), bare(x[0])) for x in EMOJI.finditer(text)]
        if EMOTICON.search(text):
            for match in EMOTICON.finditer(ADDRESS.sub(lambda link: "x" * len(link[0]), text)):
                emoji = next((EMOTICONS[key] for key in EMOTICONS if key in match[0]), "")
                signs.append((match.start(), emoji))
        return [Feeling(at, *self._meanings[x]) for at, x in sorted(signs) if x in self._meanings]


def with_valence(
    scores: Mapping[str, float], feelings: Iterable[Feeling], weight: float = 1.0
) -> Mapping[str, float]:
    """Add the evidence to a sentiment's scores. A repeated feeling counts little more than once."""
    counts = Counter(one.valence for one in feelings if one.valence)
    if not counts:
        return scores
    total = sum(x * min(count, 3) ** 0.5 for x, count in counts.items()) / len(counts) ** 0.5
    # People put a two-sided 😂 or 🙏 on anything, so weak evidence is weakened further.
    strength = weight * min(1, abs(total) / STRONG) ** 1.7
    return _pushed(scores, "positive" if total > 0 else "negative", strength)


def with_emotion(scores: Mapping[str, float], feelings: Iterable[Feeling]) -> Mapping[str, float]:
    strengths: dict[str, float] = {}
    for _, valence, emotion in feelings:
        # Surprise is neither good nor bad, so its valence does not tell its strength.
        strength = 0.7 if emotion == "surprise" else abs(valence)
        if emotion != "neutral":
            strengths[emotion] = max(strength, strengths.get(emotion, 0))
    if not strengths:
        return scores
    return _pushed(scores, *max(strengths.items(), key=lambda pair: pair[1]))


def _pushed(scores: Mapping[str, float], label: str, strength: float) -> dict[str, float]:
    """Speak where the words are neutral, and tip a close call.

    The label's odds grow under 5.5 times, so words that score 0.85 for another feeling prevail.
    """
    moved = FILLS * strength * scores["neutral"]
    pushed = {**scores, "neutral": scores["neutral"] - moved}
    pushed[label] = (scores[label] + moved) * math.exp(PUSH * strength)
    total = sum(pushed.values())
    return {name: score / total for name, score in pushed.items()}
