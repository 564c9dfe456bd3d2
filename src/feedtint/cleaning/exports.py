"""Undoes what data sets do to posts: escapes and tags left in, and marks split from their words."""

import json

import regex

from feedtint.formats.html_text import plain
from feedtint.text.words import STYLED

_ESCAPE = regex.compile(
    r"\\u[dD][89abAB]\p{AHex}{2}\\u[dD][c-fC-F]\p{AHex}{2}|\\u(?![dD][89a-fA-F])\p{AHex}{4}"
    r"|\\x[2-7]\p{AHex}|\\[nr\"']"
)
# The backslashes of C:\new and yes\no are meant.
_MEANT = regex.compile(r"\b[A-Za-z]:\\|^[^\\]*\w\\[nr][a-z][^\\]*$")

_SPLIT_LINK = regex.compile(
    r"https?(?: ?:)? /+(?: t(?: \.| co?\b| ?\.co\b){0,2}| \w{1,20} \. \w{2,3}\b)?"
    r"(?: /(?: [A-Za-z0-9]+)?)?(?: ?(?:…|\.\.\.))?"
)
_SPLIT_TAG = regex.compile(r"([@#]) ((?:_+ )?\w+(?: _+(?: \w+)?){0,8})")
# "@ Starbucks with mom" and "# of goals" are as their authors wrote them, so more must be amiss.
_IS_SPLIT = regex.compile(
    r"^(?:RT @ \w|@ (?:\w{11}|[A-Za-z]+\d|\w+ @ \w|_))|[@#] \w++ _|https? //"
    r"|# [A-Z][a-z]++[A-Z]|^[@#] \w.* [.,!?…]+(?!\S)"
)
_SPLIT_APOSTROPHE = regex.compile(r" (['’]) (?<=[A-Za-z]...)(?=(?:[stdm]|re|ve|ll)\b)")


def repair_export(text: str) -> str:
    r"""Decode escapes such as \u2019, and rejoin "@ name _ 1", "# tag", "don ' t" and links."""
    if "\\" in text and not _MEANT.search(text) and "\\" not in _ESCAPE.sub("", text):
        text = _ESCAPE.sub(_unescaped, text)
    if ("@ " in text or "# " in text or " //" in text) and _IS_SPLIT.search(text):
        text = _SPLIT_TAG.sub(lambda tag: tag[0].replace(" ", ""), _SPLIT_LINK.sub(_link, text))
    return _SPLIT_APOSTROPHE.sub(r"\1", text) if " ' " in text or " ’ " in text else text


def remove_html(text: str) -> str:
    """Keep only the words of a text that is HTML. "a<b" and "the <dialog> tag" stay."""
    return plain(text) if "<" in text and STYLED.search(text) else text


def _unescaped(escape: regex.Match[str]) -> str:
    if escape[0][1] == "x":
        return chr(int(escape[0][2:], 16))
    return "'" if escape[0][1] == "'" else str(json.loads(f'"{escape[0]}"'))


def _link(parts: regex.Match[str]) -> str:
    joined = parts[0].replace("t co", "t.co").replace(" ", "")
    return " " + regex.sub(r":?/+", "://", joined, count=1)
