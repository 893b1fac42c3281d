"""Finds the orders that `Game.step` refuses."""

from collections.abc import Iterator

from spielleiter.core.errors import printable, quoted
from spielleiter.diplomacy.judge.rounds import RoundResolution
from spielleiter.diplomacy.model.causes import CARRIED_OUT, Cause
from spielleiter.diplomacy.model.wording import reason
from spielleiter.diplomacy.notation.plain import read_plain


def order_faults(played: RoundResolution, power: str, text: str) -> list[str]:
    """What is wrong with a power's orders, whatever the others ordered. Missing and surplus orders are no faults."""
    plain, stage = read_plain(played.board, text), played.before.phase.stage
    only_moves = plain and stage == "movement" and not (plain.retreats or plain.builds or plain.disbands)
    if only_moves and all(rejection.power != power for rejection in played.rejections):
        return []
    return list(_line_faults(played, power, text)) or list(_conflicts(played, power))


def _line_faults(played: RoundResolution, power: str, text: str) -> Iterator[str]:
    from spielleiter.diplomacy.reports.checker import check

    reading = check(played.rules, played.before, power, text)
    if reading.named_seat not in (None, power):
        yield f"the orders are headed {reading.named_seat}"
    for line in reading.lines:
        for fault in line.faults:
            yield printable(f"{quoted(line.text)}: {fault.text.en}" + (f" {fault.hint.en}" if fault.hint else ""))
        if line.left_over and not line.faults:
            yield f"{quoted(' '.join(line.left_over))} is not readable as an order"


def _conflicts(played: RoundResolution, power: str) -> Iterator[str]:
    """Retreats, builds and disbands of a phase that are each legal alone."""
    state = played.before
    due = state.adjustments().get(power, 0) if state.phase.stage == "winter" else 0
    for outcome in played.later_outcomes if played.rules.round == "phase" else ():
        if outcome.power != power or outcome.cause in CARRIED_OUT:
            continue
        if outcome.cause is Cause.SURPLUS:
            builds = outcome.order.endswith(" B")
            if due <= 0 if builds else due >= 0:
                yield f"{quoted(outcome.order)}: no {'build' if builds else 'disband'} is due"
        elif outcome.cause is Cause.TWO_ORDERS or (outcome.order and not outcome.unit):
            named = str(outcome.unit or outcome.order)
            yield f"{quoted(named)}: {reason(played.board, outcome.cause, outcome.by, 'en')}"
