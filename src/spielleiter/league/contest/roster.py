"""Reading the list of entrants, and inviting those who are new."""

import itertools
import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import LocalizedError
from spielleiter.core.support.name_list import (
    MAX_NAME_CHARACTERS,
    PERSON_HEADERS,
    NameList,
    column_finder,
    read_name_list,
    without_controls,
    written_name,
)
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import Text, joined
from spielleiter.league.contest import messages
from spielleiter.league.contest.records import Entrant, ListedPerson
from spielleiter.league.contest.store import Contest
from spielleiter.league.tournament.store import MAX_BOTS

# Leaves room in the final for house bots.
MAX_ENTRANTS = MAX_BOTS - 10
_NAMES = "entrant, participant, student, student name, pupil, full name, team name, Teilnehmer, Teilnehmerin, "
_NAMES += "Teilnehmer/in, Teilnehmende, Schüler, Schülerin, Schüler/in, Schülername, Studierende, Teamname, "
_NAMES += "Vollständiger Name, Vor- und Nachname, Name Vorname, Nachname Vorname"
_IDS = "id, id number, student id, student number, student no, matriculation number, username, login, Matrikelnummer, "
_IDS += "Matrikelnr, Matr.-Nr., Matrikel, Schülernummer, Schüler-ID, ID-Nummer, Mitgliedsnummer, Benutzername, Kennung"
_HEADERS = PERSON_HEADERS | {
    "name": PERSON_HEADERS["name"] + _NAMES.split(", "),
    # A postal address does not tell who somebody is.
    "email": [header for header in PERSON_HEADERS["email"] if header not in ("address", "Adresse")],
    "id": _IDS.split(", "),
    "group": ["class", "group", "course", "Klasse", "Gruppe", "Kurs"],
    "team": ["team"],
}
_MARKS = ("id", "email", "group")


class Invitation(Struct, frozen=True):
    added: list[Entrant]
    known: list[Entrant]
    # About newcomers who may be somebody who was there already.
    doubts: list[Text]

    def text(self) -> Text:
        names = ", ".join(entrant.name for entrant in self.added)
        added = messages.INVITED.format(n=len(self.added), names=names) if names else messages.NOBODY_NEW
        known = [messages.ALREADY_INVITED.format(n=len(self.known))] if self.known else []
        return joined(" ", [added, *known, *self.doubts])


def read_entrants(data: bytes) -> list[ListedPerson]:
    listed = read_name_list(data, messages.THE_LIST, column_finder(_HEADERS), _is_header)
    if listed is None:
        raise LocalizedError.of(messages.NO_HEADER)
    people = []
    for line, cells in listed.rows:
        try:
            people.append(_person(listed, [_one_line(cell) for cell in cells]))
        except LocalizedError as error:
            raise LocalizedError.of(messages.IN_LINE, line=line, why=error.text) from None
    if not people:
        raise LocalizedError.of(messages.EMPTY_LIST)
    return people


def named_people(names: Iterable[str]) -> list[ListedPerson]:
    return [ListedPerson(_checked(name)) for name in map(_one_line, names) if name]


def _is_header(columns: Sequence[str]) -> bool:
    return bool({"name", "first name", "last name", "team"} & set(columns))


def _one_line(text: str) -> str:
    return " ".join(without_controls(text).split())


def _checked(name: str) -> str:
    if not name:
        raise LocalizedError.of(messages.NAME_MISSING)
    if len(name) > MAX_NAME_CHARACTERS:
        raise LocalizedError.of(messages.NAME_TOO_LONG, n=MAX_NAME_CHARACTERS)
    return name


def _person(listed: NameList, cells: list[str]) -> ListedPerson:
    if any(cells[len(listed.header) :]):
        raise LocalizedError.of(messages.TOO_MANY_CELLS)
    by_column: dict[str, str] = {}
    by_header: dict[str, str] = {}
    for header, column, cell in zip(listed.header, listed.columns, itertools.chain(cells, itertools.repeat(""))):  # noqa: B905
        if cell:
            by_column.setdefault(column, cell)
        if header:
            by_header[_unused(_one_line(header), by_header)] = cell
    name = _checked(written_name(by_column) or by_column.get("team", ""))
    return ListedPerson(name, by_header, {mark: by_column[mark] for mark in _MARKS if mark in by_column})


def _unused(name: str, taken: Iterable[str]) -> str:
    folded = set(map(fold, taken))
    variants = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
    return next(variant for variant in variants if fold(variant) not in folded)


def _name_key(person: ListedPerson) -> list[str]:
    """The same for "Müller, Anna" and "Anna Mueller"."""
    return sorted(re.split(r"[\s,]+", fold(person.name)))


def _equal_marks(one: ListedPerson, other: ListedPerson) -> dict[str, bool]:
    """For each mark that both have, whether it is the same. Spreadsheets drop a number's leading zeros."""
    shared = one.marks.keys() & other.marks.keys()
    return {mark: fold(one.marks[mark]).lstrip("0") == fold(other.marks[mark]).lstrip("0") for mark in shared}


def _share_personal_mark(one: ListedPerson, other: ListedPerson) -> bool:
    equal = _equal_marks(one, other)
    return equal.get("id", equal.get("email", False))


def _may_be_same(one: ListedPerson, other: ListedPerson) -> bool:
    same_name = _name_key(one) == _name_key(other)
    return same_name and (_share_personal_mark(one, other) or all(_equal_marks(one, other).values()))


def invite(contest: Contest, people: Sequence[ListedPerson]) -> Invitation:
    """Adds everybody who is not there yet. Two rows of one name are two people, unless they share an id or address."""
    with contest.transaction():
        if contest.final():
            raise LocalizedError.of(messages.NO_INVITATION_NOW)
        entrants, found = contest.entrants(), Invitation([], [], [])
        reserved, matched = list(contest.game.bots), set[int]()
        for person in people:
            alike = [one for one in entrants if _may_be_same(one.listed, person)]
            sure = [one for one in alike if _share_personal_mark(one.listed, person)]
            if same := next(iter(sure or [one for one in alike if one.id not in matched]), None):
                cells, marks = same.listed.cells | person.cells, same.listed.marks | person.marks
                contest.save_entrant(replace(same, listed=ListedPerson(same.listed.name, cells, marks)))
                found.known.append(same)
            else:
                if len(entrants) >= MAX_ENTRANTS:
                    raise LocalizedError.of(messages.TOO_MANY_ENTRANTS, n=MAX_ENTRANTS)
                same = contest.add_entrant(_unused(person.name, reserved + [one.name for one in entrants]), person)
                found.doubts.extend(_doubts(same, entrants))
                found.added.append(same)
                entrants.append(same)
            matched.add(same.id)
        return found


def _doubts(new: Entrant, earlier: Sequence[Entrant]) -> list[Text]:
    return [
        messages.MAY_BE_SAME.format(new=new.name, old=one.name)
        for one in earlier
        if _share_personal_mark(one.listed, new.listed)
        or (_name_key(one.listed) == _name_key(new.listed) and "id" not in _equal_marks(one.listed, new.listed))
    ][:1]
