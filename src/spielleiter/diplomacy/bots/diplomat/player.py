"""The player: runs the search, chooses retreats, builds and disbands, and writes them in `datc` notation."""

from collections.abc import Iterator, Mapping
from random import Random

import numpy as np

from spielleiter.core.bots import Player
from spielleiter.diplomacy.bots.diplomat.layout import TALLY, Situation, Values
from spielleiter.diplomacy.bots.diplomat.search import (
    CANDIDATES,
    CYCLES,
    PLAUSIBLE,
    SCENARIOS,
    Plans,
    judge_standing,
    search,
)
from spielleiter.diplomacy.bots.diplomat.valuation import valuation_of
from spielleiter.diplomacy.compiled.codes import write_orders
from spielleiter.diplomacy.compiled.layout import ARMY, FLEET, HOLD, MOVE, NONE, ORDER, VIA, WORK, Array
from spielleiter.diplomacy.compiled.tables import numbering_of
from spielleiter.diplomacy.judge.legal_orders import possible_builds
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.places import Province
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State

# The part of the effort that goes to regret matching.
_MATCHING_SHARE = 0.25
# Before each of this many builds or disbands all are rated anew. Later ones keep their last rating.
_RATED_ANEW = 4


class Diplomat(Player[State, str]):
    def __init__(self, rules: Rules, power: str, seed: int, parameters: Mapping[str, float]) -> None:
        self._rules, self._power, self._parameters = rules, power, parameters
        self._random = Random(f"{seed} {power}")

    def orders(self, state: State) -> str:
        decision = _Decision(self._rules, state, self._power, self._parameters, self._random)
        wanted = stages(self._rules, state.phase)
        lines = decision.moves() if "movement" in wanted else []
        if "retreat" in wanted:
            lines += decision.retreats()
        if "winter" in wanted:
            lines += decision.adjustments()
        return "\n".join(lines)


class _Decision:
    """One round's orders. Those that are given in advance assume that the own moves succeed and nobody else moves."""

    def __init__(self, rules: Rules, state: State, power: str, parameters: Mapping[str, float], random: Random) -> None:
        self.rules, self.state, self.power, self.parameters, self.random = rules, state, power, parameters, random
        self.side = state.board.powers.index(power)
        self.numbering = numbering_of(state.board)
        self.valuation = valuation_of(self.numbering, tuple(parameters.items()))
        self.geography = self.valuation.geography
        # The position that is expected so far, and where the own units of this round's start stand in it.
        self.cells = self.numbering.cells(state)
        self.expected = {unit: unit for unit in state.units_of(power)}

    def _values(self, autumn: bool) -> Values:
        return self.valuation.values(self.cells, autumn, self.rules.centres_to_win)

    def _situation(self, cells: Array) -> Situation:
        count, powers, tallies = len(cells), len(self.state.board.powers), len(self.geography.centres) + 1
        by_power = np.argsort(cells["power"], kind="stable").astype(np.int16)
        starts = np.searchsorted(cells["power"][by_power], np.arange(powers + 1))
        return Situation(
            cells,
            by_power[starts[0] :],
            starts - starts[0],
            np.zeros(count, WORK),
            np.zeros((count, count), bool),
            np.zeros(tallies, TALLY),
            np.zeros(powers * tallies, np.uint8),
            np.array([self.random.getrandbits(63)]),
        )

    def moves(self) -> list[str]:
        if not self.expected:
            return []
        plan, numbering = self._search(), self.numbering
        own = np.array(numbering.numbered(unit.province for unit in self.expected))
        lines = write_orders(numbering, self.cells["unit"], own, plan[own], retreating=False)
        for unit, order in zip(self.expected, plan[own], strict=True):
            if order["verb"] in (MOVE, VIA):
                self.expected[unit] = BoardUnit.at(self.power, unit.kind, numbering.places[order["target"]])
        for unit in self.expected:
            self._remove(self.cells, unit)
        for unit in self.expected.values():
            self._place(self.cells, unit)
        return lines

    def _search(self) -> Array:
        situation, values = self._situation(self.cells), self._values(self.state.phase.autumn)
        plans = self._new_plans()
        sizes = np.diff(situation.starts)
        effort = 1000 * self.parameters["effort"] / CYCLES
        iterations = int(effort * _MATCHING_SHARE / CANDIDATES / np.count_nonzero(sizes)) + 1
        # The other powers share their part by how many of their units are in touch with this one's.
        shares = np.bincount(self.cells["power"][self._in_touch()], minlength=len(sizes)) + 0.1 * sizes
        shares[self.side] = 0
        shares *= (1 - self.parameters["own_share"]) / (shares.sum() or 1)
        shares[self.side] = self.parameters["own_share"]
        efforts = np.ceil(effort * (1 - _MATCHING_SHARE) * shares).astype(np.int64)
        search(self.geography, values, situation, plans, self.side, efforts, iterations)
        # Squaring takes out the plans that had weight only in the first iterations.
        plan: Array = self.random.choices(list(plans.candidates), plans.mixtures[self.side] ** 2)[0]
        return plan

    def _covered(self) -> Array:
        """[province, province]: where the unit in each stands or could go."""
        count, units = len(self.cells), self.cells["unit"]
        covered: Array = (self.numbering.reaches[units, :count] > 0) | np.eye(count, dtype=bool)
        covered[units == NONE] = False
        return covered

    def _in_touch(self) -> Array:
        """By province: whether its unit could meet one of this power, or enter one of its centres."""
        covered = self._covered()
        ours = covered[self.cells["power"] == self.side].any(axis=0) | (self.cells["owner"] == self.side)
        return np.asarray(covered[:, ours].any(axis=1))

    def _new_plans(self) -> Plans:
        covered, powers = self._covered(), len(self.state.board.powers)
        plausible, candidates, scenarios, trial = (
            np.full((rows, len(self.cells)), HOLD, ORDER) for rows in (PLAUSIBLE, CANDIDATES, SCENARIOS, 2)
        )
        contested = np.array([covered[self.cells["power"] != side].any(axis=0) for side in range(powers)])
        regrets, mixtures = np.zeros((2, powers, CANDIDATES))
        return Plans(plausible, candidates, scenarios, trial, np.zeros((2, SCENARIOS)), contested, regrets, mixtures)

    def retreats(self) -> Iterator[str]:
        state, values = self.state, self._values(self.state.phase.autumn)
        known = state.phase.stage == "retreat"
        for province, unit in sorted((state.dislodged if known else state.units).items()):
            if unit.power != self.power:
                continue
            cells = self.cells.copy()
            if not known:
                self._remove(cells, self.expected[unit])
                # Some enemy has come in its place.
                cells[self.numbering.numbers[province]]["unit"] = self.numbering.unit_number(unit)
                cells[self.numbering.numbers[province]]["power"] = (self.side + 1) % len(state.board.powers)
            places = state.retreats[province] if known else state.board.steps[unit.kind][unit.place]
            options = [BoardUnit.at(self.power, unit.kind, place) for place in places]
            options.sort(key=lambda there: -self._value_with(values, cells, there))
            if known:
                taken = {there.province for there in self.expected.values()}
                options = [there for there in options if there.province not in taken][:1]
                if options:
                    self.expected[unit] = options[0]
                    self._place(self.cells, options[0])
                else:
                    yield f"{unit} D"
            yield from (f"{unit} R {there.place}" for there in options)

    def adjustments(self) -> list[str]:
        state, cells = self.state, self.cells
        due = state.balances()[self.power] if state.phase.stage == "winter" else None
        if due is None:
            sites = state.board.build_sites[self.power]
            owned = [site for site in sites if state.owners.get(site) == self.power]
            taken = self.numbering.facts["centre"] & (cells["power"] == self.side)
            cells["owner"][taken] = self.side
            return [*self._builds(owned, len(owned)), *self._disbands(len(self.expected))]
        return list(self._builds(state.free_homes(self.power), due) if due >= 0 else self._disbands(-due))

    def _builds(self, sites: list[Province], count: int) -> Iterator[str]:
        values, cells = self._values(autumn=False), self.cells.copy()
        free = {site for site in sites if cells["unit"][self.numbering.numbers[site]] == NONE}
        scores = dict.fromkeys(possible_builds(self.state.board, self.power, sites), 0.0)
        for number in range(min(count, len(sites))):
            if number < _RATED_ANEW:
                use = self._usefulness(cells)
                for unit in scores:
                    scores[unit] = use[self.numbering.unit_number(unit)] + self._judge(values, cells, unit)
            best = max(scores, key=lambda unit: (unit.province in free, scores[unit]))
            scores = {unit: score for unit, score in scores.items() if unit.province != best.province}
            self._place(cells, best)
            yield f"{best} B"

    def _disbands(self, count: int) -> Iterator[str]:
        values, cells, scores = self._values(autumn=False), self.cells.copy(), dict.fromkeys(self.expected, 0.0)
        for number in range(min(count, len(scores))):
            if number < _RATED_ANEW:
                use = self._usefulness(cells)
                for start in scores:
                    without, unit = cells.copy(), self.expected[start]
                    self._remove(without, unit)
                    scores[start] = self._judge(values, without) - use[self.numbering.unit_number(unit)]
            start = max(scores, key=scores.__getitem__)
            del scores[start]
            self._remove(cells, self.expected[start])
            # A move may fail, and so a unit that is named by where it ends has two names.
            names = [start] if self.rules.disband_names == "start" else [self.expected[start], start]
            yield from (f"{name} D" for name in dict.fromkeys(names))

    def _usefulness(self, cells: Array) -> Array:
        """By unit: how near it is to centres that the power wants, and that few of its units are near."""
        p, closeness, own = self.parameters, self.valuation.closeness, cells["unit"][cells["power"] == self.side]
        targets, use = self.valuation.targets(cells, self.rules.centres_to_win)[self.side], np.zeros(len(closeness))
        for kind in (ARMY, FLEET):
            near = (closeness[own] * np.where(own % 2 == kind, 1, p["other_kind"])[:, None]).sum(axis=0)
            wanted = targets / (1 + near) ** p["crowding"]
            use[kind::2] = 2 * p["pull"] * np.log((closeness[kind::2] * wanted).sum(axis=1) + 1e-30)
        return use

    def _value_with(self, values: Values, cells: Array, unit: BoardUnit) -> float:
        worth = values.units[self.side, self.numbering.unit_number(unit)]["worth"]
        return float(worth) + self._judge(values, cells, unit)

    def _judge(self, values: Values, cells: Array, added: BoardUnit | None = None) -> float:
        if added:
            cells = cells.copy()
            self._place(cells, added)
        holds = np.full(len(cells), HOLD, ORDER)
        return judge_standing(self.geography, values, self._situation(cells), holds, self.side)

    def _place(self, cells: Array, unit: BoardUnit) -> None:
        cell = cells[self.numbering.numbers[unit.province]]
        cell["unit"], cell["power"] = self.numbering.unit_number(unit), self.side

    def _remove(self, cells: Array, unit: BoardUnit) -> None:
        cell = cells[self.numbering.numbers[unit.province]]
        cell["unit"] = cell["power"] = NONE
