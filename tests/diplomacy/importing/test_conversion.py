import pytest

from spielleiter.core.errors import Refused
from spielleiter.diplomacy.importing.conversion import ImportOptions, import_board
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.board_file import write_board_file
from spielleiter.diplomacy.model.state import opening, write_state
from tests.diplomacy.positions import ISLES


@pytest.fixture
def imported(tmp_path):
    """Imports the sample without its report file, with one text replaced in the map or the seed."""

    def run(old="", new="", encoding="utf-8", **options):
        for path in ISLES:
            (tmp_path / path.name).write_text(path.read_text().replace(old, new), encoding, newline="\r\n")
        return import_board(*(tmp_path / path.name for path in ISLES), ImportOptions(**options))

    return run


def test_provinces_borders_and_powers():
    board, notes = import_board(*ISLES, ImportOptions())
    assert write_state(opening(board))["units"] == {"NORTHLAND": ["A ALD", "F BIR"], "SOUTH_MARCH": ["A GOR", "F HEA"]}
    assert (str(opening(board).phase), board.title.en, board.defaults["centres_to_win"]) == ("S0012M", "Isles", 4)
    assert board.homes == {"NORTHLAND": ("ALD", "BIR"), "SOUTH_MARCH": ("GOR", "HEA")}
    assert (board.seas, board.shores) == ({"DEE", "FAR"}, {"BIR", "CAP", "ELM", "HEA"})
    assert board.provinces["CAP"].coasts == {"NC": ["BIR", "DEE"], "SC": ["FAR", "HEA"]}
    assert (board.provinces["JUN"].army, board.provinces["CAP"].aliases) == (["ALD", "CAP", "GOR"], ["split"])
    assert "ICE" not in board.provinces and any("ICE" in note for note in notes)


def test_a_second_letter_w_counts_on_islands_unless_an_option_says_so(imported):
    board, notes = imported()
    assert board.convoy_provinces - board.seas == {"ELM"} and any("convoy: HEA" in note for note in notes)
    assert imported(convoying_coasts=True)[0].convoy_provinces - board.seas == {"ELM", "HEA"}


def test_options_give_what_the_files_do_not_say(imported):
    board, notes = imported(powers={"N": "Nørd"}, title="Mine", centres_to_win=5, build_anywhere=True)
    assert (board.powers, board.title.en, board.file.build) == (("NØRD", "POWER_S"), "Mine", "anywhere")
    assert board.defaults["centres_to_win"] == 5 and any("no name for S" in note for note in notes)
    for powers, said in (({"X": "Other"}, "letter 'X'"), ({"N": "Same", "S": "same"}, "same name")):
        with pytest.raises(Refused, match=said):
            imported(powers=powers)


def test_a_seed_may_give_other_owners_and_begin_with_builds(imported):
    board, _ = imported("-1 The owners come from the map.", "-1\nN.N.S.S...")
    assert board.starting_owners == {"ALD": "POWER_N", "CAP": "POWER_N", "ELM": "POWER_S", "GOR": "POWER_S"}
    assert str(opening(imported("S0012M", "F0011B")[0]).phase) == "W0011A"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_names_survive_any_encoding(imported, encoding):
    assert imported("Juniper", "Jülich", encoding)[0].provinces["JUN"].english == "Jülich"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("w  far", "v  far", r"lacks: ice \(map.isles, line 7\)"),
        ("w  far", "h  far", "high seas"),
        ("l  ice", "g  ice", "gateways"),
        ("l  ice", "r  ice", "railways"),
        ("l  ice", "l0f  ice", "Machiavelli"),
        ("gor-mv: cap", "gor-mv: cap/hx", "half-strength"),
        ("Center order", "Hongkong settings\nN: cap\nCenter order", "Hong Kong"),
        ("S: A gor", "S: W gor", r"wings \(seed.isles, line 4\)"),
        ("S: A gor", "Sm A gor", "Machiavelli"),
        ("l  ice", "q  ice", "line 10: an area's type"),
        ("Juniper,", "Juniper", "line 11: an area is written"),
        ("l  jun", "l  ald", "line 11: 'ald' already stands for Alder Moor"),
        ("gor-mv: cap", "gor-mv: cop", "line 23: 'cop' is no area"),
        ("gor-mv:", "gor-zz:", "line 23: moves are written"),
        ("bir-xc: dee cap/nc", "bir-xc: dee cap", "province 'BIR'.*CAP/NC or CAP/SC"),
        ("S: A gor", "S: F gor", "a fleet cannot stand inland"),
        ("S: A gor", "South: army", "line 4: a unit is written"),
        ("S0012M", "Spring 12", "line 1: a seed starts with a phase"),
        ("-1 The owners come from the map.", "-1\nNN.N..SS..", "N owns Deep Sound, which is no centre"),
        ("-1 The owners come from the map.", "-1\nNN....SS....", "12 characters"),
        ("-1", "", "is no map file"),
    ],
)
def test_what_cannot_be_imported_is_refused_by_name(imported, old, new, said):
    with pytest.raises(Refused, match=said):
        imported(old, new)


def test_a_name_that_areas_share_becomes_ambiguous(imported):
    board, notes = imported("Sw hea", "Sw hea juniper")
    assert Board.parse(write_board_file(board.file)).file.ambiguous == {"juniper": ["HEA", "JUN"]}
    assert any("juniper (HEA or JUN)" in note for note in notes)
