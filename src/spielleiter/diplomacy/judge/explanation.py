"""The outcome of each movement order, with its cause."""

from collections.abc import Iterable, Sequence

from spielleiter.diplomacy.judge.movement import Movement
from spielleiter.diplomacy.judge.validation import Rejection
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, LegalOrder, OrderOutcome
from spielleiter.diplomacy.model.places import Province, province_of


def movement_outcomes(movement: Movement, rejections: Sequence[Rejection]) -> list[OrderOutcome]:
    """At least one outcome for every unit, by province; then those of orders that belong to no unit."""
    rejected: dict[BoardUnit | None, list[Rejection]] = {}
    for rejection in rejections:
        rejected.setdefault(rejection.unit, []).append(rejection)
    units, legal_orders, dislodgers = movement.units, movement.legal_orders, movement.dislodgers
    outcomes = []
    for province in sorted(units):
        unit, winner = units[province], units[dislodgers[province]] if province in dislodgers else None
        if province in legal_orders:
            cause, by = explain(movement, legal_orders[province])
            outcomes.append(
                OrderOutcome(unit.power, "movement", legal_orders[province].notation(), cause, by, unit, "", winner)
            )
        elif unit in rejected:
            outcomes += [_rejected(rejection, winner) for rejection in rejected[unit]]
        else:
            outcomes.append(OrderOutcome(unit.power, "movement", str(unit), Cause.NO_ORDER, "", unit, "", winner))
    return outcomes + [_rejected(rejection) for rejection in rejected.get(None, ())]


def _rejected(rejection: Rejection, winner: BoardUnit | None = None) -> OrderOutcome:
    order, flaw, unit = rejection.order, rejection.flaw, rejection.unit
    if order.secret and not unit and flaw.by:
        flaw = Flaw(Cause.UNREADABLE)
    text = ("" if order.secret else str(order)) or str(unit or "")
    return OrderOutcome(rejection.power, "movement", text, flaw.cause, flaw.by, unit, "", winner, order.line)


def explain(movement: Movement, legal_order: LegalOrder) -> tuple[Cause, str]:
    """The cause of a legal order's result, and the units or places responsible."""
    province = legal_order.unit.province
    if legal_order.verb == "move":
        return (Cause.MOVED, "") if movement.succeeds(province) else _failed_move(movement, province)
    if legal_order.other is None:
        return _unless_dislodged(movement, province, Cause.HELD)
    other = legal_order.other.province
    if legal_order.verb == "convoy":
        return _convoy(movement, province, other)
    if province not in movement.supporters.get(other, ()):
        same_province = movement.targets.get(other) == province_of(legal_order.target)
        return Cause.OTHER_COAST if same_province else Cause.NOT_MATCHING, str(legal_order.other)
    if province in movement.attackers and province not in movement.dislodgers and (by := movement.cutter(province)):
        return Cause.CUT, by
    return _unless_dislodged(movement, province, Cause.SUPPORTED)


def _names(movement: Movement, provinces: Iterable[Province]) -> str:
    return ", ".join([str(movement.units[province]) for province in sorted(provinces)])


def _unless_dislodged(movement: Movement, province: Province, cause: Cause) -> tuple[Cause, str]:
    if province in movement.dislodgers:
        return Cause.DISLODGED, _names(movement, [movement.dislodgers[province]])
    return cause, ""


def _failed_move(movement: Movement, origin: Province) -> tuple[Cause, str]:
    if origin in movement.not_arriving:
        return _failed_convoy(movement, origin)
    target, strength = movement.targets[origin], movement.strength(origin)
    if target in movement.arrivals:
        return Cause.OVERPOWERED, _names(movement, [movement.arrivals[target]])
    occupant = movement.units.get(target)
    head_to_head = movement.is_head_to_head(origin)
    leaves = target in movement.targets and movement.succeeds(target)
    if head_to_head and leaves:
        return Cause.OVERPOWERED, str(occupant)
    rivals = {
        rival: force
        for rival in movement.attackers[target]
        if rival != origin and movement.contests(rival) and (force := movement.strength(rival)) >= strength
    }
    tries_to_leave = target in movement.targets and not head_to_head
    if rivals and (occupant is None or tries_to_leave or strength > 1):
        stronger = [rival for rival, force in rivals.items() if force > strength]
        return Cause.OVERPOWERED if stronger else Cause.STAND_OFF, _names(movement, stronger or rivals)
    if occupant and occupant.power == movement.units[origin].power:
        return Cause.OWN_UNIT, str(occupant)
    defence = movement.strength(target) if head_to_head or target not in movement.targets else 1
    if strength > defence:
        return Cause.OWNERS_SUPPORT, str(occupant)
    return Cause.STAND_OFF if head_to_head and strength == defence else Cause.REPELLED, str(occupant)


def _failed_convoy(movement: Movement, army: Province) -> tuple[Cause, str]:
    if army in movement.paradoxical:
        return Cause.PARADOX, ""
    if not movement.routes[army]:
        return Cause.NO_CONVOY, ""
    return Cause.CONVOY_BROKEN, _names(movement, movement.convoying_fleets[army].intersection(movement.dislodgers))


def _convoy(movement: Movement, fleet: Province, army: Province) -> tuple[Cause, str]:
    if fleet not in movement.convoying_fleets.get(army, ()):
        return Cause.NOT_MATCHING, _names(movement, [army])
    if army not in movement.routes:
        return Cause.OVER_LAND, _names(movement, [army])
    if army in movement.not_arriving and fleet not in movement.dislodgers:
        return _failed_convoy(movement, army)
    return _unless_dislodged(movement, fleet, Cause.CONVOYED)
