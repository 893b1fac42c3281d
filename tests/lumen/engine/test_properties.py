import itertools
from random import Random

import numpy as np
import pytest

from spielleiter.core.bots import Choice
from spielleiter.core.position import Position
from spielleiter.lumen.batch import Batch
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import PROFILES, SIZES
from tests.lumen.seas import SWITCHES, crowded_sea, fleet, random_orders, sea

COMBINATIONS = [dict(zip(SWITCHES, values, strict=True)) for values in itertools.product([False, True], repeat=8)]


def opening(rules, state):
    return Position(GAME, rules, GAME.read_state(rules, state))


def advance(position, orders):
    return position.advance(position.read_orders(orders))


def all_lumen(state):
    return int(state.cells.sum()) + sum(ship.cargo for ship in state.ships) + sum(state.banks)


def test_lumen_is_conserved_under_every_combination_of_switches():
    random, seen = Random(1), set()
    for switches in COMBINATIONS:
        position = opening(PROFILES.by_name("kobaltmeer", switches), crowded_sea(random, random.choice([1, 2, 4])))
        for _ in range(5):
            if position.is_over:
                break
            before = position.state
            position, resolution = advance(position, random_orders(random, GAME.write_state(before)))
            sums = {name: np.sum(values) for name, values in resolution.figures().items()}
            change = sums["bonus"] + sums["bloom"] - sums["fuel"] - sums["spent"] - sums["lost"]
            assert all_lumen(position.state) == all_lumen(before) + change, switches
            assert len(position.state.ships) == len(before.ships) + sums["built"] - sums["relays"] - sums["wrecks"] or (
                resolution.expulsions()
            )
            seen |= {name for name, total in sums.items() if total}
    assert seen == set(sums), "the games did not exercise every figure"


def mirrored(state):
    last = len(state["cells"]) - 1
    fleets = [
        own
        | {"yard": [last - own["yard"][0], own["yard"][1]], "relays": [[last - x, y] for x, y in own["relays"]]}
        | {"ships": [ship | {"x": last - ship["x"]} for ship in own["ships"]]}
        for own in state["fleets"]
    ]
    return state | {"fleets": fleets} | {grid: [row[::-1] for row in state[grid]] for grid in ("cells", "start_cells")}


def test_a_mirrored_game_goes_the_mirrored_way():
    random, turned = Random(2), {"E": "W", "W": "E"}
    for switches in COMBINATIONS[::3]:
        rules = PROFILES.by_name("classic", switches)
        position = opening(rules, crowded_sea(random, 4))
        twin = opening(rules, mirrored(GAME.write_state(position.state)))
        for _ in range(4):
            if not position.is_over:
                orders = random_orders(random, GAME.write_state(position.state))
                position, _ = advance(position, orders)
                for own in orders.values():
                    own["ships"] = {ship: turned.get(letter, letter) for ship, letter in own["ships"].items()}
                twin, _ = advance(twin, orders)
        assert GAME.write_state(twin.state) == mirrored(GAME.write_state(position.state))


def test_a_state_that_is_written_and_read_again_goes_on_alike():
    random = Random(3)
    for switches in COMBINATIONS[::5]:
        position = opening(PROFILES.by_name("classic", switches), crowded_sea(random, 4))
        for _ in range(6):
            if not position.is_over:
                written = GAME.write_state(position.state)
                orders = random_orders(random, written)
                position, _ = advance(position, orders)
                assert advance(opening(position.rules, written), orders)[0].state.digest() == position.state.digest()


@pytest.mark.parametrize("size", SIZES)
def test_inspiration_agrees_with_counting_rivals_one_by_one(size):
    random = Random(size)
    for radius in (0, 1, 4, size // 2 - 1, size // 2, size // 2 + 1, size - 1, size):
        places = random.sample(list(itertools.product(range(size), repeat=2)), 120)
        ships = [(number, x, y) for number, (x, y) in enumerate(places)]
        apart = abs(np.array(places)[:, None] - np.array(places))
        seats = np.arange(len(ships)) % 4
        near = ((np.minimum(apart, size - apart).sum(axis=2) <= radius) & (seats[:, None] != seats)).sum(axis=1)
        rules = PROFILES.by_name("classic", {"inspiration_radius": radius, "inspiration_ships": int(np.median(near))})
        state = GAME.read_state(rules, sea(*[fleet(*ships[seat::4]) for seat in range(4)], size=size))
        assert [bool(ship.inspired) for ship in state.ships] == list(near >= rules.inspiration_ships), radius


@pytest.mark.parametrize(("size", "radius", "count"), [(16, 0, 70), (40, 4, 600), (64, 4, 4096), (64, 31, 4090)])
def test_inspiration_on_a_crowded_board(size, radius, count):
    random = np.random.default_rng(count)
    ys, xs = np.divmod(random.permutation(size * size)[:count], size)
    seats = random.integers(4, size=count)
    owner = np.full((size, size), -1)
    owner[ys, xs] = seats
    steps = [(x, y) for x, y in itertools.product(range(-radius, radius + 1), repeat=2) if abs(x) + abs(y) <= radius]
    others = (owner[(ys + y) % size, (xs + x) % size] for x, y in steps)
    near = sum((other >= 0) & (other != seats) for other in others)
    needed = max(1, int(np.median(near)))
    ships = list(zip(range(count), xs.tolist(), ys.tolist(), strict=True))
    fleets = [fleet(*[ship for ship in ships if seats[ship[0]] == seat]) for seat in range(4)]
    batch = Batch(1, size, 4, "classic", inspiration_radius=radius, inspiration_ships=needed)
    batch.fill(sea(*fleets, size=size, cells=dict.fromkeys(itertools.product(range(size), repeat=2), 40)))
    assert batch.get_state(0).per_ship("ship_inspired").tolist() == list(near >= needed)
    assert batch.inspired[0, ys, xs].tolist() == list(near >= needed)
    batch.step_ships([[]], [[False] * 4])
    mining = batch.ports[0, ys, xs] != seats
    assert batch.ship_cargo[0, mining].tolist() == np.where(near >= needed, 30, 10)[mining].tolist()


@pytest.mark.parametrize("profile", PROFILES.named)
@pytest.mark.parametrize("bots", [["miner"], ["miner", "random"], ["random", "miner", "idle", "miner"]])
def test_playing_out_equals_stepping(profile, bots):
    rules, setup = PROFILES.by_name(profile, {"turns": 120}), GAME.setup(len(bots), 5, 24)
    position = Position(GAME, rules, GAME.start(rules, setup))
    players = {
        str(seat): GAME.player(Choice(bot), rules, position.state, str(seat), 5) for seat, bot in enumerate(bots)
    }
    while not position.is_over:
        position, resolution = position.advance({seat: bot.orders(position.state) for seat, bot in players.items()})
        assert not resolution.expulsions()
    final, rounds = GAME.play_out(rules, setup, [Choice(bot) for bot in bots])
    assert (final.digest(), rounds) == (position.state.digest(), position.rounds)


def test_a_sea_full_of_ships_fits():
    ships = [(y * 64 + x, x, y) for y in range(64) for x in range(64)]
    rules = PROFILES.by_name("halite3")
    position = opening(rules, sea(*[fleet(*ships[seat::4], bank=1000) for seat in range(4)], size=64))
    prompt = GAME.wire(rules, position.state, 0, "halite3").prompts(position.state, ["0"])["0"]
    assert prompt.count(b"\n") == 1 + 4 + 4096 + 1
    assert len(advance(position, {seat: {"build": True} for seat in "0123"})[0].state.ships) == 4096 - 4
