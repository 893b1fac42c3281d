import pytest

from spielleiter.beerace.model.state import Account, Foundation, RacingSwarm
from spielleiter.core.errors import Refused
from spielleiter.core.events import Amendment
from tests.beerace.support import position

RACE = position({"Summsi": (3, 2), "Brummer": (5, 1)}, honey={"Anna": 4})


def amended(act, start=RACE, **values):
    return start.amended([Amendment(act, values)]).state


def test_the_game_master_books_to_a_player_and_to_the_foundation():
    account = amended("book", player="anna", honey=-4, kujambel=-30, points=2, reason="Regel 311").players["Anna"]
    assert (account.honey, account.kujambel, account.points) == (0, -30, 2)
    assert amended("book_foundation", kujambel=70, reason="Spende").foundation == Foundation(0, 70)


def test_a_new_player_votes_at_once_and_races_from_the_next_race():
    joining = [Amendment("add_player", {"player": "Zoe", "swarms": "Klee, Flotte Biene", "kujambel": 50})]
    state = RACE.advance({"Zoe": "Stimme Summsi: nein\nKlee: 3"}, joining)[0].state
    assert state.players["Zoe"] == Account(0, 50, 0, ("Klee", "Flotte Biene"))
    assert (state.last_votes["Summsi"], "Klee" in state.racing) == ({"Zoe": "no"}, False)


def test_a_removed_player_takes_their_swarms_out_of_the_race():
    state = amended("remove_player", player="Anna")
    assert ("Anna" in state.players, list(state.racing)) == (False, ["Brummer"])


def test_a_new_swarm_waits_for_the_next_race_unless_it_is_given_a_field():
    assert amended("add_swarm", player="Dora", swarm="Klee").racing == RACE.state.racing
    assert amended("add_swarm", player="Dora", swarm="Klee", field=2).racing["Klee"] == RacingSwarm(2)


def test_a_removed_swarm_leaves_its_owner_and_the_race():
    state = amended("remove_swarm", swarm="summsi")
    assert (state.players["Anna"].swarms, list(state.racing)) == (("Maja", "Willi"), ["Brummer"])


@pytest.mark.parametrize(
    ("act", "values", "named"),
    [
        ("book", {"player": "Anna", "honey": -5, "reason": "x"}, "honey of 'Anna' is -1"),
        ("book", {"player": "Anne", "honey": 1, "reason": "x"}, "did you mean Anna"),
        ("book", {"player": "Anna", "honey": 1, "reason": " "}, "needs a reason"),
        ("book", {"player": "Anna", "reason": "x"}, "changes nothing"),
        ("book_foundation", {"kujambel": -1, "reason": "x"}, "foundation's kujambel"),
        ("add_player", {"player": "ANNA"}, "already in the game"),
        ("add_player", {"player": "Zoe", "swarms": "Wabe"}, "'Wabe' appears twice"),
        ("add_swarm", {"player": "Dora", "swarm": "Klee", "field": 23}, "beyond the line"),
        ("add_swarm", {"start": position(), "player": "Dora", "swarm": "Klee", "field": 1}, "no race is running"),
        ("remove_swarm", {"swarm": "Hummel"}, "unknown swarm"),
        ("remove_player", {"start": position(swarms={"Anna": []}), "player": "Anna"}, "1 to 100 players"),
    ],
)
def test_an_impossible_act_is_refused_by_name(act, values, named):
    with pytest.raises(Refused, match=named):
        amended(act, **values)
