"""From order strings to the next position: this adjudicator beside the PyPI package `diplomacy`.

Usage: python benchmarks/diplomacy_speed.py CASES.jsonl.gz [--peer PYTHON] [--mails CASES.jsonl.gz]
    [--other-version SRC] [--repeats N]
CASES holds `resolve` requests with their expected states. PYTHON is an interpreter that has `diplomacy` installed.
SRC is the `src` folder of another version of Spielleiter, which reads the same mails.
On both sides only handing over the orders and resolving them is timed, in CPU seconds; setting up each case's first
position is not, except in the row for whole requests. The sides take turns, each side's best pass counts, and every
result is compared with the cases.
"""

import argparse
import gzip
import io
import json
import os
import subprocess
import sys
import time
from typing import Any

Case = dict[str, Any]
# CPU seconds, and the number of rounds whose units came out as expected.
Pass = tuple[float, int]


def load(path: str) -> list[Case]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def same_units(units: dict[str, list[str]], expected: dict[str, Any]) -> bool:
    def listed(by_power: dict[str, list[str]]) -> set[tuple[str, str]]:
        return {(power, unit) for power, own in by_power.items() for unit in own if not unit.startswith("*")}

    return listed(units) == listed(expected["units"])


def own_pass(cases: list[Case], with_outcomes: bool = False) -> Pass:
    from spielleiter.core.position import Position
    from spielleiter.diplomacy.game import GAME

    seconds, right = 0.0, 0
    for case in cases:
        request = case["request"]
        rules = GAME.profiles.by_name(request["profile"])
        position = Position(GAME, rules, GAME.read_state(rules, request["state"]))
        for orders, expected in zip(request["rounds"], case["expect"], strict=True):
            began = time.process_time()
            position, resolution = position.advance(position.read_orders(orders))
            if with_outcomes:
                resolution.outcomes()
            seconds += time.process_time() - began
            right += same_units(GAME.write_state(position.state)["units"], expected)
    return seconds, right


def request_pass(cases: list[Case]) -> Pass:
    """All that `resolve` does, from a request's bytes to the reply's."""
    from spielleiter.core.referee.requests import write_answer

    seconds, right = 0.0, 0
    for case in cases:
        request = json.dumps(case["request"]).encode()
        reply = io.BytesIO()
        began = time.process_time()
        write_answer(request, reply)
        seconds += time.process_time() - began
        states = json.loads(reply.getvalue())["states"]
        right += sum(same_units(state["units"], each) for state, each in zip(states, case["expect"], strict=True))
    return seconds, right


def peer_pass(cases: list[Case]) -> Pass:
    from diplomacy import Game

    seconds, right = 0.0, 0
    for case in cases:
        state, game = case["request"]["state"], Game()
        game.clear_units()
        game.clear_centers()
        game.set_current_phase(state["phase"])
        for power in game.powers:
            game.set_units(power, state["units"].get(power, []))
            game.set_centers(power, state["centres"].get(power, []))
        for orders, expected in zip(case["request"]["rounds"], case["expect"], strict=True):
            began = time.process_time()
            for power, own in orders.items():
                game.set_orders(power, own)
            game.process()
            seconds += time.process_time() - began
            right += same_units(game.get_units(), expected)
    return seconds, right


def in_peers_interpreter(python: str, path: str) -> Pass:
    run = subprocess.run([python, __file__, path, "--as-peer"], stdout=subprocess.PIPE, check=True)
    seconds, right = json.loads(run.stdout)
    return seconds, right


def in_other_version(source: str, path: str) -> Pass:
    command = [sys.executable, "-P", __file__, path, "--as-other-version"]
    run = subprocess.run(command, stdout=subprocess.PIPE, check=True, env=os.environ | {"PYTHONPATH": source})
    seconds, right = json.loads(run.stdout)
    return seconds, right


def show(name: str, cases: list[Case], passes: list[Pass], peer_seconds: float | None) -> None:
    rounds = sum(len(case["expect"]) for case in cases)
    seconds, right = min(passes)
    ratio = f"{peer_seconds / seconds:6.1f}×" if peer_seconds else ""
    print(f"{name:34} {rounds / seconds:8,.0f} {f'{right}/{rounds}':>12} {ratio}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases")
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--mails", help="cases under the house rules, whose orders are mails")
    parser.add_argument("--other-version", metavar="SRC")
    parser.add_argument("--as-other-version", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    cases = load(arguments.cases)
    if arguments.as_peer:
        print(json.dumps(peer_pass(cases)))
        return
    if arguments.as_other_version:
        print(json.dumps(min(own_pass(cases), own_pass(cases))))
        return
    own, explained, whole, peer = [], [], [], []
    for _ in range(arguments.repeats):
        own.append(own_pass(cases))
        explained.append(own_pass(cases, with_outcomes=True))
        whole.append(request_pass(cases))
        if arguments.peer:
            peer.append(in_peers_interpreter(arguments.peer, arguments.cases))
    peer_seconds = min(peer)[0] if peer else None
    print(f"{'':34} {'rounds/s':>8} {'as expected':>12}")
    if peer:
        show("diplomacy (PyPI)", cases, peer, peer_seconds)
    show("spielleiter", cases, own, peer_seconds)
    show("spielleiter, with outcomes as JSON", cases, explained, peer_seconds)
    show("spielleiter, whole requests", cases, whole, peer_seconds)
    if arguments.mails:
        mails = load(arguments.mails)
        own, other = [], []
        for _ in range(arguments.repeats):
            own.append(min(own_pass(mails), own_pass(mails)))
            if arguments.other_version:
                other.append(in_other_version(arguments.other_version, arguments.mails))
        if other:
            show("other version, seasons from mails", mails, other, min(other)[0])
        show("spielleiter, seasons from mails", mails, own, min(other)[0] if other else None)


if __name__ == "__main__":
    main()
