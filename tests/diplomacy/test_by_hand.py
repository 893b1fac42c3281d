import json
import shutil

import pytest
from msgspec.structs import replace

from spielleiter.cli.main import run
from spielleiter.core.errors import Refused
from spielleiter.diplomacy import by_hand
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model.rules import DATC, HOUSE
from spielleiter.diplomacy.reports.position_file import SavedPosition, read_position, write_position
from tests.diplomacy.positions import AUTUMN_1901, SEASON, STANDARD, crowded

NEXT = "1902-1-Fruehjahr-Stellung.txt"


def diplomacy(*arguments):
    return run(["diplomacy", *map(str, arguments)])


@pytest.fixture(autouse=True)
def small_maps(monkeypatch):
    monkeypatch.setattr(by_hand, "_PNG_WIDTH", 100)


@pytest.fixture
def mails(tmp_path):
    return shutil.copytree(SEASON / "orders", tmp_path / "mails")


def test_one_command_writes_the_report_the_maps_and_the_next_position(tmp_path, capsys, mails):
    assert diplomacy("report", AUTUMN_1901, mails, "--out", tmp_path) == 0
    printed = capsys.readouterr()
    assert printed.out == (tmp_path / "1901-2-Herbst-Auswertung.txt").read_text("utf-8")
    assert "Türkei, Zeile 4" in printed.err and "gemeint" in printed.err and "gemeint" not in printed.out
    assert (tmp_path / "1901-2-Herbst-Auswertung.html").read_text("utf-8").count("\n<svg") == 2
    assert [file.read_bytes()[:4] for file in tmp_path.glob("*.png")] == [b"\x89PNG"] * 2
    assert (tmp_path / NEXT).read_text("utf-8").startswith("Frühjahr 1902\n")

    (tmp_path / "nothing").mkdir()
    assert diplomacy("report", tmp_path / NEXT, tmp_path / "nothing", "--preview", "--language", "en") == 0
    printed = capsys.readouterr()
    assert "Austria: no orders" in printed.err and "\n1900 " in printed.out and "\n1901 " in printed.out
    assert not list(tmp_path.glob("1902-2*"))


def test_an_edited_position_is_replaced_only_on_request(tmp_path, mails):
    (tmp_path / NEXT).write_text("my own")
    assert diplomacy("report", AUTUMN_1901, mails, "--out", tmp_path) == 1
    assert [file.name for file in tmp_path.glob("19*")] == [NEXT]
    assert diplomacy("report", AUTUMN_1901, mails, "--out", tmp_path, "--replace") == 0


def test_an_unclear_condition_asks_for_a_ruling_and_takes_it(capsys, mails):
    (mails / "Oesterreich.txt").write_text("A Vie xxx, R: wenn es regnet dann Boh; sonst Bud")
    assert diplomacy("report", AUTUMN_1901, mails, "--preview") == 1
    message = capsys.readouterr().err
    key = message.split("--ruling ")[1].split("=")[0]
    assert "„es regnet“" in message
    for answer, place in (("yes", "Boh"), ("nein", "Bud")):
        assert diplomacy("report", AUTUMN_1901, mails, "--preview", "--ruling", f"{key}={answer}") == 0
        assert f"Rückzug: A Vie - {place}" in capsys.readouterr().out
    assert diplomacy("report", AUTUMN_1901, mails, "--preview", "--ruling", key) == 2


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("neu.txt", "Italien\nA Ven xxx", "second file for ITALY"),
        ("neu.txt", "A Ven xxx", "unknown player 'neu'"),
        ("Italien.txt", "Türkei\nA Con xxx", "its heading names TURKEY"),
        ("Italy.docx", "", "no plain text"),
    ],
)
def test_a_file_whose_power_is_in_doubt_is_refused(capsys, mails, name, text, named):
    (mails / name).write_text(text, "utf-8")
    assert diplomacy("report", AUTUMN_1901, mails, "--preview") == 1
    assert named in capsys.readouterr().err


def test_a_new_game_keeps_its_rules_and_can_be_checked_drawn_and_asked(tmp_path, capsys):
    assert diplomacy("start", "--out", tmp_path, "--beginners") == 0
    start = tmp_path / "1901-1-Spring-position.txt"
    assert read_position(STANDARD, start).rules == replace(HOUSE, beginners=True)
    (tmp_path / "mail.txt").write_text("Türkei\nA Con - Bul, A Smy - Con, F Ank - Bla", "utf-16")
    assert diplomacy("check", start, tmp_path / "mail.txt") == 0
    assert diplomacy("check", start, tmp_path / "mail.txt", "--power", "Italy") == 1
    assert diplomacy("draw", start, "--language", "de") == 0
    assert (tmp_path / "1901-1-Fruehjahr-Stellung.svg").exists()
    capsys.readouterr()
    assert diplomacy("legal", start, "Türkei") == 0
    assert "F ANK S A CON\n" in capsys.readouterr().out


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("seed", range(6))
def test_a_position_file_is_read_as_it_was_written(tmp_path, seed, language):
    state, orders = crowded(seed, autumn=seed > 2)
    state = GAME.resolve(DATC, state, {power: "\n".join(lines) for power, lines in orders.items()}).state
    rules = replace(DATC if seed % 2 else HOUSE, last_year=1912, alphabet="german")
    saved = SavedPosition(state, rules, {1904: state.centre_counts()}, language)
    (tmp_path / "position.txt").write_text(write_position(saved), "cp1252", newline="\r\n")
    assert read_position(STANDARD, tmp_path / "position.txt") == saved


def test_a_position_may_have_names_and_comments_or_be_json(tmp_path):
    file = tmp_path / "position"
    file.write_text(
        "# ST1111\nherbst 1905\nRußland:\n\tEinheiten: F St. Petersburg (Südküste) # neu\nZentren: -", "utf-8"
    )
    state = read_position(STANDARD, file).state
    assert GAME.write_state(state)["units"] == {"RUSSIA": ["F STP/SC"]} and str(state.phase) == "F1905M"
    file.write_text(json.dumps(GAME.write_state(state)))
    assert read_position(STANDARD, file).state == state


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "empty"),
        ("F1901", "line 1: a position starts with its season spelt out"),
        ("Spring 1901\nUnits: A Mun", "line 2: 'Units' must stand below"),
        ("Spring 1901\nGermny", "line 2: 'Germny' is no power"),
        ("Spring 1901\nGermany\nUnits: A Mun A Ber", "line 3: cannot read 'A Mun A Ber'"),
        ("Spring 1901\nGermany\nCentres: Mun, Bre1", "cannot read 'Bre1'"),
        ("Spring 1901\nGermany\nYears: 1901", "like 1901 = 5"),
        ("Spring 1901\nGermany\nUnits: A NTH", "an army cannot stand at sea"),
        ("Spring 1901\nRules: house, beginner = yes", "did you mean beginners"),
    ],
)
def test_a_faulty_position_is_refused_with_its_line(tmp_path, text, named):
    (tmp_path / "position.txt").write_text(text)
    with pytest.raises(Refused, match=named):
        read_position(STANDARD, tmp_path / "position.txt")
