"""Character references, such as `&amp;` and `&#8217;`."""

import html
import re
from html.entities import html5

_REFERENCE = re.compile(r"&(?:#\d{1,8}|#[xX][0-9a-fA-F]{1,8}|(\w{1,32}));")


def unescape(text: str) -> str:
    """Unlike in HTML, a reference needs its semicolon, or `?a=1&copy=2` would be spoilt."""
    return _REFERENCE.sub(
        lambda match: html5.get(f"{match[1]};", match[0]) if match[1] else html.unescape(match[0]),
        text,
    )
