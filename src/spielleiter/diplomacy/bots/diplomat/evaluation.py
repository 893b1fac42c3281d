"""Judges the position after some moves, for one power."""

from spielleiter.diplomacy.bots.diplomat.layout import ENEMY, FRIEND, MAX_COUNT, NOBODY, Geography, Situation, Values
from spielleiter.diplomacy.compiled.layout import NONE, SUCCEEDS, Array
from spielleiter.diplomacy.compiled.movement import may_retreat, resolve_moves
from spielleiter.jit.compiler import subroutine


@subroutine
def evaluate(geography: Geography, values: Values, situation: Situation, orders: Array, power: int) -> float:
    """Resolve everybody's orders, let dislodged units retreat to where they like best, and add up the values."""
    cells, work, tallies, counts = situation.cells, situation.work, situation.tallies, situation.counts
    resolve_moves(geography.waters, cells, orders, situation.occupied, work, situation.pairs)
    for centre in range(len(tallies)):
        tally = tallies[centre]
        tally.share, tally.holder, tally.friends, tally.enemies = 0, NOBODY, 0, 0
    for entry in range(len(counts)):
        counts[entry] = 0
    weights, total, units = values.weights[0], 0.0, 0
    for province in situation.occupied:
        start, side = cells[province].unit, cells[province].power
        unit = start
        if work[province].result == SUCCEEDS:
            unit = 2 * orders[province].target + (start & 1)
        elif work[province].winner != NONE:
            unit = _retreat(geography.steps, geography.province_of, values.units[side], cells, work, province)
            sign = -1 if side == power else cells[work[province].winner].power == power
            total += sign * (weights.destroyed if unit == NONE else weights.dislodged)
            if unit == NONE:
                continue
        tallies[geography.centre_index[geography.province_of[unit >> 1]]].holder = FRIEND if side == power else ENEMY
        if side == power:
            total += values.units[power, unit].worth - values.units[power, start].worth
            units += 1
        for centre in geography.near_centres[unit]:
            if centre == NONE:
                break
            tally = tallies[centre]
            if side == power:
                tally.friends += 1
                tally.share = max(tally.share, values.units[power, unit].share)
            else:
                counts[side * len(tallies) + centre] += 1
                tally.enemies = max(tally.enemies, counts[side * len(tallies) + centre])
    centres, builds = _judge_centres(
        geography.centres, values.centres[power], values.chances, cells, tallies, power, units
    )
    return float(total + centres + weights.build * builds)


@subroutine
def _retreat(steps: Array, province_of: Array, values: Array, cells: Array, work: Array, province: int) -> int:
    best, start = NONE, cells[province].unit
    for place in steps[start]:
        if place != NONE and may_retreat(cells, work, province, province_of[place]):
            unit = 2 * place + (start & 1)
            if best == NONE or values[unit].appeal > values[best].appeal:
                best = unit
    return best


@subroutine
def _judge_centres(
    centres: Array, values: Array, chances: Array, cells: Array, tallies: Array, power: int, units: int
) -> tuple[float, int]:
    """The value of the power's chances of centres, and how many units it could build if it were winter now."""
    total, due, free = 0.0, -units, 0
    for centre in range(len(centres)):
        tally, owned = tallies[centre], int(cells[centres[centre]].owner == power)
        chance = chances[owned, tally.holder, min(tally.friends, MAX_COUNT), min(tally.enemies, MAX_COUNT)]
        held = tally.holder == FRIEND or (owned and tally.holder == NOBODY)
        total += values[centre].stake * chance * (1.0 if held else tally.share)
        due += held
        free += owned and tally.holder == NOBODY and values[centre].builds
    return total, max(min(due, free), 0)
