"""Retreats: each dislodged unit takes the first possible entry of its list, knowing nothing of the others."""

from collections.abc import Mapping, Sequence

from spielleiter.diplomacy.judge.facts import Facts
from spielleiter.diplomacy.judge.validation import landing
from spielleiter.diplomacy.model.board import CENTRES, alphabetical, south_coast
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Clause, Entry, Flaw, Outcome, RetreatList, Sheet
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import Unit


def resolve_retreats(facts: Facts, sheets: Mapping[str, Sheet]) -> list[Outcome]:
    """One outcome for each dislodged unit. Entries that were passed over are named only in a round of their own."""
    chosen = [_choose(facts, unit, sheets.get(unit.power)) for _, unit in sorted(facts.state.dislodged.items())]
    outcomes = []
    for outcome in chosen:
        rivals = [
            str(other.unit) for other in chosen if other is not outcome and other.target[:3] == outcome.target[:3]
        ]
        if outcome.target and rivals:
            by = ", ".join(rivals)
            outcome = Outcome(
                outcome.power, "retreat", outcome.order, Cause.RETREAT_CLASH, by, outcome.unit, outcome.target
            )
        outcomes.append(outcome)
    return outcomes


def lists_of(rules: Rules, unit: Unit, sheet: Sheet) -> list[RetreatList]:
    return [
        each for each in sheet.retreats if each.place[:3] == unit.place[:3] and rules.accepts_kind(each.kind, unit.kind)
    ]


def general_retreat(sheet: Sheet) -> Sequence[Clause]:
    """General instructions that contradict each other count as none."""
    return sheet.general_retreats[:1] if len({tuple(each.entries) for each in sheet.general_retreats}) == 1 else ()


def destination(rules: Rules, unit: Unit, entry: Entry, ways_out: Sequence[str]) -> str | Flaw:
    place = entry.flaw or landing(rules, unit, entry.place)
    return place if isinstance(place, Flaw) or place in ways_out else Flaw(Cause.RETREAT_BARRED, place)


def _choose(facts: Facts, unit: Unit, sheet: Sheet | None) -> Outcome:
    rules, ways_out = facts.rules, facts.state.retreats[unit.place[:3]]

    def outcome(cause: Cause, target: str = "", by: str = "") -> Outcome:
        return Outcome(unit.power, "retreat", f"{unit} R {target}" if target else f"{unit} D", cause, by, unit, target)

    if not ways_out:
        return outcome(Cause.NO_WAY_OUT)
    lists = lists_of(rules, unit, sheet) if sheet else []
    failure = outcome(Cause.NO_RETREAT_ORDER)
    if rules.round == "phase" and len({tuple(clause.entries) for each in lists for clause in each.clauses[:1]}) > 1:
        lists = {"hold": [], "first": lists[:1], "last": lists[-1:]}[rules.two_orders]
        failure = outcome(Cause.TWO_ORDERS)
    clauses = [clause for each in lists for clause in each.clauses] or (general_retreat(sheet) if sheet else ())
    for entry in facts.entries(unit.power, clauses):
        if entry.instruction == "dissolve":
            return outcome(Cause.DISSOLVED)
        if entry.instruction:
            return outcome(Cause.RETREATED, _first(rules, ways_out, entry.instruction == "centres_first"))
        place = destination(rules, unit, entry, ways_out)
        if isinstance(place, str):
            return outcome(Cause.RETREATED, place)
        if rules.round == "phase":
            failure = Outcome(unit.power, "retreat", f"{unit} R {entry.place or '?'}", place.cause, place.by, unit)
    if rules.helps_beginners(facts.state.phase.year):
        return outcome(Cause.BEGINNERS_RETREAT, _first(rules, ways_out))
    return failure


def _first(rules: Rules, places: Sequence[str], centres_first: bool = False) -> str:
    return min(
        places,
        key=lambda place: (
            centres_first and place[:3] not in CENTRES,
            alphabetical(place, rules.alphabet),
            place != south_coast(place[:3]),
        ),
    )
