"""Finds the words of a text, tags them, and puts the new spellings in their places."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from feedtint.hinglish import weights
from feedtint.hinglish.tagger import key_of
from feedtint.text.emoji import EMOJI
from feedtint.text.posts import EMOTICON
from feedtint.text.words import is_devanagari

LONGEST_WORD = 30
_PIECE = regex.compile(
    # Nearly every word matches the first branch, which is there for speed.
    r"(?P<roman>(?![xX]D\b)[A-Za-z]++)(?=[ ,!?]|$)"
    rf"|(?P<sign>{EMOJI.pattern}|{EMOTICON.pattern}|&#?\w{{1,32}};|</?[A-Za-z][^<>]{{0,200}}>)"
    r"|(?P<address>(?i:https?://|www\.)[!-~]+|[@#]\w+(?:\.\w+)*|[\w.+-]{1,64}+@\w[\w.-]*"
    r"|[A-Za-z0-9-]{1,63}+(?:\.[a-z]{2,3})?\.(?:com|org|net|in|co|io|ly|pdf|jpg|png)\b(?:/[!-~]*)?)"
    r"|(?P<roman>[A-Za-z]++(?:['’][A-Za-z]++)?+)(?![\p{Latin}\d_\u0300-\u036f])"
    r"|(?P<latin>[\p{Latin}\d_\u0300-\u036f]+)"
    r"|[\w--\p{Latin}--\p{Variation_Selector}]+",
    regex.V1,
)
_CLAUSE_END = re.compile(r"[.!?,:;।\n]")


class Word(NamedTuple):
    text: str
    language: str
    """`en`, `hi` (in either script), or `other`: a number, handle, hashtag, link, other script."""
    start: int
    end: int


def tag_words(text: str, *, all_hindi: bool = False) -> list[Word]:
    """Return each word with its language. Punctuation and emoji are not words."""
    pieces = [piece for piece in _PIECE.finditer(text) if piece.lastgroup != "sign"]
    roman = [piece[0] for piece in pieces if _is_roman(piece)]
    hindi = iter([True] * len(roman) if all_hindi else weights.tagger()(roman))
    return [
        Word(
            piece[0],
            ("hi" if next(hindi) else "en") if _is_roman(piece) else _by_script(piece),
            *piece.span(),
        )
        for piece in pieces
    ]


def transliterate(text: str, *, all_hindi: bool = False) -> str:
    """Write the Hindi words in Devanagari, and leave every other character as it is.

    With `all_hindi`, every word in Roman letters is taken as Hindi.
    """
    return respell(text, tag_words(text, all_hindi=all_hindi))


def respell(text: str, words: Sequence[Word]) -> str:
    """As `transliterate`, for a caller that has the text's words already."""
    parts: list[str] = []
    done = 0
    for clause in _clauses(text, words):
        roman = [
            key_of(word.text).replace("'", "")
            if word.language == "hi" and word.text[0].isascii()
            else None
            for word in clause
        ]
        if any(roman):
            for word, native in zip(clause, weights.devanagari()(roman), strict=True):
                if native:
                    parts += text[done : word.start], native
                    done = word.end
    return "".join(parts) + text[done:]


def _is_roman(piece: regex.Match[str]) -> bool:
    return piece.lastgroup == "roman" and len(piece[0]) <= LONGEST_WORD


def _by_script(piece: regex.Match[str]) -> str:
    if piece.lastgroup == "latin" and any(map(str.isalpha, piece[0])):
        return "en"
    return "hi" if is_devanagari(piece[0]) and piece[0][0].isalpha() else "other"


def _clauses(text: str, words: Sequence[Word]) -> Iterator[list[Word]]:
    clause: list[Word] = []
    for word in words:
        if clause and _CLAUSE_END.search(text, clause[-1].end, word.start):
            yield clause
            clause = []
        clause.append(word)
    yield clause
