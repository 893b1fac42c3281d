"""A neural policy that learns Lumen by imitating `admiral`, ship by ship. Once trained, this file is a BOT.

Training needs PyTorch, which the extra `sb3` brings. Playing does not.

.venv/bin/python examples/imitator.py
./start.sh compare examples/imitator.py examples/first_bot.py
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from spielleiter.lumen.api import MOVES, Direction, Turn
from spielleiter.lumen.learning import observe, observe_ships, replay_arrays

WEIGHTS = Path(__file__).with_name("imitator.npz")
RADIUS, HIDDEN = 3, 192
DIRECTIONS, BUILD, RELAY = (Direction.WAIT, *MOVES), 1, 5
RANDOM = np.random.default_rng(0)


def lessons(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What `admiral`'s ships and yard saw, could do and did in one game against `miner`."""
    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder, "game.json")
        play = [sys.executable, "-m", "spielleiter", "play", "admiral", "miner", "--seed", str(seed)]
        subprocess.run([*play, "--replay", replay], check=True, capture_output=True)
        game = replay_arrays(replay)
    rows = []
    for number, actions in enumerate(game["actions"]):
        seen = {name: game[name][number, 0] for name in ("planes", "numbers", "action_mask")}
        windows, masks, places = observe_ships(seen, RADIUS)
        has_choice = masks.sum(axis=1) > 1
        rows.append((windows[has_choice].astype(np.float16), masks[has_choice], actions[0, places[has_choice]]))
    return tuple(map(np.concatenate, zip(*rows, strict=True)))


def train(games: int, epochs: int, batch: int = 512) -> list[np.ndarray]:
    import torch

    with ThreadPoolExecutor(2) as pool:
        # `compare` takes other maps than these.
        played = list(pool.map(lessons, range(1_000_000, 1_000_000 + games)))
    windows, masks, orders = (torch.from_numpy(np.concatenate(part)) for part in zip(*played, strict=True))
    print(f"{len(orders):,} orders from {games} games", flush=True)
    torch.manual_seed(0)
    sample = windows[torch.randperm(len(windows))[:50_000]].float()
    mean, scale = sample.mean(dim=0), 1 / (sample.std(dim=0) + 0.05)
    first, second, last = layers = [
        torch.nn.Linear(*shape) for shape in [(len(mean), HIDDEN), (HIDDEN, HIDDEN), (HIDDEN, masks.shape[1])]
    ]
    network = torch.nn.Sequential(first, torch.nn.ReLU(), second, torch.nn.ReLU(), last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, epochs * -(-len(orders) // batch))
    for epoch in range(1, epochs + 1):
        agreed = 0
        for chosen in torch.randperm(len(orders)).split(batch):
            ratings = network((windows[chosen].float() - mean) * scale).masked_fill(~masks[chosen], -1e9)
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(ratings, orders[chosen].long()).backward()
            optimiser.step()
            schedule.step()
            agreed += int((ratings.argmax(dim=1) == orders[chosen]).sum())
        print(f"epoch {epoch}: the same order as admiral in {agreed / len(orders):.1%}", flush=True)
    return [array.detach().numpy() for array in (mean, scale, *(p for layer in layers for p in layer.parameters()))]


@cache
def trained_weights() -> list[np.ndarray]:
    if not WEIGHTS.exists():
        raise SystemExit(f"{WEIGHTS} is missing: run this file with Python first, to train it")
    return list(np.load(WEIGHTS).values())


def rate(windows: np.ndarray) -> np.ndarray:
    mean, scale, *layers = trained_weights()
    values = (windows - mean) * scale
    for index in range(0, len(layers), 2):
        values = (np.maximum(values, 0) if index else values) @ layers[index].T + layers[index + 1]
    return values


def play(turn: Turn) -> None:
    windows, masks, places = observe_ships(observe(turn), RADIUS)
    # A little noise, or ships would wait for each other for ever.
    ratings = np.where(masks, rate(windows) + RANDOM.gumbel(0, 0.2, masks.shape), -np.inf)
    on_cell = {ship.cell.y * turn.sea.size + ship.cell.x: ship for ship in turn.me.ships}
    ships = {}
    for place, rated in zip(places[:-1], ratings, strict=False):
        if rated.argmax() != RELAY or not turn.build_relay(on_cell[place]):
            ships[on_cell[place]] = rated[:RELAY]
    # Each ship rates its orders alone. Giving each a cell of its own, with the best sum, keeps them from colliding.
    targets = [[turn.sea.step(ship.cell, direction) for direction in DIRECTIONS] for ship in ships]
    columns = {cell: column for column, cell in enumerate(dict.fromkeys(itertools.chain(*targets)))}
    values = np.full((len(ships), len(columns)), -np.inf)
    for row, (cells, rated) in enumerate(zip(targets, ships.values(), strict=True)):
        values[row, [columns[cell] for cell in cells]] = rated
    for ship, cells, column in zip(ships, targets, linear_sum_assignment(values, maximize=True)[1], strict=True):
        turn.move(ship, DIRECTIONS[[columns[cell] for cell in cells].index(column)])
    if ratings[-1].argmax() == BUILD:
        turn.build_ship()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=120)
    parser.add_argument("--epochs", type=int, default=6)
    np.savez(WEIGHTS, *train(**vars(parser.parse_args())))
    print(f"Wrote {WEIGHTS}")
