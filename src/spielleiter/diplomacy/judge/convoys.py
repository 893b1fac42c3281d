"""Convoy routes: whether fleets link two shores, and whether a fleet's convoy order is legal.

Whether an ordered convoy survives the attacks on its fleets is decided in `Movement._resolve_convoys`, with
`convoy_paradox` for convoys that depend on each other. A fleet is identified by its province.
"""

from collections.abc import Mapping, Set
from functools import lru_cache

from spielleiter.diplomacy.model.board import ARMY, FLEET, Board, BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, LegalOrder, ParsedOrder
from spielleiter.diplomacy.model.places import Province, province_of

Fleets = frozenset[Province]
# Whether some route needs a fleet is NP-complete to decide (it asks for an induced path through a vertex). So only this
# many chains of fleets from one shore are listed. No shore of the standard board has 100.
MAX_CHAINS = 500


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
    if fleet.province in route or fleet.province in needed_fleets(board, fleets, army.province, target):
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


def linked(board: Board, fleets: Set[Province], origin: Province) -> Fleets:
    """Those of the fleets that a chain of them reaches from a shore."""
    return frozenset(_spread(board.fleet_neighbours, board.fleet_neighbours[origin] & fleets, fleets))


def _spread(borders: Mapping[Province, Set[Province]], start: Set[Province], within: Set[Province]) -> set[Province]:
    found, newest = set(start), start
    while newest:
        newest = (set().union(*map(borders.__getitem__, newest)) & within) - found
        found |= newest
    return found


@lru_cache(maxsize=4096)
def destinations(board: Board, fleets: Fleets, origin: Province) -> tuple[Province, ...]:
    """The shores to which the fleets could carry an army, in alphabetical order."""
    reached = linked(board, fleets, origin)
    shores = set().union(*map(board.fleet_neighbours.__getitem__, reached)) & board.shores - {origin}
    # A fleet on the target shore is no part of a route to it.
    return tuple(
        shore for shore in sorted(shores) if shore not in reached or shortest_route(board, fleets, origin, shore)
    )


def needed_fleets(board: Board, fleets: Fleets, origin: Province, target: Province) -> Fleets:
    """The fleets on those routes between two shores from which no fleet could be left out."""
    exact = _needed_by_target(board, fleets, origin)
    return _between(board, fleets, origin, target) if exact is None else exact.get(target, frozenset())


@lru_cache(maxsize=1024)
def _needed_by_target(board: Board, fleets: Fleets, origin: Province) -> Mapping[Province, Fleets] | None:
    """None if there are more than `MAX_CHAINS` chains to try."""
    borders = board.fleet_neighbours
    needed: dict[Province, set[Province]] = {}
    # Each chain with what its earlier members touch: the fleets that cannot come next, and the shores already served.
    chains: list[tuple[tuple[Province, ...], Fleets, Fleets]] = [
        ((fleet,), borders[origin], frozenset((origin, fleet))) for fleet in borders[origin] & fleets
    ]
    for chain, passed, served in chains:
        around = borders[chain[-1]]
        for shore in (around & board.shores) - served:
            needed.setdefault(shore, set()).update(chain)
        if following := (around & fleets) - passed:
            passed, served = passed | around, served | around
            chains += [((*chain, fleet), passed, served) for fleet in following]
            if len(chains) > MAX_CHAINS:
                return None
    return {shore: frozenset(members) for shore, members in needed.items()}


def _between(board: Board, fleets: Fleets, origin: Province, target: Province) -> Fleets:
    """Every needed fleet and perhaps more: those that lead from the origin to the target, less the dead ends."""
    onward, back, corners = _network(board, fleets)
    first, last = onward[origin] - {target}, back[target]
    middle = fleets - first - last - {target}
    ahead = _spread(onward, first - last, middle)
    kept = _spread(back, last - first, ahead)
    kept -= {fleet for fleet in last - first if back[fleet].isdisjoint(ahead)}
    doubtful = list(corners & kept)
    for fleet in doubtful:
        if fleet in kept and fleet in middle and _can_be_skipped(onward, back[fleet] & kept, onward[fleet] & kept):
            kept.remove(fleet)
            doubtful += onward[fleet] | back[fleet]
    return frozenset(kept | (first & last))


@lru_cache(maxsize=16)
def _network(board: Board, fleets: Fleets) -> tuple[dict[Province, Fleets], dict[Province, Fleets], Fleets]:
    """For each province the fleets that it leads to and that lead to it, and the fleets that any chain can skip."""
    borders = board.fleet_neighbours
    onward = {code: around & fleets for code, around in borders.items()}
    back = {
        code: frozenset(fleet for fleet in board.approaches[code] & fleets if code in borders[fleet])
        for code in borders
    }
    return onward, back, frozenset(fleet for fleet in fleets if _can_be_skipped(onward, back[fleet], onward[fleet]))


def _can_be_skipped(onward: Mapping[Province, Fleets], before: Fleets, after: Fleets) -> bool:
    return all(after - {fleet} <= onward[fleet] for fleet in before)
