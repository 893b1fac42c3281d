from random import Random

import pytest

from spielleiter.lumen.api import Cell, Direction, Fleet, Sea, Ship, Turn
from spielleiter.lumen.api.turn import GameContext
from spielleiter.lumen.game import GAME
from spielleiter.lumen.rules import CLASSIC, PROFILES
from spielleiter.match.bots import PythonBot, find_bot
from spielleiter.match.game_loop import NO_CLOCK, Match, MatchConfig
from tests.support import ROOT

FIRST_BOT = str(ROOT / "examples/first_bot.py")


def flat_sea(amount=0):
    return Sea([[amount] * 16 for _ in range(16)])


def turn_with(own, rivals=(), bank=0, amount=0):
    ships = [Ship(number, int(number >= len(own)), Cell(*cell), 0) for number, cell in enumerate([*own, *rivals])]
    fleets = [Fleet(0, bank, Cell(0, 0), [], ships[: len(own)]), Fleet(1, 0, Cell(8, 8), [], ships[len(own) :])]
    return Turn(GameContext(CLASSIC, flat_sea(amount), 0, {}, Random(0), print), 1, fleets)


def test_distances_and_neighbours_cross_the_edges():
    sea = flat_sea()
    assert sea.distance(Cell(0, 1), Cell(15, 14)) == 4
    assert set(sea.neighbours(Cell(0, 0))) == {(0, 15), (0, 1), (1, 0), (15, 0)}
    assert sea.directions(Cell(0, 1), Cell(15, 14)) == [Direction.NORTH, Direction.WEST]


@pytest.mark.parametrize("radius", [0, 2, 8, 11, 99])
def test_within_gives_each_near_cell_once(radius):
    sea, centre = flat_sea(), Cell(1, 14)
    assert sorted(sea.within(centre, radius)) == sorted(cell for cell in sea if sea.distance(cell, centre) <= radius)


def test_safe_moves_avoid_rivals_and_cells_that_own_ships_will_hold():
    turn = turn_with([(3, 3), (4, 3), (3, 5)], rivals=[(2, 3)])
    ship, _, third = turn.me.ships
    turn.move(third, Direction.NORTH)
    assert turn.safe_moves(ship) == [Direction.NORTH]


def test_a_ship_without_fuel_has_no_safe_move():
    turn = turn_with([(3, 3)], amount=10)
    assert turn.safe_moves(turn.me.ships[0]) == []


def test_ships_in_each_others_way_change_places():
    turn = turn_with([(3, 3), (4, 3)])
    assert [turn.steer(ship, Cell(x, 3)) for ship, x in zip(turn.me.ships, (6, 1), strict=True)] == [False, True]
    assert turn.reply() == "m 1 w m 0 e"


def test_builds_stay_within_the_budget():
    turn = turn_with([(3, 3), (4, 3)], bank=5500)
    assert [turn.build_relay(ship) for ship in turn.me.ships] == [True, False]
    assert [turn.build_ship(), turn.build_ship(), turn.budget, turn.reply()] == [True, False, 500, "c 0 g"]


def test_a_move_may_be_a_letter_and_a_wrong_one_changes_nothing():
    turn = turn_with([(3, 3), (5, 5), (7, 7)])
    for ship, letter in zip(turn.me.ships, "NwO", strict=True):
        turn.move(ship, letter)
    for wrong in ("R", "north", "", None):
        with pytest.raises(ValueError, match="valid: a Direction, N, S, E, W"):
            turn.move(turn.me.ships[0], wrong)
    assert turn.reply() == "m 0 n m 1 w"


def test_ordering_a_rivals_ship_is_an_error_in_the_bot():
    turn = turn_with([], rivals=[(2, 3)])
    with pytest.raises(ValueError, match="own ships"):
        turn.move(turn.rivals[0].ships[0], Direction.NORTH)


@pytest.mark.parametrize("profile", ["kobaltmeer", "halite3"])
def test_the_example_plays_the_same_game_in_a_child_process_and_under_a_debugger(profile):
    config = MatchConfig(GAME, profile, PROFILES.by_name(profile, {"turns": 100}), GAME.setup(2, 4, 24), NO_CLOCK)
    replays = []
    for inside in (False, True):
        bots = [PythonBot("first", FIRST_BOT, True, in_process=inside), find_bot(GAME, "idle")]
        with Match(config, bots, record=True) as match:
            result = match.run()
        assert (result.seats[0].failure, result.seats[0].statistics["ships_lost"]) == (None, 0)
        replays.append(match.replay())
    assert replays[0] == replays[1]
    remarks = [line for played in replays[0].rounds for line in played.remarks.get("0", [])]
    assert any(line.startswith("#note ") for line in remarks)
    assert any(line.startswith("building ship") for line in remarks)
