"""One run, from the inputs to the folder and the webhook."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from feedtint.brands.file import read_brands
from feedtint.monitor.analysis import Analyst
from feedtint.monitor.archive import Archive, check_apart
from feedtint.monitor.gathering import Log, gather
from feedtint.monitor.page import report
from feedtint.monitor.settings import Name, Settings
from feedtint.monitor.summary import Summary, summarise
from feedtint.monitor.themes import Theme
from feedtint.monitor.webhook import Webhook, alerts, unsent
from feedtint.selection.identity import Identity


def run(
    inputs: Name | Sequence[Name],
    folder: Name,
    settings: Settings | None = None,
    *,
    note: Callable[[str], None] = lambda _: None,
    pause: float | None = None,
) -> Summary:
    """`note` is told of problems as they come. Progress is shown every `pause` seconds."""
    settings, log = settings or Settings(), Log(note)
    given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    names = [os.fspath(one) for one in given]
    check_apart(Path(folder), names)
    url, timeout = settings.webhook, settings.reading.timeout
    webhook = None if url is None else Webhook(url, timeout)
    theme = Theme(settings.themes, settings.model, settings.threads)
    if isinstance(settings.brands, str | os.PathLike):
        settings = replace(settings, brands=read_brands(os.fspath(settings.brands)))
    analyst, english = Analyst(settings, theme), settings.in_english
    basis = {"theme": theme.name, "headlines": "English" if english else "untranslated"}

    with ExitStack() as stack:
        archive = Archive(Path(folder), settings, stack, note)
        seen, records = archive.seen, archive.earlier(basis)
        # The folder knows its rows too, in case a run stopped before it told `seen`.
        held = {bytes.fromhex(key) for _, tint in records for key in tint["keys"].split()}

        def is_known(identity: Identity) -> bool:
            return not held.isdisjoint(identity.sure) or bool(seen and identity.among(seen))

        found = gather(names, settings, log, is_known if seen else None)
        start = len(records)
        records += [record for record, _ in found]
        with tqdm(
            total=len(found),
            unit=" rows",
            delay=pause or 0,
            mininterval=pause or 0,
            disable=not pause,
        ) as progress:
            analyst.run(records, start, log, progress.update)

        summary = summarise(records, len(found))
        new = alerts(records, start) if webhook else ()
        waiting = unsent([*archive.outbox, *new], archive.sent_before)
        page = report(records, summary, settings.title, theme.name, english)
        archive.write(records, page, basis, waiting)
        if seen:
            seen.delivered(sum(seen.claim(identity) for _, identity in found))
        sent = webhook.send(waiting, archive.sent, log.problem) if webhook and waiting else 0
    return replace(summary, sent=sent, problems=log.problems)
