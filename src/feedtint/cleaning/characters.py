"""Steps that give each character one spelling, or remove those that only decorate."""

import unicodedata

import regex

from feedtint.cleaning.addresses import LINK, sparing_addresses
from feedtint.cleaning.gaps import cut
from feedtint.text.emoji import EMOJI
from feedtint.text.references import unescape
from feedtint.text.words import normalized

_SPARING_EMOJI = rf"(?:{EMOJI.pattern})(*SKIP)(*FAIL)|"
# Full NFKC would also turn 10² into 102, and ™️ into TM.
_STYLED = regex.compile(r"[\U0001d400-\U0001d7ff０-９Ａ-Ｚａ-ｚ＃＄％＆＋＠＿ﬀ-ﬆ]+|(?<=\d)．(?=\d)")
_UNSEEN = r"[\p{Cf}\ufe00-\ufe0f\ufffc]"
_ANY_UNSEEN = regex.compile(_UNSEEN)
# Joiners are part of the spelling in Persian and in several Indian scripts, though not in Hindi.
_INVISIBLE = regex.compile(
    rf"{_SPARING_EMOJI}(?<=[\p{{L}}\p{{M}}])(?<![\p{{Latin}}\p{{Han}}\p{{Devanagari}}\p{{Inherited}}])"
    rf"[\u200c\u200d](*SKIP)(*FAIL)|{_UNSEEN}"
)
_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_VARIANT = regex.compile(r"[‘’‚‛ʼ′“”„‟″«»‐‑‒–−⁄]|(?<=[A-Za-z])[`´](?=(?:[stdm]|re|ve|ll)\b)")
_PLAIN = {
    variant: plain
    for plain, variants in {"'": "‘’‚‛ʼ′`´", '"': "“”„‟″«»", "-": "‐‑‒–−", "/": "⁄"}.items()
    for variant in variants
}
_LONG_DASH = regex.compile(r" ?[—―]+ ?")
_ELLIPSIS = regex.compile(r"…+")
_SYMBOL = regex.compile(
    rf"(?:{LINK})(*SKIP)(*FAIL)|{_SPARING_EMOJI}"
    rf"(?![°℃℉№])[\p{{So}}\p{{Co}}•‣⁃†‡¶←-⇿⟰-⟿⤀-⥿■-◿|¦]\ufe0e?"
    # Beside a digit these are arithmetic: 2*3, 10^6, ~5.
    r"|(?<![\d*^~])[*^~]++(?!\d)"
)


def normalize(text: str) -> str:
    """Decode `&amp;` and the like, write styled letters plainly, and drop invisible characters."""
    text = _CONTROL.sub(" ", unescape(text))
    if text.isascii():
        return text
    text = _STYLED.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    if _ANY_UNSEEN.search(text):
        text = _INVISIBLE.sub("", text)
    return normalized("NFC", text)


def plain_punctuation(text: str) -> str:
    """Write quotes, dashes and ellipses in ASCII. Hindi and Chinese keep their own stops."""
    if text.isascii() and "`" not in text:
        return text
    text = _VARIANT.sub(lambda match: _PLAIN[match[0]], text)
    return _ELLIPSIS.sub("...", _LONG_DASH.sub(" - ", text))


def remove_symbols(text: str) -> str:
    """Remove bullets, arrows, stars and ™. Emoji, money, degrees and arithmetic stay."""
    return cut(_SYMBOL, text)


@sparing_addresses
def lowercase(text: str) -> str:
    """Lower the case of all but links and e-mail addresses."""
    # str.lower would turn the emoji Ⓜ️ into a circled letter.
    return "Ⓜ".join(part.lower() for part in text.split("Ⓜ"))


def tidy_spaces(text: str) -> str:
    """Put the text on one line, with single spaces."""
    return " ".join(text.split())
