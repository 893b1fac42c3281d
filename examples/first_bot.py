"""A first Lumen bot. Try it: ./start.sh play examples/first_bot.py miner"""

from spielleiter.lumen.api import Parameter, Turn

# `train` tunes what is declared here.
PARAMETERS = {"full": Parameter(0.8, low=0.3, high=1.0), "poor": Parameter(50, low=5, high=200)}


def play(turn: Turn) -> None:
    sea, homebound = turn.sea, turn.memory.setdefault("homebound", set())
    for ship in turn.me.ships:
        port = turn.nearest_port(ship.cell)
        last_call = turn.rounds_left < sea.distance(ship.cell, port) + 10
        if ship.cell == port:
            homebound.discard(ship.id)
        elif ship.cargo >= turn.parameters["full"] * turn.rules.hold or (last_call and ship.cargo):
            homebound.add(ship.id)

        if ship.id in homebound:
            turn.steer(ship, port)
        elif sea[ship.cell] < turn.parameters["poor"]:  # Otherwise it waits, and so mines.
            free = [cell for cell in sea.within(ship.cell, 4) if turn.is_free(cell)]
            goal = max(free, key=lambda cell: sea[cell] / (1 + sea.distance(ship.cell, cell)), default=ship.cell)
            turn.note(goal, f"goal of ship {ship.id}")
            turn.steer(ship, goal)

    if turn.number < turn.rounds_left and len(turn.me.ships) < 12 and turn.build_ship():
        turn.log("building ship number", len(turn.me.ships) + 1)
