"""One round of `admiral`, from the board to its orders."""

from typing import Any

import numpy as np

from spielleiter.jit.compiler import compiled
from spielleiter.lumen.bots.admiral.auction import FORBIDDEN, TICKS, Values, auction
from spielleiter.lumen.bots.admiral.economy import choose_founder, plan_relay, value_ships
from spielleiter.lumen.bots.admiral.forecast import forecast_moves, learn_habits
from spielleiter.lumen.bots.admiral.geometry import add_home
from spielleiter.lumen.bots.admiral.homing import call_home, chart_ways_home, measure_home
from spielleiter.lumen.bots.admiral.inspiring import count_inspirers
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import CHART, MOVES, NOWHERE, Chart, Log, Tuning
from spielleiter.lumen.bots.admiral.survey import copy_board, rate_cells, set_pace, weigh_forces
from spielleiter.lumen.bots.admiral.targets import rate_places, rate_prey, rate_targets
from spielleiter.lumen.bots.admiral.traffic import rate_moves
from spielleiter.lumen.engine.codes import NOBODY, RELAY
from spielleiter.lumen.engine.kernel import relay_price
from spielleiter.lumen.engine.layout import Board, Ledger, PackedRules

# The auctions' least raises: targets may be a little off the best, moves hardly.
_ROUGHLY, _CLOSELY = np.int64(TICKS // 16), np.int64(1)
_KEEP_OFF = 4 * TICKS


@compiled
def command_fleet(board: Board, rules: PackedRules, ledger: Ledger, fleet: int, tuning: Tuning, log: Log) -> None:
    charts = np.empty(1, CHART)
    chart = charts[0]
    if not log.opened:
        log.opened, log.site = True, NOWHERE

    copy_board(board, rules, tuning, fleet, chart)
    count_inspirers(board, rules, tuning, chart)
    rate_cells(board, rules, tuning, chart)
    weigh_forces(board, rules, tuning, chart)
    measure_home(chart)
    set_pace(rules, tuning, chart)
    learn_habits(board, log, chart)
    forecast_moves(board, rules, log, chart)

    value_ships(board, rules, tuning, chart)
    plan_relay(rules, tuning, log, chart)
    choose_founder(board, rules, log, chart)
    # Miners steer as if a planned relay stood. Full ships do so only once the bank can pay for it.
    if chart.founder != NOBODY:
        add_home(chart, log.site)
    chart_ways_home(board, rules, tuning, chart)
    call_home(board, rules, tuning, log, chart)
    if log.site != NOWHERE:
        add_home(chart, log.site)

    values = np.empty((chart.crew_count, chart.cells), np.int32)
    rate_places(tuning, chart)
    rate_targets(board, rules, tuning, log, chart, values)
    rate_prey(board, rules, tuning, chart, values)
    auction(chart, values, _ROUGHLY)

    rate_moves(board, rules, tuning, log, chart, values)
    builds = _clear_yard(board, rules, log, chart, values)
    auction(chart, values, _CLOSELY)
    # The last step takes the array, or Numba would free it while the chart is still in use.
    _write_orders(board, rules, ledger, log, charts, builds)


@part
def _clear_yard(board: Board, rules: PackedRules, log: Log, chart: Chart, values: Values) -> bool:
    """Whether to build, with a planned relay's price set aside. If so, ships keep off the yard unless they must."""
    saving = 0.0
    if log.site != NOWHERE:
        saving = max(0.0, rules.relay_cost - (chart.lumen[log.site] + rules.hold / 2) * rules.relay_credit)
    if not chart.wants_ship or board.bank[chart.fleet] < rules.ship_cost + saving:
        return False
    for member in range(chart.crew_count):
        if values[member, chart.yard] != FORBIDDEN:
            values[member, chart.yard] -= _KEEP_OFF
    return True


@part
def _write_orders(board: Board, rules: PackedRules, ledger: Ledger, log: Log, charts: Any, builds: bool) -> None:
    chart = charts[0]
    bank = board.bank[chart.fleet]
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        origin = chart.cell_of[ship]
        builds &= chart.target[member] != chart.yard
        for move in range(MOVES):
            if chart.beside[origin, move] == chart.target[member]:
                ledger.order[ship] = move
        if origin == log.site and relay_price(board, rules, ship) <= bank:
            ledger.order[ship] = RELAY
            bank -= relay_price(board, rules, ship)
    ledger.build[chart.fleet] = builds and bank >= rules.ship_cost
