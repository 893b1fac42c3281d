"""What the league costs over its games, how it scales, and how it stands beside a loop over the official engine.

Usage: python benchmarks/league_speed.py [--games N] [--engine PATH --bot COMMAND] [--only share|overhead|loop|memory]
Every figure is of a whole process, from its start to its end. ENGINE is the official Halite III engine, and BOT a cheap
external bot, such as the C++ starter kit.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

SPIELLEITER = [sys.executable, "-m", "spielleiter"]
LEAGUE = {
    "benchmark": [["benchmark", "miner", "--against", "miner"]],
    # So fine a test plays all its games.
    "compare": [["compare", "miner", "miner", "--margin", "1", "--error", "0.0001"]],
    "tournament": [["tournament", "miner", "miner", "--dir", "results"]],
    "arena": [["arena", "add", "a=miner", "b=miner", "--dir", "arena"], ["arena", "run", "--dir", "arena"]],
}
BARE = """
import sys
from spielleiter.core.bots import Choice
from spielleiter.league.execution.job import derived_seed
from spielleiter.lumen.game import GAME

rules = GAME.profiles.by_name()
for number in range(int(sys.argv[1])):
    GAME.play_out(rules, GAME.setup(2, derived_seed(1, number)), [Choice("miner")] * 2)
"""
# The command line, which at its end adds a line with the CPU seconds that went into the games themselves.
METERED = """
import atexit, time
from spielleiter.cli.main import main
from spielleiter.lumen.game import Lumen

play_out, seconds = Lumen.play_out, []
def metered(*arguments):
    began = time.process_time()
    played = play_out(*arguments)
    seconds.append(time.process_time() - began)
    return played
Lumen.play_out = metered
atexit.register(lambda: print(sum(seconds)))
main()
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    # Of the largest process.
    mebibytes: float
    output: bytes


def cost(*commands: list[str]) -> Cost:
    """Of the last command, in a new folder."""
    with tempfile.TemporaryDirectory() as folder:
        for command in commands:
            began = time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"failed: {shlex.join(command)}")
        return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def league(name: str, games: int, jobs: int, *options: str) -> Cost:
    *before, last = LEAGUE[name]
    found = cost(
        *(SPIELLEITER + one for one in [*before, [*last, *options, f"--games={games}", f"--jobs={jobs}", "--json"]])
    )
    if (played := json.loads(found.output)["games"]) < games - 5:  # Whole maps are played.
        sys.exit(f"{name} played {played} games, not {games}")
    return found


def share(games: int) -> None:
    """Within one process, so that it also holds on a busy machine."""
    print(f"{games:,} games of miner against miner, 32×32, 1 job: CPU time\n{'':11}{'games':>8}{'the rest':>10}")
    league("tournament", 2, 1)  # Compiles, if need be.
    for name, (*before, last) in LEAGUE.items():
        metered = [sys.executable, "-c", METERED, *last, f"--games={games}", "--jobs=1"]
        whole = cost(*(SPIELLEITER + one for one in before), metered)
        playing = float(whole.output.split()[-1])
        print(f"{name:11}{playing:7.1f}s{whole.cpu_seconds / playing - 1:+10.0%}", flush=True)


def overhead(games: int, repeats: int) -> None:
    print(f"\n{games:,} games of miner against miner, 32×32; the best of {repeats}")
    print(f"{'':11}{'1 job':>8}{'over bare':>11}{'in CPU time':>13}{'2 jobs':>9}{'speed-up':>10}")
    league("tournament", 2, 1)  # Compiles, if need be.
    bares, runs = [], {(name, jobs): [] for name in LEAGUE for jobs in (1, 2)}
    for _ in range(repeats):  # In turns, so that a slow spell of the machine meets all alike.
        bares.append(cost([sys.executable, "-c", BARE, str(games)]))
        for (name, jobs), costs in runs.items():
            costs.append(league(name, games, jobs))
    bare = min(bares)
    print(f"{'bare games':11}{bare.seconds:7.1f}s")
    for name in LEAGUE:
        one, two = min(runs[name, 1]), min(runs[name, 2])
        over = f"{one.seconds / bare.seconds - 1:11.0%}{one.cpu_seconds / bare.cpu_seconds - 1:13.0%}"
        print(f"{name:11}{one.seconds:7.1f}s{over}{two.seconds:8.1f}s{one.seconds / two.seconds:9.2f}×", flush=True)


def beside_a_loop(engine: str, bot: str, repeats: int, games: int = 50) -> None:
    print(f"\n{games} games of an external bot against itself, Halite III rules, 32×32, no replays or logs")
    print(f"{'jobs':>4}{'shell loop':>12}{'CPU':>8}{'benchmark':>12}{'CPU':>8}")
    official = [os.path.abspath(engine), "--no-replay", "--no-logs", "--width", "32", "--height", "32"]  # noqa: PTH100
    for jobs in (1, 2):
        loop = f"seq {games} | xargs -P {jobs} -I SEED {shlex.join([*official, '--seed', 'SEED', bot, bot])}"
        series = ["benchmark", bot, "--against", bot, "--profile", "halite3", f"--games={games}", f"--jobs={jobs}"]
        theirs = min(cost(["sh", "-c", loop]) for _ in range(repeats))
        ours = min(cost([*SPIELLEITER, *series, "--json"]) for _ in range(repeats))
        if failures := json.loads(ours.output)["failures"]:
            sys.exit(f"the bot failed: {failures[0]}")
        print(f"{jobs:4}" + "".join(f"{one.seconds:11.1f}s{one.cpu_seconds:7.1f}s" for one in (theirs, ours)))


def memory() -> None:
    print(f"\nPeak memory with 1 job, four seats and 50 rounds, in MiB\n{'':11}{'1,000 games':>13}{'10,000 games':>14}")
    for name in LEAGUE:
        few, many = (league(name, games, 1, "--players=4", "--turns=50").mebibytes for games in (1000, 10_000))
        print(f"{name:11}{few:13.1f}{many:14.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--engine")
    parser.add_argument("--bot", help="a command with absolute paths")
    parser.add_argument("--only", choices=["share", "overhead", "loop", "memory"])
    arguments = parser.parse_args()
    if bool(arguments.engine) != bool(arguments.bot) or (arguments.only == "loop" and not arguments.engine):
        parser.error("the loop needs both --engine and --bot")
    if arguments.only in (None, "share"):
        share(arguments.games)
    if arguments.only in (None, "overhead"):
        overhead(arguments.games, arguments.repeats)
    if arguments.only in (None, "loop") and arguments.engine:
        beside_a_loop(arguments.engine, arguments.bot, arguments.repeats)
    if arguments.only in (None, "memory"):
        memory()
