"""Finds the orders, retreats, builds and disbands that a power's text lacks."""

from collections.abc import Iterator, Sequence

from spielleiter.core.text import Text
from spielleiter.diplomacy.judge.retreats import general_retreat, lists_of
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.orders import LegalOrder, OrderSheet
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.model.wording import display


def omissions(
    rules: Rules, state: State, power: str, sheet: OrderSheet, legal_orders: Sequence[LegalOrder]
) -> tuple[bool, list[Text]]:
    """Whether every unit is named, even by an invalid order; and all that is missing."""
    stage, wanted = state.phase.stage, stages(rules, state.phase)
    if stage == "winter":
        missing = list(_adjustments(sheet, *[state.adjustments().get(power, 0)] * 2))
        return not missing, missing
    if stage == "movement":
        named = {province_of(order.place) for order in sheet.orders}
        unnamed = [unit for unit in state.units_of(power) if unit.province not in named]
    else:
        unnamed = [u for u in state.dislodged.values() if u.power == power and not _has_retreat(rules, u, sheet)]
    missing = [messages.MISSING_ORDER.format(unit=display(state.board, unit)) for unit in unnamed]
    if stage == "movement" and "retreat" in wanted:
        exposed = [unit for unit in state.units_of(power) if _is_exposed(state, unit)]
        missing += [
            messages.MISSING_RETREAT.format(unit=display(state.board, u))
            for u in exposed
            if not _has_retreat(rules, u, sheet)
        ]
    if stage == "movement" and "winter" in wanted:
        missing += _adjustments(sheet, *_balance_range(state, power, legal_orders))
    return not unnamed, missing


def _has_retreat(rules: Rules, unit: BoardUnit, sheet: OrderSheet) -> bool:
    return bool(lists_of(rules, unit, sheet) or general_retreat(sheet))


def _is_exposed(state: State, unit: BoardUnit) -> bool:
    """Whether two foreign units stand next to it."""
    province = unit.province
    foreign = (other for other in state.units.values() if other.power != unit.power)
    return sum(province in state.board.reach[other.kind][other.place] for other in foreign) > 1


def _balance_range(state: State, power: str, legal_orders: Sequence[LegalOrder]) -> tuple[int, int]:
    """Centres less units after this autumn: if all moves succeed, and if the intruders stay where they are."""
    targets = {legal_order.unit: legal_order.target for legal_order in legal_orders if legal_order.verb == "move"}
    units = state.units_of(power)
    owned = set(state.centres_of(power))
    taken = {province_of(targets.get(unit, unit.place)) for unit in units} & state.board.centres
    invaded = {centre for centre in owned if centre in state.units and state.units[centre].power != power}
    most = len(owned | taken) - len(units) if (owned | taken).intersection(state.board.build_sites[power]) else 0
    return most, len((owned | taken) - invaded) - len(units)


def _adjustments(sheet: OrderSheet, most: int, least: int) -> Iterator[Text]:
    if most > 0 and not sheet.builds:
        yield messages.MISSING_BUILDS
    if least < 0 and not sheet.disbands:
        yield messages.MISSING_DISBANDS
