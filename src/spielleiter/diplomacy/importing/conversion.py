"""Makes a board from the judge's files."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from spielleiter.core.codec import Json
from spielleiter.core.errors import BadSetting, Refused, quoted, unknown
from spielleiter.diplomacy.importing.judge_files import Area, FileLine, Moves, Seed, read_variant, reported_powers
from spielleiter.diplomacy.model.board import Board, load_board, shipped_board
from spielleiter.diplomacy.model.board_checks import shared_names

_NO_HOME = "lwx"


class ImportOptions(Struct, frozen=True, kw_only=True):
    """What the judge's files do not say."""

    title: str | None = None
    # The powers' names by their letters.
    powers: Mapping[str, str] = {}
    centres_to_win: int | None = None
    build_anywhere: bool = False
    # Whether a second letter `w` counts on the mainland too.
    convoying_coasts: bool = False


def import_board(map_file: Path, seed_file: Path, options: ImportOptions) -> tuple[Board, list[str]]:
    """The board, and a note on each thing that was assumed or left out."""
    areas, moves, seed = read_variant(map_file, seed_file)
    conversion = _Conversion(areas)
    conversion.add_borders(moves)
    powers = conversion.powers(seed, seed_file, options.powers)
    conversion.allow_convoys(options.convoying_coasts)
    conversion.drop_impassable(powers)
    content = {
        "title": options.title or _title(map_file, seed_file),
        "first_year": seed.year,
        "first_season": seed.season,
        "centres_to_win": options.centres_to_win,
        "build": "anywhere" if options.build_anywhere else "home",
        "powers": powers,
        "provinces": conversion.provinces,
        "ambiguous": conversion.ambiguous_names(),
    }
    if options.centres_to_win is None:
        content["centres_to_win"] = half = sum(each["centre"] for each in conversion.provinces.values()) // 2 + 1
        conversion.notes.append(f"More than half of the centres win: {half}. For another number, add --centres-to-win.")
    if not options.build_anywhere:
        conversion.notes.append("Powers build in their home centres. Otherwise, add --build-anywhere.")
    try:
        return load_board(msgspec.json.encode(content)), conversion.notes
    except Refused as error:
        raise Refused(f"{map_file} and {seed_file}: {error}") from None


def _title(map_file: Path, seed_file: Path) -> str:
    words = re.findall(r"[^\W_]+", f"{map_file.name} {seed_file.name}".lower())
    return " ".join(dict.fromkeys(word for word in words if word not in ("map", "seed", "txt"))).title() or "Imported"


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name)).upper()


class _Conversion:
    def __init__(self, areas: Sequence[Area]) -> None:
        self.notes: list[str] = []
        self.areas: dict[str, Area] = {}
        self._codes: dict[str, set[str]] = {}
        for area in areas:
            code = _key(area.abbreviations[0])
            if code in self.areas:
                raise area.line.error(f"{quoted(area.abbreviations[0])} already stands for {self.areas[code].name}")
            self.areas[code] = area
            for name in (area.name, *area.abbreviations):
                self._codes.setdefault(_key(name), set()).add(code)
        german = {each.english: each.german for each in shipped_board().provinces.values()}
        self.provinces: dict[str, Json] = {
            code: {
                "english": area.name,
                "german": german.get(area.name, ""),
                "aliases": [name for name in dict.fromkeys(area.abbreviations[1:]) if _key(name) != code],
                "type": "sea" if area.type == "w" else "inland",
                "centre": area.type not in "lw",
                "army": [],
                "fleet": [],
                "coasts": {},
            }
            for code, area in self.areas.items()
        }

    def _code(self, line: FileLine, name: str) -> str:
        key = _key(name)
        codes = {key} if key in self.areas else self._codes.get(key, set())
        if len(codes) != 1:
            found = f"could be {' or '.join(sorted(codes))}" if codes else "is no area of the map"
            raise line.error(f"{quoted(name)} {found}")
        return next(iter(codes))

    def _place(self, line: FileLine, written: str) -> str:
        """A coast is named only where the province has several."""
        name, _, coast = written.partition("/")
        code = self._code(line, name)
        coast = coast.strip().upper()
        return f"{code}/{coast}" if self.provinces[code]["coasts"] and coast not in ("", "XC", "MV") else code

    def add_borders(self, lines: Sequence[Moves]) -> None:
        coasts: dict[str, dict[str, None]] = {}
        for moves in lines:
            code = self._code(moves.line, moves.origin)
            if moves.type != "mv" and any(self._code(moves.line, each.split("/")[0]) != code for each in moves.targets):
                coasts.setdefault(code, {})[moves.type.upper()] = None
        for code, named in coasts.items():
            province = self.provinces[code]
            province["type"] = "sea" if province["type"] == "sea" else "coast"
            province["coasts"] = {coast: [] for coast in named if coast != "XC"} if len(named) > 1 else {}
        for moves in lines:
            code = self._code(moves.line, moves.origin)
            province = self.provinces[code]
            known = (
                province["army"]
                if moves.type == "mv"
                else province["coasts"].get(moves.type.upper(), province["fleet"])
            )
            for written in moves.targets:
                target = self._place(moves.line, written.split("/")[0] if moves.type == "mv" else written)
                if target.split("/")[0] != code and target not in known:
                    known.append(target)

    def allow_convoys(self, on_mainland: bool) -> None:
        marked = [
            code for code, area in self.areas.items() if area.may_convoy and self.provinces[code]["type"] == "coast"
        ]
        for code in marked:
            self.provinces[code]["convoys"] = on_mainland or not self.provinces[code]["army"]
        if barred := [code for code in marked if not self.provinces[code]["convoys"]]:
            listed = ", ".join(barred)
            self.notes.append(
                f"No islands, so fleets there do not convoy: {listed}. Otherwise, add --convoying-coasts."
            )

    def drop_impassable(self, powers: Mapping[str, Json]) -> None:
        used = {unit.split()[1] for power in powers.values() for unit in power["start"]}
        for code, province in self.provinces.items():
            borders = [
                *province["army"],
                *province["fleet"],
                *(to for each in province["coasts"].values() for to in each),
            ]
            used.update(borders, [code] if borders or province["centre"] else [])
        if impassable := [code for code in self.provinces if code not in used]:
            self.provinces = {code: province for code, province in self.provinces.items() if code in used}
            self.notes.append(f"Left out, since no unit can enter them: {', '.join(impassable)}.")

    def ambiguous_names(self) -> dict[str, list[str]]:
        provinces = self.provinces.items()
        shared = shared_names({code: [each["english"], each["german"], *each["aliases"]] for code, each in provinces})
        if shared:
            listed = ", ".join(f"{name} ({' or '.join(codes)})" for name, codes in shared.items())
            self.notes.append(f"Several areas share a name, so orders must use another: {listed}.")
        return shared

    def powers(self, seed: Seed, seed_file: Path, given_names: Mapping[str, str]) -> dict[str, Json]:
        """Also marks their homes."""
        homes = {code: area.type for code, area in self.areas.items() if area.type not in _NO_HOME}
        owners = self._owners(seed.owners) if seed.owners else homes
        letters = sorted({*owners.values(), *(unit.letter for unit in seed.units)})
        if absent := sorted(set(homes.values()).difference(letters)):
            self.notes.append(f"The homes of {', '.join(absent)} are neutral, since the seed gives them nothing.")
        names = self._names(letters, seed, seed_file, given_names)
        ids = {letter: "_".join(re.findall(r"[^\W_]+", name)).upper() for letter, name in names.items()}
        if len(set(ids.values())) < len(ids):
            raise BadSetting(f"two powers have the same name: {', '.join(map('='.join, names.items()))}")
        for code, letter in homes.items():
            self.provinces[code]["home"] = ids.get(letter)
        standard = {power.english: power for power in shipped_board().file.powers.values()}
        powers = {}
        for letter in letters:
            own = [unit for unit in seed.units if unit.letter == letter]
            places = [self._place(u.line, u.place if u.kind == "F" else u.place.split("/")[0]) for u in own]
            powers[ids[letter]] = power = {
                "english": names[letter],
                "start": [f"{unit.kind} {place}" for unit, place in zip(own, places, strict=True)],
                "centres": [code for code, owner in owners.items() if owner == letter] if seed.owners else None,
            }
            if same := standard.get(names[letter]):
                power |= {"german": same.german, "adjectives": same.adjectives, "colour": same.colour}
        return powers

    def _owners(self, record: FileLine) -> dict[str, str]:
        if len(record.text) > len(self.areas) or not re.fullmatch("[.0-9A-Z]+", record.text):
            raise record.error(
                f"the owners need a power's letter or a dot for each of the map's {len(self.areas)} areas, "
                f"but this has {len(record.text)} characters: {quoted(record.text)}"
            )
        if len(record.text) < len(self.areas):
            self.notes.append(f"The seed's owners end after {len(record.text)} areas; the others have no owner.")
        owners = {code: letter for code, letter in zip(self.areas, record.text, strict=False) if letter != "."}
        for code in owners:
            if not self.provinces[code]["centre"]:
                raise record.error(f"{owners[code]} owns {self.areas[code].name}, which is no centre")
        return owners

    def _names(self, letters: list[str], seed: Seed, seed_file: Path, given: Mapping[str, str]) -> dict[str, str]:
        for letter in given:
            if letter not in letters:
                raise BadSetting(unknown("power's letter", letter, letters))
        report_file = seed_file.with_name(seed_file.name.replace("seed", "report", 1))
        initials = {power.english[0]: power.english for power in shipped_board().file.powers.values()}
        found = self._reported_names(seed, report_file) if report_file != seed_file and report_file.is_file() else {}
        source = report_file.name
        if not found and initials.keys() == set(letters):
            found, source = initials, "the standard board"
        if taken := [f"{letter}={found[letter]}" for letter in letters if letter in found.keys() - given]:
            self.notes.append(f"Names from {source}: {', '.join(taken)}. For others, add --power LETTER=NAME.")
        if unnamed := [letter for letter in letters if letter not in found and letter not in given]:
            self.notes.append(f"The files give no name for {', '.join(unnamed)}; add --power LETTER=NAME.")
        return {letter: given.get(letter) or found.get(letter) or f"Power {letter}" for letter in letters}

    def _reported_names(self, seed: Seed, report_file: Path) -> dict[str, str]:
        """The name under which the report lists a letter's units, where that is clear."""
        reported = {
            code: name
            for area, name in reported_powers(report_file).items()
            for code in self._codes.get(_key(area), ())
        }
        names: dict[str, set[str]] = {}
        for unit in seed.units:
            if name := reported.get(self._code(unit.line, unit.place.split("/")[0])):
                names.setdefault(unit.letter, set()).add(name)
        clear = {letter: each.pop() for letter, each in names.items() if len(each) == 1}
        return clear if len(set(clear.values())) == len(clear) else {}
