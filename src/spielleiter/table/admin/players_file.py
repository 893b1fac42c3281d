"""Reading the players file, a CSV file as spreadsheets save it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

from msgspec import Struct

from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.postal import AnyPostal
from spielleiter.core.support.name_list import (
    MAX_NAME_CHARACTERS,
    PERSON_HEADERS,
    column_finder,
    read_name_list,
    without_controls,
    written_name,
)
from spielleiter.core.text import Language
from spielleiter.table.bots.choosing import ChosenBot, built_in_bot
from spielleiter.table.model.addresses import read_addresses
from spielleiter.table.model.messages import labels, refusals

MAX_PLAYERS = 100
_HEADERS = PERSON_HEADERS | {
    "seat": ["seat", "power", "country", "Platz", "Sitz", "Land", "Macht", "Großmacht", "Nation"],
    "bot": ["bot"],
    "wishes": [
        "wishes",
        "wish",
        "wish list",
        "preferences",
        "Wünsche",
        "Wunsch",
        "Wunschliste",
        "Wunschländer",
        "Länderwünsche",
    ],
}
_SEAT_COLUMN = "rank of "


class Applicant(Struct, frozen=True):
    name: str
    addresses: list[str]
    seat: str = ""
    wishes: str = ""
    # The game's own columns.
    columns: Mapping[str, str] = {}
    bot: ChosenBot | None = None


def aliases(language: Language) -> Iterator[str]:
    """Names for the seats of an anonymous game whose seats would otherwise bear the players' names."""
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            yield labels.ALIAS.format(letters="".join(letters))[language]


def read_name(text: str) -> str:
    name = " ".join(without_controls(text).split())
    if not name:
        raise LocalizedError.of(refusals.NAME_MISSING)
    if len(name) > MAX_NAME_CHARACTERS:
        raise LocalizedError.of(refusals.NAME_TOO_LONG, n=MAX_NAME_CHARACTERS)
    return name


def read_players(data: bytes, game: AnyPostal, find_seat: Callable[[str], str | None]) -> list[Applicant]:
    """Wishes may also stand in numbered columns, or as ranks under the seats' names."""
    known = column_finder(_HEADERS | {column: [column, *headers] for column, headers in game.player_columns.items()})

    def column_of(header: str) -> str:
        column = known(header)
        seat = None if column else find_seat(header.strip())
        return column or (_SEAT_COLUMN + seat if seat else "")

    listed = read_name_list(data, refusals.PLAYERS_FILE, column_of, _is_header)
    if listed is None:
        raise LocalizedError.of(refusals.NO_HEADER_ROW)
    applicants = []
    for line, cells in listed.rows:
        try:
            applicants.append(_applicant(listed.columns, cells, game))
        except LocalizedError as error:
            raise LocalizedError.of(refusals.IN_LINE, line=line, why=error.text) from None
        if len(applicants) > MAX_PLAYERS:
            raise LocalizedError.of(refusals.TOO_MANY_PLAYERS, n=MAX_PLAYERS)
    named = [applicant for applicant in applicants if not (applicant.bot and game.fixed_seats)]
    _refuse_duplicates([applicant.name.casefold() for applicant in named])
    _refuse_duplicates([address for applicant in applicants for address in applicant.addresses])
    return applicants


def _is_header(columns: Sequence[str]) -> bool:
    return ("name" in columns or "first name" in columns) and "email" in columns


def _applicant(columns: Sequence[str], cells: Sequence[str], game: AnyPostal) -> Applicant:
    values: dict[str, list[str]] = {}
    # A list in the last column spills over when it was typed without quotes.
    for index, cell in enumerate(cells):
        column = columns[min(index, len(columns) - 1)]
        if cell and column.startswith(_SEAT_COLUMN):
            values.setdefault("wishes", []).append(f"{column.removeprefix(_SEAT_COLUMN)} = {cell}")
        elif cell:
            values.setdefault(column, []).append(cell)
    value = {column: ", ".join(parts) for column, parts in values.items()}
    bot = built_in_bot(game, value["bot"]) if "bot" in value and "email" not in value else None
    name = read_name(written_name(value) or (bot.name if bot else ""))
    if "email" not in value and not bot:
        raise LocalizedError.of(refusals.PLAYER_WITHOUT_ADDRESS, name=name)
    own = {column: without_controls(value[column]) for column in game.player_columns if column in value}
    addresses = [] if bot else read_addresses(value["email"])
    return Applicant(name, addresses, value.get("seat", ""), value.get("wishes", ""), own, bot)


def _refuse_duplicates(values: Sequence[str]) -> None:
    for index, value in enumerate(values):
        if value in values[:index]:
            raise LocalizedError.of(refusals.LISTED_TWICE, value=quoted(value))
