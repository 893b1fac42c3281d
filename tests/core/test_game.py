"""Checks every registered game against the contract of `Game` and `Postal`."""

import json

import msgspec
import pytest

from spielleiter.core.bots import Choice
from spielleiter.core.errors import Refused
from spielleiter.core.events import Expulsion
from spielleiter.core.position import Position
from spielleiter.core.postal import Played, Postal
from spielleiter.core.referee.verify import verify
from spielleiter.core.registry import game_names, load_game
from spielleiter.core.replay import Replay, decode_replay
from spielleiter.core.settings import as_values, from_values, settings_of
from spielleiter.core.text import LANGUAGES

ROUNDS = 12


@pytest.fixture(params=game_names())
def game(request):
    return load_game(request.param)


def json_round_trip(value):
    return json.loads(msgspec.json.encode(value))


def random_rounds(game, profile=None, seed=3):
    """Yield the position before each round of a game of random bots, and their orders."""
    rules = game.profiles.by_name(profile or game.bot_profile)
    state = game.start(rules, game.setup(len(game.default_bots), seed))
    position = Position(game, game.fitted(rules, state), state)
    bots = {seat: game.player(Choice("random"), position.rules, state, seat, seed) for seat in game.seats(state)}
    while position.rounds < ROUNDS and not position.is_over:
        orders = {
            seat: bots[seat].orders(position.state) for seat in game.seats_to_order(position.rules, position.state)
        }
        yield position, orders
        position, _ = position.advance(orders)


def test_a_round_changes_nothing_that_it_is_given_and_depends_on_nothing_else(game):
    for profile in game.profiles.named:
        for position, orders in random_rounds(game, profile):
            state = json_round_trip(game.write_state(position.state))
            written = json_round_trip({seat: game.write_orders(orders[seat]) for seat in reversed(orders)})
            after, resolution = position.advance(orders)
            assert json_round_trip(game.write_state(position.state)) == state
            twin = Position(game, position.rules, game.read_state(position.rules, state))
            twin_after, twin_resolution = twin.advance(twin.read_orders(written))
            assert game.digest(twin_after.state) == game.digest(after.state) != game.digest(position.state)
            assert json_round_trip(twin_resolution.outcomes()) == json_round_trip(resolution.outcomes())


def test_the_same_seed_gives_the_same_game(game):
    one, again, other = (
        [game.digest(position.state) for position, _ in random_rounds(game, seed=s)] for s in (1, 1, 2)
    )
    assert one == again != other


def test_a_round_needs_no_orders_and_an_expelled_seat_ranks_last(game):
    position, _ = next(random_rounds(game))
    seats = game.seats(position.state)
    standings = position.advance({}, [Expulsion(seats[0], "crash", "")])[0].standings()
    assert list(standings) == list(seats)
    assert standings[seats[0]].rank == len(seats)


def test_a_replay_verifies(game):
    replay = None
    for position, orders in random_rounds(game):
        replay = replay or Replay.begin(position, "profile", 3, {})
        after, resolution = position.advance(orders)
        replay.record(after, resolution, orders)
    replay.conclude(after)
    verify(decode_replay(msgspec.json.encode(replay), "the replay"))
    replay.rounds[-1].digest = "0"
    with pytest.raises(Refused, match="digest"):
        verify(replay)


@pytest.mark.parametrize("state", [None, [], {"unheard of": 1}])
def test_a_state_of_the_wrong_shape_is_refused(game, state):
    with pytest.raises(Refused):
        game.read_state(game.profiles.by_name(), state)


def test_every_profile_is_valid_and_every_setting_is_explained_in_both_languages(game):
    for rules in game.profiles.named.values():
        assert from_values(game.profiles.declaration, json_round_trip(as_values(rules))) == rules
    assert all(setting.help.en and setting.help.de for setting in settings_of(game.profiles.declaration).values())
    assert set(game.default_bots) <= set(game.bots)


@pytest.mark.parametrize("name", [name for name in game_names() if isinstance(load_game(name), Postal)])
def test_a_postal_game_reads_its_own_templates_reports_and_discloses_enough(name):
    game = load_game(name)
    for position, orders in random_rounds(game, game.profiles.default):
        rules, state, after = position.rules, position.state, position.advance(orders)[0].state
        played = Played(rules, state, orders, [], after)
        assert game.digest(position.advance(game.disclose(played))[0].state) == game.digest(after)
        for language in LANGUAGES:
            assert game.report(played, language).text
            for seat in orders:
                reading = game.read(rules, state, seat, game.order_template(rules, state, seat, language))
                assert [line.text for line in reading.lines if line.faults] == []
