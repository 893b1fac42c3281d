"""An entrant's page and those of their versions, which only they and the organiser can open."""

import shlex
from collections.abc import Callable

from msgspec.structs import replace
from starlette.responses import PlainTextResponse, Response

from spielleiter.core.errors import LocalizedError
from spielleiter.core.support.files import MEBIBYTE, decode_text
from spielleiter.core.support.folders import cache_folder
from spielleiter.core.support.times import Timestamp
from spielleiter.core.text import Text
from spielleiter.league.contest import games, uploads
from spielleiter.league.contest.client import UploadLimits, UploadReport
from spielleiter.league.contest.records import Entrant, Upload
from spielleiter.league.contest.standings import final_places, ladder_places
from spielleiter.league.contest.status import upload_text
from spielleiter.league.contest.store import Contest
from spielleiter.league.series.rerun import play_options
from spielleiter.web.contest import messages
from spielleiter.web.contest.advice import advice_on_upload
from spielleiter.web.contest.rendering import sentence
from spielleiter.web.contest.results import replay_response
from spielleiter.web.contest.visit import Visit, accepts, json_response, not_found, plain_error, route
from spielleiter.web.requests import download

_LATEST, _PAGE = 8, 25
_SHOWN_FILE_BYTES = MEBIBYTE // 2


def entrant_page(visit: Visit, entrant: Entrant) -> Response:
    contest, settings = visit.contest, visit.contest.settings
    if accepts(visit.request, "application/json"):
        try:  # A refusal in mid-upload would reach the command only as a broken connection.
            uploads.check_may_upload(contest, entrant, visit.now)
        except LocalizedError as error:
            return plain_error(visit.request, sentence(messages.NOT_TAKEN.format(why=error.text)), 409)
        return json_response(UploadLimits(settings.upload_size, settings.upload_files))
    entry, own = contest.entry(entrant.id), contest.uploads(entrant.id)
    final, ladder = final_places(contest, contest.final()), ladder_places(contest)
    places = [place for place in final or ladder if place.entrant]
    return visit.page(
        "entrant",
        entrant=entrant,
        entry=entry,
        uploads=own,
        latest=next(iter(contest.choices(entrant.id) or own), None),
        versions={version.id: version for version in contest.arena.versions()},
        place=next((place for place in places if place.name == entrant.name), None),
        ranked=len(places),
        is_final=bool(final),
        games=games.games_of_version(contest, visit.visitor, entry, _LATEST) if entry else [],
        practice=_practice_command(contest),
        stored=contest.stored_bytes(entrant.id) / MEBIBYTE,
    )


def _practice_command(contest: Contest) -> str | None:
    """Plays the contest's game at home. There is none if its rules need a file that only the server has."""
    series = contest.arena.settings.series.series()
    options = play_options(replace(series.config, sandbox=None))
    if any(str(cache_folder()) in option for option in options):
        return None
    rivals = [contest.game.default_bots[-1]] * (series.map_types[0].players - 1)
    return shlex.join(["spielleiter", "play", "my_bot", *rivals, *options, "--replay", "game.json.gz"])


def report_of(visit: Visit, upload: Upload, receipt: str = "") -> UploadReport:
    logs, entry = visit.contest.logs(upload), visit.contest.entry(upload.entrant)
    held_up, message = upload.is_pending and bool(upload.reason), upload_text(visit.contest, upload)[visit.language]
    active = entry.number if entry else None
    advice = (advice_on_upload(upload, logs) or Text.same(""))[visit.language]
    return UploadReport(
        upload.id, upload.number, upload.state, held_up, active, message, logs.build, logs.stderr, receipt, advice
    )


def _upload_of(visit: Visit) -> Upload:
    return visit.upload(visit.number("upload"))


def _version(visit: Visit) -> Response:
    contest, upload = visit.contest, _upload_of(visit)
    if accepts(visit.request, "application/json"):
        return json_response(report_of(visit, upload))
    page, only_failed = max(1, visit.number("page")), bool(visit.number("failed"))
    played = games.games_of_version(contest, visit.visitor, upload, _PAGE + 1, (page - 1) * _PAGE, only_failed)
    return visit.page(
        "version",
        entrant=contest.entrant(upload.entrant),
        upload=upload,
        games=played[:_PAGE],
        page=page,
        has_more=len(played) > _PAGE,
        only_failed=only_failed,
    )


def _log(visit: Visit) -> Response:
    report = report_of(visit, _upload_of(visit))
    logs = {messages.BUILD_LOG: report.build_log, messages.TRIAL_STDERR: report.trial_stderr}
    parts = [f"{title[visit.language]}:\n{log}" for title, log in logs.items() if log]
    return PlainTextResponse("\n\n".join(filter(None, [*parts, report.advice, report.message])) + "\n")


def _code(visit: Visit) -> Response:
    upload = _upload_of(visit)
    with uploads.unpacked(visit.contest, upload) as folder:
        files = uploads.files_in(folder)
        name = visit.request.query_params.get("file") or min(files, key=lambda name: ("MyBot." not in name, name))
        path = files.get(name) or not_found()
        data = path.read_bytes() if path.stat().st_size <= _SHOWN_FILE_BYTES else None
    text = None if data is None or b"\0" in data else decode_text(data)
    entrant = visit.contest.entrant(upload.entrant)
    return visit.page("code", entrant=entrant, upload=upload, files=list(files), name=name, text=text)


def _download(visit: Visit) -> Response:
    upload = _upload_of(visit)
    return download(visit.contest.upload_path(upload.entrant, upload.digest).read_bytes(), upload.file_name)


def _trial(visit: Visit) -> Response:
    return replay_response(visit, games.trial_game(visit.contest, visit.visitor, _upload_of(visit)))


def _act(visit: Visit, act: Callable[[Contest, Entrant, Upload, Timestamp], Text]) -> Response:
    upload, entrant = visit.upload(visit.number("upload"), even_deleted=True), visit.visitor.entrant or not_found()
    return visit.act(lambda: act(visit.contest, entrant, upload, visit.now))


ROUTES = [
    route("/entrants/{entrant}", lambda visit: entrant_page(visit, visit.entrant(visit.number("entrant")))),
    route("/versions/{upload}", _version),
    route("/versions/{upload}/log", _log),
    route("/versions/{upload}/code", _code),
    route("/versions/{upload}/download", _download),
    route("/versions/{upload}/trial", _trial),
    route("/versions/{upload}/activate", lambda visit: _act(visit, uploads.go_back), "POST"),
    route("/versions/{upload}/delete", lambda visit: _act(visit, uploads.delete), "POST"),
]
