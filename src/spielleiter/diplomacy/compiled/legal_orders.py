"""Which orders are legal in a position."""

from spielleiter.diplomacy.compiled.convoys import has_route_without, is_needed
from spielleiter.diplomacy.compiled.layout import (
    ARMY,
    BUILD_ARMY,
    BUILD_FLEET,
    CONVOY,
    DISBAND,
    FLEET,
    HOLD,
    MOVE,
    NONE,
    SUPPORT_HOLD,
    SUPPORT_MOVE,
    VIA,
    Array,
    Record,
    Scratch,
    Tables,
)
from spielleiter.jit.compiler import subroutine

# Whether a movement order is legal. One that is `LEGAL_BY_SEA` needs a convoy route as well.
ILLEGAL, LEGAL, LEGAL_BY_SEA = range(3)


@subroutine
def find_fleets(provinces: Array, cells: Array, routes: Array, origin: Array) -> None:
    """Prepare `has_convoy` for a position."""
    origin[0] = NONE
    for province in range(len(cells)):
        unit = cells[province].unit
        routes[province].fleet = unit != NONE and unit & 1 == FLEET and provinces[province].convoys


@subroutine
def check_movement(reaches: Array, cells: Array, province: int, order: Record) -> int:
    """All that can be told without looking for a route. The province has a unit."""
    unit, other, verb = cells[province].unit, cells[order.other].unit, order.verb
    if verb == HOLD:
        return LEGAL
    if verb == MOVE:
        return LEGAL if reaches[unit, order.target] > 1 else ILLEGAL
    if other == NONE or verb > CONVOY:
        return ILLEGAL
    by_sea = LEGAL_BY_SEA if other & 1 == ARMY and order.target == order.aim else ILLEGAL
    if verb in (VIA, CONVOY):
        return by_sea
    if not reaches[unit, order.aim]:
        return ILLEGAL
    return LEGAL if verb == SUPPORT_HOLD or reaches[other, order.target] else by_sea


@subroutine
def may_have_convoy(routes: Array, needed: Array, origin: Array, order: Record) -> bool:
    """False if it is already known that there is no route. That is much quicker than `has_convoy`."""
    return bool(origin[0] != order.other or not routes[order.aim].known or needed[order.aim, order.aim])


@subroutine
def has_convoy(tables: Tables, scratch: Scratch, province: int, order: Record) -> bool:
    """Whether there is a route that makes an order legal."""
    army, target, verb = order.other, order.aim, order.verb
    if not tables.provinces[target].shore or (verb == CONVOY and not scratch.routes[province].fleet):
        return False
    if not is_needed(tables, scratch, army, target, province if verb == CONVOY else target):
        return False
    # A fleet cannot both carry an army and support it.
    both = verb == SUPPORT_MOVE and scratch.pairs[target, province]
    return not both or has_route_without(tables.waters, scratch.routes, scratch.work, army, target, province)


@subroutine
def is_legal_retreat(steps: Array, cells: Array, retreats: Array, province: int, order: Record) -> bool:
    unit = cells[province].dislodged
    if unit == NONE or order.verb != MOVE:
        return bool(unit != NONE and order.verb == DISBAND)
    found = False
    for step in range(steps.shape[1]):
        found |= retreats[province, step] and steps[unit, step] == order.target
    return found


@subroutine
def can_build(builds: Array, cells: Array, balances: Array, province: int) -> bool:
    owner = cells[province].owner
    return bool(owner != NONE and balances[owner] > 0 and builds[owner, province] and cells[province].unit == NONE)


@subroutine
def is_legal_adjustment(builds: Array, cells: Array, balances: Array, province: int, verb: int) -> bool:
    if verb == DISBAND:
        return bool(cells[province].unit != NONE and balances[cells[province].power] < 0)
    return verb in (BUILD_ARMY, BUILD_FLEET) and can_build(builds, cells, balances, province)


@subroutine
def count_balances(cells: Array, balances: Array) -> int:
    """Set each power's centres less its units. Returns the most centres that a power has."""
    most = 0
    for power in range(len(balances)):
        balances[power] = 0
    for province in range(len(cells)):
        if cells[province].owner != NONE:
            balances[cells[province].owner] += 1
            most = max(most, balances[cells[province].owner])
    for province in range(len(cells)):
        if cells[province].unit != NONE:
            balances[cells[province].power] -= 1
    return most
