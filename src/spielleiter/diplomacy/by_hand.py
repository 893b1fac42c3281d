"""Refereeing from files: reads a position and the players' texts, and makes the report, maps and next position."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from spielleiter.core.errors import BadSetting, Refused, quoted
from spielleiter.core.events import Ruling
from spielleiter.core.pictures import to_png
from spielleiter.core.postal import Picture, Played, Report, RulingNeeded
from spielleiter.core.referee.manual import ManualReferee, web_page
from spielleiter.core.settings import Setting
from spielleiter.core.text import Text
from spielleiter.diplomacy.drawing import with_map
from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.wording import file_stem
from spielleiter.diplomacy.reports.position_file import SavedPosition, write_position
from spielleiter.diplomacy.reports.report import history_of, make_report

_PAGE_WIDTH, _PNG_WIDTH = 1000, 2000
_ANSWER = Setting("a ruling's answer", bool, Text.same(""))
_OWN_FILE = re.compile(r"([0-9]+-[1-3]-.*|end|Ende)-(position|Stellung|moves|Zuege|report|Auswertung)")


def referee(saved: SavedPosition) -> ManualReferee:
    return ManualReferee(GAME.for_rules(saved.rules), saved.rules, saved.state)


def order_files(folder: Path, position: Path) -> list[Path]:
    """The texts in a folder. Any other file is refused, since skipping it would make its author's units hold."""
    try:
        found = sorted(file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    except OSError as error:
        raise Refused(f"cannot read the folder {folder}: {error.strerror}") from None
    files = [file for file in found if file.resolve() != position.resolve() and not _OWN_FILE.fullmatch(file.stem)]
    for file in files:
        if file.suffix.lower() not in ("", ".txt", ".md"):
            raise Refused(f"{file} is no plain text; save it as .txt, or move it out of the folder")
    return files


def play(saved: SavedPosition, files: Sequence[Path], rulings: Sequence[str]) -> Played:
    """`rulings` are like `KEY=yes`."""
    events = []
    for ruling in rulings:
        key, equals, answer = ruling.partition("=")
        if not equals:
            raise BadSetting(f"a ruling is written KEY=yes or KEY=no, not {quoted(ruling)}")
        events.append(Ruling(key.strip(), _ANSWER.parsed(answer)))
    try:
        return referee(saved).play(files, events)
    except RulingNeeded as needed:
        asked = [f"{each.text[saved.language]} Add --ruling {each.key}=yes or =no." for each in needed.questions]
        raise Refused(f"the game master must rule. {' '.join(asked)}") from None


def remarks(saved: SavedPosition, played: Played) -> Iterator[str]:
    """What the game master should see before the report goes out."""
    rules, state, language = saved.rules, saved.state, saved.language
    for power in GAME.seats_to_order(rules, state):
        reading = GAME.read(rules, state, power, played.orders.get(power, ""))
        if not reading.has_orders:
            yield messages.NO_ORDERS.format(power=saved.state.board.power_title(power))[language]
        for text in reading.notes:
            if text != messages.MISSING_HEADING:
                yield f"{saved.state.board.power_title(power)[language]}: {text[language]}"
    yield from referee(saved).faults(played, language)


def results(saved: SavedPosition, played: Played) -> tuple[Report, dict[str, bytes]]:
    """The report, and by their names the files that hold it, the maps and the next position."""
    language = saved.language
    history = history_of([played.before, played.after], saved.history)
    report = make_report(GAME.resolve_again(played), language, history)
    stem = f"{file_stem(saved.state.phase, language)}-{messages.REPORT_FILE[language]}"
    page = web_page(report.title, language, _PAGE_WIDTH, [report.html, *(picture.svg for picture in report.pictures)])
    files = {f"{stem}.txt": report.text.encode(), f"{stem}.html": page}
    for picture in report.pictures:
        files |= map_files(picture)
    board = with_map(saved.state.board)
    after = SavedPosition(replace(played.after, board=board), replace(saved.rules, board=board), history, language)
    return report, files | {f"{report.pictures[-1].name}.txt": write_position(after).encode()}


def map_files(picture: Picture) -> dict[str, bytes]:
    return {f"{picture.name}.svg": picture.svg.encode(), f"{picture.name}.png": to_png(picture.svg, _PNG_WIDTH)}


def position_files(saved: SavedPosition) -> dict[str, bytes]:
    picture = GAME.picture(saved.rules, saved.state, saved.language)
    return map_files(picture) | {f"{picture.name}.txt": write_position(saved).encode()}
