"""Halite III's snapshots: a whole position on one line."""

from typing import NamedTuple

from spielleiter.core.codec import Json
from spielleiter.core.errors import Refused
from spielleiter.lumen.halite.constants import ENGINE_VERSION
from spielleiter.lumen.state import State

_FORM = "version;type,width,height,players,seed;cells; and for each player id;bank;ports;ships;"


class Snapshot(NamedTuple):
    width: int
    height: int
    seed: int
    # In the JSON form of `resolve`.
    state: Json


def write_snapshot(state: State, seed: int) -> str:
    fields = [ENGINE_VERSION, f"fractal,{state.size},{state.size},{state.fleets},{seed}"]
    fields.append("".join(f"{amount}," for amount in state.cells.ravel().tolist()))
    for fleet, (yard_x, yard_y) in enumerate(state.yards):
        relays = "".join(f"{number}-{x}-{y}," for number, (owner, x, y) in enumerate(state.relays) if owner == fleet)
        ships = "".join(f"{ship.id}-{ship.x}-{ship.y}-{ship.cargo}," for ship in state.ships if ship.fleet == fleet)
        fields += [str(fleet), str(state.banks[fleet]), f"{yard_x}-{yard_y},{relays}", ships]
    return ";".join(fields) + ";"


def read_snapshot(text: str) -> Snapshot:
    """Ships are numbered afresh from 0, as the official engine does."""
    try:
        return _read(text.strip().split(";"))
    except (ValueError, IndexError, KeyError):
        raise Refused(f"cannot read the snapshot; its form is {_FORM}") from None


def _read(fields: list[str]) -> Snapshot:
    width, height, players, seed = map(int, fields[1].split(",")[1:])
    amounts = [amount for (amount,) in _entries(fields[2])]
    if len(amounts) != width * height or 3 + 4 * players > len(fields):
        raise ValueError
    cells = [amounts[start : start + width] for start in range(0, len(amounts), width)]
    listed = {int(fields[at]): fields[at + 1 : at + 4] for at in range(3, 3 + 4 * players, 4)}
    fleets: list[Json] = []
    next_ship = 0
    for player in range(players):
        bank, ports, ships = listed[player]
        (yard_x, yard_y), *relays = _entries(ports)
        cells[yard_y][yard_x] = 0
        numbered = list(enumerate(_entries(ships), next_ship))
        next_ship += len(numbered)
        fleets.append(
            {
                "bank": int(bank),
                "yard": [yard_x, yard_y],
                "relays": [[x, y] for _, x, y in relays],
                "ships": [{"id": number, "x": x, "y": y, "cargo": cargo} for number, (_, x, y, cargo) in numbered],
            }
        )
    return Snapshot(width, height, seed, {"cells": cells, "fleets": fleets})


def _entries(field: str) -> list[list[int]]:
    return [[int(number) for number in entry.split("-")] for entry in field.split(",") if entry]
