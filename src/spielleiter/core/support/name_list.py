"""Reading a list of people from a CSV file as spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice

from msgspec import Struct

from spielleiter.core import messages
from spielleiter.core.errors import LocalizedError
from spielleiter.core.support.files import MEBIBYTE, text_of_file
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import Text

MAX_FILE_BYTES = MEBIBYTE
MAX_NAME_CHARACTERS = 80
PERSON_HEADERS = {
    "name": ["name", "player", "player name", "Spieler", "Spielerin", "Spieler/in", "Spielername", "Mitspieler"],
    "first name": ["first name", "given name", "Vorname"],
    "last name": ["last name", "surname", "family name", "Nachname", "Familienname"],
    "email": ["email", "mail", "address", "email address", "Adresse", "Mailadresse", "E-Mail-Adresse"],
}
_TITLE_ROWS, _MAX_COLUMNS = 20, 100
Row = tuple[int, list[str]]


class NameList(Struct, frozen=True):
    # The header as it is written, and what each of its cells means; "" is an unknown column.
    header: list[str]
    columns: list[str]
    # Each row with its line number.
    rows: list[Row]


def without_controls(text: str) -> str:
    """The text without characters that cannot be seen, except for spaces and line breaks."""
    kept = "".join(character for character in text if character.isprintable() or character.isspace())
    return "\n".join(" ".join(line.split()) for line in unicodedata.normalize("NFC", kept).split("\n"))


def written_name(cells: Mapping[str, str]) -> str:
    """The name in a row's cells by column. Beside one part of a name, the column `name` holds the other, or both."""
    first, last, name = (cells.get(column, "") for column in ("first name", "last name", "name"))
    if name and not (first and last) and f" {first or last} " in f" {name} " and name != (first or last):
        return name
    return f"{first or (name if last else '')} {last or name}".strip()


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The second Anna is "Anna (2)"."""
    folded = set(map(fold, taken))
    variants = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(variant for variant in variants if fold(variant) not in folded)


def header_key(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header))


def column_finder(headers: Mapping[str, Sequence[str]]) -> Callable[[str], str]:
    """A function from a header to its column, or to "". It ignores case, punctuation, numbers and brackets."""
    known = {header_key(header): column for column, spellings in headers.items() for header in spellings}
    return lambda header: (
        known.get(header_key(header)) or known.get(header_key(re.sub(r"\d+|\(.*\)", "", header[:100])), "")
    )


def read_name_list(
    data: bytes, what: Text, column_of: Callable[[str], str], is_header: Callable[[list[str]], bool]
) -> NameList | None:
    """The rows below the header, whose columns satisfy `is_header`, or None. `what` names the file in errors."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise LocalizedError.of(messages.WORKBOOK, what=what)
    if len(data) > MAX_FILE_BYTES:
        raise LocalizedError.of(messages.LIST_TOO_LARGE, what=what)
    text = unicodedata.normalize("NFC", text_of_file(data, what.en))
    candidates = []
    for delimiter in ",;\t|":
        top = list(islice(_rows(text, delimiter, what), _TITLE_ROWS))
        meanings = [[column_of(cell) if cell else "" for cell in cells[:_MAX_COLUMNS]] for _, cells in top]
        for (line, header), columns, below in zip(top, meanings, [*meanings[1:], []], strict=False):
            if is_header(columns) and below != columns:
                rows = [row for row in _rows(text, delimiter, what) if row[0] > line and _is_entry(row[1], header)]
                candidates.append(NameList(header[:_MAX_COLUMNS], columns, rows))
    return max(candidates, key=_fit, default=None)


def _fit(listed: NameList) -> tuple[int, int, int]:
    """A title may read like a header of one column, and such a header fits every delimiter."""
    overlong = sum(len(cells) > len(listed.header) for _, cells in listed.rows)
    return sum(map(bool, listed.columns)), sum(map(bool, listed.header)), -overlong


def _rows(text: str, delimiter: str, what: Text) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise LocalizedError.of(messages.NOT_CSV, what=what, why=error) from None


def _is_entry(cells: Sequence[str], header: Sequence[str]) -> bool:
    """Not a repeated header, a line drawn with signs, or a remark. A row such as `#1,Anna` is no remark."""
    marked = re.match("#[# ]", cells[0]) or (cells[0].startswith("#") and len(cells) != len(header))
    is_remark = marked and not any("@" in cell for cell in cells)
    return cells != header and not is_remark and bool("".join(cells).strip("-=_*` "))
