"""What a Diplomacy phase costs for each unit on other boards, beside the standard one.

Usage: python benchmarks/board_speed.py BOARD.json... [--positions N]
Each board plays movement phases of `greedy` bots: from their own games, and with a fleet added in every empty sea. For
the row `convoy`, the fleets also carry an army as far as they can. Every position is new, so nothing is cached from an
earlier pass. Times are CPU microseconds, the median over the positions; the boards take turns.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from spielleiter.core.bots import Choice
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.judge import convoys, legal_orders
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board, BoardUnit, shipped_board
from spielleiter.diplomacy.model.rules import PROFILES, Rules
from spielleiter.diplomacy.model.state import State, opening


def bot_orders(rules: Rules, state: State, seed: int) -> dict[str, str]:
    return {p: GAME.player(Choice("greedy"), rules, state, p, seed).orders(state) for p in state.board.powers}


def positions(rules: Rules) -> Iterator[State]:
    """The movement phases of one game after another, each of ten years."""
    for seed in range(10**6):
        state = opening(rules.board)
        while state.phase.stage != "completed" and state.phase.year < rules.board.opening_year + 10:
            if state.phase.stage == "movement":
                yield state
            state = GAME.resolve(rules, state, bot_orders(rules, state, seed)).state


def flooded(state: State, random: Random) -> State:
    fleets = {sea: BoardUnit.at(random.choice(state.board.powers), FLEET, sea) for sea in sorted(state.board.seas)}
    return replace(state, units=fleets | dict(state.units))


def with_long_convoy(state: State, orders: dict[str, str]) -> dict[str, str]:
    board, fleets = state.board, convoys.convoying_fleets(state.board, state.units)
    ways = [
        (convoys.shortest_route(board, fleets, code, shore), code, shore)
        for code, unit in state.units.items()
        if unit.kind == ARMY
        for shore in convoys.destinations(board, fleets, code)
    ]
    route, origin, target = max(ways, key=lambda way: len(way[0]), default=((), None, None))
    given = {line.split()[1].partition("/")[0]: line for text in orders.values() for line in text.splitlines()}
    if origin:
        given |= {origin: f"A {origin} - {target}"} | {sea: f"F {sea} C A {origin} - {target}" for sea in route}
    return {p: "\n".join(given[unit.province] for unit in state.units_of(p)) for p in board.powers}


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    # `convoys` also holds the cache of fleet networks.
    for module in (convoys, legal_orders):
        for member in vars(module).values():
            if hasattr(member, "cache_clear"):
                member.cache_clear()
    start = time.process_time()
    result = work(*arguments)
    return (time.process_time() - start) * 1e6, result


def all_options(rules: Rules, state: State) -> list[Any]:
    return [GAME.options(rules, state, power) for power in state.board.powers]


def measure(rules: Rules, played: State, seed: int) -> Iterator[tuple[str, float]]:
    for name, state in (("as played", played), ("every sea occupied", flooded(played, Random(seed)))):
        units = len(state.units)
        spent, orders = timed(bot_orders, rules, state, seed)
        yield f"{name}: greedy bots, a unit", spent / units
        yield f"{name}: resolving, a unit", timed(GAME.resolve, rules, state, orders)[0] / units
        if state is not played:
            yield (
                f"{name}: convoy, a unit",
                timed(GAME.resolve, rules, state, with_long_convoy(state, orders))[0] / units,
            )
        spent, listed = timed(all_options, rules, state)
        count = sum(len(each) for options in listed for each in options["moves"].values())
        yield f"{name}: listing, a unit", spent / units
        yield f"{name}: listing, an order", spent / count
        yield f"{name}: (orders a unit)", count / units


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("boards", nargs="+", type=Path)
    parser.add_argument("--positions", type=int, default=40)
    arguments = parser.parse_args()
    boards = [shipped_board(), *(Board.of("board", path) for path in arguments.boards)]
    rules = [PROFILES.by_name("datc", {"board": board}) for board in boards]
    games = [positions(each) for each in rules]
    figures: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in boards])
    for number in range(arguments.positions):
        for column, game in enumerate(games):
            for row, value in measure(rules[column], next(game), number):
                figures[row][column].append(value)
    print(f"{'µs':42}" + "".join(f"{f'{board.title.en[:14]} ({len(board.provinces)})':>22}" for board in boards))
    for row, columns in figures.items():
        medians = [statistics.median(column) for column in columns]
        print(f"{row:42}" + "".join(f"{each:14.2f} ({each / medians[0]:4.1f}x)" for each in medians))


if __name__ == "__main__":
    main()
