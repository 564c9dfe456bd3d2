"""The flags that choose emoji, fields and cores, shared by the commands."""

import argparse
from argparse import BooleanOptionalAction
from collections.abc import Callable, Sequence
from dataclasses import replace

from feedtint.options import FIELDS, KINDS, MOST_EMOJI, NAMES, Options, gather
from feedtint.tinter import Tinter


def add_emoji_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("choosing emoji", argument_default=argparse.SUPPRESS)
    add = group.add_argument
    add("--kind", choices=KINDS, help="what the texts are (default: headline; article for a page)")
    add("--config", metavar="FILE", default=None, help="a TOML file of these options; flags win")
    add("--model", metavar="DIR", help="a trained model: a house style, or labels of your own")
    add(
        "--count",
        type=int,
        metavar="N",
        help=f"up to N emoji, 1 to {MOST_EMOJI} (default: a subject, and an emotion when sure)",
    )
    add("--position", choices=["before", "after"], help="where the emoji go (default: after)")
    add("--emotion", action=BooleanOptionalAction, help="add the reader's emotion (default: yes)")
    add(
        "--emotion-threshold",
        type=float,
        metavar="P",
        help=f"the least score that prints an emotion (default: {Options.emotion_threshold})",
    )
    add("--ban", action="append", metavar="EMOJI", help="never print these; may be repeated")
    add(
        "--rule",
        action="append",
        type=_rule,
        dest="rules",
        metavar="WORD=EMOJI",
        help="your own emoji for a word or phrase; may be repeated",
    )
    add("--max-emoji-version", type=float, metavar="V", help="print none newer, such as 13.0")
    add("--variety", action=BooleanOptionalAction, help="vary among like emoji (default: no)")
    add("--seed", type=int, metavar="N", help="with --variety, another repeatable choice")
    add("--explain", action=BooleanOptionalAction, help="show the words behind each choice")
    add_threads_flag(add)
    add("--gpu", action=BooleanOptionalAction, help="run on an NVIDIA GPU (default: no)")


def add_field_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("choosing fields", argument_default=argparse.SUPPRESS)
    group.add_argument(
        "--fields",
        type=lambda text: text.replace(",", " ").replace("-", "_").lower().split(),
        metavar="NAME,NAME",
        help=f"work out only these: {', '.join(FIELDS)} (default: all)",
    )
    group.add_argument(
        "--brands",
        metavar="FILE",
        help="your own brands: a table of name and aliases, or a list (default: phone makers)",
    )


def add_threads_flag(add: Callable[..., object]) -> None:
    add("--threads", type=int, metavar="N", help="cores to use (default: all)")


def tinter_from(
    arguments: argparse.Namespace, fields: Sequence[str] | None = None, also: Sequence[str] = ()
) -> Tinter:
    """`fields` replaces the user's choice of fields, and `also` adds to it."""
    given = {name: value for name, value in vars(arguments).items() if name in NAMES}
    if "rules" in given:
        given["rules"] = dict(given["rules"])
    options = gather(arguments.config, given)
    return Tinter(replace(options, fields=[*(options.fields if fields is None else fields), *also]))


def _rule(text: str) -> tuple[str, str]:
    word, equals, emoji = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not WORD=EMOJI, such as budget=💷")
    return word, emoji
