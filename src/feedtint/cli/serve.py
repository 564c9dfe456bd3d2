"""`feedtint serve`."""

import argparse
import logging
import signal
from contextlib import suppress
from dataclasses import fields

from feedtint.cli.flags import add_emoji_flags, add_field_flags, tinter_from
from feedtint.cli.outcome import DONE, complain

SUMMARY = "run the HTTP API, the web page and tinted copies of your feeds"
EXAMPLES = """examples:
  feedtint serve
  feedtint serve --feed news=https://example.org/feed.xml --opml feeds.opml
  feedtint serve --classifier desk=models/desk --config house.toml
  feedtint serve --host 0.0.0.0 --token-file token.txt --allow-host news.example.org
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("listening", argument_default=argparse.SUPPRESS).add_argument
    add("--host", metavar="ADDRESS", help="any but loopback needs a token (default: 127.0.0.1)")
    add("--port", type=int, metavar="N", help="0 takes a free one (default: 8000)")
    add("--token-file", metavar="FILE", help="the token to ask for (default: $FEEDTINT_TOKEN)")
    add(
        "--allow-host",
        action="append",
        dest="allow_hosts",
        metavar="NAME",
        help="also answer under this name; may be repeated",
    )
    add(
        "--allow-origin",
        action="append",
        dest="allow_origins",
        metavar="URL",
        help="let this site's pages call the API; may be repeated",
    )
    add = parser.add_argument_group("serving", argument_default=argparse.SUPPRESS).add_argument
    add(
        "--feed",
        action="append",
        dest="feeds",
        metavar="[NAME=]FEED",
        help="serve this URL or file back with emoji; may be repeated",
    )
    add("--opml", action="append", metavar="LIST", help="the same for each feed of an OPML list")
    add("--poll-minutes", type=float, metavar="N", help="between polls of a feed (default: 15)")
    add(
        "--classifier",
        action="append",
        dest="classifiers",
        metavar="[NAME=]DIR",
        help="serve a model that `train` made; may be repeated",
    )
    add(
        "--abstractive",
        action=argparse.BooleanOptionalAction,
        help="write new headlines, downloading the model at the start (default: extractive)",
    )
    add("--headline-model", metavar="FOLDER", help="write them with this T5 folder or hub name")
    add(
        "--corrections",
        metavar="FILE",
        help="where the page saves better emoji (default: feedtint-corrections.jsonl)",
    )
    add_field_flags(parser)
    add_emoji_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from feedtint.serve import Settings, serve
    from feedtint.serve.problems import log
    from feedtint.serve.settings import gather

    names = {"token_file", *(one.name for one in fields(Settings))}
    settings = gather(arguments.config, {k: v for k, v in vars(arguments).items() if k in names})
    log.handlers, log.propagate = [_Messages()], False
    log.setLevel(logging.INFO)
    # Once it has stopped in good order, uvicorn raises the signal again.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        serve(tinter_from(arguments), settings)
    return DONE


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        for line in record.getMessage().split("\n"):
            complain(line)
