"""The orders that took effect, as texts that hold no secret and give the same position again."""

from collections.abc import Iterator

from spielleiter.diplomacy.judge.rounds import RoundResolution
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import OrderOutcome


def disclosed(played: RoundResolution) -> dict[str, str]:
    lines: dict[str, list[str]] = {power: [] for power in played.sheets}
    for power, line in _movement(played):
        lines[power].append(line)
    for outcome in played.later_outcomes:
        if outcome.power in lines and (order := _retreat_or_winter_order(played, outcome)):
            lines[outcome.power].append(order)
    return {power: "\n".join(own) for power, own in lines.items()}


def _movement(played: RoundResolution) -> Iterator[tuple[str, str]]:
    lines = (
        {legal_order.unit: str(legal_order) for legal_order in played.movement.legal_orders.values()}
        if played.movement
        else {}
    )
    for rejection in played.rejections:
        unit, order = rejection.unit, rejection.order
        if unit and not order.flaw and rejection.flaw.cause is not Cause.TWO_ORDERS:
            lines[unit] = str(order)
        elif unit and (order.verb == "move" or unit not in lines):
            # That it tried to move can cost a unit its support.
            lines[unit] = f"{unit} - ?" if order.verb == "move" else f"{unit} ?"
    return ((unit.power, lines[unit]) for unit in sorted(lines, key=lambda unit: unit.place))


def _retreat_or_winter_order(played: RoundResolution, outcome: OrderOutcome) -> str | None:
    """The order that repeats this outcome, or None if the rules bring it about by default."""
    cause = outcome.cause
    if cause is Cause.DISSOLVED:
        return f"Retreat {outcome.unit}: disband"
    if cause is Cause.DISBANDED and played.rules.round == "season":
        return f"Disband: {outcome.unit} (after the move)"
    ordered = (Cause.RETREATED, Cause.RETREAT_CLASH, Cause.BUILT, Cause.WAIVED, Cause.DISBANDED)
    return outcome.order if cause in ordered else None
