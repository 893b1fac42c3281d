"""A position, and its form in JSON."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import Refused, quoted, unknown
from spielleiter.diplomacy.model import board_messages
from spielleiter.diplomacy.model.board import Board, BoardUnit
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
        """The centres in which the power could build now."""
        sites = self.board.build_sites[power]
        return [site for site in sites if self.owners.get(site) == power and site not in self.units]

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


def opening(board: Board) -> State:
    season = board.file.first_season
    phase = Phase(board.file.first_year, season != "spring", "winter" if season == "winter" else "movement")
    return State(board, phase, dict(board.starting_units), dict(board.starting_owners))


def read_state(board: Board, data: Json) -> State:
    return checked_state(board, convert(data, WrittenState, "the state"))


def checked_state(board: Board, written: WrittenState) -> State:
    phase = read_phase(written.phase)
    for name in (*written.units, *written.dislodged, *written.centres):
        if name not in board.powers:
            raise Refused(unknown("power", name, board.powers))
    units, dislodged = (
        board.read_units(written.units),
        board.read_units(written.dislodged, board_messages.DISLODGED_UNITS),
    )
    if dislodged and phase.stage != "retreat":
        raise Refused(f"{next(iter(dislodged.values()))} is dislodged, but {phase} is no retreat phase")
    retreats = _read_retreats(board, written.retreats, dislodged, units)
    owners = board.read_owners(written.centres)
    return State(board, phase, units, owners, dislodged, retreats, written.last_year, written.rounds)


def read_phase(text: str) -> Phase:
    if text == COMPLETED:
        return GAME_OVER
    if not (match := _PHASE.fullmatch(text)):
        raise Refused(f"the phase must be like S1901M, S1901R, F1901M, F1901R, W1901A or COMPLETED, not {quoted(text)}")
    if match[4]:
        return Phase(int(match[4]), True, "winter")
    return Phase(int(match[2]), match[1] == "F", "movement" if match[3] == "M" else "retreat")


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
