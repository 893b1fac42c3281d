"""From encoded orders to the next position: the compiled adjudicator beside the PyPI package `diplomacy`.

Usage: python benchmarks/diplomacy_batch_speed.py CASES.jsonl.gz [--peer PYTHON] [--repeats N]
Each round of the cases is one game of a batch. Its `step` is timed with its check of the array, in CPU seconds;
encoding the orders and setting the positions is not. The peer is run as in diplomacy_speed.py, from order strings. The
sides take turns, each side's best pass counts, and every result is compared with the cases.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from diplomacy_speed import Case, in_peers_interpreter, load, same_units

from spielleiter.diplomacy.compiled import DiplomacyBatch
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.rules import DATC

CHOSEN = (Cause.RETREATED, Cause.RETREAT_CLASH, Cause.BUILT, Cause.DISBANDED)


def encoded(cases: list[Case]) -> tuple[DiplomacyBatch, Any]:
    """The plain adjudicator reads the orders, because people's are not all spelt as `encode` needs them."""
    batch, codes = DiplomacyBatch(sum(len(case["expect"]) for case in cases)), []
    for case in cases:
        state = GAME.read_state(DATC, case["request"]["state"])
        for orders in case["request"]["rounds"]:
            played = GAME.resolve(DATC, state, {power: "\n".join(own) for power, own in orders.items()})
            moves = played.movement.legal_orders.values() if played.movement else ()
            read = [(order.unit.power, str(order)) for order in moves]
            read += [(outcome.power, outcome.order) for outcome in played.later_outcomes if outcome.cause in CHOSEN]
            batch.set_state(len(codes), GAME.write_state(state))
            codes.append(batch.encode(len(codes), {p: [text for by, text in read if by == p] for p in batch.powers}))
            state = played.state
    return batch, np.array(codes)


def seconds(action: Callable[[], object]) -> float:
    began = time.process_time()
    action()
    return time.process_time() - began


def own_pass(start: DiplomacyBatch, codes: Any, expected: list[Case]) -> dict[str, float]:
    batch, singles = start.take(range(len(start))), [start.take([game]) for game in range(len(start))]
    times = {
        "DiplomacyBatch.legal_mask, all in one call": seconds(batch.legal_mask),
        "DiplomacyBatch.step, all in one call": seconds(lambda: batch.step(codes)),
        "DiplomacyBatch.step, one a call": seconds(
            lambda: [one.step(codes[n : n + 1]) for n, one in enumerate(singles)]
        ),
    }
    assert all(same_units(batch.state(game)["units"], each) for game, each in enumerate(expected))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases")
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    cases = load(arguments.cases)
    expected = [state for case in cases for state in case["expect"]]
    start, codes = encoded(cases)
    own_pass(start, codes, expected)  # Compiles, or loads the machine code.
    own, peer = [], []
    for _ in range(arguments.repeats):
        own.append(own_pass(start, codes, expected))
        if arguments.peer:
            peer.append(in_peers_interpreter(arguments.peer, arguments.cases)[0])
    rows = {"diplomacy (PyPI)": min(peer)} if peer else {}
    rows |= {name: min(each[name] for each in own) for name in own[0]}
    print(f"{len(expected)} phases, all as expected\n{'':44} {'phases/s':>10} {'µs each':>8}")
    for name, spent in rows.items():
        ratio = f"{min(peer) / spent:8,.0f}×" if peer and "mask" not in name else ""
        print(f"{name:44} {len(expected) / spent:10,.0f} {1e6 * spent / len(expected):8.2f} {ratio}")


if __name__ == "__main__":
    main()
