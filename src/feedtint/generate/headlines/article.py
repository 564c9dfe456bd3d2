"""Finds an article's own sentences, and the opening that the model reads."""

import re
from itertools import pairwise

import regex

from feedtint.formats.html_text import plain
from feedtint.formats.item import Item
from feedtint.formats.rows import Row, text_column
from feedtint.formats.writer import one_line
from feedtint.generate.headlines import boilerplate
from feedtint.generate.headlines.bylines import without_byline
from feedtint.generate.headlines.terms import terms_of, words_of
from feedtint.text.words import HAN, LONGEST_TEXT, STYLED, readable

ENOUGH = 1500
"""Characters of the article's own. News says what matters first."""
LONGEST_SENTENCE = 700
OPENING_WORDS = 90
SHORTEST_SENTENCE = 5

_SHORT = "Mrs?|Ms|Dr|Prof|St|Mt|Rs|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|Jr|Sr|Bros|Inc|Corp|Ltd|Co"
_INITIAL = r"\p{Lu}|\p{Devanagari}\p{M}?(?<!है|था|थी|थे|की|दी|ली)"
SENTENCE_END = regex.compile(
    rf"(?:\.(?<!\b(?:{_SHORT}|{_INITIAL}|vs?|[ap]\.m|प्रो)\.)|!(?<!Yahoo!)|\?)[\"”’)]?"
    r"\K (?=[\"“‘']?(?:[\p{L}--\p{Ll}]|i[PO]))"
    r"|[。！？।]++[\"”’」]?\K ?"
    # Scraped text may have lost the space, or its capitals.
    r"|\.(?<=\p{Ll}{3}\.)\K(?=\p{Lu}\p{Ll}++ )|\.(?<=\b\p{Ll}{3,20}\.)(?<!\betc\.|approx\.)\K ",
    regex.V1,
)
_SCRIPTS = (regex.compile(r"\p{Devanagari}"), HAN)
_WRAPPED = regex.compile(r"\n(?<=[^\n]{40}[\w,] ?\n)(?=\p{Ll}++\b)")
_MARKUP = re.compile(r"^(?:[#>*•·▪-]+ )+|\*\*|!\[[^\[\]]*\]\([^()]*\)|\[(?=…|\.{3})|(?<=…|\.)\]")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_PLAINER = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "₹": "Rs "})


def article_of(row: Row) -> str:
    """A row's article. Its title, where it has one, comes last, for want of anything better."""
    item = Item(row)
    title, text = item["title"], row.text.strip()
    if row.kind == "article":
        title, _, text = text.partition("\n\n")
    elif text == title:
        column = text_column(row.fields, "article")
        parts = (item["content"], item["summary"], str((column and row.fields[column]) or ""))
        text = max((plain(part[:LONGEST_TEXT], is_html=item.from_feed) for part in parts), key=len)
    else:
        return row.text
    return f"{text[: LONGEST_TEXT - len(title) - 2]}\n\n{title}".strip()[:LONGEST_TEXT]


def sentences_of(text: str) -> list[str]:
    """The first sentences, without bylines, adverts and notices."""
    text = plain(text) if STYLED.search(text) else text.replace("\r\n", "\n")
    doubtful: dict[str, bool] = {}
    size, announced = 0, False
    for line, following in pairwise([*_WRAPPED.sub(" ", text).splitlines(), ""]):
        line = one_line(readable(_MARKUP.sub("", _LINK.sub(r"\1", _MARKUP.sub("", line)))))
        if not line or boilerplate.is_caption(line, following):
            continue
        sentences = SENTENCE_END.split(without_byline(line[: 2 * ENOUGH]))
        for sentence in boilerplate.without_notices(sentences):
            sentence = without_byline(sentence)[:LONGEST_SENTENCE].strip()
            if any(map(str.isalpha, sentence)) and sentence not in doubtful and size < ENOUGH:
                doubtful[sentence] = announced or boilerplate.is_pitch(sentence)
                size += len(sentence)
        announced = boilerplate.announces_advert(line)
        if size >= ENOUGH:
            break
    return _in_own_script(_on_subject(doubtful))


def _in_own_script(sentences: list[str]) -> list[str]:
    """Hindi and Chinese sites often put English keywords above an article."""
    for script in _SCRIPTS:
        native = [one for one in sentences if 4 * len(script.findall(one)) > len(one)]
        if 2 * len(native) > len(sentences):
            return [one for one in sentences if script.search(one)]
    return sentences


def _on_subject(doubtful: dict[str, bool]) -> list[str]:
    """Leave out a sentence that may be an advert, unless the others speak of the same things."""
    terms = {sentence: terms_of(sentence) for sentence in doubtful}
    trusted = {term for one in doubtful if not doubtful[one] for term in terms[one]}
    if len(trusted) < SHORTEST_SENTENCE:
        return list(doubtful)
    return [
        one
        for one in doubtful
        if not doubtful[one] or len(terms[one] & trusted) > max(1, len(terms[one]) / 4)
    ]


def lead_of(sentences: list[str]) -> list[str]:
    """The sentences that a headline is written from. Menus and labels are shorter than these."""
    lead: list[str] = []
    size = 0
    for sentence in sentences:
        if size < 0.72 * OPENING_WORDS and (words := len(words_of(sentence))) >= SHORTEST_SENTENCE:
            lead.append(sentence)
            size += words
    return lead


def opening_of(sentences: list[str]) -> str:
    """The lead, in characters that T5 knows."""
    # Without a full stop, a title would run into the sentence after it.
    lead = (f"{one}." if one[-1].isalnum() else one for one in lead_of(sentences))
    return " ".join(" ".join(lead).translate(_PLAINER).split()[:OPENING_WORDS])
