"""Unrecorded games between external bots take a quicker way, which must give the very same game."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spielleiter.core.errors import UnreadableReply
from spielleiter.core.game import Setup
from spielleiter.lumen.game import GAME
from spielleiter.lumen.orders import Orders
from spielleiter.match.bots import find_bot
from spielleiter.match.game_loop import NO_CLOCK, Match, MatchConfig
from tests.league.support import plain_bot

# Its orders depend on every byte that it has been sent.
WANDERER = """
import random, sys, zlib
heard = 0
def input():
    global heard
    line = sys.stdin.readline()
    heard = zlib.crc32(line.encode(), heard)
    rows.append(line.split())
    return line
rows = []
"""
ORDERS = """lot = random.Random(heard)
    heads = [at for at, row in enumerate(rows) if len(row) == 4 and row[0] == str(seat)] if number > 1 else []
    own = [row[0] for row in rows[heads[0] + 1 :][: int(rows[heads[0]][1])]] if heads and seat == 0 else []
    reply = " ".join([f"m {ship} {lot.choice('nsewooo')}" for ship in own] + ["g"] * (number in (4, 9)))
    rows.clear()
    if (number, seat) == (12, 1): %s
"""


@pytest.mark.parametrize(
    ("profile", "slip", "failure"),
    [
        ("kobaltmeer", "pass", None),
        ("kobaltmeer", "reply = 'g g m 99 n'", None),
        ("kobaltmeer", "sys.exit(3)", (12, "crash")),
        ("halite3", "reply = 'hello'", (12, "garbage")),
        ("halite3", "reply = 'g'", (12, "illegal")),
    ],
)
def test_it_hands_over_to_the_usual_way_at_any_slip(tmp_path, profile, slip, failure):
    bot = find_bot(GAME, str(plain_bot(tmp_path / "bot.py", WANDERER, ORDERS % slip)))
    rules = GAME.profiles.by_name(profile, {"turns": 30, "start_bank": 2000, "ship_cost": 1000, "elimination": False})
    ends = []
    for record in (False, True):
        with Match(MatchConfig(GAME, profile, rules, Setup(2, 3, 16), NO_CLOCK), [bot, bot], record=record) as match:
            ends.append((match.run(), GAME.digest(match.position.state), list(map(len, match.seconds.values()))))
    assert ends[0] == ends[1]
    assert [seat.failure and (seat.failure.round, seat.failure.cause) for seat in ends[0][0].seats] == [None, failure]


WORDS = st.sampled_from(
    ["m 0 n", "m 2 e", "m1w", "m 3 s", "c 0", "c3", "g", " ", "\r", "\t", "m", "0", "-", "o", "é", "9" * 20]
)


@settings(max_examples=300)
@given(st.lists(st.lists(WORDS, max_size=4).map("".join), min_size=2, max_size=2))
def test_a_reply_is_either_declined_or_played_as_the_usual_way_plays_it(replies):
    rules = replace(GAME.profiles.by_name("classic"), initial_ships=1, start_bank=50_000)
    state = GAME.start(rules, Setup(2, 1, 16))
    state = GAME.resolve(rules, state, {seat: Orders({int(seat): "N"}, build=True) for seat in "01"}).state
    wire = GAME.wire(rules, state, 1, "classic")
    sprint, expected = wire.sprint(rules, state), state
    with contextlib.suppress(UnreadableReply):
        usual = GAME.resolve(
            rules, state, {seat: wire.read(reply.encode()) for seat, reply in zip("01", replies, strict=True)}
        )
        if not usual.ignored_orders and "\t" not in "".join(replies) and "-" not in "".join(replies):
            expected = usual.state
    assert sprint.play([reply.encode() for reply in replies]) == (expected is not state)
    assert GAME.digest(sprint.state()) == GAME.digest(expected)
