"""`spielleiter bot`: a built-in bot behind the Halite III protocol."""

import random
import shlex

import pytest

from spielleiter.core.bots import Choice
from spielleiter.core.errors import Refused
from spielleiter.lumen.bots.external import replies
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import HALITE3, PROFILES
from spielleiter.match.bots import BuiltInBot, find_bot
from spielleiter.match.game_loop import NO_CLOCK, Match, MatchConfig, play_quickly
from spielleiter.match.parameters import save_trained
from tests.lumen.seas import fleet, sea
from tests.support import SPIELLEITER, spielleiter


def dialogue():
    """A greeting and one round."""
    state = GAME.read_state(HALITE3, sea(fleet((0, 1, 0, 1000), relays=[[5, 5]]), fleet((1, 9, 9))))
    wire = GAME.wire(HALITE3, state, 1, "halite3")
    return (wire.greeting("0") + wire.prompts(state, ["0"])["0"]).decode()


def answers(text):
    return list(replies(Choice("admiral"), "name", iter(text.splitlines())))


def assert_plays_alike(argument, profile, fleets):
    config = MatchConfig(GAME, profile, PROFILES.by_name(profile), GAME.setup(fleets, 3, 24), NO_CLOCK)
    rivals = [find_bot(GAME, "miner")] * (fleets - 1)
    inside = play_quickly(config, [*rivals, find_bot(GAME, argument)])
    with Match(config, [*rivals, find_bot(GAME, shlex.join([*SPIELLEITER, "bot", argument]))]) as match:
        outside = match.run()
    assert [(seat.score, seat.failure) for seat in outside.seats] == [(seat.score, None) for seat in inside.seats]


@pytest.mark.parametrize(("profile", "fleets"), [("kobaltmeer", 2), ("halite3", 4)])
def test_admiral_plays_the_same_game_from_outside(profile, fleets):
    assert_plays_alike("admiral", profile, fleets)


def test_a_trained_file_brings_its_parameters(tmp_path):
    save_trained(GAME, BuiltInBot("tuned", Choice("miner", {"full": 0.4})), tmp_path / "tuned.json")
    assert_plays_alike(str(tmp_path / "tuned.json"), "classic", 1)


def test_it_gives_its_name_and_orders_and_ends_with_its_input():
    run = spielleiter("bot", input="\ufeff" + dialogue().replace("\n", "\r\n") + "\n")
    assert (run.returncode, run.stdout) == (0, "admiral\nm 0 w\n")


@pytest.mark.parametrize(("bot", "cause"), [("admirl", "no such bot"), ("echo hello", "speaks the protocol itself")])
def test_other_bots_are_refused(bot, cause):
    run = spielleiter("bot", bot, input="")
    assert (run.returncode, run.stdout) == (1, "")
    assert cause in run.stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{", "hello {", "constants"),
        ("\n2 0\n", "\n2 2\n", "seat 2"),
        ("\n16 16\n", "\n16 15\n", "size"),
        ("\n0 1 0 1000\n", "\n0 1 0\n", "expected a ship"),
        ("\n0 1 0 1000\n", "\n0 99 0 1000\n", "off the board"),
        ("\n1 9 9 0\n", "\n1 1 0 0\n", "same cell"),
        ("\n1 9 9 0\n0\n", "\n1 9 9 0\n1\n-1 0 5\n", "off the board"),
        ("\n1 9 9 0\n0\n", "\n1 9 9 0\n", "ended before"),
    ],
)
def test_a_faulty_referee_is_told_the_cause(old, new, cause):
    assert old in dialogue()
    with pytest.raises(Refused, match=cause):
        answers(dialogue().replace(old, new))


def test_damaged_input_is_answered_or_refused():
    chance, lines = random.Random(1), dialogue().splitlines()
    refused = 0
    for _ in range(300):
        damaged = [line.split(" ") for line in lines]
        words = damaged[chance.choice([*range(5), *range(-8, 0)])]
        words[chance.randrange(len(words))] = chance.choice(["", "-1", "0", "3", "400", "1e9", "9" * 30, "x", "[]"])
        try:
            assert answers("\n".join(map(" ".join, damaged)))[0] == "name"
        except Refused:
            refused += 1
    assert 100 < refused < 300
