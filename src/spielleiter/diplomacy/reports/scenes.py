"""Positions and rounds as pictures."""

from collections.abc import Iterator, Mapping, Sequence

from spielleiter.core.postal import Picture
from spielleiter.core.text import Language, Text
from spielleiter.diplomacy import drawing
from spielleiter.diplomacy.judge.explanation import explain
from spielleiter.diplomacy.judge.movement import Movement
from spielleiter.diplomacy.judge.rounds import Round
from spielleiter.diplomacy.judge.validation import Legality
from spielleiter.diplomacy.judge.winter import BUILDS, DISBANDS
from spielleiter.diplomacy.model.board import ARMY, REACH
from spielleiter.diplomacy.model.causes import CARRIED_OUT, Cause
from spielleiter.diplomacy.model.orders import Command, Outcome, Sheet
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State, Unit
from spielleiter.diplomacy.model.wording import file_stem, phase_title

_MOVES = Text("{phase}: the moves", "{phase}: die Züge")
_POSITION = Text("Position for {phase}", "Stellung für {phase}")
_FINAL = Text("Final position", "Endstellung")


def position_picture(
    rules: Rules, state: State, language: Language, draft: Mapping[str, Sheet], changes: Sequence[Outcome] = ()
) -> Picture:
    """The board, with the legal moves of a draft, or with the builds and disbands that led to it."""
    legality = Legality(rules, state.units)
    for power, sheet in draft.items() if state.phase.stage == "movement" else ():
        legality.check(power, sheet.orders)
    marks = [
        *(_mark(command, False, command.via) for command in legality.commands.values()),
        *(drawing.Dislodged(_unit(unit)) for unit in state.dislodged.values()),
        *_winter_marks(changes),
    ]
    title = _FINAL if state.phase.stage == "completed" else _POSITION.format(phase=phase_title(state.phase))
    name = f"{file_stem(state.phase, language)}-{Text('position', 'Stellung')[language]}"
    return _picture(name, title[language], state, marks, language)


def round_pictures(played: Round, language: Language) -> list[Picture]:
    """The moves and retreats on the board as it was, then the new position."""
    before, movement = played.before, played.movement
    after = position_picture(played.rules, played.state, language, {}, played.later)
    if before.phase.stage == "winter":
        return [after]
    marks = [*(_movement_marks(movement) if movement else ()), *_retreat_marks(played.later)]
    marks += [drawing.Dislodged(_unit(unit)) for unit in played.state.dislodged.values()]
    title = _MOVES.format(phase=phase_title(before.phase)) if movement else phase_title(before.phase)
    name = f"{file_stem(before.phase, language)}-{Text('moves', 'Zuege')[language]}"
    return [_picture(name, title[language], before, marks, language), after]


def _picture(name: str, title: str, state: State, marks: Sequence[drawing.Mark], language: Language) -> Picture:
    units = [_unit(unit) for _, unit in sorted(state.units.items())]
    return Picture(name, title, drawing.draw(drawing.Scene(title, units, state.owners, marks), language))


def _unit(unit: Unit) -> drawing.Unit:
    return drawing.Unit(unit.power, "army" if unit.kind == ARMY else "fleet", unit.place)


def _mark(command: Command, failed: bool, convoyed: bool) -> drawing.Mark:
    unit = command.unit
    if command.verb == "move":
        overseas = command.target[:3] not in REACH[unit.kind][unit.place]
        return drawing.Move(unit.place, command.target, failed, convoyed or overseas)
    if command.other is None:
        return drawing.Hold(unit.place, failed)
    if command.verb == "convoy":
        return drawing.Convoy(unit.place, command.other.place, command.target, failed)
    return drawing.Support(unit.place, command.other.place, command.target or None, failed)


def _movement_marks(movement: Movement) -> Iterator[drawing.Mark]:
    for province, command in sorted(movement.commands.items()):
        yield _mark(command, explain(movement, command)[0] not in CARRIED_OUT, province in movement.routes)
    occupied = movement.units_after()
    for province in sorted(movement.attackers):
        if province not in occupied and movement.is_contested(province):
            yield drawing.StandOff(province)


def _retreat_marks(outcomes: Sequence[Outcome]) -> Iterator[drawing.Mark]:
    for outcome in outcomes:
        if outcome.stage == "retreat" and outcome.unit:
            clashed = outcome.cause is Cause.RETREAT_CLASH
            if outcome.target:
                yield drawing.Retreat(_unit(outcome.unit), outcome.target, clashed)
            if clashed or not outcome.target:
                yield drawing.Disband(_unit(outcome.unit))


def _winter_marks(outcomes: Sequence[Outcome]) -> Iterator[drawing.Mark]:
    for outcome in outcomes:
        if outcome.unit and outcome.cause in (*BUILDS, *DISBANDS):
            yield (drawing.Build if outcome.cause in BUILDS else drawing.Disband)(_unit(outcome.unit))
