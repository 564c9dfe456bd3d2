"""Who may ask: the Host, Origin and token checks."""

import base64
import hmac
import ipaddress
import re
from contextlib import suppress
from urllib.parse import parse_qs

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from feedtint.serve.problems import problem
from feedtint.serve.settings import Settings, is_loopback

HEALTH = "/healthz"
FEEDS = "/feeds/"
# With Basic, a browser asks for the token itself and then sends it with each request.
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="feedtint", Bearer realm="feedtint"'}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d{1,5})?", re.ASCII)
_USUAL_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")


def feed_key(token: str, name: str) -> str:
    """Opens one feed and nothing else, and does not give the token away."""
    return hmac.new(token.encode(), f"feed {name}".encode(), "sha256").hexdigest()[:32]


def origins_of(settings: Settings) -> list[str]:
    """As a browser spells them."""
    return [_USUAL_PORT.sub(r"\1\2", one.lower().rstrip("/")) for one in settings.allow_origins]


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._token = settings.token
        self._hosts = {one.lower().rstrip(".") for one in (settings.host, *settings.allow_hosts)}
        self._origins = origins_of(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = ",".join(headers.getlist("host")).lower()
        if not self._is_ours(host):
            return problem(400, "the Host header names another server; see --allow-host")
        if self._is_foreign(headers, host):
            return problem(403, "the request comes from another site; see --allow-origin")
        if self._token and scope["path"] != HEALTH and not _has(self._token, headers, scope):
            how = "send the token as `Authorization: Bearer TOKEN`, or as the password of any user"
            return problem(401, how, _CHALLENGE)
        return None

    def _is_ours(self, host: str) -> bool:
        if not (parts := _HOST.fullmatch(host)):
            return False
        name = parts[1] or parts[2]
        if name in self._hosts or is_loopback(name):
            return True
        # Another site can point its name at this server, but it cannot do so with a number.
        with suppress(ValueError):
            return bool(self._token and ipaddress.ip_address(name))
        return False

    def _is_foreign(self, headers: Headers, host: str) -> bool:
        if (origin := headers.get("origin")) is not None:
            return origin.lower() not in (f"http://{host}", f"https://{host}", *self._origins)
        # A browser sends no Origin for a picture or a script. Following a link is harmless.
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return elsewhere and headers.get("sec-fetch-dest") != "document"


def _has(token: str, headers: Headers, scope: Scope) -> bool:
    scheme, _, value = headers.get("authorization", "").partition(" ")
    given = value.strip().encode() if scheme.lower() == "bearer" else b""
    if scheme.lower() == "basic":
        with suppress(ValueError):
            given = base64.b64decode(value).partition(b":")[2]
    if hmac.compare_digest(given, token.encode()):
        return True
    path = scope["path"]
    if not path.startswith(FEEDS) or scope.get("method") not in ("GET", "HEAD"):
        return False
    key = parse_qs(scope["query_string"].decode("latin-1")).get("key", [""])[0]
    return hmac.compare_digest(key.encode(), feed_key(token, path.removeprefix(FEEDS)).encode())
