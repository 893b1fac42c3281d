"""One round of `admiral`, from the board to its orders."""

from typing import Any

import numpy as np

from spielleiter.jit.compiler import compiled, subroutine
from spielleiter.lumen.bots.admiral.auction import FORBIDDEN, VALUE_SCALE, Values, auction
from spielleiter.lumen.bots.admiral.cell_values import compute_forces, copy_board, rate_cells, set_pace
from spielleiter.lumen.bots.admiral.economy import choose_relay_builder, plan_relay, value_ships
from spielleiter.lumen.bots.admiral.forecast import forecast_moves, update_move_model
from spielleiter.lumen.bots.admiral.geometry import add_port_steps
from spielleiter.lumen.bots.admiral.inspiration import count_nearby_rivals
from spielleiter.lumen.bots.admiral.moves import rate_moves
from spielleiter.lumen.bots.admiral.records import (
    MOVES,
    NOWHERE,
    WORKSPACE_BYTES,
    Memory,
    Tuning,
    Workspace,
    workspace_at,
)
from spielleiter.lumen.bots.admiral.returning import assign_tasks, compute_home_costs, compute_home_steps
from spielleiter.lumen.bots.admiral.targets import rate_places, rate_ramming, rate_targets
from spielleiter.lumen.engine.codes import NOBODY, RELAY
from spielleiter.lumen.engine.kernel import relay_price
from spielleiter.lumen.engine.layout import CACHE_LINE, Board, PackedRules, RoundBuffer

# The auctions' least raises: targets may be a little off the best, moves hardly.
_TARGET_RAISE, _MOVE_RAISE = np.int64(VALUE_SCALE // 16), np.int64(1)
_YARD_PENALTY = 4 * VALUE_SCALE


@compiled
def order_fleet(
    board: Board, rules: PackedRules, buffer: RoundBuffer, fleet: int, tuning: Tuning, memory: Memory
) -> None:
    space = np.empty(WORKSPACE_BYTES + CACHE_LINE, np.uint8)
    work = workspace_at(space, CACHE_LINE - space.ctypes.data % CACHE_LINE)
    if not memory.initialised:
        memory.initialised, memory.site = True, NOWHERE

    copy_board(board, rules, tuning, fleet, work)
    count_nearby_rivals(board, rules, tuning, work)
    rate_cells(board, rules, tuning, work)
    compute_forces(board, rules, tuning, work)
    compute_home_steps(work)
    set_pace(rules, tuning, work)
    update_move_model(board, memory, work)
    forecast_moves(board, rules, memory, work)

    value_ships(board, rules, tuning, work)
    plan_relay(rules, tuning, memory, work)
    choose_relay_builder(board, rules, memory, work)
    # Miners steer as if a planned relay stood. Full ships do so only once the bank can pay for it.
    if work.relay_builder != NOBODY:
        add_port_steps(work, memory.site)
    compute_home_costs(board, rules, tuning, work)
    assign_tasks(board, rules, tuning, memory, work)
    if memory.site != NOWHERE:
        add_port_steps(work, memory.site)

    values = np.empty((work.own_count, work.cells), np.int32)
    rate_places(tuning, work)
    rate_targets(board, rules, tuning, memory, work, values)
    rate_ramming(board, rules, tuning, work, values)
    auction(work, values, _TARGET_RAISE)

    rate_moves(board, rules, tuning, memory, work, values)
    builds = _clear_yard(board, rules, memory, work, values)
    auction(work, values, _MOVE_RAISE)
    # The last step takes the array, or Numba would free it while the workspace is still in use.
    _write_orders(board, rules, buffer, memory, work, space, builds)


@subroutine
def _clear_yard(board: Board, rules: PackedRules, memory: Memory, work: Workspace, values: Values) -> bool:
    """Whether to build, with a planned relay's price set aside. If so, ships keep off the yard unless they must."""
    saving = 0.0
    if memory.site != NOWHERE:
        saving = max(0.0, rules.relay_cost - (work.lumen[memory.site] + rules.hold / 2) * rules.relay_credit)
    if not work.wants_ship or board.bank[work.fleet] < rules.ship_cost + saving:
        return False
    for own_index in range(work.own_count):
        if values[own_index, work.yard] != FORBIDDEN:
            values[own_index, work.yard] -= _YARD_PENALTY
    return True


@subroutine
def _write_orders(
    board: Board, rules: PackedRules, buffer: RoundBuffer, memory: Memory, work: Workspace, space: Any, builds: bool
) -> None:
    bank = board.bank[work.fleet]
    for own_index in range(work.own_count):
        ship = work.own_ships[own_index]
        origin = work.cell_of[ship]
        builds &= work.target[own_index] != work.yard
        for move in range(MOVES):
            if work.neighbour[origin, move] == work.target[own_index]:
                buffer.order[ship] = move
        if origin == memory.site and relay_price(board, rules, ship) <= bank:
            buffer.order[ship] = RELAY
            bank -= relay_price(board, rules, ship)
    buffer.build[work.fleet] = builds and bank >= rules.ship_cost
