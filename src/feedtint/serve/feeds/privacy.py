"""Keeps a source's address, which is often its password, out of what is served and logged."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote, urlsplit

HIDDEN = "hidden"
SHORTEST_SECRET = 8
OWN_KEYS = ("feed_url", "next_url", "hubs")
"""A JSON Feed's links to itself."""
_OWN_LINKS = re.compile(
    r"<(?:\w++:)?link\b"
    r"(?=[^<>]*?\srel\s*+=\s*+[\"'](?:self|hub|current|first|last|next|prev|previous)\b)"
    r"[^<>]*+(?:(?<=/)>|>\s*+</(?:\w++:)?link>)"
    r"|<itunes:new-feed-url>[^<]*+</itunes:new-feed-url>",
    re.IGNORECASE,
)
_ITEMS = re.compile(r'<(?:\w++:)?(?:item|entry)[\s>]|"items": \[|\Z', re.IGNORECASE)
# Only its name marks a key: a long id in an address is as likely to be a public podcast's.
_CREDENTIAL = re.compile(
    r"[^=]*(?:token|secret|passw|auth(?!or))[^=]*=.*|(?:pass|sig|signature)=.*|[^=]*key=.*\d.*",
    re.IGNORECASE,
)
_ESCAPED = {"/": r"\\?/", "&": r"(?:&(?:amp;|#0*38;)*|\\u0026)"}


def without_addresses(message: str) -> str:
    return re.sub(r"(?<!\S)\S*://\S*", "its address", message)


def without_secrets(document: str, addresses: Sequence[str], *, shared: bool) -> str:
    """Take out a feed's links to itself, cut its address down to its site, and blank its keys.

    Those links would also lead a reader back to the source, whose items have no emoji. An item's
    links may not open without the key, so they keep it unless the feed is `shared` with others.
    """
    document = _OWN_LINKS.sub("", document)
    for address in addresses:
        document = _without_address(document, address)
    end = len(document) if shared else next(_ITEMS.finditer(document)).start()
    part = document[:end]
    for key in sorted({key for one in addresses for key in _keys(one)}, key=len, reverse=True):
        # One with no digit may be a plain word, which a title can hold too.
        before = "" if re.search(r"\d", key) else "(?<=[=:])"
        part = re.sub(before + _spelled(key), HIDDEN, part)
    return part + document[end:]


def _without_address(document: str, address: str) -> str:
    parts = urlsplit(address)
    if not (rest := parts.path.lstrip("/") + f"?{parts.query}" * bool(parts.query)):
        return document
    site = re.escape(parts.netloc.rpartition("@")[2])
    start = rf"(?:(?<={site}/)|(?<={site}\\/)|(?<=[\"'>]/))"
    # A longer address that only starts like this one stays.
    return re.sub(rf"{start}{_spelled(rest)}(?![\w/.%=?-]|{_ESCAPED['&']}[\w-]++=)", "", document)


def _keys(address: str) -> Iterator[str]:
    parts = urlsplit(address)
    pairs = filter(_CREDENTIAL.fullmatch, parts.query.split("&"))
    for key in (parts.password or parts.username or "", *(x.partition("=")[2] for x in pairs)):
        yield from (one for one in (key, unquote(key)) if len(one) >= SHORTEST_SECRET)


def _spelled(text: str) -> str:
    """A pattern for the text as XML or JSON may escape it."""
    return "".join(_ESCAPED.get(one, re.escape(one)) for one in text)
