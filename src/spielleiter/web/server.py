"""Creating a guarded web application, and serving it with Uvicorn."""

import asyncio
import socket
from typing import Any

import uvicorn
from fastapi import FastAPI

from spielleiter.core.errors import BadSetting, Refused, quoted
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.web.guard import Guard, Hosts

LOOPBACK = "127.0.0.1"


def new_app(hosts: Hosts = (), max_body: int = MEBIBYTE, **options: Any) -> FastAPI:
    """An application behind the `Guard`. It has no generated API pages, which load scripts from other hosts."""
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None, **options)
    app.state.cancelled_at_exit = set[asyncio.Future[Any]]()
    app.add_middleware(Guard, hosts=hosts, max_body=max_body)
    return app


def listen(port: int = 0, host: str = LOOPBACK) -> socket.socket:
    """A socket that already takes connections, so its address can be printed at once. Port 0 picks a free one."""
    if not 0 <= port <= 65535:
        raise BadSetting(f"the port must be from 0 to 65535, not {port}")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        # Python's own wording repeats the address.
        why = (error.strerror or str(error)).partition(" (while")[0]
        raise Refused(f"cannot listen on {host}, port {port}: {why}") from None
    except (TypeError, ValueError):
        raise BadSetting(f"{quoted(host)} is not an address to listen on") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn would wait for requests that may never end, and then report them as an error."""
        app = self.config.app
        for waiting in app.state.cancelled_at_exit if isinstance(app, FastAPI) else ():
            waiting.cancel()
        await super().shutdown(sockets)


def new_server(app: FastAPI) -> uvicorn.Server:
    # No access log: addresses hold private tokens.
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, server_header=False, timeout_graceful_shutdown=2
    )
    return _Server(config)


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Run until Ctrl-C or SIGTERM, and then return."""
    try:
        new_server(app).run([listener])
    except KeyboardInterrupt:
        return
    finally:
        listener.close()
