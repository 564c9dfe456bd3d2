"""`feedtint collect`."""

import argparse
import re
import signal
from contextlib import suppress
from typing import TYPE_CHECKING

from tqdm import tqdm

from feedtint.cli.outcome import DONE, FAILED, PARTIAL, complain, progress_pause
from feedtint.formats.reader import TIMEOUT

if TYPE_CHECKING:
    from feedtint.collect import Counts

SUMMARY = "gather posts from Bluesky or Mastodon, or feed items, into a store"
EXAMPLES = """examples:
  feedtint collect bluesky --language en,hi-Latn --has-emoji --limit 10000 -o posts.db
  feedtint collect mastodon:example.social/tags/cricket --duration 2h -o posts.db
  feedtint collect feeds.opml https://example.org/feed.xml --words "pixel,iphone" -o news.db

Mastodon's token is read from $FEEDTINT_MASTODON_TOKEN. Every command reads the store as INPUT.
"""
_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86_400}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="bluesky, mastodon:SERVER, a stream's wss:// address, a feed or an OPML list",
    )
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="OUT", help="the store to make or add to (.db)")
    add = parser.add_argument_group("keeping").add_argument
    for flag, metavar, meaning in (
        ("--language", "CODE,CODE", "only these of en, hi, hi-Latn (Hinglish), zh and other"),
        ("--words", "WORD,PHRASE", "only texts with one of these"),
    ):
        add(flag, action="extend", type=_list, default=[], metavar=metavar, help=meaning)
    add("--has-emoji", action="store_true", help="only texts with an emoji")
    add("--threads", type=int, metavar="N", help="for --language (default: every core)")
    add = parser.add_argument_group("stopping (default: at Ctrl-C)").add_argument
    add("--limit", type=int, metavar="N", help="after N new rows")
    add("--duration", type=_duration, metavar="TIME", help="after a time such as 90s, 15m or 2h")
    add("--once", action="store_true", help="after reading each feed once")
    add = parser.add_argument_group("connecting").add_argument
    add("--poll-minutes", type=float, default=15, metavar="N", help="for feeds (default: 15)")
    add(
        "--timeout",
        type=float,
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"how long a server may take to answer (default: {TIMEOUT:g})",
    )


def run(arguments: argparse.Namespace) -> int:
    from feedtint.collect import Collector, Filter

    keep = Filter(
        languages=arguments.language,
        words=arguments.words,
        has_emoji=arguments.has_emoji,
        threads=arguments.threads,
    )
    collector = Collector(
        arguments.sources,
        arguments.output,
        keep=keep,
        limit=arguments.limit,
        seconds=arguments.duration,
        poll_minutes=arguments.poll_minutes,
        once=arguments.once,
        timeout=arguments.timeout,
        say=complain,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    pause = progress_pause()
    bar = tqdm(unit=" events", delay=pause, mininterval=pause, miniters=0, smoothing=0, leave=False)

    def show(counts: "Counts") -> None:
        bar.set_postfix_str(f"{counts.saved:,} saved, {counts.removed:,} removed", refresh=False)
        bar.update(counts.events - bar.n)

    with bar, suppress(KeyboardInterrupt):
        collector.run(show)
    counts = collector.counts
    if not counts.reached:
        return FAILED
    complain(
        f"{counts.saved:,} saved, {counts.edited:,} edited and {counts.removed:,} removed, of "
        f"{counts.events:,} events in {counts.seconds:,.1f} s ({counts.rate:,.0f} a second)"
        + f"; {counts.junk:,} unreadable messages were passed over"
        * bool(counts.junk)
    )
    return PARTIAL if counts.problems else DONE


def _list(text: str) -> list[str]:
    """Chinese keyboards have commas of their own."""
    return [one.strip() for one in re.split("[,，、]", text) if one.strip()] or [text]


def _duration(text: str) -> float:
    if found := re.fullmatch(r"(\d+\.?\d*|\.\d+) *([smhd]?)", text.strip().lower()):
        return float(found[1]) * _UNITS[found[2]]
    raise argparse.ArgumentTypeError(f"{text!r} is not a time such as 90s, 15m, 2h or 1d")
