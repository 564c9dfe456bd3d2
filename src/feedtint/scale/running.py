"""One run on Ray: check, cut the input into pieces, hand them out, and gather the output."""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import PurePath

from feedtint.errors import FeedtintError
from feedtint.formats.inputs import label_of
from feedtint.formats.kinds import KINDS
from feedtint.formats.reader import ReadOptions, read_all, worth_reading
from feedtint.formats.rows import Note, Problem, batches_in, usable
from feedtint.scale.cluster import connected
from feedtint.scale.destination import Destination
from feedtint.scale.mapping import mapped
from feedtint.scale.parts import Columns, Packer
from feedtint.scale.pieces import pieces_of
from feedtint.scale.worker import Enricher
from feedtint.selection import Selection
from feedtint.tinted_rows import having
from feedtint.tinter import Tinter, load

Name = str | os.PathLike[str]
NO_GPU = "Ray's workers use a core each and no GPU; leave out --gpu or --engine ray"


def enrich(
    inputs: Name | Sequence[Name],
    output: Name,
    tinter: Tinter | None = None,
    *,
    address: str | None = None,
    format: str | None = None,
    text_column: str | None = None,
    columns: Sequence[str] | None = None,
    target_column: str | None = None,
    selection: Selection | None = None,
    problem: Callable[[Problem], None] = lambda one: logging.warning(one.message),
    progress: Callable[[int], object] = lambda _: None,
) -> int:
    """Return how many rows were read. Each worker loads a model with the options of `tinter`.

    `problem` is told of each bad row or file, and `progress` of how many more rows are done.
    """
    several: Sequence[Name] = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    given = [os.fspath(name) for name in several]
    options, selection = (tinter or load()).options, selection or Selection()
    _check(given, selection, options.gpu)
    found = list(chain.from_iterable(map(worth_reading, given)))
    names = [name for name in found if isinstance(name, str)]
    is_parquet = all(KINDS.get(PurePath(name).suffix.lower()) == "parquet" for name in names)
    out = Destination(os.fspath(output), format, given, "parquet" if is_parquet else "jsonl")
    reading = ReadOptions(text_column, columns)
    # Ray is slow to start, so what is wrong with the whole input is found first.
    faults: list[Problem] = []
    rows = usable(batches_in(read_all(given, reading)), faults.append)
    first = next(having(target_column, rows), None)
    if not first and not all(isinstance(one, Note) for one in faults):
        for one in faults:
            problem(one)
        raise FeedtintError(f"no row was read, so {out.path} is not written")

    wanted = replace(selection, problem=print)  # The caller's function may not travel.
    work = Enricher(options, reading, target_column, wanted, out.format, os.getcwd())
    read, parts, schema = 0, [], Columns()
    # Ray stops before the folder is cleared, so that no worker still writes in it.
    with out.staging() as folder, connected(address, options.threads) as workers:
        pieces = chain.from_iterable(pieces_of(names, reading, workers))
        items = [(str(folder / str(number)), piece) for number, piece in enumerate(pieces)]
        for number, report in enumerate(mapped(work, items, workers)):
            for message, is_note in report["messages"]:
                problem(Note(message) if is_note else Problem(message))
            read += report["read"]
            progress(report["read"])
            selection.doubts.update(report["doubts"])
            schema.add(*report["columns"])
            if report["written"]:
                parts.append(folder / str(number))
        if first and not read:
            raise FeedtintError(f"the workers could read no row, so {out.path} is not written")
        out.finish(parts or [folder / "0"], Packer(schema.kinds), workers)
    for other in found:
        if isinstance(other, Problem):
            problem(other)
    return read


def _check(inputs: Sequence[str], selection: Selection, gpu: bool) -> None:
    if not inputs:
        raise FeedtintError("there is no input; name a file or a folder")
    for name in inputs:
        is_stream = os.path.exists(name) and not os.path.isfile(name) and not os.path.isdir(name)
        if name == "-" or "://" in name or is_stream:
            raise FeedtintError(
                f"{label_of(name)}: Ray reads only files and folders; save it first"
            )
    if selection.limit:
        raise FeedtintError("a limit takes rows one after another, so it does not work on Ray")
    if gpu:
        raise FeedtintError(NO_GPU)
