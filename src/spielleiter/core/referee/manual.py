"""Refereeing a postal game from files, for a game master who does the mail by hand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from spielleiter.core.errors import Refused, unknown
from spielleiter.core.events import Event
from spielleiter.core.position import Position
from spielleiter.core.postal import AnyPostal, Fault, Played, Reading
from spielleiter.core.support.files import MEBIBYTE, read_bytes, read_text, write_atomically
from spielleiter.core.text import Language, Text

_LARGEST_TEXT = 16 * MEBIBYTE
_LINE_OF = Text("{seat}, line {line}", "{seat}, Zeile {line}")


class ManualReferee(Struct, frozen=True):
    game: AnyPostal
    rules: Any
    state: Any

    def seat(self, name: str) -> str:
        seat = self.game.find_seat(self.state, name)
        if seat is None:
            titles = [self.game.seat_title(each).en for each in self.game.seats(self.state)]
            raise Refused(unknown("player", name, titles))
        return seat

    def _read(self, file: Path, author: str | None = None) -> tuple[str, str]:
        """A file's seat and text. The seat is named by `author`, else by the file's name or the text's heading."""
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
        return self.game.read(self.rules, self.state, *self._read(file, author))

    def play(self, files: Iterable[Path], events: Sequence[Event] = ()) -> Played:
        orders: dict[str, str] = {}
        for file in files:
            seat, text = self._read(file)
            if seat in orders:
                raise Refused(f"{file} is a second file for {seat}; give only the one that counts")
            orders[seat] = text
        after, _ = Position(self.game, self.rules, self.state).advance(orders, events)
        return Played(self.rules, self.state, orders, events, after.state)

    def faults(self, played: Played, language: Language) -> Iterator[str]:
        """What is wrong in the lines of each text. It is for the game master and the authors alone."""
        for seat, text in played.orders.items():
            for line in self.game.read(self.rules, self.state, seat, text).lines:
                place = _LINE_OF.format(seat=self.game.seat_title(seat), line=line.number)[language]
                yield from (f"{place}: {_told(fault, language)}" for fault in line.faults)


def _told(fault: Fault, language: Language) -> str:
    text = fault.text[language]
    return f"{text.removesuffix('.')}. {fault.hint[language]}" if fault.hint else text


def receipt(reading: Reading, language: Language) -> Iterator[str]:
    """Each line of a text, with what was understood (=) and what is wrong (!)."""
    for line in reading.lines:
        if line.text.strip():
            yield f"{line.number:3}  {line.text}"
            yield from (f"     = {meaning[language]}" for meaning in line.understood)
            yield from (f"     ! {_told(fault, language)}" for fault in line.faults)
    yield from (f"! {_told(fault, language)}" for fault in reading.faults)
    yield from (remark[language] for remark in reading.notes)


def web_page(title: str, language: Language, width: int, parts: Iterable[str]) -> bytes:
    """A page of its own for a report's HTML and its pictures' SVG, which are taken as they are."""
    from spielleiter.core.support.templates import template_environment

    template = template_environment(Path(__file__).parent, language=language).get_template("page.html")
    return template.render(title=title, width=width, parts=parts).encode()


def save(files: Mapping[str, bytes], folder: Path, overwrite: bool) -> list[Path]:
    """A text that is already there may have been edited or sent out, so it is replaced only on request."""
    paths = {folder / name: data for name, data in files.items()}
    for path, data in paths.items():
        if (
            not overwrite
            and path.suffix in (".txt", ".json")
            and path.exists()
            and read_bytes(path, _LARGEST_TEXT) != data
        ):
            raise Refused(f"{path} exists with another content; add --replace, or choose another folder with --out")
    for path, data in paths.items():
        write_atomically(path, data)
    return list(paths)
