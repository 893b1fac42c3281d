"""Decides when a ship returns to a port, and by which path."""

from spielleiter.jit.compiler import subroutine
from spielleiter.lumen.bots.admiral.geometry import add_port_steps, nearest_port
from spielleiter.lumen.bots.admiral.records import LAST_TRIP, MINING, MOVES, RETURNING, SLOTS, Memory, Tuning, Workspace
from spielleiter.lumen.engine.codes import NOBODY
from spielleiter.lumen.engine.layout import Board, PackedRules

_FAR = 1e30
_MIN_RETURN_LOAD = 0.3


@subroutine
def compute_home_steps(work: Workspace) -> None:
    for cell in range(work.cells):
        work.home_steps[cell] = _FAR
    for index in range(work.port_count):
        port = work.ports[index]
        if work.port[port] == work.fleet:
            add_port_steps(work, port)


@subroutine
def compute_home_costs(board: Board, rules: PackedRules, tuning: Tuning, work: Workspace) -> None:
    """Outward from the ports, ring by ring: each cell's cost in time, fuel and danger by its cheapest neighbour."""
    step_cost, count = work.scratch, 0
    for cell in range(work.cells):
        rivals, ship = work.rival_force[cell], work.ship_at[cell]
        danger = tuning.home_danger * rivals * rivals / (rivals + work.own_force[cell] + 0.5)
        danger += tuning.home_blocked * (ship != NOBODY and board.ship_fleet[ship] != work.fleet)
        fuel = work.lumen[cell] / rules.fuel_divisor
        step_cost[cell] = tuning.home_step * work.pace + fuel + danger * rules.hold
        work.home_cost[cell] = _FAR
        if work.home_steps[cell] == 0:
            work.home_cost[cell] = 0
            work.queue[count] = cell
            count += 1
    for index in range(work.cells):
        cell = work.queue[index]
        for move in range(1, MOVES):
            outer = work.neighbour[cell, move]
            if work.home_cost[outer] > _FAR / 2:
                work.queue[count] = outer
                count += 1
            work.home_cost[outer] = min(work.home_cost[outer], work.home_cost[cell] + step_cost[outer])


@subroutine
def assign_tasks(board: Board, rules: PackedRules, tuning: Tuning, memory: Memory, work: Workspace) -> None:
    """A ship turns home when it is full enough, or when it would otherwise miss its place in the last queue."""
    for own_index in range(work.own_count):
        work.home_port[own_index] = nearest_port(work, work.fleet, work.cell_of[work.own_ships[own_index]])
    # With salvage, ships may crash into a port from all four sides at once.
    queue_rounds = tuning.queue_salvage if rules.port_salvage else tuning.queue
    for own_index in range(work.own_count):
        ship = work.own_ships[own_index]
        slot, cell, laden = board.ship_id[ship] % SLOTS, work.cell_of[ship], board.ship_cargo[ship] / rules.hold
        steps = work.home_steps[cell]
        # Ships that are farther out get the last places.
        behind = 0
        for other in range(work.own_count):
            farther = work.home_steps[work.cell_of[work.own_ships[other]]] >= steps
            behind += farther and work.home_port[other] == work.home_port[own_index]
        full = tuning.full - tuning.full_near / max(1.0, steps)

        memory.stalled[slot] += 1
        if memory.task[slot] == MINING or steps < memory.closest[slot]:
            memory.closest[slot], memory.stalled[slot] = steps, 0
        if steps == 0 or laden == 0:
            memory.task[slot] = MINING
        elif work.rounds_left <= steps + 1 + tuning.last_call + queue_rounds * behind:
            memory.task[slot] = LAST_TRIP
        elif memory.task[slot] == MINING and laden >= max(full, _MIN_RETURN_LOAD):
            memory.task[slot] = RETURNING
