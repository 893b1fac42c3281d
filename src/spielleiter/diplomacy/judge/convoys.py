"""Convoy routes: whether fleets link two shores, and whether a fleet's convoy order is legal.

Whether an ordered convoy survives the attacks on its fleets is decided in `Movement._resolve_convoys`, with
`convoy_paradox` for convoys that depend on each other. A fleet is identified by its province.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from spielleiter.diplomacy.judge.fleet_network import Fleets, fleet_network
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board, BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, LegalOrder, ParsedOrder
from spielleiter.diplomacy.model.places import Province, province_of


def convoying_fleets(board: Board, units: Mapping[Province, BoardUnit]) -> Fleets:
    """The fleets that stand where they may convoy."""
    return frozenset([code for code in board.convoy_provinces.intersection(units) if units[code].kind == FLEET])


def check_convoy_order(
    board: Board, fleets: Fleets, order: ParsedOrder, fleet: BoardUnit, army: BoardUnit
) -> LegalOrder | Flaw:
    """A convoy order is legal if some route of the `fleets` needs this one."""
    if fleet.province not in fleets:
        return Flaw(Cause.NOT_AT_SEA)
    if army.kind != ARMY:
        return Flaw(Cause.NOT_AN_ARMY)
    target = province_of(order.target)
    route = shortest_route(board, fleets, army.province, target)
    if not route:
        return Flaw(Cause.NO_FLEETS, target)
    if fleet.province in route or fleet_network(board, fleets).needs(fleet.province, army.province, target):
        return LegalOrder("convoy", fleet, target, army)
    return Flaw(Cause.FLEET_NOT_NEEDED)


@lru_cache(maxsize=4096)
def shortest_route(board: Board, fleets: Fleets, origin: Province, target: Province) -> tuple[Province, ...]:
    """The fewest of the fleets that link two shores, in order; empty if they do not."""
    if origin == target or target not in board.shores:
        return ()
    borders, unused = board.fleet_neighbours, set(fleets - {target})
    routes: list[tuple[Province, ...]] = [(origin,)]
    for route in routes:
        for fleet in sorted(borders[route[-1]] & unused):
            if target in borders[fleet]:
                return (*route[1:], fleet)
            unused.remove(fleet)
            routes.append((*route, fleet))
    return ()


def destinations(board: Board, fleets: Fleets, origin: Province) -> Sequence[Province]:
    """The shores to which the fleets could carry an army, in alphabetical order."""
    return (
        () if fleets.isdisjoint(board.fleet_neighbours[origin]) else fleet_network(board, fleets).destinations(origin)
    )
