"""The paragraphs of the rule, in their order. `test_voting` has ¶4, ¶5, ¶7, ¶8 and ¶11 in full."""

import pytest

from spielleiter.beerace.game import GAME
from spielleiter.beerace.model.state import Foundation, RacingSwarm
from spielleiter.core.events import RuleChange
from tests.beerace.support import honey_balances, position, state_after, votes
from tests.support import assert_cases_hold, resolve


def test_the_reference_cases_hold():
    assert_cases_hold("bee-race.jsonl.gz", "bee-race-conditions.jsonl")


def test_1_race_follows_race_without_end():
    state = {"players": {"Anna": {"swarms": ["Summsi"]}}}
    states = resolve(game="bee-race", state=state, rules={"races": 1}, rounds=[{}] * 300)["states"]
    assert (states[-1]["races_done"], states[-1]["turn"], states[-1]["over"]) == (12, 300, False)


def test_2_whoever_owns_swarms_and_enters_none_starts_with_the_first():
    assert state_after(position(), Anna="Start: Brummer").racing == dict.fromkeys(
        ["Summsi", "Brummer", "Wabe"], RacingSwarm(1)
    )


def test_2_by_setting_nobody_is_entered_unasked():
    assert list(state_after(position(rules={"default_entry": "none"}), Anna="Start: Maja").racing) == ["Maja"]


@pytest.mark.parametrize(
    ("money", "rules", "entered", "left"),
    [
        (499, {}, ["Willi"], 499),
        (999, {}, ["Willi", "Summsi"], 499),
        (1000, {}, ["Willi", "Summsi", "Maja"], 0),
        (0, {"overdraft": True}, ["Willi", "Summsi", "Maja"], -1000),
        (100, {"free_swarms": 2, "entry_fee": 70}, ["Willi", "Summsi", "Maja"], 30),
    ],
)
def test_2_further_swarms_start_in_the_order_listed_while_the_money_lasts(money, rules, entered, left):
    state = state_after(position(kujambel={"Anna": money}, rules=rules), Anna="Start: Wabe, Willi, willi, Summsi, Maja")
    assert list(state.racing) == [*entered, "Brummer", "Wabe"]
    assert (state.players["Anna"].kujambel, state.pot) == (left, money - left)


def test_2_the_free_swarm_starts_even_for_a_debtor():
    assert "Maja" in state_after(position(kujambel={"Anna": -5}, debtors=["Anna"]), Anna="Start: Maja").racing


@pytest.mark.parametrize(("distance", "order"), [(0, None), (1, 1), (6, 6), (7, None), (-3, None)])
def test_3_a_move_order_is_1_to_6_fields(distance, order):
    assert state_after(position({"Summsi": (3, None)}), Anna=f"Summsi: {distance}").racing["Summsi"] == RacingSwarm(
        3, order
    )


def test_3_settings_change_the_distances_and_what_a_missing_order_gives():
    rules = {"min_distance": 2, "max_distance": 8, "missing_order": "shortest"}
    state = state_after(
        position({"Summsi": (3, None), "Wabe": (3, None)}, rules=rules), Anna="Summsi: 8", Cem="Wabe: 1"
    )
    assert state.pending() == {"Summsi": 8, "Wabe": 2}


def test_4_each_order_is_voted_on_by_itself_and_a_round_later():
    first, _ = position().advance({"Bodo": "Brummer: 4\nStimme Brummer: ja", "Cem": "Wabe: 2"})
    assert (first.state.racing["Brummer"], honey_balances(first.state)) == (RacingSwarm(1, 4), [0] * 5)
    racing = state_after(first, **votes(Brummer="yyynn", Wabe="ynnnn")).racing
    assert (racing["Brummer"], racing["Wabe"]) == (RacingSwarm(5), RacingSwarm(1))


def test_6_the_line_lies_before_field_24_after_the_first_round():
    assert position().advance({})[1].figures()["goal"] == 24


@pytest.mark.parametrize(
    ("field", "order", "wins"), [(15, 6, False), (16, 6, True), (21, None, False), (22, None, True)]
)
def test_6_a_swarm_wins_by_flying_over_the_line_or_by_the_line_passing_under_it(field, order, wins):
    assert position({"Summsi": (field, order)}).advance({})[1].winners == ["Summsi"] * wins


def test_6_all_swarms_beyond_the_line_win_however_far():
    assert position({"Summsi": (22, 6), "Wabe": (22, None), "Maja": (9, 1)}).advance({})[1].winners == [
        "Summsi",
        "Wabe",
    ]


def test_6_settings_change_the_track():
    start = position(rules={"fields": 12, "start_field": 3, "line_step": 3})
    goals = []
    while not start.state.races_done:
        start, resolution = start.advance({})
        goals.append(resolution.goal)
    assert (goals, resolution.fields["Wabe"]) == ([9, 6, 3], 3)


def test_6_a_new_line_step_does_not_work_backwards():
    start = position({"Summsi": (3, None)}, race_round=8)
    later, resolution = start.advance({}, [RuleChange({"line_step": 2})])
    assert resolution.goal == 25 - 8 - 2
    assert GAME.read_state(later.rules, GAME.write_state(later.state)) == later.state


def test_6_a_race_without_swarms_is_void_when_the_line_reaches_the_start_and_its_pot_stays():
    state = state_after(position(race_round=23, pot=500))
    assert (state.race_round, state.pot) == (0, 500)


@pytest.mark.parametrize(("setting", "received"), [("paid", 2 + 5), ("owed", 10)])
def test_8_who_lacks_jars_for_a_fine_pays_all_they_have(setting, received):
    start = position({"Brummer": (1, 5)}, honey={"Anna": 2, "Bodo": 6}, rules={"foundation_gets": setting})
    state = state_after(start, **votes(Brummer="yy---"))
    assert (honey_balances(state), state.foundation.honey) == ([0, 1, 0, 0, 0], received)


@pytest.mark.parametrize("racing", [{"Brummer": (1, 5), "Wabe": (1, 3)}, {"Wabe": (1, 3), "Brummer": (1, 5)}])
def test_9_gains_and_fines_are_netted_in_whatever_order_they_come(racing):
    state = state_after(position(racing, honey={"Bodo": 4}), **votes(Brummer="yyyyy", Wabe="yyynn"))
    assert (honey_balances(state), state.foundation.honey) == ([0, 2, 0, 0, 0], 3 + 5)


def test_9_and_10_every_order_of_the_last_round_is_paid_before_the_winner_doubles():
    start = position({"Summsi": (20, 4), "Wabe": (1, 3)}, honey={"Anna": 2}, pot=1000)
    state = state_after(start, **votes(Summsi="yyynn", Wabe="yyynn"))
    assert (honey_balances(state), state.players["Anna"].kujambel, state.pot) == ([10, 7, 4, 0, 0], 1000, 0)


@pytest.mark.parametrize(
    ("rules", "honey", "prizes", "foundation", "pot"),
    [
        ({}, [6, 2], [500, 500], 1, 0),
        ({"winner_honey": 2}, [9, 3], [500, 500], 1, 0),
        ({"bonus_per": "swarm"}, [9, 2], [500, 500], 1, 0),
        ({"pot_per": "swarm"}, [6, 2], [666, 333], 2, 0),
        ({"pot_remainder": "next_race"}, [6, 2], [500, 500], 0, 1),
    ],
)
def test_10_several_winners_share_the_pot(rules, honey, prizes, foundation, pot):
    racing = dict.fromkeys(["Summsi", "Maja", "Brummer"], (22, None))
    state = state_after(position(racing, honey={"Anna": 3, "Bodo": 1}, pot=1001, rules=rules))
    assert honey_balances(state)[:2] == honey
    assert [state.players[player].kujambel for player in ("Anna", "Bodo")] == prizes
    assert (state.foundation.kujambel, state.pot) == (foundation, pot)


def test_10_orders_of_the_last_round_lapse_and_the_next_round_opens_a_race():
    ended, resolution = position({"Summsi": (22, None)}).advance({"Anna": "Summsi: 3"})
    assert (ended.state.racing, resolution.outcomes()["orders"]["Summsi"]["lapsed"]) == ({}, True)
    racing = state_after(ended, Anna="Start: Maja\nMaja: 5\nSummsi: 2").racing
    assert (racing["Maja"], "Summsi" in racing) == (RacingSwarm(1, 5), False)


def test_11_a_player_who_sends_nothing_neither_breaks_unanimity_nor_pays():
    state = state_after(position({"Brummer": (1, 2)}, honey={"Anna": 5, "Bodo": 5}), **votes(Brummer="y-yyy"))
    assert (state.racing["Brummer"].field, honey_balances(state)[:2]) == (1, [3, 5])


def test_12_and_13_all_jars_are_converted_and_the_foundation_converts_last():
    start = position(honey={"Anna": 27, "Bodo": 31, "Cem": 19}, foundation={"honey": 4, "kujambel": 5})
    state = state_after(start, Anna="Umtausch: Kujambel", Bodo="Convert: points")
    assert [(a.honey, a.kujambel, a.points) for a in state.players.values()][:3] == [(0, 200, 0), (0, 0, 3), (0, 0, 1)]
    assert state.foundation == Foundation(0, 5 + 10 * (4 + 7 + 1 + 9))


def test_12_converted_jars_can_pay_a_fee_whichever_line_comes_first():
    assert state_after(position(honey={"Anna": 50}), Anna="Start: Summsi, Maja\nUmtausch: Kujambel").pot == 500


def test_12_and_13_settings_change_the_rates():
    rules = {"lot_jars": 4, "lot_points": 3, "lot_kujambel": 7, "foundation_rate": 2, "default_conversion": "kujambel"}
    state = state_after(position(honey={"Anna": 9, "Bodo": 8}, rules=rules), Bodo="Umtausch: Punkte")
    assert (state.players["Anna"].kujambel, state.players["Bodo"].points, state.foundation.kujambel) == (14, 6, 2)


def test_12_nothing_is_converted_or_entered_within_a_race():
    start = position({"Summsi": (3, None)}, honey={"Anna": 30})
    assert state_after(start, Anna="Umtausch: Kujambel\nStart: Maja") == state_after(start)


def test_outcomes_tell_each_author_their_faults():
    orders = {"Anna": "Sumsi: 3\nSummsi: wenn es regnet dann 4, sonst 5", "Bodo": "Hallo!\nBrummer: 7"}
    outcomes = position({"Summsi": (3, None), "Brummer": (3, None)}).advance(orders)[1].outcomes()
    assert {player: [f["line"] for f in told] for player, told in outcomes["faults"].items()} == {
        "Anna": [1, 2],
        "Bodo": [2],
    }
    assert outcomes["orders"]["Summsi"] == {"distance": 4, "basis": "unclear", "lapsed": False}
