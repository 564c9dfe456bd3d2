"""A method's settings, changed by name."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from feedtint.errors import FeedtintError

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "a text"}


def typed(defaults: Any, changes: Mapping[str, object]) -> dict[str, Any]:
    """The changes, each under its field's name and of its default's type. They may be text."""
    known, found = vars(defaults), {}
    for given, value in changes.items():
        name = given.strip().lower().replace("-", "_")
        if name not in known:
            names = ", ".join(known) or "none"
            raise FeedtintError(f"this method has no setting {given!r}; it has {names}")
        found[name] = _as(type(known[name]), name, value)
    return found


def changed(defaults: Any, changes: Mapping[str, object]) -> Any:
    return replace(defaults, **typed(defaults, changes))


def need(name: str, value: object, holds: bool, wanted: str) -> None:
    """For a settings class to check a value with."""
    if not holds:
        raise FeedtintError(f"{name} is {value!r}; it must be {wanted}")


def _as(kind: Any, name: str, value: Any) -> Any:
    if kind is bool and str(value).lower() in _TRUTHS:
        return _TRUTHS[str(value).lower()]
    if kind is str and (isinstance(value, str) or hasattr(value, "__fspath__")):
        return str(value)
    numeric = isinstance(value, str | (Integral if kind is int else Real))
    if numeric and kind.__name__ in ("int", "float"):
        with suppress(ValueError, OverflowError):
            if math.isfinite(kind(value)):
                return kind(value)
    raise FeedtintError(f"{name} is {value!r}; it must be {_WANTED[kind]}")
