"""The map, ships and fleets of the API for Python bots."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


class Cell(NamedTuple):
    x: int
    y: int


class Direction(Enum):
    WAIT = (0, 0)
    NORTH = (0, -1)
    SOUTH = (0, 1)
    EAST = (1, 0)
    WEST = (-1, 0)


MOVES = (Direction.NORTH, Direction.SOUTH, Direction.EAST, Direction.WEST)


class Ship(NamedTuple):
    id: int
    fleet: int
    cell: Cell
    cargo: int


@dataclass(frozen=True)
class Fleet:
    id: int
    bank: int
    yard: Cell
    relays: list[Cell]
    ships: list[Ship]

    @property
    def ports(self) -> list[Cell]:
        return [self.yard, *self.relays]


class Sea:
    """The torus. `sea[cell]` is the Lumen on a cell, and iterating gives every cell."""

    def __init__(self, rows: list[list[int]]) -> None:
        self.size = len(rows)
        # As `[y][x]`, kept up to date.
        self.rows = rows
        self.start_rows = [list(row) for row in rows]

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self.rows[cell[1] % self.size][cell[0] % self.size]

    def __iter__(self) -> Iterator[Cell]:
        return (Cell(x, y) for y in range(self.size) for x in range(self.size))

    @property
    def total(self) -> int:
        return sum(map(sum, self.rows))

    def distance(self, one: Cell, other: Cell) -> int:
        """Steps on the shortest way, across the edges too."""
        across, down = (one[0] - other[0]) % self.size, (one[1] - other[1]) % self.size
        return min(across, self.size - across) + min(down, self.size - down)

    def step(self, cell: Cell, direction: Direction) -> Cell:
        across, down = direction.value
        return Cell((cell[0] + across) % self.size, (cell[1] + down) % self.size)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [self.step(cell, direction) for direction in MOVES]

    def within(self, cell: Cell, radius: int) -> list[Cell]:
        """Every cell at most this many steps away, once each, the cell itself too."""
        half = self.size // 2
        offsets = range(-min(radius, half - 1), min(radius, half) + 1)
        return [
            Cell((cell[0] + across) % self.size, (cell[1] + down) % self.size)
            for down in offsets
            for across in offsets
            if abs(across) + abs(down) <= radius
        ]

    def directions(self, start: Cell, goal: Cell) -> list[Direction]:
        """The moves that lead closer to the goal."""
        now = self.distance(start, goal)
        return [direction for direction in MOVES if self.distance(self.step(start, direction), goal) < now]
