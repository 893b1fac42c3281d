"""Acts on a seat: its player or bot, its NMRs, its request for a later deadline, its addresses and private link."""

from spielleiter.core.errors import LocalizedError
from spielleiter.core.support.times import HOUR
from spielleiter.core.text import Text
from spielleiter.table.admin import forms
from spielleiter.table.admin.players_file import read_name
from spielleiter.table.bots.choosing import ChosenBot, built_in_bot
from spielleiter.table.model import outbox_queries
from spielleiter.table.model.addresses import read_addresses
from spielleiter.table.model.counting import counting_mails, mails_of_round
from spielleiter.table.model.messages import absence, notices, refusals
from spielleiter.table.model.records import Seat
from spielleiter.table.model.table import Table, new_password, new_token
from spielleiter.table.outgoing.announcements import access_lines, announce, send_notice, send_opening
from spielleiter.table.outgoing.outbox import queue_mail
from spielleiter.table.schedule import deadlines
from spielleiter.table.submissions.holidays import open_request
from spielleiter.table.submissions.judging import withdraw_nmr


def replace(table: Table, form: forms.Replace) -> None:
    """Once orders are closed, the predecessor's stand. Otherwise the new player has at least a grace period."""
    name, player = table.seat_named(form.seat), read_name(form.player)
    addresses, row = free_addresses(table, name, form.email), table.row
    is_settled = _vacate(table, name)
    earliest = table.planned + table.settings.grace_hours * HOUR
    if (
        not is_settled
        and name in table.to_order
        and table.closes < earliest
        and not (row.paused is not None and table.is_open)
    ):
        row.grace = False
        deadlines.extend(table, earliest)
    seat_new_player(table, name, player, addresses)


def _vacate(table: Table, name: str) -> bool:
    """Returns whether the seat's orders for the coming round are settled."""
    is_settled = not table.is_open and (table.row.closed is not None or name in counting_mails(table))
    if old := table.seats.get(name):
        if not is_settled:
            set_aside_mails(table, old)
        unseat(table, old)
        say_farewell(table, old, notices.YOU_ARE_REPLACED)
    return is_settled


def give_to_bot(table: Table, seat: str, bot: ChosenBot) -> None:
    """The deadline stays, since the bot orders at the next tick."""
    table.require_running()
    name = table.seat_named(seat)
    _vacate(table, name)
    table.add_seat(name, read_name(bot.name), [], bot.stored)
    announce(table, notices.NEWS, absence.TAKEN_BY_BOT.format(seat=table.title(name)))


def seat_bot(table: Table, form: forms.SeatBot) -> None:
    give_to_bot(table, form.seat, built_in_bot(table.game, form.bot))


def _person_in(table: Table, name: str) -> Seat:
    if (seat := table.player_in(name)).bot:
        raise LocalizedError.of(absence.HELD_BY_BOT, seat=table.title(seat.name))
    return seat


def answer_request(table: Table, form: forms.Grant | forms.Decline) -> None:
    seat = table.player_in(form.seat)
    if not (asked := open_request(table, seat)):
        raise LocalizedError.of(absence.NO_REQUEST, seat=table.title(seat.name))
    seat.extension, when = None, table.when(asked.deadline)
    table.save_seat(seat)
    table.log(absence.ASKS.format(seat=table.title(seat.name), when=when))
    if isinstance(form, forms.Grant):
        deadlines.extend(table, asked.deadline, absence.GRANTED)
    else:
        table.log(absence.DECLINED.format(when=when))
        send_notice(table, seat, notices.NEWS, absence.DECLINED.format(when=when))


def set_aside_mails(table: Table, old: Seat) -> None:
    for mail in mails_of_round(table, "submission", "press", "late", "no_orders"):
        if table.store.get(Seat, mail.seat_id).name == old.name:
            mail.status = "set_aside"
            table.store.save(mail)


def unseat(table: Table, old: Seat) -> None:
    """Its link, password and addresses stop working for good, and mail that waits for it is not sent."""
    old.replaced, old.token = True, None
    table.save_seat(old)


def say_farewell(table: Table, old: Seat, text: Text) -> None:
    farewell = text.format(table=table.name)[table.language]
    queue_mail(table, old, f"{table.name} – {notices.NEWS[table.language]}", farewell + "\n")


def seat_new_player(table: Table, name: str, player: str, addresses: list[str], news: Text | None = None) -> None:
    """Seats the player and sends the opening mail. The others are told `news`, by default who has the seat now."""
    seat, title = table.add_seat(name, player, addresses), table.title(name)
    named = notices.REPLACED_BY.format(seat=title, player=player)
    if table.settings.anonymous:
        announce(table, notices.NEWS, news or notices.REPLACED.format(seat=title), besides=seat)
        table.log(named)
    else:
        reached = notices.NEW_ADDRESS.format(seat=title, addresses=", ".join(addresses))
        announce(table, notices.NEWS, news or named, besides=seat, unlisted=reached)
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
    addresses = free_addresses(table, name, form.email)
    if name not in table.seats:
        seat_new_player(table, name, name, addresses, notices.SEATED.format(seat=table.title(name)))
        return
    seat = _person_in(table, name)
    if not set(seat.addresses) <= set(addresses):
        # An address is often dropped because it was somebody else's, who has then seen these.
        seat.token, seat.password = seat.token and new_token(), new_password()
    _redirect_stuck_mail(table, seat, [address for address in addresses if address not in seat.addresses])
    seat.addresses = addresses
    table.save_seat(seat)
    reached = notices.NEW_ADDRESS.format(seat=table.title(name), addresses=", ".join(addresses))
    table.log(reached)
    send_opening(table, [seat], opens=False)
    if not table.settings.anonymous:
        announce(table, notices.NEWS, besides=seat, unlisted=reached)


def _redirect_stuck_mail(table: Table, seat: Seat, added: list[str]) -> None:
    """What the server has refused for an old address is tried with a new one."""
    for outgoing in outbox_queries.stuck(table.store):
        if added and outgoing.seat_id == seat.id:
            outgoing.recipient, outgoing.status, outgoing.retry, outgoing.problem = added[0], "waiting", 0, ""
            table.store.save(outgoing)


def free_addresses(table: Table, name: str, text: str) -> list[str]:
    addresses = read_addresses(text)
    for seat in table.seats.values():
        if seat.name != name and (shared := set(addresses) & set(seat.addresses)):
            raise LocalizedError.of(refusals.ADDRESS_TAKEN, address=min(shared), seat=table.title(seat.name))
    return addresses


def renew_link(table: Table, form: forms.RenewLink) -> None:
    seat = _person_in(table, form.seat)
    seat.token, seat.password = (None, seat.password) if form.revoke else (new_token(), new_password())
    table.save_seat(seat)
    table.log((notices.LINK_REVOKED if form.revoke else notices.LINK_RENEWED).format(seat=table.title(seat.name)))
    send_notice(table, seat, notices.YOUR_ACCESS, *access_lines(table, seat))
