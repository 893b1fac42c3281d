"""One round of `admiral`, from the board to its orders."""

from typing import Any

import numpy as np

from spielleiter.lumen.bots.admiral.auction import FORBIDDEN, TICKS, Values, auction
from spielleiter.lumen.bots.admiral.economy import count_site_as_home, plan_relay, value_ships
from spielleiter.lumen.bots.admiral.forecast import USUAL_HABITS, forecast_moves, learn_habits
from spielleiter.lumen.bots.admiral.homing import LAST_TRIP, call_home, chart_ways_home, measure_home
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import CHART, MOVES, NOWHERE, SLOTS, TRAITS, Chart, Log, Tuning
from spielleiter.lumen.bots.admiral.survey import copy_board, rate_cells, set_pace, weigh_forces
from spielleiter.lumen.bots.admiral.targets import rate_targets
from spielleiter.lumen.bots.admiral.traffic import rate_moves
from spielleiter.lumen.codes import NOBODY, RELAY
from spielleiter.lumen.compiler import compiled
from spielleiter.lumen.kernel import fuel_to_leave, relay_price
from spielleiter.lumen.layout import MAX_FLEETS, Board, Ledger, PackedRules


@part
def _open_log(log: Log) -> None:
    log.opened, log.site = True, NOWHERE
    for fleet in range(MAX_FLEETS):
        for trait in range(TRAITS):
            log.habits[fleet, trait] = USUAL_HABITS[trait]


@compiled
def command_fleet(board: Board, rules: PackedRules, ledger: Ledger, fleet: int, tuning: Tuning, log: Log) -> None:
    charts = np.empty(1, CHART)
    chart = charts[0]
    if not log.opened:
        _open_log(log)
    copy_board(board, rules, fleet, chart)
    rate_cells(board, rules, tuning, chart)
    weigh_forces(board, rules, tuning, chart)
    measure_home(chart)
    set_pace(rules, tuning, chart)
    learn_habits(board, log, chart)
    forecast_moves(board, rules, log, chart)

    value_ships(board, rules, tuning, chart)
    plan_relay(board, rules, tuning, log, chart)
    if chart.founder != NOBODY:
        count_site_as_home(log, chart)
    chart_ways_home(rules, tuning, chart)
    call_home(board, rules, tuning, log, chart)
    count_site_as_home(log, chart)

    values = np.empty((chart.crew_count, chart.cells), np.int32)
    rate_targets(board, rules, tuning, log, chart, values)
    auction(chart, values, np.int64(TICKS // 16))
    rate_moves(board, rules, tuning, log, chart, values)
    builds = _clear_yard(board, rules, log, chart, values)
    auction(chart, values, np.int64(1))
    # The last step takes the array, or Numba would free it while the chart is still in use.
    _write_orders(board, rules, ledger, log, charts, builds)


@part
def _clear_yard(board: Board, rules: PackedRules, log: Log, chart: Chart, values: Values) -> bool:
    """Whether to build. If so, ships keep off the yard unless they must."""
    saving = 0.0
    if log.site != NOWHERE:
        saving = rules.relay_cost - (chart.lumen[log.site] + rules.hold / 2) * rules.relay_credit
    if not chart.wants_ship or board.bank[chart.fleet] < rules.ship_cost + max(0.0, saving):
        return False
    yard = board.yard_y[chart.fleet] * chart.size + board.yard_x[chart.fleet]
    for member in range(chart.crew_count):
        if values[member, yard] != FORBIDDEN:
            values[member, yard] -= 4 * TICKS
    return True


@part
def _write_orders(board: Board, rules: PackedRules, ledger: Ledger, log: Log, charts: Any, builds: bool) -> None:
    chart = charts[0]
    bank = board.bank[chart.fleet]
    yard = board.yard_y[chart.fleet] * chart.size + board.yard_x[chart.fleet]
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        origin = chart.cell_of[ship]
        crashes = rules.port_salvage and log.homebound[board.ship_id[ship] % SLOTS] == LAST_TRIP
        crashes = crashes and board.ship_cargo[ship] >= fuel_to_leave(board, rules, ship) and chart.rounds_left <= 12
        builds &= chart.target[member] != yard
        for move in range(MOVES):
            cell = chart.beside[origin, move]
            if crashes and chart.port[cell] == chart.fleet:
                ledger.order[ship] = move
                builds = False
                break
            if cell == chart.target[member]:
                ledger.order[ship] = move
        if origin == log.site and relay_price(board, rules, ship) <= bank:
            ledger.order[ship] = RELAY
            bank -= relay_price(board, rules, ship)
    ledger.build[chart.fleet] = builds and bank >= rules.ship_cost
