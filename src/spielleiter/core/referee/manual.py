"""Refereeing a postal game from files, for a game master who handles the mail by hand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from spielleiter.core import messages
from spielleiter.core.errors import Refused, unknown
from spielleiter.core.events import Event
from spielleiter.core.position import Position
from spielleiter.core.postal import AnyPostal, Fault, Played, Reading
from spielleiter.core.support.files import MEBIBYTE, read_bytes, read_text, write_atomically
from spielleiter.core.text import Language

_MAX_TEXT_BYTES = 16 * MEBIBYTE


class ManualReferee(Struct, frozen=True):
    """Checks and resolves order files against one state of a postal game."""

    game: AnyPostal
    rules: Any
    state: Any

    def seat(self, name: str) -> str:
        """Return the seat with this name in any accepted spelling, or raise `Refused`."""
        seat = self.game.find_seat(self.state, name)
        if seat is None:
            titles = [self.game.seat_title(each).en for each in self.game.seats(self.state)]
            raise Refused(unknown("player", name, titles))
        return seat

    def _read(self, file: Path, author: str | None = None) -> tuple[str, str]:
        """Return a file's seat and text. The seat comes from `author`, else the file name or the text's heading."""
        game, data = self.game, read_text(file)
        try:
            text = game.read_orders(data)
            if author:
                return self.seat(author), text
            by_name = game.find_seat(self.state, file.stem)
            by_heading = game.read(self.rules, self.state, by_name or game.seats(self.state)[0], text).named_seat
            if by_name and by_heading and by_name != by_heading:
                raise Refused(f"the file is named after {by_name}, but its heading names {by_heading}")
            return by_name or by_heading or self.seat(file.stem), text
        except Refused as error:
            raise Refused(f"{file}: {error}") from None

    def check(self, file: Path, author: str | None = None) -> Reading:
        """Check one file of orders."""
        return self.game.read(self.rules, self.state, *self._read(file, author))

    def play(self, files: Iterable[Path], events: Sequence[Event] = ()) -> Played:
        """Resolve a round from at most one file per seat."""
        orders: dict[str, str] = {}
        for file in files:
            seat, text = self._read(file)
            if seat in orders:
                raise Refused(f"{file} is a second file for {seat}; give only the one that counts")
            orders[seat] = text
        after, _ = Position(self.game, self.rules, self.state).advance(orders, events)
        return Played(self.rules, self.state, orders, events, after.state)

    def faults(self, played: Played, language: Language) -> Iterator[str]:
        """Yield one line for each fault in the orders. These are for the game master and the authors only."""
        for seat, text in played.orders.items():
            for line in self.game.read(self.rules, self.state, seat, text).lines:
                place = messages.SEAT_AND_LINE.format(seat=self.game.seat_title(seat), line=line.number)[language]
                yield from (f"{place}: {_fault_text(fault, language)}" for fault in line.faults)


def _fault_text(fault: Fault, language: Language) -> str:
    text = fault.text[language]
    return f"{text.removesuffix('.')}. {fault.hint[language]}" if fault.hint else text


def receipt(reading: Reading, language: Language) -> Iterator[str]:
    """Yield each line with its meaning (`=`) and its faults (`!`), then what counts, then what was not used."""
    for line in reading.lines:
        if line.text.strip():
            yield f"{line.number:3}  {line.text}"
            yield from (f"     = {meaning[language]}" for meaning in line.understood)
            yield from (f"     ! {_fault_text(fault, language)}" for fault in line.faults)
    yield from (f"! {_fault_text(fault, language)}" for fault in reading.faults)
    yield from (remark[language] for remark in reading.notes)
    plan = [text[language] for text in reading.plan] + ["snw"] * reading.no_wait
    doubts = [text[language] for text in reading.doubts]
    for title, items in ((messages.PLAN, plan), (messages.UNUSED, reading.unused_lines), (messages.DOUBTS, doubts)):
        if items:
            yield from ("", title[language], *(f"  {item}" for item in items))


def web_page(title: str, language: Language, width: int, parts: Iterable[str]) -> bytes:
    """Wrap report HTML and SVG pictures in a complete page. `parts` are inserted without escaping."""
    from spielleiter.core.support.templates import template_environment

    template = template_environment(Path(__file__).parent, language=language).get_template("page.html")
    return template.render(title=title, width=width, parts=parts).encode()


def save(files: Mapping[str, bytes], folder: Path, overwrite: bool) -> list[Path]:
    """Write the files into the folder, and return their paths.

    A `.txt` or `.json` file with other content may have been edited or sent, so replacing it needs `overwrite`.
    """
    paths = {folder / name: data for name, data in files.items()}
    for path, data in paths.items():
        if (
            not overwrite
            and path.suffix in (".txt", ".json")
            and path.exists()
            and read_bytes(path, _MAX_TEXT_BYTES) != data
        ):
            raise Refused(f"{path} exists with another content; add --replace, or choose another folder with --out")
    for path, data in paths.items():
        write_atomically(path, data)
    return list(paths)
