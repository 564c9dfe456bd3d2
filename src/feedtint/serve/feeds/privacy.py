"""Keeps a source's address, which is often its password, out of what is served and logged."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote, urlsplit

HIDDEN = "hidden"
SHORTEST_SECRET = 8
OWN_KEYS = ("feed_url", "next_url", "hubs")
"""A JSON Feed's links to itself."""
_OWN_LINKS = re.compile(
    r"<(?:\w++:)?link\b(?=[^<>]*?\srel\s*+=\s*+[\"'](?:self|hub|current|first|last|next|prev))"
    r"[^<>]*+(?:(?<=/)>|>\s*+</(?:\w++:)?link>)"
    r"|<itunes:new-feed-url>[^<]*+</itunes:new-feed-url>",
    re.IGNORECASE,
)
_CREDENTIAL = re.compile(r"token|key$|secret|auth(?!or)|pass|sig|session", re.IGNORECASE)
# A long run of letters and digits, or a UUID: not the words and dates of a public address.
_KEY = re.compile(r"(?=.*\d)(?=.*[a-z]).*(?:[a-z\d]{16}|-[a-f\d]{4}-[a-f\d]{12}).*", re.IGNORECASE)
_ESCAPED = {"/": r"\\?/", "&": r"(?:&(?:amp;|#0*38;)*|\\u0026)"}


def without_addresses(message: str) -> str:
    return re.sub(r"(?<!\S)\S*://\S*", "its address", message)


def without_secrets(document: str, addresses: Iterable[str]) -> str:
    """Take out a feed's links to itself, and blank its address and the keys in that address.

    Those links would also lead a reader back to the source, whose items have no emoji.
    """
    document = _OWN_LINKS.sub("", document)
    patterns = sorted({one for address in addresses for one in _secrets(address)}, key=len)
    return re.sub("|".join(reversed(patterns)), HIDDEN, document) if patterns else document


def _secrets(address: str) -> Iterator[str]:
    parts = urlsplit(address)
    rest = parts.path.lstrip("/") + f"?{parts.query}" * bool(parts.query)
    if rest:
        # The site stays, and so does a longer address that only starts like this one.
        site = re.escape(parts.netloc.rpartition("@")[2])
        yield rf"(?:(?<={site}/)|(?<={site}\\/)|(?<=[\"'>]/)){_spelled(rest)}(?![\w/.%=?-])"
    values = [parts.password or parts.username or ""]
    values += filter(_KEY.fullmatch, re.split("[/.]", parts.path))
    for name, _, value in (pair.rpartition("=") for pair in parts.query.split("&")):
        if _CREDENTIAL.search(name) or (_KEY.fullmatch(value) and not name.lower().endswith("id")):
            values.append(value)
    for value in {*values, *map(unquote, values)}:
        if len(value) >= SHORTEST_SECRET:
            # One with no digit may be a plain word, which a title can hold too.
            yield ("" if re.search(r"\d", value) else "(?<=[=:])") + _spelled(value)


def _spelled(text: str) -> str:
    """A pattern for the text as XML or JSON may escape it."""
    return "".join(_ESCAPED.get(one, re.escape(one)) for one in text)
