"""What a text was read as, in one short line that a test can spell out."""

import re

from spielleiter.core.conditions import And, Atom, Not, Unclear
from spielleiter.diplomacy.model.board import BoardUnit
from spielleiter.diplomacy.model.state import Phase, State
from spielleiter.diplomacy.notation.reader import read_mail
from tests.diplomacy.positions import STANDARD

# Whatever unit a text names is its own.
_UNITS = {code: BoardUnit.at("GERMANY", "A", code) for code in STANDARD.provinces}


def meaning(text, stage="movement"):
    """Orders, then retreats (R), builds (B) and disbands (D). `!` marks a flaw and `?` an unclear test."""
    is_autumn = bool(re.search(r"H\s?(19)?01|Winter", text))
    state = State(
        STANDARD,
        Phase(1901, is_autumn, stage),
        _UNITS,
        {},
        _UNITS,
    )
    sheet = read_mail(state, "GERMANY", text).sheet
    parts = [_order(order) for order in sheet.orders] if len(sheet.orders) < 60 else ["rest holds"]
    parts += [f"R {each.place}: {_clauses(each.clauses)}" for each in sheet.retreats]
    lists = {"R all": sheet.general_retreats, "B": sheet.builds, "D": sheet.disbands}
    return " | ".join(parts + [f"{label}: {_clauses(clauses)}" for label, clauses in lists.items() if clauses])


def _order(order):
    return f"{order.place}!{order.flaw.cause.code}" if order.flaw else str(order)


def _clauses(clauses):
    return "; ".join(
        "else " * clause.otherwise
        + (f"if {_condition(clause.condition)} then " if clause.condition else "")
        + ", ".join(map(_entry, clause.entries))
        for clause in clauses
    )


def _entry(entry):
    when = {None: "", True: " after", False: " before"}[entry.after_moves]
    return f"!{entry.flaw.cause.code}" if entry.flaw else entry.instruction or f"{entry}{when}"


def _condition(condition):
    if isinstance(condition, Unclear):
        return "?"
    if isinstance(condition, Not):
        return f"not {_condition(condition.part)}"
    if not isinstance(condition, Atom):
        return f"({(' and ' if isinstance(condition, And) else ' or ').join(map(_condition, condition.parts))})"
    test = condition.test
    places = (" or " if test.any_place else " and ").join(test.places)
    order = str(test.order or "").removesuffix(" H" * (test.predicate in ("dislodged", "dissolved", "retreats")))
    number = str(test.number) if test.predicate == "due" else ""
    words = ["not" * test.negated, test.power, test.predicate, test.kind, places, order, number]
    return " ".join(" ".join(words).split())
