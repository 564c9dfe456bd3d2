"""Which texts each emoji of a house style is for.

A classifier must give every text one of its labels, and its scores cannot say "none of these".
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from zlib import crc32

from feedtint.cleaning.tokens import remove_stop_words
from feedtint.learn.frozen import FrozenEncoder
from feedtint.learn.words import words

ALIKE = 0.35
"""The cosine from which two subjects are alike."""
ENOUGH, SAMPLE = 20, 100
OWN_WORD = 0.75
"""A repeated word is an emoji's own when this share of the texts with the word have the emoji."""
Subject = Mapping[str, float]
"""feedtint's own emoji scores. Unlike vectors, they mean the same under a later encoder."""


@dataclass(frozen=True)
class Scope:
    profile: Subject
    """The mean of the roots of its texts' subjects, at unit length."""
    least: float
    """The likeness that is enough: lower for an emoji, such as 😂, that goes on any subject."""
    cues: Sequence[int]
    """Hashes of its own words, such as a company's name, which hold whatever the subject."""

    def covers(self, text: str, subject: Subject) -> bool:
        alike = _likeness(subject, self.profile) >= self.least
        return alike or not _hashes(text).isdisjoint(self.cues)


def scopes_of(texts: Sequence[str], labels: Sequence[str], threads: int | None) -> dict[str, Scope]:
    members: dict[str, list[str]] = defaultdict(list)
    for text, label in dict.fromkeys(zip(texts, labels, strict=True)):
        members[label].append(text)
    hashes = {text: _hashes(text) for text in texts}
    everywhere = Counter(word for some in hashes.values() for word in some)
    encoder, scopes = FrozenEncoder(threads=threads), {}
    for label, own in members.items():
        sample = map(encoder.opening, own[:: -(-len(own) // SAMPLE)])
        subjects = [one["emoji"] for one in encoder.read(list(sample), {"emoji": "emoji"})]
        counts = Counter(word for text in own for word in hashes[text])
        cues = sorted(x for x, n in counts.items() if n >= max(2, OWN_WORD * everywhere[x]))
        scopes[label] = Scope(_profile(subjects), _least(subjects), cues)
    return scopes


def _profile(subjects: Sequence[Subject]) -> Subject:
    sums: dict[str, float] = defaultdict(float)
    for subject in subjects:
        for emoji, score in subject.items():
            sums[emoji] += score**0.5
    length = hypot(*sums.values())
    return {emoji: round(total / length, 3) for emoji, total in sums.items()}


def _least(subjects: Sequence[Subject]) -> float:
    """Where an emoji's texts are enough to tell, 19 in 20 new ones like them should pass."""
    if len(subjects) < ENOUGH:
        return ALIKE
    halves = subjects[::2], subjects[1::2]
    others = map(_profile, reversed(halves))
    found = (_likeness(x, other) for half, other in zip(halves, others, strict=True) for x in half)
    return min(ALIKE, sorted(found)[len(subjects) // ENOUGH])


def _likeness(subject: Subject, profile: Subject) -> float:
    return float(sum(score**0.5 * profile.get(emoji, 0) for emoji, score in subject.items()))


def _hashes(text: str) -> set[int]:
    kept = remove_stop_words(" ".join(words(text))).split()
    return {crc32(word.encode(errors="replace")) for word in kept if word != "http"}
