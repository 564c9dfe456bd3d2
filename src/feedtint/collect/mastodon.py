"""Mastodon's streaming API, over a WebSocket."""

import json
import os
import re
from datetime import datetime
from typing import Any
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

from feedtint.collect.events import Deletion, Event, Saving, key_of, post, string
from feedtint.collect.source import Run
from feedtint.collect.stream import Dropped, Refused, Request, Stream, label_for
from feedtint.errors import FeedtintError
from feedtint.formats.fetch import Declined
from feedtint.formats.html_text import plain
from feedtint.formats.inputs import downloaded

TOKEN = "FEEDTINT_MASTODON_TOKEN"
PATH = "/api/v1/streaming"
_TIMELINES = {"": "public", "public": "public", "local": "public:local", "remote": "public:remote"}
_LOOPBACK = re.compile(r"localhost|::1|127(?:\.\d+){3}")
_NEEDS_TOKEN = f"set {TOKEN} to a token of your account there, with the scope read:statuses"


class Mastodon(Stream):
    def __init__(self, address: str) -> None:
        """`address` is a timeline's page, or the WebSocket address of a stream."""
        parts = urlsplit(address)
        super().__init__(label_for(address))
        self.server = parts.netloc.lower()
        self._token = os.environ.get(TOKEN, "").strip()
        self._query: dict[str, Any] = parse_qs(parts.query)
        if "@" in self.server or "access_token" in self._query:
            raise FeedtintError(f"{self.label}: leave secrets out of the address; {_NEEDS_TOKEN}")
        if not re.fullmatch(r"[!-~]*", self._token):
            raise FeedtintError(f"{TOKEN} has characters that no token has")
        self._site = f"{parts.scheme}://{self.server}"
        self._check_encrypted(self._site)
        self._stream = self.label if parts.scheme in ("ws", "wss") else None
        self._query = {"stream": "public"} | (
            self._query if self._stream else self._named(parts.path)
        )

    def request(self, run: Run) -> Request:
        self._stream = self._stream or self._discovered(run.timeout)
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        return Request(f"{self._stream}?{urlencode(self._query, doseq=True)}", headers)

    def declined(self, status: int, body: bytes) -> None:
        if status == 401 or (status == 403 and not self.reached):
            raise Refused(f"HTTP {status}; {_NEEDS_TOKEN}")

    def safe(self, text: str) -> str:
        return super().safe(text.replace(self._token, "[token]") if self._token else text)

    def event(self, message: Any) -> Event:
        if "error" in message and "event" not in message:
            said = f"the server says: {string(message['error'])}"
            if message.get("status") in (400, 401, 403):
                self.reached = False
                raise Refused(said if message["status"] == 400 else f"{said}; {_NEEDS_TOKEN}")
            raise Dropped(said)
        if message["event"] == "delete":
            return Event(Deletion(self._key(message["payload"])))
        if message["event"] not in ("update", "status.update"):
            return Event()
        status = json.loads(message["payload"])
        # A boost is another's post, and a private one was not written for strangers.
        if status.get("reblog") or status["visibility"] not in ("public", "unlisted"):
            return Event()
        warning, content = string(status.get("spoiler_text") or ""), string(status["content"])
        text = string(f"{warning}\n{plain(content)}".strip())
        edited = status.get("edited_at")
        version = round(datetime.fromisoformat(edited).timestamp() * 1e6) if edited else 0
        about = status.get("url"), status.get("created_at"), status["account"].get("acct")
        fields = post("mastodon", string(status["uri"]), text, *about, [status.get("language")])
        is_edit = message["event"] == "status.update"
        return Event(Saving(self._key(status["id"]), max(version, int(is_edit)), fields, text))

    def _key(self, id: object) -> bytes:
        """A deletion gives only this number, which means nothing on another server."""
        return key_of(self.server, str(id) if type(id) is int else string(id))

    def _named(self, path: str) -> dict[str, str]:
        name = path.strip("/").removeprefix("public/")
        if tag := re.fullmatch(r"tags/([^/]+)", name):
            return {"stream": "hashtag", "tag": unquote(tag[1])}
        if name not in _TIMELINES:
            raise FeedtintError(
                f"{self.label}: after the server, give /local, /remote or /tags/NAME"
            )
        return {"stream": _TIMELINES[name]}

    def _discovered(self, timeout: float) -> str:
        """A large server streams from another host, which it names."""
        base = f"ws{self._site.removeprefix('http')}"
        try:
            about = json.loads(downloaded(f"{self._site}/api/v2/instance", timeout, None).data)
            named = string(about["configuration"]["urls"]["streaming"])
        except Declined as answer:
            if answer.status >= 500 or answer.status == 429:
                raise Dropped(str(answer)) from None
            named = base
        except FeedtintError as error:
            raise Dropped(str(error)) from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise Refused("does not answer as a Mastodon server does") from None
        named = re.sub("^http", "ws", named).rstrip("/").removesuffix(PATH)
        if base.startswith("wss:") and not named.startswith("wss://"):
            raise Refused("names a streaming address that is not encrypted")
        try:
            self._check_encrypted(named)
        except FeedtintError as error:
            raise Refused(str(error)) from None
        return named + PATH

    def _check_encrypted(self, address: str) -> None:
        parts = urlsplit(address)
        is_safe = parts.scheme in ("https", "wss") or _LOOPBACK.fullmatch(parts.hostname or "")
        if self._token and not is_safe:
            raise FeedtintError(f"the token is not sent to {label_for(address)}; use https or wss")
