"""Plays one phase of many positions. Nothing here checks its arrays."""

from spielleiter.diplomacy.compiled.layout import (
    ARMY,
    AUTUMN,
    BUILD_FLEET,
    COMPLETED,
    DISBAND,
    FLEET,
    HOLD,
    INVALID_MOVE,
    MOVE,
    NO_LIMIT,
    NONE,
    SPRING,
    SPRING_RETREATS,
    SUCCEEDS,
    VIA,
    WINTER,
    Array,
    Codes,
    Record,
    Scratch,
    Tables,
)
from spielleiter.diplomacy.compiled.legal_orders import (
    LEGAL,
    LEGAL_BY_SEA,
    can_build,
    check_movement,
    count_balances,
    find_fleets,
    has_convoy,
    is_legal_adjustment,
    is_legal_retreat,
)
from spielleiter.diplomacy.compiled.movement import is_dislodged, may_retreat, resolve_moves
from spielleiter.jit.compiler import compiled, subroutine


@compiled
def play_phases(
    tables: Tables, codes: Codes, scratch: Scratch, headers: Array, cells: Array, retreats: Array, given: Array
) -> None:
    """`given` holds a code for each game and province. Games that are over stay as they are."""
    limits = tables.limits[0]
    for game in range(len(headers)):
        header, here = headers[game], cells[game]
        if header.done:
            continue
        if header.phase == SPRING or header.phase == AUTUMN:
            occupied = scratch.occupied[: _read_movement(tables, codes, scratch, here, given[game])]
            resolve_moves(tables.waters, here, scratch.orders, occupied, scratch.work, scratch.pairs)
            header.phase += 1
            if not _carry_out_moves(tables, scratch, here, retreats[game], occupied):
                _end_season(tables, scratch.balances, header, here)
        elif header.phase == WINTER:
            _play_winter(tables, codes, scratch.balances, here, given[game])
            header.phase, header.year = SPRING, header.year + 1
        else:
            _play_retreats(tables.steps, codes, scratch.work, here, retreats[game], given[game])
            _end_season(tables, scratch.balances, header, here)
        header.rounds += limits.turns != NO_LIMIT
        last_year = header.last_year if limits.last_year == NO_LIMIT else limits.last_year
        header.done = header.phase == COMPLETED or header.year > last_year or header.rounds >= limits.turns


@subroutine
def _read_movement(tables: Tables, codes: Codes, scratch: Scratch, cells: Array, given: Array) -> int:
    """Fill `scratch.orders`, with holds for illegal ones, and `scratch.occupied`. Returns the number of units."""
    count, orders = 0, scratch.orders
    find_fleets(tables.provinces, cells, scratch.routes, scratch.origin)
    for province in range(len(cells)):
        orders[province].verb = HOLD
        if cells[province].unit != NONE:
            scratch.occupied[count] = province
            count += 1
            order = codes.orders[codes.offsets[province] + given[province]]
            verdict = check_movement(tables.reaches, cells, province, order)
            if verdict == LEGAL or (verdict == LEGAL_BY_SEA and has_convoy(tables, scratch, province, order)):
                orders[province] = order
            elif (order.verb == MOVE or order.verb == VIA) and not tables.limits[0].support_invalid_moves:
                orders[province].verb = INVALID_MOVE
    return count


@subroutine
def _carry_out_moves(tables: Tables, scratch: Scratch, cells: Array, retreats: Array, occupied: Array) -> bool:
    """Returns whether any unit has to retreat. One that cannot is destroyed."""
    work, orders, retreating = scratch.work, scratch.orders, False
    for province in occupied:
        cell = cells[province]
        if is_dislodged(work, province):
            for step in range(tables.steps.shape[1]):
                place = tables.steps[cell.unit, step]
                possible = place != NONE and may_retreat(cells, work, province, tables.province_of[place])
                retreats[province, step] = possible
                if possible:
                    cell.dislodged, cell.dislodged_power, retreating = cell.unit, cell.power, True
    for province in occupied:
        if work[province].result == SUCCEEDS:
            # The order keeps the unit and its power while it is off the board.
            order, cell = orders[province], cells[province]
            order.target, order.other = 2 * order.target + (cell.unit & 1), cell.power
            cell.unit = cell.power = NONE
    for province in occupied:
        if work[province].result == SUCCEEDS:
            order = orders[province]
            cells[order.aim].unit, cells[order.aim].power = order.target, order.other
    return retreating


@subroutine
def _play_retreats(steps: Array, codes: Codes, work: Array, cells: Array, retreats: Array, given: Array) -> None:
    for province in range(len(cells)):
        work[province].strength = 0  # The number of units that retreat to it.
    for province in range(len(cells)):
        order = codes.orders[codes.offsets[province] + given[province]]
        cell = cells[province]
        if order.verb == MOVE and is_legal_retreat(steps, cells, retreats, province, order):
            work[order.aim].strength += 1
            alone = work[order.aim].strength == 1
            cells[order.aim].unit = 2 * order.target + (cell.dislodged & 1) if alone else NONE
            cells[order.aim].power = cell.dislodged_power if alone else NONE
        cell.dislodged = cell.dislodged_power = NONE


@subroutine
def _end_season(tables: Tables, balances: Array, header: Record, cells: Array) -> None:
    """Go on from a phase of retreats."""
    if header.phase == SPRING_RETREATS:
        header.phase = AUTUMN
        return
    for province in range(len(cells)):
        if cells[province].unit != NONE and tables.provinces[province].centre:
            cells[province].owner = cells[province].power
    if count_balances(cells, balances) >= tables.limits[0].centres_to_win:
        header.phase = COMPLETED
        return
    for province in range(len(cells)):
        must_disband = cells[province].unit != NONE and balances[cells[province].power] < 0
        if must_disband or can_build(tables.builds, cells, balances, province):
            header.phase = WINTER
            return
    header.phase, header.year = SPRING, header.year + 1


@subroutine
def _play_winter(tables: Tables, codes: Codes, balances: Array, cells: Array, given: Array) -> None:
    """Of too many builds or disbands, those in the first provinces count."""
    count_balances(cells, balances)
    for province in range(len(cells)):
        order, cell = codes.orders[codes.offsets[province] + given[province]], cells[province]
        if is_legal_adjustment(tables.builds, cells, balances, province, order.verb):
            if order.verb == DISBAND:
                balances[cell.power] += 1
                cell.unit = cell.power = NONE
            else:
                balances[cell.owner] -= 1
                cell.unit, cell.power = 2 * order.target + (FLEET if order.verb == BUILD_FLEET else ARMY), cell.owner
    for power in range(len(balances)):
        for _ in range(-balances[power]):
            cell = cells[_forced_disband(tables, cells, power)]
            cell.unit = cell.power = NONE


@subroutine
def _forced_disband(tables: Tables, cells: Array, power: int) -> int:
    """The province of the unit that goes first for want of orders."""
    rules, count = tables.disband_rules[0], len(cells)
    first, highest = 0, -1
    for province in range(count):
        if cells[province].power == power:
            unit, distance = cells[province].unit, count
            for anchor in range(count):
                if tables.homes[power, anchor] if rules.from_homes else cells[anchor].owner == power:
                    distance = min(distance, tables.distances[unit, anchor])
            spared = rules.spares_centres and tables.provinces[province].centre
            rank = (4 * distance + 2 * (not spared) + (unit & 1) + 1) * count - tables.name_ranks[province]
            if rank > highest:
                first, highest = province, rank
    return first
