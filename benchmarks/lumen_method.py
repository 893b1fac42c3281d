"""What Lumen's speed figures share: the official engine's rate, and the games that ours is timed on."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROUNDS = 400
# Ships that drift south and east seldom meet, and free ones replace those that do: some 35 sail at 32×32.
RULES = {"profile": "classic", "ship_cost": 0, "turns": ROUNDS}
_DRIFT = np.array([0, 0, 2, 2, 2, 3, 3, 3], np.uint8)


def official_rate(engine: Path, size: int = 32, players: int = 2) -> float:
    """Rounds per CPU second with cheap C bots, their time included, and no replay or logs: the median of 7 games."""
    flags = f"--results-as-json --no-logs --no-replay -s 1 --width {size} --height {size} --turn-limit {ROUNDS}"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-O2", "-o", f"{folder}/bot", Path(__file__).with_name("cheap_bot.c")], check=True)
        command, rates = [engine.resolve(), *flags.split(), *["exec ./bot"] * players], []
        for _ in range(7):
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            if process.returncode:
                raise SystemExit(f"{engine} failed")
            rates.append(ROUNDS / (usage.ru_utime + usage.ru_stime))
    return statistics.median(rates)


def drifting_orders(*shape: int) -> NDArray[np.uint8]:
    """Sixteen arrays to take in turn. A quarter of the ships wait, and the others go south or east."""
    return _DRIFT[np.random.default_rng(0).integers(0, len(_DRIFT), (16, *shape), np.uint8)]


def game_seconds(
    step: Callable[[NDArray[np.uint8]], object],
    orders: NDArray[np.uint8],
    clock: Callable[[], float] = time.process_time,
) -> float:
    started = clock()
    for turn in range(ROUNDS):
        step(orders[turn % len(orders)])
    return clock() - started
