"""One round of Lumen: the only implementation of its rules. It walks the ships, and the cells only in a bloom.

Nothing here checks its input. Boards come from `maps` or `state_codec`, orders from `orders`, `batch` or the bots.
"""

from spielleiter.jit.compiler import compiled
from spielleiter.jit.intrinsics import as_index, quotient
from spielleiter.lumen.engine.codes import (
    BECAME_RELAY,
    BONUS,
    BUILT,
    DELIVERED,
    FIGURE_COUNT,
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
    STEP_X,
    STEP_Y,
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
from spielleiter.lumen.engine.inspiration import mark_inspired
from spielleiter.lumen.engine.layout import Board, PackedRules, RoundBuffer

# Stands in `board.owner`, during a round, where several ships have arrived.
_PILE_UP = -2


@compiled
def play_round(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    """Carry out the round buffer's `order`, `build` and `expel`, and fill in the rest of it."""
    _open_round(board, buffer)
    if rules.strict_orders:
        _check_strictly(board, rules, buffer)
    _expel(board, buffer)
    _build_relays(board, rules, buffer)
    _move(board, rules, buffer)
    _wreck_mine_and_deliver(board, rules, buffer)
    _build_ships(board, rules, buffer)
    _strike_lost_ships(board, buffer)
    board.turn += 1
    if rules.bloom and board.turn % rules.bloom_every == 0:
        _bloom(board, rules, buffer)
    for fleet in range(board.fleets):
        for figure in range(FIGURE_COUNT):
            board.totals[fleet, figure] += buffer.figures[fleet, figure]
    close_round(board, rules)
    if rules.inspiration:
        mark_inspired(board, rules, buffer)


@compiled
def fuel_to_leave(board: Board, rules: PackedRules, ship: int) -> int:
    divisor = rules.inspired_fuel_divisor if board.ship_inspired[ship] else rules.fuel_divisor
    return quotient(board.cells[as_index(board.ship_y[ship]), as_index(board.ship_x[ship])], divisor)


@compiled
def relay_price(board: Board, rules: PackedRules, ship: int) -> int:
    credit = board.ship_cargo[ship] + board.cells[board.ship_y[ship], board.ship_x[ship]] if rules.relay_credit else 0
    return int(max(0, rules.relay_cost - credit))


@compiled
def wrapped(coordinate: int, size: int) -> int:
    """A coordinate that is at most one map off, brought back onto the torus."""
    return coordinate + size if coordinate < 0 else coordinate - size if coordinate >= size else coordinate


@compiled
def _open_round(board: Board, buffer: RoundBuffer) -> None:
    buffer.bloom = 0
    for fleet in range(board.fleets):
        buffer.build_fault[fleet] = NO_FAULT
        buffer.built_id[fleet] = NOBODY
        buffer.build_wrecked[fleet] = False
        buffer.surplus[fleet] = 0
        for figure in range(FIGURE_COUNT):
            buffer.figures[fleet, figure] = 0
    for ship in range(board.ship_count):
        x, y = as_index(board.ship_x[ship]), as_index(board.ship_y[ship])
        board.owner[y, x] = NOBODY
        board.cargo[y, x] = 0
        board.inspired[y, x] = False
        buffer.x[ship], buffer.y[ship] = x, y
        buffer.fate[ship] = WAITED
        buffer.fault[ship] = NO_FAULT
        buffer.fuel[ship] = buffer.mined[ship] = buffer.bonus[ship] = buffer.delivered[ship] = buffer.spilled[ship] = 0


@compiled
def _check_strictly(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    for fleet in range(board.fleets):
        if buffer.expel[fleet] != NO_FAULT or board.expelled[fleet]:
            continue
        bill = rules.ship_cost if buffer.build[fleet] else 0
        for ship in range(board.ship_count):
            if buffer.order[ship] == RELAY and board.ship_fleet[ship] == fleet:
                bill += relay_price(board, rules, ship)
                if board.port[board.ship_y[ship], board.ship_x[ship]] != NOBODY:
                    buffer.expel[fleet] = ON_PORT
        if bill > board.bank[fleet]:
            buffer.expel[fleet] = TOO_DEAR


@compiled
def _expel(board: Board, buffer: RoundBuffer) -> None:
    for fleet in range(board.fleets):
        if buffer.expel[fleet] == NO_FAULT:
            continue
        board.expelled[fleet] = True
        if board.last_alive[fleet] == STILL_IN:
            board.last_alive[fleet] = board.turn
            board.exit_bank[fleet] = board.bank[fleet]
        buffer.figures[fleet, LOST] += board.bank[fleet]
        board.bank[fleet] = 0
        for ship in range(board.ship_count):
            if board.ship_fleet[ship] == fleet:
                buffer.fate[ship] = VANISHED
                buffer.figures[fleet, LOST] += board.ship_cargo[ship]


@compiled
def _build_relays(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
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
        buffer.delivered[ship] = cargo
        buffer.figures[fleet, DELIVERED] += cargo
        buffer.figures[fleet, SALVAGED if rules.relay_credit else LOST] += cell
        buffer.figures[fleet, SPENT] += rules.relay_cost
        buffer.figures[fleet, RELAYS] += 1
        buffer.fate[ship] = BECAME_RELAY
        board.lumen_left -= cell
        board.cells[y, x] = 0
        board.port[y, x] = fleet
        board.relay_x[board.relay_count], board.relay_y[board.relay_count] = x, y
        board.relay_count += 1
    for fleet in range(board.fleets):
        board.bank[fleet] += buffer.surplus[fleet]


@compiled
def _move(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    for ship in range(board.ship_count):
        if buffer.fate[ship] != WAITED:
            continue
        order, fleet = as_index(buffer.order[ship]), as_index(board.ship_fleet[ship])
        if WAIT < order < RELAY:
            fuel = fuel_to_leave(board, rules, ship)
            if fuel > board.ship_cargo[ship]:
                buffer.fault[ship] = NO_FUEL
            else:
                board.ship_cargo[ship] -= fuel
                buffer.fuel[ship] = fuel
                buffer.figures[fleet, FUEL] += fuel
                buffer.fate[ship] = MOVED
                buffer.x[ship] = wrapped(buffer.x[ship] + STEP_X[order], board.size)
                buffer.y[ship] = wrapped(buffer.y[ship] + STEP_Y[order], board.size)
        x, y = as_index(buffer.x[ship]), as_index(buffer.y[ship])
        board.owner[y, x] = fleet if board.owner[y, x] == NOBODY else _PILE_UP


@compiled
def _wreck_mine_and_deliver(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    """Three steps of the rules in one pass: a ship that survives is alone on its cell, so they cannot interfere."""
    for ship in range(board.ship_count):
        if buffer.fate[ship] >= BECAME_RELAY:
            continue
        x, y, fleet = as_index(buffer.x[ship]), as_index(buffer.y[ship]), as_index(board.ship_fleet[ship])
        if board.owner[y, x] != fleet:
            _wreck(board, rules, buffer, ship)
            continue
        if buffer.fate[ship] == WAITED:
            inspired = board.ship_inspired[ship]
            divisor = rules.inspired_mine_divisor if inspired else rules.mine_divisor
            room = max(0, rules.hold - board.ship_cargo[ship])
            mined = min(quotient(board.cells[y, x] + divisor - 1, divisor), room)
            bonus = min(int(rules.inspiration_bonus * mined), room - mined) if inspired else 0
            board.cells[y, x] -= mined
            board.lumen_left -= mined
            board.ship_cargo[ship] += mined + bonus
            buffer.mined[ship], buffer.bonus[ship] = mined, bonus
            buffer.figures[fleet, MINED] += mined
            buffer.figures[fleet, BONUS] += bonus
        if board.port[y, x] == fleet:
            buffer.delivered[ship] = board.ship_cargo[ship]
            buffer.figures[fleet, DELIVERED] += board.ship_cargo[ship]
            board.bank[fleet] += board.ship_cargo[ship]
            board.ship_cargo[ship] = 0


@compiled
def _wreck(board: Board, rules: PackedRules, buffer: RoundBuffer, ship: int) -> None:
    x, y, fleet, cargo = buffer.x[ship], buffer.y[ship], board.ship_fleet[ship], board.ship_cargo[ship]
    board.owner[y, x] = NOBODY
    buffer.fate[ship] = WRECKED
    buffer.spilled[ship] = cargo
    buffer.figures[fleet, WRECKS] += 1
    buffer.figures[fleet, SPILLED] += cargo
    port = board.port[y, x]
    if rules.port_salvage and port != NOBODY:
        board.bank[port] += cargo
        buffer.figures[port, SALVAGED] += cargo
    else:
        board.cells[y, x] += cargo
        board.lumen_left += cargo


@compiled
def _build_ships(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    for fleet in range(board.fleets):
        if not buffer.build[fleet] or board.expelled[fleet]:
            continue
        x, y = board.yard_x[fleet], board.yard_y[fleet]
        occupied = board.owner[y, x] != NOBODY
        if occupied and not rules.spawn_collisions:
            buffer.build_fault[fleet] = YARD_OCCUPIED
            continue
        if board.bank[fleet] < rules.ship_cost:
            buffer.build_fault[fleet] = TOO_DEAR
            continue
        board.bank[fleet] -= rules.ship_cost
        buffer.figures[fleet, SPENT] += rules.ship_cost
        buffer.figures[fleet, BUILT] += 1
        buffer.built_id[fleet] = board.next_ship
        buffer.build_wrecked[fleet] = occupied
        new = board.ship_count
        launch_ship(board, fleet)
        buffer.x[new], buffer.y[new], buffer.fate[new] = x, y, WAITED
        if occupied:
            for ship in range(board.ship_count):
                if buffer.x[ship] == x and buffer.y[ship] == y and buffer.fate[ship] < BECAME_RELAY:
                    _wreck(board, rules, buffer, ship)


@compiled
def launch_ship(board: Board, fleet: int) -> None:
    ship, x, y = board.ship_count, board.yard_x[fleet], board.yard_y[fleet]
    board.ship_id[ship], board.ship_fleet[ship] = board.next_ship, fleet
    board.ship_x[ship], board.ship_y[ship] = x, y
    board.ship_cargo[ship] = 0
    board.owner[y, x] = fleet
    board.ship_count += 1
    board.next_ship += 1


@compiled
def _strike_lost_ships(board: Board, buffer: RoundBuffer) -> None:
    kept = 0
    for ship in range(board.ship_count):
        if buffer.fate[ship] < BECAME_RELAY:
            x, y = as_index(buffer.x[ship]), as_index(buffer.y[ship])
            board.ship_id[kept], board.ship_fleet[kept] = board.ship_id[ship], board.ship_fleet[ship]
            board.ship_x[kept], board.ship_y[kept] = x, y
            board.ship_cargo[kept] = board.cargo[y, x] = board.ship_cargo[ship]
            board.ship_inspired[kept] = False
            kept += 1
    board.ship_count = kept


@compiled
def _bloom(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    for y in range(board.size):
        for x in range(board.size):
            shortfall = board.start_cells[y, x] - board.cells[y, x]
            if shortfall > 0 and board.port[y, x] == NOBODY:
                growth = quotient(shortfall + rules.bloom_divisor - 1, rules.bloom_divisor)
                board.cells[y, x] += growth
                buffer.bloom += growth
    board.lumen_left += buffer.bloom
