"""Checks that a board file is consistent and within the limits. A refusal names the place and the cause."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

from spielleiter.core.errors import LocalizedError, one_of, quoted
from spielleiter.core.support.umlauts import fold
from spielleiter.core.text import Text
from spielleiter.diplomacy.model import board_messages as messages
from spielleiter.diplomacy.model.board_file import MAX_POWERS, MAX_PROVINCES, BoardFile, ProvinceDefinition
from spielleiter.diplomacy.model.places import ARMY, FLEET, Place, on_coast, province_of

MAX_BORDERS = 20_000
MAX_NAME_LENGTH = 100
_POWER_ID = re.compile(r"(?!SELF$)[^\W_](?:[\w -]{0,28}[^\W_])?")
# Python calls them unprintable, but some scripts and emoji need them.
_JOINERS = dict.fromkeys((0x200C, 0x200D))
_COLOUR = re.compile("#[0-9a-fA-F]{6}")


def check_board(file: BoardFile) -> None:
    """Raises `LocalizedError` at the first fault. The starting units and centres are checked by `Board`."""
    for fault in _faults(file):
        raise LocalizedError.of(Text.same("{fault}"), fault=fault)


def check_province_names(file: BoardFile) -> None:
    """Refuses a name that several provinces bear, unless the file declares it as ambiguous among them.

    Only new files are checked: a stored board with such a name plays on, and the name is ambiguous in orders.
    """
    declared = {_name_key(name): set(codes) for name, codes in file.ambiguous.items()}
    names = {str(code): [each.english, each.german, *each.aliases] for code, each in file.provinces.items()}
    for name, codes in shared_names(names).items():
        if not declared.get(_name_key(name), set()).issuperset(codes):
            entry = json.dumps({name: codes}, ensure_ascii=False)
            why = messages.PROVINCE_NAME_SHARED.format(name=quoted(name), other=codes[0], entry=entry)
            raise LocalizedError.of(messages.AT_PLACE, place=messages.PROVINCE.format(name=quoted(codes[1])), why=why)


def shared_names(names: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """Of the names of each province, those that orders cannot tell apart, with their provinces."""
    found: dict[str, tuple[str, dict[str, None]]] = {}
    for code, own in names.items():
        for name in filter(_name_key, own):
            found.setdefault(_name_key(name), (name, {}))[1][code] = None
    return {name: list(codes) for name, codes in found.values() if len(codes) > 1}


def _name_key(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _faults(file: BoardFile) -> Iterator[Text]:
    yield from _limit_faults(file)
    yield from _at(Text.same("title"), _name_faults([file.title]))
    for code, province in file.provinces.items():
        yield from _at(messages.PROVINCE.format(name=quoted(code)), _province_faults(file, code, province))
    # After all provinces, so that a wrong type is reported where it stands and not at a neighbour.
    for code, province in file.provinces.items():
        yield from _at(messages.PROVINCE.format(name=quoted(code)), _border_faults(file, code, province))
    names: dict[str, str] = {}
    for power in file.powers:
        yield from _at(messages.POWER.format(name=quoted(power)), _power_faults(file, power, names))
    yield from _at(Text.same("coast_aliases"), _name_faults(file.coast_aliases))
    yield from _at(Text.same("coast_aliases"), (why_not(file, FLEET, each) for each in file.coast_aliases.values()))
    yield from _at(Text.same("ambiguous"), _name_faults(file.ambiguous))
    unknown = (code for codes in file.ambiguous.values() for code in codes if code not in file.provinces)
    yield from _at(Text.same("ambiguous"), (messages.NO_SUCH_PROVINCE.format(name=quoted(code)) for code in unknown))
    centres = sum(province.centre for province in file.provinces.values())
    if not centres:
        yield messages.NO_CENTRES
    if file.centres_to_win is not None and not 1 <= file.centres_to_win <= centres:
        yield messages.CENTRES_TO_WIN.format(limit=centres, n=quoted(file.centres_to_win))


def _at(place: Text, faults: Iterable[Text | None]) -> Iterator[Text]:
    return (messages.AT_PLACE.format(place=place, why=why) for why in faults if why)


def _limit_faults(file: BoardFile) -> Iterator[Text]:
    if not 2 <= len(file.powers) <= MAX_POWERS:
        yield messages.POWER_COUNT.format(limit=MAX_POWERS, n=len(file.powers))
    if len(file.provinces) > MAX_PROVINCES:
        yield messages.TOO_MANY_PROVINCES.format(limit=MAX_PROVINCES, n=len(file.provinces))
    borders = sum(len(targets) for each in file.provinces.values() for _, _, targets in _border_lists(each))
    if borders > MAX_BORDERS:
        yield messages.TOO_MANY_BORDERS.format(limit=MAX_BORDERS, n=borders)


def _name_faults(names: Iterable[str]) -> Iterator[Text]:
    for name in names:
        if not (name.strip() and name.translate(_JOINERS).isprintable() and len(name) <= MAX_NAME_LENGTH):
            yield messages.BAD_NAME.format(limit=MAX_NAME_LENGTH, name=quoted(name))


def _province_faults(file: BoardFile, code: str, province: ProvinceDefinition) -> Iterator[Text]:
    if not (code.isalnum() and code == code.upper() and len(code) <= 12):
        yield messages.BAD_CODE
    yield from _name_faults([province.english, province.german, *province.aliases])
    if province.home is not None and province.home not in file.powers:
        yield messages.UNKNOWN_HOME.format(power=quoted(province.home))
    if province.home is not None and not province.centre:
        yield messages.HOME_WITHOUT_CENTRE.format(power=quoted(province.home))
    if province.coasts and province.type != "coast":
        yield messages.ONLY_ON_COAST.format(field="coasts")
    if province.convoys and province.type == "inland":
        yield messages.ONLY_ON_COAST.format(field="convoys")
    if province.coasts and province.fleet:
        yield messages.FLEET_AND_COASTS
    if province.army and province.type == "sea":
        yield messages.BORDERS_IN_VAIN.format(field="army", why=messages.ARMY_AT_SEA)
    if province.fleet and province.type == "inland":
        yield messages.BORDERS_IN_VAIN.format(field="fleet", why=messages.FLEET_INLAND)


def _border_lists(province: ProvinceDefinition) -> list[tuple[str, str, list[Place]]]:
    """Each list of borders, with its name in the file and its kind of unit."""
    coasts = [(f"coasts/{coast}", FLEET, targets) for coast, targets in province.coasts.items()]
    return [("army", ARMY, province.army), ("fleet", FLEET, province.fleet), *coasts]


def _border_faults(file: BoardFile, code: str, province: ProvinceDefinition) -> Iterator[Text]:
    for field, kind, targets in _border_lists(province):
        seen = set()
        for target in targets:
            why = messages.ITSELF if province_of(target) == code else why_not(file, kind, target)
            if why or target in seen:
                yield messages.BAD_BORDER.format(field=field, target=quoted(target), why=why or messages.LISTED_TWICE)
            seen.add(target)


def _power_faults(file: BoardFile, name: str, taken: dict[str, str]) -> Iterator[Text]:
    """`taken` collects the power that each spelling belongs to."""
    power = file.powers[name]
    if not _POWER_ID.fullmatch(name):
        yield messages.BAD_ID
    yield from _name_faults([power.english, power.german, *power.aliases, *power.adjectives, *power.unit_prefixes])
    for spelling in (name, power.english, power.german, *power.aliases):
        if (other := taken.setdefault(fold(spelling), name)) != name:
            yield messages.NAME_SHARED.format(name=quoted(spelling), other=other)
    if power.colour is not None and not _COLOUR.fullmatch(power.colour):
        yield messages.BAD_COLOUR.format(colour=quoted(power.colour))
    has_homes = any(province.home == name for province in file.provinces.values())
    if not (power.start or power.centres or (has_homes and power.centres is None)):
        yield messages.NOTHING_AT_START


def why_not(file: BoardFile, kind: str, place: Place) -> Text | None:
    """Why this kind of unit cannot stand in the place; None if it can."""
    code = province_of(place)
    if (province := file.provinces.get(code)) is None:
        return messages.NO_SUCH_PROVINCE.format(name=quoted(code))
    if province.type == ("sea" if kind == ARMY else "inland"):
        return messages.ARMY_AT_SEA if kind == ARMY else messages.FLEET_INLAND
    if kind == ARMY or not province.coasts:
        return None if place == code else messages.NEEDLESS_COAST
    coasts = [on_coast(code, coast) for coast in province.coasts]
    wanted = Text(one_of(coasts), " oder ".join(coasts))
    return None if place in coasts else messages.FLEET_NEEDS_COAST.format(coasts=wanted)
