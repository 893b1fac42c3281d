import pytest

from spielleiter.core.referee.verify import verify
from spielleiter.table.admin import forms
from spielleiter.table.admin.export import as_replay, scores_csv
from spielleiter.table.schedule import rounds
from spielleiter.web.tables.home import public_file
from tests.table.support import SPRING
from tests.table.test_secrecy import both_ways

pytestmark = pytest.mark.usefixtures("blank_pictures")
THREE = ["ENGLAND", "GERMANY", "RUSSIA"]


def vote(driver, usual, **others):
    for seat in driver.table.to_order:
        driver.write(seat, f"{driver.template(seat)}\n{others.get(seat, usual)}")
    driver.pass_deadline()
    return driver.table.row.ending


def report(driver):
    return driver.table.history()[-1]


def small_game(driver, phase="F1901M", **settings):
    units = {"GERMANY": ["A MUN"], "ENGLAND": ["F LON"], "FRANCE": ["A PAR"]}
    centres = {"GERMANY": ["MUN", "BER", "KIE"], "ENGLAND": ["LON", "EDI"], "FRANCE": ["PAR"]}
    return driver.open(state={"phase": phase, "units": units, "centres": centres}, **settings)


@pytest.mark.parametrize(
    "line",
    [
        "Remis D/E/R: ja",
        "draw r/g/e: YES",
        "Remis: ja (D/E/R)",
        "Remis: ja, aber nur D/E/R",
        "Remis D E R ja",
        "D/E/R-Remis: ja",
        "Remis zwischen Deutschland, England und Russland: ja",
        "Draw: Ger, Eng, Rus: yes, snw",
    ],
)
def test_a_named_draw_is_read_and_is_no_vote_for_all(driver, line):
    driver.write("GERMANY", f"{SPRING['GERMANY']}\n{line}")
    seat = driver.seat("GERMANY")
    assert (seat["draw"], seat["draws"]) == (None, [{"seats": tuple(THREE), "yes": True}])
    assert "Remis zwischen England, Deutschland, Russland: ja" in driver.last_to("GERMANY").text


def test_a_vote_beside_an_order_leaves_the_order_alone(driver):
    driver.write("GERMANY", "A Ber - Kie, Remis D/O\u0308: ja\nF Kie - Den\nA Mun - Ruh")
    assert driver.orders() == ["A BER - KIE", "A MUN - RUH", "F KIE - DEN"]
    assert driver.seat("GERMANY")["draws"] == [{"seats": ("AUSTRIA", "GERMANY"), "yes": True}]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Remis D/X: ja", "„X“ ist nichts von"),
        ("Remis D/R: ja", "Russland ist ausgeschieden"),
        ("Remis D: ja", "mindestens zwei"),
        ("Remis D/G/E: ja", "Deutschland zweimal"),
        ("Remis D/E", "klares Ja oder Nein"),
        ("Remis D/E: ja, falls ich Bel bekomme", "klares Ja oder Nein"),
        ("Remis: ja, ohne Frankreich", "„ohne“ ist nichts von"),
        ("Remis D/E: ja\nRemis E/D: nein", "zugleich mit Nein"),
        ("Remis D/E: ja\nRemis: nein", "zugleich mit Nein"),
    ],
)
def test_a_faulty_vote_is_told_and_does_not_count(empty_driver, line, why):
    driver = small_game(empty_driver)
    driver.write("GERMANY", f"A Mun xxx\n\n{line}")
    seat = driver.seat("GERMANY")
    assert not seat["draw"]
    assert not any(each["yes"] for each in seat["draws"])
    assert why in driver.last_to("GERMANY").text


@pytest.mark.parametrize(
    ("usual", "french", "members"),
    [
        ("Remis D/E: ja", "Draw E/G: yes", ["ENGLAND", "GERMANY"]),
        ("Remis D/E: ja", "Remis: ja", None),
        ("Remis D/E: ja", "", None),
        ("Remis: ja", "Remis D/E/F: ja", ["ENGLAND", "FRANCE", "GERMANY"]),
        ("Remis: ja\nRemis D/E: ja", "Remis: ja\nRemis D/E: ja", ["ENGLAND", "FRANCE", "GERMANY"]),
        ("Remis D/F: ja\nRemis D/E: ja", "Remis D/F: ja\nRemis D/E: ja", None),
    ],
)
def test_a_draw_needs_every_survivor_for_the_same_set(empty_driver, usual, french, members):
    ending = vote(small_game(empty_driver), usual, FRANCE=french)
    assert (ending and ending.winners) == members


@pytest.mark.parametrize(("names", "members"), [("D/F", ["FRANCE", "GERMANY"]), ("D/E", None)])
def test_a_bot_accepts_only_a_draw_that_includes_it(empty_driver, names, members):
    driver = small_game(empty_driver)
    driver.act(forms.SeatBot("France", "greedy"))
    for seat in ("ENGLAND", "GERMANY"):
        driver.write(seat, f"{driver.template(seat)}\nRemis {names}: ja")
    ending = rounds.play(driver.table).ending
    assert (ending and ending.winners) == members


def test_votes_that_fail_leave_no_trace(driver):
    driver.all_write(but=["GERMANY"], adding="Remis D/E/R: ja")

    def course(line):
        def play():
            driver.write("GERMANY", f"{SPRING['GERMANY']}\n{line}")
            driver.pass_deadline()
            assert driver.round == 2

        return play

    plain, secretive = both_ways(driver, course(""), course("Remis D/E: ja\nRemis D/X: ja"), "GERMANY")
    assert plain == secretive
    assert "Remis" not in report(driver).text


@pytest.mark.parametrize(
    ("scoring", "scores", "line"),
    [
        ("centres", [2, 1, 3], "Endstand (Zentren): Deutschland 3 · England 2 · Frankreich 1"),
        ("draw_size", [50, 0, 50], "Endstand (Punkte): England 50 · Deutschland 50"),
        ("sum_of_squares", [30.77, 0, 69.23], "Endstand (Punkte): Deutschland 69,23 · England 30,77"),
    ],
)
def test_the_result_opens_the_report_and_is_exported(empty_driver, scoring, scores, line):
    driver = small_game(empty_driver, rules={"scoring": scoring})
    vote(driver, "Remis D/E: ja")
    assert report(driver).text.startswith(f"Die Partie endet remis zwischen England, Deutschland.\n\n{line}")
    assert report(driver).html.lstrip().startswith("<p><strong>Die Partie endet remis")
    replay = as_replay(driver.table)
    verify(replay)
    assert [replay.standings[seat].score for seat in ("ENGLAND", "FRANCE", "GERMANY")] == scores
    assert driver.status["standings"] == replay.standings
    has_points = scoring != "centres"
    assert scores_csv(driver.table).splitlines()[-1].startswith(b'"Punkte"') == has_points
    assert (b">Punkte</th>" in public_file(driver.table, "index.html", None)) == has_points


def test_a_victory_takes_all_and_goes_before_a_vote(empty_driver):
    driver = small_game(empty_driver, rules={"scoring": "sum_of_squares", "centres_to_win": 3, "last_year": 1901})
    assert vote(driver, "Remis: ja") is None
    assert report(driver).text.startswith("Die Partie ist beendet: Deutschland hat gewonnen.")
    assert [standing.score for standing in driver.status["standings"].values()] == [0, 0, 0, 100, 0, 0, 0]


def test_a_concession_takes_all(empty_driver):
    driver = small_game(empty_driver, rules={"scoring": "draw_size"})
    driver.act(forms.Concede(seat="France"))
    assert "Endstand (Punkte): Frankreich 100 · " in driver.last_to("GERMANY").text


def test_the_last_year_ends_in_a_draw_which_can_be_taken_back(empty_driver):
    driver = small_game(empty_driver, rules={"last_year": 1901})
    assert vote(driver, "").winners == ["ENGLAND", "FRANCE", "GERMANY"]
    verify(as_replay(driver.table))
    driver.act(forms.TakeBack())
    assert (driver.round, driver.table.row.ending, driver.table.row.finished) == (1, None, False)


def test_without_draw_at_limit_the_most_centres_win(empty_driver):
    driver = small_game(empty_driver, rules={"last_year": 1901}, draw_at_limit=False)
    assert vote(driver, "Remis: ja") is None
    assert report(driver).text.startswith("Die Partie ist beendet: Deutschland hat gewonnen.")
