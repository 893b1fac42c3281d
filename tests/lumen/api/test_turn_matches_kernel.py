"""`Turn` repeats three of the kernel's formulas in plain Python, so that bots start without Numba."""

from random import Random
from types import SimpleNamespace

import pytest

from spielleiter.lumen.api.session import BotSession
from spielleiter.lumen.engine.kernel import fuel_to_leave, relay_price
from spielleiter.lumen.engine.layout import packed
from spielleiter.lumen.game import GAME
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import PROFILES
from tests.lumen.seas import crowded_sea

ODD_RULES = {
    "inspiration": [True, True, False],
    "inspiration_radius": [0, 1, 3, 7, 8, 9, 16, 64],
    "inspiration_ships": [0, 1, 2, 5, 20],
    "fuel_divisor": [1, 3, 10, 1_000_000],
    "inspired_fuel_divisor": [None, 1, 7, 10, 50],
    "relay_credit": [True, False],
    "relay_cost": [0, 1, 600, 4000],
}


def turn_of(rules, profile, state, seat):
    """The `Turn` that a bot gets through the protocol."""
    turns, protocol = [], GAME.wire(rules, state, 0, profile)
    greeting = iter(protocol.greeting(seat).decode().splitlines())
    prompt = iter(protocol.prompts(state, [seat])[seat].decode().splitlines())
    BotSession(SimpleNamespace(play=turns.append), {}, greeting, print).answer(prompt)
    return turns[0]


@pytest.mark.parametrize("odd", [False, True])
@pytest.mark.parametrize("profile", PROFILES.named)
def test_fuel_inspiration_and_relay_price_are_the_kernels(profile, odd):
    random = Random(f"{profile} {odd}")
    for _ in range(25):
        changes = {name: random.choice(values) for name, values in ODD_RULES.items()} if odd else {}
        rules = PROFILES.by_name(profile, changes)
        position = crowded_sea(random, random.choice([1, 2, 4]), random.choice([16, 24, 64]))
        for fleet in position["fleets"]:
            fleet["ships"] = fleet["ships"][: random.choice([2, 6, 50])]
        state = GAME.read_state(rules, position)
        seat = random.choice(GAME.seats(state))
        turn = turn_of(rules, profile, state, seat)

        orders = {seat: Orders({ship.id: "N" for ship in turn.me.ships})}
        moved = GAME.resolve(rules, state, orders).outcomes()["fleets"][seat]["ships"]
        for ship in turn.me.ships:
            outcome = moved[str(ship.id)]
            assert turn.inspires(ship.cell) == outcome["inspired"]
            assert turn.can_move(ship) == (outcome["dropped"] is None)
            assert outcome.get("fuel", 0) == (turn.fuel(ship) if turn.can_move(ship) else 0)

        fitted = packed(rules, state.size)
        ships = {ship.id: ship for fleet in turn.fleets for ship in fleet.ships}
        for index, ship in enumerate(ships[record.id] for record in state.ships):
            assert turn.fuel(ship) == fuel_to_leave(state.header, fitted, index)
            assert turn.relay_price(ship) == relay_price(state.header, fitted, index)
