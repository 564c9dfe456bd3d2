"""A forgiving XML reader that remembers where everything stands.

Real feeds are often not well formed, and writing one back unchanged needs each title's offsets;
no XML library gives both. It knows only HTML's named entities and ignores a DTD, so an entity
cannot open a file, reach the network or expand.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from feedtint.errors import FeedtintError
from feedtint.text.references import unescape

DEEPEST = 200
MOST_TAGS = 2_000_000
# An unclosed construct runs to the end, so that no search is repeated.
_TOKEN = re.compile(
    r"<!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z)"
    r"|<!--.*?(?:-->|\Z)"
    r"|<\?.*?(?:\?>|\Z)"
    r"""|<![A-Za-z](?:[^"'>\[]++|"[^"]*+"?|'[^']*+'?)*+[>\[]?"""
    r"""|<(?P<close>/)?(?P<name>[^\W\d][\w:.-]*+)(?P<rest>(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_NEVER_CLOSED = {"br", "hr", "img"}


@dataclass(slots=True)
class Text:
    start: int
    raw: str
    cdata: bool


@dataclass(slots=True)
class Element:
    name: str
    """In lower case, with its prefix."""
    start: int = 0
    end: int | None = None
    """With `start`, the span between the tags. None where the element is never closed."""
    raw_attributes: str = ""
    children: list["Element | Text"] = field(default_factory=list)

    def attribute(self, name: str) -> str | None:
        pairs = _ATTRIBUTE.findall(self.raw_attributes)
        return next((unescape(a or b) for key, a, b in pairs if key.lower() == name), None)

    def elements(self, *names: str) -> list["Element"]:
        """Return the children with these names, in the order of the names."""
        children = [one for one in self.children if isinstance(one, Element)]
        return [one for name in names for one in children if one.name == name]

    def texts(self) -> Iterator[Text]:
        for child in self.children:
            if isinstance(child, Text):
                yield child
            else:
                yield from child.texts()

    def text(self) -> str:
        return "".join(one.raw if one.cdata else unescape(one.raw) for one in self.texts()).strip()


def parse(document: str, siblings: frozenset[str]) -> Element:
    """An element named in `siblings` never holds its like, so a missing end tag loses nothing."""
    if document.count("<") > MOST_TAGS:
        raise FeedtintError(f"has more than {MOST_TAGS:,} tags")
    stack = [Element("")]
    position = 0
    for token in _TOKEN.finditer(document):
        if token.start() > position:
            stack[-1].children.append(Text(position, document[position : token.start()], False))
        position = token.end()
        if token["cdata"]:
            stack[-1].children.append(Text(token.start("cdata"), token["cdata"], True))
        if not token["name"]:
            continue
        name = token["name"].lower()
        if token["close"] or name in siblings:
            depth = next((n for n in range(len(stack) - 1, 0, -1) if stack[n].name == name), None)
            while depth and len(stack) > depth:
                stack.pop().end = token.start()
        if token["close"]:
            continue
        element = Element(name, position, None, token["rest"])
        stack[-1].children.append(element)
        if token["rest"].endswith("/") or name in _NEVER_CLOSED:
            element.end = position
        elif len(stack) > DEEPEST:
            line = document.count("\n", 0, position) + 1
            raise FeedtintError(f"elements are nested more than {DEEPEST} deep at line {line}")
        else:
            stack.append(element)
    return stack[0]
