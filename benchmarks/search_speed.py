"""What searching costs inside a Python bot: python benchmarks/search_speed.py"""

import time
import timeit
from types import SimpleNamespace

from spielleiter.core.bots import Choice
from spielleiter.lumen import Batch
from spielleiter.lumen.api import Turn
from spielleiter.lumen.api.session import BotSession
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import CLASSIC


def turn_in_mid_game(rounds: int) -> Turn:
    start = state = GAME.start(CLASSIC, GAME.setup(2, 1))
    players = {seat: GAME.player(Choice("miner"), CLASSIC, start, seat, 1) for seat in "01"}
    for _ in range(rounds):
        state = GAME.resolve(CLASSIC, state, {seat: player.orders(state) for seat, player in players.items()}).state
    protocol, turns = GAME.wire(CLASSIC, start, 1, "classic"), []
    lines = iter((protocol.greeting("0") + protocol.prompts(state, ["0"])["0"]).decode().splitlines())
    BotSession(SimpleNamespace(play=turns.append), {}, lines, print).answer(lines)
    return turns[0]


def main() -> None:
    turn = turn_in_mid_game(150)
    state, ship = turn.state, turn.me.ships[0]
    every_ship = {one.id: "N" for one in state.ships}
    batch = Batch.from_state(state, turn.rules, games=64)

    def first_state() -> None:
        del turn.state
        assert turn.state == state

    def play_outs() -> None:
        batch.fill(state)
        batch.play_out(["miner", "miner"], rounds=30)

    print(f"32×32, classic, round {turn.number}, {len(state.ships)} ships; CPU time, best of 5")
    for name, action, number in [
        ("turn.state, once a round", first_state, 200),
        ("turn.what_if, one order", lambda: turn.what_if({ship: "N"}), 2000),
        ("turn.what_if, an order for every ship", lambda: turn.what_if(every_ship), 2000),
        ("64 play-outs of 30 rounds by miner", play_outs, 5),
    ]:
        action()
        seconds = min(timeit.repeat(action, timer=time.process_time, number=number, repeat=5)) / number
        print(f"{name:40}{seconds * 1e6:10,.0f} µs")


if __name__ == "__main__":
    main()
