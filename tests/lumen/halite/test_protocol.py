import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spielleiter.core.errors import UnreadableReply
from spielleiter.lumen.game import GAME
from spielleiter.lumen.halite.constants import DEFAULTS, constants_for, rules_from
from spielleiter.lumen.orders import Orders
from spielleiter.lumen.rules import HALITE3, PROFILES
from tests.lumen.seas import fleet, sea


def opening():
    fleets = fleet((7, 3, 4, 100), bank=10**18), fleet((2, 15, 0), (10, 1, 1), relays=[[5, 6]])
    state = GAME.read_state(HALITE3, sea(*fleets, cells={(3, 4): 1000}))
    return state, GAME.wire(HALITE3, state, 42, "halite3")


def test_the_greeting_gives_constants_seats_and_the_map():
    constants, *lines = opening()[1].greeting("1").decode().splitlines()
    assert set(json.loads(constants)) == {*DEFAULTS, "game_seed", "map_width", "map_height"}
    assert lines[:4] == ["2 1", "0 0 0", "1 8 8", "16 16"]
    assert (len(lines), lines[4 + 4].split()[3]) == (20, "1000")


def test_a_prompt_gives_the_fleets_and_the_cells_that_changed():
    state, wire = opening()
    rival = "1 2 1 0\n2 15 0 0\n10 1 1 0\n0 5 6\n"
    assert wire.prompts(state, ["0"])["0"].decode() == f"1\n0 1 0 {10**18}\n7 3 4 100\n{rival}0\n"
    later = GAME.resolve(HALITE3, state, {}).state
    assert wire.prompts(later, ["1"])["1"].decode() == f"2\n0 1 0 {10**18}\n7 3 4 350\n{rival}1\n3 4 750\n"


@pytest.mark.parametrize("profile", PROFILES.named)
def test_the_constants_carry_the_whole_profile_and_survive_naive_splitting(profile):
    rules = PROFILES.by_name(profile, {"turns": 77, "inspired_mine_divisor": 3, "inspired_fuel_divisor": 5})
    constants = constants_for(rules, 32, "my rules, v2.toml")
    assert rules_from(constants) == rules
    assert not set(" ,:") & set(constants["PROFILE"])


@pytest.mark.parametrize(
    ("reply", "orders"),
    [
        (b"", Orders()),
        (b" m 0 n  c 12 g \r", Orders({0: "N", 12: "R"}, True)),
        (b"m0ngm1o", Orders({0: "N", 1: "O"}, True)),
        (b"m 0 n m 0 s g g", Orders({0: "N"}, True, [0, None])),
    ],
)
def test_replies_are_read(reply, orders):
    assert opening()[1].read(reply) == orders


@pytest.mark.parametrize("reply", [b"hello", b"m 0", b"m 0 x", b"m n", b"c", b"\xff", b"m " + b"9" * 5000 + b" n"])
def test_garbage_is_unreadable(reply):
    with pytest.raises(UnreadableReply, match="valid: m <id>"):
        opening()[1].read(reply)


@given(st.text("mcgnsewo 0179-+\t\0é", max_size=30))
def test_any_reply_is_unreadable_or_can_be_played(text):
    state, wire = opening()
    try:
        orders = wire.read(text.encode())
    except UnreadableReply:
        return
    assert GAME.resolve(HALITE3, state, {"0": orders}).state.turn == 1
