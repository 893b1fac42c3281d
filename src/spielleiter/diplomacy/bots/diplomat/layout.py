"""The arrays of a search, beside those of the adjudicator."""

from typing import NamedTuple

from spielleiter.diplomacy.compiled.layout import Array, record

# Who stands in a centre, as one power sees it.
NOBODY, FRIEND, ENEMY = range(3)
# More units beside a centre count as this many.
MAX_COUNT = 4

# What a unit is worth to a power by where it stands, how much that draws it in plausible orders, and how much of its
# strength counts for each centre that it could take.
UNIT_VALUE = record(worth="f4", appeal="f4", share="f4")
# What a centre is worth to a power, and whether the power may build there.
CENTRE_VALUE = record(stake="f4", builds="?")
# The units in and beside a centre. `enemies` are those of the strongest other power.
TALLY = record(share="f4", holder="u1", friends="u1", enemies="u1")
WEIGHTS = record(dislodged="f4", destroyed="f4", build="f4", noise="f4", trust="f4")


class Geography(NamedTuple):
    """What a search needs of a board."""

    steps: Array
    reaches: Array
    province_of: Array
    waters: Array
    provinces: Array
    centres: Array  # Their provinces.
    near_centres: Array  # For each unit, the list of centres that it reaches, by their index in `centres`.
    centre_index: Array  # By province. For the others it is the number of centres.


class Values(NamedTuple):
    """How positions are judged in one phase."""

    units: Array  # [power, unit]
    centres: Array  # [power, centre]
    chances: Array  # [owned, holder, friends, enemies]: the part of its stake that a centre counts for.
    weights: Array


class Situation(NamedTuple):
    """The position, and memory for trying orders in it."""

    cells: Array
    occupied: Array  # Sorted by power,
    starts: Array  # and where each power begins there.
    work: Array
    pairs: Array
    tallies: Array  # By centre, and one that is never read.
    counts: Array  # For each power in turn, its units beside each centre.
    random: Array  # The generator's state.
