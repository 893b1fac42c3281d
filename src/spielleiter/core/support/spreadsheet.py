"""CSV that is safe to open in a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from spielleiter.core.text import Language

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


class _WithDecimalComma(float):
    """Still a number, so that it gets no quotes, which a spreadsheet may take to mean text."""

    def __repr__(self) -> str:
        return super().__repr__().replace(".", ",")


def csv_lines(rows: Iterable[Sequence[object]], language: Language = "en") -> Iterator[bytes]:
    """Yield UTF-8 CSV with a BOM. Text that a spreadsheet would run as a formula gets a leading apostrophe.

    German spreadsheets expect semicolons between cells, and decimal commas.
    """
    delimiter = ";" if language == "de" else ","
    yield codecs.BOM_UTF8
    for row in rows:
        line, cells = io.StringIO(), [_cell(cell, language) for cell in row]
        # Quoted, so that a spreadsheet which splits at semicolons cannot find a formula inside a name.
        csv.writer(line, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
        yield line.getvalue().encode("utf-8", "replace")


def _cell(cell: object, language: Language) -> object:
    if isinstance(cell, float) and language == "de":
        return _WithDecimalComma(cell)
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_SIGNS) else cell
