"""What makes two rows the same item. Stores hold these keys, so a change needs a new format."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from feedtint.formats.item import Item
from feedtint.formats.rows import Row
from feedtint.text.words import normalized

_TRACKING = re.compile(
    r"(?:utm_|at_|ns_|mc_|pk_|mtm_|itm_|wt[._]|_hs|mkt_)[\w.]*|[a-z]*clid|[gw]braid|igshid|_ga|_gl"
    r"|ref|ref_src|referrer|src|source|from|via|feed|feedtype|feedname|rss|cmp|cmpid|ocid|ncid|ito"
    r"|smid|smtyp|partner|emc|xtor|maca|spm|si|mod|ftag|traffic_source|campaign",
    re.IGNORECASE,
)
_LINK = re.compile(r"https?://(?:www\.)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)", re.I | re.DOTALL)
_URI = re.compile(r"(?:tag|urn|at):|[0-9a-f]{8}-[0-9a-f-]{27}$", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"\d{1,6}(?:\.0)?")


@dataclass(frozen=True, slots=True)
class Identity:
    sure: tuple[bytes, ...]
    """Any of these settles it."""
    address: bytes
    """The link or, failing that, the text and its date."""
    address_here: bytes | None
    """The address within its source, for an item with an id of its own."""

    @property
    def keys(self) -> list[bytes]:
        return [*self.sure, self.address, *filter(None, [self.address_here])]

    def among(self, known: Container[bytes]) -> bool:
        """A source that gives a known address a new id is saying that the item is new."""
        if any(key in known for key in self.sure):
            return True
        return self.address in known and not (self.address_here and self.address_here in known)


def identities(rows: Sequence[Row]) -> list[Identity]:
    """The rows are of one source. A link or id that it gives to several texts names none."""
    items = [Item(row) for row in rows]
    texts = [_words(row, item) for row, item in zip(rows, items, strict=True)]
    links = [plain_link(item["link"]) for item in items]
    ids = list(map(_own_id, rows, items, links))
    shared_links = _shared(links, texts)
    shared_ids = _shared(ids, [link or text for link, text in zip(links, texts, strict=True)])
    found = []
    for row, item, text, link, id_ in zip(rows, items, texts, links, ids, strict=True):
        source = (row.place.rpartition(", ")[0], item["source"])
        exact = (link, text, item["published"])
        id_ = "" if id_ in shared_ids else id_
        # A home page is the link of whatever has none of its own.
        specific = link not in shared_links and re.search("[/?#]", link)
        address = (link,) if specific else exact
        sure = [_key("exact", *exact, "" if link else id_)]
        if id_:
            is_global = _LINK.match(item["id"]) or _URI.match(id_)
            sure.append(_key("id", id_, *(() if is_global else source)))
        here = _key("here", *source, *address) if id_ else None
        found.append(Identity(tuple(sure), _key("address", *address), here))
    return found


def plain_link(link: str) -> str:
    """Leave out what varies between copies of one link, such as tracking parameters."""
    parts = _LINK.fullmatch(link)
    if not parts:
        return link
    host, path, query, fragment = parts.groups()
    query, fragment = (
        "&".join(sorted(one for one in part.split("&") if one and not _tracks(one)))
        for part in (query, fragment)
    )
    ending = f"{'?' if query else ''}{query}{'#' if fragment else ''}{fragment}"
    return unquote(f"{host.lower()}{path.rstrip('/')}{ending}")


def _tracks(parameter: str) -> bool:
    return bool(_TRACKING.fullmatch(parameter.partition("=")[0]))


def _own_id(row: Row, item: Item, link: str) -> str:
    """Not the link again, nor a file's name or a row's number, which tomorrow name another."""
    id_ = plain_link(item["id"])
    if item["id"] == row.place or (link and link in (id_, id_.partition("#")[0])):
        return ""
    return "" if not item.from_feed and _ROW_NUMBER.fullmatch(id_) else id_


def _words(row: Row, item: Item) -> str:
    title = item["title"] if item["link"] else ""
    text = title or row.text or item["summary"] or item["content"] or repr(row.fields)
    return " ".join(normalized("NFKC", text).casefold().split())


def _shared(names: Sequence[str], meanings: Sequence[str]) -> set[str]:
    found = defaultdict(set)
    for name, meaning in zip(names, meanings, strict=True):
        found[name].add(meaning)
    return {name for name in found if len(found[name]) > 1}


def _key(*parts: str) -> bytes:
    data = "\0".join(parts).encode(errors="surrogatepass")
    return hashlib.blake2b(data, digest_size=12).digest()
