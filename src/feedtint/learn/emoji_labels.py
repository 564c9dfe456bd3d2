"""Emoji as labels: taking them out of a text, their clusters, and which are emotions."""

import os
from importlib.resources import files
from pathlib import Path

import regex

from feedtint.cleaning.pictures import remove_emoji
from feedtint.emojis.catalogue import qualified
from feedtint.errors import FeedtintError
from feedtint.text.decoding import decode
from feedtint.text.emoji import EMOJI, bare, find_emoji
from feedtint.text.references import unescape

# Faces, hearts, and the gestures and signs that react to a thing and do not name it.
_EMOTION = regex.compile(
    "[😀-🙄🙈-🙊🤐-🤕🤗🤠🤢-🤥🤧-🤯🥰-🥶🥸-🥺🧐🫠-🫥🫨🫩☹☺💓-💟❤❣♥🖤🤍🤎🧡🩵-🩷"
    "👍👎👏🙌🙏👌✌🤞🤟🤘🫶🤦🤷🎉🎊💯💢💋👿💀👀]"
)


def is_emoji(label: str) -> bool:
    return bool(EMOJI.fullmatch(label))


def is_emotion(emoji: str) -> bool:
    return bool(_EMOTION.match(emoji))


def emoji_in(text: str) -> list[str]:
    """Each emoji in order, in its standard spelling and without a skin tone."""
    return list(map(qualified, find_emoji(unescape(text))))


def without_emoji(text: str) -> str:
    return remove_emoji(unescape(text)).strip()


def read_clusters(path: str | os.PathLike[str] | None = None) -> dict[str, str]:
    """Each emoji's cluster, from a file with a line for each, or from the shipped one."""
    file = files(__package__).joinpath("clusters.txt") if path is None else Path(path)
    try:
        lines = decode(file.read_bytes()).splitlines()
    except OSError as error:
        raise FeedtintError(f"{file}: {error.strerror}") from error
    except ValueError as error:
        raise FeedtintError(f"{file}: {error}") from error
    clusters: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("#") and not EMOJI.match(line.lstrip()):
            continue
        if EMOJI.sub("", line).strip(' \t,;"'):
            raise FeedtintError(f"{file}, line {number}: write only emoji, such as 😂 😜 😆")
        members = emoji_in(line)
        for one in members:
            if clusters.setdefault(bare(one), members[0]) != members[0]:
                raise FeedtintError(f"{file}, line {number}: {one} is already in another cluster")
    return clusters
