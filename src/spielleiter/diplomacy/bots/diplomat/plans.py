"""Draws plausible plans, and changes them at random.

A plan is a legal order for each unit of one power. An array of orders has room for the plans of all powers at once.
"""

import numpy as np

from spielleiter.diplomacy.bots.diplomat.layout import Geography, Situation
from spielleiter.diplomacy.compiled.convoys import route_end
from spielleiter.diplomacy.compiled.layout import (
    ARMY,
    CONVOY,
    FLEET,
    HOLD,
    MOVE,
    NONE,
    SUPPORT_HOLD,
    SUPPORT_MOVE,
    VIA,
    Array,
)
from spielleiter.jit.compiler import subroutine

# The verb of a unit that has no order yet.
_OPEN = -1


@subroutine
def uniform(random: Array) -> float:
    """From 0 up to 1, by a linear congruential generator with Knuth's constants."""
    random[0] = random[0] * 6364136223846793005 + 1442695040888963407
    return float(((random[0] >> 32) & 0xFFFFFFFF) / 2.0**32)


@subroutine
def below(random: Array, limit: int) -> int:
    return int(uniform(random) * limit)


@subroutine
def copy_plan(source: Array, target: Array, own: Array) -> None:
    for province in own:
        target[province] = source[province]


@subroutine
def _destination(plan: Array, province: int) -> int:
    moves = plan[province].verb == MOVE or plan[province].verb == VIA
    return int(plan[province].aim if moves else province)


@subroutine
def _claimant(plan: Array, own: Array, target: int, asking: int) -> int:
    """Another own unit that is ordered to go to a province or to stay there, or `NONE`."""
    for province in own:
        if province != asking and plan[province].verb != _OPEN and _destination(plan, province) == target:
            return int(province)
    return NONE


@subroutine
def _give(plan: Array, province: int, verb: int, other: int, target: int, aim: int) -> None:
    """Replace an order. An army whose convoy that breaks holds."""
    order = plan[province]
    if order.verb == CONVOY and plan[order.other].verb == VIA and plan[order.other].aim == order.aim:
        plan[order.other].verb = HOLD
    order.verb, order.other, order.target, order.aim = verb, other, target, aim


@subroutine
def _support(plan: Array, province: int, other: int) -> None:
    aim = _destination(plan, other)
    _give(plan, province, SUPPORT_HOLD if aim == other else SUPPORT_MOVE, other, aim, aim)


@subroutine
def _fill_with_supports(reaches: Array, cells: Array, contested: Array, plan: Array, own: Array, random: Array) -> None:
    """Units that hold, or whose help matches no order, support an own unit where an enemy could come."""
    for province in own:
        order = plan[province]
        if order.verb > VIA:
            by_sea = order.verb != CONVOY or plan[order.other].verb == VIA
            if _destination(plan, order.other) != order.aim or not by_sea:
                order.verb = HOLD
        if order.verb == HOLD:
            choices = 0
            for other in own:
                aim = _destination(plan, other)
                if other != province and contested[aim] and reaches[cells[province].unit, aim]:
                    choices += 1
                    if not below(random, choices):
                        _support(plan, province, other)


@subroutine
def draw_plan(
    geography: Geography, situation: Situation, values: Array, contested: Array, noise: float, plan: Array, own: Array
) -> None:
    """In random order, each unit goes where it is drawn most, or supports the one that was sent there before."""
    cells, random, work = situation.cells, situation.random, situation.work
    for number in range(len(own)):
        plan[own[number]].verb = _OPEN
        swap = below(random, number + 1)
        work[number].queue = work[swap].queue
        work[swap].queue = own[number]
    for number in range(len(own)):
        province = work[number].queue
        unit, best = cells[province].unit, -np.inf
        chosen, helped = unit >> 1, NONE
        for step in geography.steps[unit]:
            place = unit >> 1 if step == NONE else step
            aim = geography.province_of[place]
            other = _claimant(plan, own, aim, province)
            score = values[2 * place + (unit & 1)].appeal - noise * np.log(1e-9 - np.log(uniform(random) + 1e-12))
            if score > best and (other == NONE or (contested[aim] and aim != province)):
                best, chosen, helped = score, place, other
            if step == NONE:
                break
        if helped != NONE:
            _support(plan, province, helped)
        else:
            aim = geography.province_of[chosen]
            _give(plan, province, HOLD if aim == province else MOVE, province, chosen, aim)
    _fill_with_supports(geography.reaches, cells, contested, plan, own, random)


@subroutine
def change_plan(geography: Geography, situation: Situation, contested: Array, plan: Array, own: Array) -> None:
    """Give one unit another order, and let others follow, make room or support it."""
    cells, random = situation.cells, situation.random
    province, lot = own[below(random, len(own))], uniform(random)
    if lot < 0.15:
        _give(plan, province, HOLD, province, province, province)
    elif lot > 0.5 or not _convoy(geography, situation, plan, own, province):
        _move(geography.steps, geography.province_of, cells, plan, own, province, random)
    aim = _destination(plan, province)
    gathers, follows = contested[aim] and uniform(random) < 0.5, aim != province and uniform(random) < 0.3
    for other in own:
        unit = cells[other].unit
        if other == province or (plan[other].verb == CONVOY and plan[other].other == province):
            continue
        if gathers and geography.reaches[unit, aim] and uniform(random) < 0.7:
            _support(plan, other, province)
        elif follows and other != aim and geography.reaches[unit, province] > 1 and uniform(random) < 0.5:
            _give(plan, other, MOVE, other, province, province)
            follows = False
    _fill_with_supports(geography.reaches, cells, contested, plan, own, random)


@subroutine
def _move(steps: Array, province_of: Array, cells: Array, plan: Array, own: Array, first: int, random: Array) -> None:
    """Send a unit anywhere. If an own unit goes there or stays there, mostly support that or push it on."""
    province = first
    for _ in range(3):
        unit, count = cells[province].unit, 0
        while steps[unit, count] != NONE:
            count += 1
        if not count:
            return
        place = steps[unit, below(random, count)]
        aim = province_of[place]
        other = _claimant(plan, own, aim, province)
        if other != NONE and uniform(random) < (0.4 if other == aim else 0.7):
            _support(plan, province, other)
            return
        _give(plan, province, MOVE, province, place, aim)
        if other != aim:
            return
        province = other


@subroutine
def _convoy(geography: Geography, situation: Situation, plan: Array, own: Array, army: int) -> bool:
    """Send an army to some shore that own fleets link it to, by a shortest route. False if that fails."""
    cells, work, random, waters = situation.cells, situation.work, situation.random, geography.waters
    if cells[army].unit & 1 != ARMY:
        return False
    for province in range(len(work)):
        work[province].usable = False
    for province in own:
        work[province].usable = cells[province].unit & 1 == FLEET and geography.provinces[province].convoys
    # A random walk over the fleets ends beside the target.
    last = army
    for _ in range(1 + below(random, 4)):
        here, choices = last, 0
        for there in waters[here]:
            if there != NONE and work[there].usable:
                choices += 1
                last = last if below(random, choices) else there
    target, choices = army, 0
    for there in waters[last]:
        if there != NONE and there != army and geography.provinces[there].shore:
            choices += 1
            target = target if below(random, choices) else there
    fleet = NONE if last == army or target == army else route_end(waters, work, army, target)
    if fleet == NONE:
        return False
    while fleet != army:
        _give(plan, fleet, CONVOY, army, target, target)
        fleet = work[fleet].parent
    _give(plan, army, VIA, army, target, target)
    return True
