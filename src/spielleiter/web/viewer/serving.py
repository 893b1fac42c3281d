"""Showing a page in the user's browser."""

import socket
import threading
import webbrowser

from fastapi import FastAPI
from fastapi.responses import HTMLResponse

from spielleiter.web.server import address_of, new_app, serve
from spielleiter.web.viewer.page import PAGE_HEADERS


def page_response(page: str) -> HTMLResponse:
    return HTMLResponse(page, headers=PAGE_HEADERS)


def page_app(page: str) -> FastAPI:
    app = new_app()
    app.get("/")(lambda: page_response(page))
    return app


def show(app: FastAPI, listener: socket.socket, *, browser: bool) -> None:
    """Print the address, and serve until Ctrl-C."""
    address = address_of(listener)
    print(address, flush=True)
    if browser:
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    serve(app, listener)
