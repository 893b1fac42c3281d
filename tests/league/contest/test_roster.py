import pytest

from spielleiter.core.errors import Refused
from spielleiter.league.contest import acts
from spielleiter.league.contest.export import grades_csv, links_csv
from spielleiter.league.contest.games import latest_games
from spielleiter.league.contest.records import Visitor
from spielleiter.league.contest.roster import invite, merge, named_people, read_entrants, remove, rename
from spielleiter.league.contest.standings import ladder_places
from tests.league.contest.support import (
    enter,
    play_final,
    play_ladder,
    playing,
    rows_of,
    small_contest,
    upload,
    working,
)

CLASS = "Nachname;Vorname;Matrikelnummer\nMüller;Anna;007\nMeier;Ben;8\nMeier;Ben;9\n"


@pytest.fixture
def empty(tmp_path):
    with small_contest(tmp_path / "contest", names=()) as contest:
        yield contest


def added(contest, text):
    return [entrant.name for entrant in invite(contest, read_entrants(text.encode())).added]


@pytest.mark.parametrize(
    "data",
    [
        "Name\nAnna Müller\nBen Meier\n".encode(),
        "Teilnehmer\n\nName\n-----\nAnna Müller\n# left in May\nBen Meier\n".encode(),
        "No,Name,Surname\n#1,Anna,Müller\n#2,Ben Meier,Meier\n".encode(),
        "First name,Last name,E-mail\nAnna,Müller,a@example.org\nBen,Meier,\n".encode("utf-8-sig"),
        "Teilnehmer;;\r\n;;\r\nNr.;Name;Vorname\r\n1;Müller;Anna\r\n;;\r\n2;Meier;Ben\r\n".encode("cp1252"),
        "Zuname;Rufname\nMüller;Anna\nMeier;Ben\n".encode(),
        "Forename,Surname\nAnna,Müller\nBen,Meier\n".encode(),
        "Surname\tGiven name\r\nMüller\tAnna\r\nMeier\tBen\r\n".encode("utf-16"),
        "sep=;\nSchüler/in;Klasse\n Anna  Mu\u0308ller ;9a\nBen\u00a0Meier;9b".encode(),
    ],
)
def test_a_list_is_read_as_spreadsheets_save_it(data):
    assert [person.name for person in read_entrants(data)] == ["Anna Müller", "Ben Meier"]


def test_a_comma_in_the_only_column_belongs_to_the_name():
    assert [person.name for person in read_entrants(b'Name\nMeier, Ben\n"Roth, Eva"\n')] == ["Meier, Ben", "Roth, Eva"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04 and so on", "is a workbook; save it as CSV"),
        (b"Anna\nBen\n", "needs a header row"),
        (b"Name\n", "names nobody"),
        (b"Name,Email\nAnna,\n,b@example.org\n", "line 3 of the list of entrants: the name is missing"),
        (b"Name,Email\nMeier, Ben,b@example.org\n", "line 2 .* more cells than the header"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read_entrants(data)


def test_inviting_again_adds_only_new_people_and_keeps_links(empty):
    assert added(empty, CLASS) == ["Anna Müller", "Ben Meier", "Ben Meier (2)"]
    before = [entrant.token for entrant in empty.entrants()]
    resaved = "Name,Student ID,Email\nBen Meier,9,b@example.org\nBen Meier,10,\nAnna Mueller,7,\nBen Meier,8,\n"
    assert added(empty, resaved) == ["Ben Meier (3)"]
    assert [entrant.token for entrant in empty.entrants()[:3]] == before
    assert acts.entrant_named(empty, "B@example.org").name == "Ben Meier (2)"
    with pytest.raises(Refused, match=r"may be Ben Meier, #2 or Ben Meier \(2\), #3"):
        acts.entrant_named(empty, "Ben Meier")


def test_two_rows_of_one_name_are_two_people_unless_they_share_an_address(empty):
    assert added(empty, "Name\nEva\nEva\n") == ["Eva", "Eva (2)"]
    assert added(empty, "Name\nEva\nEva\n") == []
    assert added(empty, "Name,Email\nTom,t@example.org\nTom,T@example.org\n") == ["Tom"]


def test_nobody_takes_the_name_of_a_house_bot(empty):
    assert invite(empty, named_people(["idle"])).added[0].name == "idle (2)"


def test_the_files_keep_the_lists_columns_and_hold_no_formula(empty):
    added(empty, CLASS + "=1+1;@x;-3\n")
    english, german = rows_of(grades_csv(empty, "en")), rows_of(grades_csv(empty, "de"), ";")
    assert [row["Matrikelnummer"] for row in english] == ["007", "8", "9", "'-3"]
    assert (english[3]["Nachname"], english[3]["Entrant"]) == ("'=1+1", "'@x =1+1")
    assert (german[0]["Nachname"], german[0]["Status"], german[0]["Platz"]) == ("Müller", "keine Abgabe", "")
    acts.change_link(empty, empty.entrant(2), renew=False)
    links = [row["Link"] for row in rows_of(links_csv(empty, "http://host", "en"))]
    assert links == [f"http://host/c/{empty.entrant(number).token}" for number in (1, 3, 4)]


def names(contest):
    return [entrant.name for entrant in contest.entrants()]


def invited(contest, text):
    return invite(contest, read_entrants(text.encode())).text().en


def test_a_corrected_list_renames_those_whom_a_number_or_address_identifies(empty):
    added(empty, "Name,ID,Email\nAnna Meier,1,\nTom,,t@example.org\nEva Mueller,,\nBen Roth,4,\n")
    tokens = [entrant.token for entrant in empty.entrants()]
    said = invited(empty, "Name,ID,Email\nAnna Mayer,01,\nThom,,t@example.org\nEva Müller,,\nBen Luis Roth,4,\n")
    assert said.startswith("Nobody new") and "Anna Meier is now called Anna Mayer" in said
    assert names(empty) == ["Anna Mayer", "Thom", "Eva Müller", "Ben Luis Roth"]
    assert [entrant.token for entrant in empty.entrants()] == tokens


@pytest.mark.parametrize(
    "second",
    [
        "Name\nAnna Mayer\n",
        "Name,ID\nAnna Meier,11\n",
        "Name,ID\nTim Meier,1\n",
        "Name,ID,Class\nHanna Meier,1,9b\n",
        "Name,Email\nHanna Meier,home@example.org\nAnna Meier,home@example.org\n",
    ],
)
def test_a_row_that_may_be_somebody_else_is_added_and_questioned(empty, second):
    added(empty, "Name,ID,Email,Class\nAnna Meier,1,home@example.org,9a\n")
    assert "like that of Anna Meier; if they are one person, merge" in invited(empty, second)
    assert len(names(empty)) == 2 and names(empty)[0] == "Anna Meier"


def test_those_whom_a_later_list_lacks_are_named(empty):
    added(empty, "Name\nAnna\nBen\n")
    assert invited(empty, "Name\nAnna\n").endswith("Not in this list, but still invited: Ben.")


def test_renaming_keeps_versions_and_privacy_and_frees_the_old_name(contest):
    enter(contest, "Anna", working())
    play_ladder(contest, 1)
    for taken in "ben", "idle":
        with pytest.raises(Refused, match="is called"):
            rename(contest, contest.entrant(1), taken)
    rename(contest, contest.entrant(1), " Hanna\n")
    rename(contest, contest.entrant(2), "Anna")
    enter(contest, "#2", working("other"))
    for number, seats in (1, 1), (2, 0):
        [game] = latest_games(contest, Visitor(contest.entrant(number)), 5)
        assert (sorted(game.replay().players.values()), len(game.private_seats)) == (["Hanna v1", "idle"], seats)
    assert {place.name: place.games for place in ladder_places(contest)} == {"Hanna": 1, "Anna": 0, "idle": 1}
    assert acts.entrant_named(contest, "Anna").id == 2
    play_final(contest)
    with pytest.raises(Refused, match="names are fixed"):
        rename(contest, contest.entrant(1), "Eva")
    with pytest.raises(Refused, match="can only be excluded"):
        remove(contest, contest.entrant(1), 1)


def test_a_removed_entrant_leaves_the_ladder_and_the_grades_and_stays_away(contest):
    anna = contest.entrant(1)
    enter(contest, "Anna", working())
    with pytest.raises(Refused, match=r"would lose their versions \(1\)"):
        remove(contest, anna)
    remove(contest, anna, 1)
    assert (contest.visitor(anna.token), playing(contest)) == (None, ["idle"])
    assert [house.name for house in contest.house_bots()] == ["idle"]
    assert [row["Entrant"] for row in rows_of(grades_csv(contest, "en"))] == ["Ben"]
    with pytest.raises(Refused, match="has been removed"):
        acts.set_excluded(contest, anna, False)
    assert added(contest, "Name\nAnna\n") == ["Anna"]
    assert enter(contest, "Anna", working()).state == "good"


@pytest.mark.parametrize("uploader", [None, 1, 2])
def test_merging_keeps_the_link_that_was_used_and_the_right_name(empty, uploader):
    added(empty, "Name,Class\nAnna Meier,9a\n")
    added(empty, "Name\nAnna Mayer\n")
    wrong, right = empty.entrants()
    if uploader:
        upload(empty, f"#{uploader}", working())
    merge(empty, wrong, right)
    [left] = empty.entrants()
    assert (left.name, left.token) == ("Anna Mayer", (right if uploader == 2 else wrong).token)
    assert left.listed.cells == {"Name": "Anna Mayer", "Class": "9a"}


def test_two_who_both_uploaded_are_not_merged(contest):
    for name in names(contest):
        upload(contest, name, working())
    with pytest.raises(Refused, match="both Anna and Ben have uploads"):
        merge(contest, *contest.entrants())
    assert names(contest) == ["Anna", "Ben"]


def test_a_column_of_the_list_does_not_hide_one_of_ours(empty):
    added(empty, "Name,Status,Link\nAnna,guest,old\n")
    [grades], [links] = rows_of(grades_csv(empty, "en")), rows_of(links_csv(empty, "http://host", "en"))
    assert (grades["Status (2)"], grades["Status"], links["Link (2)"]) == ("guest", "no upload", "old")
