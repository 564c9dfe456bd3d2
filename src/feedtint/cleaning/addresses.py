"""Links and e-mail addresses, which no step may change by accident."""

import re
from collections.abc import Callable
from functools import wraps

from feedtint.cleaning.gaps import cut

# Chinese follows a link with no space, so Han characters end one. Hindi may be part of its path.
_PART = r"(?:[!#-'*-;=?-Z\\^-z|~]|\([!-'*-~]{1,80}\)|[À-ɏ]|(?<=[/=_%-])[\u0900-\u0963]+)"
_PATH = rf"{_PART}+(?<![.,;:!?'*])"
LINK = (
    r"(?:(?i:https?://|(?<![A-Za-z0-9@.])www\.(?=[a-z0-9-]{1,63}\.[a-z]))|pic\.twitter\.com/"
    r"|(?<![A-Za-z0-9@./-])(?:[a-z0-9-]{1,63}+\.){1,3}"
    r"(?:com|org|net|gov|co|ly|be|gl|me|cn|in|io|tt)/"
    rf"(?![a-z0-9-]{{1,63}}\.(?:com|org|net)\b)){_PATH}"
)
EMAIL = (
    r"(?<![A-Za-z0-9_+-])[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}+"
    r"@(?:[A-Za-z0-9-]{1,63}+\.){1,8}[A-Za-z]{2,24}"
)
_ADDRESS = re.compile(f"({LINK}|{EMAIL})")
# A retweet is cut short wherever its limit falls, even inside "https".
_CUT_SHORT = r"(?:\.?…|\.\.\.(?!\S))"
_ANY_LINK = re.compile(rf"{LINK}{_CUT_SHORT}?|\bht(?:t(?:ps?[:/ ]{{0,5}})?)?{_CUT_SHORT}")
_PLAIN_LINK = re.compile(rf"https?://{_PATH}{_CUT_SHORT}?")


def remove_links(text: str) -> str:
    """Remove web addresses. A bare name such as Amazon.com stays."""
    # Most links start with "http", which is much quicker to search for.
    text = cut(_PLAIN_LINK, text)
    stump = "ht" in text and ("…" in text or "..." in text)
    return cut(_ANY_LINK, text) if stump or _may_hold_link(text) else text


def sparing_addresses(step: Callable[[str], str]) -> Callable[[str], str]:
    """Make a step work only on the text between links and e-mail addresses."""

    @wraps(step)
    def spare(text: str) -> str:
        if "@" not in text and not _may_hold_link(text):
            return step(text)
        parts = _ADDRESS.split(text)
        parts[::2] = map(step, parts[::2])
        return "".join(parts)

    return spare


def _may_hold_link(text: str) -> bool:
    return "/" in text or "w." in text or "W." in text
