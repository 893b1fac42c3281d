from itertools import product

import pytest

from tests.beerace.support import honey_balances, position, state_after, votes

DISTANCE, STOCK = 3, 10


def expected_result(cast, owner):
    """Whether the swarm flies, and what each voter gets, worked out as the German rule words it."""
    in_favour = [voter for voter, vote in cast.items() if vote == "ja"]
    others = [voter for voter in cast if voter not in in_favour]
    flies = len(in_favour) > len(cast) / 2  # ¶4
    if not in_favour:  # ¶5
        flies = True
    elif not others:  # ¶5, ¶8
        return False, dict.fromkeys(in_favour, -DISTANCE)
    flown = DISTANCE if flies else 0
    if in_favour and len(others) == 1 and others != [owner]:  # ¶8
        return flies, {voter: 2 * flown for voter in others if cast[voter] == "nein"}
    return flies, {voter: flown for voter in in_favour if voter != owner}  # ¶7


@pytest.mark.parametrize("owner", ["P0", "Absent"])
@pytest.mark.parametrize("voters", range(7))
def test_every_combination_of_votes_gives_what_the_paragraphs_say(voters, owner):
    players = [*(f"P{number}" for number in range(6)), "Absent"]
    swarms = {player: ["Summsi"] if player == owner else [] for player in players}
    start = position({"Summsi": (2, DISTANCE)}, swarms=swarms, honey=dict.fromkeys(players, STOCK))
    for combination in product(["ja", "nein", "Enthaltung"], repeat=voters):
        cast = dict(zip(players, combination, strict=False))
        flies, honey = expected_result(cast, owner)
        state = state_after(start, **{voter: f"Stimme Summsi: {vote}" for voter, vote in cast.items()})
        assert state.racing["Summsi"].field == 2 + DISTANCE * flies, cast
        assert honey_balances(state) == [STOCK + honey.get(player, 0) for player in players], cast
        assert state.foundation.honey == -sum(amount for amount in honey.values() if amount < 0), cast


@pytest.mark.parametrize(
    ("cast", "case", "paragraphs"),
    [
        ("-----", "no_votes", [5, 11]),
        ("nnaa-", "nobody_in_favour", [5]),
        ("yyy--", "unanimous", [5, 8]),
        ("yyna-", "no_majority", [4]),
        ("yyyyn", "lone_no", [4, 8]),
        ("yyyya", "lone_abstention", [4, 8]),
        ("ynyyy", "majority", [4, 7]),
    ],
)
def test_an_outcome_names_its_case_and_paragraphs(cast, case, paragraphs):
    outcome = position({"Brummer": (1, 3)}).advance(votes(Brummer=cast))[1].outcomes()["votes"]["Brummer"]
    assert (outcome["case"], outcome["paragraphs"]) == (case, paragraphs)


@pytest.mark.parametrize(
    ("rules", "cast", "field", "honey"),
    [
        ({"majority": 60}, "yyynn", 1, [9, 9, 9, 9, 9]),
        ({"majority": 30}, "yynnn", 4, [12, 9, 9, 9, 9]),
        ({"yes_honey": 2}, "yyynn", 4, [15, 9, 15, 9, 9]),
        ({"fine_honey": 2}, "yyyy-", 1, [3, 3, 3, 3, 9]),
        ({"lone_no_honey": 3}, "yyyyn", 4, [9, 9, 9, 9, 18]),
        ({"unvoted_order": "stays"}, "-----", 1, [9, 9, 9, 9, 9]),
        ({"lone_abstention": "as_no"}, "yyyya", 4, [9, 9, 9, 9, 15]),
        ({"lone_abstention": "ordinary"}, "yyyya", 4, [12, 9, 12, 12, 9]),
        ({"missing_vote": "abstain"}, "yyy--", 4, [12, 9, 12, 9, 9]),
    ],
)
def test_settings_change_the_count(rules, cast, field, honey):
    start = position({"Brummer": (1, 3)}, rules=rules, honey=dict.fromkeys(votes(), 9))
    state = state_after(start, **votes(Brummer=cast))
    assert (state.racing["Brummer"].field, honey_balances(state)) == (field, honey)


@pytest.mark.parametrize(("setting", "field"), [("skip", 4), ("exclude", 1)])
def test_a_missing_vote_costs_that_vote_or_by_setting_all_of_the_round(setting, field):
    start = position({"Brummer": (1, 3), "Wabe": (1, 2)}, rules={"missing_vote": setting})
    assert state_after(start, **votes(Brummer="yyyyn", Wabe="nnnn-")).racing["Brummer"].field == field
