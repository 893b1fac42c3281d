import pytest

from tests.lumen.seas import BUILD, Round, fleet, sea
from tests.support import assert_cases_hold


def test_the_reference_cases_hold():
    assert_cases_hold("lumen.jsonl.gz")


@pytest.mark.parametrize(("letter", "place"), [("N", (15, 15)), ("S", (15, 1)), ("E", (0, 0)), ("W", (14, 0))])
def test_ships_move_across_the_edges(letter, place):
    assert Round(sea(fleet((0, 15, 0))), {0: letter}).ships[0][:2] == place


@pytest.mark.parametrize("orders", [{}, {0: "O"}])
def test_a_waiting_ship_mines_a_quarter_rounded_up(orders):
    played = Round(sea(fleet((0, 3, 3)), cells={(3, 3): 101}), orders)
    assert (played.ships[0], played.cell(3, 3), played.figures["mined"]) == ((3, 3, 26), 75, [26])


def test_a_ship_mines_only_what_its_hold_takes():
    played = Round(sea(fleet((0, 3, 3, 490)), cells={(3, 3): 400}), profile="kobaltmeer")
    assert (played.ships[0], played.cell(3, 3)) == ((3, 3, 500), 390)


def test_fuel_is_a_tenth_of_the_cell_that_is_left_rounded_down():
    played = Round(sea(fleet((0, 3, 3, 10)), cells={(3, 3): 109, (4, 3): 900}), {0: "E"})
    assert (played.ships[0], played.figures["fuel"]) == ((4, 3, 0), [10])


def test_a_ship_that_cannot_pay_for_fuel_stays_and_mines():
    played = Round(sea(fleet((0, 3, 3, 9)), cells={(3, 3): 100}), {0: "E"})
    assert (played.ships[0], played.outcomes[0]["dropped"]) == ((3, 3, 34), "no_fuel")


def test_ships_on_one_cell_are_all_wrecked_and_leave_their_cargo_after_fuel():
    state = sea(fleet((0, 3, 3, 1000), (1, 4, 2, 1000)), fleet((2, 4, 3, 7)), cells={(3, 3): 100, (4, 3): 900})
    played = Round(state, {0: "E", 1: "S"})
    assert (played.ships, played.cell(4, 3), played.figures["wrecks"]) == ({}, 900 + 990 + 1000 + 7, [2, 1])


def test_ships_may_change_places():
    assert Round(sea(fleet((0, 3, 3)), fleet((1, 4, 3))), {0: "E"}, {1: "W"}).ships == {0: (4, 3, 0), 1: (3, 3, 0)}


@pytest.mark.parametrize(("salvage", "banks", "cell"), [(False, [0, 0], 120), (True, [120, 0], 0)])
def test_a_port_neither_protects_nor_falls(salvage, banks, cell):
    state = sea(fleet((0, 4, 5, 100), relays=[[5, 5]]), fleet((1, 6, 5, 20)))
    played = Round(state, {0: "E"}, {1: "W"}, port_salvage=salvage)
    assert (played.ships, played.banks, played.cell(5, 5)) == ({}, banks, cell)
    assert played.state["fleets"][0]["relays"] == [[5, 5]]


def test_cargo_is_delivered_at_own_ports_only():
    state = sea(fleet((0, 1, 0, 100), (1, 4, 5, 20), (2, 7, 8, 3), relays=[[5, 5]]), fleet())
    played = Round(state, {0: "W", 1: "E", 2: "E"})
    assert (played.banks, played.ships[2], played.figures["delivered"]) == ([120, 0], (8, 8, 3), [120, 0])


def test_what_is_mined_on_an_own_port_is_delivered_at_once():
    assert Round(sea(fleet((0, 0, 0)), cells={(0, 0): 100})).banks == [25]


def test_a_build_may_use_this_rounds_deliveries():
    played = Round(sea(fleet((0, 4, 5, 1), relays=[[5, 5]], bank=999), next_ship=7), {0: "E"} | BUILD)
    assert (played.banks, played.ships[7], played.state["next_ship"]) == ([0], (0, 0, 0), 8)


def test_a_new_ship_does_not_mine_in_its_first_round():
    assert Round(sea(fleet(bank=1000), cells={(0, 0): 100}), BUILD).cell(0, 0) == 100


def test_new_ships_are_numbered_by_seat():
    assert Round(sea(fleet(bank=1000), fleet(bank=1000)), BUILD, BUILD).ships == {0: (0, 0, 0), 1: (8, 8, 0)}


@pytest.mark.parametrize(("ships", "bank", "cause"), [([], 999, "too_dear"), ([(0, 0, 0)], 1000, "yard_occupied")])
def test_a_build_that_cannot_be_is_dropped(ships, bank, cause):
    played = Round(sea(fleet(*ships, bank=bank)), BUILD)
    assert (played.banks, played.fleets[0]["build"]) == ([bank], {"dropped": cause})


def test_with_spawn_collisions_a_build_wrecks_whoever_stands_on_the_yard():
    played = Round(sea(fleet(bank=1000), fleet((0, 0, 0, 50))), BUILD, spawn_collisions=True)
    assert (played.ships, played.banks, played.cell(0, 0), played.state["next_ship"]) == ({}, [0, 0], 50, 2)


def test_a_relay_uses_up_its_ship_and_its_cell_and_takes_deliveries_at_once():
    played = Round(sea(fleet((0, 3, 3, 70), (1, 2, 3, 5), bank=4000), cells={(3, 3): 500}), {0: "R", 1: "E"})
    assert (played.banks, played.cell(3, 3), played.ships) == ([75], 0, {1: (3, 3, 0)})
    assert played.state["fleets"][0]["relays"] == [[3, 3]]


def test_relays_are_paid_by_ascending_id_from_the_bank_before_the_round():
    state = sea(fleet((9, 3, 3), (4, 5, 5, 1000), (1, 1, 0, 1000), bank=7999))
    played = Round(state, {9: "R", 4: "R", 1: "W"})
    assert (played.state["fleets"][0]["relays"], played.outcomes[9]["dropped"]) == ([[5, 5]], "too_dear")


def test_no_relay_is_built_on_a_port():
    assert Round(sea(fleet((0, 8, 8), bank=4000), fleet()), {0: "R"}).outcomes[0]["dropped"] == "on_port"


@pytest.mark.parametrize(("cell", "bank"), [(2500, 500), (3600, 1600)])
def test_with_relay_credit_cargo_and_cell_pay_toward_the_price(cell, bank):
    state = sea(fleet((0, 3, 3, 1000), bank=1000), cells={(3, 3): cell})
    assert Round(state, {0: "R"}, relay_credit=True).banks == [bank]


def test_two_rivals_within_four_steps_inspire_even_if_they_then_leave():
    state = sea(fleet((0, 1, 1)), fleet((1, 13, 1)), fleet((2, 3, 15)), fleet(), cells={(1, 1): 100})
    played = Round(state, {}, {1: "W"}, {2: "N"})
    assert (played.ships[0], played.cell(1, 1), played.figures["bonus"][0]) == ((1, 1, 75), 75, 50)


@pytest.mark.parametrize(
    ("own", "rivals", "rules"),
    [
        ([], [(1, 12, 1), (2, 2, 1)], {}),
        ([(1, 1, 2)], [(2, 2, 1)], {}),
        ([], [(1, 1, 2), (2, 2, 1)], {"inspiration": False}),
    ],
)
def test_far_rivals_own_ships_and_the_switch_give_no_bonus(own, rivals, rules):
    assert Round(sea(fleet((0, 1, 1), *own), fleet(*rivals), cells={(1, 1): 100}), **rules).ships[0] == (1, 1, 25)


def test_the_bonus_stops_at_the_hold():
    played = Round(sea(fleet((0, 1, 1, 960)), fleet((1, 1, 2), (2, 2, 1)), cells={(1, 1): 100}))
    assert (played.ships[0], played.cell(1, 1), played.figures["bonus"]) == ((1, 1, 1000), 75, [15, 0])


@pytest.mark.parametrize(("turn", "bloom", "grown"), [(24, True, 11), (23, True, 0), (24, False, 0)])
def test_the_bloom_restores_a_tenth_every_25_rounds_but_not_on_ports(turn, bloom, grown):
    start = sea(cells={(3, 3): 101, (5, 5): 100, (6, 6): 100})["cells"]
    played = Round(sea(fleet(relays=[[5, 5]]), cells={(6, 6): 300}, turn=turn, start_cells=start), bloom=bloom)
    assert [played.cell(3, 3), played.cell(5, 5), played.cell(6, 6), played.figures["bloom"]] == [grown, 0, 300, grown]


def test_an_order_for_a_rivals_ship_is_ignored():
    played = Round(sea(fleet(), fleet((0, 3, 3))), {0: "N"})
    assert (played.ships[0], played.fleets[0]["ignored"]) == ((3, 3, 0), [{"ship": 0, "dropped": "not_own_ship"}])


def test_the_largest_cells_are_divided_exactly():
    played = Round(sea(fleet((0, 3, 3)), cells={(3, 3): 10**9}), hold=100_000, mine_divisor=999_999)
    assert played.ships[0] == (3, 3, 1001)
