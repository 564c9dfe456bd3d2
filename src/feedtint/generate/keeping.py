"""Takes out of a text what translation must not touch, and puts it back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

from feedtint.cleaning.addresses import EMAIL, LINK
from feedtint.text.emoji import EMOJI
from feedtint.text.posts import EMOTICON
from feedtint.text.words import TAG, fold
from feedtint.tint import Brand

SLOT = "\ufffc"
"""Stands in a text for one thing that is kept."""
NATIVE = regex.compile(r"[\p{Han}\u0900-\u0963\u0971-\u097f]+")
# Chinese follows a Roman tag with no space, and closes its own hashtags with a second #.
_TAG = (
    r"[#＃](?=[^#＃\s]{0,40}\p{Han})[^#＃\s，。！？]{1,40}[#＃](?![A-Za-z])"
    r"|[@#＠＃]\p{Han}[\w-]*"
    r"|[#＃](?:(?!https?://|pic\.twitter\.com/)[^\W\p{Han}])+"
    r"|[@＠][^\W\p{Han}]+(?:\.[a-z\d_]+)*(?:@[a-z\d.-]+[a-z])?"
)
_SITE = r"(?<![A-Za-z\d.-])(?:[A-Za-z\d-]{1,63}+\.){1,3}(?:com|org|net|in|cn|io)(?![A-Za-z\d])"
_SIGN = regex.compile(
    rf"(?:{EMOJI.pattern})+|{LINK}|{EMAIL}|{_SITE}|{_TAG}|{EMOTICON.pattern}|{TAG.pattern}|{SLOT}"
)
# The catalogue knows these only as their makers, and an iPhone 15 is no Apple 15.
_PRODUCTS = {
    fold(alias): english
    for english, *aliases in map(
        str.split,
        "iPhone आईफोन आइफोन 苹果手机 爱疯, iPad आईपैड, MacBook मैकबुक, Redmi रेडमी 红米, Mi एमआई, "
        "Galaxy गैलेक्सी गेलेक्सी गैलक्सी 盖乐世, Pixel पिक्सल पिक्सेल, Nexus नेक्सस, HarmonyOS 鸿蒙, "
        "Narzo नारजो, Moto मोटो, Lumia लूमिया, Xperia एक्सपीरिया, Zenfone जेनफोन, Nubia 努比亚, "
        "RedMagic 红魔, phone 手机 फोन".split(","),
    )
    for alias in aliases
}
_PRODUCT = regex.compile(r"(?<![\u0900-\u097f])\L<names>(?![\u0900-\u097f])", names=_PRODUCTS)


class Kept(NamedTuple):
    text: str
    is_name: bool = False


class Masked(NamedTuple):
    text: str
    kept: Sequence[Kept]
    """One for each slot, in order."""

    def split(self, cuts: Iterable[int]) -> list["Masked"]:
        """Cut before each of these rising offsets."""
        parts, start, used = [], 0, 0
        for end in (*cuts, len(self.text)):
            count = self.text.count(SLOT, start, end)
            parts.append(Masked(self.text[start:end], self.kept[used : used + count]))
            start, used = end, used + count
        return parts

    def filled(self, fillers: Iterable[str] | None = None) -> str:
        """Put back what was kept, or these in its place."""
        after = [*((x.text for x in self.kept) if fillers is None else fillers), ""]
        return "".join(a + b for a, b in zip(self.text.split(SLOT), after, strict=True))

    def plain(self) -> str:
        """The words alone, at the same offsets."""
        return self.text.replace(SLOT, " ")


def mask_signs(text: str) -> Masked:
    """Take out emoji, emoticons, links, addresses, handles, hashtags and markup."""
    return Masked(_SIGN.sub(SLOT, text), [Kept(sign[0]) for sign in _SIGN.finditer(text)])


def mask_brands(sentence: Masked, brands: Iterable[Brand]) -> Masked:
    """Take out the mentions too, as they are written in English."""
    mentions = sorted((x.start, x.end, brand.name) for brand in brands for x in brand.mentions)
    parts = sentence.split(edge for start, end, _ in mentions for edge in (start, end))
    for index, (*_, name) in zip(range(1, len(parts), 2), mentions, strict=True):
        # A name of two words may have an emoji between them.
        names = [Kept(_in_english(parts[index].plain(), name), True), *parts[index].kept]
        parts[index] = Masked(SLOT * len(names), names)
    return Masked("".join(x.text for x in parts), [one for x in parts for one in x.kept])


def _in_english(mention: str, name: str) -> str:
    if not NATIVE.search(mention):
        return mention
    spelt = NATIVE.sub(
        lambda run: _PRODUCT.sub(lambda alias: f" {_PRODUCTS[alias[0]]} ", fold(run[0])), mention
    )
    words = [name if NATIVE.search(word) else word for word in spelt.split()]
    return " ".join(dict.fromkeys(words))
