"""Computes a tournament's standings and cross table, and writes them as JSON and CSV."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from spielleiter.core.support.files import write_atomically
from spielleiter.core.support.spreadsheet import csv_lines
from spielleiter.league.series.record import SeriesRecord
from spielleiter.league.series.rerun import RerunCommands
from spielleiter.league.stats.failures import BotFailures, FailureLog, GameReference
from spielleiter.league.stats.pairings import pairings
from spielleiter.league.tournament.ratings import fit_ratings
from spielleiter.league.tournament.store import GAMES, STANDINGS, SUMMARY, Tournament


class TournamentStanding(Struct, frozen=True):
    bot: str
    rating: float
    low: float
    high: float
    games: int
    # The share of its pairings that it won, with a tie as a half.
    won: float
    mean_score: float
    # How often one of its seats came first, second and so on.
    ranks: list[int]
    failures: int


class HeadToHead(Struct):
    points: float = 0
    pairings: int = 0


class TournamentResults(Struct, frozen=True):
    games: int
    # Best first.
    standings: list[TournamentStanding]
    scheduled: int
    gauntlet: bool
    # What each bot got against each other one.
    cross_table: dict[str, dict[str, HeadToHead]]
    failures: list[BotFailures]
    settings: SeriesRecord


def results_of(tournament: Tournament, rerun: RerunCommands) -> TournamentResults:
    plan = tournament.plan
    cross: dict[str, dict[str, HeadToHead]] = {bot: defaultdict(HeadToHead) for bot in plan.bots}
    games: Counter[str] = Counter()
    scores = dict.fromkeys(plan.bots, 0.0)
    ranks = {bot: [0] * max(plan.series.players) for bot in plan.bots}
    log = FailureLog()
    for results in tournament.results_by_map():
        for bot, rival, points in pairings(results):
            for head_to_head, own in (cross[bot][rival], points), (cross[rival][bot], 1 - points):
                head_to_head.points += own
                head_to_head.pairings += 1
        for result in results:
            log.add(result)
            games.update({seat.bot for seat in result.seats})
            for seat in result.seats:
                scores[seat.bot] += seat.score
                ranks[seat.bot][seat.rank - 1] += 1
    failures = log.report()
    rerun.fill_in(failures)
    failed = {bot.bot: bot.games for bot in failures}
    standings = [
        TournamentStanding(
            bot,
            rating.mean,
            rating.low,
            rating.high,
            games[bot],
            won=_share(
                sum(one.points for one in cross[bot].values()), sum(one.pairings for one in cross[bot].values())
            ),
            mean_score=_share(scores[bot], sum(ranks[bot])),
            ranks=ranks[bot],
            failures=failed.get(bot, 0),
        )
        for bot, rating in fit_ratings(list(plan.bots), tournament.results_by_map).items()
    ]
    standings.sort(key=lambda standing: -standing.rating)
    cross_table = {standing.bot: dict(cross[standing.bot]) for standing in standings}
    return TournamentResults(
        tournament.played, standings, tournament.scheduled, plan.gauntlet, cross_table, failures, plan.series
    )


def _share(part: float, whole: int) -> float:
    return round(part / whole, 4) if whole else 0.0


def write_data_files(tournament: Tournament, results: TournamentResults, rerun: RerunCommands) -> None:
    write_atomically(tournament.folder / SUMMARY, msgspec.json.format(msgspec.json.encode(results)) + b"\n")
    columns = ["bot", "rating", "low", "high", "games", "won", "mean_score", "failures"]
    rows = [[getattr(standing, column) for column in columns] for standing in results.standings]
    write_atomically(tournament.folder / STANDINGS, csv_lines([columns, *rows]))
    write_atomically(tournament.folder / GAMES, csv_lines(_game_rows(tournament, rerun)))


def _game_rows(tournament: Tournament, rerun: RerunCommands) -> Iterator[list[object]]:
    """One row for each game."""
    seats = range(1, max(tournament.plan.series.players) + 1)
    per_seat = [f"{column}_{seat}" for seat in seats for column in ("bot", "score", "rank", "failure")]
    yield ["game", "seed", "size", "rounds", *per_seat, "replay", "command"]
    for game in tournament.games():
        result = game.result
        cells = [cell for seat in result.seats for cell in (seat.bot, seat.score, seat.rank, str(seat.failure or ""))]
        cells += [""] * (len(per_seat) - len(cells))
        again = rerun.command(GameReference.to(result))
        yield [game.number, result.seed, result.size or "", result.rounds, *cells, game.replay or "", again]
