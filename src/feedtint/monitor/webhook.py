"""Sends negative mentions as JSON that Slack shows and that a program can read."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from html import escape
from typing import Any
from urllib.parse import quote as percent_encoded

import httpx

from feedtint.errors import FeedtintError
from feedtint.formats.rows import batched
from feedtint.monitor.gathering import Record
from feedtint.monitor.quotes import quote, strongest
from feedtint.report.page import count_of
from feedtint.selection import Seen
from feedtint.selection.identity import Identity

AT_ONCE, TRIES, LONGEST_PAUSE = 5, 3, 30
_ABOUT_THE_MESSAGE = (400, 413, 422)
"""Such a refusal must not hold up the other messages."""
Alert = dict[str, Any]


def alerts(records: Sequence[Record], start: int) -> Iterator[Alert]:
    """One for each brand that a row from `start` on is against. A copy is not news."""
    groups = defaultdict(list)
    for record in records[start:]:
        if record.tint["group"] >= start:
            groups[record.tint["group"]].append(record)
    for group in groups.values():
        keys = dict.fromkeys(key for _, tint in group for key in tint["keys"].split())
        for brand in group[0].tint["brands"]:
            if brand["sentiment"]["label"] == "negative":
                found = quote(group[0], strongest(brand), len(group))
                hashes = [_hash(key, brand["name"]) for key in keys]
                yield {
                    "id": hashes[0],
                    "brand": brand["name"],
                    "score": brand["sentiment"]["score"],
                    "quote": found.text,
                    "link": found.link or None,
                    "source": found.source or None,
                    "date": found.date,
                    "rows": found.copies,
                    "keys": hashes,
                }


def unsent(found: Sequence[Alert], sent: Seen | None) -> list[Alert]:
    distinct = {alert["id"]: alert for alert in found}.values()
    return [alert for alert in distinct if not (sent and _identity(alert).among(sent))]


class Webhook:
    """The address is a secret, so no message holds any part of it."""

    def __init__(self, url: str, timeout: float) -> None:
        try:
            self._url = httpx.URL(url.strip())
            is_web = self._url.scheme in ("http", "https") and self._url.host
        except (httpx.InvalidURL, ValueError):
            is_web = False
        if not is_web:
            raise FeedtintError("the webhook must be an http or https address")
        self._timeout = timeout

    def send(self, waiting: Sequence[Alert], sent: Seen, problem: Callable[[str], None]) -> int:
        """Record each message once it is taken. Return how many mentions were."""
        count, fault = 0, ""
        with httpx.Client(timeout=self._timeout, headers={"User-Agent": "feedtint"}) as client:
            for some in batched(waiting, AT_ONCE):
                try:
                    status = self._post(client, json.dumps(_message(some)))
                except (httpx.HTTPError, OSError, ValueError, OverflowError) as error:
                    fault = f"could not be reached ({type(error).__name__})"
                    break
                if 200 <= status < 300:
                    sent.delivered(sum(sent.claim(_identity(alert)) for alert in some))
                    count += len(some)
                    continue
                fault = f"answered HTTP {status}"
                if status not in _ABOUT_THE_MESSAGE:
                    break
        if fault:
            left = count_of(len(waiting) - count, "mention")
            problem(f"the webhook {fault}; {left} will be sent by the next run")
        return count

    def _post(self, client: httpx.Client, body: str) -> int:
        """Only "too many requests" is tried again at once, since it says that nothing was taken."""
        headers = {"Content-Type": "application/json"}
        for left in reversed(range(TRIES)):
            with client.stream("POST", self._url, content=body, headers=headers) as answer:
                asked = answer.headers.get("Retry-After", "")
            pause = float(asked) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked) else 1
            if answer.status_code != 429 or not left or pause > LONGEST_PAUSE:
                break
            time.sleep(pause)
        return answer.status_code


def _message(some: Sequence[Alert]) -> dict[str, Any]:
    lines = []
    for alert in some:
        line = _inert(f"Negative about {alert['brand']}: “{alert['quote']}”")
        line += f" ({alert['rows']:,} rows)" * (alert["rows"] > 1)
        if alert["link"]:
            link = percent_encoded(alert["link"], safe="%/:?#@$&+,;=~")
            line += f" <{escape(re.sub('(?i)@(?=all|channel|everyone|here)', '%40', link))}>"
        lines.append(line)
    return {
        "text": "\n".join(lines),
        "unfurl_links": False,
        "mentions": [{key: x for key, x in alert.items() if key != "keys"} for alert in some],
    }


def _inert(text: str) -> str:
    """Slack pings by <!channel>, and its likes by a bare @channel; they also make [links](so)."""
    return escape(text, quote=False).replace("@", "@\u200b").replace("](", "]\u200b(")


def _hash(key: str, brand: str) -> str:
    return blake2b(ascii((key, brand)).encode(), digest_size=12).hexdigest()


def _identity(alert: Alert) -> Identity:
    first, *others = map(bytes.fromhex, alert["keys"])
    return Identity(tuple(others), first, None)
