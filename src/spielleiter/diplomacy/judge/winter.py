"""Builds and disbands. Lists are priorities: impossible entries are skipped and surplus ones ignored."""

from collections.abc import Iterator, Mapping, Sequence

from spielleiter.diplomacy.judge.facts import RoundFacts
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board, BoardUnit
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Flaw, ListEntry, OrderOutcome, OrderSheet
from spielleiter.diplomacy.model.places import Province, coast_of, on_coast, province_of
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import State

BUILDS = (Cause.BUILT, Cause.BEGINNERS_BUILD)
DISBANDS = (Cause.DISBANDED, Cause.FORCED)
_NOT_BUILT = (Cause.WAIVED, Cause.FORFEITED)


def resolve_winter(facts: RoundFacts, sheets: Mapping[str, OrderSheet]) -> list[OrderOutcome]:
    """The outcomes of builds and disbands. Skipped entries are published only if the winter is a round of its own."""
    adjustments = facts.state.adjustments()
    public = facts.rules.round == "phase"
    outcomes: list[OrderOutcome] = []
    for power in facts.state.board.powers:
        if power not in adjustments and power not in sheets:
            continue
        due, sheet = adjustments.get(power, 0), sheets.get(power) or OrderSheet()
        if due > 0 or (public and sheet.builds):
            outcomes += _builds(facts, power, facts.entries(power, sheet.builds), max(due, 0))
        if due < 0 or (public and sheet.disbands):
            outcomes += _disbands(facts, power, facts.entries(power, sheet.disbands), max(-due, 0))
    return [outcome for outcome in outcomes if public or outcome.unit or outcome.cause in _NOT_BUILT]


def unit_to_build(board: Board, rules: Rules, power: str, entry: ListEntry) -> BoardUnit | Flaw:
    """The unit that a build entry names, checked without regard to owners and other units."""
    province = province_of(entry.place)
    if entry.flaw or province not in board.build_sites[power]:
        return entry.flaw or Flaw(Cause.NOT_HOME if board.file.build == "home" else Cause.NOT_OWNED, province)
    only_fleet = coast_of(entry.place) or province in board.seas
    kind = entry.kind or (FLEET if only_fleet else "" if province in board.shores else ARMY)
    if not kind:
        return Flaw(Cause.TYPE_NEEDED, province)
    place = province if kind == ARMY else entry.place
    if kind == FLEET and place in board.coasts:
        coasts = board.coasts[province]
        place = on_coast(province, "SC") if len(coasts) > 1 else coasts[0]
        if len(coasts) > 1 and (rules.missing_coast == "illegal" or place not in coasts):
            return Flaw(Cause.COAST_NEEDED, province)
    return BoardUnit.at(power, kind, place) if place in board.steps[kind] else Flaw(Cause.CANNOT_STAND, place)


def build_site_flaw(state: State, unit: BoardUnit, free: Sequence[str]) -> Flaw | None:
    home = unit.province
    if home in free:
        return None
    return Flaw(Cause.OCCUPIED if state.owners.get(home) == unit.power else Cause.NOT_OWNED, home)


def _builds(facts: RoundFacts, power: str, entries: Sequence[ListEntry], due: int) -> Iterator[OrderOutcome]:
    rules, state = facts.rules, facts.state
    free = state.free_homes(power)
    waived = False
    for entry in entries:
        if entry.instruction:
            count = due if entry.instruction == "waive_rest" else min(due, 1)
            yield from [OrderOutcome(power, "winter", "WAIVE", Cause.WAIVED)] * min(count, len(free))
            due, waived = due - count, True
            continue
        unit = unit_to_build(facts.state.board, rules, power, entry)
        flaw = unit if isinstance(unit, Flaw) else build_site_flaw(state, unit, free)
        if isinstance(unit, BoardUnit) and due and not flaw:
            free.remove(unit.province)
            due -= 1
            yield OrderOutcome(power, "winter", f"{unit} B", Cause.BUILT, "", unit)
        else:
            yield _skipped_entry(power, entry, "B", flaw)
    if waived or not rules.helps_beginners(state.phase.year):
        yield from [OrderOutcome(power, "winter", "", Cause.FORFEITED)] * min(due, len(free))
        return
    for home in sorted(free, key=lambda home: facts.state.board.sort_key(home, rules.alphabet))[:due]:
        first, kind = state.board.starting_units.get(home), FLEET if home in state.board.seas else ARMY
        unit = BoardUnit.at(power, first.kind, first.place) if first else BoardUnit.at(power, kind, home)
        yield OrderOutcome(power, "winter", f"{unit} B", Cause.BEGINNERS_BUILD, "", unit)


def _skipped_entry(power: str, entry: ListEntry, verb: str, flaw: Flaw | None) -> OrderOutcome:
    flaw = flaw or Flaw(Cause.SURPLUS)
    return OrderOutcome(power, "winter", f"{entry} {verb}" if entry.place else "", flaw.cause, flaw.by)


def names_place_after_moves(rules: Rules, entry: ListEntry) -> bool:
    """Whether a disband names its unit by where it stands after the moves and retreats."""
    return rules.disband_names == "end" if entry.after_moves is None else entry.after_moves


def own_unit(rules: Rules, power: str, kind: str, place: str, unit: BoardUnit | None) -> BoardUnit | Flaw:
    """The unit that was found for a name, if the power may order it by that name."""
    if unit is None:
        return Flaw(Cause.NO_UNIT, province_of(place))
    if unit.power != power:
        return Flaw(Cause.FOREIGN_UNIT, str(unit))
    return unit if rules.accepts_kind(kind, unit.kind) else Flaw(Cause.WRONG_TYPE, str(unit))


def _disbands(facts: RoundFacts, power: str, entries: Sequence[ListEntry], due: int) -> Iterator[OrderOutcome]:
    left = dict(facts.state.units)
    for entry in entries:
        if entry.instruction:
            continue
        province = (
            province_of(entry.place)
            if names_place_after_moves(facts.rules, entry)
            else _province_after_moves(facts, province_of(entry.place))
        )
        unit = entry.flaw or own_unit(facts.rules, power, entry.kind, entry.place, left.get(province))
        if isinstance(unit, BoardUnit) and due:
            del left[province]
            due -= 1
            yield OrderOutcome(power, "winter", f"{unit} D", Cause.DISBANDED, "", unit)
        else:
            yield _skipped_entry(power, entry, "D", unit if isinstance(unit, Flaw) else None)
    if due:
        own = [unit for unit in left.values() if unit.power == power]
        for unit in forced_disband_order(facts.rules, facts.state, power, own)[:due]:
            yield OrderOutcome(power, "winter", f"{unit} D", Cause.FORCED, "", unit)


def _province_after_moves(facts: RoundFacts, start: Province) -> Province:
    """Where the unit stands that began the round in a province; empty if there is no such unit any more."""
    movement = facts.movement
    if start in facts.retreated:
        return province_of(facts.retreated[start])
    if movement is None:
        return start
    if start not in movement.units or start in movement.dislodgers:
        return Province("")
    return movement.targets[start] if start in movement.targets and movement.succeeds(start) else start


def forced_disband_order(rules: Rules, state: State, power: str, units: Sequence[BoardUnit]) -> list[BoardUnit]:
    """The units in the order in which they are disbanded for want of orders."""
    anchors = state.board.homes[power] if rules.disband_distance == "home" else state.centres_of(power)

    def rank(unit: BoardUnit) -> tuple[int, bool, bool, str]:
        steps = state.board.distances(unit.place, FLEET if unit.kind == FLEET and rules.disband_fleet_routes else None)
        distance = min(
            (steps.get(anchor, state.board.unreachable) for anchor in anchors), default=state.board.unreachable
        )
        spared = rules.disband_spares_centres and unit.province in state.board.centres
        return -distance, spared, unit.kind == ARMY, state.board.sort_key(unit.place, rules.disband_alphabet)

    return sorted(units, key=rank)
