import random
import re

import pytest

from spielleiter.core.conditions import Not, atoms
from spielleiter.core.errors import Refused
from spielleiter.core.postal import Draft
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.board import load_board, shipped_board
from spielleiter.diplomacy.model.rules import PROFILES
from spielleiter.diplomacy.model.state import Phase, State, opening
from spielleiter.diplomacy.notation.sheets import read_sheet
from tests.diplomacy.positions import SMALL_FILE

EDITOR = GAME.order_editor()


def autumn(text, language="de", board=None, power="GERMANY", **rules):
    start = opening(board or shipped_board())
    state = State(start.board, Phase(start.phase.year, True, "movement"), start.units, start.owners)
    return Draft(PROFILES.by_name("house", rules), state, language, {power: text})


def edited(text, change, **more):
    return EDITOR.edit(autumn(text, **more), "GERMANY", change)


def listing(kind, *entries, province=""):
    return {"kind": kind, "province": province, "branches": [{"entries": entries}] if entries else []}


MOVE = {"order": "A MUN - BUR"}
RETREAT = listing("retreat", "Sil", province="MUN")


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        ("", MOVE, "A Mun - Bur\n"),
        ("Hallo\nA Ber - Kiil\n\nGruß", MOVE, "Hallo\nA Ber - Kiil\nA Mun - Bur\n\nGruß"),
        ("  1. a münchen -> ruhr (wie besprochen)", MOVE, "  1. A Mun - Bur (wie besprochen)"),
        ("A Ber H; A Mun H; F Kie H; snw", MOVE, "A Ber H; A Mun - Bur; F Kie H; snw"),
        ("A Mun H, R: Tyr, Boh", MOVE, "A Mun - Bur, R: Tyr, Boh"),
        ("A Mun - Bux (hehe)\nF Kie - Mun", MOVE, "A Mun - Bur (hehe)\nF Kie - Mun"),
        ("A Mun - Par", MOVE, "A Mun - Bur"),
        ("A Mun - Ruh\nA Ber H\nA Mun - Tyr", MOVE, "A Mun - Bur\nA Ber H"),
        ("Rest hält", MOVE, "Rest hält\nA Mun - Bur"),
        ("A\u200b Ber\u00a0H;  A Mun\u200b H (tja…)", MOVE, "A\u200b Ber\u00a0H;  A Mun - Bur (tja…)"),
        ("> A Mun - Ruh\nA Ber H", MOVE, "> A Mun - Ruh\nA Ber H\nA Mun - Bur"),
        ("A Mun H, R: Tyr\nA Ber H", RETREAT, "A Mun H\nA Ber H\nRückzug A Mun: Sil"),
        ("A Mun H (Rückzug: Tyr, Boh)", RETREAT, "A Mun H\nRückzug A Mun: Sil"),
        ("A Mun H\nRückzug A Mun: Tyr\nsnw", listing("retreat", province="MUN"), "A Mun H\nsnw"),
        ("+A Ber\n+F Kie\nDanke", listing("build", "F Kie"), "Aufbau: F Kie\nDanke"),
    ],
)
def test_a_change_touches_nothing_else(text, change, expected):
    assert edited(text, change) == expected


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("A Mun und A Ber halten", MOVE),
        ("A Mun - Ruh, aber nur wenn Frankreich brav ist", MOVE),
        pytest.param("A Mun - Bux;" * 100, MOVE, id="a hundred orders for one unit"),
        ("Rückzug A Mun: Tyx, Boh", RETREAT),
        ("Aufbau: wenn der Zar schlecht gelaunt ist, dann A Ber, sonst F Ber", listing("build", "F Kie")),
        ("", listing("build", "F Kie\nA Mun - Bur")),
        ("", {"order": "A PAR - BUR"}),
        ("", {"order": "A MUN - PAR"}),
        ("", listing("retreat", "Bur", province="PAR")),
        ("", ["A MUN - BUR"]),
    ],
)
def test_a_change_that_would_cost_other_words_or_is_not_offered_is_refused(text, change):
    with pytest.raises(Refused):
        edited(text, change)


def test_a_slip_is_shown_as_typed_without_its_cause_and_omissions_lead_to_their_part():
    view = EDITOR.view(autumn("A Mun - Bux\nF Kie - Den", "en"))["seats"]["GERMANY"]
    assert view["orders"] == {
        "KIE": {"text": "F Kie - Den", "meaning": "Fleet Kiel moves to Denmark."},
        "MUN": {"text": "A Mun - Bux", "meaning": "As this is typed, Army Munich holds."},
    }
    assert [(each["kind"], each["province"]) for each in view["missing"]] == [("order", "BER"), ("build", "")]


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize(("power", "rules"), [("RUSSIA", {}), ("TURKEY", {"disband_names": "end"}), ("AVALON", {})])
def test_all_that_is_offered_is_written_so_that_it_is_read_without_a_fault(language, power, rules):
    board = load_board(SMALL_FILE.read_bytes()) if power == "AVALON" else None
    draft, chance = autumn("", language, board, power, **rules), random.Random(1)
    setup = EDITOR.setup(draft)
    parts, offered = setup["conditionParts"], setup["seats"][power]

    def read_after(change):
        text = EDITOR.edit(draft, power, change)
        reading = GAME.read(draft.rules, draft.state, power, text)
        assert not reading.unused_lines and not any(line.faults for line in reading.lines), text
        return reading, read_sheet(draft.state, power, text)

    def part(name, listed):
        if name == "move":
            unit = chance.choice([each for each in parts["unit"] if "targets" in each])
            return f"{unit['text']} - {chance.choice(unit['targets'])['text']}"
        return chance.choice(listed["amounts"] if name == "due" else parts[name])["text"]

    for order in (each["order"] for orders in offered["orders"].values() for each in orders):
        assert read_after({"order": order})[0].summary == [order]
    for listed in offered["lists"]:
        key, entries = {"kind": listed["kind"], "province": listed["province"]}, [c["text"] for c in listed["choices"]]
        for entry in entries:
            read_after(key | {"branches": [{"entries": [entry]}]})
        for wordings in listed["tests"]:
            filling = {name: part(name, listed) for name in re.findall(r"\{(\w+)\}", wordings[0])}
            conditions = []
            for wording in wordings:
                branch = {"condition": wording.format(**filling), "entries": chance.sample(entries, 2)}
                sheet = read_after(key | {"branches": [branch, {"otherwise": True, "entries": entries[-1:]}]})[1]
                clauses = sheet.retreats[0].clauses if sheet.retreats else sheet.builds or sheet.disbands
                conditions.append(clauses[0].condition)
            assert len(list(atoms(conditions[0]))) == 1 and conditions[1] == Not(conditions[0])
