"""Turns positions and resolved rounds into scenes for `drawing`."""

from collections.abc import Iterator, Mapping, Sequence

from spielleiter.core.postal import Picture
from spielleiter.core.text import Language
from spielleiter.diplomacy import drawing
from spielleiter.diplomacy.judge.explanation import explain
from spielleiter.diplomacy.judge.movement import Movement
from spielleiter.diplomacy.judge.rounds import RoundResolution, is_over
from spielleiter.diplomacy.judge.validation import OrderValidator
from spielleiter.diplomacy.judge.winter import BUILDS, DISBANDS
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import ARMY, Board, BoardUnit
from spielleiter.diplomacy.model.causes import CARRIED_OUT, Cause
from spielleiter.diplomacy.model.orders import LegalOrder, OrderOutcome, OrderSheet
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.model.wording import file_stem, phase_title


def position_picture(
    rules: Rules,
    state: State,
    language: Language,
    draft: Mapping[str, OrderSheet],
    changes: Sequence[OrderOutcome] = (),
) -> Picture:
    """The board, with the legal moves of a draft, or with the builds and disbands that led to it."""
    marks = [*draft_marks(state, drafted_orders(rules, state, draft)), *_winter_marks(changes)]
    title = (
        messages.FINAL_TITLE
        if is_over(rules, state)
        else messages.POSITION_TITLE.format(phase=phase_title(state.phase))
    )
    name = f"{file_stem(state.phase, language)}-{messages.POSITION_FILE[language]}"
    return _picture(name, title[language], state, marks, language)


def drafted_orders(rules: Rules, state: State, draft: Mapping[str, OrderSheet]) -> list[LegalOrder]:
    """The legal movement orders among those that each power has written."""
    validator = OrderValidator(state.board, rules, state.units)
    for power, sheet in draft.items() if state.phase.stage == "movement" else ():
        validator.check(power, sheet.orders)
    return list(validator.legal_orders.values())


def draft_marks(state: State, orders: Sequence[LegalOrder]) -> list[drawing.Mark]:
    """The marks of orders that are not resolved yet, and of the units that must retreat."""
    return [
        *(_mark(state.board, order, False, order.via) for order in orders),
        *(drawing.Dislodged(_unit(unit)) for unit in state.dislodged.values()),
    ]


def round_pictures(played: RoundResolution, language: Language) -> list[Picture]:
    """The moves and retreats on the board as it was, then the new position."""
    before, movement = played.before, played.movement
    after = position_picture(played.rules, played.state, language, {}, played.later_outcomes)
    if before.phase.stage == "winter":
        return [after]
    marks = [*(_movement_marks(movement) if movement else ()), *_retreat_marks(played.later_outcomes)]
    marks += [drawing.Dislodged(_unit(unit)) for unit in played.state.dislodged.values()]
    title = messages.MOVES_TITLE.format(phase=phase_title(before.phase)) if movement else phase_title(before.phase)
    name = f"{file_stem(before.phase, language)}-{messages.MOVES_FILE[language]}"
    return [_picture(name, title[language], before, marks, language), after]


def _picture(name: str, title: str, state: State, marks: Sequence[drawing.Mark], language: Language) -> Picture:
    return Picture(name, title, drawing.draw(scene_of(state, marks, title), language, state.board))


def scene_of(state: State, marks: Sequence[drawing.Mark], title: str = "") -> drawing.Scene:
    units = [_unit(unit) for _, unit in sorted(state.units.items())]
    return drawing.Scene(title, units, dict[str, str](state.owners.items()), marks)


def _unit(unit: BoardUnit) -> drawing.Unit:
    return drawing.Unit(unit.power, "army" if unit.kind == ARMY else "fleet", unit.place)


def _mark(board: Board, legal_order: LegalOrder, failed: bool, convoyed: bool) -> drawing.Mark:
    unit = legal_order.unit
    if legal_order.verb == "move":
        overseas = province_of(legal_order.target) not in board.reach[unit.kind][unit.place]
        return drawing.Move(unit.place, legal_order.target, failed, convoyed or overseas)
    if legal_order.other is None:
        return drawing.Hold(unit.place, failed)
    if legal_order.verb == "convoy":
        return drawing.Convoy(unit.place, legal_order.other.place, legal_order.target, failed)
    return drawing.Support(unit.place, legal_order.other.place, legal_order.target or None, failed)


def _movement_marks(movement: Movement) -> Iterator[drawing.Mark]:
    for province, legal_order in sorted(movement.legal_orders.items()):
        yield _mark(
            movement.board,
            legal_order,
            explain(movement, legal_order)[0] not in CARRIED_OUT,
            province in movement.routes,
        )
    occupied = movement.units_after()
    for province in sorted(movement.attackers):
        if province not in occupied and movement.is_contested(province):
            yield drawing.StandOff(province)


def _retreat_marks(outcomes: Sequence[OrderOutcome]) -> Iterator[drawing.Mark]:
    for outcome in outcomes:
        if outcome.stage == "retreat" and outcome.unit:
            clashed = outcome.cause is Cause.RETREAT_CLASH
            if outcome.target:
                yield drawing.Retreat(_unit(outcome.unit), outcome.target, clashed)
            if clashed or not outcome.target:
                yield drawing.Disband(_unit(outcome.unit))


def _winter_marks(outcomes: Sequence[OrderOutcome]) -> Iterator[drawing.Mark]:
    for outcome in outcomes:
        if outcome.unit and outcome.cause in (*BUILDS, *DISBANDS):
            yield (drawing.Build if outcome.cause in BUILDS else drawing.Disband)(_unit(outcome.unit))
