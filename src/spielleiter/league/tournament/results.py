"""Computes a tournament's standings and cross table, and writes them as JSON and CSV."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest

import msgspec
from msgspec import Struct

from spielleiter.core.support.files import write_atomically
from spielleiter.core.support.spreadsheet import csv_lines
from spielleiter.league.series.record import SeriesRecord
from spielleiter.league.series.rerun import RerunCommands
from spielleiter.league.stats.failures import BotFailures, FailureLog, GameReference
from spielleiter.league.stats.pairings import pairings, winners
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
    # The games in which it came first, and no other bot did.
    wins: int
    # `ranks` for each number of seats, since a second place of two is not one of four.
    ranks_by_players: dict[int, list[int]]

    @property
    def half_width(self) -> float:
        """Half of the rating's interval."""
        return (self.high - self.low) / 2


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

    def place(self, bot: str) -> int | None:
        """Equal ratings share a place. A bot that has not played has none."""
        ratings = {standing.bot: standing.rating for standing in self.standings if standing.games}
        return 1 + sum(rating > ratings[bot] for rating in ratings.values()) if bot in ratings else None

    @property
    def score_digits(self) -> int:
        """How many decimals tell the mean scores apart."""
        return 0 if any(abs(standing.mean_score) >= 100 for standing in self.standings) else 2


def results_of(tournament: Tournament, rerun: RerunCommands | None = None) -> TournamentResults:
    """With `rerun`, the examples of failures have their commands."""
    plan = tournament.plan
    cross: dict[str, dict[str, HeadToHead]] = {bot: defaultdict(HeadToHead) for bot in plan.bots}
    games: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    scores = dict.fromkeys(plan.bots, 0.0)
    ranks = {bot: {seats: [0] * seats for seats in sorted(plan.series.players)} for bot in plan.bots}
    log = FailureLog()
    for results in tournament.results_by_map():
        for bot, rival, points in pairings(results):
            for head_to_head, own in (cross[bot][rival], points), (cross[rival][bot], 1 - points):
                head_to_head.points += own
                head_to_head.pairings += 1
        wins.update(winners(results))
        for result in results:
            log.add(result)
            games.update({seat.bot for seat in result.seats})
            for seat in result.seats:
                scores[seat.bot] += seat.score
                ranks[seat.bot][len(result.seats)][seat.rank - 1] += 1
    failures = log.report()
    if rerun:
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
            mean_score=_share(scores[bot], sum(map(sum, ranks[bot].values()))),
            ranks=[sum(counts) for counts in zip_longest(*ranks[bot].values(), fillvalue=0)],
            failures=failed.get(bot, 0),
            wins=wins[bot],
            ranks_by_players=ranks[bot],
        )
        for bot, rating in fit_ratings(list(plan.bots), tournament.results_by_map).items()
    ]
    standings.sort(key=lambda standing: (not standing.games, -standing.rating))
    cross_table = {standing.bot: dict(cross[standing.bot]) for standing in standings}
    return TournamentResults(
        tournament.played, standings, tournament.scheduled, plan.gauntlet, cross_table, failures, plan.series
    )


def _share(part: float, whole: int) -> float:
    return round(part / whole, 4) if whole else 0.0


def write_data_files(tournament: Tournament, results: TournamentResults, rerun: RerunCommands) -> None:
    write_atomically(tournament.folder / SUMMARY, msgspec.json.format(msgspec.json.encode(results)) + b"\n")
    write_atomically(tournament.folder / STANDINGS, csv_lines(_standing_rows(results)))
    write_atomically(tournament.folder / GAMES, csv_lines(_game_rows(tournament, rerun)))


def _standing_rows(results: TournamentResults) -> Iterator[list[object]]:
    yield ["bot", "rating", "low", "high", "games", "won", "mean_score", "failures", "wins"]
    for one in results.standings:
        yield [one.bot, one.rating, one.low, one.high, one.games, one.won, one.mean_score, one.failures, one.wins]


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
