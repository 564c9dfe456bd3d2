"""Decides whether two texts are copies: every difference between them must be a harmless one."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from feedtint.dedupe.gist import Gist, words_of
from feedtint.dedupe.spelling import in_chinese_word, is_respelling, is_typo, is_word, sound_alike
from feedtint.dedupe.wording import FILLERS, TELLING
from feedtint.text.words import is_devanagari, is_han

WORDS_PER_TYPO = 5
WORDS_PER_ADDITION = 25

Words = Sequence[str]


def are_copies(a: Gist, b: Gist, texts: tuple[str, str]) -> bool:
    """`texts` are the two as written, whose capitals tell names."""
    if not all(map(_agree, a.tags, b.tags)):
        return False
    if a.body == b.body or _is_start(a, b) or _is_start(b, a):
        return True
    left, right = _with_tags(a, b), _with_tags(b, a)
    size = min(len(left), len(right))
    typos, additions = 1 + size // WORDS_PER_TYPO, size // WORDS_PER_ADDITION
    for here, there in differences(left, right):
        # The side with more words comes first.
        sides = [(left, here), (right, there)]
        (long, many), (short, few) = sides if len(here) >= len(there) else sides[::-1]
        extra, other = long[many.start : many.stop], short[few.start : few.stop]
        if _is_respacing(extra, other):
            continue
        if len(extra) > len(other):
            extra = [word for word in extra if word not in FILLERS]
        if len(extra) == len(other) and not any(map(is_han, extra)):
            for x, y in zip(extra, other, strict=True):
                if x != y and not is_respelling(x, y):
                    if not is_typo(x, y, may_be_name=may_be_name((x, y), texts)):
                        return False
                    typos -= 1
        elif _is_stutter(long, many, few) or _is_chinese_slip(long, many, short, few):
            typos -= 1
        elif not other and all(_is_minor(word, texts) for word in extra):
            additions -= len(extra)
        else:
            return False
        if typos < 0 or additions < 0:
            return False
    return True


def differences(a: Words, b: Words) -> Iterator[tuple[range, range]]:
    """Yield the stretches of the two that do not match, in pairs."""
    i = j = 0
    for block in Levenshtein.editops(a, b, score_hint=8).as_matching_blocks():
        if block.size == 1 and _is_swap(a[i : i + 2], b[j : j + 2]):
            continue
        if block.a > i or block.b > j:
            yield range(i, block.a), range(j, block.b)
        i, j = block.a + block.size, block.b + block.size


def _agree(a: Words, b: Words) -> bool:
    return set(a) <= set(b) or set(b) <= set(a)


def _is_start(part: Gist, whole: Gist) -> bool:
    return part.cut and whole.body.startswith(part.body)


def _with_tags(gist: Gist, other: Gist) -> list[str]:
    """Put back the tags that the other text has as words, as in "India beat #Australia"."""
    if not gist.tags:
        return gist.body.split()
    own, theirs = gist.body.replace(" ", ""), other.body.replace(" ", "")
    opening, closing, suffix = (
        [
            word
            for words in map(words_of, tags)
            if theirs.count("".join(words)) > own.count("".join(words))
            for word in words
        ]
        for tags in gist.tags[:3]
    )
    return [*opening, *gist.body.split(), *suffix, *closing]


def _is_respacing(a: Words, b: Words) -> bool:
    """Numbers are left out: 2-1 is not 21."""
    return "".join(a) == "".join(b) and not any(word[-1].isdigit() for word in a)


def _is_swap(a: Words, b: Words) -> bool:
    return len(a) == 2 and a[0] != a[1] and a == b[::-1]


def _is_stutter(long: Words, many: range, few: range) -> bool:
    word = long[many.start]
    repeated = word in (
        *long[max(0, many.start - 1) : many.start],
        *long[many.stop : many.stop + 1],
    )
    return len(many) == 1 and not few and repeated and _is_ordinary(word) and not word[1:].isdigit()


def _is_chinese_slip(long: Words, many: range, short: Words, few: range) -> bool:
    """A slip breaks a word and makes no other. Another name or verb does not."""
    a, b = long[many.start : many.stop], short[few.start : few.stop]
    if not all(map(is_han, (*a, *b))) or TELLING.issuperset((*a, *b)):
        return False
    i, j = many.start, few.start
    if len(a) == 1 and not b:
        return in_chinese_word(long, i) and any(
            in_chinese_word(long, before) and not in_chinese_word(short, after)
            for before, after in ((i - 1, j - 1), (i + 1, j))
        )
    if _is_swap(a, b):
        return not (is_word("".join(a)) and is_word("".join(b)))
    return (
        len(a) == len(b) == 1
        and sound_alike(a[0], b[0])
        and in_chinese_word(long, i) != in_chinese_word(short, j)
    )


def _is_ordinary(word: str) -> bool:
    return word[0].isalpha() and word not in TELLING


def _is_minor(word: str, texts: tuple[str, str]) -> bool:
    return _is_ordinary(word) and is_word(word) and not may_be_name((word,), texts)


def may_be_name(words: Words, texts: tuple[str, str]) -> bool:
    """Any word may be one, unless it is seen in lower case where capitals were on offer."""
    if is_devanagari(words[0]) or is_han(words[0]):
        return True
    cased = [text for text in texts if not text.islower()]
    return bool(cased) and not any(word in text for word in words for text in cased)
