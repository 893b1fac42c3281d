"""A round's report, as text and as HTML. It is made from outcomes, which hold nothing secret."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from jinja2 import Environment
from msgspec import Struct

from spielleiter.core.postal import Report
from spielleiter.core.support.templates import template_environment
from spielleiter.core.text import Language, Text, joined
from spielleiter.diplomacy.judge.rounds import RoundResolution, is_over
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.causes import CARRIED_OUT, Cause
from spielleiter.diplomacy.model.orders import OrderOutcome
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.model.wording import display, display_list, display_order, phase_title, reason
from spielleiter.diplomacy.reports.scenes import round_pictures

# For each finished year, each power's number of centres.
History = Mapping[int, Mapping[str, int]]
_MOST_COLUMNS, _TABLE_WIDTH = 8, 70
_PLAIN = (Cause.MOVED, Cause.HELD, Cause.SUPPORTED, Cause.CONVOYED, Cause.RETREATED, Cause.BUILT, Cause.DISBANDED)


class ReportRow(Struct, frozen=True):
    """One order's line in a report."""

    label: str
    order: str
    remark: str
    result: Literal["done", "failed", "none"]


class PowerSection(Struct, frozen=True):
    """One power's part of a report."""

    name: str
    colour: str
    tally: str
    rows: Sequence[ReportRow]
    # Pairs of a label and a list: its units, its centres, what it gained and lost.
    facts: Sequence[tuple[str, str]]


def history_of(states: Sequence[State], known: History | None = None) -> dict[int, Mapping[str, int]]:
    """The centres at the end of each year that these successive states show."""
    history = dict(known or {})
    year = states[0].board.file.first_year
    for state in states:
        year = state.phase.year or year
        history[year if state.phase.stage in ("winter", "completed") else year - 1] = state.centre_counts()
    return dict(sorted(history.items()))


def make_report(played: RoundResolution, language: Language, history: History, is_last: bool = False) -> Report:
    outcomes = played.typed_outcomes()
    sections = [
        _section(played, power, [outcome for outcome in outcomes if outcome.power == power], language)
        for power in played.board.powers
        if played.before.units_of(power) or played.before.centres_of(power) or any(o.power == power for o in outcomes)
    ]
    title = messages.REPORT_TITLE.format(phase=phase_title(played.before.phase))[language]
    values: dict[str, object] = {
        "title": title,
        "news": [text[language] for text in _headlines(played, is_last)],
        "sections": sections,
        "table_title": messages.CENTRES_BY_YEAR[language],
        "year": messages.YEAR[language],
        "powers": [
            (played.board.power_title(power)[language], played.board.colours[power]) for power in played.board.powers
        ],
        "years": [(year, [counts.get(power, 0) for power in played.board.powers]) for year, counts in history.items()],
    }
    # With many powers, or long names, the table has a row for each power rather than for each year.
    names = [played.board.power_title(power)[language] for power in played.board.powers]
    by_power = len(names) > _MOST_COLUMNS or len(" ".join(names)) > _TABLE_WIDTH
    values |= {"by_power": by_power, "name_width": max(map(len, names))}
    text, html = (_templates().get_template(name).render(values) for name in ("report.txt", "report.html"))
    return Report(title, text, html, round_pictures(played, language))


@cache
def _templates() -> Environment:
    return template_environment(Path(__file__).with_name("templates"))


def _headlines(played: RoundResolution, is_last: bool) -> Iterator[Text]:
    before, after = played.before, played.state
    for power in played.board.powers:
        was_there = before.units_of(power) or before.centres_of(power)
        if was_there and not after.units_of(power) and not after.centres_of(power) and after.phase.stage != "retreat":
            yield messages.ELIMINATED.format(power=played.board.power_title(power))
    counts = after.centre_counts()
    most = max(counts.values())
    leaders = [played.board.power_title(power) for power in played.board.powers if counts[power] == most]
    names = joined(", ", leaders)
    if after.phase.stage == "completed" and len(leaders) == 1:
        yield messages.VICTORY.format(power=names, count=most)
    elif is_over(played.rules, after):
        yield messages.TIME_IS_UP.format(powers=names, count=most)
    elif not is_last:
        yield messages.NEXT.format(phase=phase_title(after.phase))


def _section(played: RoundResolution, power: str, outcomes: Sequence[OrderOutcome], language: Language) -> PowerSection:
    before, after = played.before, played.state
    held, holds = before.centres_of(power), after.centres_of(power)
    units = after.units_of(power)
    due = after.adjustments().get(power, 0) if after.phase.stage == "winter" else 0
    facts = [
        (messages.GAINED, display_list(played.board, [centre for centre in holds if centre not in held])),
        (messages.LOST, display_list(played.board, [centre for centre in held if centre not in holds])),
        (messages.UNITS, display_list(played.board, units)),
        (messages.CENTRES, display_list(played.board, holds)),
        *(
            (
                messages.MAY_RETREAT.format(unit=display(played.board, unit)),
                display_list(played.board, after.retreats[province]),
            )
            for province, unit in after.dislodged.items()
            if unit.power == power
        ),
        (messages.BUILDS_DUE if due > 0 else messages.DISBANDS_DUE, str(abs(due) or "")),
    ]
    change = len(holds) - len(held)
    tally = (messages.ONE_CENTRE if len(holds) == 1 else messages.SOME_CENTRES).format(count=len(holds))[language]
    return PowerSection(
        played.board.power_title(power)[language],
        played.board.colours[power],
        tally + (f" ({change:+})".replace("-", "−") if change else ""),
        [
            _row(played.board, outcome, language)
            for outcome in outcomes
            if outcome.order or outcome.cause is Cause.FORFEITED
        ],
        [(label[language], listed) for label, listed in facts if listed],
    )


def _row(board: Board, outcome: OrderOutcome, language: Language) -> ReportRow:
    cause = outcome.cause
    remarks = [] if cause in _PLAIN else [reason(board, cause, outcome.by, language)]
    if outcome.line and outcome.unit:
        remarks = [messages.INVALID_HOLDS.format(reason=remarks[0])[language]]
    if outcome.dislodged_by and cause is not Cause.DISLODGED:
        remarks.append(reason(board, Cause.DISLODGED, str(outcome.dislodged_by), language))
    label, order = Text.same(""), display_order(board, outcome.order, language)
    if outcome.stage == "retreat" and not outcome.line:
        label, order = messages.RETREAT, order.replace(" R ", " - ").removesuffix(" D")
    elif outcome.stage == "winter" and not outcome.line:
        label = messages.DISBAND if order.endswith(" D") else messages.BUILD
        order = order[:-2] if order.endswith((" B", " D")) else "–"
    unordered = cause in (Cause.NO_ORDER, Cause.FORFEITED, Cause.FORCED) and not outcome.dislodged_by
    result: Literal["done", "failed", "none"] = "done" if cause in CARRIED_OUT else "none" if unordered else "failed"
    return ReportRow(label[language], order, "; ".join(remarks), result)
