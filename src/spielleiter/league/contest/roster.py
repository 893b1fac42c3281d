"""Reading the list of entrants, inviting those who are new, and correcting mistakes in it."""

import itertools
import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import LocalizedError
from spielleiter.core.support.name_list import (
    MAX_NAME_CHARACTERS,
    PERSON_HEADERS,
    NameList,
    column_finder,
    read_name_list,
    unused_name,
    without_controls,
    written_name,
)
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import Text, joined
from spielleiter.league.contest import messages
from spielleiter.league.contest.entries import update_ladder
from spielleiter.league.contest.records import Entrant, ListedPerson
from spielleiter.league.contest.store import Contest
from spielleiter.league.tournament.store import MAX_BOTS

# Leaves room in the final for house bots.
MAX_ENTRANTS = MAX_BOTS - 10
_NAMES = "entrant, participant, student, student name, pupil, full name, team name, Teilnehmer, Teilnehmerin, "
_NAMES += "Teilnehmer/in, Teilnehmende, Schüler, Schülerin, Schüler/in, Schülername, Studierende, Teamname, "
_NAMES += "Vollständiger Name, Vor- und Nachname, Name Vorname, Nachname Vorname, Name des Schülers"
_IDS = "id, id number, student id, student number, student no, matriculation number, username, login, Matrikelnummer, "
_IDS += "Matrikelnr, Matr.-Nr., Matrikel, Schülernummer, Schüler-ID, ID-Nummer, Mitgliedsnummer, Benutzername, Kennung"
_HEADERS = PERSON_HEADERS | {
    "name": PERSON_HEADERS["name"] + _NAMES.split(", "),
    "first name": [*PERSON_HEADERS["first name"], "forename", "first names", "given names", "Vornamen", "Rufname"],
    "last name": [*PERSON_HEADERS["last name"], "Zuname"],
    # A postal address does not tell who somebody is.
    "email": [header for header in PERSON_HEADERS["email"] if header not in ("address", "Adresse")],
    "id": _IDS.split(", "),
    "group": ["class", "group", "course", "Klasse", "Kl.", "Gruppe", "Kurs"],
    "team": ["team"],
}
_MARKS = ("id", "email", "group")
# How alike two spellings of one name are at least: "Meier" and "Mayer" after a first name, but not "Ben" and "Tim".
_SIMILAR = 0.75


class UploadsInTheWay(LocalizedError):
    """The entrant can only be removed with their versions."""


class Invitation(Struct, frozen=True):
    added: list[Entrant]
    known: list[Entrant]
    # About changed names, newcomers who may have been there already, and entrants whom the list lacks.
    remarks: list[Text]

    def text(self) -> Text:
        names = ", ".join(entrant.name for entrant in self.added)
        added = messages.INVITED.format(n=len(self.added), names=names) if names else messages.NOBODY_NEW
        known = [messages.ALREADY_INVITED.format(n=len(self.known))] if self.known else []
        return joined(" ", [added, *known, *self.remarks])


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
    if len(people) > MAX_ENTRANTS:
        raise LocalizedError.of(messages.TOO_MANY_ENTRANTS, n=MAX_ENTRANTS)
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
            by_header[unused_name(_one_line(header), by_header)] = cell
    name = _checked(written_name(by_column) or by_column.get("team", ""))
    return ListedPerson(name, by_header, {mark: by_column[mark] for mark in _MARKS if mark in by_column})


def _name_key(name: str) -> list[str]:
    """The same for "Müller, Anna" and "Anna Mueller"."""
    return sorted(re.split(r"[\s,]+", fold(name)))


def _is_similar(name: str, other: str) -> bool:
    """Whether one may be a respelling of the other, or the other with a further name."""
    words, others = _name_key(name), _name_key(other)
    spellings = [(fold(name), fold(other)), (" ".join(words), " ".join(others))]
    is_longer = min(len(words), len(others)) > 1 and (set(words) <= set(others) or set(others) <= set(words))
    return is_longer or any(SequenceMatcher(None, *pair).ratio() >= _SIMILAR for pair in spellings)


def _equal_marks(one: ListedPerson, other: ListedPerson) -> dict[str, bool]:
    """For each mark that both have, whether it is the same. Spreadsheets drop a number's leading zeros."""
    shared = one.marks.keys() & other.marks.keys()
    return {mark: fold(one.marks[mark]).lstrip("0") == fold(other.marks[mark]).lstrip("0") for mark in shared}


def _share_personal_mark(one: ListedPerson, other: ListedPerson) -> bool:
    equal = _equal_marks(one, other)
    return equal.get("id", equal.get("email", False))


def _has_name(entrant: Entrant, person: ListedPerson) -> bool:
    return _name_key(person.name) in (_name_key(entrant.listed.name), _name_key(entrant.name))


def _is_surely(entrant: Entrant, person: ListedPerson) -> bool:
    return _has_name(entrant, person) and _share_personal_mark(entrant.listed, person)


def _is_namesake(entrant: Entrant, person: ListedPerson) -> bool:
    return _has_name(entrant, person) and all(_equal_marks(entrant.listed, person).values())


def _is_respelt(entrant: Entrant, person: ListedPerson) -> bool:
    """A mark alone is not enough: siblings share an address, and the lists of two classes both count from 1."""
    same_group = _equal_marks(entrant.listed, person).get("group", True)
    return _share_personal_mark(entrant.listed, person) and same_group and _is_similar(entrant.listed.name, person.name)


def _recognised(entrants: Sequence[Entrant], people: Sequence[ListedPerson]) -> dict[int, Entrant]:
    """The entrant for each index of `people` who has one. The surer matches are made first."""
    found: dict[int, Entrant] = {}
    free = list(entrants)
    for is_same in (_is_surely, _is_namesake, _is_respelt):
        for index, person in enumerate(people):
            if index not in found and (same := next((one for one in free if is_same(one, person)), None)):
                found[index] = same
                free.remove(same)
    return found


def invite(contest: Contest, people: Sequence[ListedPerson]) -> Invitation:
    """Adds everybody who is not there yet. Two rows of one name are two people, unless they share an id or address."""
    with contest.transaction():
        _check_list_is_open(contest)
        entrants, found = contest.entrants(), Invitation([], [], [])
        recognised = _recognised(entrants, people)
        absent = [one for one in entrants if one not in recognised.values()]
        for index, person in enumerate(people):
            if same := recognised.get(index):
                found.known.append(updated := _updated(contest, same, person))
                if updated.name != same.name:
                    found.remarks.append(messages.RENAMED.format(old=same.name, new=updated.name))
            elif not any(_is_surely(one, person) for one in [*found.added, *recognised.values()]):
                if len(entrants) >= MAX_ENTRANTS:
                    raise LocalizedError.of(messages.TOO_MANY_ENTRANTS, n=MAX_ENTRANTS)
                new = contest.add_entrant(unused_name(person.name, _taken_names(contest)), person)
                found.remarks.extend(_doubts(new, entrants, absent)[:1])
                found.added.append(new)
                entrants.append(new)
        if found.known and absent and people[0].cells:
            found.remarks.append(messages.NOT_IN_LIST.format(names=", ".join(one.name for one in absent)))
        return found


def _check_list_is_open(contest: Contest) -> None:
    if contest.final():
        raise LocalizedError.of(messages.LIST_IS_FIXED)


def _taken_names(contest: Contest, but: Entrant | None = None) -> list[str]:
    return [*contest.game.bots, *(one.name for one in contest.entrants() if not (but and but.id == one.id))]


def _updated(contest: Contest, entrant: Entrant, person: ListedPerson) -> Entrant:
    """The name follows a list that has changed it, but not a name that was only typed."""
    old = entrant.listed
    listed = ListedPerson(person.name if person.cells else old.name, old.cells | person.cells, old.marks | person.marks)
    name = entrant.name if listed.name == old.name else unused_name(listed.name, _taken_names(contest, entrant))
    contest.save_entrant(entrant := replace(entrant, name=name, listed=listed))
    return entrant


def _doubts(new: Entrant, earlier: Sequence[Entrant], absent: Sequence[Entrant]) -> list[Text]:
    """`absent` are those of the earlier entrants whom the new one's list lacks."""
    return [
        messages.MAY_BE_SAME.format(new=new.name, old=one.name)
        for one in earlier
        if _share_personal_mark(one.listed, new.listed)
        or (_has_name(one, new.listed) and "id" not in _equal_marks(one.listed, new.listed))
        or (one in absent and _is_similar(one.listed.name, new.listed.name))
    ]


def present(contest: Contest, entrant: Entrant) -> Entrant:
    """The entrant as they are now. Call it in the transaction that changes them."""
    if (entrant := contest.entrant(entrant.id)).removed:
        raise LocalizedError.of(messages.WAS_REMOVED, name=entrant.name)
    return entrant


def rename(contest: Contest, entrant: Entrant, name: str) -> Text:
    name = _checked(_one_line(name))
    with contest.transaction():
        entrant = present(contest, entrant)
        if name == entrant.name:
            return messages.NAME_STAYS.format(name=name)
        _check_list_is_open(contest)
        if unused_name(name, _taken_names(contest, entrant)) != name:
            raise LocalizedError.of(messages.NAME_TAKEN, name=name)
        contest.save_entrant(replace(entrant, name=name))
    return messages.RENAMED.format(old=entrant.name, new=name)


def remove(contest: Contest, entrant: Entrant, uploads: int = 0) -> Text:
    """`uploads` is how many of their versions the organiser has agreed to lose."""
    with contest.transaction():
        entrant, final = present(contest, entrant), contest.final()
        if final and entrant.name in final.entries:
            raise LocalizedError.of(messages.PLAYS_IN_FINAL, name=entrant.name)
        if (count := len(contest.uploads(entrant.id))) > uploads:
            raise UploadsInTheWay.of(messages.HAS_UPLOADS, name=entrant.name, n=count)
        contest.save_entrant(replace(entrant, token=None, excluded=True, removed=True))
        update_ladder(contest, entrant.id)
    return messages.REMOVED.format(name=entrant.name)


def merge(contest: Contest, wrong: Entrant, right: Entrant) -> Text:
    """Leaves one entrant, named like `right`. The link stays that has been used, or else the older."""
    with contest.transaction():
        _check_list_is_open(contest)
        wrong, right = present(contest, wrong), present(contest, right)
        if wrong == right:
            raise LocalizedError.of(messages.MERGE_NEEDS_TWO)
        kept, dropped = sorted([wrong, right], key=lambda one: (not contest.uploads(one.id), one.id))
        if contest.uploads(dropped.id):
            raise LocalizedError.of(messages.BOTH_HAVE_UPLOADS, one=wrong.name, other=right.name)
        remove(contest, dropped)
        listed = ListedPerson(
            right.listed.name, wrong.listed.cells | right.listed.cells, wrong.listed.marks | right.listed.marks
        )
        # "Anna (2)" needs no number once the first Anna is gone.
        name = unused_name(listed.name if _has_name(wrong, listed) else right.name, _taken_names(contest, kept))
        contest.save_entrant(replace(kept, name=name, listed=listed))
    return messages.MERGED.format(name=name, kept=kept.name, dropped=dropped.name)
