"""Lumen's engine beside the official Halite III engine, in one run. Needs Linux, for another process's CPU clock.

Usage: python benchmarks/lumen_speed.py ENGINE [--only batch|sizes|threads|bots|referee|start|memory ...]

The games are duels at 32×32, but for the part `sizes`. `lumen_method.py` has the method of the first four parts.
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
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from lumen_method import ROUNDS, RULES, drifting_orders, game_seconds, official_rate

from spielleiter.cli.main import run
from spielleiter.core.bots import Choice
from spielleiter.lumen import Batch, State
from spielleiter.lumen.game import GAME
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import CLASSIC

SIZE, SHIPS = 32, 24
SPIELLEITER = [sys.executable, "-m", "spielleiter"]
MINER = Choice("miner")
WAYS = ("step_ships", "step")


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


def referee(engine: Path, folder: Path) -> None:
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
    for kind, (halite_flags, play_flags) in kinds.items():
        runs = []
        for _ in range(7):
            theirs, their_stats = official_seconds(engine, [*halite_flags, *halite])
            stand_in, results = our_seconds(["halite", *halite_flags, *halite])
            assert results["stats"] == their_stats, "the engines disagree"
            runs.append((theirs, our_seconds([*play, *play_flags])[0], stand_in))
        official, ours, stand_in = (statistics.median(column) / ROUNDS for column in zip(*runs, strict=True))
        print(
            f"referee, {kind}: official {official * 1e6:.0f} µs a round ({1 / official:,.0f} rounds/s); "
            f"play {ours * 1e6:.0f} µs ({ours / official:.2f} of it); halite {stand_in * 1e6:.0f} µs "
            f"({stand_in / official:.2f})"
        )


def batch_rate(way: str, games: int, size: int = SIZE, players: int = 2, threads: int = 1) -> float:
    """The best of a few games: in CPU time on one thread, and by the wall clock on several. `step` has every view."""
    stepped = Batch(games, size, players, threads=threads, **RULES)
    if way == "step":
        _ = stepped.cargo, stepped.owner, stepped.inspired
    orders = drifting_orders(games, size, size) if way == "step" else drifting_orders(games, 4 * size)
    step, seconds = partial(getattr(stepped, way), build=np.ones((games, players), bool)), []
    for _ in range(4 if games < 1000 else 2):
        stepped.reset(0)
        seconds.append(game_seconds(step, orders, time.process_time if threads == 1 else time.perf_counter))
    return games * ROUNDS / min(seconds)


def batch(official: float) -> None:
    for way, games in product(WAYS, (256, 4096)):
        rate = batch_rate(way, games)
        print(f"{way}, {games} games: {rate:,.0f} rounds/s ({rate / official:.0f}×)")


def sizes(engine: Path) -> None:
    for size, players in ((16, 2), (32, 4), (48, 2), (64, 2), (64, 4)):
        official = official_rate(engine, size, players)
        ratios = ", ".join(f"{way} {batch_rate(way, 256, size, players) / official:.0f}×" for way in WAYS)
        print(f"{size}×{size}, {players} fleets, 256 games: official {official:,.0f} rounds/s; {ratios}")


def threads() -> None:
    for way, games in product(WAYS, (256, 4096)):
        one, two = (batch_rate(way, games, threads=count) for count in (1, 2))
        print(f"{way}, {games} games, two threads: {two:,.0f} rounds/s ({two / one:.2f}× one)")


def bots(official: float) -> None:
    def rounds_per_second(bot: str, games: int) -> float:
        started = time.process_time()
        rounds = sum(GAME.play_out(CLASSIC, GAME.setup(2, seed, SIZE), [Choice(bot)] * 2)[1] for seed in range(games))
        return rounds / (time.process_time() - started)

    for bot, games in (("miner", 50), ("admiral", 3)):
        speed = median_of(7, partial(rounds_per_second, bot, games))
        print(f"{bot} against {bot}: {speed:,.0f} rounds/s ({speed / official:.1f}×)")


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
    for size in (32, 64):
        Batch(1, size)
        tracemalloc.start()
        games = Batch(2000, size)
        bare = tracemalloc.get_traced_memory()[0] / games.games
        _ = games.cargo, games.owner, games.inspired
        viewed = tracemalloc.get_traced_memory()[0] / games.games
        tracemalloc.stop()
        print(f"a game of {size}×{size}: {bare / 1000:.1f} KB, and {viewed / 1000:.1f} KB with every view")


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "batch": lambda: batch(official),
        "sizes": lambda: sizes(engine),
        "threads": threads,
        "bots": lambda: bots(official),
        "referee": lambda: referee(engine, Path(folder)),
        "start": lambda: start(Path(folder)),
        "memory": memory,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=Path, help="the official engine's binary")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    engine = options.engine.resolve()
    official = official_rate(engine)
    print(f"official engine: {official:,.0f} rounds/s")
    with tempfile.TemporaryDirectory() as folder:
        for part in options.only:
            parts[part]()


if __name__ == "__main__":
    main()
