"""Host, origin and size checks and security headers, so that other sites can neither read nor control our pages."""

from collections.abc import Callable, Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spielleiter.core.support.files import MEBIBYTE

# A function is asked at each request that does not name loopback, so the names may change while serving.
Hosts = Collection[str] | Callable[[], Collection[str]]
LOOPBACK_NAMES = frozenset({"127.0.0.1", "localhost", "::1"})
_EVERY_ADDRESS = frozenset({"0.0.0.0", "::"})
# A response that sets one of these itself keeps its own.
SECURITY_HEADERS = {
    "content-security-policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    # Private links stay out of other sites' logs, while our own forms still send their Origin.
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class Guard:
    """ASGI middleware. `hosts` are the names that it answers to beside loopback's, such as a proxy's.

    With `0.0.0.0` or `::` among them it also answers to any numeric address, which no other site can point at us.
    """

    def __init__(self, app: ASGIApp, hosts: Hosts = (), max_body: int = MEBIBYTE) -> None:
        self._app = app
        self._hosts = hosts
        self._max_body = max_body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self._max_body:
                raise HTTPException(413, self._too_large)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._refusal(scope) or self._app)(scope, receive_within_limit, send_with_headers)

    @property
    def _too_large(self) -> str:
        return f"The request is larger than the limit of {self._max_body} bytes."

    def _public_hosts(self) -> set[str]:
        return {host.lower() for host in (self._hosts() if callable(self._hosts) else self._hosts)} - LOOPBACK_NAMES

    def _answers_to(self, name: str | None) -> bool:
        if name in LOOPBACK_NAMES:
            return True
        public = self._public_hosts()
        return name in public or (bool(public & _EVERY_ADDRESS) and _is_numeric(name or ""))

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._answers_to(_name_in(f"//{host}")):
            return PlainTextResponse("This server does not answer to that host name.", 403)
        origin = headers.get("origin", "").lower()
        own = not origin or origin.partition("://")[2] == host or _name_in(origin) in self._public_hosts()
        acts = scope["type"] == "websocket" or scope["method"] not in ("GET", "HEAD")
        if not own or (acts and headers.get("sec-fetch-site", "none") not in ("same-origin", "none")):
            return PlainTextResponse("Requests from other sites are refused.", 403)
        length = headers.get("content-length", "")
        if length.isdecimal() and (len(length) > 18 or int(length) > self._max_body):
            return PlainTextResponse(self._too_large, 413)
        return None


def _name_in(address: str) -> str | None:
    try:
        return urlsplit(address).hostname
    except ValueError:
        return None


def _is_numeric(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
