"""Checks that a headline puts names together, and in order, as its article does."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from feedtint.generate.headlines.parsing import PREPOSITIONS, Clause, Word, root_of
from feedtint.generate.headlines.wording import entries

MAKING = frozenset(
    map(root_of, "launch unveil introduce announce release reveal tease update bring add".split())
)
OWNING = frozenset(("its", "their", "own", "his", "her"))
_RELATIONS = frozenset(entries("claims", "relations"))
_APART = _RELATIONS | PREPOSITIONS - {"of", "on", "in"} | {"that"}


def joined_names(clause: Clause, article: list[Clause]) -> Iterator[str]:
    """Two names are put together, as in "Samsung's OnePlus", only where the article joins them."""
    for at, (first, second) in enumerate(pairwise(clause)):
        if (first.is_name or first.is_number) and second.text == "'s":
            owned = list(
                takewhile(lambda word: word.is_content and not word.is_verb, clause[at + 2 :])
            )
            name = next((word for word in owned if word.is_name), None)
            if name and not _joins(first, name, article):
                yield f"owner: {first.text}'s {name.text}"
            if owned and not name and _is_anothers(first, owned[0], article):
                yield f"owner: {first.text}'s {owned[0].text}"
        is_pair = first.is_name and (second.is_name or _is_model(second, article))
        if is_pair and not _joins(first, second, article):
            yield f"name: {first.text} {second.text}"


def reversed_names(clause: Clause, article: list[Clause]) -> Iterator[str]:
    """The first name comes before another only where the article has it so, or in the other voice.

    This needs no verb to be found, so it catches swaps that `roles` cannot see.
    """
    start = next((at for at, word in enumerate(clause) if word.is_name), len(clause))
    subject = list(takewhile(lambda word: word.is_name or word.is_number, clause[start:]))
    for at in range(start + len(subject), len(clause)):
        link = [word.text for word in clause[start + len(subject) : at]]
        if not clause[at].is_name or clause[at - 1].is_name or link in (["and"], [","]):
            continue
        other = clause[at]
        owns = PREPOSITIONS.isdisjoint(link) and any(_joins(x, other, article) for x in subject)
        if owns or any(_links(word, other, article) for word in subject):
            continue
        back = [one for word in subject for one in _links(other, word, article)]
        # In "In Pune, Norvo opened a shop" the place has only moved.
        moved = any(
            one.text == other.text and before.text == link[-1] in PREPOSITIONS
            for words in article
            for before, one in pairwise(words)
        )
        if back and not moved and all(("by" in one) == ("by" in link) for one in back):
            yield f"who did what: {subject[0].text} before {other.text}"


def _links(first: Word, second: Word, article: list[Clause]) -> list[list[str]]:
    """The words between the two, wherever a clause has them in this order."""
    return [
        [word.text for word in clause[start + 1 : end]]
        for clause in article
        for start in range(len(clause))
        if clause[start].text == first.text
        for end in range(start + 1, len(clause))
        if clause[end].text == second.text
    ]


def _is_model(word: Word, article: list[Clause]) -> bool:
    """A number that is part of a name, as in "Pixel 8"."""
    pairs = (pair for clause in article for pair in pairwise(clause))
    return word.is_number and any(one.is_name and two.text == word.text for one, two in pairs)


def _joins(first: Word, second: Word, article: list[Clause]) -> bool:
    """As in "A B", "A's new B", "B from A" and "A launched B"; but not "A's rival B"."""
    for clause in article:
        for at in (at for at, word in enumerate(clause) if word.text == second.text):
            before = list(takewhile(lambda x: x.text not in _APART, clause[:at][::-1]))
            phrase = takewhile(lambda x: (x.is_content and not x.is_verb) or x.text == "'s", before)
            if any(word.text == first.text for word in phrase):
                return True
            after = takewhile(lambda x: x.text not in _RELATIONS, clause[at + 1 :])
            rest = [word.text for word in after if word.text != "the"][:5]
            if {(x, first.text) for x in ("of", "from", "by")} & set(pairwise(rest)):
                return True
            made = any(x.root in MAKING or x.text in OWNING for x in before)
            if made and not second.is_number and _subject_is(first, clause[:at]):
                return True
    return False


def _subject_is(name: Word, words: list[Word]) -> bool:
    return any(word.text == name.text for word in takewhile(lambda x: not x.is_verb, words))


def _is_anothers(owner: Word, thing: Word, article: list[Clause]) -> bool:
    """Whether the article gives the thing only to other names."""
    owners = set()
    for clause in article:
        for at in (at for at, word in enumerate(clause) if word.root == thing.root):
            names = [word.text for word in clause[:at] if word.is_name]
            if owner.text in names[-3:] or any(x.text == owner.text for x in clause[at : at + 4]):
                return False
            owners.update(names)
    return bool(owners)
