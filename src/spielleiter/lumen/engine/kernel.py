"""One round of Lumen: the only implementation of its rules. It walks the ships, and the cells only in a bloom.

Nothing here checks its input. Boards come from `maps` or `state_codec`, orders from `orders`, `batch` or the bots.
"""

from spielleiter.jit.compiler import compiled
from spielleiter.jit.intrinsics import natural, quotient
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
from spielleiter.lumen.engine.layout import Board, Ledger, PackedRules

# Stands in `board.owner`, during a round, where several ships have arrived.
_PILE_UP = -2


@compiled
def play_round(board: Board, rules: PackedRules, ledger: Ledger) -> None:
    """Carry out the ledger's `order`, `build` and `expel`, and fill in the rest of it."""
    _open_round(board, ledger)
    if rules.strict_orders:
        _check_strictly(board, rules, ledger)
    _expel(board, ledger)
    _build_relays(board, rules, ledger)
    _move(board, rules, ledger)
    _wreck_mine_and_deliver(board, rules, ledger)
    _build_ships(board, rules, ledger)
    _strike_lost_ships(board, ledger)
    board.turn += 1
    if rules.bloom and board.turn % rules.bloom_every == 0:
        _bloom(board, rules, ledger)
    for fleet in range(board.fleets):
        for figure in range(FIGURE_COUNT):
            board.totals[fleet, figure] += ledger.figures[fleet, figure]
    close_round(board, rules)
    if rules.inspiration:
        mark_inspired(board, rules, ledger)


@compiled
def fuel_to_leave(board: Board, rules: PackedRules, ship: int) -> int:
    divisor = rules.inspired_fuel_divisor if board.ship_inspired[ship] else rules.fuel_divisor
    return quotient(board.cells[natural(board.ship_y[ship]), natural(board.ship_x[ship])], divisor)


@compiled
def relay_price(board: Board, rules: PackedRules, ship: int) -> int:
    credit = board.ship_cargo[ship] + board.cells[board.ship_y[ship], board.ship_x[ship]] if rules.relay_credit else 0
    return int(max(0, rules.relay_cost - credit))


@compiled
def wrapped(coordinate: int, size: int) -> int:
    """A coordinate that is at most one map off, brought back onto the torus."""
    return coordinate + size if coordinate < 0 else coordinate - size if coordinate >= size else coordinate


@compiled
def _open_round(board: Board, ledger: Ledger) -> None:
    ledger.bloom = 0
    for fleet in range(board.fleets):
        ledger.build_fault[fleet] = NO_FAULT
        ledger.built_id[fleet] = NOBODY
        ledger.build_wrecked[fleet] = False
        ledger.surplus[fleet] = 0
        for figure in range(FIGURE_COUNT):
            ledger.figures[fleet, figure] = 0
    for ship in range(board.ship_count):
        x, y = natural(board.ship_x[ship]), natural(board.ship_y[ship])
        board.owner[y, x] = NOBODY
        board.cargo[y, x] = 0
        board.inspired[y, x] = False
        ledger.x[ship], ledger.y[ship] = x, y
        ledger.fate[ship] = WAITED
        ledger.fault[ship] = NO_FAULT
        ledger.fuel[ship] = ledger.mined[ship] = ledger.bonus[ship] = ledger.delivered[ship] = ledger.spilled[ship] = 0


@compiled
def _check_strictly(board: Board, rules: PackedRules, ledger: Ledger) -> None:
    for fleet in range(board.fleets):
        if ledger.expel[fleet] != NO_FAULT or board.expelled[fleet]:
            continue
        bill = rules.ship_cost if ledger.build[fleet] else 0
        for ship in range(board.ship_count):
            if ledger.order[ship] == RELAY and board.ship_fleet[ship] == fleet:
                bill += relay_price(board, rules, ship)
                if board.port[board.ship_y[ship], board.ship_x[ship]] != NOBODY:
                    ledger.expel[fleet] = ON_PORT
        if bill > board.bank[fleet]:
            ledger.expel[fleet] = TOO_DEAR


@compiled
def _expel(board: Board, ledger: Ledger) -> None:
    for fleet in range(board.fleets):
        if ledger.expel[fleet] == NO_FAULT:
            continue
        board.expelled[fleet] = True
        if board.last_alive[fleet] == STILL_IN:
            board.last_alive[fleet] = board.turn
            board.exit_bank[fleet] = board.bank[fleet]
        ledger.figures[fleet, LOST] += board.bank[fleet]
        board.bank[fleet] = 0
        for ship in range(board.ship_count):
            if board.ship_fleet[ship] == fleet:
                ledger.fate[ship] = VANISHED
                ledger.figures[fleet, LOST] += board.ship_cargo[ship]


@compiled
def _build_relays(board: Board, rules: PackedRules, ledger: Ledger) -> None:
    for ship in range(board.ship_count):
        if ledger.order[ship] != RELAY or ledger.fate[ship] == VANISHED:
            continue
        x, y, fleet = board.ship_x[ship], board.ship_y[ship], board.ship_fleet[ship]
        price = relay_price(board, rules, ship)
        if board.port[y, x] != NOBODY:
            ledger.fault[ship] = ON_PORT
            continue
        if price > board.bank[fleet]:
            ledger.fault[ship] = TOO_DEAR
            continue
        cargo, cell = board.ship_cargo[ship], board.cells[y, x]
        board.bank[fleet] -= price
        # Held back, because a relay is paid only from the bank before the round.
        ledger.surplus[fleet] += max(0, cargo + cell - rules.relay_cost) if rules.relay_credit else cargo
        ledger.delivered[ship] = cargo
        ledger.figures[fleet, DELIVERED] += cargo
        ledger.figures[fleet, SALVAGED if rules.relay_credit else LOST] += cell
        ledger.figures[fleet, SPENT] += rules.relay_cost
        ledger.figures[fleet, RELAYS] += 1
        ledger.fate[ship] = BECAME_RELAY
        board.lumen_left -= cell
        board.cells[y, x] = 0
        board.port[y, x] = fleet
        board.relay_x[board.relay_count], board.relay_y[board.relay_count] = x, y
        board.relay_count += 1
    for fleet in range(board.fleets):
        board.bank[fleet] += ledger.surplus[fleet]


@compiled
def _move(board: Board, rules: PackedRules, ledger: Ledger) -> None:
    for ship in range(board.ship_count):
        if ledger.fate[ship] != WAITED:
            continue
        order, fleet = natural(ledger.order[ship]), natural(board.ship_fleet[ship])
        if WAIT < order < RELAY:
            fuel = fuel_to_leave(board, rules, ship)
            if fuel > board.ship_cargo[ship]:
                ledger.fault[ship] = NO_FUEL
            else:
                board.ship_cargo[ship] -= fuel
                ledger.fuel[ship] = fuel
                ledger.figures[fleet, FUEL] += fuel
                ledger.fate[ship] = MOVED
                ledger.x[ship] = wrapped(ledger.x[ship] + STEP_X[order], board.size)
                ledger.y[ship] = wrapped(ledger.y[ship] + STEP_Y[order], board.size)
        x, y = natural(ledger.x[ship]), natural(ledger.y[ship])
        board.owner[y, x] = fleet if board.owner[y, x] == NOBODY else _PILE_UP


@compiled
def _wreck_mine_and_deliver(board: Board, rules: PackedRules, ledger: Ledger) -> None:
    """Three steps of the rules in one pass: a ship that survives is alone on its cell, so they cannot interfere."""
    for ship in range(board.ship_count):
        if ledger.fate[ship] >= BECAME_RELAY:
            continue
        x, y, fleet = natural(ledger.x[ship]), natural(ledger.y[ship]), natural(board.ship_fleet[ship])
        if board.owner[y, x] != fleet:
            _wreck(board, rules, ledger, ship)
            continue
        if ledger.fate[ship] == WAITED:
            inspired = board.ship_inspired[ship]
            divisor = rules.inspired_mine_divisor if inspired else rules.mine_divisor
            room = max(0, rules.hold - board.ship_cargo[ship])
            mined = min(quotient(board.cells[y, x] + divisor - 1, divisor), room)
            bonus = min(int(rules.inspiration_bonus * mined), room - mined) if inspired else 0
            board.cells[y, x] -= mined
            board.lumen_left -= mined
            board.ship_cargo[ship] += mined + bonus
            ledger.mined[ship], ledger.bonus[ship] = mined, bonus
            ledger.figures[fleet, MINED] += mined
            ledger.figures[fleet, BONUS] += bonus
        if board.port[y, x] == fleet:
            ledger.delivered[ship] = board.ship_cargo[ship]
            ledger.figures[fleet, DELIVERED] += board.ship_cargo[ship]
            board.bank[fleet] += board.ship_cargo[ship]
            board.ship_cargo[ship] = 0


@compiled
def _wreck(board: Board, rules: PackedRules, ledger: Ledger, ship: int) -> None:
    x, y, fleet, cargo = ledger.x[ship], ledger.y[ship], board.ship_fleet[ship], board.ship_cargo[ship]
    board.owner[y, x] = NOBODY
    ledger.fate[ship] = WRECKED
    ledger.spilled[ship] = cargo
    ledger.figures[fleet, WRECKS] += 1
    ledger.figures[fleet, SPILLED] += cargo
    port = board.port[y, x]
    if rules.port_salvage and port != NOBODY:
        board.bank[port] += cargo
        ledger.figures[port, SALVAGED] += cargo
    else:
        board.cells[y, x] += cargo
        board.lumen_left += cargo


@compiled
def _build_ships(board: Board, rules: PackedRules, ledger: Ledger) -> None:
    for fleet in range(board.fleets):
        if not ledger.build[fleet] or board.expelled[fleet]:
            continue
        x, y = board.yard_x[fleet], board.yard_y[fleet]
        occupied = board.owner[y, x] != NOBODY
        if occupied and not rules.spawn_collisions:
            ledger.build_fault[fleet] = YARD_OCCUPIED
            continue
        if board.bank[fleet] < rules.ship_cost:
            ledger.build_fault[fleet] = TOO_DEAR
            continue
        board.bank[fleet] -= rules.ship_cost
        ledger.figures[fleet, SPENT] += rules.ship_cost
        ledger.figures[fleet, BUILT] += 1
        ledger.built_id[fleet] = board.next_ship
        ledger.build_wrecked[fleet] = occupied
        new = board.ship_count
        launch_ship(board, fleet)
        ledger.x[new], ledger.y[new], ledger.fate[new] = x, y, WAITED
        if occupied:
            for ship in range(board.ship_count):
                if ledger.x[ship] == x and ledger.y[ship] == y and ledger.fate[ship] < BECAME_RELAY:
                    _wreck(board, rules, ledger, ship)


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
def _strike_lost_ships(board: Board, ledger: Ledger) -> None:
    kept = 0
    for ship in range(board.ship_count):
        if ledger.fate[ship] < BECAME_RELAY:
            x, y = natural(ledger.x[ship]), natural(ledger.y[ship])
            board.ship_id[kept], board.ship_fleet[kept] = board.ship_id[ship], board.ship_fleet[ship]
            board.ship_x[kept], board.ship_y[kept] = x, y
            board.ship_cargo[kept] = board.cargo[y, x] = board.ship_cargo[ship]
            board.ship_inspired[kept] = False
            kept += 1
    board.ship_count = kept


@compiled
def _bloom(board: Board, rules: PackedRules, ledger: Ledger) -> None:
    for y in range(board.size):
        for x in range(board.size):
            shortfall = board.start_cells[y, x] - board.cells[y, x]
            if shortfall > 0 and board.port[y, x] == NOBODY:
                growth = quotient(shortfall + rules.bloom_divisor - 1, rules.bloom_divisor)
                board.cells[y, x] += growth
                ledger.bloom += growth
    board.lumen_left += ledger.bloom
