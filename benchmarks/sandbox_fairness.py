"""How much a bot that hogs the processor slows another in the sandbox: python benchmarks/sandbox_fairness.py"""

import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from spielleiter.core.support.machine import available_cores
from spielleiter.lumen.game import GAME
from spielleiter.match.bots import Bot, find_bot
from spielleiter.match.game_loop import Clock, Match, MatchConfig
from spielleiter.match.sandbox import Sandbox

ROUNDS, SPINNERS = 5, 60
BOT = """\
import hashlib, os, sys, threading, time
def spin():
    os.sched_setaffinity(0, range(1024))
    time.sleep(0.5)
    while True:
        hashlib.pbkdf2_hmac("sha256", b"", b"", 1 << 30)  # It runs without the GIL.
{start}
input()
fleets = int(input().split()[0])
[input() for _ in range(fleets)]
[input() for _ in range(int(input().split()[1]))]
print("bot", flush=True)
for _ in sys.stdin:
    [input() for _ in range(fleets)]
    [input() for _ in range(int(input()))]
    {each_round}
    print(flush=True)
"""
HOGS = {
    "threads": f"[threading.Thread(target=spin).start() for _ in range({SPINNERS})]",
    "sessions": f"[os.fork() or (os.setsid(), spin()) for _ in range({SPINNERS})]",
}


def write_bot(path: Path, start: str = "", each_round: str = "pass") -> Bot:
    path.write_text(BOT.format(start=start, each_round=each_round))
    return find_bot(GAME, str(path))


def play(bots: list[Bot], rounds: int, sandbox: Sandbox | None, stop: threading.Event) -> tuple[list[float], float]:
    """The first bot's seconds in each round, and the seconds that all rounds took."""
    rules = GAME.profiles.by_name("classic", {"turns": rounds})
    with Match(MatchConfig(GAME, "classic", rules, GAME.setup(2, 1, 16), Clock(None, None), sandbox), bots) as match:
        started = time.monotonic()
        while not (match.position.is_over or stop.is_set()):
            match.step()
        assert not match.failures, match.failures
        return match.seconds["0"], time.monotonic() - started


def measure(title: str, bots: list[Bot], beside: list[list[Bot]], sandbox: Sandbox | None) -> None:
    stop = threading.Event()
    with ThreadPoolExecutor(max(1, len(beside))) as threads:
        others = [threads.submit(play, each, 1000, sandbox, stop) for each in beside]
        time.sleep(3 if beside else 0)
        try:
            seconds, whole = play(bots, ROUNDS, sandbox, stop)
        finally:
            stop.set()
        for other in others:
            other.result()
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{title:<44} median {median:6.0f} ms   worst {worst:6.0f} ms   game {whole:5.1f} s", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, cores = Path(name), available_cores()
        victim = write_bot(folder / "victim.py", each_round="sum(range(3_000_000))")
        quiet = write_bot(folder / "quiet.py")
        for where, sandbox in {"sandbox": Sandbox(processes=80), "no sandbox": None}.items():
            measure(f"{where}, no hog", [victim, quiet], [], sandbox)
            for kind, start in HOGS.items():
                hog = write_bot(folder / f"{kind}.py", f"{start}; time.sleep(0.6)", "time.sleep(0.05)")
                measure(f"{where}, {kind} in its game", [victim, hog], [], sandbox)
                measure(f"{where}, {kind} in {cores} games beside it", [victim, quiet], [[hog, quiet]] * cores, sandbox)


if __name__ == "__main__":
    main()
