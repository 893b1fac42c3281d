"""Resolves legal moves, supports and convoys, in the order in which they depend on each other.

Convoys come first, then attacks on supporters, then battles head to head. After that a move depends on at most one
other move: that of the unit in its target.
"""

from spielleiter.diplomacy.compiled.convoy_paradox import carries, decide_convoys
from spielleiter.diplomacy.compiled.layout import (
    CONVOY,
    FAILS,
    FOLLOWS,
    INVALID_MOVE,
    MOVE,
    NONE,
    SUCCEEDS,
    SUPPORT_HOLD,
    SUPPORT_MOVE,
    VIA,
    Array,
)
from spielleiter.diplomacy.compiled.strengths import add_support, count_supports, is_cut, is_head_to_head, move_result
from spielleiter.jit.compiler import subroutine


@subroutine
def resolve_moves(waters: Array, cells: Array, orders: Array, occupied: Array, work: Array, pairs: Array) -> None:
    """Set each unit's `result` and each province's `winner`. Empty provinces must have the order `HOLD`."""
    _list_moves(orders, occupied, work)
    if _match_orders(cells, orders, occupied, work):
        decide_convoys(waters, cells, orders, occupied, work, pairs)
    count_supports(cells, orders, occupied, work)
    for province in occupied:
        aim = orders[province].aim
        attacked_back = work[province].supports and work[aim].aim == province
        if attacked_back and not is_cut(cells, orders, work, province) and move_result(cells, work, aim) == SUCCEEDS:
            add_support(cells, orders, work, province, -1)
    for province in occupied:
        aim = work[province].aim
        if aim != NONE and is_head_to_head(work, province):
            work[aim].beaten = move_result(cells, work, province) == SUCCEEDS
    for province in occupied:
        if work[province].aim != NONE:
            work[province].result = move_result(cells, work, province)
    for province in occupied:
        if work[province].result == FOLLOWS:
            _resolve_column(work, province)
        if work[province].result == SUCCEEDS:
            work[work[province].aim].winner = province


@subroutine
def _list_moves(orders: Array, occupied: Array, work: Array) -> None:
    for province in range(len(work)):
        here = work[province]
        here.aim = here.first_attacker = here.winner = NONE
        here.result = FAILS
        here.supports = here.by_sea = here.lost = here.beaten = here.undecided = here.guessed = here.usable = False
    for province in occupied:
        order = orders[province]
        if order.verb == MOVE or order.verb == VIA:
            work[province].aim = order.aim
            work[province].by_sea = order.verb == VIA
            work[province].next_attacker = work[order.aim].first_attacker
            work[order.aim].first_attacker = province


@subroutine
def _match_orders(cells: Array, orders: Array, occupied: Array, work: Array) -> bool:
    """Find the supports and convoys that match an order. Returns whether any army goes by sea."""
    by_sea = False
    for province in occupied:
        order = orders[province]
        if order.verb == SUPPORT_HOLD:
            work[province].supports = work[order.other].aim == NONE and orders[order.other].verb != INVALID_MOVE
        elif order.verb == SUPPORT_MOVE:
            on_coast = order.target == order.aim or order.target == orders[order.other].target
            work[province].supports = work[order.other].aim == order.aim and on_coast
        elif order.verb == CONVOY and cells[province].power == cells[order.other].power:
            work[order.other].by_sea |= carries(orders, work, province, order.other)
            by_sea = True
        by_sea |= order.verb == VIA
    return by_sea


@subroutine
def _resolve_column(work: Array, last: int) -> None:
    """Units that follow each other share the result of the first. In a ring they all move."""
    first = work[last].aim
    while first != last and work[first].result == FOLLOWS:
        first = work[first].aim
    result = SUCCEEDS if first == last else work[first].result
    member = last
    while work[member].result == FOLLOWS:
        work[member].result = result
        member = work[member].aim


@subroutine
def is_dislodged(work: Array, province: int) -> bool:
    return bool(work[province].winner != NONE and work[province].result != SUCCEEDS)


@subroutine
def may_retreat(cells: Array, work: Array, origin: int, target: int) -> bool:
    """Whether the unit dislodged from `origin` may go to a neighbouring province. `cells` are from before the moves."""
    stays = cells[target].unit != NONE and work[target].result != SUCCEEDS
    if stays or (target == work[origin].winner and not work[target].by_sea):
        return False
    attacker = work[target].first_attacker
    while attacker != NONE and (work[attacker].lost or work[attacker].beaten):
        attacker = work[attacker].next_attacker
    return bool(attacker == NONE)
