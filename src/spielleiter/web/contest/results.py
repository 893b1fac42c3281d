"""The ladder, the final and their replays, which everybody with a link can open."""

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from spielleiter.league.contest import games
from spielleiter.league.contest.games import ShownGame
from spielleiter.league.contest.standings import final_places, ladder_places
from spielleiter.web.contest.rendering import report_page
from spielleiter.web.contest.visit import Visit, not_found, route
from spielleiter.web.requests import download
from spielleiter.web.viewer import PAGE_HEADERS, page_of

_LATEST = 12
# The report holds its own styles.
_REPORT_HEADERS = {"content-security-policy": "frame-ancestors 'none'"}


def ladder_page(visit: Visit) -> Response:
    latest = games.latest_games(visit.contest, visit.visitor, _LATEST)
    return visit.page("ladder", places=ladder_places(visit.contest), games=latest)


def _final(visit: Visit) -> Response:
    final, entrant = visit.contest.final(), visit.visitor.entrant
    played = [
        game
        for game in games.final_games(visit.contest, visit.visitor, final)
        if (game.private_seats if entrant else game.replay_path)
    ]
    return visit.page("final", final=final, places=final_places(visit.contest, final), games=played)


def _report(visit: Visit) -> Response:
    if visit.contest.stage(visit.now) != "finished":
        not_found()
    page = report_page(visit.contest, visit.language, public=not visit.visitor.is_organiser)
    return HTMLResponse(page, headers=_REPORT_HEADERS)


def replay_response(visit: Visit, game: ShownGame | None) -> Response:
    if game is None:
        not_found()
    if game.replay_path is None:
        raise HTTPException(410)
    if visit.number("download"):
        return download(msgspec.json.encode(game.replay()), f"game-{game.number}.json")
    return HTMLResponse(page_of(game.replay()), headers=PAGE_HEADERS)


def _ladder_replay(visit: Visit) -> Response:
    return replay_response(visit, games.ladder_game(visit.contest, visit.visitor, visit.number("game")))


def _final_replay(visit: Visit) -> Response:
    """The address names the final, so that a link from a discarded one does not show another game."""
    final = visit.contest.final()
    played = (
        games.final_games(visit.contest, visit.visitor, final) if final and final.id == visit.number("final") else []
    )
    return replay_response(visit, next((game for game in played if game.number == visit.number("game")), None))


ROUTES = [
    route("/ladder", ladder_page),
    route("/games/{game}", _ladder_replay),
    route("/final", _final),
    route("/final/{final}/{game}", _final_replay),
    route("/report", _report),
]
