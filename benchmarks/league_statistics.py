"""Are the league's error rates and intervals the stated ones? Simulated bots of known strength show it.

Usage: python benchmarks/league_statistics.py [--runs N]
"""

import argparse
import itertools
import math
import statistics
from collections import Counter
from collections.abc import Sequence
from random import Random

from spielleiter.league.arena.rating import Matchmaker, Skill, updated_skills
from spielleiter.league.comparison import seatings
from spielleiter.league.stats.sequential import AVERAGE_RATING, ELO_PER_LOGIT, Z_95, SequentialTest, expected_score
from spielleiter.league.tournament.ratings import fit_ratings
from spielleiter.match.result import MatchResult, SeatResult

FIELD, FIELD_SPREAD = 8, 200


def ranks(strengths: Sequence[float], rng: Random) -> list[int]:
    """With this kind of luck (Gumbel's), any two seats meet as their Elo difference says."""
    forms = [strength - ELO_PER_LOGIT * math.log(rng.expovariate(1)) for strength in strengths]
    return [1 + sum(other > form for other in forms) for form in forms]


def two_seats(lead: float, rng: Random) -> float:
    return sum(rng.random() < expected_score(lead) for _ in range(2)) / 2


def map_decides(lead: float, rng: Random) -> float:
    """Whoever suits the map wins both ways."""
    return float(rng.random() < expected_score(lead))


def near_twins(lead: float, rng: Random) -> float:
    """Four maps in five are split, as between two versions that seldom play differently."""
    decided = max(0.2, abs(2 * expected_score(lead) - 1))
    return float(rng.random() < 0.5 + (expected_score(lead) - 0.5) / decided) if rng.random() < decided else 0.5


def four_seats(lead: float, rng: Random) -> float:
    won = 0
    for seating in seatings(4):
        ranked = list(zip(seating, ranks([lead * (bot == 0) for bot in seating], rng), strict=True))
        won += sum(ours < theirs for (bot, ours), (rival, theirs) in itertools.permutations(ranked, 2) if bot < rival)
    return won / 24


MAPS = [two_seats, map_decides, near_twins, four_seats]


def comparisons(test: SequentialTest, score_map, lead: float, runs: int) -> tuple[Counter[str], float, float]:
    """The verdicts, how often the interval held the true lead, and the mean number of maps."""
    rng = Random(f"{score_map.__name__}/{lead}")
    verdicts: Counter[str] = Counter()
    covered = maps = 0
    for _ in range(runs):
        counts: Counter[float] = Counter()
        while (verdict := test.verdict(counts)) == "open":
            counts[score_map(lead, rng)] += 1
        elo = test.elo(counts)
        verdicts[verdict] += 1
        covered += elo.low <= lead <= elo.high
        maps += counts.total()
    return verdicts, covered / runs, maps / runs


def field(rng: Random) -> list[float]:
    strengths = [rng.gauss(0, FIELD_SPREAD) for _ in range(FIELD)]
    return [strength - statistics.fmean(strengths) for strength in strengths]


def tournament_coverage(seats: int, maps: int, runs: int, map_effect: float = 0) -> float:
    """`map_effect` is the spread, in Elo, of how well a map suits a bot."""
    rng, covered = Random(f"{seats}/{maps}"), 0
    # Such luck is part of the game, so the true ratings shrink with it.
    shrink = 1 / math.sqrt(1 + math.pi / 4 * (map_effect / ELO_PER_LOGIT) ** 2)
    for _ in range(runs):
        truth, played = field(rng), []
        for _ in range(maps):
            group = rng.sample(range(FIELD), seats)
            strengths = [truth[bot] + rng.gauss(0, map_effect) for bot in group]
            played.append([_result(group, ranks(strengths, rng)) for _ in range(seats)])
        ratings = fit_ratings([str(bot) for bot in range(FIELD)], played.copy).values()
        covered += sum(
            r.low <= AVERAGE_RATING + shrink * true <= r.high for r, true in zip(ratings, truth, strict=True)
        )
    return covered / runs / FIELD


def _result(group: Sequence[int], ranking: Sequence[int]) -> MatchResult:
    seats = [SeatResult("", str(bot), 0, rank) for bot, rank in zip(group, ranking, strict=True)]
    return MatchResult("", "", None, 0, 0, seats)


def arena_coverage(seats: int, games: int, runs: int) -> float:
    rng, covered = Random(f"{seats}/{games}"), 0
    for _ in range(runs):
        truth, skills = field(rng), [Skill()] * FIELD
        for _ in range(games):
            group = Matchmaker(skills).seating(seats, rng)
            after = updated_skills([skills[bot] for bot in group], ranks([truth[bot] for bot in group], rng))
            for bot, skill in zip(group, after, strict=True):
                skills[bot] = skill
        mean = statistics.fmean(skill.rating for skill in skills)
        covered += sum(abs(s.rating - mean - true) <= Z_95 * s.deviation for s, true in zip(skills, truth, strict=True))
    return covered / runs / FIELD


def main(runs: int) -> None:
    test = SequentialTest()
    print(f"compare, margin {test.margin:g} Elo, error {test.error:.0%}, {runs} runs a row")
    print(f"{'maps':12} {'lead':>5} {'first':>7} {'equal':>7} {'second':>7} {'covered':>8} {'mean maps':>10}")
    for score_map, lead in itertools.product(MAPS, [0, 15, 30, 100]):
        verdicts, covered, maps = comparisons(test, score_map, lead, runs)
        shares = " ".join(f"{verdicts[verdict] / runs:7.1%}" for verdict in ("first", "equal", "second"))
        print(f"{score_map.__name__:12} {lead:5} {shares} {covered:8.1%} {maps:10.0f}", flush=True)
    print(f"\ntournament of {FIELD} bots: intervals that hold the true rating")
    for seats, maps, effect in itertools.product([2, 4], [20, 200], [0, 200]):
        covered = tournament_coverage(seats, maps, max(1, runs // 10), effect)
        print(f"{seats} seats, {maps:3} maps, map effect {effect:3} Elo: {covered:.1%}", flush=True)
    print(f"\narena of {FIELD} bots: intervals that hold the true rating")
    for seats, games in itertools.product([2, 4, 7], [100, 600]):
        print(f"{seats} seats, {games} games: {arena_coverage(seats, games, max(1, runs // 25)):.1%}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=500)
    main(parser.parse_args().runs)
