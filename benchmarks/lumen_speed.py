"""Lumen's engine beside the official Halite III engine, in one run. Needs Linux, for another process's CPU clock.

Usage: python benchmarks/lumen_speed.py ENGINE [--games N] [--only referee|batch|miner|start|memory ...]

All parts play games of `miner` against `miner` at 32×32. Each figure is the median of several runs.
"""

import argparse
import contextlib
import ctypes
import io
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from spielleiter.cli.main import run
from spielleiter.core.bots import Choice
from spielleiter.lumen import Batch, State
from spielleiter.lumen.game import GAME
from spielleiter.lumen.orders import ORDER_CODES, Orders
from spielleiter.lumen.rules import CLASSIC

SIZE, ROUNDS, SHIPS = 32, 400, 24
SPIELLEITER = [sys.executable, "-m", "spielleiter"]
MINER = Choice("miner")


def median_of(runs: int, measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(runs))


def miners_game(seed: int) -> Iterator[tuple[State, list[Orders]]]:
    state = GAME.start(CLASSIC, GAME.setup(2, seed, SIZE))
    players = [GAME.player(MINER, CLASSIC, state, seat, seed) for seat in "01"]
    while not state.over:
        orders = [player.orders(state) for player in players]
        yield state, orders
        state = GAME.resolve(CLASSIC, state, dict(zip("01", orders, strict=True))).state


def record_for_playback(path: Path) -> int:
    """Write the first game that has 24 to 26 ships on average, and return its seed."""
    for seed in range(1, 1000):
        game = list(miners_game(seed))
        if SHIPS <= statistics.mean(len(state.ships) for state, _ in game) <= SHIPS + 2:
            rounds = [[by_place(state, given) for given in orders] for state, orders in game]
            path.write_text(json.dumps(rounds))
            return seed
    raise SystemExit("no map has the wanted number of ships")


def by_place(state: State, orders: Orders) -> dict[str, object]:
    ships = {f"{ship.x} {ship.y}": orders.ships[ship.id].lower() for ship in state.ships if ship.id in orders.ships}
    return {"ships": ships, "build": orders.build}


def official_seconds(engine: Path, arguments: list[str]) -> tuple[float, dict]:
    """The engine's own CPU time, without that of its bots."""
    with subprocess.Popen([engine, *arguments], stdout=subprocess.PIPE) as process:
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock))
        output = process.stdout.read()
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        return time.clock_gettime(clock.value), json.loads(output)["stats"]


def our_seconds(arguments: list[str]) -> tuple[float, dict]:
    """A whole command in this process: all but starting Python and loading the engine, which `start` measures."""
    started = time.process_time()
    output = io.TextIOWrapper(io.BytesIO(), write_through=True)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
        assert run(arguments) == 0
    return time.process_time() - started, json.loads(output.buffer.getvalue())


def referee(engine: Path, folder: Path) -> float:
    """Returns the official engine's rounds per CPU second, without a replay."""
    seed = str(record_for_playback(folder / "game.json"))
    bots = [
        shlex.join([sys.executable, str(Path(__file__).with_name("playback_bot.py")), str(folder / "game.json")])
    ] * 2
    halite = ["--width", "32", "--height", "32", "-s", seed, "--results-as-json", "--no-timeout", "--no-logs", *bots]
    play = ["play", "--profile", "halite3", "--seed", seed, "--time-limit", "60", "--json", *bots]
    kinds = {
        "no replay": (["--no-replay"], []),
        "with replay": (["-i", str(folder)], ["--replay", str(folder / "game.json.gz")]),
    }
    speeds = []
    for kind, (halite_flags, play_flags) in kinds.items():
        runs = []
        for _ in range(7):
            theirs, their_stats = official_seconds(engine, [*halite_flags, *halite])
            stand_in, results = our_seconds(["halite", *halite_flags, *halite])
            assert results["stats"] == their_stats, "the engines disagree"
            runs.append((theirs, our_seconds([*play, *play_flags])[0], stand_in))
        official, ours, stand_in = (statistics.median(column) / ROUNDS for column in zip(*runs, strict=True))
        speeds.append(1 / official)
        print(
            f"referee, {kind}: official {official * 1e6:.0f} µs a round ({1 / official:,.0f} rounds/s); "
            f"play {ours * 1e6:.0f} µs ({ours / official:.2f} of it); halite {stand_in * 1e6:.0f} µs "
            f"({stand_in / official:.2f})"
        )
    return speeds[0]


def batch(official: float, games: int) -> None:
    orders = np.zeros((ROUNDS + 1, games, SIZE, SIZE), np.uint8)
    builds = np.zeros((ROUNDS + 1, games, 2), bool)
    ships = 0
    for game in range(games):
        for state, given in miners_game(game):
            ships += len(state.ships)
            builds[state.turn, game] = [fleet.build for fleet in given]
            for ship in state.ships:
                orders[state.turn, game, ship.y, ship.x] = ORDER_CODES[given[ship.fleet].ships.get(ship.id, "O")]

    def rounds_per_second(threads: int) -> float:
        """By the wall clock. The last step, which starts every game on a new map, counts too."""
        stepped = Batch(games, SIZE, 2, "classic", 0, threads)
        seconds = 0.0
        for recorded, build in zip(orders, builds, strict=True):
            fresh = recorded.copy()  # As a policy would have just written them.
            started = time.perf_counter()
            stepped.step(fresh, build)
            seconds += time.perf_counter() - started
        return games * ROUNDS / seconds

    runs = [(rounds_per_second(1), rounds_per_second(2)) for _ in range(15)]
    one, two = map(statistics.median, zip(*runs, strict=True))
    print(
        f"Batch of {games}, {ships / games / ROUNDS:.0f} ships: {one:,.0f} rounds/s ({one / official:.0f}× official); "
        f"two threads {two:,.0f} ({two / one:.2f}× one)"
    )


def miner(official: float) -> None:
    def rounds_per_second() -> float:
        started = time.process_time()
        rounds = sum(GAME.play_out(CLASSIC, GAME.setup(2, seed, SIZE), [MINER] * 2)[1] for seed in range(50))
        return rounds / (time.process_time() - started)

    speed = median_of(7, rounds_per_second)
    print(f"miner against miner: {speed:,.0f} rounds/s ({speed / official:.0f}× official)")


def start(folder: Path) -> None:
    def seconds(*arguments: str) -> float:
        started = time.perf_counter()
        cache = {"SPIELLEITER_CACHE": str(folder / "cache")}
        subprocess.run([*SPIELLEITER, *arguments], env=os.environ | cache, check=True, capture_output=True)
        return time.perf_counter() - started

    cold, warm = seconds("play", "--turns", "1"), median_of(7, lambda: seconds("play", "--turns", "1"))
    usage = median_of(7, lambda: seconds("--help"))
    print(f"play of one round: {cold:.1f} s the first time, then {warm:.2f} s; --help {usage:.2f} s")


def memory() -> None:
    script = """
import re, numpy
from spielleiter.lumen import Batch
def megabytes(field): return int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
def play(games):
    batch = Batch(games, 64, 4, "classic")
    for _ in range(50): batch.step(numpy.ones((games, 64, 64), "u1"), numpy.ones((games, 4), bool))
play(1)
before = megabytes("VmRSS")
play(1000)
print(f"1,000 games of 64×64: {megabytes('VmHWM') - before:.0f} MB beyond the {before:.0f} MB of one game")
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=Path, help="the official engine's binary")
    parser.add_argument("--only", nargs="+", default=["batch", "miner", "start", "memory"], help="beside the referee")
    parser.add_argument("--games", type=int, default=256, help="in a batch")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as name:
        official = referee(options.engine.resolve(), Path(name))
        parts = {
            "batch": lambda: batch(official, options.games),
            "miner": lambda: miner(official),
            "start": lambda: start(Path(name)),
            "memory": memory,
        }
        for part in options.only:
            parts.get(part, lambda: None)()


if __name__ == "__main__":
    main()
