"""Parses the judge's map, seed and report files. Rules that Spielleiter lacks are refused by name."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from spielleiter.core.errors import Refused, printable, quoted
from spielleiter.core.support.files import read_text
from spielleiter.diplomacy.model.board_file import MAX_PROVINCES

_MACHIAVELLI = "Machiavelli"
_LACKING_TYPES = {"g": "gateways", "r": "railways", "v": "ice", "h": "high seas"}
_LACKING_MOVES = {
    "cc": _MACHIAVELLI,
    "mx": "weakened army moves (mx)",
    "hx": "half-strength moves (hx)",
    "lx": "half-strength convoys (lx)",
}
_LACKING_SECTIONS = {
    "hongkong": "Hong Kong centres",
    "gateway": "gateways",
    "railway": "railways",
    **dict.fromkeys(("famine", "plague", "storm", "variable", "limits", "province"), _MACHIAVELLI),
}
_LACKING_UNITS = {"W": "wings", "G": _MACHIAVELLI, "R": "artillery", "T": "army-fleets"}
_SEASONS = {"SM": "spring", "FM": "autumn", "FB": "winter"}

_AREA = re.compile(r"([^,]+),\s*(\S+)\s+(\S.*)")
_AREA_TYPE = re.compile(r"([lwx0-9A-Z])(w?)")
_MACHIAVELLI_TYPE = re.compile(r".[0-9][.fpP]V?")
_MOVES = re.compile(r"([^:]+)-(\w\w) ?:(.*)")
_PHASE = re.compile(r"([SUF])([0-9]{1,4})([MRBA])\b")
_UNIT = re.compile(r"(\S)([:m])\s+([A-Za-z])[a-z]*\s+(\S.*)")
_REPORTED_UNIT = re.compile(r"([^:]+):\s*(?:Army|Fleet)\s+([^(]+?)\s*(?:\(.*\))?\.?")


class FileLine(Struct, frozen=True):
    path: Path
    number: int
    text: str

    def error(self, cause: str) -> Refused:
        return Refused(printable(f"{self.path}, line {self.number}: {cause}"))


class Area(Struct, frozen=True):
    line: FileLine
    name: str
    # `l`, `w`, `x` or a power's letter.
    type: str
    # Whether the type has `w` as a second letter.
    may_convoy: bool
    abbreviations: list[str]


class Moves(Struct, frozen=True):
    line: FileLine
    origin: str
    # `mv`, `xc` or a coast.
    type: str
    targets: list[str]


class StartingUnit(Struct, frozen=True):
    line: FileLine
    letter: str
    kind: str
    place: str


class Seed(Struct, frozen=True):
    year: int
    season: str
    units: list[StartingUnit]
    # A power's letter or a dot for each area, unless the map's homes are owned.
    owners: FileLine | None


def read_variant(map_file: Path, seed_file: Path) -> tuple[list[Area], list[Moves], Seed]:
    area_lines, move_lines, option_lines = _sections(map_file, "map", 3)
    unit_lines, owner_lines = _sections(seed_file, "seed", 2)
    lacking = [*_lacking_in_map(area_lines, move_lines, option_lines), *_lacking_in_seed(unit_lines)]
    if first := dict(reversed(lacking)):
        named = [f"{rule} ({first[rule].path.name}, line {first[rule].number})" for rule in sorted(first)]
        raise Refused(printable(f"the variant needs rules that Spielleiter lacks: {', '.join(named)}"))
    if len(area_lines) > 2 * MAX_PROVINCES:
        raise Refused(f"{map_file} has {len(area_lines)} areas; the limit is {MAX_PROVINCES} provinces")
    return list(map(_area, area_lines)), list(map(_moves, move_lines)), _seed(unit_lines, owner_lines)


def _lines(path: Path) -> list[FileLine]:
    lines = [FileLine(path, number, text.strip()) for number, text in enumerate(read_text(path).split("\n"), 1)]
    return [line for line in lines if line.text and not line.text.startswith("#")]


def _sections(path: Path, kind: str, count: int) -> list[list[FileLine]]:
    """The parts between the lines `-1`. The last takes all that follows."""
    sections: list[list[FileLine]] = [[]]
    for line in _lines(path):
        if not line.text.startswith("-1"):
            sections[-1].append(line)
        elif len(sections) < count:
            sections.append([])
    if len(sections) < count or not sections[0]:
        raise Refused(f"{path} is cut off, or is no {kind} file of the judge, whose parts each end with a line -1")
    return sections


def _lacking_in_map(
    areas: list[FileLine], moves: list[FileLine], options: list[FileLine]
) -> Iterable[tuple[str, FileLine]]:
    for line in areas:
        kind = found[2] if (found := _AREA.fullmatch(line.text)) else ""
        if rule := _MACHIAVELLI if _MACHIAVELLI_TYPE.fullmatch(kind) else _LACKING_TYPES.get(kind[:1]):
            yield rule, line
    for line in moves:
        marks = re.findall(r"-(\w\w)(?= ?:)|/(\w\w)\b", line.text.lower())
        yield from ((rule, line) for mark in marks if (rule := _LACKING_MOVES.get("".join(mark))))
    for line in options:
        heading = line.text.lower().replace(" ", "")
        yield from ((rule, line) for word, rule in _LACKING_SECTIONS.items() if heading.startswith(word))


def _lacking_in_seed(lines: list[FileLine]) -> Iterable[tuple[str, FileLine]]:
    for line in lines:
        phase, unit = _PHASE.match(line.text), _UNIT.fullmatch(line.text)
        if (phase and (phase[1] == "U" or phase[3] == "A")) or (unit and unit[2] == "m"):
            yield _MACHIAVELLI, line
        elif unit and (rule := _LACKING_UNITS.get(unit[3].upper())):
            yield rule, line


def _area(line: FileLine) -> Area:
    if not (found := _AREA.fullmatch(line.text)):
        raise line.error(f"an area is written `Name, type abbreviations`, not {quoted(line.text)}")
    if not (kind := _AREA_TYPE.fullmatch(found[2])):
        raise line.error(
            f"an area's type is l, w, x or a power's letter, perhaps with w after it, not {quoted(found[2])}"
        )
    return Area(line, " ".join(found[1].split()), kind[1], bool(kind[2]), found[3].split())


def _moves(line: FileLine) -> Moves:
    found = _MOVES.fullmatch(line.text)
    if not found or found[2].lower() not in ("mv", "xc", "nc", "sc", "ec", "wc"):
        raise line.error(f"moves are written `area-mv: areas`, or with xc, nc, sc, ec or wc, not {quoted(line.text)}")
    return Moves(line, found[1], found[2].lower(), found[3].split())


def _seed(lines: list[FileLine], owner_lines: list[FileLine]) -> Seed:
    phase = _PHASE.match(lines[0].text)
    if not phase or phase[1] + phase[3] not in _SEASONS:
        raise lines[0].error(f"a seed starts with a phase like S1901M, F1901M or F1900B, not {quoted(lines[0].text)}")
    units = []
    for line in lines[1:]:
        if not (unit := _UNIT.fullmatch(line.text)) or unit[3].upper() not in "AF":
            raise line.error(f"a unit is written `letter: A area` or `letter: F area`, not {quoted(line.text)}")
        units.append(StartingUnit(line, unit[1].upper(), unit[3].upper(), unit[4]))
    record = "".join(line.text for line in owner_lines)
    owners = FileLine(owner_lines[0].path, owner_lines[0].number, record) if record else None
    return Seed(int(phase[2]), _SEASONS[phase[1] + phase[3]], units, owners)


def reported_powers(report_file: Path) -> dict[str, str]:
    """The power that a report file names for each unit, by the name of its area."""
    found = (_REPORTED_UNIT.fullmatch(" ".join(line.text.split())) for line in _lines(report_file))
    return {unit[2]: unit[1].strip() for unit in found if unit}
