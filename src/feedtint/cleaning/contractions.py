"""Writes English contractions in full."""

import regex

from feedtint.cleaning.addresses import sparing_addresses
from feedtint.cleaning.lists import sections
from feedtint.cleaning.spelling import is_foreign

_AUXILIARY = "do|does|did|is|are|was|were|have|has|had|could|would|should|must|need|might"
_SUBJECT = "he|she|it|that|there|here|what|who|where|when|why|how"
# Only these hosts are tried, which leaves Ann's, O'Reilly, Sa'd and c'est alone.
_CONTRACTION = regex.compile(
    r"(?<![\w@#-]|\w['’])(?:"
    rf"(?P<host>{_AUXILIARY}|ca|wo|sha)(?P<ending> ?n['’]t(?:['’]ve)?)"
    # Without their apostrophes, "cant" and "wont" are other words.
    rf"|(?P<host>{_AUXILIARY})(?P<ending>nt)"
    rf"|(?P<host>{_SUBJECT}|let)(?P<ending>['’]s)"
    rf"|(?P<host>{_SUBJECT}|i|you|we|they|this)(?P<ending>['’](?:re|ve|ll|d(?:['’]ve)?))"
    r"|(?P<host>could|would|should|must|might)(?P<ending>['’]ve)"
    r"|(?P<host>i)(?P<ending>['’]m)"
    r")(?![\w-]|['’]\w)",
    regex.IGNORECASE,
)
_HINT = regex.compile(r"['’]|[sdeto]nt\b", regex.IGNORECASE)
_NEXT = regex.compile(
    r"(?: (?:not|never|just|already|always|also|ever|finally|only|really|all)){0,3} ([a-z]+)",
    regex.IGNORECASE,
)
# "WHO's chief", "IT's budget" and "Doctor Who's return" are possessives.
_OWNER = regex.compile(r"WHO['’][sS]|(?:IT|HE)['’]s|(?<=\b(?:Doctor|Dr\.?|Mr\.?|[Tt]he) )[A-Z]")
_HOSTS = {"ca": "can", "wo": "will", "sha": "shall"}
_ENDINGS = {"nt": "not", "n": "not", "re": "are", "ve": "have", "ll": "will", "m": "am"}


def expand_contractions(text: str) -> str:
    """Write "don't" as "do not". Possessives, names and other languages stay."""
    if not _HINT.search(text) or ("dont" in text.lower() and is_foreign(text)):
        return text
    return _expand_all(text)


@sparing_addresses
def _expand_all(text: str) -> str:
    return _CONTRACTION.sub(_expand, text)


def _expand(match: regex.Match[str]) -> str:
    if _OWNER.match(match.string, match.start()):
        return match[0]
    host = match["host"].lower()
    following = _NEXT.match(match.string, match.end())
    endings = [
        _ENDINGS.get(ending) or _verb(host, ending, following[1].lower() if following else "")
        for ending in regex.findall(r"[a-z]+", match["ending"].lower())
        if ending != "t"
    ]
    first = match[0][0] + _HOSTS[host][1:] if host in _HOSTS else match["host"]
    full = " ".join([first, *endings])
    return full.upper() if match[0].isupper() else full


def _verb(host: str, ending: str, following: str) -> str:
    """The next word tells "it's been" from "it's late", and "I'd seen" from "I'd see"."""
    lists = sections("contractions.txt")
    if host == "let":
        return "us"
    if ending == "s":
        return "has" if following in lists["perfect"] else "is"
    if host in ("how", "where", "why", "when", "what") and following in lists["subjects"]:
        return "did"
    regular = len(following) > 4 and following.endswith("ed") and not following.endswith("eed")
    past = regular or following in lists["perfect"] or following in lists["participles"]
    return "had" if past else "would"
