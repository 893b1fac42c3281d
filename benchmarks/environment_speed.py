"""The vector environment's speed beside `Batch`'s, in CPU time on one thread.

python benchmarks/environment_speed.py [--games 256] [--size 32]
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from spielleiter.lumen import Batch
from spielleiter.lumen.learning import LumenVectorEnv

PLAYERS = 2
# Each contender plays this many rounds in a row, so that it finds its own data in the caches, as it would alone.
STINT = 20
# Ships move at random and wreck each other, so only free ones keep the map as full as good bots do.
WORKLOADS: dict[str, dict[str, Any]] = {
    "Classic with free ships": {"profile": "classic", "ship_cost": 0},
    "Kobaltmeer": {"profile": "kobaltmeer"},
}


def measure(games: int, size: int, workload: str) -> None:
    rules = WORKLOADS[workload]
    batch = Batch(games, size, PLAYERS, seed=0, **rules)
    self_play = LumenVectorEnv(games * PLAYERS, size, opponents=None, **rules)
    environments = {
        "against random": LumenVectorEnv(games, size, opponents="random", **rules),
        "against miner, with its thinking": LumenVectorEnv(games, size, opponents="miner", **rules),
        "self-play, both seats observed": self_play,
    }
    for environment in environments.values():
        environment.reset(seed=0)
    memory = np.zeros(sum(array.nbytes for array in self_play.observe().values()), np.uint8)

    random = np.random.default_rng(0)
    seconds: dict[str, list[float]] = defaultdict(list)
    ships = []

    def timed(name: str, call: Callable[..., object], *arguments: object) -> None:
        started = time.process_time()
        call(*arguments)
        seconds[name].append(time.process_time() - started)

    for _ in range(0, 3 * batch.rules.length(size), STINT):
        orders = random.integers(0, 5, (STINT, games, size, size), np.uint8)
        builds = np.ones((games, PLAYERS), bool)
        actions = np.pad(orders.reshape(STINT, games, -1), ((0, 0), (0, 0), (0, 1)), constant_values=1)
        for given in orders:
            timed("Batch", batch.step, given.copy(), builds)
        ships.append((batch.owner >= 0).sum() / games)
        for name, environment in environments.items():
            for given in actions:
                timed(name, environment.step, given.repeat(environment.num_envs // games, axis=0))
        for _ in orders:
            timed("  of which: writing the observations", self_play.observe)
        for _ in orders:
            timed("  as many bytes, just set to zero", memory.fill, 0)
    assert np.array_equal(batch.cells, self_play.batch.cells), "self-play must have played the same games"

    print(f"{workload}: {games} games of {size}×{size} with {np.mean(ships):.0f} ships each on average")
    print(f"{f'{memory.size / games / PLAYERS / 1024:.0f} KiB an observation':40}    rounds/s  µs a round  of Batch")
    # The first call loads the compiled code.
    means = {name: float(np.mean(calls[1:])) for name, calls in seconds.items()}
    for name, mean in means.items():
        print(f"{name:40}{games / mean:12,.0f}{mean / games * 1e6:12.2f}{means['Batch'] / mean:10.2f}")
    print()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=256)
    parser.add_argument("--size", type=int, default=32)
    options = parser.parse_args()
    for workload in WORKLOADS:
        measure(options.games, options.size, workload)
