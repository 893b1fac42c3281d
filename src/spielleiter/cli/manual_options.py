"""Options and output shared by the commands for refereeing by hand."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from spielleiter.cli.output import note, print_json
from spielleiter.core.errors import printable
from spielleiter.core.postal import Reading
from spielleiter.core.referee.manual import receipt, save
from spielleiter.core.text import Language

Overwrite = Annotated[bool, typer.Option("--replace", help="Replace texts that were written before.")]


class LanguageChoice(StrEnum):
    de = "de"
    en = "en"

    @property
    def language(self) -> Language:
        return "de" if self is LanguageChoice.de else "en"


def save_results(files: Mapping[str, bytes], folder: Path, overwrite: bool) -> None:
    for path in save(files, folder, overwrite):
        note(printable(f"Wrote {path}"))


def finish_check(reading: Reading, language: Language, as_json: bool) -> NoReturn:
    """Print a reading, and exit with status 1 if anything is wrong or missing."""
    if as_json:
        print_json(reading)
    else:
        print("\n".join(map(printable, receipt(reading, language))))
    raise typer.Exit(int(bool(reading.faults) or any(line.faults for line in reading.lines)))
