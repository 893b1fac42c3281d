"""Supports, and the result of one move. A unit is identified by its starting province."""

from spielleiter.diplomacy.compiled.layout import FAILS, FOLLOWS, NONE, SUCCEEDS, Array
from spielleiter.jit.compiler import subroutine


@subroutine
def is_head_to_head(work: Array, origin: int) -> bool:
    target = work[origin].aim
    return bool(work[target].aim == origin and not work[origin].by_sea and not work[target].by_sea)


@subroutine
def move_result(cells: Array, work: Array, origin: int) -> int:
    """The result of the move from a province, given the strengths and the battles head to head."""
    move = work[origin]
    if move.lost:
        return FAILS
    resistance = 0
    rival = work[move.aim].first_attacker
    while rival != NONE:
        if rival != origin and not work[rival].lost and not work[rival].beaten:
            resistance = max(resistance, work[rival].strength)
        rival = work[rival].next_attacker
    if move.strength <= resistance:
        return FAILS
    if cells[move.aim].unit == NONE:
        return SUCCEEDS
    dislodges = cells[move.aim].power != cells[origin].power and move.force > max(resistance, 1)
    if work[move.aim].aim == NONE or is_head_to_head(work, origin):
        return SUCCEEDS if dislodges and move.force > work[move.aim].strength else FAILS
    return SUCCEEDS if dislodges else FOLLOWS


@subroutine
def add_support(cells: Array, orders: Array, work: Array, supporter: int, amount: int) -> None:
    supported = work[orders[supporter].other]
    supported.strength += amount
    if cells[supporter].power != cells[orders[supporter].aim].power:
        supported.force += amount


@subroutine
def is_cut(cells: Array, orders: Array, work: Array, supporter: int) -> bool:
    """Whether an attack cuts the support. One from where the support aims does not, unless it dislodges."""
    attacker = work[supporter].first_attacker
    while attacker != NONE:
        foreign = cells[attacker].power != cells[supporter].power
        if foreign and not work[attacker].lost and attacker != orders[supporter].aim:
            return True
        attacker = work[attacker].next_attacker
    return False


@subroutine
def count_supports(cells: Array, orders: Array, occupied: Array, work: Array) -> None:
    """Set every unit's `strength` and `force`."""
    for province in occupied:
        work[province].strength = work[province].force = 1
    for province in occupied:
        if work[province].supports and not is_cut(cells, orders, work, province):
            add_support(cells, orders, work, province, 1)
