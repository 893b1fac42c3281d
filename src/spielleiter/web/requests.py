"""What pages behind private links share: relative addresses, the reader's language, numbers and downloads."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from spielleiter.core.text import LANGUAGES, Language

_COOKIE = "spielleiter_language"
_COOKIE_SECONDS = 365 * 86400


def root_of(request: Request) -> str:
    return "../" * (request.scope["raw_path"].partition(b"?")[0].count(b"/") - 1) or "./"


def browser_language(request: Request) -> Language:
    wishes = [wish.strip().lower()[:2] for wish in request.headers.get("accept-language", "").split(",")]
    return next((language for wish in wishes for language in LANGUAGES if wish == language), "en")


def chosen_language(request: Request) -> Language:
    """The language of the page's switch, now or at an earlier visit, or else the browser's."""
    wishes = [request.query_params.get("language"), request.cookies.get(_COOKIE)]
    return next((language for wish in wishes for language in LANGUAGES if wish == language), browser_language(request))


def remember_language(request: Request, response: Response) -> None:
    if request.query_params.get("language"):
        response.set_cookie(_COOKIE, chosen_language(request), _COOKIE_SECONDS, httponly=True)


def whole_number(text: str) -> int:
    """The number that the text spells, or 0 if it is none."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 16 else 0


def download(content: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type="application/octet-stream", headers={"content-disposition": disposition})
