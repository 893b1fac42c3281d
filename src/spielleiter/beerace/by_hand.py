"""A game master's work without a table: a state file and the players' texts in, a report and the next state out."""

from html import escape
from pathlib import Path

import msgspec

from spielleiter.beerace.game import GAME
from spielleiter.core.codec import Json, decode
from spielleiter.core.desk import Desk
from spielleiter.core.errors import Refused
from spielleiter.core.files import read_text, write_atomically
from spielleiter.core.pictures import to_png
from spielleiter.core.postal import Played, Report
from spielleiter.core.text import Language

_PNG_WIDTH = 1600


def open_desk(state_file: Path, profile: str | None) -> Desk:
    rules = GAME.profiles.load(profile)
    data = decode(read_text(state_file), dict[str, Json], str(state_file))
    try:
        return Desk(GAME, rules, GAME.read_state(rules, data))
    except Refused as error:
        raise Refused(f"{state_file}: {error}") from None


def publish(played: Played, report: Report, language: Language, folder: Path, state_file: Path) -> None:
    """Write the report and the next state to a folder."""
    if (folder / "state.json").resolve() == state_file.resolve():
        raise Refused(f"the next state would replace {state_file}; choose another folder")
    files = {
        "report.txt": report.text.encode(),
        "report.html": _page(report, language).encode(),
        "track.png": to_png(report.pictures[0].svg, _PNG_WIDTH),
        "state.json": msgspec.json.format(msgspec.json.encode(GAME.write_state(played.after))) + b"\n",
    }
    for name, data in files.items():
        write_atomically(folder / name, data)


def _page(report: Report, language: Language) -> str:
    return (
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>{escape(report.title)}</title>\n'
        "<style>body{max-width:760px;margin:16px auto;padding:0 12px}svg{width:100%;height:auto}</style>\n"
        f"{report.pictures[0].svg}\n{report.html}\n</html>\n"
    )
