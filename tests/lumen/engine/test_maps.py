import numpy as np
import pytest

from spielleiter.lumen import State
from spielleiter.lumen.engine.twister import draws
from spielleiter.lumen.rules import CLASSIC, FLEET_COUNTS, KOBALTMEER, SIZES


@pytest.mark.parametrize("fleets", FLEET_COUNTS)
@pytest.mark.parametrize("size", SIZES)
def test_every_yard_has_the_same_surroundings(size, fleets):
    state = State.new(CLASSIC, size, fleets, seed=size + fleets)
    cells, (x, y), last = state.cells, state.yards[0], size - 1
    assert state.yards == [(x, y), (last - x, y), (x, last - y), (last - x, last - y)][:fleets]
    assert np.array_equal(cells, cells[:, ::-1]) == (fleets >= 2)
    assert np.array_equal(cells, cells[::-1]) == (fleets == 4)
    assert cells[y, x] == 0
    assert 700 <= cells.max() <= 1000


def test_the_seed_decides_the_map():
    one, again, other = (State.new(CLASSIC, 32, 2, seed).digest() for seed in (1, 1, 2))
    assert one == again != other


def test_profiles_differ_in_their_start_but_share_their_maps():
    classic, kobaltmeer = State.new(CLASSIC, 32, 2, 1), State.new(KOBALTMEER, 32, 2, 1)
    assert (classic.banks, classic.ships, kobaltmeer.banks) == ([5000, 5000], [], [2000, 2000])
    assert [(ship.x, ship.y) for ship in kobaltmeer.ships] == kobaltmeer.yards
    assert np.array_equal(classic.cells, kobaltmeer.cells)


@pytest.mark.parametrize("seed", [0, 5489, 2**32 - 1])
def test_the_twister_is_mt19937(seed):
    assert np.array_equal(draws(seed, 2000), np.random.RandomState(seed).randint(2**32, size=2000, dtype=np.uint32))
