"""The request context and routes of the game master's pages: token check, language and form handling."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from starlette.responses import Response
from starlette.routing import Route

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.support.files import MEBIBYTE
from spielleiter.core.text import Language, Text
from spielleiter.table.admin.consequences import DRY_RUN, Consequences, Mode, TableChanged
from spielleiter.table.mail.headers import MAX_MAIL_BYTES
from spielleiter.table.model import mail_queries
from spielleiter.table.model.errors import error_sentence
from spielleiter.table.submissions.player_pages import is_master_token
from spielleiter.web.requests import chosen_language, remember_language
from spielleiter.web.tables import messages
from spielleiter.web.tables.context import REFUSED, RequestContext, endpoint
from spielleiter.web.tables.master.fields import Form, refilled

# Room for the largest mail as an upload.
MAX_BODY = MAX_MAIL_BYTES + MEBIBYTE


@dataclass
class AdminRequest(RequestContext):
    refusal: Refused | None = None

    @property
    def language(self) -> Language:
        return chosen_language(self.request)

    @property
    def act(self) -> str:
        """Which of the page's forms was sent."""
        return self.posted["act"]

    def show(self, template: str, forms: Sequence[Form] = (), /, **values: object) -> Response:
        """Renders a page. A refused form keeps what was typed into it."""
        refused = self.act if self.refusal else None
        query = {name: value for name, value in self.request.query_params.items() if name != "done"}
        return self.page(
            f"master/{template}.html",
            self.language,
            REFUSED if self.refusal else 200,
            admin_root=f"{self.root}gm/{quote(self.path_param('token'))}/",
            forms={form.act: refilled(form, self.posted) if form.act == refused else form for form in forms},
            refusal=error_sentence(self.refusal, self.language) if self.refusal else None,
            done=None if self.is_post else self.query_param("done"),
            link_with=lambda **changes: "?" + urlencode(query | changes),
            held_count=mail_queries.count_held(self.store),
            **values,
        )

    def perform(self, title: Text, act: Callable[[Mode], Consequences], back: str, done: str | None = None) -> Response:
        """Shows the act's consequences, or does it once they are confirmed and goes to the page `done`, or else `back`.

        Only the pages' own forms ask for a preview; a script's request is carried out at once.
        """
        if "preview" not in self.posted:
            try:
                act(Mode(confirm=self.posted.get("confirm")))
            except TableChanged as error:
                self.refusal = error
            else:
                return self.redirect_after_act(back if done is None else done)
        return self.ask_to_confirm(title, act(DRY_RUN), self.posted.values, back)

    def ask_to_confirm(self, title: Text, found: Consequences, sent: Mapping[str, list[str]], back: str) -> Response:
        fields = [
            (name, value) for name, values in sent.items() if name not in ("preview", "confirm") for value in values
        ]
        return self.show("confirm", title=title, found=found, fields=fields, back=quote(back))

    def redirect_after_act(self, path: str, token: str | None = None, **query: str) -> Response:
        """Redirects to another of these pages after an act."""
        self.ticker.wake()
        asked = urlencode({**query, "done": self.act})
        return self.redirect(f"gm/{quote(token or self.path_param('token'))}/{quote(path)}?{asked}")


def unknown_act() -> LocalizedError:
    return LocalizedError.of(messages.UNKNOWN_FORM)


def admin_route(
    path: str, show: Callable[[AdminRequest], Response], act: Callable[[AdminRequest], Response | None] | None = None
) -> Route:
    """A route behind the token. Forms post to their own page, which is shown again if `act` returns `None`."""

    def handle(context: RequestContext) -> Response:
        admin = AdminRequest(context.request, context.store, context.posted, context.now)
        response = _run_act(admin, act) if act and admin.is_post else None
        response = response or show(admin)
        remember_language(admin.request, response)
        return response

    methods = ["GET", "POST"] if act else ["GET"]
    return Route("/gm/{token}" + path, endpoint(handle, is_master_token, MAX_BODY), methods=methods)


def _run_act(admin: AdminRequest, act: Callable[[AdminRequest], Response | None]) -> Response | None:
    try:
        response = act(admin)
    except Refused as error:
        admin.refusal = error
        return None
    return response or admin.redirect_after_act("/".join(admin.request.scope["path"].split("/")[3:]))
