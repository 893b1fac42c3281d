"""The game master's acts on a table, such as resolving, pausing or taking back a round. Each is logged."""

from collections.abc import Callable
from typing import Any

from spielleiter.core.errors import LocalizedError, printable, quoted
from spielleiter.core.events import Ruling
from spielleiter.core.postal import RulingNeeded
from spielleiter.core.replay import Ending
from spielleiter.core.settings import Settings, as_values
from spielleiter.table.admin import forms, seating
from spielleiter.table.model.counting import counting_mails, mails_with_seats
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.settings import describe_settings
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, edit_table, table_named
from spielleiter.table.model.times import Clock, parse_time, wall_clock
from spielleiter.table.outgoing.announcements import announce, send_notice
from spielleiter.table.schedule import deadlines, rounds
from spielleiter.table.schedule.tick import TickResult, fetch_and_process, tick_lock
from spielleiter.table.submissions.content import clean_typed_text, read_body
from spielleiter.table.submissions.judging import accept_mail, store_text, withdraw_nmr


def perform(store: Store, name: str, form: Settings, clock: Clock, seen_round: int | None = None) -> None:
    """Performs one of `forms.TABLE_ACTS`. It is refused unless `seen_round`, if given, is still the current round."""
    seen_round = seen_round or table_named(store, name, clock()).row.round
    if isinstance(form, forms.Resolve):
        _fetch_first(store, form, clock)
    with edit_table(store, name, clock()) as table:
        if seen_round != table.row.round:
            raise LocalizedError.of(refusals.ROUND_CHANGED)
        if not isinstance(form, forms.TakeBack | forms.RenewLink):
            table.require_running()
        _ACTS[type(form)](table, form)


def _fetch_first(store: Store, form: forms.Resolve, clock: Clock) -> None:
    result = TickResult()
    with tick_lock(store):
        if fetch_and_process(store, clock, result) is None and not form.without_fetch:
            raise LocalizedError.of(refusals.MAILBOX_UNREADABLE, why=result.problems[0])


def _resolve(table: Table, form: forms.Resolve) -> None:
    # A tick may just have resolved the round that the game master means.
    if table.is_in_time(table.now) and table.to_order and not counting_mails(table) and not form.without_orders:
        raise LocalizedError.of(refusals.NOBODY_ORDERED, round=table.round_title)
    if table.now > table.row.deadline and deadlines.is_taking_orders(table) and not form.without_fetch:
        deadlines.record_nmrs(table)
    table.log(notices.RESOLVED_BY_MASTER.format(round=table.round_title), public=True)
    try:
        rounds.resolve(table)
    except RulingNeeded as needed:
        raise ruling_needed_error(needed) from None


def ruling_needed_error(needed: RulingNeeded) -> LocalizedError:
    question = needed.questions[0].text
    return LocalizedError.of(refusals.RULING_NEEDED, question=question)


def _move_deadline(table: Table, form: forms.MoveDeadline) -> None:
    deadline = parse_time(form.deadline, table.settings.time_zone)
    if deadline <= table.now:
        raise LocalizedError.of(refusals.IN_THE_PAST, when=table.when(deadline))
    if form.regular:
        table.row.rhythm = wall_clock(deadline, table.settings.time_zone)
    table.row.paused = None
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
    was_open = table.is_in_time(table.now) and row.closed is None
    row.paused = None
    if was_open:
        deadlines.extend(table, max(row.deadline, deadlines.next_deadline(table)), notices.RESUMED)
    else:
        announce(table, notices.NEWS, notices.RESUMED)


def _enter(table: Table, form: forms.Enter) -> None:
    seat = table.player_in(form.seat)
    arrived = parse_time(form.arrived, table.settings.time_zone) if form.arrived else table.now
    if arrived > table.now:
        raise LocalizedError.of(refusals.IN_THE_FUTURE, when=table.when(arrived))
    content = read_body(table, seat, clean_typed_text(form.text), arrived)
    if not content.reading.has_orders and not content.press:
        raise LocalizedError.of(refusals.NO_ORDER_IN_TEXT)
    mail = store_text(table, seat, form.text, arrived, "gm")
    accept_mail(table, seat, mail, notices.ENTERED)
    table.log(notices.MAIL_ENTERED.format(mail=mail.id, seat=table.title(seat.name)))


def _rule(table: Table, form: forms.Rule) -> None:
    questions = rounds.open_questions(table)
    named = [question for number, question in enumerate(questions, 1) if form.question in (question.key, str(number))]
    if not named:
        raise LocalizedError.of(refusals.UNKNOWN_QUESTION, name=quoted(form.question), n=len(questions))
    question, (_, word) = named[0], describe_settings(form)["answer"]
    table.add_event(Ruling(question.key, form.answer == "yes"))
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


def _draw(table: Table, form: forms.Draw) -> None:
    seats = [table.seat_named(name.strip()) for name in form.seats.split(",") if name.strip()]
    _end(table, Ending("draw", list(dict.fromkeys(seats or table.surviving))))


def _concede(table: Table, form: forms.Concede) -> None:
    _end(table, Ending("concession", [table.seat_named(form.seat)]))


def _end(table: Table, ending: Ending) -> None:
    if out := [seat for seat in ending.winners if seat not in table.surviving]:
        raise LocalizedError.of(refusals.ELIMINATED, seats=table.titles(out))
    row = table.row
    row.finished, row.ending, row.closed, row.waiting, row.paused = True, ending, table.now, None, None
    announce(table, notices.GAME_OVER, rounds.ending_text(table, ending))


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
    forms.Excuse: seating.excuse,
    forms.SetAddress: seating.set_address,
    forms.RenewLink: seating.renew_link,
}
