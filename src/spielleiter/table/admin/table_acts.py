"""The game master's acts on a table, such as resolving, pausing or taking back a round. Each is logged."""

from collections.abc import Callable
from typing import Any

from spielleiter.core.errors import LocalizedError, printable, quoted
from spielleiter.core.events import Ruling
from spielleiter.core.postal import RulingNeeded
from spielleiter.core.replay import Ending
from spielleiter.core.settings import Settings, as_values
from spielleiter.core.support.times import Clock, parse_time, written_wall_clock
from spielleiter.table.admin import forms, seating
from spielleiter.table.admin.consequences import AT_ONCE, DRY_RUN, Consequences, Mode, on_table
from spielleiter.table.model import outages, outbox_queries
from spielleiter.table.model.counting import (
    content_of,
    counting_mails,
    counts,
    is_fallback,
    is_printed,
    mails_with_seats,
    verdict,
)
from spielleiter.table.model.errors import WrongRound
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import Mail, Seat
from spielleiter.table.model.settings import describe_settings
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_named
from spielleiter.table.outgoing.announcements import announce, send_notice
from spielleiter.table.schedule import deadlines, rounds
from spielleiter.table.schedule.endings import scores_text
from spielleiter.table.schedule.tick import TickResult, fetch_and_process, tick_lock
from spielleiter.table.submissions.holidays import return_advance_orders
from spielleiter.table.submissions.judging import accept_mail, store_text, withdraw_nmr


class RulingFirst(LocalizedError):
    """The round cannot be resolved before the game master has ruled."""


def perform(
    store: Store, name: str, form: Settings, clock: Clock, seen_round: int | None = None, mode: Mode = AT_ONCE
) -> Consequences:
    """Performs one of `forms.TABLE_ACTS`. It is refused unless `seen_round`, if given, is still the current round."""
    seen_round = seen_round or table_named(store, name, clock()).row.round
    if isinstance(form, forms.Resolve):
        _fetch_first(store, form, clock)

    def act(table: Table) -> None:
        if seen_round != table.row.round:
            raise WrongRound.of(refusals.ROUND_CHANGED)
        if not isinstance(form, forms.TakeBack | forms.RenewLink):
            table.require_running()
        _ACTS[type(form)](table, form)

    return on_table(table_named(store, name, clock()), act, mode)


def preview(table: Table) -> tuple[forms.Resolve, Consequences]:
    """The act of resolving with the mail that is stored now, and its consequences. Nothing is fetched."""
    table.require_running()
    form = forms.Resolve(without_orders=not _has_anybody_ordered(table))
    return form, on_table(table, lambda loaded: _resolve(loaded, form), DRY_RUN)


def _has_anybody_ordered(table: Table) -> bool:
    """Bots' orders and those left in advance are there as soon as a round begins, so they only count without people."""
    has_people = any(name not in table.bot_seats for name in table.to_order)
    return any(not (has_people and is_fallback(mail)) for mail in counting_mails(table).values())


def _fetch_first(store: Store, form: forms.Resolve, clock: Clock) -> None:
    result = TickResult()
    with tick_lock(store):
        outages.retry_now(store)
        if fetch_and_process(store, clock, result) is None and not form.without_fetch:
            raise LocalizedError.of(refusals.MAILBOX_UNREADABLE, why=result.problems[0])


def _resolve(table: Table, form: forms.Resolve) -> None:
    # A tick may just have resolved the round that the game master means.
    if table.is_in_time(table.now) and table.to_order and not _has_anybody_ordered(table) and not form.without_orders:
        raise LocalizedError.of(refusals.NOBODY_ORDERED, round=table.round_title)
    if table.now > table.row.deadline and deadlines.is_taking_orders(table) and not form.without_fetch:
        deadlines.record_nmrs(table)
    table.log(notices.RESOLVED_BY_MASTER.format(round=table.round_title), public=True)
    try:
        rounds.resolve(table)
    except RulingNeeded as needed:
        raise RulingFirst.of(refusals.RULING_NEEDED, question=needed.questions[0].text) from None


def _move_deadline(table: Table, form: forms.MoveDeadline) -> None:
    deadline = parse_time(form.deadline, table.settings.time_zone)
    if deadline <= table.now:
        raise LocalizedError.of(refusals.IN_THE_PAST, when=table.when(deadline))
    if form.regular:
        table.row.rhythm = written_wall_clock(form.deadline, table.settings.time_zone)
    deadlines.extend(table, deadline)


def _pause(table: Table, form: forms.Pause) -> None:
    if table.row.paused is not None:
        raise LocalizedError.of(refusals.ALREADY_PAUSED)
    table.row.paused = table.now
    announce(table, notices.NEWS, notices.PAUSED)


def _resume(table: Table, form: forms.Resume) -> None:
    row = table.row
    if row.paused is None:
        raise LocalizedError.of(refusals.NOT_PAUSED)
    was_open = table.is_open
    row.paused = None
    if was_open:
        deadlines.extend(table, max(row.deadline, deadlines.next_deadline(table)), notices.RESUMED, opens=True)
    else:
        announce(table, notices.NEWS, notices.RESUMED)


def _enter(table: Table, form: forms.Enter) -> None:
    seat = table.player_in(form.seat)
    arrived = parse_time(form.arrived, table.settings.time_zone) if form.arrived else table.now
    if arrived > table.now:
        raise LocalizedError.of(refusals.IN_THE_FUTURE, when=table.when(arrived))
    if arrived < table.row.opened:
        raise LocalizedError.of(refusals.BEFORE_THE_ROUND, when=table.when(arrived), round=table.round_title)
    mail = store_text(table, seat, form.text, arrived, "gm")
    accept_mail(table, seat, mail, notices.ENTERED)
    _refuse_unless_it_counts(table, seat, mail)
    table.log(notices.MAIL_ENTERED.format(mail=mail.id, seat=table.title(seat.name)))


def _refuse_unless_it_counts(table: Table, seat: Seat, mail: Mail) -> None:
    reading, title = content_of(mail).reading, table.title(seat.name)
    if mail.status == "no_orders":
        raise LocalizedError.of(refusals.NO_ORDER_IN_TEXT)
    if reading.named_seat not in (None, seat.name):
        raise LocalizedError.of(refusals.NAMES_OTHER_SEAT, named=table.title(reading.named_seat or ""), seat=title)
    if (
        reading.has_orders
        and not reading.summary
        and not any(line.understood and not line.faults for line in reading.lines)
    ):
        raise LocalizedError.of(refusals.NO_VALID_ORDER, seat=title)
    if not (counts(table, mail) if reading.has_orders else is_printed(table, mail)):
        raise LocalizedError.of(refusals.WOULD_NOT_COUNT, why=verdict(table, mail))


def _rule(table: Table, form: forms.Rule) -> None:
    questions = [*rounds.open_questions(table), *rounds.answered_questions(table)]
    named = [question for number, question in enumerate(questions, 1) if form.question in (question.key, str(number))]
    if not named:
        raise LocalizedError.of(refusals.UNKNOWN_QUESTION, name=quoted(form.question), n=len(questions))
    question, (_, word) = named[0], describe_settings(form)["answer"]
    rounds.rule(table, question, form.answer == "yes")
    table.log(notices.RULED.format(seat=table.title(question.seat), question=question.text, answer=word))


def _take_back(table: Table, form: forms.TakeBack) -> None:
    row = table.row
    reason = [notices.REASON.format(reason=printable(form.reason.strip()[:500]))] if form.reason.strip() else []
    # A resolution leaves the next round open, so a finished game with closed orders was ended by the game master.
    if row.finished and row.closed is not None:
        row.finished, row.ending = False, None
        deadlines.extend(
            table,
            max(row.deadline, deadlines.next_deadline(table)),
            notices.ENDING_TAKEN_BACK,
            *reason,
            kind=notices.CORRECTION,
        )
        return
    last = table.resolved(row.round - 1)
    if last is None:
        raise LocalizedError.of(refusals.NOTHING_RESOLVED)
    set_aside = notices.SET_ASIDE.format(round=table.round_title)
    senders = {}
    for seat, mail in mails_with_seats(table, "submission", "press", "late"):
        mail.status, senders[seat.id] = "set_aside", seat
        table.store.save(mail)
    for seat in list(table.seats.values()):
        withdraw_nmr(table, seat, row.round)
    outbox_queries.forget_opening(table.store, row.id, row.round)
    last.taken_back = True
    table.store.save(last)
    row.later_events = [event for event in row.events if not isinstance(event, Ruling)] + row.later_events
    row.rules, row.state, row.events = as_values(table.rules_of(last)), last.state, last.record.events
    row.round, row.opened, row.deadline, row.closed = last.number, last.opened, last.deadline, last.closed
    row.grace, row.missed, row.waiting, row.finished, row.ending = False, last.missed, "taken_back", False, None
    table.refresh()
    announce(table, notices.CORRECTION, notices.TAKEN_BACK.format(round=last.title), *reason)
    for seat in senders.values():
        send_notice(table, seat, notices.NOT_COUNTED, set_aside)
    return_advance_orders(table)


def _draw(table: Table, form: forms.Draw) -> None:
    seats = [table.seat_named(name.strip()) for name in form.seats.split(",") if name.strip()]
    if len(sharing := list(dict.fromkeys(seats or table.surviving))) < 2:
        raise LocalizedError.of(refusals.DRAW_OF_ONE)
    _end(table, Ending("draw", sharing))


def _concede(table: Table, form: forms.Concede) -> None:
    _end(table, Ending("concession", [table.seat_named(form.seat)]))


def _end(table: Table, ending: Ending) -> None:
    if out := [seat for seat in ending.winners if seat not in table.surviving]:
        raise LocalizedError.of(refusals.ELIMINATED, seats=table.titles(out))
    row = table.row
    row.finished, row.ending, row.closed, row.waiting, row.paused = True, ending, table.now, None, None
    announce(table, notices.GAME_OVER, rounds.ending_text(table, ending), scores_text(table, table.base, ending))


_ACTS: dict[type, Callable[[Table, Any], None]] = {
    forms.Resolve: _resolve,
    forms.MoveDeadline: _move_deadline,
    forms.Pause: _pause,
    forms.Resume: _resume,
    forms.Enter: _enter,
    forms.Rule: _rule,
    forms.TakeBack: _take_back,
    forms.Draw: _draw,
    forms.Concede: _concede,
    forms.Replace: seating.replace,
    forms.SeatBot: seating.seat_bot,
    forms.Grant: seating.answer_request,
    forms.Decline: seating.answer_request,
    forms.Excuse: seating.excuse,
    forms.SetAddress: seating.set_address,
    forms.RenewLink: seating.renew_link,
}
