"""Checks that a headline keeps who did what."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from feedtint.generate.headlines.names import MAKING, OWNING
from feedtint.generate.headlines.parsing import BE, PREPOSITIONS, Clause, Word

Sentence = list[Clause]
_POINTERS = OWNING | {"it", "he", "she", "they", "company", "firm", "maker", "giant", "brand"}


class Event(NamedTuple):
    verb: Word
    doers: list[Word]
    done_to: list[Word]
    direct: list[Word]
    """The names right after the verb."""
    is_passive: bool


def changed_roles(clause: Clause, article: list[Sentence]) -> Iterator[str]:
    events = [event for sentence in article for event in _events(sentence)]
    for claim in _events([clause], is_headline=True):
        same = [event for event in events if event.verb.root in claim.verb.senses]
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
                agent = [] if by is None else after[by + 1 :][:5]
                doers = _content(list(takewhile(lambda x: x.text not in PREPOSITIONS, agent)))
                yield Event(verb, doers, before, [], True)
            else:
                direct = takewhile(lambda word: word.is_content or word.text == "the", after)
                names = [word for word in direct if word.is_name]
                yield Event(verb, before, _content(after), names, False)


def _subject(clauses: Sentence, at: int) -> list[Word]:
    """The words that the verb at this place in the last clause may belong to."""
    words = _without_asides(clauses[-1][:at])
    verbs = [place for place, word in enumerate(words) if word.is_verb]
    # In "A said B bought C" the buyer is B, and in "A sued B and left" it is A who left.
    if verbs and words[-1].text not in ("to", "and"):
        inner = words[verbs[-1] + 1 :]
        if words[verbs[-1]].root in ("said", "say") and not any(x.text in _POINTERS for x in inner):
            return _content(inner)
    if verbs and words[-1].text == "and":
        words = words[: verbs[0]]
    if len(clauses) > 1 and (not _content(words) or any(x.text in _POINTERS for x in words)):
        words = [word for clause in clauses[:-1] for word in clause] + words
    return _content(words)


def _without_asides(words: list[Word]) -> list[Word]:
    """Kivo is no doer in "After Kivo's plea, Norvo" or in "Norvo, which owns Kivo,"."""
    commas = [at for at, word in enumerate(words) if word.text == ","]
    if len(commas) > 1 and commas[-1] == len(words) - 1:
        if words[commas[-2] + 1].text in ("which", "who", "whose"):
            return _without_asides(words[: commas[-2]])
    elif commas and words[0].text in PREPOSITIONS:
        rest = words[commas[0] + 1 :]
        if _names(rest):
            return rest
    return words


def _content(words: list[Word]) -> list[Word]:
    return [word for word in words if word.is_content and not word.is_verb]


def _agrees(claim: Event, event: Event) -> bool:
    if not (claim.verb.is_verb or event.verb.is_verb):
        return True
    their_doers, their_done_to = _roots(event.doers), _roots(event.done_to)
    # A word that is on both sides, as in "Norvo India sued Zentra India", tells nothing.
    shared = their_doers & their_done_to
    doers, done_to = _roots(claim.doers) - shared, _roots(claim.done_to) - shared
    wrong_doer = doers & their_done_to and not doers & their_doers
    wrong_object = done_to & their_doers
    if wrong_doer:
        # "The phone launches" only looks active.
        by_name = event.is_passive and _names(event.doers) and claim.verb.root not in MAKING
        return not (wrong_object or claim.direct or by_name)
    if not claim.doers and wrong_object and not done_to & their_done_to:
        # "Prices increased" only looks passive.
        return not (event.direct or event.is_passive)
    both_named = _names(claim.doers) and _names(event.doers)
    is_vague = any(word.text in _POINTERS for word in event.doers)
    if both_named and not is_vague and not _roots(claim.doers) & their_doers:
        return False
    named = _roots(claim.direct)
    return not (named and event.direct and not named & (their_done_to | their_doers))


def _roots(words: list[Word]) -> set[str]:
    return {word.root for word in words}


def _names(words: list[Word]) -> set[str]:
    return {word.root for word in words if word.is_name}
