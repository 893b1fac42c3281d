"""What a power's orders leave out."""

from collections.abc import Iterator, Sequence

from spielleiter.core.text import Text
from spielleiter.diplomacy.judge.retreats import general_retreat, lists_of
from spielleiter.diplomacy.judge.rounds import stages
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import CENTRES, HOMES, REACH
from spielleiter.diplomacy.model.orders import Command, Sheet
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State, Unit
from spielleiter.diplomacy.model.wording import spelt


def omissions(
    rules: Rules, state: State, power: str, sheet: Sheet, commands: Sequence[Command]
) -> tuple[bool, list[Text]]:
    """Whether every unit is named, even by an invalid order; and all that is missing."""
    stage, wanted = state.phase.stage, stages(rules, state.phase)
    if stage == "winter":
        missing = list(_adjustments(sheet, *[state.adjustments().get(power, 0)] * 2))
        return not missing, missing
    if stage == "movement":
        named = {order.place[:3] for order in sheet.orders}
        unnamed = [unit for unit in state.units_of(power) if unit.place[:3] not in named]
    else:
        unnamed = [u for u in state.dislodged.values() if u.power == power and not _has_retreat(rules, u, sheet)]
    missing = [messages.MISSING_ORDER.format(unit=spelt(unit)) for unit in unnamed]
    if stage == "movement" and "retreat" in wanted:
        exposed = [unit for unit in state.units_of(power) if _is_exposed(state, unit)]
        missing += [
            messages.MISSING_RETREAT.format(unit=spelt(u)) for u in exposed if not _has_retreat(rules, u, sheet)
        ]
    if stage == "movement" and "winter" in wanted:
        missing += _adjustments(sheet, *_balance_range(state, power, commands))
    return not unnamed, missing


def _has_retreat(rules: Rules, unit: Unit, sheet: Sheet) -> bool:
    return bool(lists_of(rules, unit, sheet) or general_retreat(sheet))


def _is_exposed(state: State, unit: Unit) -> bool:
    """Whether two foreign units stand next to it."""
    province = unit.place[:3]
    foreign = (other for other in state.units.values() if other.power != unit.power)
    return sum(province in REACH[other.kind][other.place] for other in foreign) > 1


def _balance_range(state: State, power: str, commands: Sequence[Command]) -> tuple[int, int]:
    """Centres less units after this autumn: if all moves succeed, and if the intruders stay where they are."""
    targets = {command.unit: command.target for command in commands if command.verb == "move"}
    units = state.units_of(power)
    owned = set(state.centres_of(power))
    taken = {targets.get(unit, unit.place)[:3] for unit in units} & CENTRES
    invaded = {centre for centre in owned if centre in state.units and state.units[centre].power != power}
    most = len(owned | taken) - len(units) if (owned | taken).intersection(HOMES[power]) else 0
    return most, len((owned | taken) - invaded) - len(units)


def _adjustments(sheet: Sheet, most: int, least: int) -> Iterator[Text]:
    if most > 0 and not sheet.builds:
        yield messages.MISSING_BUILDS
    if least < 0 and not sheet.disbands:
        yield messages.MISSING_DISBANDS
