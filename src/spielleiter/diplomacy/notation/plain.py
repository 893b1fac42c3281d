"""The quick way through a text in which every line is in `datc` notation, as programs write it."""

from spielleiter.diplomacy.model.board import ARMY, FLEET, STEPS
from spielleiter.diplomacy.model.orders import Clause, Entry, Order, RetreatList, Sheet
from spielleiter.diplomacy.model.state import Stage

_PLACES = frozenset(STEPS[ARMY]) | frozenset(STEPS[FLEET])
_KINDS = (ARMY, FLEET)


def read_sheet(text: str, stage: Stage) -> Sheet:
    sheet = read_plain(text)
    if sheet is None:
        from spielleiter.diplomacy.notation.reader import read_mail

        return read_mail(text, stage).sheet
    if stage == "retreat":
        as_retreats(sheet)
    return sheet


def as_retreats(sheet: Sheet) -> None:
    """When the moves are over, `A Mun - Ruh` is a retreat and `A Mun D` gives it up."""
    orders, disbands = sheet.orders, sheet.disbands
    sheet.orders, sheet.disbands = [], []
    for order in orders:
        if order.verb == "move" and not order.flaw and not order.via:
            sheet.retreats.append(_one_retreat(order.line, order.kind, order.place, Entry(order.target)))
        else:
            sheet.orders.append(order)
    for clause in disbands:
        if clause.consequence or clause.condition or not clause.entries[0].place:
            sheet.disbands.append(clause)
        else:
            named = clause.entries[0]
            sheet.retreats.append(_one_retreat(clause.line, named.kind, named.place, Entry(instruction="dissolve")))
    sheet.retreats.sort(key=lambda each: each.line)


def _one_retreat(line: int, kind: str, place: str, entry: Entry) -> RetreatList:
    return RetreatList(line, kind, place, [plain_clause(line, entry)])


def read_plain(text: str) -> Sheet | None:
    """None if any line needs the full reader."""
    sheet = Sheet([], [], [], [], [])
    orders = sheet.orders
    for line, written in enumerate(text.split("\n"), 1):
        match written.split(" "):
            case [kind, place, "-", target] if target in _PLACES:
                orders.append(Order(line, "move", kind, place, target))
            case [kind, place, "S" | "C" as verb, other_kind, other, "-", target] if (
                other_kind in _KINDS and other in _PLACES and target in _PLACES
            ):
                orders.append(
                    Order(line, "support" if verb == "S" else "convoy", kind, place, target, other_kind, other)
                )
            case [kind, place, "S", other_kind, other] if other_kind in _KINDS and other in _PLACES:
                orders.append(Order(line, "support", kind, place, "", other_kind, other))
            case [kind, place, "H"]:
                orders.append(Order(line, "hold", kind, place))
            case [kind, place, "-", target, "VIA"] if target in _PLACES:
                orders.append(Order(line, "move", kind, place, target, via=True))
            case [kind, place, "B" | "D" as verb]:
                (sheet.builds if verb == "B" else sheet.disbands).append(plain_clause(line, Entry(place, kind)))
            case [kind, place, "R", target] if target in _PLACES:
                sheet.retreats.append(_one_retreat(line, kind, place, Entry(target)))
            case ["WAIVE"]:
                sheet.builds.append(plain_clause(line, Entry(instruction="waive_one")))
                continue
            case [""]:
                continue
            case _:
                return None
        if kind not in _KINDS or place not in _PLACES:
            return None
    return sheet


def plain_clause(line: int, entry: Entry) -> Clause:
    return Clause("", None, "", False, (entry,), line)
