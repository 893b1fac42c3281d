import itertools
import math
from collections import Counter

import pytest

from spielleiter.core.registry import load_game
from spielleiter.league.execution.job import SeriesConfig
from spielleiter.league.series.maps import Series
from spielleiter.league.tournament.schedule import default_games, schedule
from tests.league.support import series


def seatings(bots, seats, gauntlet=False):
    """Of the usual number of games."""
    profiles = load_game("bee-race").profiles
    any_seats = Series.of(SeriesConfig("bee-race", profiles.default, profiles.by_name()), 1, [seats])
    games = itertools.chain.from_iterable(games for _, games in schedule(any_seats, bots, gauntlet))
    return list(itertools.islice(games, default_games(any_seats, bots, gauntlet)))


def meetings(games):
    return Counter(pair for game in games for pair in itertools.combinations(sorted(set(game)), 2))


@pytest.mark.parametrize("bots", [2, 3, 4, 7, 12, 45])
def test_with_two_seats_every_pair_meets_equally_often_each_way(bots):
    counts = Counter(seatings(bots, 2))
    assert set(counts) == set(itertools.permutations(range(bots), 2))
    assert len(set(counts.values())) == 1


@pytest.mark.parametrize(("bots", "seats"), [(2, 4), (3, 4), (4, 4), (5, 4), (6, 4), (8, 4), (30, 4), (3, 7), (12, 7)])
def test_with_more_seats_everybody_meets_and_has_every_seat_equally_often(bots, seats):
    games = seatings(bots, seats)
    assert len(meetings(games)) == math.comb(bots, 2)
    assert all(len(set(game)) == min(bots, seats) for game in games)
    taken = Counter(place for game in games for place in enumerate(game))
    assert all(len({taken[seat, bot] for seat in range(seats)}) == 1 for bot in range(bots))
    assert max(taken.values()) - min(taken.values()) <= 1


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (6, 2), (2, 4), (3, 4), (9, 4)])
def test_in_a_gauntlet_the_first_bot_is_in_every_game_and_meets_the_others_equally_often(bots, seats):
    games = seatings(bots, seats, gauntlet=True)
    assert all(game.count(0) == 1 for game in games)
    assert len({meetings(games)[0, other] for other in range(1, bots)}) == 1


def test_a_tournament_that_ends_early_is_still_fair():
    games = seatings(10, 2)
    for played in range(0, len(games), 2):
        counts = Counter(bot for game in games[:played] for bot in game)
        assert max(counts[bot] for bot in range(10)) - min(counts[bot] for bot in range(10)) <= 4


def test_every_pair_meets_on_every_board():
    two_sizes = series(sizes=(16, 24))
    maps = itertools.islice(schedule(two_sizes, 4, gauntlet=False), 12)
    assert len({(two_sizes.map_type(number), frozenset(games[0])) for number, games in maps}) == 12
