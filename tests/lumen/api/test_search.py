import subprocess
from types import SimpleNamespace

import pytest

from spielleiter.core.bots import Choice
from spielleiter.lumen.api import Direction
from spielleiter.lumen.api.session import BotSession
from spielleiter.lumen.game import GAME
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import PROFILES
from spielleiter.match.bots import find_bot
from spielleiter.match.game_loop import NO_CLOCK, Clock, Match, MatchConfig
from spielleiter.match.sandbox import Sandbox
from tests.support import ROOT, SPIELLEITER, program


class Seat:
    """Seat 0's `Turn` for each state, through the protocol."""

    def __init__(self, profile, rules, start, seed=0):
        self.protocol, self.turns = GAME.wire(rules, start, seed, profile), []
        greeting = iter(self.protocol.greeting("0").decode().splitlines())
        self.session = BotSession(SimpleNamespace(play=self.turns.append), {}, greeting, print)

    def turn(self, state):
        self.session.answer(iter(self.protocol.prompts(state, ["0"])["0"].decode().splitlines()))
        return self.turns[-1]


@pytest.mark.parametrize("profile", PROFILES.named)
def test_the_state_and_the_what_if_are_the_referees(profile):
    rules = PROFILES.by_name(profile, {"turns": 90})
    state = GAME.start(rules, GAME.setup(4, 7, 24))
    seat = Seat(profile, rules, state, 7)
    players = {name: GAME.player(Choice("miner"), rules, state, name, 7) for name in "0123"}
    while not state.over:
        turn, orders = seat.turn(state), {name: player.orders(state) for name, player in players.items()}
        assert turn.state == state
        state = GAME.resolve(rules, state, orders).state
        letters = {ship: letter for given in orders.values() for ship, letter in given.ships.items()}
        assert turn.what_if(letters, [int(name) for name in orders if orders[name].build]) == state


def beside_a_relay(profile, cargo, **changes):
    """A ship west of its relay, on a cell that costs 10 to leave, and a bank that is 100 short of a ship."""
    rules = PROFILES.by_name(profile, changes)
    own = {"yard": [0, 0], "bank": rules.ship_cost - 100, "relays": [[5, 5]]}
    own["ships"] = [{"id": 0, "x": 4, "y": 5, "cargo": cargo}]
    rival = {"yard": [8, 8], "bank": 5000, "ships": [{"id": 1, "x": 6, "y": 5}]}
    cells = [[100 * (x == 4) for x in range(16)]] * 16
    state = GAME.read_state(rules, {"cells": cells, "fleets": [own, rival]})
    return rules, state, Seat(profile, rules, state)


def test_a_what_if_starts_from_the_orders_so_far_and_orders_nothing():
    _, state, seat = beside_a_relay("classic", 200)
    turn = seat.turn(state)
    ship, rival = turn.me.ships[0], turn.rivals[0].ships[0]
    turn.move(ship, "E")
    assert turn.what_if().banks[0] == 1090
    assert turn.what_if({ship: Direction.WAIT}).banks[0] == 900
    assert turn.what_if({rival: "w"}).ships == []
    assert turn.reply() == "m 0 e"


def test_a_past_turn_does_not_give_a_wrong_state():
    rules, state, seat = beside_a_relay("classic", 0)
    past = seat.turn(state)
    seat.turn(state.after(rules))
    with pytest.raises(ValueError, match="round 1 is past"):
        _ = past.state


@pytest.mark.parametrize("profile", PROFILES.named)
@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("cargo", [109, 110])
def test_deliveries_pay_for_a_ship_exactly_where_the_rules_allow_it(profile, strict, cargo):
    rules, state, seat = beside_a_relay(profile, cargo, strict_orders=strict)
    turn = seat.turn(state)
    turn.move(turn.me.ships[0], "E")
    built = GAME.resolve(rules, state, {"0": Orders({0: "E"}, build=True)}).figures()["built"][0]
    assert built == (cargo == 110 and not strict)
    assert [turn.build_ship(), turn.build_ship(count_deliveries=True)] == [False, built]
    assert turn.reply() == "m 0 e" + " g" * built


def played(path, clock=NO_CLOCK, sandbox=None, turns=4):
    rules = PROFILES.by_name(None, {"turns": turns})
    config = MatchConfig(GAME, "kobaltmeer", rules, GAME.setup(2, 1, 16), clock, sandbox)
    with Match(config, [find_bot(GAME, str(path)), find_bot(GAME, "idle")], record=True) as match:
        result = match.run().seats[0]
    assert result.failure is None, result.failure.stderr
    return result, [line for one in match.replay().rounds for line in one.remarks.get("0", [])]


def test_the_example_gathers_lumen():
    assert played(ROOT / "examples/search_bot.py", turns=100)[0].score > 2000


def test_a_bot_that_does_not_search_loads_no_engine(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import sys\ndef play(turn):\n    turn.build_ship()\n    print('numpy' in sys.modules)\n"
    )
    assert set(played(tmp_path / "bot.py")[1]) == {"False"}


def test_compiling_in_a_round_is_off_the_clock(tmp_path):
    source = f"import os\nos.environ['SPIELLEITER_CACHE'] = {str(tmp_path)!r}\n"
    (tmp_path / "bot.py").write_text(source + "def play(turn):\n    if turn.number == 3: print(turn.what_if().turn)\n")
    assert played(tmp_path / "bot.py", Clock(1.0, None))[1] == ["3"]
    assert list(tmp_path.glob("compiled/*/*"))


USES_EVERYTHING = """
import os
from numba.core import event
from spielleiter.lumen import Batch
from spielleiter.lumen.api import Turn

def play(turn):
    with event.install_recorder("numba:compile") as recorder:
        from spielleiter.lumen.learning import observe, observe_ships
        observe_ships(observe(turn))
        turn.what_if().ranks_now(turn.rules)
        for batch in Batch.from_state(turn.state, turn.rules, 4), Batch(4, 24, 2, "classic", threads=2):
            batch.step(batch.owner * 0, batch.bank > 0)
            batch.step_ships(batch.ship_x * 0, batch.bank > 0)
            batch.play_out(["admiral", "random"], 3)
            batch.fill(batch.get_state(0))
            batch.reset()
    names = {one.data["dispatcher"].py_func for _, one in recorder.buffer}
    print(*(name.__name__ for name in names if "spielleiter" in name.__module__), end="")
    assert not os.access(os.environ["SPIELLEITER_CACHE"] + "/compiled", os.W_OK)
"""


def test_nothing_compiles_in_the_sandbox(tmp_path):
    program("bwrap")
    (tmp_path / "bot.py").write_text(USES_EVERYTHING)
    assert played(tmp_path / "bot.py", sandbox=Sandbox(), turns=1)[1] == []


def test_under_another_referee_a_bot_loads_the_engine_first_and_never_waits_for_its_log(tmp_path):
    (tmp_path / "thinking.py").write_text("def think(turn): return turn.what_if()\n")
    (tmp_path / "bot.py").write_text(
        "import sys, thinking\ndef play(turn):\n    assert 'numba' in sys.modules\n    print('x' * 500_000)\n"
        "    turn.move(turn.me.ships[0], 'N')\n"
    )
    _, state, seat = beside_a_relay("halite3", 0)
    lines = seat.protocol.greeting("0") + seat.protocol.prompts(state, ["0"])["0"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*SPIELLEITER, "bot", tmp_path / "bot.py"], **pipes) as bot:
        bot.stdin.write(lines)
        bot.stdin.close()
        assert (bot.wait(600), bot.stdout.read()) == (0, b"bot\nm 0 n\n")
