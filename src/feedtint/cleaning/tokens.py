"""Splits text into words as they were written, and drops those that say little."""

import regex

from feedtint.cleaning.addresses import EMAIL, LINK
from feedtint.cleaning.lists import sections
from feedtint.cleaning.pictures import NAME
from feedtint.text.emoji import EMOJI
from feedtint.text.posts import EMOTICON
from feedtint.text.words import fold, is_han

_LETTER = r"[[\p{L}\p{N}]--\p{Han}--\p{Devanagari}--\p{Extended_Pictographic}]"
_RUN = rf"{_LETTER}(?:(?![0-9]\ufe0f?\u20e3){_LETTER}|[\p{{M}}--[\ufe0e\ufe0f\u20e3]])*"
_HINDI = r"[\p{Devanagari}&&[\p{L}\p{N}]][[\p{Devanagari}&&[\p{L}\p{M}\p{N}]]\u200c\u200d]*"
_JOINT = r"(?:['’&-]|(?<=\d)[.,:/](?=\d)|\.(?=(?:com|org|net|gov|edu|io|js)\b)|\u200c)"
_TOKEN = regex.compile(
    # Most words are plain, and trying them first saves most of the time.
    r"[A-Za-z]++(?= |$)"
    rf"|{LINK}|{EMAIL}|{EMOJI.pattern}|(?<!\S){NAME}|{EMOTICON.pattern}"
    rf"|\p{{Han}}+|{_HINDI}(?:(?<=\d)[.,](?=\d){_HINDI})*"
    r"|(?:[A-Za-z]\.){2,}+(?![A-Za-z])|[A-Za-z](?:\.[A-Za-z])++\b|[@#$][A-Za-z_][A-Za-z0-9_]*"
    rf"|(?:(?<![\w)%-])[-+](?=\p{{Sc}}?\d))?(?:\p{{Sc}}(?=\d))?(?:(?<![\w.])\.(?=\d))?"
    rf"{_RUN}(?:{_JOINT}{_RUN})*"
    r"(?:(?<=\d)(?:[%‰℃℉\p{Sc}]|°[CF]?)(?!\d)|\+\+?(?![A-Za-z0-9])|(?<=\b[CFcf])#)?"
    r"|[\p{Sc}%]",
    regex.V1,
)
_LONGEST_STOP_WORD = 20
_POSTPOSITIONS = {"ka", "ke", "ki", "ko", "ne", "pe", "se", "mein"}
_HINGLISH_NEGATIONS = {"nahi", "nahin", "nhi"}


def words(text: str) -> list[str]:
    """Return the words, numbers, addresses and emoji of a text, without its punctuation."""
    tokens = _TOKEN.findall(text)
    if text.isascii():
        return tokens
    return [word for token in tokens for word in (_segment(token) if is_han(token) else [token])]


def split_words(text: str) -> str:
    """Drop punctuation, and put one space between words, in Chinese too."""
    return " ".join(words(text))


def remove_stop_words(text: str) -> str:
    """Drop the stop words of all four languages from text that is split. Negations stay."""
    lists = sections("stopwords.txt")
    tokens = text.split()
    keys = list(map(_key, tokens))
    present = set(keys)
    sure, doubtful = present & lists["hinglish"], present & lists["hinglish in context"]
    dropped = present & lists["always"]
    if sure or len(present & _POSTPOSITIONS) > 1 or present & _HINGLISH_NEGATIONS:
        dropped |= sure | doubtful
    acronyms = frozenset() if text.isupper() else lists["acronyms"]
    pairs = zip(tokens, keys, strict=True)
    return " ".join(token for token, key in pairs if key not in dropped or token in acronyms)


def _key(token: str) -> str:
    # Folded, the emoji ℹ️ and 🉐 would be stop words.
    if len(token) > _LONGEST_STOP_WORD or (not token.isascii() and EMOJI.match(token)):
        return token
    return fold(token)


def _segment(run: str) -> list[str]:
    import rjieba

    # The dictionary is in simplified characters, which match the traditional ones one to one.
    spans = rjieba.tokenize(fold(run), hmm=False)
    return [run[start:end] for _, start, end in spans]
