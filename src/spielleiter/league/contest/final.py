"""The final: a tournament of the frozen entries and the house bots, on maps from a seed that is drawn as it begins."""

import math
import secrets
from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from spielleiter.core.errors import LocalizedError
from spielleiter.core.game import MAX_SEED
from spielleiter.core.support.times import Timestamp
from spielleiter.league.contest import messages
from spielleiter.league.contest.entries import awaited_uploads
from spielleiter.league.contest.records import Final, FinalRating
from spielleiter.league.contest.store import Contest
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.maps import Series
from spielleiter.league.series.rerun import RerunCommands
from spielleiter.league.tournament.results import TournamentResults, results_of, write_data_files
from spielleiter.league.tournament.store import TournamentPlan, open_tournament, read_tournament
from spielleiter.match.bots import Bot, find_bot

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


def begin_if_due(contest: Contest, now: Timestamp) -> None:
    if contest.final() or not is_due(contest, now):
        return
    with contest.transaction():
        if contest.final() or not is_due(contest, now) or awaited_uploads(contest):
            return
        entries = final_entries(contest)
        check_field(contest, len(entries))
        plan = _plan(contest, _bots(contest, _arguments(contest, entries)))
        contest.add_final(plan, entries, sum(len(seatings) for _, seatings in plan.maps()), now)


def _arguments(contest: Contest, entries: dict[str, int]) -> dict[str, str]:
    """The BOT for each label."""
    uploaded = {name: str(contest.built_path(contest.upload(upload))) for name, upload in entries.items()}
    return uploaded | {house.name: house.name for house in contest.house_bots()}


def _bots(contest: Contest, arguments: dict[str, str]) -> list[Bot]:
    return [replace(find_bot(contest.game, argument), label=label) for label, argument in arguments.items()]


def _plan(contest: Contest, bots: Sequence[Bot]) -> TournamentPlan:
    ladder = contest.arena.settings.series.series()
    # The trial games use the ladder's first map. Games that a kill cut short were shown to nobody.
    seen = {ladder.setup(number).seed for number in range(contest.arena.next_map_number() + 1)}
    seen = seen.union(*map(_map_seeds, contest.earlier_plans()))
    while True:
        plan = _sized_plan(replace(ladder, seed=secrets.randbelow(MAX_SEED + 1)), bots, contest.settings.final_games)
        if seen.isdisjoint(_map_seeds(plan)):
            return plan


def _sized_plan(series: Series, bots: Sequence[Bot], games_of_each: int | None) -> TournamentPlan:
    if games_of_each is None:
        return TournamentPlan.of(series, bots)
    seats = [map_type.players for map_type in series.map_types]
    games = math.ceil(games_of_each * len(bots) / min(fmean(seats), len(bots)))
    plan = TournamentPlan.of(series, bots, games=max(games, *seats))
    while len({bot for _, seatings in plan.maps() for bot in seatings[0]}) < len(bots):
        plan = replace(plan, games=plan.games + max(seats))
    return plan


def _map_seeds(plan: TournamentPlan) -> set[int]:
    series = plan.series.series()
    return {series.setup(number).seed for number, _ in plan.maps()}


def play_final(contest: Contest, final: Final, runner: Runner) -> None:
    """Plays the games that are missing, and then stores the standings. Returns early if the final is discarded."""
    arguments = _arguments(contest, final.entries)
    with open_tournament(contest.final_folder(final), final.plan) as tournament:

        def count_game() -> None:
            contest.save_problem("games", None)
            if not contest.save_progress(final, tournament.played):
                raise _Discarded

        try:
            tournament.play(runner, _bots(contest, arguments), _REPLAYS_OF_EACH, count_game)
        except _Discarded:
            return
        rerun = RerunCommands(final.plan.series.config(), arguments)
        results = results_of(tournament, rerun)
        write_data_files(tournament, results, rerun)
        ratings = [
            FinalRating(one.bot, one.rating, one.low, one.high, one.games, one.failures) for one in results.standings
        ]
        contest.save_progress(final, tournament.played, ratings)


def final_results(contest: Contest, final: Final) -> TournamentResults:
    """They hold the bots' last words, so only the organiser may see all of them."""
    with read_tournament(contest.final_folder(final)) as tournament:
        return results_of(tournament, RerunCommands(final.plan.series.config(), _arguments(contest, final.entries)))
