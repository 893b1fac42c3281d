"""Reading the players file, a CSV file as spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

from msgspec import Struct

from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.postal import AnyPostal
from spielleiter.core.support.files import MEBIBYTE, text_of_file
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import Language
from spielleiter.table.bots.choosing import ChosenBot, built_in_bot
from spielleiter.table.model.addresses import read_addresses
from spielleiter.table.model.messages import labels, refusals

MAX_FILE_BYTES = MEBIBYTE
MAX_PLAYERS = 100
MAX_NAME_CHARACTERS = 80
_HEADERS = {
    "name": ["name", "player", "player name", "Spieler", "Spielerin", "Spieler/in", "Spielername", "Mitspieler"],
    "first name": ["first name", "given name", "Vorname"],
    "last name": ["last name", "surname", "family name", "Nachname", "Familienname"],
    "email": ["email", "mail", "address", "email address", "Adresse", "Mailadresse", "E-Mail-Adresse"],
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


def without_controls(text: str) -> str:
    """The text without characters that cannot be seen, except for spaces and line breaks."""
    kept = "".join(character for character in text if character.isprintable() or character.isspace())
    return "\n".join(" ".join(line.split()) for line in unicodedata.normalize("NFC", kept).split("\n"))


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
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise LocalizedError.of(refusals.WORKBOOK)
    if len(data) > MAX_FILE_BYTES:
        raise LocalizedError.of(refusals.PLAYERS_FILE_TOO_LARGE)
    known = {_header_key(header): column for column, headers in _HEADERS.items() for header in headers}
    known |= {
        _header_key(header): column for column, headers in game.player_columns.items() for header in [column, *headers]
    }

    def column_of(header: str) -> str:
        column = known.get(_header_key(header)) or known.get(_header_key(re.sub(r"\d+|\(.*\)", "", header[:100])))
        seat = None if column else find_seat(header.strip())
        return column or (_SEAT_COLUMN + seat if seat else "")

    columns, rows = _below_header(unicodedata.normalize("NFC", text_of_file(data, "the players file")), column_of)
    applicants = []
    for line, cells in rows:
        try:
            applicants.append(_applicant(columns, cells, game))
        except LocalizedError as error:
            raise LocalizedError.of(refusals.IN_LINE, line=line, why=error.text) from None
        if len(applicants) > MAX_PLAYERS:
            raise LocalizedError.of(refusals.TOO_MANY_PLAYERS, n=MAX_PLAYERS)
    named = [applicant for applicant in applicants if not (applicant.bot and game.fixed_seats)]
    _refuse_duplicates([applicant.name.casefold() for applicant in named])
    _refuse_duplicates([address for applicant in applicants for address in applicant.addresses])
    return applicants


def _header_key(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header))


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise LocalizedError.of(refusals.NOT_CSV, why=error) from None


def _below_header(text: str, column_of: Callable[[str], str]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    for delimiter in ",;\t|":
        rows = _rows(text, delimiter)
        for _, (_, header) in zip(range(20), rows, strict=False):
            columns = [column_of(cell) if cell else "" for cell in header[:100]]
            if ("name" in columns or "first name" in columns) and "email" in columns:
                return columns, [(line, cells) for line, cells in rows if cells != header and not _is_remark(cells)]
    raise LocalizedError.of(refusals.NO_HEADER_ROW)


def _is_remark(cells: Sequence[str]) -> bool:
    return cells[0].startswith("#") and not any("@" in cell for cell in cells)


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
    written = f"{value.get('first name', '')} {value.get('last name') or value.get('name', '')}".strip()
    name = read_name(written or (bot.name if bot else ""))
    if "email" not in value and not bot:
        raise LocalizedError.of(refusals.PLAYER_WITHOUT_ADDRESS, name=name)
    own = {column: without_controls(value[column]) for column in game.player_columns if column in value}
    addresses = [] if bot else read_addresses(value["email"])
    return Applicant(name, addresses, value.get("seat", ""), value.get("wishes", ""), own, bot)


def _refuse_duplicates(values: Sequence[str]) -> None:
    for index, value in enumerate(values):
        if value in values[:index]:
            raise LocalizedError.of(refusals.LISTED_TWICE, value=quoted(value))
