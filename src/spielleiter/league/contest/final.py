"""The final: a tournament of the frozen entries and the house bots, on maps from a seed that is drawn as it begins."""

import secrets
import time
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from spielleiter.core.errors import LocalizedError, Refused
from spielleiter.core.game import MAX_SEED
from spielleiter.core.support.times import Timestamp
from spielleiter.league.contest import messages
from spielleiter.league.contest.entries import awaited_uploads
from spielleiter.league.contest.records import Final
from spielleiter.league.contest.store import Contest
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.rerun import RerunCommands
from spielleiter.league.series.start_check import CannotStart, check_bots_start
from spielleiter.league.tournament.results import TournamentResults, results_of, write_data_files
from spielleiter.league.tournament.schedule import EvenSize, even_size
from spielleiter.league.tournament.store import TournamentPlan, open_tournament, read_tournament
from spielleiter.match.bots import Bot, find_bot
from spielleiter.match.result import MatchResult

_REPLAYS_OF_EACH = 3
# An upload that arrived in the last moment may still be on its way into the database.
_GRACE_SECONDS = 30


class _Discarded(Exception):
    """The deadline was moved while the final was being played."""


def is_due(contest: Contest, now: Timestamp) -> bool:
    return contest.final_requested or (contest.settings.auto_final and now >= contest.deadline + _GRACE_SECONDS)


def final_entries(contest: Contest) -> dict[str, int]:
    entries = {entrant.name: contest.entry(entrant.id) for entrant in contest.entrants() if not entrant.excluded}
    return {name: upload.id for name, upload in entries.items() if upload}


def check_field(contest: Contest, entries: int) -> None:
    if not entries or entries + len(contest.house_bots()) < 2:
        raise LocalizedError.of(messages.TOO_FEW_BOTS)


def final_size(contest: Contest, bots: int) -> EvenSize:
    seats = tuple(map_type.players for map_type in contest.arena.settings.series.series().map_types)
    return even_size(seats, bots, contest.settings.final_games)


def game_timer(contest: Contest) -> Callable[[], None]:
    """To call after each game of one run. The first is not timed, since it includes the workers' start."""
    last: float | None = None

    def time_game() -> None:
        nonlocal last
        before, last = last, time.monotonic()
        contest.save_problem("games", None)
        if before is not None:
            contest.add_to_pace(last - before)

    return time_game


def begin_if_due(contest: Contest, now: Timestamp) -> None:
    if contest.final() or not is_due(contest, now):
        return
    with contest.transaction():
        if contest.final() or not is_due(contest, now) or awaited_uploads(contest):
            return
        entries = final_entries(contest)
        check_field(contest, len(entries))
        plan = _plan(contest, _bots(contest, _arguments(contest, entries)))
        contest.add_final(plan, entries, plan.games, now)


def _arguments(contest: Contest, entries: dict[str, int]) -> dict[str, str]:
    """The BOT for each label."""
    uploaded = {name: str(contest.built_path(contest.upload(upload))) for name, upload in entries.items()}
    return uploaded | {house.name: house.name for house in contest.house_bots()}


def _bots(contest: Contest, arguments: dict[str, str]) -> list[Bot]:
    bots = []
    for label, argument in arguments.items():
        try:
            bots.append(replace(find_bot(contest.game, argument), label=label))
        except Refused:
            raise LocalizedError.of(messages.BUILD_DAMAGED, name=label, folder=argument) from None
    return bots


def _plan(contest: Contest, bots: Sequence[Bot]) -> TournamentPlan:
    ladder = contest.arena.settings.series.series()
    # The trial games use the ladder's first map. Games that a kill cut short were shown to nobody.
    seen = {ladder.setup(number).seed for number in range(contest.arena.next_map_number() + 1)}
    seen = seen.union(*map(_map_seeds, contest.earlier_plans()))
    games = final_size(contest, len(bots)).games
    while True:
        series = replace(ladder, seed=secrets.randbelow(MAX_SEED + 1))
        plan = replace(TournamentPlan.of(series, bots, games=games), even=True)
        if seen.isdisjoint(_map_seeds(plan)):
            return plan


def _map_seeds(plan: TournamentPlan) -> set[int]:
    series = plan.series.series()
    return {series.setup(number).seed for number, _ in plan.maps()}


def play_final(contest: Contest, final: Final, runner: Runner) -> None:
    """Plays the games that are missing, and then stores the standings. Returns early if the final is discarded.

    A game with a failure that may be ours is played once more at the end, after its bot has been checked.
    """
    arguments = _arguments(contest, final.entries)
    bots, doubted, unchecked = _bots(contest, arguments), set[int](), set(arguments)
    with open_tournament(contest.final_folder(final), final.plan) as tournament:

        def counts(number: int, result: MatchResult) -> bool:
            failures = [(seat.bot, seat.failure) for seat in result.seats if seat.failure]
            failed = {bot for bot, failure in failures if failure.round == 0 or failure.may_be_the_machines}
            if number in doubted or not failed:
                return True
            doubted.add(number)
            unchecked.update(failed)
            return False

        def count_game() -> None:
            time_game()
            if not contest.save_progress(final, tournament.played):
                raise _Discarded

        while tournament.played < tournament.scheduled:
            _check_starts(contest, runner, [bot for bot in bots if bot.label in unchecked])
            unchecked.clear()
            time_game = game_timer(contest)
            try:
                tournament.play(runner, bots, _REPLAYS_OF_EACH, count_game, counts)
            except _Discarded:
                return
        rerun = RerunCommands(final.plan.series.config(), arguments)
        results = results_of(tournament, rerun)
        write_data_files(tournament, results, rerun)
        contest.save_progress(final, tournament.played, results.standings)


def _check_starts(contest: Contest, runner: Runner, bots: Sequence[Bot]) -> None:
    """Each has started on the ladder's first map, in its trial game. If it no longer does, the machine is suspect."""
    included = {entrant.name for entrant in contest.entrants() if not entrant.excluded}
    try:
        check_bots_start(runner, contest.arena.settings.series.series(), [bot for bot in bots if bot.label in included])
    except CannotStart as error:
        raise LocalizedError.of(messages.NO_LONGER_STARTS, why=str(error)) from None
    contest.save_problem("games", None)


def final_results(contest: Contest, final: Final) -> TournamentResults:
    """They hold the bots' last words, so only the organiser may see all of them."""
    with read_tournament(contest.final_folder(final)) as tournament:
        return results_of(tournament, RerunCommands(final.plan.series.config(), _arguments(contest, final.entries)))
