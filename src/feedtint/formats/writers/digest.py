"""Linked headlines grouped by topic, as Markdown or as one HTML page."""

import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from typing import BinaryIO
from urllib.parse import quote

from feedtint.formats.writer import Style, Tinted, encoded, one_line
from feedtint.formats.writers.entry import Entry, entries, excerpt

TITLE = "News digest"
OTHER = "Other"
NOTHING = "No items."
SUMMARY = 200
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)(?=[.)](?: |$))")
_HOST = re.compile(r"://(?:[^/?#]*@)?(?:www\.)?([^/?#:]*)")
# Were some text ever to get through as markup, it could still run and load nothing.
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def stylesheet(name: str) -> str:
    """`house` is the look that digests and reports share."""
    return files(__package__).joinpath(f"{name}.css").read_text("utf-8")


def write_md(batches: Iterable[Tinted], stream: BinaryIO, style: Style) -> None:
    groups = _grouped(entries(batches, style))
    lines = [f"# {_text(one_line(style.title or TITLE))}"]
    for topic, group in groups.items():
        lines += ["", f"## {_text(topic)}", ""] if topic else [""]
        for entry in group:
            title, details = _text(entry.title), " · ".join([*_details(entry), *entry.notes])
            if entry.link:
                link = quote(entry.link, safe="%/:?#@!$&'*+,;=~")
                title = f"[{title}]({re.sub(r'&(?=#?[A-Za-z0-9]+;)', '&amp;', link)})"
            lines.append(f"- {title} — {_text(details)}" if details else f"- {title}")
    stream.write(encoded(lines if groups else [*lines, "", NOTHING]))


def write_html(batches: Iterable[Tinted], stream: BinaryIO, style: Style) -> None:
    found = entries(batches, style)
    groups, title = _grouped(found), escape(one_line(style.title or TITLE))
    lines = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        f"<title>{title}</title>",
        f"<style>\n{stylesheet('house')}{stylesheet('digest')}</style>",
        f"</head>\n<body>\n<header>\n<h1>{title}</h1>\n<p>{_overview(groups)}</p>",
    ]
    if len(groups) > 1:
        links = (
            f'<a href="#topic-{number}">{escape(topic)} <small>{len(group)}</small></a>'
            for number, (topic, group) in enumerate(groups.items(), 1)
        )
        lines += ['<nav aria-label="Topics">', *links, "</nav>"]
    lines.append("</header>\n<main>")
    for number, (topic, group) in enumerate(groups.items(), 1):
        heading = f"<h2>{escape(topic)}</h2>" if topic else ""
        lines += [
            f'<section id="topic-{number}">{heading}<ul>',
            *map(_item, group),
            "</ul></section>",
        ]
    stream.write(encoded([*lines, "</main>\n</body>\n</html>"]))


def _grouped(found: list[Entry]) -> dict[str, list[Entry]]:
    """The largest topic comes first. Rows that have no topics at all get no heading."""
    groups: dict[str, list[Entry]] = {}
    for entry in found:
        if entry.title:
            groups.setdefault(entry.topic.capitalize(), []).append(entry)
    rest = groups.pop("", [])
    groups = dict(sorted(groups.items(), key=lambda group: -len(group[1])))
    if rest:
        groups.setdefault(OTHER if groups else "", []).extend(rest)
    return groups


def _details(entry: Entry) -> list[str]:
    host = _HOST.search(entry.link)
    source = excerpt(entry.source or (host[1] if host else ""), 60)
    day = entry.published and f"{entry.published.day} {entry.published:%b %Y}"
    return [one for one in (source, day) if one]


def _overview(groups: dict[str, list[Entry]]) -> str:
    found = [entry for group in groups.values() for entry in group]
    counts = {"item": len(found), "source": len({entry.source for entry in found} - {""})}
    phrases = [f"{count:,} {name}{'s' * (count > 1)}" for name, count in counts.items() if count]
    return " from ".join(phrases) or NOTHING


def _item(entry: Entry) -> str:
    title = escape(entry.title)
    if entry.link:
        title = f'<a href="{escape(entry.link)}" rel="noreferrer">{title}</a>'
    known = entry.language in ("hi", "hi-Latn", "zh")
    parts = [f'<li lang="{entry.language}">' if known else "<li>", f'<h3 dir="auto">{title}</h3>']
    summary = excerpt(entry.summary or entry.content, SUMMARY)
    if summary and summary not in entry.title:
        parts.append(f'<p dir="auto">{escape(summary)}</p>')
    details = [escape(" · ".join(_details(entry)))]
    for note in entry.notes:
        tone = next((one for one in ("positive", "negative") if note.endswith(one)), "neutral")
        details.append(f'<span class="{tone}">{escape(note)}</span>')
    if any(details):
        parts.append(f'<p class="details">{" ".join(details).strip()}</p>')
    return "".join([*parts, "</li>"])


def _text(text: str) -> str:
    return _NUMBERED.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", text))
