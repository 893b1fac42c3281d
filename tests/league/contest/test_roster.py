import pytest

from spielleiter.core.errors import Refused
from spielleiter.league.contest import acts
from spielleiter.league.contest.export import grades_csv, links_csv
from spielleiter.league.contest.roster import invite, named_people, read_entrants
from tests.league.contest.support import rows_of, small_contest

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
    respelt = invite(empty, read_entrants(b"Name,Email\nThom,t@example.org\n"))
    assert "Thom shares a name, id or address with Tom" in respelt.text().en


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
