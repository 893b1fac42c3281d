"""What the commands for refereeing by hand have in common."""

from enum import StrEnum
from typing import NoReturn

import typer

from spielleiter.cli.output import print_json
from spielleiter.core.desk import receipt
from spielleiter.core.errors import printable
from spielleiter.core.postal import Reading
from spielleiter.core.text import Language


class Tongue(StrEnum):
    de = "de"
    en = "en"

    @property
    def language(self) -> Language:
        return "de" if self is Tongue.de else "en"


def finish_check(reading: Reading, language: Language, as_json: bool) -> NoReturn:
    """Print a reading, and exit with status 1 if anything is wrong or missing."""
    if as_json:
        print_json(reading)
    else:
        print("\n".join(map(printable, receipt(reading, language))))
    raise typer.Exit(int(bool(reading.faults) or any(line.faults for line in reading.lines)))
