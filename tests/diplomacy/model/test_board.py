"""Board files: the shipped ones, `base`, and what is refused."""

import json
import pickle
from pathlib import Path

import pytest

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.settings import as_values, changed, from_values
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.board import SHIPPED_BOARDS, Board, load_board, shipped_board
from spielleiter.diplomacy.model.board_checks import check_board, check_province_names
from spielleiter.diplomacy.model.board_file import write_board_file
from spielleiter.diplomacy.model.rules import HOUSE, PROFILES, Rules
from spielleiter.diplomacy.model.state import opening, write_state
from tests.diplomacy.positions import SMALL_FILE, STANDARD
from tests.diplomacy.random_boards import board_of, random_content


def start(name):
    return write_state(opening(shipped_board(name)))


def test_every_shipped_file_is_offered_consistent_and_drawn():
    assert {path.stem for path in SHIPPED_BOARDS.glob("*.json") if "." not in path.stem} == set(Board.shipped_names())
    for board in map(shipped_board, Board.shipped_names()):
        check_board(board.file)
        check_province_names(board.file)
        assert (board.file.geometry, board.defaults["centres_to_win"]) == (STANDARD.file.geometry, 18)
        assert pickle.loads(pickle.dumps(board)) is board


@pytest.mark.parametrize("name", ["france-austria", "germany-italy", "england-turkey"])
def test_a_duel_keeps_two_powers_as_usual(name):
    usual = start("standard")
    for part in ("units", "centres"):
        assert start(name)[part] == {power: usual[part][power] for power in name.upper().split("-")}


def test_the_other_set_ups():
    assert start("fleet-rome")["units"] == start("standard")["units"] | {"ITALY": ["A VEN", "F NAP", "F ROM"]}
    early = start("1898")
    units = [unit for own in early["units"].values() for unit in own]
    assert (early["phase"], units) == ("S1899M", ["A TRI", "F EDI", "A BRE", "A KIE", "A NAP", "A STP", "A SMY"])
    assert list(early["centres"].values()) == [[unit[2:]] for unit in units]
    assert shipped_board("1898").homes == STANDARD.homes


@pytest.mark.parametrize("profile", ["house", "datc"])
@pytest.mark.parametrize(("board", "built"), [("standard", []), ("build-anywhere", ["F POR"])])
def test_builds_away_from_home(profile, board, built):
    rules = PROFILES.by_name(profile, {"board": board})
    state = GAME.read_state(rules, {"phase": "W1901A", "centres": {"FRANCE": ["POR", "PAR"]}})
    assert ("F POR B" in GAME.options(rules, state, "FRANCE")["builds"]) == bool(built)
    after = GAME.resolve(rules, state, {"FRANCE": "F SPA/NC B\nF POR B"}).state
    assert list(map(str, after.units_of("FRANCE"))) == built


def test_a_base_gives_its_provinces_and_keeps_its_map_while_the_borders_stay():
    powers = {"FRANCE": {}, "IBERIA": {"english": "Iberia", "start": ["A SPA"]}}
    content = {"title": "Two", "base": "standard", "powers": powers, "provinces": {"SPA": {"home": "IBERIA"}}}
    board = board_of(content)
    assert board.homes == {"FRANCE": ("BRE", "MAR", "PAR"), "IBERIA": ("SPA",)}
    assert board.power_title("FRANCE").de == "Frankreich" and board.file.geometry == STANDARD.file.geometry
    assert len(board.content()["provinces"]) == 75 and "base" not in board.content()
    content["provinces"]["POR"] = {"army": []}
    assert board_of(content).file.geometry is None


def test_the_board_gives_defaults_that_other_settings_overrule():
    rules = PROFILES.by_name("datc", {"board": SMALL_FILE})
    assert (rules.centres_to_win, rules.beginners_until) == (len(rules.board.centres) // 2 + 1, 804)
    assert changed(rules, {"board": "standard"}) == PROFILES.by_name("datc")
    assert changed(changed(HOUSE, {"centres_to_win": 2}), {"board": SMALL_FILE}).centres_to_win == 2
    assert GAME.start(rules, GAME.for_rules(rules).setup(3, 0)).last_year == 820
    for name, value in (("centres_to_win", 18), ("last_year", 800)):
        with pytest.raises(BadSetting, match=f"{name} must be .* on this board"):
            changed(rules, {name: value})


def test_a_set_up_may_be_named_by_a_number():
    assert PROFILES.by_name("datc", {"board": 1898}).board.name == "1898"


def test_stored_rules_hold_the_whole_board_a_shipped_name_or_nothing():
    rules = changed(HOUSE, {"board": SMALL_FILE})
    assert from_values(Rules, json.loads(json.dumps(as_values(rules)))) == rules == pickle.loads(pickle.dumps(rules))
    assert as_values(changed(HOUSE, {"board": "1898"}))["board"] == "1898" and "board" not in as_values(HOUSE)
    assert load_board(write_board_file(rules.board.file)) is rules.board


@pytest.mark.parametrize("value", [str(SMALL_FILE), "../boards/standard", "standard.geometry", 7, None, ["standard"]])
def test_a_stored_or_posted_value_never_names_a_file(value):
    with pytest.raises(BadSetting, match="board must be standard, "):
        from_values(Rules, {"board": value})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(encoding):
    text = SMALL_FILE.read_text("utf-8")
    assert load_board(text.replace("\n", "\r\n").encode(encoding)) is load_board(text.encode())


FAULTS = {
    "provinces/KELP/army": (["NOWHERE"], "province 'KELP': army leads to 'NOWHERE', but there is no province"),
    "provinces/DUNE/army": (["GREAT"], "province 'DUNE': army leads to 'GREAT', but an army cannot stand at sea"),
    "provinces/DUNE/fleet": (["MUN"], "province 'DUNE': fleet leads to 'MUN', but a fleet cannot stand inland"),
    "provinces/OB/fleet": (["HORN"], "province 'OB': .* HORN/WC or HORN/EC"),
    "provinces/GREAT/fleet": (["DUNE/NC"], "province 'GREAT': .* two coasts"),
    "provinces/ISLET/army": (["ISLET"], "province 'ISLET': .* the province itself"),
    "provinces/ISLET/fleet": (["GREAT", "GREAT"], "province 'ISLET': .* listed twice"),
    "provinces/OB/army": (["KELP"], "province 'OB': army has borders"),
    "provinces/MUN/fleet": (["OB"], "province 'MUN': fleet has borders"),
    "provinces/HORN/fleet": (["OB"], "province 'HORN': with named coasts"),
    "provinces/HORN/coasts": ({"XC": []}, "province 'HORN': .*XC"),
    "provinces/OB/coasts": ({"NC": []}, "province 'OB': only a province of type coast"),
    "provinces/MUN/convoys": (True, "province 'MUN': only a province of type coast"),
    "provinces/KELP/home": ("NOBODY", "province 'KELP': .* no power"),
    "provinces/KELP/centre": (False, "province 'KELP': .* no centre"),
    "provinces/KELP/type": ("swamp", "province 'KELP': .*swamp"),
    "provinces/KELP/center": (True, "province 'KELP': .*unknown field `center`"),
    "provinces/KELP/at": ([1e9, 0], "province 'KELP': .*at"),
    "provinces/KELP/english": ("Two\nlines", "province 'KELP': a name has"),
    "provinces/KELP/german": ("x" * 101, "province 'KELP': a name has"),
    "provinces/a-b": ({"english": "Dash", "type": "inland"}, "province 'a-b': a code has"),
    "provinces/KELP": ([], "'KELP'"),
    "powers/AVALON/start": (["A OB"], "AVALON cannot have 'A OB': an army cannot stand at sea"),
    "powers/BOREA/start": (["F KELP"], "two units in KELP"),
    "powers/CYMRA/start": (["Army MUN"], "CYMRA cannot have 'Army MUN': .* such as A KELP"),
    "powers/BOREA/centres": (["KELP"], "the centre KELP is listed twice"),
    "powers/CYMRA/centres": (["HORNBY"], "CYMRA cannot own 'HORNBY'"),
    "powers/CYMRA/english": ("Nordreich", "power 'CYMRA': .* belongs to BOREA"),
    "powers/CYMRA/colour": ('red"><script>', "power 'CYMRA': a colour"),
    "powers/<b>": ({"english": "Bold", "start": []}, "power '<b>': an id"),
    "powers/NONE": ({"english": "None", "start": []}, "power 'NONE': .* no unit and no centre"),
    "powers": ({"ONE": {"english": "One", "start": []}}, "2 to 34 powers, not 1"),
    "centres_to_win": (99, "centres_to_win must be from 1 to"),
    "first_year": (0, "first_year"),
    "build": ("sometimes", "build"),
    "title": ("", "title: a name has"),
    "coast_aliases": ({"HoN": "HORN/NC"}, "coast_aliases: "),
    "ambiguous": ({"Ho": ["HO"]}, "ambiguous: there is no province"),
    "base": ("../boards/standard", "base must be one of"),
    "geometry": ("/etc/passwd", "no map '/etc/passwd' is shipped"),
    "picture": ("/etc/passwd", "did not come with the board"),
}


@pytest.mark.parametrize("where", FAULTS)
def test_an_inconsistent_board_is_refused_with_the_place_and_the_cause(where):
    content = part = json.loads(SMALL_FILE.read_bytes())
    *path, last = where.split("/")
    for key in path:
        part = part[key]
    part[last], said = FAULTS[where]
    with pytest.raises(Refused, match=said):
        board_of(content)


def with_shared_name(**fields):
    content = json.loads(SMALL_FILE.read_bytes())
    content["provinces"]["KELP"] |= {"aliases": ["Grüne Bucht"]}
    content["provinces"]["MUN"] |= fields
    return content


@pytest.mark.parametrize(
    "fields", [{"english": "Grüne Bucht"}, {"german": "gruene-bucht"}, {"aliases": ["Mu", "GRÜNEBUCHT"]}]
)
def test_a_file_is_refused_if_two_provinces_share_a_name(tmp_path, fields):
    (path := tmp_path / "own.json").write_text(json.dumps(with_shared_name(**fields)))
    with pytest.raises(Refused, match=r"own\.json: province 'MUN': the name 'Grüne Bucht' also belongs to KELP") as no:
        changed(HOUSE, {"board": path})
    advice = json.loads("{" + str(no.value).partition("declare it: ")[2] + "}")
    path.write_text(json.dumps(with_shared_name(**fields) | advice))
    assert changed(HOUSE, {"board": path}).board.file.ambiguous == {"Grüne Bucht": ["KELP", "MUN"]}


def test_a_stored_board_with_a_shared_name_still_opens():
    rules = changed(HOUSE, {"board": with_shared_name(english="Grüne Bucht")})
    assert from_values(Rules, as_values(rules)) == rules == pickle.loads(pickle.dumps(rules))


def test_an_oversized_board_is_refused():
    assert len(board_of(random_content(1, 25, 20, powers=34)).provinces) == 500
    dense = random_content(1, 20, 15, seas=0.1)
    land = [code for code, province in dense["provinces"].items() if province["type"] != "sea"]
    for code in land:
        dense["provinces"][code]["army"] = [other for other in land if other != code]
    for content, said in (
        (random_content(1, 26, 20), "520 provinces; the limit is 500"),
        (random_content(1, 20, 20, powers=35), "not 35"),
        (dense, "borders; the limit"),
        (random_content(1) | {"about": "x" * 5_000_000}, "4 MiB"),
    ):
        with pytest.raises(Refused, match=said):
            board_of(content)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "not JSON"),
        (b'{"title": "x",\n', "line 2"),
        (b"[]", "Expected `object`"),
        (b"[" * 100_000, "not JSON"),
        (b'{"title": "a", "title": "b"}', "'title' twice"),
        (b"\x89PNG\0\0", "not text"),
        (SMALL_FILE.read_bytes().replace(b'"title"', b'"about": "\\ud800", "title"'), "not JSON"),
    ],
    ids=range(7),
)
def test_what_is_no_board_is_refused(data, said):
    with pytest.raises(Refused, match=said):
        load_board(data)


def test_a_refusal_names_the_file(tmp_path):
    Path(path := tmp_path / "own.json").write_text("{}")
    with pytest.raises(Refused, match=r"own\.json: the board: .*title"):
        changed(HOUSE, {"board": path})


def test_a_board_equals_its_copy_however_many_others_were_loaded():
    board = board_of(random_content(0))
    for seed in range(1, 40):
        board_of(random_content(seed))
    assert pickle.loads(pickle.dumps(board)) is board
