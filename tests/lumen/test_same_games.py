"""The same seeds give the games of release 0.1.0, under random rules and at the extremes.

The digests are what this file printed when it was run as a script with that release on the path.
"""

import hashlib
import json
from random import Random

import numpy as np
import pytest

from spielleiter.core.bots import Choice
from spielleiter.lumen import Batch
from spielleiter.lumen.game import GAME
from spielleiter.lumen.learning import LumenVectorEnv
from tests.lumen.seas import SWITCHES

NUMBERS = {
    "turns": [20, 60],
    "initial_ships": [0, 1],
    "start_bank": [500, 100_000],
    "hold": [1, 100, 1000, 100_000],
    "ship_cost": [0, 0, 50, 500],
    "relay_cost": [0, 100, 2000],
    "mine_divisor": [1, 3, 4, 7, 10**6],
    "fuel_divisor": [1, 10, 33, 10**6],
    "inspired_mine_divisor": [None, None, 1, 9],
    "inspired_fuel_divisor": [None, None, 1, 100],
    "inspiration_radius": [0, 2, 4, 9, 64],
    "inspiration_ships": [0, 1, 2, 5, 70],
    "inspiration_bonus": [0, 0.7, 2, 100],
    "bloom_every": [1, 7],
    "bloom_divisor": [1, 10],
}
ORDER_ODDS = [[0.39, 0.15, 0.15, 0.15, 0.15, 0.01], [0.2, 0, 0.4, 0.4, 0, 0], [0.96, 0.01, 0.01, 0.01, 0.01, 0]]
ARRAYS = ("cells", "cargo", "owner", "ports", "inspired", "bank", "ranks", "turn", "done", "seeds")


class Case:
    def __init__(self, seed):
        self.seed, self.random, self.numpy = seed, Random(seed), np.random.RandomState(seed)
        self.rules = {name: self.random.random() < (0.25 if name == "strict_orders" else 0.6) for name in SWITCHES}
        self.rules |= {name: self.random.choice(values) for name, values in NUMBERS.items()}
        self.size, self.players = (16, 24, 32, 40, 48, 56, 64)[seed % 7], (1, 2, 4)[seed % 3]
        self.odds = self.random.choice(ORDER_ODDS)

    def orders(self, *shape):
        return self.numpy.choice(6, shape, p=self.odds).astype(np.uint8)

    def crowded(self):
        """Up to a ship on every cell, with the most Lumen that a cell may hold."""
        size, hold = self.size, self.rules["hold"]
        places = [[cell % size, cell // size] for cell in self.numpy.permutation(size * size).tolist()]
        count = self.random.choice([16, 17, 63, 64, 65, 200, size * size, size * size])
        ships = [
            {"id": number, "x": x, "y": y, "cargo": self.random.choice([0, hold // 3, hold])}
            for number, (x, y) in enumerate(places[:count])
        ]
        fleets = [
            {"yard": places[-1 - seat], "bank": self.random.choice([0, 10**7]), "ships": ships[seat :: self.players]}
            for seat in range(self.players)
        ]
        return {"cells": self.numpy.choice([0, 1, 39, 40, 999, 10**9], (size, size)).tolist(), "fleets": fleets}


def described(state):
    return [state.digest(), state.totals, state.ships, state.relays]


def batch(case):
    games = Batch(3, case.size, case.players, seed=case.seed, **case.rules)
    games.set_state(1, case.crowded())
    for turn in range(30):
        games.step(case.orders(*games.cells.shape), case.numpy.rand(3, case.players) < 0.7)
        if turn >= case.seed % 5:
            yield from (getattr(games, name) for name in ARRAYS)
    yield [described(games.get_state(game)) for game in range(3)]


def outcomes(case):
    case.size = 16
    rules = GAME.profiles.load(None, case.rules)
    state = GAME.read_state(rules, case.crowded())
    while state.turn < 4 and not state.over:
        given = [{"ships": {}, "build": case.random.random() < 0.7} for _ in range(case.players)]
        for ship, order in zip(state.ships, case.orders(len(state.ships)), strict=True):
            given[ship.fleet]["ships"][str(ship.id)] = "ONSEWR"[order]
        resolution = GAME.resolve(rules, state, {str(seat): GAME.read_orders(own) for seat, own in enumerate(given)})
        state = resolution.state
        yield [resolution.outcomes(), GAME.write_state(state)]


def bots(case):
    names = [("idle", "random", "miner", "admiral")[(case.seed + seat) % 4] for seat in range(case.players)]
    setup = GAME.setup(case.players, case.seed, min(case.size, 32))
    for rules in (GAME.profiles.load(None, case.rules), GAME.profiles.load("halite3", {"turns": 100})):
        yield described(GAME.play_out(rules, setup, list(map(Choice, names)))[0])


def environment(case):
    opponents = case.random.choice([None, "miner", "random"])
    env = LumenVectorEnv(4, case.size, case.players, opponents=opponents, copy=case.seed % 2 == 0, **case.rules)
    yield from env.reset(seed=case.seed)[0].values()
    env.batch.set_state(0, case.crowded())
    for _ in range(25):
        actions = np.column_stack([case.orders(4, case.size**2), case.numpy.rand(4) < 0.7])
        observations, rewards, done, _, infos = env.step(actions)
        yield from (*observations.values(), rewards, done, infos["seat"], infos["seed"], infos["bank"], infos["rank"])


def digest_of(play):
    digest = hashlib.blake2b(digest_size=8)
    for seed in range(42):
        for part in play(Case(seed)):
            digest.update(part.tobytes() if isinstance(part, np.ndarray) else json.dumps(part).encode())
    return digest.hexdigest()


RELEASED = {
    batch: "b1f2ce6505ff37b1",
    outcomes: "e9fa70f88251a987",
    bots: "17c776b65a928a69",
    environment: "0adb1062ebcaa69b",
}


@pytest.mark.parametrize("play", RELEASED)
def test_the_same_seeds_give_the_released_games(play):
    assert digest_of(play) == RELEASED[play]


if __name__ == "__main__":
    for play in RELEASED:
        print(play.__name__, digest_of(play))
