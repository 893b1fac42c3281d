"""Turns a board, its rules and its positions into arrays, and positions back."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from spielleiter.diplomacy.compiled.layout import (
    CELL,
    COMPLETED,
    DISBAND_RULES,
    HEADER,
    LIMITS,
    NO_LIMIT,
    NONE,
    PROVINCE,
    Array,
    Record,
    Tables,
)
from spielleiter.diplomacy.judge.fleet_network import MAX_CHAINS
from spielleiter.diplomacy.judge.rounds import is_over
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board, BoardUnit
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import GAME_OVER, Phase, Stage, State

KINDS = (ARMY, FLEET)
# Whether it is autumn, and the stage, by the phase's number.
_PHASES: tuple[tuple[bool, Stage], ...] = (
    (False, "movement"),
    (False, "retreat"),
    (True, "movement"),
    (True, "retreat"),
    (True, "winter"),
    (True, "completed"),
)


def table_of_lists(lists: Sequence[Sequence[int]]) -> Array:
    """Every row ends with at least one `NONE`."""
    table = np.full((len(lists), max(map(len, lists)) + 1), NONE, np.int16)
    for row, entries in zip(table, lists, strict=True):
        row[: len(entries)] = entries
    return table


class Numbering:
    """The numbers of a board's provinces, places and units, and the tables that no setting changes."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.provinces = tuple(board.provinces)
        self.places = (*self.provinces, *(coast for coasts in board.coasts.values() for coast in coasts))
        self.numbers = {place: number for number, place in enumerate(self.places)}
        # The kind and place of each unit's number, also of those that cannot stand there.
        self.units = [(kind, place) for place in self.places for kind in KINDS]
        self.unit_names = tuple(map(" ".join, self.units))
        self.can_stand = np.array([place in board.steps[kind] for kind, place in self.units])
        self.province_of = np.array(self.numbered(map(province_of, self.places)), np.int16)
        self.steps = table_of_lists([self.numbered(board.steps[kind].get(place, ())) for kind, place in self.units])
        self.waters = table_of_lists([sorted(self.numbered(board.fleet_neighbours[code])) for code in self.provinces])
        self.reaches = np.zeros((len(self.units), len(self.places)), np.uint8)
        units, columns = np.nonzero(self.steps != NONE)
        self.reaches[units, self.province_of[self.steps[units, columns]]] = 1
        self.reaches[units, self.steps[units, columns]] = 2
        kinds = (board.centres, board.shores, board.convoy_provinces)
        self.facts = np.array([tuple(code in kind for kind in kinds) for code in self.provinces], PROVINCE)
        self.builds, self.homes = (
            np.array([[code in sites[power] for code in self.provinces] for power in board.powers])
            for sites in (board.build_sites, board.homes)
        )

    def numbered(self, places: Iterable[str]) -> list[int]:
        return [self.numbers[place] for place in places]

    def unit_number(self, unit: BoardUnit) -> int:
        return 2 * self.numbers[unit.place] + KINDS.index(unit.kind)

    def distances(self, own_routes: Sequence[str]) -> Array:
        """[unit, province]: steps on the empty board. Kinds that are not among `own_routes` cross any border."""
        table = np.full((len(self.units), len(self.provinces)), self.board.unreachable, np.int16)
        for unit in np.flatnonzero(self.can_stand):
            kind, place = self.units[unit]
            steps = self.board.distances(place, kind if kind in own_routes else None)
            table[unit, self.numbered(steps)] = list(steps.values())
        return table

    def cells(self, state: State) -> Array:
        cells, powers = np.full(len(self.provinces), NONE, CELL), self.board.powers
        for units, field, power in ((state.units, "unit", "power"), (state.dislodged, "dislodged", "dislodged_power")):
            where = self.numbered(units)
            cells[field][where] = list(map(self.unit_number, units.values()))
            cells[power][where] = [powers.index(unit.power) for unit in units.values()]
        cells["owner"][self.numbered(state.owners)] = list(map(powers.index, state.owners.values()))
        return cells

    def retreats(self, state: State) -> Array:
        """[province, n]: whether the dislodged unit may retreat to step number n of its list."""
        retreats = np.zeros((len(self.provinces), self.steps.shape[1]), bool)
        for province, unit in state.dislodged.items():
            steps = self.steps[self.unit_number(unit)]
            retreats[self.numbers[province]] = np.isin(steps, self.numbered(state.retreats[province]))
        return retreats

    def state(self, header: Record, cells: Array, retreats: Array) -> State:
        powers = self.board.powers
        units, dislodged, owners, options = {}, {}, {}, {}
        for number, (unit, beaten, power, beaten_power, owner) in enumerate(cells.tolist()):
            province = self.provinces[number]
            if unit != NONE:
                units[province] = BoardUnit.at(powers[power], *self.units[unit])
            if beaten != NONE:
                dislodged[province] = BoardUnit.at(powers[beaten_power], *self.units[beaten])
                options[province] = [self.places[place] for place in self.steps[beaten, retreats[number]]]
            if owner != NONE:
                owners[province] = powers[owner]
        year, last_year, rounds, phase, _ = header.tolist()
        now = GAME_OVER if phase == COMPLETED else Phase(year, *_PHASES[phase])
        return State(
            self.board, now, units, owners, dislodged, options, None if last_year == NO_LIMIT else last_year, rounds
        )


numbering_of = lru_cache(maxsize=8)(Numbering)


def header_of(rules: Rules, state: State) -> Array:
    phase = _PHASES.index((state.phase.autumn, state.phase.stage))
    last_year = NO_LIMIT if state.last_year is None else min(max(state.last_year, 0), NO_LIMIT)
    rounds = min(state.rounds, NO_LIMIT - 1)
    return np.array((state.phase.year, last_year, rounds, phase, is_over(rules, state)), HEADER)


@lru_cache(maxsize=8)
def tables_of(rules: Rules) -> Tables:
    board, numbering = rules.board, numbering_of(rules.board)
    names = [board.sort_key(code, rules.disband_alphabet) for code in numbering.provinces]
    limits = (rules.centres_to_win, rules.last_year or NO_LIMIT, rules.turns or NO_LIMIT, MAX_CHAINS)
    return Tables(
        numbering.facts,
        numbering.province_of,
        numbering.steps,
        numbering.reaches,
        numbering.waters,
        numbering.builds,
        numbering.homes,
        numbering.distances([FLEET] if rules.disband_fleet_routes else []),
        np.array(list(map(sorted(names).index, names)), np.int16),
        np.array([(*limits, rules.support_invalid_moves)], LIMITS),
        np.array([(rules.disband_distance == "home", rules.disband_spares_centres)], DISBAND_RULES),
    )
