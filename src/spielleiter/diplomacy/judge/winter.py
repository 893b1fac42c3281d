"""Builds and disbands. Lists are priorities: impossible entries are skipped and surplus ones ignored."""

from collections.abc import Iterator, Mapping, Sequence

from spielleiter.diplomacy.judge.facts import Facts
from spielleiter.diplomacy.model.board import (
    ARMY,
    CENTRES,
    COASTS,
    FAR_AWAY,
    FLEET,
    HOMES,
    POWERS,
    SHORES,
    STEPS,
    alphabetical,
    distances,
    south_coast,
)
from spielleiter.diplomacy.model.causes import Cause
from spielleiter.diplomacy.model.orders import Entry, Flaw, Outcome, Sheet
from spielleiter.diplomacy.model.rules import Rules
from spielleiter.diplomacy.model.state import STARTING_UNITS, State, Unit

BUILDS = (Cause.BUILT, Cause.BEGINNERS_BUILD)
DISBANDS = (Cause.DISBANDED, Cause.FORCED)
_UNMADE = (Cause.WAIVED, Cause.FORFEITED)


def resolve_winter(facts: Facts, sheets: Mapping[str, Sheet]) -> list[Outcome]:
    """Entries that were passed over are named only in a round of their own; in a season they stay secret."""
    adjustments = facts.state.adjustments()
    public = facts.rules.round == "phase"
    outcomes: list[Outcome] = []
    for power in POWERS:
        if power not in adjustments and power not in sheets:
            continue
        due, sheet = adjustments.get(power, 0), sheets.get(power) or Sheet()
        if due > 0 or (public and sheet.builds):
            outcomes += _builds(facts, power, facts.entries(power, sheet.builds), max(due, 0))
        if due < 0 or (public and sheet.disbands):
            outcomes += _disbands(facts, power, facts.entries(power, sheet.disbands), max(-due, 0))
    return [outcome for outcome in outcomes if public or outcome.unit or outcome.cause in _UNMADE]


def unit_to_build(rules: Rules, power: str, entry: Entry) -> Unit | Flaw:
    """Judged on the empty board."""
    province = entry.place[:3]
    if entry.flaw or province not in HOMES[power]:
        return entry.flaw or Flaw(Cause.NOT_HOME, province)
    kind = entry.kind or (FLEET if "/" in entry.place else "" if province in SHORES else ARMY)
    if not kind:
        return Flaw(Cause.TYPE_NEEDED, province)
    place = province if kind == ARMY else entry.place
    if kind == FLEET and place in COASTS:
        if rules.missing_coast == "illegal":
            return Flaw(Cause.COAST_NEEDED, province)
        place = south_coast(province)
    return Unit(power, kind, place) if place in STEPS[kind] else Flaw(Cause.CANNOT_STAND, place)


def site_flaw(state: State, unit: Unit, free: Sequence[str]) -> Flaw | None:
    home = unit.place[:3]
    if home in free:
        return None
    return Flaw(Cause.OCCUPIED if state.owners.get(home) == unit.power else Cause.NOT_OWNED, home)


def _builds(facts: Facts, power: str, entries: Sequence[Entry], due: int) -> Iterator[Outcome]:
    rules, state = facts.rules, facts.state
    free = state.free_homes(power)
    waived = False
    for entry in entries:
        if entry.instruction:
            count = due if entry.instruction == "waive_rest" else min(due, 1)
            yield from [Outcome(power, "winter", "WAIVE", Cause.WAIVED)] * min(count, len(free))
            due, waived = due - count, True
            continue
        unit = unit_to_build(rules, power, entry)
        flaw = unit if isinstance(unit, Flaw) else site_flaw(state, unit, free)
        if isinstance(unit, Unit) and due and not flaw:
            free.remove(unit.place[:3])
            due -= 1
            yield Outcome(power, "winter", f"{unit} B", Cause.BUILT, "", unit)
        else:
            yield _passed_over(power, entry, "B", flaw)
    if waived or not rules.helps_beginners(state.phase.year):
        yield from [Outcome(power, "winter", "", Cause.FORFEITED)] * min(due, len(free))
        return
    for home in sorted(free, key=lambda home: alphabetical(home, rules.alphabet))[:due]:
        yield Outcome(power, "winter", f"{STARTING_UNITS[home]} B", Cause.BEGINNERS_BUILD, "", STARTING_UNITS[home])


def _passed_over(power: str, entry: Entry, verb: str, flaw: Flaw | None) -> Outcome:
    flaw = flaw or Flaw(Cause.SURPLUS)
    return Outcome(power, "winter", f"{entry} {verb}" if entry.place else "", flaw.cause, flaw.by)


def names_end(rules: Rules, entry: Entry) -> bool:
    """Whether a disband names its unit by where it stands after the moves and retreats."""
    return rules.disband_names == "end" if entry.after_moves is None else entry.after_moves


def own_unit(rules: Rules, power: str, kind: str, place: str, unit: Unit | None) -> Unit | Flaw:
    """The unit that was found for a name, if the power may order it by that name."""
    if unit is None:
        return Flaw(Cause.NO_UNIT, place[:3])
    if unit.power != power:
        return Flaw(Cause.FOREIGN_UNIT, str(unit))
    return unit if rules.accepts_kind(kind, unit.kind) else Flaw(Cause.WRONG_TYPE, str(unit))


def _disbands(facts: Facts, power: str, entries: Sequence[Entry], due: int) -> Iterator[Outcome]:
    left = dict(facts.state.units)
    for entry in entries:
        if entry.instruction:
            continue
        province = entry.place[:3] if names_end(facts.rules, entry) else _end_of(facts, entry.place[:3])
        unit = entry.flaw or own_unit(facts.rules, power, entry.kind, entry.place, left.get(province))
        if isinstance(unit, Unit) and due:
            del left[province]
            due -= 1
            yield Outcome(power, "winter", f"{unit} D", Cause.DISBANDED, "", unit)
        else:
            yield _passed_over(power, entry, "D", unit if isinstance(unit, Flaw) else None)
    if due:
        own = [unit for unit in left.values() if unit.power == power]
        for unit in forced_order(facts.rules, facts.state, power, own)[:due]:
            yield Outcome(power, "winter", f"{unit} D", Cause.FORCED, "", unit)


def _end_of(facts: Facts, start: str) -> str:
    """Where the unit stands that began the round in a province; empty if there is no such unit any more."""
    movement = facts.movement
    if start in facts.retreated:
        return facts.retreated[start][:3]
    if movement is None:
        return start
    if start not in movement.units or start in movement.dislodgers:
        return ""
    return movement.targets[start] if start in movement.targets and movement.succeeds(start) else start


def forced_order(rules: Rules, state: State, power: str, units: Sequence[Unit]) -> list[Unit]:
    """The units in the order in which they are disbanded for want of orders."""
    anchors = HOMES[power] if rules.disband_distance == "home" else state.centres_of(power)

    def rank(unit: Unit) -> tuple[int, bool, bool, str]:
        steps = distances(unit.place, FLEET if unit.kind == FLEET and rules.disband_fleet_routes else None)
        distance = min((steps.get(anchor, FAR_AWAY) for anchor in anchors), default=FAR_AWAY)
        spared = rules.disband_spares_centres and unit.place[:3] in CENTRES
        return -distance, spared, unit.kind == ARMY, alphabetical(unit.place, rules.disband_alphabet)

    return sorted(units, key=rank)
