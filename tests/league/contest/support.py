"""A small contest, and the service's steps one at a time."""

import csv
import io
import json
import subprocess
from contextlib import contextmanager

from msgspec.structs import replace

from spielleiter.core.support.times import parse_time
from spielleiter.league.arena.ladder import Ladder
from spielleiter.league.contest import acts, checking, final, roster, uploads
from spielleiter.league.contest.settings import ContestSettings
from spielleiter.league.contest.store import open_contest
from spielleiter.league.execution.runner import InProcessRunner
from spielleiter.match.sandbox import Sandbox
from tests.league.support import series
from tests.match.tiny_bots import SOURCES
from tests.support import SPIELLEITER, program

NOW, DEADLINE = parse_time("2099-01-01 12:00"), parse_time("2099-01-08 20:00")
CRASHING = 'import sys\nprint("my secret plan", file=sys.stderr)\nsys.exit(3)\n'


def working(mark=""):
    """A bot that mines, and logs `mark` in every round."""
    return SOURCES["py"].replace("    turn, reply =", f"    print({mark!r}, file=sys.stderr)\n    turn, reply =")


@contextmanager
def small_contest(folder, names=("Anna", "Ben"), house=("idle",), games=None, **settings):
    program("bwrap")
    games = games or series(initial_ships=0)
    games = replace(games, config=replace(games.config, sandbox=Sandbox()))
    acts.create_contest(folder, ContestSettings(**{"final_games": 2, **settings}), games, house, DEADLINE)
    with open_contest(folder) as contest:
        roster.invite(contest, roster.named_people(names))
        yield contest


def upload(contest, name, content, file_name="MyBot.py", now=NOW):
    data = content.encode() if isinstance(content, str) else content.read_bytes()
    return uploads.accept_upload(contest, acts.entrant_named(contest, name), file_name, data, now)[0]


def check_queue(contest):
    while claimed := checking.claim_next(contest):
        checking.conclude(contest, claimed, checking.check(contest, claimed, InProcessRunner()))


def enter(contest, name, content, **options):
    sent = upload(contest, name, content, **options)
    check_queue(contest)
    return contest.upload(sent.id)


def play_ladder(contest, games):
    Ladder(contest.arena, contest.arena.settings, games).play(InProcessRunner(), lambda version: True)


def play_final(contest):
    acts.request_final(contest, DEADLINE)
    final.begin_if_due(contest, DEADLINE)
    final.play_final(contest, contest.final(), InProcessRunner())
    return contest.final()


def playing(contest):
    return sorted(version.name for version in contest.arena.versions() if not version.retired)


def rows_of(data, delimiter=","):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


@contextmanager
def serving(folder, *options):
    """`contest serve` in a process of its own, with the `address` and the `organiser` link that it printed."""
    command = [*SPIELLEITER, "contest", "serve", "--dir", folder, "--port", "0", "--jobs", "1", "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            vars(server).update(json.loads(server.stdout.readline()))
            yield server
        finally:
            server.terminate()
