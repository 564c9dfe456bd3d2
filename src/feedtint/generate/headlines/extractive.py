"""Makes a headline from the article's own words: the most telling clause near its start."""

import regex

from feedtint.generate.headlines.english import has_verb
from feedtint.generate.headlines.shortening import is_closed, tidied, versions
from feedtint.generate.headlines.terms import MOST_CHARACTERS, fits, interest, term_counts, words_of
from feedtint.generate.headlines.wording import whole

SENTENCES = 8
IDEAL_WORDS = 13
_FLAWS = {
    regex.compile(rf"^\W*{whole('english', 'pointers')}"): 0.5,
    regex.compile(r'^["“‘]'): 0.4,
    regex.compile(r"[?？]$"): 0.4,
    regex.compile(r" \| |[#@]\w"): 0.5,
}
_LEADS_ON = regex.compile(rf" (?:{whole('english', 'prepositions')}|the|an?|and|or)…")
_CUT_OFF = regex.compile(r"(\S+?) ?(?:…|\.\.\.)\W*$")


def extract(sentences: list[str], language: str | None) -> str:
    """There must be a sentence."""
    counts = term_counts(sentences)
    scores: dict[str, float] = {}
    choice = [one for one in sentences if len(words_of(one)) > 3] or sentences
    for place, sentence in enumerate(choice[:SENTENCES]):
        for text, cost in versions(sentence, language):
            text = tidied(text)
            if any(map(str.isalpha, text)) and fits(text) and is_closed(text):
                cost += _awkwardness(text, sentence, language) + 0.45 * place**0.6
                scores.setdefault(text, interest(text, counts) - cost)
    return max(scores, key=scores.__getitem__) if scores else _clipped(choice[0])


def _awkwardness(text: str, sentence: str, language: str | None) -> float:
    size = len(words_of(text))
    is_label = language == "en" and sentence[-1] != "." and size < 7 and not has_verb(text)
    # A feed's summary often stops in the middle of a sentence.
    last = _CUT_OFF.search(sentence[-40:])
    is_cut_off = bool(last and last[1] in text[-40:].rstrip("…").split()[-1:])
    cost = 0.025 * max(0, size - IDEAL_WORDS) + 0.12 * max(0, 7 - size)
    cost += sum(weight for flaw, weight in _FLAWS.items() if flaw.search(text))
    return cost + 0.3 * is_label + 1.5 * is_cut_off


def _clipped(sentence: str) -> str:
    """The last resort, which shows that it is cut."""
    ends = [word.start() for word in regex.finditer(r" |(?<=\p{Han})", sentence[:MOST_CHARACTERS])]
    cuts = (sentence[:end].rstrip(",，;: ") + "…" for end in reversed(ends) if end)
    if fits(sentence):
        return sentence
    usable = (cut for cut in cuts if fits(cut) and not _LEADS_ON.search(cut))
    return next(usable, sentence[: MOST_CHARACTERS - 1].split(" ")[0] + "…")
