"""Small bots and series for the league's tests."""

import contextlib
import io
import json
import sys
from typing import NamedTuple

from spielleiter.cli.main import run
from spielleiter.core.registry import load_game
from spielleiter.league.execution.job import SeriesConfig
from spielleiter.league.series.maps import Series
from spielleiter.match.result import MatchResult, SeatResult

QUICK = ["--size", "16", "--turns", "20"]

# Speaks the Halite III protocol and needs nothing but Python. It never gives an order.
_PLAIN = """\
import json, os, sys, time
{start}
seed = json.loads(input())["game_seed"]
fleets, seat = map(int, input().split())
for _ in range(fleets):
    input()
for _ in range(int(input().split()[1])):
    input()
print("plain", flush=True)
for line in sys.stdin:
    number = int(line)
    for _ in range(fleets):
        _, ships, relays, _ = map(int, input().split())
        for _ in range(ships + relays):
            input()
    for _ in range(int(input())):
        input()
    reply = ""
    {each_round}
    print(reply, flush=True)
"""


def plain_bot(path, start="", each_round="pass"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(_PLAIN.format(start=start, each_round=each_round))
    return path


def folder_bot(folder, **code):
    plain_bot(folder / "main.py", **code)
    (folder / "bot.toml").write_text(f"command = {json.dumps([sys.executable, '-S', 'main.py'])}")
    return folder


def series(game="lumen", seed=1, players=(), sizes=(16,), **rules):
    profiles = load_game(game).profiles
    config = SeriesConfig(game, profiles.default, profiles.by_name(None, {"turns": 20, **rules}))
    return Series.of(config, seed, players, sizes)


def result(ranks):
    """Of a game that ended with these (bot, rank) pairs."""
    seats = [SeatResult(str(seat), bot, -rank, rank) for seat, (bot, rank) in enumerate(ranks)]
    return MatchResult("any", "any", None, 0, 1, seats)


class Run(NamedTuple):
    status: int
    out: str
    err: str


def command(*arguments):
    """In this process, which is much quicker than a new one."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    jobs = [] if {"--jobs", "--cluster", "play", "verify", "contest"} & set(arguments) else ["--jobs", "1"]
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = run([*map(str, arguments), *jobs])
    return Run(status, out.buffer.getvalue().decode(), err.getvalue())


def answer(*arguments):
    done = command(*arguments, "--json")
    assert done.status == 0, done.err
    return json.loads(done.out)


def refusal(*arguments, status=1):
    done = command(*arguments)
    assert (done.status, done.out) == (status, ""), done.err
    return done.err.splitlines()[-1]
