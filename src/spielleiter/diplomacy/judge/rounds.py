"""Resolves a round: one phase, or all phases of a season."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from spielleiter.core.codec import Json
from spielleiter.core.game import Resolution
from spielleiter.diplomacy.judge.explanation import movement_outcomes
from spielleiter.diplomacy.judge.facts import Decide, RoundFacts
from spielleiter.diplomacy.judge.movement import Movement
from spielleiter.diplomacy.judge.retreats import resolve_retreats
from spielleiter.diplomacy.judge.rulings import with_rulings
from spielleiter.diplomacy.judge.validation import OrderValidator
from spielleiter.diplomacy.judge.winter import BUILDS, DISBANDS, resolve_winter
from spielleiter.diplomacy.model.board import Board, BoardUnit
from spielleiter.diplomacy.model.causes import CARRIED_OUT, Cause
from spielleiter.diplomacy.model.orders import OrderOutcome, OrderSheet
from spielleiter.diplomacy.model.places import Place, Province, province_of
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import GAME_OVER, Phase, Stage, State
from spielleiter.diplomacy.model.wording import reason


def stages(rules: Rules, phase: Phase) -> tuple[Stage, ...]:
    """The stages that the orders for the round starting in this phase cover."""
    if rules.round == "phase" or phase.stage == "completed":
        return (phase.stage,)
    season: tuple[Stage, ...] = ("movement", "retreat", "winter") if phase.autumn else ("movement", "retreat")
    return season[season.index(phase.stage) :]


def is_over(rules: Rules, state: State) -> bool:
    last_year = rules.last_year or state.last_year
    return (
        state.phase.stage == "completed"
        or (last_year is not None and state.phase.year > last_year)
        or (rules.turns is not None and state.rounds >= rules.turns)
    )


def play_round(
    rules: Rules, state: State, sheets: Mapping[str, OrderSheet], rulings: Mapping[str, bool]
) -> "RoundResolution":
    """Raises `RulingNeeded` if an unclear condition decides the result."""
    validator = OrderValidator(state.board, rules, state.units)
    movement = None
    if state.phase.stage == "movement":
        for power, sheet in sheets.items():
            validator.check(power, sheet.orders)
        movement = Movement(state.board, state.units, validator.legal_orders, validator.unsupportable())
    return with_rulings(
        state.board,
        lambda decide: RoundResolution(rules, state, sheets, validator, movement, decide),
        rulings,
        ask=rules.unclear_condition == "ask",
    )


class RoundResolution(Resolution[State]):
    """One round, resolved on construction from its moves to its builds and disbands."""

    def __init__(
        self,
        rules: Rules,
        before: State,
        sheets: Mapping[str, OrderSheet],
        validator: OrderValidator,
        movement: Movement | None,
        decide: Decide,
    ) -> None:
        self.rules = rules
        self.before = before
        self.board = before.board
        self.sheets = sheets
        self.rejections = validator.rejections
        self.movement = movement
        # The outcomes of retreats, builds and disbands.
        self.later_outcomes: list[OrderOutcome] = []
        self._retreated: dict[Province, Place] = {}
        whole_season = rules.round == "season"
        state = self._after_moves(movement) if movement else before
        if state.phase.stage == "retreat" and (whole_season or state is before):
            state = self._after_retreats(RoundFacts(rules, state, decide, movement))
        if state.phase.stage == "winter" and (whole_season or state is before):
            state = self._after_winter(RoundFacts(rules, state, decide, movement, self._retreated))
        self.state = replace(state, rounds=before.rounds + 1) if rules.turns else state

    def _after_moves(self, movement: Movement) -> State:
        units = movement.units_after()
        dislodged, retreats = {}, {}
        for province in sorted(movement.dislodgers):
            unit = movement.units[province]
            if retreat_options := movement.retreat_options(province, units):
                dislodged[province], retreats[province] = unit, retreat_options
            else:
                self.later_outcomes.append(OrderOutcome(unit.power, "retreat", f"{unit} D", Cause.NO_WAY_OUT, "", unit))
        if not dislodged:
            return self._end_of_season(units)
        phase = Phase(self.before.phase.year, self.before.phase.autumn, "retreat")
        return replace(self.before, phase=phase, units=units, dislodged=dislodged, retreats=retreats)

    def _after_retreats(self, facts: RoundFacts) -> State:
        units = dict(facts.state.units)
        for outcome in resolve_retreats(facts, self.sheets):
            self.later_outcomes.append(outcome)
            if outcome.unit and outcome.target and outcome.cause is not Cause.RETREAT_CLASH:
                units[province_of(outcome.target)] = BoardUnit.at(outcome.power, outcome.unit.kind, outcome.target)
                self._retreated[outcome.unit.province] = outcome.target
        return self._end_of_season(units)

    def _end_of_season(self, units: Mapping[Province, BoardUnit]) -> State:
        before = self.before
        year = before.phase.year
        if not before.phase.autumn:
            return State(before.board, Phase(year, True, "movement"), units, before.owners, {}, {}, before.last_year)
        owners = dict(before.owners)
        for centre in before.board.centres.intersection(units):
            owners[centre] = units[centre].power
        state = State(before.board, Phase(year, True, "winter"), units, owners, {}, {}, before.last_year)
        if max(state.centre_counts().values()) >= self.rules.centres_to_win:
            return replace(state, phase=GAME_OVER)
        return state if state.adjustments() else replace(state, phase=Phase(year + 1, False, "movement"))

    def _after_winter(self, facts: RoundFacts) -> State:
        state = facts.state
        units = dict(state.units)
        for outcome in resolve_winter(facts, self.sheets):
            self.later_outcomes.append(outcome)
            if outcome.unit and outcome.cause in BUILDS:
                units[outcome.unit.province] = outcome.unit
            elif outcome.unit and outcome.cause in DISBANDS:
                del units[outcome.unit.province]
        return replace(state, phase=Phase(state.phase.year + 1, False, "movement"), units=units)

    def typed_outcomes(self) -> list[OrderOutcome]:
        moves = movement_outcomes(self.movement, self.rejections) if self.movement else ()
        return sorted([*moves, *self.later_outcomes, *self._wrong_phase_outcomes()], key=attrgetter("power"))

    def _wrong_phase_outcomes(self) -> Iterator[OrderOutcome]:
        """Orders that this round has no use for. Of lists, which may be secret, only the line is named."""
        state, stage = self.before, self.before.phase.stage
        for power, sheet in self.sheets.items():
            for order in () if stage == "movement" else sheet.orders:
                cause = Cause.UNREADABLE if order.flaw else Cause.WRONG_PHASE
                yield OrderOutcome(power, stage, "" if order.secret else str(order), cause, line=order.line)
            for_winter = [] if stage == "winter" else sheet.builds + sheet.disbands
            for_retreats = [] if stage == "retreat" else sheet.retreats + sheet.general_retreats
            if self.rules.round == "phase" and (for_winter or for_retreats):
                for line in sorted({each.line for each in for_winter + for_retreats}):
                    yield OrderOutcome(power, stage, "", Cause.WRONG_PHASE, line=line)
            for each in sheet.retreats if stage == "retreat" else ():
                unit = state.dislodged.get(province_of(each.place))
                if unit is None or unit.power != power:
                    yield OrderOutcome(power, stage, "", Cause.NOT_DISLODGED, province_of(each.place), line=each.line)

    def outcomes(self) -> Json:
        return [_as_json(self.board, outcome) for outcome in self.typed_outcomes()]

    def figures(self) -> Json:
        return {"phase": str(self.state.phase), "centres": self.state.centre_counts()}


@lru_cache(maxsize=4096)
def _verdict(board: Board, cause: Cause, by: str) -> dict[str, Json]:
    verdict = {"succeeded": cause in CARRIED_OUT, "cause": cause.code, "reason": reason(board, cause, by, "en")}
    return verdict | {"by": by} if by else verdict


def _as_json(board: Board, outcome: OrderOutcome) -> Json:
    verdict = _verdict(board, outcome.cause, outcome.by)
    written = {"power": outcome.power, "stage": outcome.stage, "order": outcome.order, **verdict}
    if unit := outcome.unit:
        written["unit"] = board.unit_names[unit.kind][unit.place]
    if outcome.dislodged_by:
        written["dislodged_by"] = str(outcome.dislodged_by)
    if outcome.line:
        written["line"] = outcome.line
    return written
