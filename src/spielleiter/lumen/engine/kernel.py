"""One round of Lumen: the only implementation of its rules. It walks the ships, and the cells only in a bloom.

Nothing here checks its input. Boards come from `maps` or `state_codec`, orders from `orders`, `batch` or the bots.
Ships keep their places and indices on the board until the round's end, because inspiration goes by the old places.
What ships do is hard to predict, so the loops over all of them multiply by a condition rather than branch on it.
"""

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.jit.intrinsics import divide
from spielleiter.jit.spans import span
from spielleiter.lumen.engine.codes import (
    BECAME_RELAY,
    BONUS,
    BUILT,
    DELIVERED,
    FUEL,
    LOST,
    MINED,
    MOVED,
    NO_FAULT,
    NO_FUEL,
    NOBODY,
    ON_PORT,
    RELAY,
    RELAYS,
    SALVAGED,
    SPENT,
    SPILLED,
    STILL_IN,
    TOO_DEAR,
    VANISHED,
    WAIT,
    WAITED,
    WRECKED,
    WRECKS,
    YARD_OCCUPIED,
)
from spielleiter.lumen.engine.ending import close_round
from spielleiter.lumen.engine.inspiration import is_inspired
from spielleiter.lumen.engine.layout import MAX_SHIPS, ORDER_BITS, Board, PackedRules, RoundBuffer

# `arrivals` has 32 bits, and is cleared when its numbers have grown to this.
LAST_ARRIVAL = 2**30


@compiled
def play_round(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    """Carry out the round buffer's `order`, `build` and `expel`, and fill in the rest of it."""
    orders_relay = _open_round(board, buffer)
    if rules.strict_orders:
        _check_strictly(board, rules, buffer, orders_relay)
    _expel(board, buffer)
    if orders_relay:
        _build_relays(board, rules, buffer)
    _move(board, rules, buffer)
    _mine(board, rules, buffer, _arrive(board, rules, buffer))
    _deliver(board, buffer)
    _build_ships(board, rules, buffer)
    _update_ships(board, buffer)
    board.turn += 1
    if rules.bloom and board.turn % rules.bloom_every == 0:
        _bloom(board, rules, buffer)
    close_round(board, rules)


@subroutine
def cell_of(board: Board, ship: int) -> int:
    cell: int = board.ship_y[ship] * board.size + board.ship_x[ship]
    return cell


@compiled
def fuel_to_leave(board: Board, rules: PackedRules, ship: int) -> int:
    reciprocal = rules.by_fuel_divisor
    if rules.by_inspired_fuel_divisor != reciprocal and is_inspired(board, rules, ship):
        reciprocal = rules.by_inspired_fuel_divisor
    return divide(board.cells[board.ship_y[ship], board.ship_x[ship]], reciprocal)


@compiled
def relay_price(board: Board, rules: PackedRules, ship: int) -> int:
    credit = board.ship_cargo[ship] + board.cells[board.ship_y[ship], board.ship_x[ship]] if rules.relay_credit else 0
    return int(max(0, rules.relay_cost - credit))


@subroutine
def _open_round(board: Board, buffer: RoundBuffer) -> bool:
    """Tells whether any ship is ordered to become a relay."""
    buffer.bloom = 0
    buffer.first_arrival += MAX_SHIPS
    if buffer.first_arrival > LAST_ARRIVAL:
        buffer.first_arrival = MAX_SHIPS
        for cell in range(MAX_SHIPS):
            buffer.arrivals[cell] = 0
    orders_relay = False
    for ship in range(board.ship_count):
        buffer.fate[ship] = WAITED
        orders_relay |= buffer.order[ship] == RELAY
    return orders_relay


@subroutine
def _check_strictly(board: Board, rules: PackedRules, buffer: RoundBuffer, orders_relay: bool) -> None:
    for fleet in range(board.fleets):
        if buffer.expel[fleet] != NO_FAULT or board.expelled[fleet]:
            continue
        bill = rules.ship_cost if buffer.build[fleet] else 0
        for ship in range(board.ship_count if orders_relay else 0):
            if buffer.order[ship] == RELAY and board.ship_fleet[ship] == fleet:
                bill += relay_price(board, rules, ship)
                if board.port[board.ship_y[ship], board.ship_x[ship]] != NOBODY:
                    buffer.expel[fleet] = ON_PORT
        if bill > board.bank[fleet]:
            buffer.expel[fleet] = TOO_DEAR


@subroutine
def _expel(board: Board, buffer: RoundBuffer) -> None:
    for fleet in range(board.fleets):
        if buffer.expel[fleet] == NO_FAULT:
            continue
        board.expelled[fleet] = True
        if board.last_alive[fleet] == STILL_IN:
            board.last_alive[fleet] = board.turn
            board.exit_bank[fleet] = board.bank[fleet]
        board.totals[fleet, LOST] += board.bank[fleet]
        board.bank[fleet] = 0
        for ship in range(board.ship_count):
            if board.ship_fleet[ship] == fleet:
                buffer.fate[ship] = VANISHED
                buffer.x[ship], buffer.y[ship] = board.ship_x[ship], board.ship_y[ship]
                board.totals[fleet, LOST] += board.ship_cargo[ship]


@subroutine
def _build_relays(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    for fleet in range(board.fleets):
        buffer.surplus[fleet] = 0
    for ship in range(board.ship_count):
        if buffer.order[ship] != RELAY or buffer.fate[ship] == VANISHED:
            continue
        x, y, fleet = board.ship_x[ship], board.ship_y[ship], board.ship_fleet[ship]
        price = relay_price(board, rules, ship)
        if board.port[y, x] != NOBODY:
            buffer.fault[ship] = ON_PORT
            continue
        if price > board.bank[fleet]:
            buffer.fault[ship] = TOO_DEAR
            continue
        cargo, cell = board.ship_cargo[ship], board.cells[y, x]
        board.bank[fleet] -= price
        # Held back, because a relay is paid only from the bank before the round.
        buffer.surplus[fleet] += max(0, cargo + cell - rules.relay_cost) if rules.relay_credit else cargo
        buffer.fate[ship], buffer.delivered[ship] = BECAME_RELAY, cargo
        buffer.x[ship], buffer.y[ship] = x, y
        board.totals[fleet, DELIVERED] += cargo
        board.totals[fleet, SALVAGED if rules.relay_credit else LOST] += cell
        board.totals[fleet, SPENT] += rules.relay_cost
        board.totals[fleet, RELAYS] += 1
        board.lumen_left -= cell
        board.cells[y, x] = 0
        board.port[y, x] = fleet
        board.relay_x[board.relay_count], board.relay_y[board.relay_count] = x, y
        board.relay_count += 1
    for fleet in range(board.fleets):
        board.bank[fleet] += buffer.surplus[fleet]


@subroutine
def _move(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    next_x, next_y, totals = span(rules.next_x), span(rules.next_y), span(board.totals)
    for ship in range(board.ship_count):
        if buffer.fate[ship] != WAITED:
            continue
        x, y, cargo = board.ship_x[ship], board.ship_y[ship], board.ship_cargo[ship]
        order, fuel = buffer.order[ship] & ORDER_BITS, fuel_to_leave(board, rules, ship)
        moves = (order != WAIT) & (order < RELAY) & (fuel <= cargo)
        order, fuel = order * moves, fuel * moves
        buffer.x[ship], buffer.y[ship] = next_x[order, x], next_y[order, y]
        buffer.fate[ship], buffer.fuel[ship] = MOVED * moves, fuel
        board.ship_cargo[ship] = cargo - fuel
        totals[board.ship_fleet[ship], FUEL] += fuel


@subroutine
def _arrive(board: Board, rules: PackedRules, buffer: RoundBuffer) -> int:
    """Wreck the ships that share a cell, and list those that have not moved. Returns the length of the list."""
    arrivals, waiting, first_arrival, count = span(buffer.arrivals), span(buffer.waiting), buffer.first_arrival, 0
    size = board.size
    for ship in range(board.ship_count):
        fate = buffer.fate[ship]
        if fate >= BECAME_RELAY:
            continue
        waiting[count] = ship
        count += fate == WAITED
        cell = buffer.y[ship] * size + buffer.x[ship]
        earlier = arrivals[cell] - first_arrival
        arrivals[cell] = first_arrival + ship
        if earlier >= 0:
            _wreck(board, rules, buffer, ship)
            if buffer.fate[earlier] != WRECKED:
                _wreck(board, rules, buffer, earlier)
    return count


@subroutine
def _wreck(board: Board, rules: PackedRules, buffer: RoundBuffer, ship: int) -> None:
    x, y, fleet, cargo = buffer.x[ship], buffer.y[ship], board.ship_fleet[ship], board.ship_cargo[ship]
    buffer.fate[ship], buffer.spilled[ship] = WRECKED, cargo
    board.totals[fleet, WRECKS] += 1
    board.totals[fleet, SPILLED] += cargo
    if rules.port_salvage and board.port[y, x] != NOBODY:
        board.bank[board.port[y, x]] += cargo
        board.totals[board.port[y, x], SALVAGED] += cargo
    else:
        board.cells[y, x] += cargo
        board.lumen_left += cargo


@subroutine
def _mine(board: Board, rules: PackedRules, buffer: RoundBuffer, waiting_count: int) -> None:
    totals, all_mined = span(board.totals), 0
    for index in range(waiting_count):
        ship = buffer.waiting[index] & MAX_SHIPS - 1  # The mask shows the compiler that no index is negative.
        order = buffer.order[ship]
        if order != RELAY:
            buffer.fault[ship] = NO_FUEL * (order != WAIT)
        if buffer.fate[ship] == WRECKED:
            continue
        x, y, fleet, cargo = board.ship_x[ship], board.ship_y[ship], board.ship_fleet[ship], board.ship_cargo[ship]
        inspired = is_inspired(board, rules, ship)
        reciprocal = rules.by_inspired_mine_divisor if inspired else rules.by_mine_divisor
        lumen, room = board.cells[y, x], max(0, rules.hold - cargo)
        # Rounded up.
        mined = min(divide(max(0, lumen - 1), reciprocal) + (lumen > 0), room)
        bonus = min(int(rules.inspiration_bonus * mined), room - mined) * inspired
        board.cells[y, x] = lumen - mined
        board.ship_cargo[ship] = cargo + mined + bonus
        buffer.mined[ship], buffer.bonus[ship] = mined, bonus
        totals[fleet, MINED] += mined
        totals[fleet, BONUS] += bonus
        all_mined += mined
    board.lumen_left -= all_mined


@subroutine
def _ship_on(board: Board, buffer: RoundBuffer, x: int, y: int) -> int:
    """The ship that stands on the cell after the moves and wrecks, or NOBODY."""
    ship: int = span(buffer.arrivals)[y * board.size + x] - buffer.first_arrival
    return ship if ship >= 0 and buffer.fate[ship] != WRECKED else NOBODY


@subroutine
def _deliver(board: Board, buffer: RoundBuffer) -> None:
    """Port by port, because there are fewer of them than ships."""
    for fleet in range(board.fleets):
        _deliver_on(board, buffer, board.yard_x[fleet], board.yard_y[fleet], fleet)
    for relay in range(board.relay_count):
        x, y = board.relay_x[relay], board.relay_y[relay]
        _deliver_on(board, buffer, x, y, board.port[y, x] + 0)


@subroutine
def _deliver_on(board: Board, buffer: RoundBuffer, x: int, y: int, fleet: int) -> None:
    ship = _ship_on(board, buffer, x, y)
    if ship != NOBODY and board.ship_fleet[ship] == fleet:
        cargo = buffer.delivered[ship] = board.ship_cargo[ship]
        board.totals[fleet, DELIVERED] += cargo
        board.bank[fleet] += cargo
        board.ship_cargo[ship] = 0


@subroutine
def _build_ships(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    for fleet in range(board.fleets):
        buffer.build_fault[fleet], buffer.built_id[fleet], buffer.build_wrecked[fleet] = NO_FAULT, NOBODY, False
        if not buffer.build[fleet] or board.expelled[fleet]:
            continue
        occupant = _ship_on(board, buffer, board.yard_x[fleet], board.yard_y[fleet])
        if occupant != NOBODY and not rules.spawn_collisions:
            buffer.build_fault[fleet] = YARD_OCCUPIED
            continue
        if board.bank[fleet] < rules.ship_cost:
            buffer.build_fault[fleet] = TOO_DEAR
            continue
        board.bank[fleet] -= rules.ship_cost
        board.totals[fleet, SPENT] += rules.ship_cost
        board.totals[fleet, BUILT] += 1
        buffer.built_id[fleet] = board.next_ship
        board.next_ship += 1
        if occupant != NOBODY:
            buffer.build_wrecked[fleet] = True
            board.totals[fleet, WRECKS] += 1
            _wreck(board, rules, buffer, occupant)


@subroutine
def _update_ships(board: Board, buffer: RoundBuffer) -> None:
    """Keep the ships that are left, in their new places, and add the new ones."""
    kept = 0
    for ship in range(board.ship_count):
        board.ship_id[kept], board.ship_fleet[kept] = board.ship_id[ship], board.ship_fleet[ship]
        board.ship_x[kept], board.ship_y[kept] = buffer.x[ship], buffer.y[ship]
        board.ship_cargo[kept] = board.ship_cargo[ship]
        kept += buffer.fate[ship] < BECAME_RELAY
    board.ship_count = kept
    for fleet in range(board.fleets):
        if buffer.built_id[fleet] != NOBODY and not buffer.build_wrecked[fleet]:
            launch_ship(board, fleet, buffer.built_id[fleet])


@subroutine
def launch_ship(board: Board, fleet: int, ship_id: int) -> None:
    ship = board.ship_count
    board.ship_id[ship], board.ship_fleet[ship], board.ship_cargo[ship] = ship_id, fleet, 0
    board.ship_x[ship], board.ship_y[ship] = board.yard_x[fleet], board.yard_y[fleet]
    board.ship_count += 1


@subroutine
def _bloom(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    for cell in range(board.area):
        shortfall = board.start_cells[cell] - board.cells[cell]
        if shortfall > 0 and board.port[cell] == NOBODY:
            growth = divide(shortfall - 1, rules.by_bloom_divisor) + 1
            board.cells[cell] += growth
            buffer.bloom += growth
    board.lumen_left += buffer.bloom
