"""What a picture of the board shows, as plain data that needs nothing of the rules.

A place is a province's code, with its coast where it has two: `MUN`, `STP/SC`. A power is its name in capitals:
`AUSTRIA`. A mark takes its colour from the unit that stands where it starts.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct


class Unit(Struct, frozen=True):
    power: str
    kind: Literal["army", "fleet"]
    place: str


class Move(Struct, frozen=True):
    origin: str
    target: str
    failed: bool = False
    # The arrow of a convoyed move leads over the fleets whose `Convoy` marks match it.
    convoyed: bool = False


class Hold(Struct, frozen=True):
    place: str
    failed: bool = False


class Support(Struct, frozen=True):
    """The unit in `place` supports the one in `origin`: its move to `target`, or without a target its hold."""

    place: str
    origin: str
    target: str | None = None
    failed: bool = False


class Convoy(Struct, frozen=True):
    """The fleet in `place` carries the army from `origin` to `target`."""

    place: str
    origin: str
    target: str
    failed: bool = False


class Dislodged(Struct, frozen=True):
    """The unit is ringed where it stands; if the scene has another unit in its province, it is drawn beside that."""

    unit: Unit


class Retreat(Struct, frozen=True):
    """The unit is drawn as dislodged, with an arrow to `target`."""

    unit: Unit
    target: str
    failed: bool = False


class Disband(Struct, frozen=True):
    """The unit is disbanded or destroyed, and is drawn crossed out."""

    unit: Unit


class Build(Struct, frozen=True):
    unit: Unit


class StandOff(Struct, frozen=True):
    place: str


Mark = Move | Hold | Support | Convoy | Dislodged | Retreat | Disband | Build | StandOff


class Scene(Struct, frozen=True):
    title: str
    # At most one in a province. A mark that holds a unit draws it, whether or not it is listed here.
    units: Sequence[Unit] = ()
    # The owner of each centre that has one, by province.
    owners: Mapping[str, str] = {}
    marks: Sequence[Mark] = ()
