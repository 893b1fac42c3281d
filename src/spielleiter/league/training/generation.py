"""One generation: every candidate plays the same maps, from the same seat, against the same rivals."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.core.game import Setup
from spielleiter.league.comparison import map_score
from spielleiter.league.execution.job import MatchJob, derived_seed
from spielleiter.league.execution.runner import Runner
from spielleiter.league.stats.failures import FailureLog
from spielleiter.league.training.plan import CANDIDATE, CENTRE, Plan, Rival
from spielleiter.league.training.space import Point
from spielleiter.match.bots import Bot, with_parameters
from spielleiter.match.result import MatchResult, SeatResult
from spielleiter.match.tuning import given_parameters

# A lead of this share of both scores is worth half of the most that a lead can be worth.
_TELLING_LEAD = 0.05


class Tally(Struct, frozen=True, array_like=True):
    """Games, and the wins among them: a tie is a half, and a game of several rivals is shared out among them."""

    wins: float = 0.0
    games: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.games + other.games)


class Generation(Struct, frozen=True):
    candidates: list[list[float]]
    merits: list[float]
    games: int
    # How the centre did, before this generation moved it, by the rival's label.
    tallies: dict[str, Tally]


class Heat(Struct, frozen=True):
    """One map, as all entrants play it."""

    setup: Setup
    rival: Rival

    @property
    def seat(self) -> int:
        return self.setup.seed % self.setup.seats

    @property
    def is_solo(self) -> bool:
        return self.setup.seats == 1


def heats(plan: Plan, generation: int) -> list[Heat]:
    """The candidates' maps."""
    return _heats(plan, "training", plan.rivals, generation, plan.maps)


def probes(plan: Plan, generation: int) -> list[Heat]:
    """The centre's maps, against the rivals that stay the same."""
    return _heats(plan, "probe", [rival for rival in plan.rivals if rival.kind != "centre"], generation, plan.probes)


def _heats(plan: Plan, purpose: str, rivals: Sequence[Rival], generation: int, count: int) -> list[Heat]:
    """Rivals and boards take turns across generations, so that every pair of them comes up."""
    drawn = []
    for number in range(generation * count, (generation + 1) * count):
        lap, rival = divmod(number, len(rivals))
        board, seed = plan.series.board(lap), derived_seed(plan.series.seed, purpose, number)
        drawn.append(Heat(Setup(board.players, seed, board.size), rivals[rival]))
    return drawn


def games_in(plan: Plan, generation: int) -> int:
    solos = sum(heat.is_solo for heat in heats(plan, generation) + probes(plan, generation))
    return plan.maps * plan.population + plan.probes + solos


def bot_at(plan: Plan, point: Point, label: str) -> Bot:
    return replace(with_parameters(plan.start, plan.space.values(point)), label=label)


def merit(own: SeatResult, rival: SeatResult) -> float:
    """From -1 to 1. The size of a lead tells more than who won, but no single rout may outweigh many close games."""
    if own.failure or rival.failure:
        return -1.0 if own.failure else 1.0
    lead = (own.score - rival.score) / ((abs(own.score) + abs(rival.score)) or 1)
    return lead / (abs(lead) + _TELLING_LEAD)


def play_generation(
    runner: Runner,
    plan: Plan,
    number: int,
    centre: Point,
    candidates: list[list[float]],
    failures: FailureLog,
    on_game: Callable[[], object],
) -> Generation:
    entrants = [bot_at(plan, point, CANDIDATE) for point in candidates]
    centre_bot = bot_at(plan, centre, CENTRE)
    schedule = [(heat, _fixtures(plan, heat, entrants, centre_bot)) for heat in heats(plan, number)]
    schedule += [(heat, _fixtures(plan, heat, [centre_bot], centre_bot)) for heat in probes(plan, number)]
    played = _results(runner, schedule, failures, on_game)

    merits = [0.0] * len(entrants)
    own_seats = []
    for heat, results in itertools.islice(played, plan.maps):
        for entrant, result in enumerate(results[: len(entrants)]):
            own = result.seats[heat.seat]
            rivals = results[-1].seats if heat.is_solo else [seat for seat in result.seats if seat is not own]
            merits[entrant] += sum(merit(own, rival) for rival in rivals) / len(rivals) / plan.maps
            own_seats.append(own)
    _check_somebody_finished(plan, number, own_seats)

    tallies: dict[str, Tally] = {}
    for heat, results in played:
        label = heat.rival.bot.label
        tallies[label] = tallies.get(label, Tally()) + Tally(map_score(results, CENTRE), 1)
    return Generation(candidates, [round(value, 6) for value in merits], games_in(plan, number), tallies)


def _fixtures(plan: Plan, heat: Heat, entrants: Sequence[Bot], centre: Bot) -> list[MatchJob]:
    """A game for each entrant, and then the rival's if it plays alone."""
    rival = centre if heat.rival.kind == "centre" else heat.rival.bot
    seats = range(heat.setup.seats)
    return [
        MatchJob(plan.series.conditions, heat.setup, tuple(bot if seat == heat.seat else rival for seat in seats))
        for bot in [*entrants, *[rival] * heat.is_solo]
    ]


def _results(
    runner: Runner, schedule: Sequence[tuple[Heat, list[MatchJob]]], failures: FailureLog, on_game: Callable[[], object]
) -> Iterator[tuple[Heat, list[MatchResult]]]:
    played = runner.play(fixture for _, fixtures in schedule for fixture in fixtures)
    for heat, fixtures in schedule:
        results = []
        for fixture, outcome in itertools.islice(played, len(fixtures)):
            results.append(_with_values_in_failure(fixture, outcome.result, heat.seat))
            failures.add(results[-1])
            on_game()
        yield heat, results


def _with_values_in_failure(fixture: MatchJob, result: MatchResult, seat: int) -> MatchResult:
    """No file holds a candidate, so its failure must say which values led to it."""
    own = result.seats[seat]
    if not own.failure or own.bot not in (CANDIDATE, CENTRE):
        return result
    values = " ".join(f"{name}={value:g}" for name, value in given_parameters(fixture.bots[seat]).items())
    failure = replace(own.failure, detail=f"{own.failure.detail} (seed {result.seed}, {values})")
    return replace(result, seats=[*result.seats[:seat], replace(own, failure=failure), *result.seats[seat + 1 :]])


def _check_somebody_finished(plan: Plan, number: int, seats: Sequence[SeatResult]) -> None:
    """Where every candidate fails everywhere, their ranking is chance."""
    if all(seat.failure for seat in seats) and (failure := seats[0].failure):
        last_words = "".join(f"; its last words: {line}" for line in failure.stderr[-1:])
        raise Refused(
            f"{plan.start.label} failed in every game of generation {number + 1}, first {failure}{last_words}"
        )
