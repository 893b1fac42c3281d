"""Who sits at a running table: replacements, addresses and private links."""

from spielleiter.core.errors import LocalizedError
from spielleiter.table.admin import forms
from spielleiter.table.admin.players import read_name
from spielleiter.table.model.addresses import read_addresses
from spielleiter.table.model.counting import counting_mails, seated
from spielleiter.table.model.messages import notices, refusals
from spielleiter.table.model.records import Seat
from spielleiter.table.model.table import Table, new_password, new_token
from spielleiter.table.model.times import HOUR
from spielleiter.table.outgoing.letters import access, announce, send_opening, tell
from spielleiter.table.outgoing.outbox import post
from spielleiter.table.schedule import deadlines
from spielleiter.table.submissions.submissions import withdraw_nmr


def replace(table: Table, form: forms.Replace) -> None:
    name, player = table.seat_named(form.seat), read_name(form.player)
    addresses = _free_addresses(table, name, form.email)
    if old := table.seats.get(name):
        _unseat(table, old)
    _welcome(table, name, player, addresses)


def _unseat(table: Table, old: Seat) -> None:
    for seat, mail in seated(table, "submission", "press", "late", "no_orders"):
        if seat.id == old.id:
            mail.status = "set_aside"
            table.store.save(mail)
    old.replaced, old.token = True, None
    table.save_seat(old)
    farewell = notices.YOU_ARE_REPLACED.format(table=table.name)[table.language]
    post(table, old, f"{table.name} – {notices.NEWS[table.language]}", farewell + "\n")


def _welcome(table: Table, name: str, player: str, addresses: list[str]) -> None:
    """A newcomer has as long to order as anybody has after an NMR."""
    earliest = table.now + table.settings.grace_hours * HOUR
    if name in table.to_order and table.row.paused is None and table.closes < earliest:
        table.row.grace = False
        deadlines.extend(table, max(table.row.deadline, earliest))
    seat = table.add_seat(name, player, addresses)
    title = table.title(name)
    if table.settings.anonymous:
        announce(table, notices.NEWS, notices.REPLACED.format(seat=title), besides=seat)
        table.note(notices.REPLACED_BY.format(seat=title, player=player))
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
        _welcome(table, name, name, addresses)
        return
    seat = table.seats[name]
    if not set(seat.addresses) <= set(addresses):
        # An address is often dropped because it was somebody else's, who has then seen these.
        seat.token, seat.password = seat.token and new_token(), new_password()
    seat.addresses = addresses
    table.save_seat(seat)
    reached = notices.NEW_ADDRESS.format(seat=table.title(name), addresses=", ".join(addresses))
    table.note(reached)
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
    table.note((notices.LINK_REVOKED if form.revoke else notices.LINK_RENEWED).format(seat=table.title(seat.name)))
    tell(table, seat, notices.WELCOME_BACK, *access(table, seat))
