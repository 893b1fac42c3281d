"""Where a convoy is checked: which routes have fleets, and whether a fleet's convoy order is legal.

`Board.convoy_routes` lists the routes of the empty board. Whether an ordered convoy survives the attacks on its fleets
is decided in `Movement._resolve_convoys`, with `convoy_paradox` for convoys that depend on each other.
"""

from collections.abc import Mapping

from spielleiter.diplomacy.model.board import ARMY, Board, BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, LegalOrder, ParsedOrder
from spielleiter.diplomacy.model.places import Province, province_of

Routes = Mapping[Province, list[frozenset[Province]]]


def check_convoy_order(
    board: Board, units: Mapping[Province, BoardUnit], order: ParsedOrder, fleet: BoardUnit, army: BoardUnit
) -> LegalOrder | Flaw:
    """A convoy order is legal if the fleet is at sea, on a route that has a fleet in every sea."""
    if fleet.province not in board.seas:
        return Flaw(Cause.NOT_AT_SEA)
    if army.kind != ARMY:
        return Flaw(Cause.NOT_AN_ARMY)
    target = province_of(order.target)
    routes = occupied_routes(board, units, army.province, target)
    if any(fleet.province in route for route in routes):
        return LegalOrder("convoy", fleet, target, army)
    return Flaw(Cause.FLEET_NOT_NEEDED) if routes else Flaw(Cause.NO_FLEETS, target)


def occupied_routes(
    board: Board, units: Mapping[Province, BoardUnit], origin: Province, target: Province
) -> list[frozenset[Province]]:
    """The convoy routes with a fleet in every sea."""
    occupied = units.keys()
    return [route for route in board.convoy_routes(origin, target) if occupied >= route]


def convoy_destinations(board: Board, units: Mapping[Province, BoardUnit], army: BoardUnit) -> Routes:
    """The shores to which the fleets on the board could carry an army, each with its routes."""
    if army.kind != ARMY or army.province not in board.shores:
        return {}
    neighbours = board.neighbours
    seas = [sea for sea in neighbours[army.province] & board.seas if sea in units]
    for sea in seas:
        seas += [other for other in neighbours[sea] & board.seas if other in units and other not in seas]
    shores = {shore for sea in seas for shore in neighbours[sea] & board.shores} - {army.province}
    return {shore: occupied_routes(board, units, army.province, shore) for shore in sorted(shores)}
