"""One generation: every candidate plays the same maps, from the same seat, against the same rivals."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.core.game import Setup
from spielleiter.league.comparison import map_score
from spielleiter.league.execution.job import MatchJob, derived_seed
from spielleiter.league.execution.runner import Runner
from spielleiter.league.stats.failures import FailureLog
from spielleiter.league.training.plan import CANDIDATE, CENTRE, Rival, TrainingPlan
from spielleiter.league.training.space import Point
from spielleiter.match.bots import Bot, with_parameters
from spielleiter.match.parameters import given_parameters
from spielleiter.match.result import MatchResult, SeatResult

# A lead of this share of the two scores' sum gives a fitness of 0.5.
_HALF_FITNESS_LEAD = 0.05


class Tally(Struct, frozen=True, array_like=True):
    """Games, and the wins among them: a tie is a half, and a game of several rivals is shared out among them."""

    wins: float = 0.0
    games: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.games + other.games)


class Generation(Struct, frozen=True):
    candidates: list[list[float]]
    fitnesses: list[float] = field(name="merits")
    games: int
    # How the centre did, before this generation moved it, by the rival's label.
    tallies: dict[str, Tally]


class TrainingMap(Struct, frozen=True):
    """A map and the rival on it, the same for all candidates."""

    setup: Setup
    rival: Rival

    @property
    def seat(self) -> int:
        return self.setup.seed % self.setup.seats

    @property
    def is_solo(self) -> bool:
        return self.setup.seats == 1


def candidate_maps(plan: TrainingPlan, generation: int) -> list[TrainingMap]:
    """The candidates' maps."""
    return _draw_maps(plan, "training", plan.rivals, generation, plan.maps)


def evaluation_maps(plan: TrainingPlan, generation: int) -> list[TrainingMap]:
    """The maps on which the centre plays the fixed rivals, for the learning curve."""
    fixed = [rival for rival in plan.rivals if rival.kind != "centre"]
    # The word goes into the seeds, so changing it would change the maps of a resumed training.
    return _draw_maps(plan, "probe", fixed, generation, plan.evaluation_maps)


def _draw_maps(
    plan: TrainingPlan, purpose: str, rivals: Sequence[Rival], generation: int, count: int
) -> list[TrainingMap]:
    """Cycles through rivals and map types across generations, so that every combination occurs."""
    drawn = []
    for number in range(generation * count, (generation + 1) * count):
        cycle, rival = divmod(number, len(rivals))
        map_type, seed = plan.series.map_type(cycle), derived_seed(plan.series.seed, purpose, number)
        drawn.append(TrainingMap(Setup(map_type.players, seed, map_type.size), rivals[rival]))
    return drawn


def games_in(plan: TrainingPlan, generation: int) -> int:
    solos = sum(
        training_map.is_solo for training_map in candidate_maps(plan, generation) + evaluation_maps(plan, generation)
    )
    return plan.maps * plan.population + plan.evaluation_maps + solos


def bot_at(plan: TrainingPlan, point: Point, label: str) -> Bot:
    return replace(with_parameters(plan.start, plan.space.values(point)), label=label)


def fitness(own: SeatResult, rival: SeatResult) -> float:
    """The score lead, squashed to between -1 and 1, so that one large win cannot outweigh many close games."""
    if own.failure or rival.failure:
        return -1.0 if own.failure else 1.0
    lead = (own.score - rival.score) / ((abs(own.score) + abs(rival.score)) or 1)
    return lead / (abs(lead) + _HALF_FITNESS_LEAD)


def play_generation(
    runner: Runner,
    plan: TrainingPlan,
    number: int,
    centre: Point,
    candidates: list[list[float]],
    failures: FailureLog,
    on_game: Callable[[], object],
) -> Generation:
    bots = [bot_at(plan, point, CANDIDATE) for point in candidates]
    centre_bot = bot_at(plan, centre, CENTRE)
    schedule = [
        (training_map, _jobs(plan, training_map, bots, centre_bot)) for training_map in candidate_maps(plan, number)
    ]
    schedule += [
        (training_map, _jobs(plan, training_map, [centre_bot], centre_bot))
        for training_map in evaluation_maps(plan, number)
    ]
    played = _results(runner, schedule, failures, on_game)

    fitnesses = [0.0] * len(bots)
    own_seats = []
    for training_map, results in itertools.islice(played, plan.maps):
        for index, result in enumerate(results[: len(bots)]):
            own = result.seats[training_map.seat]
            rivals = results[-1].seats if training_map.is_solo else [seat for seat in result.seats if seat is not own]
            fitnesses[index] += sum(fitness(own, rival) for rival in rivals) / len(rivals) / plan.maps
            own_seats.append(own)
    _refuse_if_all_failed(plan, number, own_seats)

    tallies: dict[str, Tally] = {}
    for training_map, results in played:
        label = training_map.rival.bot.label
        tallies[label] = tallies.get(label, Tally()) + Tally(map_score(results, CENTRE), 1)
    return Generation(candidates, [round(value, 6) for value in fitnesses], games_in(plan, number), tallies)


def _jobs(plan: TrainingPlan, training_map: TrainingMap, bots: Sequence[Bot], centre: Bot) -> list[MatchJob]:
    """A game for each bot and, on a map for one player, a last one for the rival."""
    rival = centre if training_map.rival.kind == "centre" else training_map.rival.bot
    seats = range(training_map.setup.seats)
    return [
        MatchJob(
            plan.series.config,
            training_map.setup,
            tuple(bot if seat == training_map.seat else rival for seat in seats),
        )
        for bot in [*bots, *[rival] * training_map.is_solo]
    ]


def _results(
    runner: Runner,
    schedule: Sequence[tuple[TrainingMap, list[MatchJob]]],
    failures: FailureLog,
    on_game: Callable[[], object],
) -> Iterator[tuple[TrainingMap, list[MatchResult]]]:
    played = runner.play(job for _, jobs in schedule for job in jobs)
    for training_map, jobs in schedule:
        results = []
        for job, outcome in itertools.islice(played, len(jobs)):
            results.append(_with_values_in_failure(job, outcome.result, training_map.seat))
            failures.add(results[-1])
            on_game()
        yield training_map, results


def _with_values_in_failure(job: MatchJob, result: MatchResult, seat: int) -> MatchResult:
    """Adds a failed candidate's parameter values to its failure, since no file holds them."""
    own = result.seats[seat]
    if not own.failure or own.bot not in (CANDIDATE, CENTRE):
        return result
    values = " ".join(f"{name}={value:g}" for name, value in given_parameters(job.bots[seat]).items())
    failure = replace(own.failure, detail=f"{own.failure.detail} (seed {result.seed}, {values})")
    return replace(result, seats=[*result.seats[:seat], replace(own, failure=failure), *result.seats[seat + 1 :]])


def _refuse_if_all_failed(plan: TrainingPlan, number: int, seats: Sequence[SeatResult]) -> None:
    """If every candidate fails on every map, there is nothing to rank them by."""
    if all(seat.failure for seat in seats) and (failure := seats[0].failure):
        stderr = "".join(f"; its last words: {line}" for line in failure.stderr[-1:])
        raise Refused(f"{plan.start.label} failed in every game of generation {number + 1}, first {failure}{stderr}")
