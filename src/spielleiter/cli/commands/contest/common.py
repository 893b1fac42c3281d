"""What the contest's commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spielleiter.cli.output import print_json
from spielleiter.core.errors import printable
from spielleiter.core.support.folders import data_folder
from spielleiter.core.text import Language, Text

if TYPE_CHECKING:
    from spielleiter.league.contest.store import Contest

DEFAULT_PORT = 8643
Folder = Annotated[
    Path | None, typer.Option("--dir", help="The contest's folder. Default: `contest` in the data folder.")
]
FileLanguage = Annotated[
    Language,
    typer.Option("--language", help="Of the files. With `de`, a CSV has semicolons, as German spreadsheets do."),
]


def folder_of(given: Path | None) -> Path:
    return given or data_folder() / "contest"


@contextmanager
def opened(folder: Path | None) -> Iterator["Contest"]:
    from spielleiter.league.contest.store import open_contest

    with open_contest(folder_of(folder)) as contest:
        yield contest


def link_of(contest: "Contest", token: str | None) -> str:
    from spielleiter.league.contest.store import private_link

    return private_link(contest.address or f"http://127.0.0.1:{DEFAULT_PORT}", token)


def print_result(text: Text, as_json: bool, **values: object) -> None:
    print_json({"message": text.en, **values}) if as_json else print(printable(text.en))
