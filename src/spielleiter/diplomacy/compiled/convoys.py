"""Convoy routes, and which fleets they need. It gives the same answers as `judge/fleet_network.py`."""

from spielleiter.diplomacy.compiled.layout import NONE, Array, Scratch, Tables
from spielleiter.jit.compiler import subroutine

# A fleet's role in a route: it touches the origin, the target, both or neither.
_MIDDLE, _FIRST, _LAST, _BOTH, _NO_ROLE = range(5)


@subroutine
def route_end(waters: Array, work: Array, origin: int, target: int) -> int:
    """The last fleet of a shortest route of `usable` fleets, or `NONE`. `parent` leads back; `usable` is used up."""
    work[target].usable = False
    work[0].queue = origin
    done, length = 0, 1
    while done < length:
        here = work[done].queue
        done += 1
        for there in waters[here]:
            if there == NONE:
                break
            if there == target and here != origin:
                return int(here)
            if work[there].usable:
                work[there].usable = False
                work[there].parent = here
                work[length].queue = there
                length += 1
    return NONE


@subroutine
def has_route_without(waters: Array, routes: Array, work: Array, origin: int, target: int, left_out: int) -> bool:
    """Whether the position's fleets link two shores, one province aside."""
    for province in range(len(work)):
        work[province].usable = routes[province].fleet and province != left_out
    return route_end(waters, work, origin, target) != NONE


@subroutine
def is_needed(tables: Tables, scratch: Scratch, origin: int, target: int, fleet: int) -> bool:
    """Whether some route needs the fleet. With the target in the place of the fleet: whether there is a route."""
    routes, needed = scratch.routes, scratch.pairs
    if scratch.origin[0] != origin:
        scratch.origin[0] = origin
        exact = _list_chains(tables.waters, routes, needed, origin, tables.limits[0].max_chains)
        for province in range(len(routes)):
            routes[province].known = exact
    if not routes[target].known:
        routes[target].known = True
        _keep_between(tables.waters, routes, origin, target)
        for province in range(len(routes)):
            needed[target, province] = routes[province].kept
        needed[target, target] = has_route_without(tables.waters, routes, scratch.work, origin, target, target)
    return bool(needed[target, target] and needed[target, fleet])


@subroutine
def _count_passed(waters: Array, routes: Array, province: int, change: int) -> None:
    for there in waters[province]:
        if there == NONE:
            break
        routes[there].passed += change


@subroutine
def _list_chains(waters: Array, routes: Array, needed: Array, origin: int, max_chains: int) -> bool:
    """Fill `needed[target, fleet]` from every chain that has no short cut. False if there are too many of them."""
    for province in range(len(routes)):
        routes[province].passed = 0
        routes[province].role = _MIDDLE
        for fleet in range(len(routes)):
            needed[province, fleet] = False
    for there in waters[origin]:
        if there != NONE:
            routes[there].role = _FIRST
    routes[0].chain, routes[0].cursor = origin, 0
    depth = chains = 0
    while depth >= 0:
        here = routes[depth].chain
        there = waters[here, routes[depth].cursor]
        routes[depth].cursor += 1
        if there == NONE:
            depth -= 1
            if depth > 0:
                _count_passed(waters, routes, routes[depth].chain, -1)
        elif not routes[there].passed:
            if depth > 0 and there != origin and there != routes[1].chain:
                needed[there, there] = True
                for member in range(1, depth + 1):
                    needed[there, routes[member].chain] = True
            if routes[there].fleet and (depth == 0 or routes[there].role != _FIRST):
                chains += 1
                if chains > max_chains:
                    return False
                _count_passed(waters, routes, here, min(depth, 1))
                depth += 1
                routes[depth].chain, routes[depth].cursor = there, 0
    return True


@subroutine
def _leads(waters: Array, here: int, there: int) -> bool:
    entry = 0
    while waters[here, entry] != there and waters[here, entry] != NONE:
        entry += 1
    return bool(waters[here, entry] == there)


@subroutine
def _keep_between(waters: Array, routes: Array, origin: int, target: int) -> None:
    """Set `kept` for the fleets that lead from the origin to the target: all that are needed, and perhaps more."""
    for fleet in range(len(routes)):
        role = _FIRST * _leads(waters, origin, fleet) + _LAST * _leads(waters, fleet, target)
        here = routes[fleet]
        here.role = role if here.fleet and fleet != target else _NO_ROLE
        here.reached, here.kept = here.role == _FIRST, here.role == _BOTH
    changed = True
    while changed:
        changed = False
        for fleet in range(len(routes)):
            here = routes[fleet]
            if here.reached and here.role != _LAST:
                for there in waters[fleet]:
                    if there != NONE and (routes[there].role == _MIDDLE or routes[there].role == _LAST):
                        after = routes[there]
                        changed |= not after.reached
                        after.reached = True
                        after.kept |= after.role == _LAST
                        changed |= after.kept and not here.kept
                        here.kept |= after.kept
    while _drop_detours(waters, routes):
        pass


@subroutine
def _drop_detours(waters: Array, routes: Array) -> bool:
    """Keep only those middle fleets that link two others that do not touch. Returns whether any was dropped."""
    for fleet in range(len(routes)):
        routes[fleet].bridges = routes[fleet].role != _MIDDLE
    for before in range(len(routes)):
        if routes[before].kept and routes[before].role <= _FIRST:
            for fleet in waters[before]:
                if fleet != NONE and not routes[fleet].bridges:
                    for after in waters[fleet]:
                        if after != NONE and after != before and routes[after].kept:
                            routes[fleet].bridges |= not _leads(waters, before, after)
    dropped = False
    for fleet in range(len(routes)):
        dropped |= routes[fleet].kept and not routes[fleet].bridges
        routes[fleet].kept &= routes[fleet].bridges
    return dropped
