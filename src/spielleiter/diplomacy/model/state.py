"""A position, and its form in JSON."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import LocalizedError, Refused, one_of, quoted, unknown
from spielleiter.core.text import Text
from spielleiter.diplomacy.model.board import ARMY, BOARD, CENTRES, COASTS, FLEET, HOMES, POWERS, PROVINCES, STEPS

Stage = Literal["movement", "retreat", "winter", "completed"]
COMPLETED = "COMPLETED"
_PHASE = re.compile(r"([SF])([0-9]{4,5})([MR])|W([0-9]{4,5})A")
# What `str` gives for each possible unit, by kind and place. Looking it up is several times quicker.
UNIT_NAMES = {kind: {place: f"{kind} {place}" for place in places} for kind, places in STEPS.items()}


class Unit(Struct, frozen=True, gc=False):
    power: str
    kind: str
    place: str

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"


class Phase(Struct, frozen=True, gc=False):
    year: int
    autumn: bool
    stage: Stage

    def __str__(self) -> str:
        if self.stage == "completed":
            return COMPLETED
        if self.stage == "winter":
            return f"W{self.year}A"
        return f"{'F' if self.autumn else 'S'}{self.year}{'M' if self.stage == 'movement' else 'R'}"


GAME_OVER = Phase(0, True, "completed")
# Each power's possible units, by their names.
_UNITS = {
    power: {name: Unit(power, kind, place) for kind, names in UNIT_NAMES.items() for place, name in names.items()}
    for power in POWERS
}
STARTING_UNITS = {name[2:5]: _UNITS[power][name] for power in POWERS for name in BOARD.powers[power].start}


class State(Struct, frozen=True):
    """Every mapping is by province."""

    phase: Phase
    units: Mapping[str, Unit]
    owners: Mapping[str, str]
    dislodged: Mapping[str, Unit] = {}
    retreats: Mapping[str, Sequence[str]] = {}
    # Where a match ends whose rules set no limit.
    last_year: int | None = None
    # Counted only under a limit on rounds.
    rounds: int = 0

    def units_of(self, power: str) -> list[Unit]:
        return [unit for _, unit in sorted(self.units.items()) if unit.power == power]

    def centres_of(self, power: str) -> list[str]:
        return sorted(centre for centre, owner in self.owners.items() if owner == power)

    def free_homes(self, power: str) -> list[str]:
        return [home for home in HOMES[power] if self.owners.get(home) == power and home not in self.units]

    def centre_counts(self) -> dict[str, int]:
        counts = dict.fromkeys(POWERS, 0)
        for owner in self.owners.values():
            counts[owner] += 1
        return counts

    def balances(self) -> dict[str, int]:
        """Each power's centres less its units."""
        balances = self.centre_counts()
        for unit in self.units.values():
            balances[unit.power] -= 1
        return balances

    def adjustments(self) -> dict[str, int]:
        """The balance of each power that must disband or can build."""
        return {power: due for power, due in self.balances().items() if due < 0 or (due and self.free_homes(power))}


class WrittenState(Struct, forbid_unknown_fields=True):
    phase: str
    units: dict[str, list[str]] = {}
    centres: dict[str, list[str]] = {}
    dislodged: dict[str, list[str]] = {}
    retreats: dict[str, list[str]] = {}
    last_year: int | None = None
    rounds: Annotated[int, Meta(ge=0)] = 0


def opening() -> State:
    owners = {home: power for power in POWERS for home in HOMES[power]}
    return State(Phase(BOARD.first_year, False, "movement"), dict(STARTING_UNITS), owners)


def read_state(data: Json) -> State:
    return checked_state(convert(data, WrittenState, "the state"))


def checked_state(written: WrittenState) -> State:
    phase = read_phase(written.phase)
    units, dislodged = _read_units(written.units, "units"), _read_units(written.dislodged, "dislodged units")
    if dislodged and phase.stage != "retreat":
        raise Refused(f"{next(iter(dislodged.values()))} is dislodged, but {phase} is no retreat phase")
    retreats = _read_retreats(written.retreats, dislodged, units)
    return State(phase, units, _read_owners(written.centres), dislodged, retreats, written.last_year, written.rounds)


def read_phase(text: str) -> Phase:
    if text == COMPLETED:
        return GAME_OVER
    if not (match := _PHASE.fullmatch(text)):
        raise Refused(f"the phase must be like S1901M, S1901R, F1901M, F1901R, W1901A or COMPLETED, not {quoted(text)}")
    if match[4]:
        return Phase(int(match[4]), True, "winter")
    return Phase(int(match[2]), match[1] == "F", "movement" if match[3] == "M" else "retreat")


def _check_powers(names: Iterable[str]) -> None:
    for name in names:
        if name not in POWERS:
            raise Refused(unknown("power", name, POWERS))


def _read_units(written: Mapping[str, list[str]], what: str) -> dict[str, Unit]:
    _check_powers(written)
    units: dict[str, Unit] = {}
    for power, texts in written.items():
        possible = _UNITS[power]
        for text in texts:
            unit = possible.get(text) or possible.get(text.upper())
            if unit is None:
                raise LocalizedError(
                    "{power} cannot have {unit}: {why}",
                    "{power} kann {unit} nicht haben: {why}",
                    power=power,
                    unit=quoted(text),
                    why=_why_impossible(text.upper()),
                )
            province = unit.place[:3]
            if province in units:
                raise LocalizedError(
                    "two {what} in {place}: {other} of {other.power} and {unit} of {power}",
                    "zwei Einheiten in {place}: {other} von {other.power} und {unit} von {power}",
                    what=what,
                    place=province,
                    other=units[province],
                    unit=unit,
                    power=power,
                )
            units[province] = unit
    return units


def _why_impossible(name: str) -> Text:
    kind, _, place = name.partition(" ")
    province = place.partition("/")[0]
    if kind not in (ARMY, FLEET):
        return Text("a unit is written like A MUN or F STP/SC", "eine Einheit schreibt sich wie A MUN oder F STP/SC")
    if province not in PROVINCES:
        return Text(f"there is no province {quoted(province)}", f"es gibt keine Provinz {quoted(province)}")
    if kind == FLEET and province in COASTS:
        return Text(
            f"a fleet there stands on a coast, {one_of(COASTS[province])}",
            f"eine Flotte steht dort an einer Küste, {' oder '.join(COASTS[province])}",
        )
    if province in STEPS[kind]:
        return Text(
            "only a fleet in a province with two coasts names one",
            "nur eine Flotte in einer Provinz mit zwei Küsten nennt eine",
        )
    if kind == ARMY:
        return Text("an army cannot stand at sea", "eine Armee kann nicht auf See stehen")
    return Text("a fleet cannot stand inland", "eine Flotte kann nicht im Binnenland stehen")


def _read_owners(written: Mapping[str, list[str]]) -> dict[str, str]:
    _check_powers(written)
    owners: dict[str, str] = {}
    for power, centres in written.items():
        for centre in map(str.upper, centres):
            if centre not in CENTRES:
                raise LocalizedError(
                    "{power} cannot own {centre}: it is no supply centre",
                    "{power} kann {centre} nicht besitzen: Es ist kein Versorgungszentrum",
                    power=power,
                    centre=quoted(centre),
                )
            if centre in owners:
                raise LocalizedError(
                    "the centre {centre} is listed twice, for {first} and for {power}",
                    "das Zentrum {centre} steht zweimal da, bei {first} und bei {power}",
                    centre=centre,
                    first=owners[centre],
                    power=power,
                )
            owners[centre] = power
    return owners


def _read_retreats(
    written: Mapping[str, list[str]], dislodged: Mapping[str, Unit], units: Mapping[str, Unit]
) -> dict[str, list[str]]:
    retreats: dict[str, list[str]] = {province: [] for province in dislodged}
    by_name = {str(unit): unit for unit in dislodged.values()}
    for name, places in written.items():
        if not (unit := by_name.get(name.upper())):
            raise Refused(f"retreats are listed for {quoted(name)}, which is not dislodged")
        retreats[unit.place[:3]] = sorted(set(map(str.upper, places)))
        for place in retreats[unit.place[:3]]:
            if place not in STEPS[unit.kind][unit.place] or place[:3] in units:
                raise Refused(f"{unit} cannot retreat to {quoted(place)}: that is no free neighbouring place")
    return retreats


def write_state(state: State) -> Json:
    written: dict[str, Json] = {
        "phase": str(state.phase),
        "units": _unit_names(state.units),
        "centres": _centres(state.owners),
        "dislodged": _unit_names(state.dislodged) if state.dislodged else {},
        "retreats": {str(unit): list(state.retreats[province]) for province, unit in sorted(state.dislodged.items())},
    }
    if state.last_year is not None:
        written["last_year"] = state.last_year
    if state.rounds:
        written["rounds"] = state.rounds
    return written


def _unit_names(units: Mapping[str, Unit]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {power: [] for power in POWERS}
    for unit in units.values():
        names[unit.power].append(UNIT_NAMES[unit.kind][unit.place])
    return {power: sorted(own) for power, own in names.items() if own}


def _centres(owners: Mapping[str, str]) -> dict[str, list[str]]:
    centres: dict[str, list[str]] = {power: [] for power in POWERS}
    for centre in sorted(owners):
        centres[owners[centre]].append(centre)
    return {power: own for power, own in centres.items() if own}
