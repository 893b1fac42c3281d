"""When a ship turns home, and by which way."""

from spielleiter.lumen.bots.admiral.geometry import add_home, nearest_port
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import LAST_TRIP, MINING, MOVES, RETURNING, SLOTS, Chart, Log, Tuning
from spielleiter.lumen.engine.codes import NOBODY
from spielleiter.lumen.engine.layout import Board, PackedRules

_FAR = 1e30
_NEVER_BELOW = 0.3


@part
def measure_home(chart: Chart) -> None:
    for cell in range(chart.cells):
        chart.home_steps[cell] = _FAR
    for index in range(chart.port_count):
        port = chart.ports[index]
        if chart.port[port] == chart.fleet:
            add_home(chart, port)


@part
def chart_ways_home(board: Board, rules: PackedRules, tuning: Tuning, chart: Chart) -> None:
    """Outward from the ports, ring by ring: each cell's cost in time, fuel and danger by its cheapest neighbour."""
    toll, count = chart.spare, 0
    for cell in range(chart.cells):
        rivals, ship = chart.rival_force[cell], chart.ship_at[cell]
        danger = tuning.home_danger * rivals * rivals / (rivals + chart.own_force[cell] + 0.5)
        danger += tuning.home_blocked * (ship != NOBODY and board.ship_fleet[ship] != chart.fleet)
        fuel = chart.lumen[cell] / rules.fuel_divisor
        toll[cell] = tuning.home_step * chart.pace + fuel + danger * rules.hold
        chart.home_cost[cell] = _FAR
        if chart.home_steps[cell] == 0:
            chart.home_cost[cell] = 0
            chart.queue[count] = cell
            count += 1
    for index in range(chart.cells):
        cell = chart.queue[index]
        for move in range(1, MOVES):
            outer = chart.beside[cell, move]
            if chart.home_cost[outer] > _FAR / 2:
                chart.queue[count] = outer
                count += 1
            chart.home_cost[outer] = min(chart.home_cost[outer], chart.home_cost[cell] + toll[outer])


@part
def call_home(board: Board, rules: PackedRules, tuning: Tuning, log: Log, chart: Chart) -> None:
    """A ship turns home when it is full enough, or when it would otherwise miss its place in the last queue."""
    for member in range(chart.crew_count):
        chart.home_port[member] = nearest_port(chart, chart.fleet, chart.cell_of[chart.crew[member]])
    # With salvage, ships may crash into a port from all four sides at once.
    queue_rounds = tuning.queue_salvage if rules.port_salvage else tuning.queue
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        slot, cell, laden = board.ship_id[ship] % SLOTS, chart.cell_of[ship], board.ship_cargo[ship] / rules.hold
        steps = chart.home_steps[cell]
        # Ships that are farther out get the last places.
        behind = 0
        for other in range(chart.crew_count):
            farther = chart.home_steps[chart.cell_of[chart.crew[other]]] >= steps
            behind += farther and chart.home_port[other] == chart.home_port[member]
        full = tuning.full - tuning.full_near / max(1.0, steps)

        log.stalled[slot] += 1
        if log.errand[slot] == MINING or steps < log.closest[slot]:
            log.closest[slot], log.stalled[slot] = steps, 0
        if steps == 0 or laden == 0:
            log.errand[slot] = MINING
        elif chart.rounds_left <= steps + 1 + tuning.last_call + queue_rounds * behind:
            log.errand[slot] = LAST_TRIP
        elif log.errand[slot] == MINING and laden >= max(full, _NEVER_BELOW):
            log.errand[slot] = RETURNING
