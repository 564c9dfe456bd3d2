"""The `feedtint` command."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from feedtint.cli.outcome import FAILED, complain, discard
from feedtint.errors import FeedtintError
from feedtint.version import __version__

COMMANDS = """emoji enrich clean transliterate translate headline dedupe monitor train predict
evaluate compare stats collect serve""".split()


def parser(names: Sequence[str] = COMMANDS) -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="feedtint",
        description="Make news feeds and posts readable at a glance, offline.",
        epilog="Exit status: 0 done, 1 done in part (the rest is named), 2 nothing done.",
    )
    top.add_argument("--version", action="version", version=f"feedtint {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in names:
        module = import_module(f"feedtint.cli.{name}")
        command = commands.add_parser(
            name,
            help=module.SUMMARY,
            description=f"{module.SUMMARY[0].upper()}{module.SUMMARY[1:]}.",
            epilog=module.EXAMPLES,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # A command starts sooner for not importing the others.
    arguments = parser([x for x in COMMANDS if [x] == words[:1]] or COMMANDS).parse_args(words)
    # As an exception, a request to stop removes the partial output file.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) != signal.SIG_IGN:  # As under nohup.
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    # A scheduler may start a program with these closed.
    sys.stdout, sys.stderr = (x or open(os.devnull, "w") for x in (sys.stdout, sys.stderr))  # noqa: SIM115
    try:
        status = int(arguments.run(arguments))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants.
        discard(sys.stdout)
        return 0
    except (FeedtintError, OSError, MemoryError) as error:
        complain("out of memory" if isinstance(error, MemoryError) else str(error))
        try:
            sys.stdout.flush()
        except OSError:
            discard(sys.stdout)
        return FAILED
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
