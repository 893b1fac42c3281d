import numpy as np
import pytest

from spielleiter.lumen.learning import NUMBERS, PLANES, VERSION, LumenVectorEnv
from spielleiter.lumen.rules import SIZES


def position():
    cells = np.zeros((16, 16), int)
    cells[0, :5] = [1, 4, 5, 1020, 9000]
    cells[3, 2] = cells[3, 4] = 200
    own = [{"id": 0, "x": 2, "y": 3, "cargo": 19}, {"id": 1, "x": 4, "y": 3, "cargo": 20}]
    own += [{"id": 2, "x": 1, "y": 8, "cargo": 0}]
    fleets = [
        {"bank": 2000, "yard": [1, 8], "relays": [[5, 9]], "ships": own},
        {"bank": 499, "yard": [12, 8], "ships": [{"id": 3, "x": 3, "y": 4, "cargo": 500}]},
    ]
    return {"turn": 75, "cells": cells.tolist(), "start_cells": (2 * cells).tolist(), "fleets": fleets}


@pytest.fixture(scope="module")
def seen():
    env = LumenVectorEnv(2, 16, opponents=None, inspiration=True)
    env.reset(seed=0)
    env.batch.set_state(0, position())
    return env.observe()


def marks(plane):
    return {(int(x), int(y)): int(plane[y, x]) for y, x in np.argwhere(plane)}


def test_version_1_of_the_planes(seen):
    assert VERSION == 1
    assert list(zip(PLANES, map(marks, seen["planes"][0]), strict=True)) == [
        ("lumen", {(0, 0): 1, (1, 0): 1, (2, 0): 2, (3, 0): 255, (4, 0): 255, (2, 3): 50, (4, 3): 50}),
        ("start_lumen", {(0, 0): 1, (1, 0): 2, (2, 0): 3, (3, 0): 255, (4, 0): 255, (2, 3): 100, (4, 3): 100}),
        ("own_ships", {(2, 3): 255, (4, 3): 255, (1, 8): 255}),
        ("own_cargo", {(2, 3): 9, (4, 3): 10}),
        ("rival_ships", {(3, 4): 255}),
        ("rival_cargo", {(3, 4): 255}),
        ("inspired", {(3, 4): 255}),
        ("own_yard", {(1, 8): 255}),
        ("own_ports", {(1, 8): 255, (5, 9): 255}),
        ("rival_ports", {(12, 8): 255}),
    ]


def test_version_1_of_the_numbers(seen):
    assert NUMBERS == ("time_left", "lumen_left", "own_bank", "rival_bank", "own_ships", "rival_ships")
    assert seen["numbers"][0] == pytest.approx([0.75, 10430 / 256 / 250, 0.04, 499 / 50000, 0.03, 0.01])


def test_the_other_seat_sees_own_and_rival_exchanged(seen):
    first, second = (dict(zip(PLANES, planes.tolist(), strict=True)) for planes in seen["planes"])
    for kind in ("ships", "cargo", "ports"):
        assert (first[f"own_{kind}"], first[f"rival_{kind}"]) == (second[f"rival_{kind}"], second[f"own_{kind}"])


def test_the_mask_allows_what_can_be_paid_and_only_waiting_where_no_own_ship_is(seen):
    orders = seen["action_mask"][:, :-2].reshape(2, 16, 16, 6)
    assert orders[0, 3, 2].tolist() == [1, 0, 0, 0, 0, 1], "one short of the fuel"
    assert orders[0, 3, 4].tolist() == [1, 1, 1, 1, 1, 1]
    assert orders[0, 8, 1].tolist() == [1, 1, 1, 1, 1, 0], "on a port"
    assert orders[1, 4, 3].tolist() == [1, 1, 1, 1, 1, 0], "too poor for a relay"
    assert orders[..., 0].all() and orders[..., 1:].any(axis=-1).sum(axis=(1, 2)).tolist() == [3, 1]
    assert seen["action_mask"][:, -2:].tolist() == [[1, 1], [1, 0]]


@pytest.mark.parametrize("size", SIZES)
def test_every_size_is_drawn_whole_over_whatever_the_arrays_held(size):
    env = LumenVectorEnv(1, size, players=4, copy=False)
    for array in env.reset(seed=3)[0].values():
        array.fill(77)
    seen = env.observe()
    assert seen in env.observation_space
    assert np.array_equal(seen["planes"][0, 0], np.minimum(255, -(-env.batch.cells[0] // 4)))
    assert [np.count_nonzero(plane) for plane in seen["planes"][0, 2:]] == [1, 0, 3, 0, 0, 1, 1, 3]
