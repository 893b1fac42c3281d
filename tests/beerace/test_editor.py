from itertools import product
from random import Random

import pytest

from spielleiter.beerace.editor.outcomes import VOTES, cases, least_and_most
from spielleiter.beerace.game import GAME
from spielleiter.core.errors import Refused
from spielleiter.web.tables.editor import draft_of
from tests.beerace.support import SWARMS, position, read, state_after

EDITOR = GAME.order_editor()
RACE = position({"Summsi": (3, 4), "Brummer": (5, 2), "Wabe": (18, 6)}, honey=dict.fromkeys(SWARMS, 20))
OPENING = position(honey={"Anna": 53})
NO = {"kind": "vote", "swarm": "Brummer", "value": "no"}
FOUR = {"kind": "move", "swarm": "Summsi", "value": 4}


def draft(start, text, language="de"):
    return draft_of(GAME, start.rules, start.state, language, {"Anna": text})


def edited(start, text, change):
    return EDITOR.edit(draft(start, text), "Anna", change)


def groups(start, text, language="de"):
    return {group["key"]: group for group in EDITOR.view(draft(start, text, language))["Anna"]}


def pressed(start, text):
    return {key: [b["label"] for b in group["buttons"] if b["pressed"]] for key, group in groups(start, text).items()}


@pytest.mark.parametrize(
    ("text", "change", "result"),
    [
        ("", NO, "Stimme Brummer: nein"),
        ("Hallo!\nBrummer: ja\nGruß, Anna", NO, "Hallo!\nStimme Brummer: nein\nGruß, Anna"),
        ("Summsi: 2, Brummer: ja, snw", FOUR, "Summsi: 4, Brummer: ja, snw"),
        ("Summsi: 2 (hoffentlich)", FOUR, "Summsi: 4 (hoffentlich)"),
        ("Summsi: 9", FOUR, "Summsi: 4"),
        ("Summsi: 1\nSummsi: 2", FOUR, "Summsi: 4"),
        ("Summsi: 2\nStimme Brummer: nein", NO | {"value": None}, "Summsi: 2"),
        ("überall ja", NO, "überall ja\nStimme Brummer: nein"),
        ("Summsi: 2\n-- \nAnna", NO, "Summsi: 2\nStimme Brummer: nein\n-- \nAnna"),
        ("Presse: Hört!\nSummsi: 1\nEnde Presse", FOUR, "Summsi: 4\nPresse: Hört!\nSummsi: 1\nEnde Presse"),
    ],
)
def test_a_button_changes_its_order_and_keeps_all_else(text, change, result):
    assert edited(RACE, text, change) == result


def test_a_vote_shared_with_another_swarm_stays_for_that_swarm():
    text = edited(RACE, "Brummer, Wabe: ja", NO)
    assert sorted(read(RACE, text).summary) == ["Vote Brummer: no", "Vote Wabe: yes"]


def test_a_typed_condition_is_shown_and_never_overwritten():
    text = "Summsi: wenn Brummer fliegt dann 5, sonst 2"
    move = groups(RACE, text)["move Summsi"]
    assert "Brummer fliegt" in move["note"]
    assert not any(button["change"] for button in move["buttons"])
    assert edited(RACE, text, NO) == f"{text}\nStimme Brummer: nein"
    with pytest.raises(Refused, match="in the text"):
        edited(RACE, text, FOUR)


@pytest.mark.parametrize(
    "change",
    [
        FOUR | {"value": 7},
        FOUR | {"swarm": "Brummer"},
        NO | {"swarm": "Maja"},
        NO | {"value": "\nsnw"},
        {"kind": "entry", "swarm": "Maja", "value": True},
        {"kind": "conversion", "value": "points"},
        [],
    ],
)
def test_an_impossible_change_is_refused(change):
    with pytest.raises(Refused):
        edited(RACE, "", change)


def test_entries_follow_what_the_player_can_pay():
    maja = {"kind": "entry", "swarm": "Maja", "value": True}
    assert groups(OPENING, "")["entry"]["buttons"][1]["detail"] == "statt Summsi"
    assert edited(OPENING, "Summsi: 3", maja) == "Start: Maja"
    rich = edited(OPENING, "Summsi: 3", {"kind": "conversion", "value": "kujambel"})
    assert groups(OPENING, rich)["entry"]["buttons"][1]["detail"] == "500 Kujambel"
    assert pressed(OPENING, edited(OPENING, rich, maja)) == {
        "conversion": ["Kujambel"],
        "entry": ["Summsi", "Maja"],
        "move Summsi": ["3"],
        "move Maja": [],
    }


@pytest.mark.parametrize("start", [RACE, OPENING])
def test_any_sequence_of_buttons_takes_effect_and_keeps_the_prose(start):
    random, text = Random(1), "Hallo Spielleiter,\n\nsnw\n\nPresse: Summ!\nEnde Presse\nViele Grüße"
    prose = text.split()
    for _ in range(80):
        choices = [(k, b) for k, group in groups(start, text).items() for b in group["buttons"] if b["change"]]
        key, button = random.choice(choices)
        text = edited(start, text, button["change"])
        assert (button["label"] in pressed(start, text)[key]) != button["pressed"]
        assert [word for word in text.split() if word in prose] == prose


@pytest.mark.parametrize("swarm", ["Summsi", "Brummer"])
def test_the_outcomes_are_what_the_round_then_gives(swarm):
    others, racer = list(SWARMS)[1:], RACE.state.racing[swarm]
    for case in cases(RACE.rules, len(others), racer.order, swarm == "Summsi"):
        for yes, (vote, outcome) in product(range(case.fewest, case.most + 1), zip(VOTES, case.outcomes, strict=True)):
            votes = {player: "yes" if index < yes else "no" for index, player in enumerate(others)} | {"Anna": vote}
            orders = {player: f"Vote {swarm}: {given}\nVote Wabe: yes" for player, given in votes.items()}
            after = state_after(RACE, **orders)
            fine_for_wabe = RACE.state.racing["Wabe"].order
            assert after.players["Anna"].honey == 20 - fine_for_wabe + outcome.jars
            assert (after.racing[swarm].field > racer.field) == outcome.flies


def test_the_range_of_a_yes_includes_an_owner_who_votes_no():
    assert least_and_most(RACE.rules, 2, 4, False, "yes") == (-4, 4)


def test_the_outcomes_are_worded():
    vote = groups(RACE, "", "en")["vote Brummer"]
    assert [button["detail"] for button in vote["buttons"]] == ["−2 to +2 honey", "±0 to +4 honey", "±0 honey"]
    assert vote["outcomes"][-1] == ["4", "stays\n−2", "flies\n+4", "flies\n±0"]
    assert "would win" in groups(RACE, "", "en")["vote Wabe"]["note"]
