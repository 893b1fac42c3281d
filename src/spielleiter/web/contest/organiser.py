"""The organiser's pages, downloads and acts."""

from collections.abc import Callable
from urllib.parse import urlsplit

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from spielleiter.core.errors import LocalizedError
from spielleiter.core.support.times import wall_clock
from spielleiter.core.text import LANGUAGES, Language, Text
from spielleiter.league.contest import acts, export, roster
from spielleiter.league.contest.records import Entrant
from spielleiter.league.contest.standings import final_places, ladder_places
from spielleiter.league.contest.store import Contest
from spielleiter.web.contest import messages
from spielleiter.web.contest.visit import Visit, route
from spielleiter.web.guard import LOOPBACK_NAMES
from spielleiter.web.requests import download, whole_number


def overview_page(visit: Visit) -> Response:
    contest = visit.contest
    return visit.page(
        "organiser",
        places={place.name: place for place in final_places(contest, contest.final()) or ladder_places(contest)},
        deadline=_shown_deadline(contest),
    )


def _shown_deadline(contest: Contest) -> str:
    return wall_clock(contest.deadline, contest.settings.timezone)[:16]


def _links(visit: Visit) -> Response:
    return visit.page("links", only_here=urlsplit(visit.address).hostname in LOOPBACK_NAMES)


def _spreadsheet(visit: Visit) -> Language:
    wish = visit.request.query_params.get("spreadsheet")
    return next((language for language in LANGUAGES if language == wish), visit.language)


def _invite(visit: Visit) -> Text:
    people = [person for _, data in visit.form.files for person in roster.read_entrants(data)]
    people += roster.named_people(visit.form["names"].splitlines())
    if not people:
        raise LocalizedError.of(messages.NOBODY_GIVEN)
    return roster.invite(visit.contest, people).text()


def _move_deadline(visit: Visit) -> Text:
    contest, form = visit.contest, visit.form
    written, deadline = form["now"] or form["deadline"], contest.deadline
    if written != _shown_deadline(contest):  # The field has no seconds, and must not cut them off.
        deadline = acts.read_deadline(written, contest.settings.timezone, visit.now)
    seen, discard = whole_number(form["seen"]), whole_number(form["discard"])
    return acts.move_deadline(contest, deadline, visit.now, seen=seen, discard=discard)


def _entrant(visit: Visit, field: str = "entrant") -> Entrant:
    """An old tab may name one who has been removed since."""
    found = (one for one in visit.contest.entrants() if one.id == whole_number(visit.form[field]))
    if (entrant := next(found, None)) is None:
        raise LocalizedError.of(messages.ENTRANT_GONE)
    return entrant


def _as_shown(visit: Visit) -> Entrant:
    """The form's entrant, with the link that the page showed."""
    return replace(_entrant(visit), token=visit.form["token"] or None)


_ACTS: dict[str, Callable[[Visit], Text]] = {
    "invite": _invite,
    "deadline": _move_deadline,
    "final": lambda visit: acts.request_final(visit.contest, visit.now),
    "give-up": lambda visit: acts.give_up(visit.contest, visit.upload(whole_number(visit.form["upload"]))),
    "revoke": lambda visit: acts.change_link(visit.contest, _as_shown(visit), renew=False),
    "renew": lambda visit: acts.change_link(visit.contest, _as_shown(visit), renew=True),
    "exclude": lambda visit: acts.set_excluded(visit.contest, _as_shown(visit), True),
    "readmit": lambda visit: acts.set_excluded(visit.contest, _as_shown(visit), False),
    "rename": lambda visit: roster.rename(visit.contest, _entrant(visit), visit.form["name"]),
    "merge": lambda visit: roster.merge(visit.contest, _entrant(visit), _entrant(visit, "right")),
    "remove": lambda visit: roster.remove(visit.contest, _entrant(visit), whole_number(visit.form["uploads"])),
}


def _act(visit: Visit) -> Response:
    if visit.form["act"] not in _ACTS:
        raise HTTPException(400)
    act, entrant = visit.form["act"], whole_number(visit.form["entrant"])
    page_stays = act not in ("merge", "remove") and any(one.id == entrant for one in visit.contest.entrants())
    return visit.act(lambda: _ACTS[act](visit), f"/entrants/{entrant}" if page_stays else "")


def _links_csv(visit: Visit) -> Response:
    return download(export.links_csv(visit.contest, visit.address, _spreadsheet(visit)), "links.csv")


def _grades_csv(visit: Visit) -> Response:
    return download(export.grades_csv(visit.contest, _spreadsheet(visit)), "grades.csv")


ROUTES = [
    route("/acts", _act, "POST", organiser_only=True),
    route("/links", _links, organiser_only=True),
    route("/links.csv", _links_csv, organiser_only=True),
    route("/grades.csv", _grades_csv, organiser_only=True),
    route("/code.zip", lambda visit: download(export.code_zip(visit.contest), "code.zip"), organiser_only=True),
]
