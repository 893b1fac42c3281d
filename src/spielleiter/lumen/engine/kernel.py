"""One round of Lumen: the only implementation of its rules. It walks the ships, and the cells only in a bloom.

Nothing here checks its input. Boards come from `maps` or `state_codec`, orders from `orders`, `batch` or the bots.
Ships keep their places and indices on the board until the round's end, because inspiration goes by the old places.
Moving and mining take 16 ships at a time, as `Lanes`; a set of ships is then a number with a bit for each.
"""

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.jit.intrinsics import BYTE_LANES, bytes_other_than, count_bits, lowest_bit, quotient
from spielleiter.jit.lanes import LANES, Lanes, compress, gather, load, quotients, scaled, smaller, store, total, where
from spielleiter.jit.spans import Span, span, stack_words
from spielleiter.lumen.engine.codes import (
    BECAME_RELAY,
    BONUS,
    BUILT,
    DELIVERED,
    EAST,
    FUEL,
    LOST,
    MINED,
    MOVED,
    NO_FAULT,
    NO_FUEL,
    NOBODY,
    NORTH,
    ON_PORT,
    RELAY,
    RELAYS,
    SALVAGED,
    SOUTH,
    SPENT,
    SPILLED,
    STILL_IN,
    TOO_DEAR,
    VANISHED,
    WAIT,
    WAITED,
    WEST,
    WRECKED,
    WRECKS,
    YARD_OCCUPIED,
)
from spielleiter.lumen.engine.ending import close_round
from spielleiter.lumen.engine.inspiration import CROWD_SETS, inspired_among, is_inspired, survey_crowd
from spielleiter.lumen.engine.layout import MAX_SHIPS, Board, PackedRules, RoundBuffer
from spielleiter.lumen.engine.ships import cell_of, ships_from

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
    crowd = stack_words(1, CROWD_SETS)
    survey_crowd(board, rules, crowd)
    _move(board, rules, buffer, crowd)
    _arrive(board, rules, buffer)
    _mine(board, rules, buffer, crowd)
    _add_to_totals(board, buffer)
    _deliver(board, buffer)
    _build_ships(board, rules, buffer)
    _update_ships(board, buffer)
    board.turn += 1
    if rules.bloom and board.turn % rules.bloom_every == 0:
        _bloom(board, rules, buffer)
    close_round(board, rules)


@compiled
def fuel_to_leave(board: Board, rules: PackedRules, ship: int) -> int:
    """What `_move` will charge, for bots and masks."""
    divisor = rules.fuel_divisor
    if rules.inspired_fuel_divisor != divisor and is_inspired(board, rules, ship):
        divisor = rules.inspired_fuel_divisor
    return quotient(board.cells[cell_of(board, ship)], divisor)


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
    relays = 0
    for first in range(0, board.ship_count, LANES):
        ships = ships_from(board, first)
        # The lanes past the last ship count as gone.
        store(span(buffer.fate), first, where(ships, WAITED, VANISHED))
        relays |= ships & (load(span(buffer.order), first) == RELAY)
    return relays != 0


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
def _move(board: Board, rules: PackedRules, buffer: RoundBuffer, crowd: Span) -> None:
    size = board.size
    for first in range(0, board.ship_count, LANES):
        order, fate = load(span(buffer.order), first), load(span(buffer.fate), first)
        x, y, cargo = load(board.ship_x, first), load(board.ship_y, first), load(board.ship_cargo, first)
        present = fate == WAITED
        lumen = gather(board.cells, y * size + x, present)
        inspired = 0
        if rules.inspired_fuel_divisor != rules.fuel_divisor:
            inspired = inspired_among(board, rules, crowd, first, present)
        fuel = quotients(lumen, where(inspired, rules.inspired_fuel_divisor, rules.fuel_divisor))
        ordered = present & (order > WAIT) & (order < RELAY)
        moves = ordered & (fuel <= cargo)
        order, fuel = where(moves, order, WAIT), where(moves, fuel, 0)
        x, y = _stepped(x, order == EAST, order == WEST, size), _stepped(y, order == SOUTH, order == NORTH, size)
        store(board.ship_cargo, first, cargo - fuel)
        store(span(buffer.x), first, x)
        store(span(buffer.y), first, y)
        store(span(buffer.cell), first, y * size + x)
        store(span(buffer.lumen), first, lumen)
        store(span(buffer.fuel), first, fuel)
        store(span(buffer.fate), first, where(moves, MOVED, fate))
        store(span(buffer.fault), first, where(ordered & ~moves, NO_FUEL, load(span(buffer.fault), first)))


@subroutine
def _stepped(coordinate: Lanes, up: int, down: int, size: int) -> Lanes:
    coordinate = where(up, coordinate + 1, where(down, coordinate - 1, coordinate))
    return where(coordinate < 0, size - 1, where(coordinate == size, 0, coordinate))


@subroutine
def _arrive(board: Board, rules: PackedRules, buffer: RoundBuffer) -> None:
    """Note each ship on its new cell, and wreck those that share one."""
    arrivals, first_arrival = span(buffer.arrivals), buffer.first_arrival
    for ship in range(board.ship_count):
        if buffer.fate[ship] >= BECAME_RELAY:
            continue
        cell = buffer.cell[ship]
        earlier = arrivals[cell] - first_arrival
        arrivals[cell] = first_arrival + ship
        if earlier >= 0:
            _wreck(board, rules, buffer, ship)
            if buffer.fate[earlier] != WRECKED:
                _wreck(board, rules, buffer, earlier)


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
def _mine(board: Board, rules: PackedRules, buffer: RoundBuffer, crowd: Span) -> None:
    for start in range(0, board.ship_count, BYTE_LANES):
        miners = ships_from(board, start) & ~bytes_other_than(span(buffer.fate), start, WAITED)
        inspired_miners = inspired_among(board, rules, crowd, start, miners)
        for first in range(start, min(board.ship_count, start + BYTE_LANES), LANES):
            inspired, cargo = inspired_miners >> first - start, load(board.ship_cargo, first)
            divisor = where(inspired, rules.inspired_mine_divisor, rules.mine_divisor)
            room = where(miners >> first - start & (cargo < rules.hold), rules.hold - cargo, 0)
            mined = smaller(quotients(load(span(buffer.lumen), first) + divisor - 1, divisor), room)
            bonus = where(inspired, smaller(scaled(mined, rules.inspiration_bonus), room - mined), 0)
            store(board.ship_cargo, first, cargo + mined + bonus)
            store(span(buffer.mined), first, mined)
            store(span(buffer.bonus), first, bonus)
        while miners:
            ship = start + lowest_bit(miners)
            miners &= miners - 1
            board.cells[span(buffer.cell)[ship]] -= span(buffer.mined)[ship]


@subroutine
def _add_to_totals(board: Board, buffer: RoundBuffer) -> None:
    """No ship's figure exceeds a hold, so the sums fit 32 bits."""
    for fleet in range(board.fleets):
        fuel = mined = bonus = where(0, 0, 0)
        for first in range(0, board.ship_count, LANES):
            own = load(board.ship_fleet, first) == fleet
            fuel = fuel + where(own, load(span(buffer.fuel), first), 0)
            mined = mined + where(own, load(span(buffer.mined), first), 0)
            bonus = bonus + where(own, load(span(buffer.bonus), first), 0)
        board.totals[fleet, FUEL] += total(fuel)
        board.totals[fleet, MINED] += total(mined)
        board.totals[fleet, BONUS] += total(bonus)
        board.lumen_left -= total(mined)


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
    for first in range(0, board.ship_count, LANES):
        left = load(span(buffer.fate), first) < BECAME_RELAY
        store(board.ship_id, kept, compress(load(board.ship_id, first), left))
        store(board.ship_fleet, kept, compress(load(board.ship_fleet, first), left))
        store(board.ship_x, kept, compress(load(span(buffer.x), first), left))
        store(board.ship_y, kept, compress(load(span(buffer.y), first), left))
        store(board.ship_cargo, kept, compress(load(board.ship_cargo, first), left))
        kept += count_bits(left)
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
            growth = quotient(shortfall + rules.bloom_divisor - 1, rules.bloom_divisor)
            board.cells[cell] += growth
            buffer.bloom += growth
    board.lumen_left += buffer.bloom
