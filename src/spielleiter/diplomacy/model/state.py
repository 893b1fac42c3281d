"""A position, and its form in JSON."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import LocalizedError, Refused, one_of, quoted, unknown
from spielleiter.core.text import Text
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board, BoardUnit
from spielleiter.diplomacy.model.places import Place, Province, province_of

Stage = Literal["movement", "retreat", "winter", "completed"]
COMPLETED = "COMPLETED"
_PHASE = re.compile(r"([SF])([0-9]{4,5})([MR])|W([0-9]{4,5})A")


class Phase(Struct, frozen=True, gc=False):
    year: int
    autumn: bool
    stage: Stage

    def __str__(self) -> str:
        if self.stage == "completed":
            return COMPLETED
        if self.stage == "winter":
            return f"W{self.year:04}A"
        return f"{'F' if self.autumn else 'S'}{self.year:04}{'M' if self.stage == 'movement' else 'R'}"


GAME_OVER = Phase(0, True, "completed")


class State(Struct, frozen=True):
    """A position on a board."""

    board: Board
    phase: Phase
    units: Mapping[Province, BoardUnit]
    owners: Mapping[Province, str]
    dislodged: Mapping[Province, BoardUnit] = {}
    retreats: Mapping[Province, Sequence[Place]] = {}
    # The last year of a match whose rules set no limit.
    last_year: int | None = None
    # Counted only under a limit on rounds.
    rounds: int = 0

    def units_of(self, power: str) -> list[BoardUnit]:
        return [unit for _, unit in sorted(self.units.items()) if unit.power == power]

    def centres_of(self, power: str) -> list[Province]:
        return sorted(centre for centre, owner in self.owners.items() if owner == power)

    def free_homes(self, power: str) -> list[Province]:
        return [home for home in self.board.homes[power] if self.owners.get(home) == power and home not in self.units]

    def centre_counts(self) -> dict[str, int]:
        counts = dict.fromkeys(self.board.powers, 0)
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


def opening(
    board: Board,
) -> State:
    return State(
        board, Phase(board.file.first_year, False, "movement"), dict(board.starting_units), dict(board.starting_owners)
    )


def read_state(board: Board, data: Json) -> State:
    return checked_state(board, convert(data, WrittenState, "the state"))


def checked_state(board: Board, written: WrittenState) -> State:
    phase = read_phase(written.phase)
    units, dislodged = (
        _read_units(board, written.units, "units"),
        _read_units(board, written.dislodged, "dislodged units"),
    )
    if dislodged and phase.stage != "retreat":
        raise Refused(f"{next(iter(dislodged.values()))} is dislodged, but {phase} is no retreat phase")
    retreats = _read_retreats(board, written.retreats, dislodged, units)
    return State(
        board,
        phase,
        units,
        _read_owners(board, written.centres),
        dislodged,
        retreats,
        written.last_year,
        written.rounds,
    )


def read_phase(text: str) -> Phase:
    if text == COMPLETED:
        return GAME_OVER
    if not (match := _PHASE.fullmatch(text)):
        raise Refused(f"the phase must be like S1901M, S1901R, F1901M, F1901R, W1901A or COMPLETED, not {quoted(text)}")
    if match[4]:
        return Phase(int(match[4]), True, "winter")
    return Phase(int(match[2]), match[1] == "F", "movement" if match[3] == "M" else "retreat")


def _check_powers(board: Board, names: Iterable[str]) -> None:
    for name in names:
        if name not in board.powers:
            raise Refused(unknown("power", name, board.powers))


def _read_units(board: Board, written: Mapping[str, list[str]], what: str) -> dict[Province, BoardUnit]:
    _check_powers(board, written)
    units: dict[Province, BoardUnit] = {}
    for power, texts in written.items():
        possible = board.possible_units[power]
        for text in texts:
            unit = possible.get(text) or possible.get(text.upper())
            if unit is None:
                raise LocalizedError(
                    "{power} cannot have {unit}: {why}",
                    "{power} kann {unit} nicht haben: {why}",
                    power=power,
                    unit=quoted(text),
                    why=_why_impossible(board, text.upper()),
                )
            province = unit.province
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


def _why_impossible(board: Board, name: str) -> Text:
    kind, _, place = name.partition(" ")
    province = province_of(place)
    if kind not in (ARMY, FLEET):
        return messages.UNIT_SPELLING
    if province not in board.provinces:
        return messages.NO_SUCH_PROVINCE.format(name=quoted(province))
    if kind == FLEET and province in board.coasts:
        coasts = board.coasts[province]
        return messages.FLEET_NEEDS_COAST.format(coasts=Text(one_of(coasts), " oder ".join(coasts)))
    if province in board.steps[kind]:
        return messages.NEEDLESS_COAST
    return messages.ARMY_AT_SEA if kind == ARMY else messages.FLEET_INLAND


def _read_owners(board: Board, written: Mapping[str, list[str]]) -> dict[Province, str]:
    _check_powers(board, written)
    owners: dict[Province, str] = {}
    for power, centres in written.items():
        for centre in map(Province, map(str.upper, centres)):
            if centre not in board.centres:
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
    board: Board,
    written: Mapping[str, list[str]],
    dislodged: Mapping[Province, BoardUnit],
    units: Mapping[Province, BoardUnit],
) -> dict[Province, list[Place]]:
    retreats: dict[Province, list[Place]] = {province: [] for province in dislodged}
    by_name = {str(unit): unit for unit in dislodged.values()}
    for name, places in written.items():
        if not (unit := by_name.get(name.upper())):
            raise Refused(f"retreats are listed for {quoted(name)}, which is not dislodged")
        retreats[unit.province] = sorted(set(map(str.upper, places)))
        for place in retreats[unit.province]:
            if place not in board.steps[unit.kind][unit.place] or province_of(place) in units:
                raise Refused(f"{unit} cannot retreat to {quoted(place)}: that is no free neighbouring place")
    return retreats


def write_state(state: State) -> Json:
    written: dict[str, Json] = {
        "phase": str(state.phase),
        "units": _unit_names(state.board, state.units),
        "centres": _centres(state.board, state.owners),
        "dislodged": _unit_names(state.board, state.dislodged) if state.dislodged else {},
        "retreats": {str(unit): list(state.retreats[province]) for province, unit in sorted(state.dislodged.items())},
    }
    if state.last_year is not None:
        written["last_year"] = state.last_year
    if state.rounds:
        written["rounds"] = state.rounds
    return written


def _unit_names(board: Board, units: Mapping[Province, BoardUnit]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {power: [] for power in board.powers}
    for unit in units.values():
        names[unit.power].append(board.unit_names[unit.kind][unit.place])
    return {power: sorted(own) for power, own in names.items() if own}


def _centres(board: Board, owners: Mapping[Province, str]) -> dict[str, list[str]]:
    centres: dict[str, list[str]] = {power: [] for power in board.powers}
    for centre in sorted(owners):
        centres[owners[centre]].append(centre)
    return {power: own for power, own in centres.items() if own}
