import pytest

from tests.support import resolve

ANNA = {"Anna": {"swarms": ["Summsi"]}}


@pytest.mark.parametrize(
    ("state", "named"),
    [
        ({}, "players"),
        ({"players": {f"P{n}": {} for n in range(101)}}, "1 to 100 players"),
        ({"players": {"Anna": {"swarms": [f"S{n}" for n in range(301)]}}}, "limit of 300"),
        ({"players": {"Anna": {"honey": -1}}}, "honey of 'Anna'"),
        ({"players": {"Anna": {"honey": 10**30}}}, "honey of 'Anna'"),
        ({"players": {"Anna": {"honey": "4"}}}, "player 'Anna'"),
        ({"players": {"Anna": {"honig": 4}}}, "honig"),
        ({"players": {"Anna": {"kujambel": -1}}}, "kujambel of 'Anna'"),
        ({"players": {"Anna": {}, "ANNA": {}}}, "'ANNA' cannot be told from 'Anna'"),
        ({"players": {" ": {}}}, "letter or a digit"),
        ({"players": {"A\nB": {}}}, "printable"),
        ({"players": {"A" * 81: {}}}, "80 characters"),
        ({"players": {**ANNA, "Bodo": {"swarms": ["Summsi"]}}}, "'Summsi' appears twice"),
        ({"players": {"Anna": {"swarms": ["Bär", "Baer"]}}}, "'Baer' cannot be told from 'Bär'"),
        ({"players": {"Anna": {"swarms": ["A: B"]}}}, "'A: B' could not be ordered"),
        ({"players": {"Anna": {"swarms": ["Start"]}}}, "keyword"),
        ({"players": ANNA, "pot": -5}, "pot"),
        ({"players": ANNA, "foundation": {"honey": -1}}, "foundation's honey"),
        ({"players": ANNA, "race_round": -1}, "race_round"),
        ({"players": ANNA, "race_round": 25}, "race_round 25"),
        ({"players": ANNA, "line_extra": 1}, "line_extra"),
        ({"players": ANNA, "race_round": 1, "racing": {"summsi": {"field": 1}}}, "is it 'Summsi'?"),
        ({"players": ANNA, "racing": {"Summsi": {"field": 1}}}, "race_round is 0"),
        ({"players": ANNA, "race_round": 1, "racing": {"Maja": {"field": 1}}}, "'Maja' has no owner"),
        ({"players": ANNA, "race_round": 1, "racing": {"Summsi": {}}}, "swarm 'Summsi'"),
        ({"players": ANNA, "race_round": 1, "racing": {"Summsi": {"field": 0}}}, "field of 'Summsi'"),
        ({"players": ANNA, "race_round": 1, "racing": {"Summsi": {"field": 26}}}, "field of 'Summsi'"),
        ({"players": ANNA, "race_round": 1, "racing": {"Summsi": {"field": 1, "order": 7}}}, "order of 'Summsi'"),
    ],
)
def test_an_impossible_state_is_refused_by_name(state, named):
    assert named in resolve(game="bee-race", state=state, rounds=[{}])["error"]


@pytest.mark.parametrize(
    ("rules", "named"), [({"min_distance": 7}, "min_distance"), ({"start_field": 25}, "start_field")]
)
def test_settings_that_do_not_go_together_are_refused(rules, named):
    assert named in resolve(game="bee-race", state={"players": ANNA}, rules=rules)["error"]


def test_a_written_debt_is_read_again_after_overdrafts_are_abolished():
    state = {"players": {"Anna": {"swarms": ["Summsi", "Maja"]}}}
    rounds = [{"Anna": ["Start: Summsi, Maja"]}]
    [in_debt] = resolve(game="bee-race", state=state, rules={"overdraft": True}, rounds=rounds)["states"]
    assert resolve(game="bee-race", state=in_debt, rounds=[{}])["states"][0]["players"]["Anna"]["kujambel"] == -500
