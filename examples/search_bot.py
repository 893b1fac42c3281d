"""A Lumen bot that searches. Try it: ./start.sh play examples/search_bot.py examples/first_bot.py

Each ship tries out short plans in the engine, "sail so far, then mine", and starts on the one that fills it most.
"""

from spielleiter.lumen.api import Ship, Turn

DEPTH = 8
PLANS = [""] + [letter * steps for letter in "NSEW" for steps in (1, 2, 3, 5)]


def cargo_after(turn: Turn, ship: Ship, plan: str) -> int:
    first, *rest = plan.ljust(DEPTH, "O")
    state = turn.what_if({ship: first})
    for letter in rest:
        if not state.over and any(one.id == ship.id for one in state.ships):
            state = state.after(turn.rules, {ship.id: letter})
    return next((one.cargo for one in state.ships if one.id == ship.id), -1)  # A wreck is worst.


def play(turn: Turn) -> None:
    homebound = turn.memory.setdefault("homebound", set())
    for ship in turn.me.ships:
        port = turn.nearest_port(ship.cell)
        if ship.cell == port:
            homebound.discard(ship.id)
        elif ship.cargo > 0.8 * turn.rules.hold or turn.rounds_left < turn.sea.distance(ship.cell, port) + 10:
            homebound.add(ship.id)
        if ship.id in homebound:
            turn.steer(ship, port)
        elif turn.sea[ship.cell] < 50:
            turn.move(ship, max(PLANS, key=lambda plan: cargo_after(turn, ship, plan))[:1] or "O")
    if turn.number < turn.rounds_left and len(turn.me.ships) < 12:
        turn.build_ship(count_deliveries=True)
