"""Checks that a headline keeps who did what, and whose thing is whose."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from feedtint.generate.headlines.parsing import BE, Clause, Word, root_of

Sentence = list[Clause]
_MAKING = frozenset(
    map(root_of, "launch unveil introduce announce release update bring add expand".split())
)
_OWNING = frozenset(("its", "their", "own", "his", "her"))
_POINTERS = _OWNING | {"it", "he", "she", "they", "company", "firm", "maker", "giant", "brand"}


class Event(NamedTuple):
    verb: Word
    doers: list[Word]
    done_to: list[Word]
    direct: list[Word]
    """The names right after the verb."""
    is_passive: bool


def joined_names(clause: Clause, article: list[Sentence]) -> Iterator[str]:
    """Two names are put together, as in "Samsung's OnePlus", only where the article joins them."""
    for at, (first, second) in enumerate(pairwise(clause)):
        if first.is_name and second.text == "'s":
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


def _is_model(word: Word, article: list[Sentence]) -> bool:
    """A number that is part of a name, as in "Pixel 8"."""
    pairs = (pair for sentence in article for clause in sentence for pair in pairwise(clause))
    return word.is_number and any(one.is_name and two.text == word.text for one, two in pairs)


def _joins(first: Word, second: Word, article: list[Sentence]) -> bool:
    for clause in (clause for sentence in article for clause in sentence):
        for at in (at for at, word in enumerate(clause) if word.text == second.text):
            before, after = clause[:at][::-1], clause[at + 1 :]
            phrase = takewhile(lambda x: (x.is_content and not x.is_verb) or x.text == "'s", before)
            if any(word.text == first.text for word in phrase):
                return True
            rest = [word.text for word in after if word.text != "the"][:5]
            if any(
                pair in [(x, first.text) for x in ("of", "from", "by")] for pair in pairwise(rest)
            ):
                return True
            made = any(x.root in _MAKING or x.text in _OWNING for x in before)
            if made and not second.is_number and _subject_is(first, clause[:at]):
                return True
    return False


def _subject_is(name: Word, words: list[Word]) -> bool:
    return any(word.text == name.text for word in takewhile(lambda x: not x.is_verb, words))


def _is_anothers(owner: Word, thing: Word, article: list[Sentence]) -> bool:
    """Whether the article gives the thing only to other names."""
    owners = set()
    for clause in (clause for sentence in article for clause in sentence):
        for at in (at for at, word in enumerate(clause) if word.root == thing.root):
            names = [word.text for word in clause[:at] if word.is_name]
            if owner.text in names[-3:] or any(x.text == owner.text for x in clause[at : at + 4]):
                return False
            owners.update(names)
    return bool(owners)


def changed_roles(clause: Clause, article: list[Sentence]) -> Iterator[str]:
    for claim in _events([clause], is_headline=True):
        same = [x for one in article for x in _events(one) if x.verb.root in claim.verb.senses]
        if same and not any(_agrees(claim, event) for event in same):
            yield f"who did what: {claim.verb.text}"


def _events(sentence: Sentence, *, is_headline: bool = False) -> Iterator[Event]:
    for number, clause in enumerate(sentence):
        for at, verb in enumerate(clause):
            # A headline's verb may have no mark on it, as in "Police arrest mayor".
            if not verb.is_verb and not (at and verb.is_content and not verb.is_name):
                continue
            before, after = _subject(sentence[: number + 1], at), clause[at + 1 :]
            by = next((place for place, word in enumerate(after[:6]) if word.text == "by"), None)
            has_object = bool(after) and (
                after[0].is_content or after[0].text in ("the", "a", "an")
            )
            helped = any(word.text in BE for word in clause[max(0, at - 2) : at])
            if verb.is_past and (helped or by == 0 or (is_headline and not has_object)):
                yield Event(verb, [] if by is None else _content(after[by:][:6]), before, [], True)
            else:
                direct = takewhile(lambda word: word.is_content or word.text == "the", after)
                names = [word for word in direct if word.is_name]
                yield Event(verb, before, _content(after), names, False)


def _subject(clauses: Sentence, at: int) -> list[Word]:
    """The words that the verb at this place in the last clause may belong to."""
    words = clauses[-1][:at]
    verbs = [place for place, word in enumerate(words) if word.is_verb]
    # In "A said B bought C" the buyer is B, and in "A sued B and left" it is A who left.
    if verbs and at and words[-1].text not in ("to", "and"):
        inner = words[verbs[-1] + 1 :]
        if words[verbs[-1]].root in ("said", "say") and not any(x.text in _POINTERS for x in inner):
            return _content(inner)
    if verbs and words[-1].text == "and":
        words = words[: verbs[0]]
    if len(clauses) > 1 and (not _content(words) or any(x.text in _POINTERS for x in words)):
        words = [word for clause in clauses[:-1] for word in clause] + words
    return _content(words)


def _content(words: list[Word]) -> list[Word]:
    return [word for word in words if word.is_content and not word.is_verb]


def _agrees(claim: Event, event: Event) -> bool:
    doers, done_to = _roots(claim.doers), _roots(claim.done_to)
    their_doers, their_done_to = _roots(event.doers), _roots(event.done_to)
    if not (claim.verb.is_verb or event.verb.is_verb):
        return True
    wrong_doer = doers & their_done_to and not doers & their_doers
    wrong_object = (done_to - their_done_to) & their_doers
    if wrong_doer and (wrong_object or claim.direct):
        return False
    # "Prices increased" only looks passive, and "the phone launches" only looks active.
    if (
        not doers
        and wrong_object
        and not done_to & their_done_to
        and (event.direct or event.is_passive)
    ):
        return False
    if wrong_doer and _names(event.doers) and claim.verb.root not in _MAKING and event.is_passive:
        return False
    names, their_names = _names(claim.doers), _names(event.doers)
    other_doer = names and their_names and not doers & their_doers and not wrong_doer
    if other_doer and not any(word.text in _POINTERS for word in event.doers):
        return False
    named = _roots(claim.direct)
    return not (named and event.direct and not named & (their_done_to | their_doers))


def _roots(words: list[Word]) -> set[str]:
    return {word.root for word in words}


def _names(words: list[Word]) -> set[str]:
    return {word.root for word in words if word.is_name}
