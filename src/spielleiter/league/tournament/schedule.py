"""Who meets whom. Bots are numbers here. A group meets on one map, where each of them has every seat once."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator

from spielleiter.league.execution.job import derived_seed
from spielleiter.league.series.series import Series

Group = tuple[int, ...]
_GAMES_PER_BOT = 40
_CANDIDATES = 100


def schedule(series: Series, bots: int, gauntlet: bool) -> Iterator[tuple[int, list[Group]]]:
    """Without end: each map's number in the series, and the seatings of its games."""
    groups = [(_gauntlet if gauntlet else _round_robin)(bots, board.players) for board in series.boards]
    for number in itertools.count():
        if series.board(number).players == 1:
            yield number, [(bot,) for bot in range(bots)]
            continue
        places = enumerate(next(groups[number % len(groups)]))
        # Shuffled, so that neighbours differ from map to map.
        group = [bot for _, bot in sorted((derived_seed(series.seed, number, place), bot) for place, bot in places)]
        yield number, [tuple(group[turn:] + group[:turn]) for turn in range(len(group))]


def usual_games(series: Series, bots: int, gauntlet: bool) -> int:
    """Whole rounds, in each of which everybody meets on every board, until each bot has some forty games."""
    counts = [board.players for board in series.boards]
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
        return len(next(_laps(bots - 1, seats - 1)))
    laps, maps, met = _laps(bots, seats), 0, set[Group]()
    while len(met) < math.comb(bots, 2):
        for group in next(laps):
            maps += 1
            met.update(itertools.combinations(sorted(set(group)), 2))
    return maps


def _gauntlet(bots: int, seats: int) -> Iterator[Group]:
    """Bot 0 is in every group."""
    for others in _round_robin(bots - 1, seats - 1):
        yield 0, *(other + 1 for other in others)


def _round_robin(bots: int, seats: int) -> Iterator[Group]:
    for groups in _laps(bots, seats):
        yield from _evenly(groups)


def _laps(bots: int, seats: int) -> Iterator[list[Group]]:
    """A cyclic design: the bots stand in a ring, and a pattern of places is turned once around it.

    Each such lap gives every bot the same number of games, and lets all pairs meet that stand as far apart as two
    places of the pattern. So each new pattern is the one whose distances have been used least.
    """
    used: Counter[int] = Counter()
    for lap in itertools.count():
        pattern = _next_pattern(bots, seats, used, lap)
        used.update(_distances(pattern, bots))
        yield list(dict.fromkeys(_turned(pattern, turn, bots) for turn in range(bots)))


def _next_pattern(bots: int, seats: int, used: Counter[int], lap: int) -> Group:
    if seats >= bots:  # Some take several seats.
        return tuple(place % bots for place in range(seats))
    if math.comb(bots - 1, seats - 1) <= max(_CANDIDATES, bots):
        candidates = [(0, *rest) for rest in itertools.combinations(range(1, bots), seats - 1)]
    else:
        candidates = [_drawn(bots, seats, lap, attempt) for attempt in range(_CANDIDATES)]
    return min(candidates, key=lambda pattern: _crowding(_distances(pattern, bots), used))


def _drawn(bots: int, seats: int, *key: int) -> Group:
    places = list(range(bots))
    return tuple(places.pop(derived_seed(seat, *key) % len(places)) for seat in range(seats))


def _turned(pattern: Group, turn: int, bots: int) -> Group:
    return tuple(sorted((place + turn) % bots for place in pattern))


def _distances(pattern: Group, bots: int) -> Counter[int]:
    """How often, in one lap of the pattern, a bot meets the one that is so many places on."""
    distances = Counter((one - other) % bots for one, other in itertools.permutations(pattern, 2))
    # A pattern that looks the same when it is turned comes round sooner.
    repeats = sum(_turned(pattern, -place, bots) == _turned(pattern, -pattern[0], bots) for place in set(pattern))
    return Counter({distance: count // repeats for distance, count in distances.items()})


def _crowding(distances: Counter[int], used: Counter[int]) -> float:
    return sum(count * (2 * used[distance] + count) for distance, count in distances.items()) / max(
        1, distances.total()
    )


def _evenly(groups: list[Group]) -> Iterator[Group]:
    """Those first whose bots have played least, so that a series which ends early is still fair."""
    games: Counter[int] = Counter()
    while groups:
        group = min(groups, key=lambda group: sum(games[bot] for bot in group))
        groups.remove(group)
        games.update(group)
        yield group
