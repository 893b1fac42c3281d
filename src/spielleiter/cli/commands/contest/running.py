"""Commands that serve a contest, play its final, and show its results."""

import itertools
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spielleiter.cli.clock_options import advancing
from spielleiter.cli.commands.contest.common import DEFAULT_PORT, FileLanguage, Folder, link_of, opened
from spielleiter.cli.output import AsJson, note, print_json, print_table
from spielleiter.cli.progress import progress
from spielleiter.core.errors import Refused, printable
from spielleiter.core.support.files import MEBIBYTE, read_bytes, write_atomically
from spielleiter.core.support.machine import available_cores
from spielleiter.core.support.times import Clock, Timestamp, local_time
from spielleiter.core.text import Language

if TYPE_CHECKING:
    from spielleiter.league.contest.records import Final
    from spielleiter.league.contest.standings import Place
    from spielleiter.league.contest.store import Contest

Jobs = Annotated[int | None, typer.Option(min=1, max=1024, help="Games at once. Default: one for each core.")]
_POLL_SECONDS = 0.3
_LARGEST_FILE = 100 * MEBIBYTE


def serve(
    clock: Clock,
    folder: Folder = None,
    port: Annotated[int, typer.Option(help="0 picks a free one.")] = DEFAULT_PORT,
    host: Annotated[str, typer.Option(help="The address to listen on; `0.0.0.0` lets others in.")] = "127.0.0.1",
    url: Annotated[str | None, typer.Option(help="The address at which entrants reach it; it is remembered.")] = None,
    jobs: Jobs = None,
    new_token: Annotated[
        bool, typer.Option("--new-token", help="Revoke the organiser's and the spectators' link.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Serve the pages, build the uploads, and play the ladder and the final, until Ctrl-C.

    Example: `spielleiter contest serve --host 0.0.0.0 --url http://192.168.1.20:8643`
    """
    from spielleiter.league.contest import acts
    from spielleiter.league.contest.service import ContestService, service_lock
    from spielleiter.match.sandbox import check_sandbox
    from spielleiter.web import server
    from spielleiter.web.contest.app import contest_app

    clock = advancing(clock)
    with ExitStack() as stack:
        with opened(folder) as contest:
            acts.check_hidden(contest.folder)
            check_sandbox()
            if not stack.enter_context(service_lock(contest.folder, 2)):
                raise Refused(
                    f"another process is already serving the contest in {contest.folder}, or playing its final"
                )
            listener = stack.enter_context(server.listen(port, host))
            acts.change_settings(contest, {} if url is None else {"url": url})
            contest.save_served_address(address := server.address_of(listener))
            if new_token:
                contest.renew_own_tokens()
            organiser, public = link_of(contest, contest.organiser_token), contest.settings.url
        stack.enter_context(ContestService(contest.folder, clock, jobs or available_cores()))
        if as_json:
            print_json({"address": address, "organiser": organiser})
        else:
            print(f"Listening at {address}\nOrganiser's page (keep it secret): {organiser}", flush=True)
        if not public:
            note("The links work on this machine only. For a class, add: --host 0.0.0.0 --url http://THIS-MACHINE:PORT")
        elif host == server.LOOPBACK:
            note(
                f"Links lead to {public}, but without a proxy only this machine gets in. Add --host 0.0.0.0 for others."
            )
        server.serve(contest_app(contest.folder, clock, host), listener)


def status(clock: Clock, folder: Folder = None, as_json: AsJson = False) -> None:
    """Show the deadline, what needs you, and each entrant's state and rank.

    Example: `spielleiter contest status --json`
    """
    from spielleiter.league.contest.service import service_lock

    with opened(folder) as contest:
        _print_status(contest, clock(), as_json)
        with service_lock(contest.folder) as unserved:
            if unserved and contest.stage(clock()) != "finished":
                note("\n`contest serve` is not running, so nothing is taken, built or played.")


def final(
    clock: Clock, folder: Folder = None, jobs: Jobs = None, language: FileLanguage = "en", as_json: AsJson = False
) -> None:
    """After the deadline, play the final to its end, and write its report and grades. It goes on after a kill.

    If `contest serve` is running, that plays the games. Example: `spielleiter contest final --language de`
    """
    from spielleiter.league.contest import acts
    from spielleiter.league.contest.service import ContestService, service_lock
    from spielleiter.league.contest.status import forecast

    clock = advancing(clock)
    with opened(folder) as contest, ExitStack() as stack:
        acts.check_hidden(contest.folder)
        ahead = forecast(contest, clock())
        note(acts.request_final(contest, clock()).en + (f" {ahead.en}" if ahead else ""))
        plays, advance, shown, told = False, None, 0, None
        while not ((current := contest.final()) and current.standings):
            if not plays:
                with ExitStack() as attempt:
                    if plays := attempt.enter_context(service_lock(contest.folder)):
                        attempt.enter_context(ContestService(contest.folder, clock, jobs or available_cores()))
                        stack.enter_context(attempt.pop_all())
            _check_goes_on(contest, current)
            problem = next(iter(contest.problems("games", "queue")), None)
            if problem and plays:
                raise Refused(problem.en)
            if problem and problem != told:  # It may have been mended since it was stored.
                note(printable(f"{problem.en}\nWaiting, since `contest serve` tries again by itself."))
            told = problem
            if current:
                if advance is None:
                    advance = stack.enter_context(progress(current.scheduled, shown := current.played))
                for _ in range(shown, current.played):
                    advance()
                shown = current.played
            time.sleep(_POLL_SECONDS)
        stack.close()
        files = _write_files(contest, contest.folder / "results", language)
        _print_status(contest, clock(), as_json, files=files)
    note("\n" + "\n".join(f"Wrote {file}" for file in files))


def _check_goes_on(contest: "Contest", current: "Final | None") -> None:
    from spielleiter.league.contest.entries import awaited_uploads
    from spielleiter.league.contest.status import held_up_text

    if not (current or contest.final_requested or contest.final()):
        raise Refused("the final was called off meanwhile, by `contest set` or on the organiser's page")
    for upload in [] if current else awaited_uploads(contest):
        if upload.reason and upload.state == "queued":
            advice = "mend that, or take it out of the queue on the organiser's page"
            raise Refused(f"the final waits. {held_up_text(contest, upload).en}; {advice}")


def export(
    clock: Clock,
    target: Annotated[Path, typer.Argument(metavar="FOLDER", help="It is created if need be.")],
    language: FileLanguage = "en",
    folder: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Write grades.csv, everybody's code as code.zip and, once the final is over, report.html.

    Example: `spielleiter contest export results --language de`
    """
    with opened(folder) as contest:
        files, stage = _write_files(contest, target, language), contest.stage(clock())
    print_json({"files": files}) if as_json else print("\n".join(f"Wrote {file}" for file in files))
    if stage != "finished":
        note("The final has not been played, so there are no ranks and no report yet.")


def _write_files(contest: "Contest", target: Path, language: Language) -> list[str]:
    from spielleiter.league.contest.export import code_zip, grades_csv
    from spielleiter.web.contest.rendering import report_page

    files = {"grades.csv": grades_csv(contest, language), "code.zip": code_zip(contest)}
    if (played := contest.final()) and played.standings:
        files["report.html"] = report_page(contest, language, public=False).encode(errors="replace")
    for name in ("grades.csv", "report.html"):
        _set_aside(target / name, files.get(name))
    for name, content in files.items():
        write_atomically(target / name, content)
    return [str(target / name) for name in files]


def _set_aside(path: Path, new: bytes | None) -> None:
    """The organiser may have typed marks into the old file, or it may be of a final that was discarded."""
    if path.is_file() and (old := read_bytes(path, _LARGEST_FILE)) != new:
        names = (path.with_stem(f"{path.stem}-old-{number}") for number in itertools.count(1))
        write_atomically(kept := next(name for name in names if not name.exists()), old)
        path.unlink()
        note(f"The earlier {path.name} is kept as {kept}")


def _print_status(contest: "Contest", now: Timestamp, as_json: bool, **more: object) -> None:
    from spielleiter.league.contest import messages, status
    from spielleiter.league.contest.standings import final_places, ladder_places

    played, forecast = contest.final(), status.forecast(contest, now)
    ladder, ranks = ladder_places(contest), final_places(contest, played)
    problems = [text.en for text in status.problems(contest)]
    problems += [status.held_up_text(contest, upload).en for upload in status.held_up(contest)]
    entrants = [
        {
            "id": entrant.id,
            "name": entrant.name,
            "state": status.entrant_state(contest, entrant),
            "active": entry.number if (entry := contest.entry(entrant.id)) else None,
            "versions": [
                {"version": upload.number, "state": upload.state, "reason": upload.reason and upload.reason.en}
                for upload in reversed(contest.uploads(entrant.id))
            ],
        }
        for entrant in contest.entrants()
    ]
    if as_json:
        final = played and {"played": played.played, "games": played.scheduled, "standings": list(map(_place, ranks))}
        deadline = local_time(contest.deadline, contest.settings.timezone).isoformat()
        head = {
            "title": contest.settings.title,
            "deadline": deadline,
            "stage": contest.stage(now),
            "problems": problems,
            "forecast": forecast and forecast.en,
        }
        standings = {"games": contest.arena.games, "standings": list(map(_place, ladder))}
        print_json({**head, "entrants": entrants, "ladder": standings, "final": final, **more})
        return
    lines = [
        contest.settings.title,
        f"Deadline: {status.deadline_text(contest).en}",
        status.stage_text(contest, now).en,
        *([forecast.en] if forecast else []),
    ]
    print("\n".join(map(printable, lines + problems)))
    if places := ranks or ladder:
        print("\nFinal:" if ranks else f"\nLadder, after {contest.arena.games:,} games:")
        headings = ["rank", "possible", "name", "version", *["points"] * bool(ranks), "rating", "±"]
        print_table([*headings, "games", "wins", "failures"], list(map(_row, places)))
    if unranked := [one for one in entrants if one["name"] not in [place.name for place in places]]:
        print()
        rows = [[one["name"], messages.ENTRANT_STATES[str(one["state"])].en] for one in unranked]
        print_table(["without a rank", "state"], rows)


def _place(place: "Place") -> dict[str, object]:
    names = ["name", "version", "rank", "best_rank", "worst_rank", "rating", "low", "high", "games", "failures"]
    names += ["wins", "points", "mean_score", "same_files"]
    return {name: getattr(place, name) for name in names} | {"house": place.entrant is None}


def _row(place: "Place") -> list[object]:
    possible = f"{place.best_rank}-{place.worst_rank}" if place.entrant else "house"
    points = [] if place.points is None else [f"{place.points}%"]
    figures = [*points, place.rating, (place.high - place.low) // 2, place.games, place.wins, place.failures]
    return [str(place.rank or ""), possible, place.name, str(place.version or ""), *figures]


COMMANDS = {"serve": serve, "status": status, "final": final, "export": export}
