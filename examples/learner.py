"""A small neural policy that learns Lumen in self-play, with NumPy alone. Once trained, this file is a BOT.

.venv/bin/python examples/learner.py
./start.sh compare examples/learner.py random
"""

import argparse
from functools import cache
from pathlib import Path

import numpy as np

from spielleiter.lumen.api import Turn
from spielleiter.lumen.learning import NUMBERS, PLANES, act, observe

WEIGHTS = Path(__file__).with_name("learner.npy")
INPUTS, HIDDEN = 8, 8
RANDOM = np.random.default_rng(0)
# The orders O N S E W. This policy builds no relays.
STEP_X, STEP_Y = np.array([0, 0, 0, 1, -1]), np.array([0, -1, 1, 0, 0])


def policy(weights: np.ndarray, observations: dict[str, np.ndarray]) -> np.ndarray:
    """An action for each row, by that row's weights. One network rates every order of every ship."""
    plane = dict(zip(PLANES, observations["planes"].swapaxes(0, 1), strict=True))
    number = dict(zip(NUMBERS, observations["numbers"].T, strict=True))
    rows, size, _ = plane["lumen"].shape
    mask = observations["action_mask"]
    hidden, output = np.split(weights, [INPUTS * HIDDEN], axis=1)

    # From here on, arrays are [ship, order].
    row, cell = np.divmod(np.flatnonzero(plane["own_ships"] > 0)[:, None], size * size)
    y, x = (cell // size + STEP_Y) % size, (cell % size + STEP_X) % size
    yard_y, yard_x = np.divmod(plane["own_yard"].reshape(rows, -1).argmax(axis=1)[row], size)
    distance = sum(np.minimum(gap % size, -gap % size) for gap in (y - yard_y, x - yard_x))
    waits = np.arange(5) == 0
    inputs = np.broadcast_arrays(
        1,
        waits,
        np.sqrt(plane["lumen"][row, y, x] / 32),
        plane["own_cargo"][row, y[:, :1], x[:, :1]] / 128 - 1,
        distance[:, :1] - distance,
        ((plane["own_ships"][row, y, x] | plane["rival_ships"][row, y, x]) > 0) & ~waits,
        number["time_left"][row] < 0.06,
        distance == 0,
    )
    layer = np.stack(inputs, axis=2, dtype=np.float32) @ hidden.reshape(rows, INPUTS, HIDDEN)[row[:, 0]]
    ratings = (np.maximum(layer, 0) @ output[row[:, 0], :, None])[..., 0]
    ratings += RANDOM.gumbel(0, 0.1, ratings.shape)  # Or ships would wait for each other for ever.
    allowed = mask[row, cell * 6 + np.arange(5)]

    actions = np.zeros((rows, size * size + 1), np.uint8)
    actions[row[:, 0], cell[:, 0]] = np.where(allowed, ratings, -np.inf).argmax(axis=1)
    # Building is not learnt: a novice loses money on every ship, and would settle on having none.
    actions[:, -1] = mask[:, -1] & (number["time_left"] > 0.6) & (number["own_ships"] < 0.075)
    return actions


def train(generations: int, games: int, noise: float = 0.2, rate: float = 1.0) -> np.ndarray:
    """An evolution strategy: in each game, the two seats try opposite changes of the weights."""
    from spielleiter.lumen.learning import LumenVectorEnv

    weights = RANDOM.normal(0, 0.2, (INPUTS + 1) * HIDDEN)
    env = LumenVectorEnv(2 * games, opponents=None, copy=False)
    observations, _ = env.reset(seed=0)
    for generation in range(1, generations + 1):
        changes = RANDOM.normal(size=(games, len(weights)))
        tried = (weights + noise * np.stack([changes, -changes], axis=1)).reshape(2 * games, -1).astype(np.float32)
        deliveries, done = np.zeros(2 * games), np.zeros(2 * games, bool)
        while not done.all():
            observations, rewards, done, _, _ = env.step(policy(tried, observations))
            deliveries += np.maximum(rewards, 0)  # What ships cost would teach it to block its yard.
        # Cargo breaks the ties between novices that deliver nothing.
        merits = deliveries + observations["planes"][:, PLANES.index("own_cargo")].sum(axis=(1, 2)) / 10
        weights += rate * np.sign(merits[0::2] - merits[1::2]) @ changes / games
        print(f"generation {generation}: a fleet delivered {deliveries.mean():,.0f} on average", flush=True)
        observations, _ = env.reset()
    return weights


@cache
def trained_weights() -> np.ndarray:
    if not WEIGHTS.exists():
        raise SystemExit(f"{WEIGHTS} is missing: run this file with Python first, to train it")
    return np.load(WEIGHTS)


def play(turn: Turn) -> None:
    observations = {name: array[None] for name, array in observe(turn).items()}
    act(turn, policy(trained_weights()[None], observations)[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--games", type=int, default=128, help="in each generation")
    np.save(WEIGHTS, train(**vars(parser.parse_args())))
    print(f"Wrote {WEIGHTS}")
