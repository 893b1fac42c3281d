"""What the game master's pages share: the token, the language, and what happens when a form is sent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from starlette.responses import Response
from starlette.routing import Route

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.text import LANGUAGES, Language
from spielleiter.table.mail.headers import MAX_MAIL_BYTES
from spielleiter.table.model import mail_queries
from spielleiter.table.model.errors import sentence
from spielleiter.table.submissions.private_pages import is_master_token
from spielleiter.web.tables import messages
from spielleiter.web.tables.master.fields import Form, refilled
from spielleiter.web.tables.visit import REFUSED, Visit, browser_language, endpoint

# Room for the largest mail as an upload.
MAX_BODY = MAX_MAIL_BYTES + MEBIBYTE
_COOKIE = "spielleiter_language"
_COOKIE_SECONDS = 365 * 86400


@dataclass
class Desk(Visit):
    refusal: Refused | None = None

    @property
    def language(self) -> Language:
        wishes = [self.asked("language"), self.request.cookies.get(_COOKIE)]
        chosen = (language for wish in wishes for language in LANGUAGES if wish == language)
        return next(chosen, browser_language(self.request))

    @property
    def act(self) -> str:
        """Which of the page's forms was sent."""
        return self.posted["act"]

    def show(self, template: str, forms: Sequence[Form] = (), /, **values: object) -> Response:
        """A form that was refused keeps what was typed into it."""
        refused = self.act if self.refusal else None
        query = {name: value for name, value in self.request.query_params.items() if name != "done"}
        return self.page(
            f"master/{template}.html",
            self.language,
            REFUSED if self.refusal else 200,
            desk=f"{self.root}gm/{quote(self.part('token'))}/",
            forms={form.act: refilled(form, self.posted) if form.act == refused else form for form in forms},
            refusal=sentence(self.refusal, self.language) if self.refusal else None,
            done=None if self.is_post else self.asked("done"),
            link_with=lambda **changes: "?" + urlencode(query | changes),
            held_count=mail_queries.count_held(self.store),
            **values,
        )

    def go(self, path: str, token: str | None = None, **query: str) -> Response:
        """To another of these pages, after an act."""
        asked = urlencode({**query, "done": self.act})
        return self.redirect(f"gm/{quote(token or self.part('token'))}/{quote(path)}?{asked}")


def unknown_act() -> LocalizedError:
    return LocalizedError.of(messages.UNKNOWN_FORM)


def desk_route(
    path: str, show: Callable[[Desk], Response], act: Callable[[Desk], Response | None] | None = None
) -> Route:
    """Forms are sent to the page that they stand on. If `act` gives no answer, that page is shown again."""

    def handle(visit: Visit) -> Response:
        desk = Desk(visit.request, visit.store, visit.posted, visit.now)
        response = _acted(desk, act) if act and desk.is_post else None
        response = response or show(desk)
        if desk.asked("language"):
            response.set_cookie(_COOKIE, desk.language, _COOKIE_SECONDS, httponly=True)
        return response

    methods = ["GET", "POST"] if act else ["GET"]
    return Route("/gm/{token}" + path, endpoint(handle, is_master_token, MAX_BODY), methods=methods)


def _acted(desk: Desk, act: Callable[[Desk], Response | None]) -> Response | None:
    try:
        response = act(desk)
    except Refused as error:
        desk.refusal = error
        return None
    desk.ticker.wake()
    return response or desk.go("/".join(desk.request.scope["path"].split("/")[3:]))
