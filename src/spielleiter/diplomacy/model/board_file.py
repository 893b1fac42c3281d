"""The format of a board file, and how it is parsed. `board_checks` tests whether its parts fit together."""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, to_builtins

from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import LocalizedError, Refused, quoted
from spielleiter.core.support.files import MEBIBYTE, text_of_file
from spielleiter.diplomacy.model import board_messages as messages
from spielleiter.diplomacy.model.geometry import Geometry
from spielleiter.diplomacy.model.places import Coast, Place, Province

MAX_BOARD_BYTES = 4 * MEBIBYTE
MAX_POWERS, MAX_PROVINCES, MAX_YEAR = 34, 500, 9999

_Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Words = Annotated[list[str], Meta(max_length=40)]


class _Named(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    english: str
    german: str = ""
    aliases: _Words = []

    def __post_init__(self) -> None:
        self.english = self.english.strip()
        self.german = self.german.strip() or self.english


class ProvinceDefinition(_Named, kw_only=True):
    type: Literal["sea", "coast", "inland"]
    centre: bool = False
    home: str | None = None
    # Where a unit can move from here. A border may lead one way only.
    army: list[Place] = []
    fleet: list[Place] = []
    coasts: dict[Coast, list[Place]] = {}
    # Whether a fleet on this coast may convoy.
    convoys: bool = False
    # Its point on the picture.
    at: tuple[_Coordinate, _Coordinate] | None = None


class PowerDefinition(_Named, kw_only=True):
    start: list[str]
    adjectives: _Words = []
    # Abbreviations that are also a province's code, and mean the power only before a supported or convoyed unit.
    unit_prefixes: _Words = []
    # What other players call its player. They matter in the words around orders, and never in an order.
    nicknames: _Words = []
    colour: str | None = None
    # Owned at the start; by default the home centres.
    centres: list[Province] | None = None


class BoardFile(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    title: str
    # For the author's name and other credit.
    about: str = ""
    first_year: Annotated[int, Meta(ge=1, le=MAX_YEAR)]
    first_season: Literal["spring", "autumn", "winter"] = "spring"
    # By default more than half of the centres.
    centres_to_win: int | None = None
    build: Literal["home", "anywhere"] = "home"
    powers: dict[str, PowerDefinition]
    provinces: dict[Province, ProvinceDefinition]
    coast_aliases: Annotated[dict[str, Place], Meta(max_length=MAX_PROVINCES)] = {}
    # Names that could mean several provinces.
    ambiguous: Annotated[dict[str, list[Province]], Meta(max_length=MAX_PROVINCES)] = {}
    # Codes and aliases that are also ordinary words, in small letters.
    everyday_words: Annotated[list[str], Meta(max_length=MAX_PROVINCES)] = []
    # The map's background.
    picture: str | None = None
    # The map, or the shipped file that holds it.
    geometry: str | Geometry | None = None


def parse_board_file(data: bytes, base_named: Callable[[str], Json]) -> BoardFile:
    """`base_named` gives the content of the shipped board that `base` names."""
    if len(data) > MAX_BOARD_BYTES:
        raise LocalizedError.of(messages.TOO_LARGE, limit=MAX_BOARD_BYTES // MEBIBYTE)
    try:
        parsed = json.loads(text_of_file(data, "the board"), object_pairs_hook=_without_repeats)
        # Python's parser lets through half a surrogate pair, which could never be stored.
        msgspec.json.encode(parsed)
    except Refused:
        raise
    except (ValueError, RecursionError) as error:
        raise LocalizedError.of(messages.NOT_JSON, why=error) from None
    fields = convert(parsed, dict[str, Any], "the board")
    if (base := fields.pop("base", None)) is not None:
        fields = _on_base(fields, base_named(base))
    for key, kind, definition in (("powers", "power", PowerDefinition), ("provinces", "province", ProvinceDefinition)):
        if key in fields:
            # One by one, so that an error can name the entry.
            entries = _entries(fields, key).items()
            fields[key] = {name: convert(each, definition, f"{kind} {quoted(name)}") for name, each in entries}
    return convert(fields, BoardFile, "the board")


def _without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    found: dict[str, Json] = {}
    for key, value in pairs:
        if key in found:
            raise LocalizedError.of(messages.KEY_TWICE, key=quoted(key))
        found[key] = value
    return found


def _entries(fields: Mapping[str, Json], key: str) -> dict[str, dict[str, Json]]:
    entries = convert(fields.get(key, {}), dict[str, Any], key)
    return {name: convert(entry, dict[str, Any], f"{key}, {quoted(name)}") for name, entry in entries.items()}


def _on_base(own: Mapping[str, Json], base: Mapping[str, Json]) -> dict[str, Json]:
    """The base with the board's own fields laid over it. Powers that the board does not list are gone."""

    def merged(inherited: Mapping[str, Json], given: Mapping[str, Json]) -> dict[str, Json]:
        return {**inherited, **({"german": ""} if "english" in given else {}), **given}

    listed = _entries(own if "powers" in own else base, "powers")
    powers = {name: merged(base["powers"].get(name, {}), power) for name, power in listed.items()}
    provinces = {
        code: province if province.get("home") in powers else {**province, "home": None}
        for code, province in base["provinces"].items()
    }
    provinces |= {code: merged(provinces.get(code, {}), each) for code, each in _entries(own, "provinces").items()}
    return {**base, **own, "powers": powers, "provinces": provinces}


def write_board_file(file: BoardFile) -> bytes:
    """JSON for an author to edit: one line for each field, power and province."""

    def lines(fields: Mapping[str, Json], indent: str) -> str:
        written = (
            f"{indent}  {json.dumps(key, ensure_ascii=False)}: {value(key, each, indent)}"
            for key, each in fields.items()
        )
        return "{\n" + ",\n".join(written) + f"\n{indent}}}"

    def value(key: str, content: Json, indent: str) -> str:
        spread = not indent and key in ("powers", "provinces")
        return lines(content, "  ") if spread else json.dumps(content, ensure_ascii=False)

    return f"{lines(to_builtins(file), '')}\n".encode()
