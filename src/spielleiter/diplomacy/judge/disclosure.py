"""The orders that took effect, as texts that hold no secret and give the same position again."""

from collections.abc import Iterator

from spielleiter.diplomacy.judge.rounds import Round
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Outcome


def disclosed(played: Round) -> dict[str, str]:
    lines: dict[str, list[str]] = {power: [] for power in played.sheets}
    for power, line in _movement(played):
        lines[power].append(line)
    for outcome in played.later:
        if outcome.power in lines and (order := _later(played, outcome)):
            lines[outcome.power].append(order)
    return {power: "\n".join(own) for power, own in lines.items()}


def _movement(played: Round) -> Iterator[tuple[str, str]]:
    lines = {command.unit: str(command) for command in played.movement.commands.values()} if played.movement else {}
    for rejection in played.rejections:
        unit, order = rejection.unit, rejection.order
        if unit and not order.flaw and rejection.flaw.cause is not Cause.TWO_ORDERS:
            lines[unit] = str(order)
        elif unit and (order.verb == "move" or unit not in lines):
            # That it tried to move can cost a unit its support.
            lines[unit] = f"{unit} - ?" if order.verb == "move" else f"{unit} ?"
    return ((unit.power, lines[unit]) for unit in sorted(lines, key=lambda unit: unit.place))


def _later(played: Round, outcome: Outcome) -> str | None:
    """What the rules did by themselves needs no order."""
    cause = outcome.cause
    if cause is Cause.DISSOLVED:
        return f"Retreat {outcome.unit}: disband"
    if cause is Cause.DISBANDED and played.rules.round == "season":
        return f"Disband: {outcome.unit} (after the move)"
    ordered = (Cause.RETREATED, Cause.RETREAT_CLASH, Cause.BUILT, Cause.WAIVED, Cause.DISBANDED)
    return outcome.order if cause in ordered else None
