"""When a ship turns home, and by which way."""

from spielleiter.lumen.bots.admiral.geometry import steps_between
from spielleiter.lumen.bots.admiral.parts import part
from spielleiter.lumen.bots.admiral.records import MOVES, SLOTS, Chart, Log, Tuning
from spielleiter.lumen.layout import Board, PackedRules

# What `log.homebound` says of a ship.
MINING, RETURNING, LAST_TRIP = range(3)
_FAR = 1e30


@part
def measure_home(chart: Chart) -> None:
    for cell in range(chart.cells):
        chart.home_steps[cell] = _FAR
    for index in range(chart.port_count):
        port = chart.ports[index]
        if chart.port[port] == chart.fleet:
            for cell in range(chart.cells):
                chart.home_steps[cell] = min(chart.home_steps[cell], steps_between(chart, cell, port))


@part
def chart_ways_home(rules: PackedRules, tuning: Tuning, chart: Chart) -> None:
    """Outward from the ports, ring by ring: each cell's cost in time, fuel and danger by its cheapest neighbour."""
    count = 0
    for cell in range(chart.cells):
        chart.home_cost[cell] = _FAR
        if chart.home_steps[cell] == 0:
            chart.home_cost[cell] = 0
            chart.queue[count] = cell
            count += 1
    step = tuning.home_step * chart.pace
    for index in range(chart.cells):
        cell = chart.queue[index]
        for move in range(1, MOVES):
            outer = chart.beside[cell, move]
            if chart.home_cost[outer] > _FAR / 2:
                chart.queue[count] = outer
                count += 1
            rivals = chart.rival_force[outer]
            danger = tuning.home_danger * rules.hold * rivals * rivals / (rivals + chart.own_force[outer] + 0.5)
            cost = chart.home_cost[cell] + step + chart.lumen[outer] / rules.fuel_divisor + danger
            chart.home_cost[outer] = min(chart.home_cost[outer], cost)


@part
def call_home(board: Board, rules: PackedRules, tuning: Tuning, log: Log, chart: Chart) -> None:
    ports = 0
    for index in range(chart.port_count):
        ports += chart.port[chart.ports[index]] == chart.fleet
    # With salvage, ships may crash into a port from all four sides at once.
    lanes = ports * (4 if rules.port_salvage else 1)
    for member in range(chart.crew_count):
        ship = chart.crew[member]
        slot, cargo = board.ship_id[ship] % SLOTS, board.ship_cargo[ship]
        steps = chart.home_steps[chart.cell_of[ship]]
        # Ships that are farther out get the last places in the queue.
        behind = 0
        for other in range(chart.crew_count):
            behind += chart.home_steps[chart.cell_of[chart.crew[other]]] >= steps
        full = (
            tuning.full - tuning.full_near / max(1.0, steps) - tuning.full_early * (board.turn < 80) * chart.wants_ship
        )
        if steps == 0 or cargo == 0:
            log.homebound[slot] = MINING
        elif chart.rounds_left <= steps + 1 + tuning.last_call + tuning.queue * behind / lanes:
            log.homebound[slot] = LAST_TRIP
        elif log.homebound[slot] != LAST_TRIP:
            if cargo >= max(full, 0.3) * rules.hold:
                log.homebound[slot] = RETURNING
            elif cargo < 0.3 * rules.hold:
                log.homebound[slot] = MINING
