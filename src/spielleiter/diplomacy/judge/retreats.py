"""Retreats: each dislodged unit takes the first possible entry of its list, knowing nothing of the others."""

from collections.abc import Mapping, Sequence

from spielleiter.diplomacy.judge.facts import RoundFacts
from spielleiter.diplomacy.judge.validation import adjacent_place
from spielleiter.diplomacy.model.board import Board, BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Clause, Flaw, ListEntry, OrderOutcome, OrderSheet, RetreatList
from spielleiter.diplomacy.model.places import on_coast, province_of
from spielleiter.diplomacy.model.rules import Rules


def resolve_retreats(facts: RoundFacts, sheets: Mapping[str, OrderSheet]) -> list[OrderOutcome]:
    """One outcome for each dislodged unit. Entries that were passed over are named only in a round of their own."""
    chosen = [_choose(facts, unit, sheets.get(unit.power)) for _, unit in sorted(facts.state.dislodged.items())]
    outcomes = []
    for outcome in chosen:
        rivals = [
            str(other.unit)
            for other in chosen
            if other is not outcome and province_of(other.target) == province_of(outcome.target)
        ]
        if outcome.target and rivals:
            by = ", ".join(rivals)
            outcome = OrderOutcome(
                outcome.power, "retreat", outcome.order, Cause.RETREAT_CLASH, by, outcome.unit, outcome.target
            )
        outcomes.append(outcome)
    return outcomes


def lists_of(rules: Rules, unit: BoardUnit, sheet: OrderSheet) -> list[RetreatList]:
    """The sheet's retreat lists for this unit."""
    return [
        each
        for each in sheet.retreats
        if province_of(each.place) == unit.province and rules.accepts_kind(each.kind, unit.kind)
    ]


def general_retreat(sheet: OrderSheet) -> Sequence[Clause]:
    """The instruction for units without a list; none if several contradict each other."""
    return sheet.general_retreats[:1] if len({tuple(each.entries) for each in sheet.general_retreats}) == 1 else ()


def destination(
    board: Board, rules: Rules, unit: BoardUnit, entry: ListEntry, retreat_options: Sequence[str]
) -> str | Flaw:
    """The place that a retreat entry names, if the unit may go there."""
    place = entry.flaw or adjacent_place(board, rules, unit, entry.place)
    return place if isinstance(place, Flaw) or place in retreat_options else Flaw(Cause.RETREAT_BARRED, place)


def _choose(facts: RoundFacts, unit: BoardUnit, sheet: OrderSheet | None) -> OrderOutcome:
    rules, retreat_options = facts.rules, facts.state.retreats[unit.province]

    def outcome(cause: Cause, target: str = "", by: str = "") -> OrderOutcome:
        return OrderOutcome(
            unit.power, "retreat", f"{unit} R {target}" if target else f"{unit} D", cause, by, unit, target
        )

    if not retreat_options:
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
            return outcome(
                Cause.RETREATED, _first(facts.state.board, rules, retreat_options, entry.instruction == "centres_first")
            )
        place = destination(facts.state.board, rules, unit, entry, retreat_options)
        if isinstance(place, str):
            return outcome(Cause.RETREATED, place)
        if rules.round == "phase":
            failure = OrderOutcome(unit.power, "retreat", f"{unit} R {entry.place or '?'}", place.cause, place.by, unit)
    if rules.helps_beginners(facts.state.phase.year):
        return outcome(Cause.BEGINNERS_RETREAT, _first(facts.state.board, rules, retreat_options))
    return failure


def _first(board: Board, rules: Rules, places: Sequence[str], centres_first: bool = False) -> str:
    return min(
        places,
        key=lambda place: (
            centres_first and province_of(place) not in board.centres,
            board.sort_key(place, rules.alphabet),
            place != on_coast(province_of(place), "SC"),
        ),
    )
