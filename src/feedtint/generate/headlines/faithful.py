"""Checks that an English headline claims nothing that its article does not."""

from collections.abc import Iterator

from feedtint.generate.headlines import names, roles
from feedtint.generate.headlines.parsing import CURRENCIES, Clause, Word, read, root_of
from feedtint.generate.headlines.wording import entries

_NEUTRAL = frozenset(map(root_of, entries("claims", "neutral")))
_UNITS = frozenset(map(root_of, entries("claims", "units")))
_SCALES = frozenset(map(root_of, "thousand million billion trillion lakh crore %".split()))
NEAR = 3


class Article:
    """What an article's opening says, read once for all the headlines that are tried."""

    def __init__(self, opening: str) -> None:
        self._text = opening
        self._sentences = read(opening, opening)
        self._clauses = [clause for sentence in self._sentences for clause in sentence]
        self._words = [word for clause in self._clauses for word in clause]

    def fault(self, headline: str) -> str | None:
        """Name the first thing that the article does not support."""
        clauses = [x for sentence in read(headline, self._text) for x in sentence]
        return next(self._faults(clauses), None)

    def _faults(self, clauses: list[Clause]) -> Iterator[str]:
        words = [word for clause in clauses for word in clause]
        yield from self._new_words(words)
        yield from self._moods(words)
        for clause in clauses:
            yield from self._numbers(clause)
            yield from names.joined_names(clause, self._clauses)
            yield from roles.changed_roles(clause, self._sentences)
            yield from names.reversed_names(clause, self._clauses)

    def _new_words(self, words: list[Word]) -> Iterator[str]:
        texts = {word.text for word in self._words}
        roots = {word.root for word in self._words}
        for at, word in enumerate(words):
            if word.is_number and word.text not in texts:
                yield f"number: {word.text}"
            elif word.is_name and word.text not in texts and (at or not _is_plain(word, roots)):
                yield f"name: {word.text}"
            elif word.is_content and word.root not in _NEUTRAL and not word.synonyms & roots:
                yield f"word: {word.text}"

    def _numbers(self, clause: Clause) -> Iterator[str]:
        """A number keeps its currency and unit, and counts what it counted."""
        for at, word in enumerate(clause):
            if not word.is_number:
                continue
            currency, unit = _measure(clause, at)
            measures = [_measure(*place) for place in self._places(word)]
            if not any(
                currency in (None, other) and (unit & theirs or not (unit or theirs & _SCALES))
                for other, theirs in measures
            ):
                yield f"unit: {word.text}"
            for neighbour in _neighbours(clause, at):
                counted = [
                    {one.text for one in _numbers_by(*place)} for place in self._places(neighbour)
                ]
                if any(counted) and not any(word.text in some for some in counted):
                    beside = (_neighbours(*place) for place in self._places(word))
                    if not any(one.root in neighbour.senses for some in beside for one in some):
                        yield f"number: {word.text} {neighbour.text}"

    def _moods(self, words: list[Word]) -> Iterator[str]:
        """What is denied stays denied, and what may or will happen has not happened."""
        marked = {word.marks for word in words}
        for word, before in zip(words, [None, *words], strict=False):
            moods = [clause[at].moods for clause, at in self._places(word)]
            if not word.is_content or word.is_name or word.is_number or not moods:
                continue
            if before and before.marks == "no" and not any("no" in some for some in moods):
                yield f"negation: not {word.text}"
            if all("no" in some for some in moods) and "no" not in word.moods:
                yield f"negation: {word.text}"
            if all("maybe" in some for some in moods) and not marked & {"maybe", "no"}:
                yield f"doubt: {word.text}"
            done = word.is_verb and not word.moods and before and before.text != "to"
            if done and all("later" in some for some in moods) and not marked & {"later", "maybe"}:
                yield f"future: {word.text}"
        if "no" in marked and not any(word.marks == "no" for word in self._words):
            yield "negation"

    def _places(self, word: Word) -> list[tuple[Clause, int]]:
        """Where the word is or, failing that, its synonyms are."""
        places = [(clause, at) for clause in self._clauses for at in range(len(clause))]
        same = [(clause, at) for clause, at in places if clause[at].root == word.root]
        senses = word.senses
        return same or [(clause, at) for clause, at in places if clause[at].root in senses]


def _is_plain(first: Word, roots: set[str]) -> bool:
    """The first word has a capital whether or not it is a name."""
    return first.root in _NEUTRAL or bool((first.synonyms - {first.root}) & roots)


def _measure(clause: Clause, at: int) -> tuple[str | None, frozenset[str]]:
    before, after = clause[max(0, at - 1)], clause[min(at + 1, len(clause) - 1)]
    currency = before.text if before.text in CURRENCIES else None
    return currency, after.synonyms if after.root in _UNITS else frozenset()


def _neighbours(clause: Clause, at: int) -> list[Word]:
    """The nearest word of substance on each side, within the same item of a list."""
    found = []
    for side in (clause[:at][::-1], clause[at + 1 :]):
        for word in side[: NEAR + 1]:
            if word.text in (",", "and", "with") or word.is_number:
                break
            if word.is_content and word.root not in _UNITS and word.text not in CURRENCIES:
                found.append(word)
                break
    return found


def _numbers_by(clause: Clause, at: int) -> list[Word]:
    """The numbers that this word is the neighbour of."""
    return [
        word
        for place, word in enumerate(clause)
        if word.is_number and any(one is clause[at] for one in _neighbours(clause, place))
    ]
