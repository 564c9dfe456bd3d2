"""The words in a piece of HTML, such as a feed's summary."""

import html
import re

from feedtint.formats.writer import one_line
from feedtint.text.words import TAG

_UNSEEN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.DOTALL)
_BLOCK = re.compile(r"</?(?:p|br|div|li|tr|td|h\d|blockquote|figcaption)\b[^<>]*+>", re.I)


def plain(text: str, *, is_html: bool = True) -> str:
    """Give one paragraph a line."""
    if is_html:
        text = _UNSEEN.sub("", text)
        text = _BLOCK.sub("\n", " ".join(text.split())) if _BLOCK.search(text) else text
        text = html.unescape(TAG.sub("", re.sub(r"&#\d{9,};?", "", text)))
    return "\n".join(filter(None, map(one_line, text.splitlines())))
