"""Decides which convoyed armies arrive, with Szykman's rule for paradoxes, as `judge/convoy_paradox.py` does."""

from spielleiter.diplomacy.compiled.convoys import route_end
from spielleiter.diplomacy.compiled.layout import CONVOY, NONE, SUCCEEDS, SUPPORT_HOLD, SUPPORT_MOVE, Array
from spielleiter.diplomacy.compiled.strengths import count_supports, move_result
from spielleiter.jit.compiler import subroutine


@subroutine
def carries(orders: Array, work: Array, fleet: int, army: int) -> bool:
    order = orders[fleet]
    return bool(order.verb == CONVOY and order.other == army and order.aim == work[army].aim)


@subroutine
def decide_convoys(waters: Array, cells: Array, orders: Array, occupied: Array, work: Array, needs: Array) -> None:
    """Set `lost` for the armies that go by sea and do not arrive."""
    undecided = 0
    for army in occupied:
        if work[army].by_sea:
            attacked = False
            for fleet in occupied:
                work[fleet].usable = carries(orders, work, fleet, army)
                attacked |= work[fleet].usable and work[fleet].first_attacker != NONE
            work[army].lost = route_end(waters, work, army, work[army].aim) == NONE
            work[army].undecided = attacked and not work[army].lost
            undecided += work[army].undecided
    while undecided:
        for army in occupied:
            if work[army].undecided:
                _find_needs(waters, cells, orders, occupied, work, needs, army)
        undecided -= _mark_smallest_group(occupied, work, needs)
        _decide_group(waters, cells, orders, occupied, work)


@subroutine
def _stands(waters: Array, cells: Array, orders: Array, occupied: Array, work: Array, army: int) -> bool:
    """Whether the army has a route on which no fleet is dislodged, if just the `lost` armies fail to arrive."""
    count_supports(cells, orders, occupied, work)
    for fleet in occupied:
        work[fleet].usable = carries(orders, work, fleet, army)
    for attacker in occupied:
        target = work[attacker].aim
        if target != NONE and work[target].usable and move_result(cells, work, attacker) == SUCCEEDS:
            work[target].usable = False
    return route_end(waters, work, army, work[army].aim) != NONE


@subroutine
def _next_guess(occupied: Array, work: Array) -> bool:
    """Count through all values of `lost` for the `guessed` armies. False when they are back at none."""
    for army in occupied:
        if work[army].guessed:
            work[army].lost = not work[army].lost
            if work[army].lost:
                return True
    return False


@subroutine
def _may_influence(orders: Array, work: Array, other: int, army: int) -> bool:
    """Whether the other army attacks one of the army's fleets, or a unit whose support aims at one."""
    if not work[other].undecided:
        return False
    attacked = orders[work[other].aim]
    cuts = attacked.verb in (SUPPORT_HOLD, SUPPORT_MOVE) and carries(orders, work, attacked.aim, army)
    return cuts or carries(orders, work, work[other].aim, army)


@subroutine
def _find_needs(
    waters: Array, cells: Array, orders: Array, occupied: Array, work: Array, needs: Array, army: int
) -> None:
    """Set `needs[army, other]` where the other army's arrival really can change whether this one arrives."""
    for other in occupied:
        needs[army, other] = False
        more = _may_influence(orders, work, other, army)
        if more:
            for each in occupied:
                work[each].guessed = each != other and _may_influence(orders, work, each, army)
        while more:
            work[other].lost = True
            without = _stands(waters, cells, orders, occupied, work, army)
            work[other].lost = False
            needs[army, other] |= without != _stands(waters, cells, orders, occupied, work, army)
            more = _next_guess(occupied, work)


@subroutine
def _mark_group(occupied: Array, work: Array, needs: Array, army: int) -> int:
    """Set `guessed` for the army and all that it depends on, and count them."""
    for each in occupied:
        work[each].guessed = each == army
    work[0].queue = army
    done, length = 0, 1
    while done < length:
        for other in occupied:
            if needs[work[done].queue, other] and not work[other].guessed:
                work[other].guessed = True
                work[length].queue = other
                length += 1
        done += 1
    return length


@subroutine
def _mark_smallest_group(occupied: Array, work: Array, needs: Array) -> int:
    """The smallest group depends on no army outside it."""
    smallest, first = len(work) + 1, occupied[0]
    for army in occupied:
        if work[army].undecided:
            size = _mark_group(occupied, work, needs, army)
            if size < smallest:
                smallest, first = size, army
    return _mark_group(occupied, work, needs, first)


@subroutine
def _decide_group(waters: Array, cells: Array, orders: Array, occupied: Array, work: Array) -> None:
    """Give the `guessed` armies their only consistent result; if there are more or none, they all fail."""
    consistent, more = 0, True
    while more:
        fits = True
        for army in occupied:
            if fits and work[army].guessed:
                fits = _stands(waters, cells, orders, occupied, work, army) != work[army].lost
        consistent += fits
        for army in occupied:
            if fits and work[army].guessed:
                work[army].undecided = work[army].lost  # Keeps the guess.
        more = _next_guess(occupied, work)
    for army in occupied:
        if work[army].guessed:
            work[army].lost = work[army].undecided or consistent != 1
            work[army].undecided = False
