"""A built-in bot on the bot's side of the Halite III protocol, for other referees."""

from collections.abc import Iterator
from typing import Any

from spielleiter.core.bots import Choice
from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused, quoted
from spielleiter.lumen.bots.player import CompiledPlayer
from spielleiter.lumen.halite.constants import rules_from
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.state_codec import read_state


def replies(bot: Choice, name: str, lines: Iterator[str]) -> Iterator[str]:
    """The name, and then a line for each round. Every position is checked, since compiled code trusts its input."""
    constants = decode(_line(lines, "the constants"), dict[str, Json], "the referee's constants")
    rules = rules_from(constants)
    fleets, seat = _numbers(lines, 2, "the number of players and the bot's own")
    if not 0 <= seat < fleets:
        raise Refused(f"the referee gave the seat {seat}, but there are {fleets} players")
    yards = [_numbers(lines, 3, "a player and its yard")[1:] for _ in range(fleets)]
    width, height = _numbers(lines, 2, "the map's width and height")
    cells = [_numbers(lines, width, "a row of the map") for _ in range(height)]
    position: dict[str, Any] = {"cells": cells, "start_cells": [row.copy() for row in cells]}
    start = read_state(rules, position | {"fleets": [{"yard": yard} for yard in yards]})
    seed = constants.get("game_seed")
    player = CompiledPlayer(bot, rules, start, seat, seed % 2**63 if isinstance(seed, int) else 0)
    yield name

    for line in filter(str.strip, lines):
        position["turn"] = _numbers(iter([line]), 1, "the round's number")[0] - 1
        position["fleets"] = [_fleet(lines, yard) for yard in yards]
        for _ in range(*_numbers(lines, 1, "the number of changed cells")):
            x, y, amount = _numbers(lines, 3, "a changed cell")
            if not (0 <= x < width and 0 <= y < height):
                raise Refused(f"the referee changed the cell ({x}, {y}), which is off the board")
            cells[y][x] = amount
        yield _written(player.orders(read_state(rules, position)))


def _fleet(lines: Iterator[str], yard: list[int]) -> dict[str, Any]:
    _, ship_count, relay_count, bank = _numbers(lines, 4, "a player, its ships, relays and bank")
    rows = [_numbers(lines, 4, "a ship") for _ in range(ship_count)]
    ships = [{"id": ship, "x": x, "y": y, "cargo": cargo} for ship, x, y, cargo in rows]
    relays = [_numbers(lines, 3, "a relay")[1:] for _ in range(relay_count)]
    return {"yard": yard, "bank": bank, "ships": ships, "relays": relays}


def _written(orders: Orders) -> str:
    words = [f"c {ship}" if order == "R" else f"m {ship} {order.lower()}" for ship, order in orders.ships.items()]
    return " ".join(words + ["g"] * orders.build)


def _line(lines: Iterator[str], what: str) -> str:
    line = next(lines, None)
    if line is None:
        raise Refused(f"the referee's input ended before {what}")
    return line


def _numbers(lines: Iterator[str], count: int, what: str) -> list[int]:
    line = _line(lines, what)
    try:
        numbers = list(map(int, line.split()))
    except ValueError:
        numbers = []
    if not numbers or len(numbers) != count:
        raise Refused(f"expected {what} from the referee, not {quoted(line.strip())}")
    return numbers
