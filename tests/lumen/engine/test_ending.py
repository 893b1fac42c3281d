import pytest

from tests.lumen.seas import BUILD, Round, fleet, sea
from tests.support import resolve


def test_the_highest_bank_wins_cargo_does_not_count_and_equals_share_a_rank():
    state = sea(fleet(bank=9), fleet((0, 3, 3, 500), bank=5), fleet(bank=9), fleet(bank=1), turn=399)
    assert Round(state).ranks == [1, 3, 1, 4]


@pytest.mark.parametrize(
    ("profile", "size", "turns"),
    [("kobaltmeer", 64, 300), ("classic", 16, 400), ("classic", 40, 425), ("halite3", 64, 500)],
)
def test_a_game_lasts_as_long_as_its_profile_says(profile, size, turns):
    ranks = [
        Round(sea(fleet((0, 3, 3)), size=size, turn=turn), profile=profile).ranks for turn in (turns - 2, turns - 1)
    ]
    assert ranks == [None, [1]]


def test_no_round_follows_the_last():
    assert "over" in resolve(game="lumen", state=sea(fleet(), turn=299), rounds=[{}, {}])["error"]


def test_tie_break_goes_back_to_the_last_banks_that_differed():
    state = sea(fleet((0, 1, 0, 5), bank=5), fleet(bank=10), turn=399)
    assert (Round(state, {0: "W"}).ranks, Round(state, {0: "W"}, tie_break=True).ranks) == ([1, 1], [2, 1])


def test_tie_break_ends_with_a_lot():
    assert Round(sea(fleet(lot=1), fleet(lot=2), turn=399), tie_break=True).ranks == [2, 1]


def test_a_broke_fleet_is_out_only_with_elimination():
    state = sea(fleet(bank=999), fleet((0, 3, 3)))
    assert (Round(state).ranks, Round(state, elimination=True).ranks) == (None, [2, 1])


def test_fleets_that_are_out_rank_behind_all_others_the_later_exit_first():
    early, late = ({"last_round_alive": turn, "bank": 900} for turn in (3, 7))
    state = sea(fleet(out=early), fleet((0, 3, 3)), fleet(out=late), fleet((1, 5, 5), bank=1), turn=399)
    assert Round(state, elimination=True).ranks == [4, 2, 3, 1]


@pytest.mark.parametrize(("cargo", "ranks"), [(0, [2, 1]), (1, None)])
def test_with_elimination_the_game_ends_when_map_and_holds_are_empty(cargo, ranks):
    state = sea(fleet((0, 3, 3, cargo)), fleet((1, 5, 5), bank=1), cells={(13, 14): 0})
    assert Round(state, elimination=True).ranks == ranks


@pytest.mark.parametrize(
    ("orders", "cause"), [({0: "R"} | BUILD, "too_dear"), ({2: "N"}, "not_own_ship"), ({1: "R"}, "on_port")]
)
def test_strict_orders_expel(orders, cause):
    state = sea(fleet((0, 3, 3, 50), (1, 0, 0), bank=4500, relays=[[5, 5]]), fleet((2, 9, 9)))
    played = Round(state, orders, strict_orders=True)
    assert (played.fleets[0]["expelled"], played.banks, list(played.ships)) == (cause, [0, 0], [2])
    assert (played.cell(3, 3), played.state["fleets"][0]["relays"]) == (0, [[5, 5]])


def test_lack_of_fuel_and_hitting_an_own_ship_are_legal_even_under_strict_orders():
    played = Round(sea(fleet((0, 3, 3), (1, 2, 3)), cells={(3, 3): 100}), {0: "E", 1: "E"}, strict_orders=True)
    assert "expelled" not in played.fleets[0]
    assert played.ships == {}


def test_the_ships_of_a_fleet_that_is_expelled_still_inspire_in_that_round():
    state = sea(fleet((0, 1, 1)), fleet((1, 1, 2), (2, 2, 1)), cells={(1, 1): 100})
    assert Round(state, {}, BUILD, strict_orders=True).ships == {0: (1, 1, 75)}
