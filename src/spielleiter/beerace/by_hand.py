"""A game master's work without a table: a state file and the players' texts in, a report and the next state out."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

import msgspec

from spielleiter.beerace import messages
from spielleiter.beerace.game import GAME
from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused, unknown
from spielleiter.core.files import read_text, write_atomically
from spielleiter.core.pictures import to_png
from spielleiter.core.position import Position
from spielleiter.core.postal import Fault, Played, Reading, Report
from spielleiter.core.text import Language

_PNG_WIDTH = 1600


class Desk:
    def __init__(self, state_file: Path, profile: str | None) -> None:
        self._state_file = state_file
        self._rules = GAME.profiles.load(profile)
        data = decode(read_text(state_file), dict[str, Json], str(state_file))
        try:
            self._state = GAME.read_state(self._rules, data)
        except Refused as error:
            raise Refused(f"{state_file}: {error}") from None

    def _read(self, file: Path, author: str | None = None) -> tuple[str, str]:
        text = read_text(file)
        player = GAME.find_seat(self._state, author or file.stem)
        try:
            if player is None:
                raise Refused(unknown("player", author or file.stem, self._state.players))
            return player, GAME.read_orders(text)
        except Refused as error:
            raise Refused(f"{file}: {error}") from None

    def check(self, file: Path, author: str | None) -> Reading:
        return GAME.read(self._rules, self._state, *self._read(file, author))

    def play(self, files: Sequence[Path]) -> Played:
        orders: dict[str, str] = {}
        for file in files:
            player, text = self._read(file)
            if player in orders:
                raise Refused(f"{file} is a second file for {player}; give only the one that counts")
            orders[player] = text
        after, _ = Position(GAME, self._rules, self._state).advance(orders)
        return Played(self._rules, self._state, orders, (), after.state)

    def faults(self, played: Played, language: Language) -> Iterator[str]:
        for player, text in played.orders.items():
            for line in GAME.read(self._rules, self._state, player, text).lines:
                place = messages.PLACE.format(player=player, line=line.number)[language]
                yield from (f"{place}: {_told(fault, language)}" for fault in line.faults)

    def publish(self, played: Played, language: Language, folder: Path | None) -> str:
        """The report as text. With a folder, it and the next state are written there."""
        report = GAME.report(played, language)
        if folder is not None:
            if (folder / "state.json").resolve() == self._state_file.resolve():
                raise Refused(f"the next state would replace {self._state_file}; choose another folder")
            files = {
                "report.txt": report.text.encode(),
                "report.html": _page(report, language).encode(),
                "track.png": to_png(report.pictures[0].svg, _PNG_WIDTH),
                "state.json": msgspec.json.format(msgspec.json.encode(GAME.write_state(played.after))) + b"\n",
            }
            for name, data in files.items():
                write_atomically(folder / name, data)
        return report.text


def _page(report: Report, language: Language) -> str:
    return (
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>{escape(report.title)}</title>\n'
        "<style>body{max-width:760px;margin:16px auto;padding:0 12px}svg{width:100%;height:auto}</style>\n"
        f"{report.pictures[0].svg}\n{report.html}\n</html>\n"
    )


def _told(fault: Fault, language: Language) -> str:
    return f"{fault.text[language]} {fault.hint[language]}" if fault.hint else fault.text[language]


def receipt(reading: Reading, language: Language) -> Iterator[str]:
    for line in reading.lines:
        if line.text.strip():
            yield f"{line.number:3}  {line.text}"
            yield from (f"     = {meaning[language]}" for meaning in line.understood)
            yield from (f"     ! {_told(fault, language)}" for fault in line.faults)
    yield from (f"! {_told(fault, language)}" for fault in reading.faults)
    yield from (remark[language] for remark in reading.notes)
