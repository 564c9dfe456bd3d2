"""What the operator chooses, from keywords or the `[serve]` table of a TOML file."""

import ipaddress
import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.text.decoding import decode

SHORTEST_TOKEN = 16
TOKEN_VARIABLE = "FEEDTINT_TOKEN"
Named = Sequence[str] | Mapping[str, str]
"""A table from names to places, or a list in which each is `PLACE` or `NAME=PLACE`."""
NAME = re.compile(r"\w[^\s/\\?#%:=&<>\"']{0,79}")
_TOKEN = re.compile(rf"[!-~]{{{SHORTEST_TOKEN},}}")
_ORIGIN = re.compile(r"[a-z][\w+.-]*://[\w.:\[\]-]+/?", re.IGNORECASE | re.ASCII)
_HOST = re.compile(r"[\w.-]+", re.ASCII)
_LISTS = ("allow_hosts", "allow_origins", "feeds", "opml", "classifiers")
_PLACES = ("feeds", "opml", "classifiers")


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    token: str | None = field(default=None, repr=False)
    allow_hosts: Sequence[str] = ()
    allow_origins: Sequence[str] = ()
    feeds: Named = field(default=(), repr=False)
    opml: Sequence[str] = field(default=(), repr=False)
    poll_minutes: float = 15
    classifiers: Named = ()
    abstractive: bool = False
    headline_model: str | None = None
    corrections: str | os.PathLike[str] = "feedtint-corrections.jsonl"

    def __post_init__(self) -> None:
        for name in _LISTS:
            _need(name, _is_texts(getattr(self, name)), "a list of strings")
        _need("host", isinstance(self.host, str) and bool(self.host), "an address or a name")
        _need("port", type(self.port) is int and 0 <= self.port < 65536, "a number, 0 to 65535")
        minutes = self.poll_minutes
        _need("poll_minutes", type(minutes) in (int, float) and 0 < minutes < 1e6, "above 0")
        _need("abstractive", type(self.abstractive) is bool, "true or false")
        _need("headline_model", isinstance(self.headline_model, str | None), "a folder or a name")
        saved = Path(self.corrections if isinstance(self.corrections, str | os.PathLike) else "")
        is_fit = saved.suffix.lower() == ".jsonl" and saved.parent.is_dir() and not saved.is_dir()
        _need("corrections", is_fit, "a name ending in .jsonl, in a folder that exists")
        for host in self.allow_hosts:
            _need(f"the host {host!r}", _HOST.fullmatch(host), "a name such as news.example.org")
        for one in self.allow_origins:
            _need(f"the origin {one!r}", _ORIGIN.fullmatch(one), "like https://example.org:8443")
        if self.token is not None:
            holds = isinstance(self.token, str) and _TOKEN.fullmatch(self.token)
            _need("the token", holds, f"{SHORTEST_TOKEN} or more ASCII characters, with no space")
        elif public := [x for x in (self.host, *self.allow_hosts) if not is_loopback(x)]:
            raise FeedtintError(
                f"others can reach {public[0]}, so it needs a token: put a long random string in "
                f"{TOKEN_VARIABLE}, or in the file of --token-file"
            )

    @property
    def is_shared(self) -> bool:
        """Only with a token can another machine ask."""
        return self.token is not None

    @property
    def writes_headlines(self) -> bool:
        return self.abstractive or bool(self.headline_model)


def gather(config: str | os.PathLike[str] | None, given: Mapping[str, Any]) -> Settings:
    """What is given overrides the file, except that lists add to the file's."""
    saved = {} if config is None else _read(Path(config))
    values = saved | dict(given)
    for name in saved.keys() & given.keys() & set(_LISTS):
        values[name] = [*saved[name], *given[name]]
    if path := values.pop("token_file", None):
        values["token"] = _text(Path(path)).strip()
    values.setdefault("token", os.environ.get(TOKEN_VARIABLE, "").strip() or None)
    return Settings(**values)


def named(places: Named) -> list[tuple[str | None, str]]:
    if isinstance(places, Mapping):
        for name in places:
            _need(f"the name {name!r}", NAME.fullmatch(name), "one word, fit for an address")
        return list(places.items())
    parts = (one.partition("=") for one in places)
    return [(a, b) if b and NAME.fullmatch(a) else (None, a + sign + b) for a, sign, b in parts]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost" or host.lower().endswith(".localhost")


def _read(path: Path) -> dict[str, Any]:
    text = _text(path)
    try:
        table = _keyed(tomllib.loads(text)).get("serve", {})
        _need("serve", isinstance(table, dict), "a table")
        return {key: _value(key, value, path.parent) for key, value in _keyed(table).items()}
    except ValueError as error:
        raise FeedtintError(f"{path}: {error}") from error


def _value(key: str, value: Any, folder: Path) -> Any:
    """Paths in the file start from its folder."""
    known = [*(one.name for one in fields(Settings)), "token_file"]
    if key not in known:
        raise FeedtintError(f"[serve] has no setting {key!r}; it has {', '.join(known)}")
    if key in ("token_file", "corrections"):
        _need(key, isinstance(value, str), "a file's name")
        return folder / Path(value).expanduser()
    if key == "headline_model" and isinstance(value, str) and (folder / value).is_dir():
        return str(folder / value)
    if key in _LISTS:
        value = [value] if isinstance(value, str) else value
        _need(key, _is_texts(value), "a list of strings")
    if key not in _PLACES:
        return value
    return [
        (f"{name}=" if name else "")
        + (place if "://" in place else str(folder.absolute() / Path(place).expanduser()))
        for name, place in named(value)
    ]


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise FeedtintError(f"{path}: {error.strerror}") from error


def _keyed(table: dict[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_").lower(): value for key, value in table.items()}


def _is_texts(value: object) -> bool:
    values = list(value.values()) if isinstance(value, Mapping) else value
    return isinstance(values, list | tuple) and all(isinstance(one, str) for one in values)


def _need(name: str, holds: object, wanted: str) -> None:
    # The value is left out, since it may be a token or a private address.
    if not holds:
        raise FeedtintError(f"{name} must be {wanted}")
