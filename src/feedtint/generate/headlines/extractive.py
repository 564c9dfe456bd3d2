"""Makes a headline from the article's own words: the most telling clause near its start."""

from collections import Counter

import regex

from feedtint.generate.headlines.english import has_verb
from feedtint.generate.headlines.shortening import is_closed, versions
from feedtint.generate.headlines.terms import MOST_CHARACTERS, fits, terms_of, words_of
from feedtint.generate.headlines.wording import whole

SENTENCES = 8
IDEAL_WORDS = 13
_POINTER = regex.compile(rf"\W*{whole('english', 'pointers')}")
_CUT_OFF = regex.compile(r"(?:…|\.\.\.)\W*$")


def extract(sentences: list[str], language: str | None) -> str:
    """There must be a sentence."""
    terms = [terms_of(sentence) for sentence in sentences]
    counts = Counter(term for some in terms for term in some)
    scored: list[tuple[float, str]] = []
    whole_ones = [one for one in sentences if len(words_of(one)) > 3] or sentences
    for place, sentence in enumerate(whole_ones[:SENTENCES]):
        # What the article comes back to is its subject.
        weights = {term: (counts[term] - 0.7) ** 0.5 for term in terms[sentences.index(sentence)]}
        for text, cost in versions(sentence, language):
            if any(map(str.isalpha, text)) and fits(text) and is_closed(text):
                told = sum(weights.get(term, 0) for term in terms_of(text))
                cost += _awkwardness(text, sentence, language) + 0.45 * place**0.6
                scored.append((0.9 * told**0.5 / max(4, len(words_of(text))) ** 0.25 - cost, text))
    return max(scored, key=lambda one: one[0])[1] if scored else _clipped(whole_ones[0])


def _awkwardness(text: str, sentence: str, language: str | None) -> float:
    size = len(words_of(text))
    cost = 0.025 * max(0, size - IDEAL_WORDS) + 0.12 * max(0, 7 - size)
    cost += 0.5 * bool(_POINTER.match(text)) + 0.4 * (text[0] in '"“‘')
    cost += (
        0.4 * (text[-1] in "?？")
        + 0.5 * (" | " in text)
        + 0.3 * (text.count("#") + text.count("@"))
    )
    cost += 0.3 * (language == "en" and sentence[-1] != "." and size < 7 and not has_verb(text))
    return cost + 1.5 * bool(
        _CUT_OFF.search(sentence) and sentence.rstrip(".… ").endswith(text.rstrip(".… ")[-12:])
    )


def _clipped(sentence: str) -> str:
    """The last resort, which shows that it is cut."""
    ends = [word.start() for word in regex.finditer(r" |(?<=\p{Han})", sentence[:MOST_CHARACTERS])]
    cuts = (sentence[:end].rstrip(",，;: ") + "…" for end in reversed(ends) if end)
    if fits(sentence):
        return sentence
    return next(filter(fits, cuts), sentence[: MOST_CHARACTERS - 1].split(" ")[0] + "…")
