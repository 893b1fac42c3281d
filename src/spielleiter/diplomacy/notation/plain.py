"""The quick way through a text in which every line is in `datc` notation, as programs write it."""

from spielleiter.diplomacy.model.board import ARMY, FLEET, Board
from spielleiter.diplomacy.model.orders import Clause, ListEntry, OrderSheet, ParsedOrder, RetreatList

_KINDS = (ARMY, FLEET)


def as_retreats(sheet: OrderSheet) -> None:
    """When the moves are over, `A Mun - Ruh` is a retreat and `A Mun D` gives it up."""
    orders, disbands = sheet.orders, sheet.disbands
    sheet.orders, sheet.disbands = [], []
    for order in orders:
        if order.verb == "move" and not order.flaw and not order.via:
            sheet.retreats.append(_one_retreat(order.line, order.kind, order.place, ListEntry(order.target)))
        else:
            sheet.orders.append(order)
    for clause in disbands:
        if clause.consequence or clause.condition or not clause.entries[0].place:
            sheet.disbands.append(clause)
        else:
            named = clause.entries[0]
            sheet.retreats.append(_one_retreat(clause.line, named.kind, named.place, ListEntry(instruction="dissolve")))
    sheet.retreats.sort(key=lambda each: each.line)


def _one_retreat(line: int, kind: str, place: str, entry: ListEntry) -> RetreatList:
    return RetreatList(line, kind, place, [plain_clause(line, entry)])


def read_plain(board: Board, text: str) -> OrderSheet | None:
    """None if any line needs the full reader."""
    sheet = OrderSheet([], [], [], [], [])
    orders, places = sheet.orders, board.places
    for line, written in enumerate(text.split("\n"), 1):
        match written.split(" "):
            case [kind, place, "-", target] if target in places:
                orders.append(ParsedOrder(line, "move", kind, place, target))
            case [kind, place, "S" | "C" as verb, other_kind, other, "-", target] if (
                other_kind in _KINDS and other in places and target in places
            ):
                orders.append(
                    ParsedOrder(line, "support" if verb == "S" else "convoy", kind, place, target, other_kind, other)
                )
            case [kind, place, "S", other_kind, other] if other_kind in _KINDS and other in places:
                orders.append(ParsedOrder(line, "support", kind, place, "", other_kind, other))
            case [kind, place, "H"]:
                orders.append(ParsedOrder(line, "hold", kind, place))
            case [kind, place, "-", target, "VIA"] if target in places:
                orders.append(ParsedOrder(line, "move", kind, place, target, via=True))
            case [kind, place, "B" | "D" as verb]:
                (sheet.builds if verb == "B" else sheet.disbands).append(plain_clause(line, ListEntry(place, kind)))
            case [kind, place, "R", target] if target in places:
                sheet.retreats.append(_one_retreat(line, kind, place, ListEntry(target)))
            case ["WAIVE"]:
                sheet.builds.append(plain_clause(line, ListEntry(instruction="waive_one")))
                continue
            case [""]:
                continue
            case _:
                return None
        if kind not in _KINDS or place not in places:
            return None
    return sheet


def plain_clause(line: int, entry: ListEntry) -> Clause:
    return Clause("", None, "", False, (entry,), line)
