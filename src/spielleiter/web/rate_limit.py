"""A limit on requests per client and minute."""

import time
from collections import Counter
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address

from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

REQUESTS_A_MINUTE = 600
_WINDOW_SECONDS = 60


class RateLimit:
    """ASGI middleware. All counts are forgotten every minute, so they cannot pile up."""

    def __init__(self, app: ASGIApp, per_minute: int, seconds: Callable[[], float] = time.monotonic) -> None:
        self._app = app
        self._per_minute = per_minute
        self._seconds = seconds
        self._window_ends = seconds() + _WINDOW_SECONDS
        self._counts: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        now, client = self._seconds(), _client(scope)
        if now >= self._window_ends:
            self._window_ends = now + _WINDOW_SECONDS
            self._counts.clear()
        self._counts[client] += 1
        if self._counts[client] <= self._per_minute:
            return None
        return PlainTextResponse(
            f"More than {self._per_minute} requests in a minute. Please wait a moment.\n"
            f"Mehr als {self._per_minute} Anfragen in einer Minute. Bitte warte einen Moment.",
            429,
            {"retry-after": str(int(self._window_ends - now) + 1)},
        )


def _client(scope: Scope) -> str:
    """The key for counting. IPv6 clients are counted by /64 network, since one subscriber has all of it."""
    name = str((scope.get("client") or [""])[0])
    try:
        address = ip_address(name)
    except ValueError:
        return name
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return name
