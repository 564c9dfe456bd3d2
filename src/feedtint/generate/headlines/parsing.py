"""A shallow reading of English: words with their senses, names and moods, clause by clause."""

from dataclasses import dataclass
from itertools import pairwise

import regex

from feedtint.cleaning.lists import sections
from feedtint.cleaning.roots import stem
from feedtint.generate.headlines.article import SENTENCE_END
from feedtint.generate.headlines.wording import entries
from feedtint.text.words import fold

_TOKEN = regex.compile(
    r"\d+(?:[.,]\d+)*|(?:n't|'(?:s|d|ll|re|ve))\b|\b(?:yet to|rule[sd] out|set to)\b"
    r"|\p{Lu}(?:\.\p{Lu}\b)+|\p{L}+?(?=n't\b)|\p{L}[\p{L}\p{M}\d]*+(?:\.\d+)?|[%$£€,;:]"
)
_SPELLINGS = {"n't": "not", "wo": "will", "'ll": "will", "ca": "can", "percent": "%", "inr": "rs"}
_LISTS = {
    name: frozenset(entries("claims", name))
    for name in ("numbers", "negations", "denials", "doubts", "futures", "joints")
}
_PASTS = frozenset(entries("english", "pasts") + entries("claims", "irregular_participles"))
CURRENCIES = frozenset(("$", "£", "€", "rs"))
BE = frozenset("is are was were be been being gets got".split())
_BEFORE_VERB = BE | frozenset("to will has have had may might could would can not".split())
_MOODS = {"negations": "no", "denials": "no", "doubts": "maybe", "futures": "later"}
_REACH = {"negations": 2, "denials": 99, "doubts": 1, "futures": 1}
"""How many content words each kind of marker colours."""
PREPOSITIONS = frozenset(entries("english", "prepositions")) - {"without"}


def root_of(word: str) -> str:
    """Snowball alone would part "sued" from "sues"."""
    return stem(word).removesuffix("e")


_SYNONYMS = [list(map(root_of, line.split())) for line in entries("claims", "synonyms")]
_SENSES = {
    word: frozenset(other for line in _SYNONYMS if word in line for other in line)
    for line in _SYNONYMS
    for word in line
}


@dataclass(slots=True)
class Word:
    text: str
    """Folded."""
    root: str
    is_name: bool
    is_number: bool
    is_content: bool
    is_verb: bool = False
    marks: str | None = None
    """The mood that it gives to what follows: no, maybe or later."""
    moods: frozenset[str] = frozenset()

    @property
    def synonyms(self) -> frozenset[str]:
        return _SENSES.get(self.root) or frozenset([self.root])

    @property
    def senses(self) -> frozenset[str]:
        """The roots that may stand for it."""
        return frozenset([self.root]) if self.is_name else self.synonyms

    @property
    def is_past(self) -> bool:
        return self.text.endswith("ed") or self.text in _PASTS


Clause = list[Word]


def read(text: str, written: str) -> list[list[Clause]]:
    """Return the clauses of each sentence. `written` shows which capitals are those of names."""
    common = frozenset(regex.findall(r"\b\p{Ll}+\b", written))
    inside = frozenset(regex.findall(r"(?<=[\w,] [\"']?)\p{Lu}\w*", written))
    return [
        _clauses(
            [
                _word(token, is_common=token.lower() in common and not (at and token in inside))
                for at, token in enumerate(_TOKEN.findall(sentence))
            ]
        )
        for sentence in SENTENCE_END.split(text.replace("per cent", "%"))
    ]


def _word(token: str, *, is_common: bool) -> Word:
    is_number = token[0].isdigit()
    text = token.replace(",", "") if is_number else fold(token).replace(".", "").replace(" ", "-")
    text = _SPELLINGS.get(text, text)
    is_stop = text in sections("stopwords.txt")["always"] and not (token.isupper() and token[1:])
    is_name = token != token.lower() and not (is_common or is_stop or text == "rs")
    kind = None if is_name else next((name for name in _MOODS if text in _LISTS[name]), None)
    is_content = token[0].isalnum() and not (is_stop or kind or text in PREPOSITIONS)
    is_number = is_number or text in _LISTS["numbers"]
    root = text if is_number else root_of(text)
    return Word(text, root, is_name, is_number, is_content, marks=kind)


def _clauses(words: list[Word]) -> list[Clause]:
    for before, word in pairwise(words):
        if before.text in ("over", "under") and (word.is_number or word.text in CURRENCIES):
            before.is_content = True
        if word.is_content and not word.is_name and not word.is_number:
            present = word.text.endswith("s") and before.is_name
            follows = before.text in _BEFORE_VERB
            word.is_verb = (
                (word.is_past and before.text not in ("the", "a", "an")) or present or follows
            )
    clauses: list[Clause] = [[]]
    for at, word in enumerate(words):
        if _starts_clause(word, clauses[-1], words[at + 1 : at + 7]):
            clauses.append([])
        clauses[-1].append(word)
    for clause in clauses:
        _colour(clause)
    return clauses


def _starts_clause(word: Word, clause: Clause, ahead: list[Word]) -> bool:
    if word.text in (";", ":"):
        return True
    if not any(one.is_verb for one in clause):
        return False
    subject = next((ahead[:at] for at, one in enumerate(ahead) if one.is_verb), [])
    has_subject = any(one.is_content for one in subject) and not any(
        one.text in (",", "which", "who", "that", "to") for one in subject
    )
    return word.text == "but" or (has_subject and word.text in _LISTS["joints"] | {"and", ","})


def _colour(clause: Clause) -> None:
    reach: dict[str, int] = {}
    for word, after in zip(clause, [*clause[1:], None], strict=False):
        if word.text == ",":
            reach = {}
        word.moods = frozenset(mood for mood, left in reach.items() if left > 0)
        if word.is_content and not word.is_name and not word.text.endswith("ly"):
            reach = {mood: left - 1 for mood, left in reach.items()}
        if word.marks and after and after.text in ("only", "just"):
            word.marks = None
        if kind := word.marks:
            word.marks = _MOODS[kind]
            reach[word.marks] = max(reach.get(word.marks, 0), _REACH[kind])
