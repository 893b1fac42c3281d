"""Round-robin and gauntlet schedules. Bots are indices; a group plays one map, each bot once in every seat."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from spielleiter.league.execution.job import derived_seed
from spielleiter.league.series.maps import Series

Group = tuple[int, ...]
_GAMES_PER_BOT = 40
_CANDIDATES = 100


class EvenSize(Struct, frozen=True):
    games: int
    games_of_each: int
    all_meet: bool


def schedule(series: Series, bots: int, gauntlet: bool) -> Iterator[tuple[int, list[Group]]]:
    """Yields endlessly each map's number in the series, and the seatings of its games."""
    groups = [(_gauntlet if gauntlet else _round_robin)(bots, map_type.players) for map_type in series.map_types]
    for number in itertools.count():
        if series.map_type(number).players == 1:
            yield number, [(bot,) for bot in range(bots)]
            continue
        yield number, _seatings(next(groups[number % len(groups)]), series.seed, number)


def _shuffled(bots: Sequence[int], seed: int, *key: object) -> list[int]:
    return [bot for _, bot in sorted((derived_seed(seed, *key, place), bot) for place, bot in enumerate(bots))]


def _seatings(bots: Sequence[int], seed: int, *key: object) -> list[Group]:
    group = _shuffled(bots, seed, *key)  # So that neighbours differ from map to map.
    return [tuple(group[shift:] + group[:shift]) for shift in range(len(group))]


def even_schedule(series: Series, bots: int) -> Iterator[tuple[int, list[Group]]]:
    """Like `schedule`, but all bots play every map, and equally often in each seat. Their opponents are drawn."""
    drawn = _shuffled(range(bots), series.seed, "draw")
    for number, groups in enumerate(_even_maps([map_type.players for map_type in series.map_types], bots)):
        tables = [_seatings([drawn[bot] for bot in group], series.seed, number, group) for group in groups]
        yield number, list(itertools.chain.from_iterable(tables))


@cache
def even_size(seats: tuple[int, ...], bots: int, games_of_each: int | None) -> EvenSize:
    """Whole maps of `even_schedule`, one of each type at least. `seats` has each type's number of players.

    Without `games_of_each`, all meet all, in duels equally often, and each bot has at least forty games.
    """
    games, each, met = 0, 0, Counter[Group]()
    for number, groups in enumerate(_even_maps(seats, bots), 1):
        games += sum(map(len, groups))
        each += sum(len(group) for group in groups if 0 in group)
        if len(groups[0]) == min(seats):
            met.update(pair for group in groups for pair in itertools.combinations(sorted(set(group)), 2))
        all_meet = len(met) == math.comb(bots, 2)
        is_whole = all_meet and (min(seats) > 2 or len(set(met.values())) == 1)
        if number >= len(seats) and each >= (games_of_each or _GAMES_PER_BOT) and (games_of_each or is_whole):
            break
    return EvenSize(games, each, all_meet)


def _even_maps(seats: Sequence[int], bots: int) -> Iterator[list[Group]]:
    cycles = {count: _cycles(bots, count) for count in seats}
    for count in itertools.cycle(seats):
        yield next(cycles[count])


def default_games(series: Series, bots: int, gauntlet: bool) -> int:
    """Enough whole rounds for about forty games a bot. In a round, all bots meet on every map type."""
    counts = [map_type.players for map_type in series.map_types]
    maps = max(_maps_in_a_round(bots, seats, gauntlet) for seats in counts)
    games = [maps * (bots if seats == 1 else seats) for seats in counts]
    per_bot = sum(
        played * min(1, (seats - 1) / (bots - 1) if gauntlet and seats > 1 else seats / bots)
        for played, seats in zip(games, counts, strict=True)
    )
    return sum(games) * math.ceil(_GAMES_PER_BOT / per_bot - 1e-9)


def _maps_in_a_round(bots: int, seats: int, gauntlet: bool) -> int:
    if seats == 1:
        return 1
    if gauntlet:
        return len(next(_cycles(bots - 1, seats - 1)))
    cycles, maps, met = _cycles(bots, seats), 0, set[Group]()
    while len(met) < math.comb(bots, 2):
        for group in next(cycles):
            maps += 1
            met.update(itertools.combinations(sorted(set(group)), 2))
    return maps


def _gauntlet(bots: int, seats: int) -> Iterator[Group]:
    """Bot 0 is in every group."""
    for others in _round_robin(bots - 1, seats - 1):
        yield 0, *(other + 1 for other in others)


def _round_robin(bots: int, seats: int) -> Iterator[Group]:
    for groups in _cycles(bots, seats):
        yield from _least_played_first(groups)


def _cycles(bots: int, seats: int) -> Iterator[list[Group]]:
    """A cyclic block design: a base pattern of indices is shifted through all offsets modulo `bots`.

    One cycle gives every bot the same number of games, and pairs all bots whose distance occurs in the pattern.
    Each new pattern is the one whose distances have been used least.
    """
    used: Counter[int] = Counter()
    for cycle in itertools.count():
        pattern = _next_pattern(bots, seats, used, cycle)
        used.update(_distances(pattern, bots))
        yield list(dict.fromkeys(_rotated(pattern, shift, bots) for shift in range(bots)))


def _next_pattern(bots: int, seats: int, used: Counter[int], cycle: int) -> Group:
    if seats >= bots:  # Some take several seats.
        return tuple(place % bots for place in range(seats))
    if math.comb(bots - 1, seats - 1) <= max(_CANDIDATES, bots):
        candidates = [(0, *rest) for rest in itertools.combinations(range(1, bots), seats - 1)]
    else:
        candidates = [_random_pattern(bots, seats, cycle, attempt) for attempt in range(_CANDIDATES)]
    return min(candidates, key=lambda pattern: _imbalance(_distances(pattern, bots), used))


def _random_pattern(bots: int, seats: int, *key: int) -> Group:
    places = list(range(bots))
    return tuple(places.pop(derived_seed(seat, *key) % len(places)) for seat in range(seats))


def _rotated(pattern: Group, shift: int, bots: int) -> Group:
    return tuple(sorted((place + shift) % bots for place in pattern))


def _distances(pattern: Group, bots: int) -> Counter[int]:
    """For each distance, how often a bot meets the bot at that distance in one cycle of the pattern."""
    distances = Counter((one - other) % bots for one, other in itertools.permutations(pattern, 2))
    # A pattern that equals one of its rotations has a shorter cycle.
    repeats = sum(_rotated(pattern, -place, bots) == _rotated(pattern, -pattern[0], bots) for place in set(pattern))
    return Counter({distance: count // repeats for distance, count in distances.items()})


def _imbalance(distances: Counter[int], used: Counter[int]) -> float:
    return sum(count * (2 * used[distance] + count) for distance, count in distances.items()) / max(
        1, distances.total()
    )


def _least_played_first(groups: list[Group]) -> Iterator[Group]:
    """Orders the groups so that a tournament that ends early is still balanced."""
    games: Counter[int] = Counter()
    while groups:
        group = min(groups, key=lambda group: sum(games[bot] for bot in group))
        groups.remove(group)
        games.update(group)
        yield group
