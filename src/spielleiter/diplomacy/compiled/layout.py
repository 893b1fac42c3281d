"""The arrays that compiled code works on.

Provinces and powers are numbered in the board's order. Places are the provinces, followed by the named coasts. A unit
is the number `2 * place + kind`. A table of lists has one row for each list, filled up with `NONE`.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# One entry of an array with named fields.
Record = Any

NONE = -1
NO_LIMIT = 2**31 - 1
ARMY, FLEET = range(2)
SPRING, SPRING_RETREATS, AUTUMN, AUTUMN_RETREATS, WINTER, COMPLETED = range(6)
# A retreat is a `MOVE`. `INVALID_MOVE` has no code: it is a hold that cannot be supported.
HOLD, MOVE, VIA, SUPPORT_HOLD, SUPPORT_MOVE, CONVOY, BUILD_ARMY, BUILD_FLEET, DISBAND, INVALID_MOVE = range(10)
# The result of a move. One that `FOLLOWS` succeeds if the unit in its target leaves.
FAILS, SUCCEEDS, FOLLOWS = range(3)


def record(**fields: str) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


HEADER = record(year="i4", last_year="i4", rounds="i4", phase="i1", done="?")
# A province in a position.
CELL = record(unit="i2", dislodged="i2", power="i1", dislodged_power="i1", owner="i1")
# `other` is the supported or convoyed unit's province, or else the unit's own. `target` is a place, `aim` its province.
ORDER = record(verb="i2", other="i2", target="i2", aim="i2")
PROVINCE = record(centre="?", shore="?", convoys="?")
LIMITS = record(centres_to_win="i4", last_year="i4", turns="i4", max_chains="i4", support_invalid_moves="?")
DISBAND_RULES = record(from_homes="?", spares_centres="?")

# What is found out about a province, and the unit in it, while moves are resolved.
WORK = record(
    aim="i2",  # The province that the unit moves to.
    first_attacker="i2",  # The moves into a province are a linked list.
    next_attacker="i2",
    winner="i2",  # Where the unit comes from that enters.
    strength="i2",
    force="i2",  # The strength without the supports of the power that is attacked.
    result="i1",
    supports="?",  # Its support matches an order.
    by_sea="?",
    lost="?",  # Its convoy fails.
    beaten="?",  # It lost a battle head to head.
    undecided="?",  # Its convoy is under attack.
    guessed="?",
    usable="?",  # `route_end` may use this fleet.
    queue="i2",  # Entry number n of a search's queue, and the province from which this one was reached.
    parent="i2",
)
# The same, while the routes from one shore are listed.
ROUTE_WORK = record(
    fleet="?",  # A fleet stands here, and may convoy.
    known="?",  # The fleets needed for this target have been found.
    passed="i2",  # How many earlier members of the chain touch it.
    chain="i2",  # Member number n of the chain, and which of its neighbours is next.
    cursor="i2",
    role="i1",
    reached="?",
    kept="?",
    bridges="?",
)


class Tables(NamedTuple):
    """A board and its rules."""

    provinces: Array
    province_of: Array  # By place.
    steps: Array  # For each unit, the list of places that it can move to.
    reaches: Array  # [unit, place]: 2 if it can move there, 1 if only to a coast of that province, else 0.
    waters: Array  # For each province, the list of provinces that a fleet can move to from any of its coasts.
    builds: Array  # [power, province]
    homes: Array  # [power, province]
    distances: Array  # [unit, province], as forced disbands measure them.
    name_ranks: Array  # By province, in the alphabet of forced disbands.
    limits: Array
    disband_rules: Array


class Codes(NamedTuple):
    """Every order that can be given on a board, province after province."""

    orders: Array
    provinces: Array  # Of each order.
    offsets: Array  # Of each province's first order, and the total.
    by_other: Array  # The orders' numbers, sorted by `other`,
    other_offsets: Array  # and where each province begins there.


class Scratch(NamedTuple):
    """Memory for one position at a time."""

    work: Array
    routes: Array
    pairs: Array  # [province, province]
    origin: Array  # The shore whose routes are in `routes` and `pairs`.
    occupied: Array
    orders: Array
    balances: Array  # By power.


def new_scratch(provinces: int, powers: int) -> Scratch:
    return Scratch(
        np.zeros(provinces, WORK),
        np.zeros(provinces, ROUTE_WORK),
        np.zeros((provinces, provinces), bool),
        np.zeros(1, np.int16),
        np.zeros(provinces, np.int16),
        np.zeros(provinces, ORDER),
        np.zeros(powers, np.int16),
    )
