"""Fairness is tested by what runs when, not by the clock."""

import fcntl
import itertools
import os
import signal
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from spielleiter.lumen.game import GAME
from spielleiter.match import time_limits
from spielleiter.match.bots import find_bot
from spielleiter.match.confinement import cores as cores_module
from spielleiter.match.game_loop import Clock, Match, MatchConfig
from spielleiter.match.sandbox import Core, Sandbox
from tests.league.support import plain_bot
from tests.match.tiny_bots import HOG
from tests.support import program, wait_until


@pytest.fixture(autouse=True)
def private_locks(tmp_path, monkeypatch):
    program("bwrap")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


def confined_match(*bots):
    rules = GAME.profiles.by_name(None, {"turns": 3})
    config = MatchConfig(GAME, "any", rules, GAME.setup(len(bots), 1, 16), Clock(60, 60), Sandbox())
    return Match(config, [find_bot(GAME, str(bot)) for bot in bots])


def processes_of(match, seat):
    return match._channels[seat]._tree.processes()


def is_paused(pid):
    return "\nState:\tT" in Path(f"/proc/{pid}/status").read_text()


def test_a_hog_stays_on_its_games_core_and_is_paused_outside_its_turn(tmp_path):
    (tmp_path / "hog.py").write_text(HOG)
    with confined_match(tmp_path / "hog.py", plain_bot(tmp_path / "plain.py")) as match:
        match.step()
        hog, rival = processes_of(match, "0"), processes_of(match, "1")
        assert len(hog) > 20
        [cores] = {frozenset(os.sched_getaffinity(pid)) for pid in hog | rival}
        assert len(cores) == 1
        with match._channels["1"].turn():
            wait_until(lambda: all(map(is_paused, hog)) and not any(map(is_paused, rival)))
        assert [seat.failure for seat in match.run().seats] == [None, None]


def test_a_bot_cannot_send_the_signal_that_ends_a_pause(tmp_path):
    code = """
import ctypes, signal
heard = []
for number in (signal.SIGCONT, signal.SIGUSR1):
    signal.signal(number, lambda number, frame: heard.append(number))
    os.kill(os.getpid(), number)
    signal.raise_signal(number)
assert heard == [signal.SIGUSR1] * 2
assert ctypes.CDLL("librt.so.1").timer_create(1, None, ctypes.byref(ctypes.c_void_p())) == -1
"""
    with confined_match(plain_bot(tmp_path / "bot.py", each_round=f"exec({code!r}, globals())")) as match:
        assert match.run().seats[0].failure is None


def test_a_bot_that_runs_on_in_its_pause_is_out(tmp_path):
    (tmp_path / "hog.py").write_text(HOG)
    with confined_match(tmp_path / "hog.py") as match:
        tree = match._channels["0"]._tree
        os.killpg(tree.root.pid, signal.SIGCONT)
        wait_until(lambda: tree.exit_status() is not None)
        assert match.run().seats[0].failure.detail == "it kept running outside its turn"


def test_claims_are_spread_over_all_cores():
    cores = sorted(os.sched_getaffinity(0))
    claims = [Core() for _ in cores * 2]
    assert sorted(claim.number for claim in claims) == sorted(cores * 2)
    claims[0].close()
    claims.append(Core())
    assert claims[-1].number == claims[0].number
    for claim in claims:
        claim.close()


def test_games_on_one_core_take_turns_and_neither_is_shut_out(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0})
    running, overlaps, done = [], [], threading.Event()

    def take_turns(more):
        with closing(Core()) as core:
            while more():
                with core.turn():
                    running.append(core)
                    done.wait(0.001)
                    overlaps.append(len(running) > 1)
                    running.remove(core)

    greedy = threading.Thread(target=take_turns, args=[lambda: not done.is_set()])
    greedy.start()
    wait_until(lambda: overlaps)
    take_turns(lambda: len(overlaps) < 100)
    done.set()
    greedy.join()
    assert not any(overlaps)


def test_a_long_turn_leaves_as_much_time_to_each_other_claim(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0})
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now, pauses=[], sleep=lambda n: clock.pauses.append(n))
    monkeypatch.setattr(cores_module, "time", clock)
    slow, ended, waiting, other = (Core() for _ in range(4))
    ended.close()
    with slow.turn():
        clock.now += 2
        fcntl.flock(waiting._next, fcntl.LOCK_EX)
    fcntl.flock(waiting._next, fcntl.LOCK_UN)
    for _ in range(2):
        with slow.turn():
            clock.now += 2
    assert clock.pauses == [4]
    for claim in slow, waiting, other:
        claim.close()


def test_a_machine_that_stands_still_does_not_run_down_a_bots_clock(tmp_path, monkeypatch):
    with confined_match(plain_bot(tmp_path / "bot.py", each_round="import time; time.sleep(0.4)")) as match:
        readings = itertools.chain([0], itertools.repeat(3600))
        monkeypatch.setattr(time_limits, "time", SimpleNamespace(monotonic=lambda: next(readings)))
        match.step()
        assert match.failures == {}
