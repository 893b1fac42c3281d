"""Acts on a seat: replacing its player, excusing an NMR, and changing its addresses or private link."""

from spielleiter.core.errors import LocalizedError
from spielleiter.table.admin import forms
from spielleiter.table.admin.players_file import read_name
from spielleiter.table.model.addresses import read_addresses
from spielleiter.table.model.counting import counting_mails, mails_with_seats
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import Seat
from spielleiter.table.model.table import Table, new_password, new_token
from spielleiter.table.model.times import HOUR
from spielleiter.table.outgoing.announcements import access_lines, announce, send_notice, send_opening
from spielleiter.table.outgoing.outbox import queue_mail
from spielleiter.table.schedule import deadlines
from spielleiter.table.submissions.judging import withdraw_nmr


def replace(table: Table, form: forms.Replace) -> None:
    name, player = table.seat_named(form.seat), read_name(form.player)
    addresses = _free_addresses(table, name, form.email)
    if old := table.seats.get(name):
        _unseat(table, old)
    _seat_new_player(table, name, player, addresses)


def _unseat(table: Table, old: Seat) -> None:
    for seat, mail in mails_with_seats(table, "submission", "press", "late", "no_orders"):
        if seat.id == old.id:
            mail.status = "set_aside"
            table.store.save(mail)
    old.replaced, old.token = True, None
    table.save_seat(old)
    farewell = notices.YOU_ARE_REPLACED.format(table=table.name)[table.language]
    queue_mail(table, old, f"{table.name} – {notices.NEWS[table.language]}", farewell + "\n")


def _seat_new_player(table: Table, name: str, player: str, addresses: list[str]) -> None:
    """Seats a new player, and extends the deadline if less than a grace period is left."""
    earliest = table.now + table.settings.grace_hours * HOUR
    if name in table.to_order and table.row.paused is None and table.closes < earliest:
        table.row.grace = False
        deadlines.extend(table, max(table.row.deadline, earliest))
    seat = table.add_seat(name, player, addresses)
    title = table.title(name)
    if table.settings.anonymous:
        announce(table, notices.NEWS, notices.REPLACED.format(seat=title), besides=seat)
        table.log(notices.REPLACED_BY.format(seat=title, player=player))
    else:
        reached = notices.NEW_ADDRESS.format(seat=title, addresses=", ".join(addresses))
        announce(
            table, notices.NEWS, notices.REPLACED_BY.format(seat=title, player=player), besides=seat, unlisted=reached
        )
    send_opening(table, [seat])


def excuse(table: Table, form: forms.Excuse) -> None:
    seat = table.player_in(form.seat)
    if not seat.nmr_rounds:
        raise LocalizedError.of(refusals.NO_NMR, seat=table.title(seat.name))
    if seat.nmr_rounds[-1] == table.row.round and seat.name not in counting_mails(table):
        raise LocalizedError.of(refusals.ORDERS_STILL_MISSING, seat=table.title(seat.name))
    withdraw_nmr(table, seat, seat.nmr_rounds[-1])


def set_address(table: Table, form: forms.SetAddress) -> None:
    name = table.seat_named(form.seat)
    addresses = _free_addresses(table, name, form.email)
    if name not in table.seats:
        _seat_new_player(table, name, name, addresses)
        return
    seat = table.seats[name]
    if not set(seat.addresses) <= set(addresses):
        # An address is often dropped because it was somebody else's, who has then seen these.
        seat.token, seat.password = seat.token and new_token(), new_password()
    seat.addresses = addresses
    table.save_seat(seat)
    reached = notices.NEW_ADDRESS.format(seat=table.title(name), addresses=", ".join(addresses))
    table.log(reached)
    send_opening(table, [seat])
    if not table.settings.anonymous:
        announce(table, notices.NEWS, besides=seat, unlisted=reached)


def _free_addresses(table: Table, name: str, text: str) -> list[str]:
    addresses = read_addresses(text)
    for seat in table.seats.values():
        if seat.name != name and (shared := set(addresses) & set(seat.addresses)):
            raise LocalizedError.of(refusals.ADDRESS_TAKEN, address=min(shared), seat=table.title(seat.name))
    return addresses


def renew_link(table: Table, form: forms.RenewLink) -> None:
    seat = table.player_in(form.seat)
    seat.token, seat.password = (None, seat.password) if form.revoke else (new_token(), new_password())
    table.save_seat(seat)
    table.log((notices.LINK_REVOKED if form.revoke else notices.LINK_RENEWED).format(seat=table.title(seat.name)))
    send_notice(table, seat, notices.YOUR_ACCESS, *access_lines(table, seat))
