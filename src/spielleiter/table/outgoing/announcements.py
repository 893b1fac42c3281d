"""Opening mails, reports and news for the players, in the table's language."""

from collections.abc import Callable, Sequence

from spielleiter.core.text import Text
from spielleiter.table.model.account import account_of
from spielleiter.table.model.messages import absence, messaging, notices
from spielleiter.table.model.records import ResolvedRound, Seat, StoredPicture
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.delivery import home_link, private_link
from spielleiter.table.outgoing.outbox import queue_mail
from spielleiter.table.outgoing.rendering import render


def paragraphs(table: Table, *parts: Text | str | None) -> str:
    return "\n\n".join(part[table.language] if isinstance(part, Text) else part for part in parts if part) + "\n"


def listing(table: Table, heading: Text, lines: Sequence[str]) -> str:
    return "\n  ".join([heading[table.language], *lines]) if lines else ""


def footer(table: Table, seat: Seat) -> str:
    """The footer of most mails: deadline, subject line and home page."""
    lines = [notices.HOME_PAGE.format(link=home_link(table))]
    if not table.row.finished:
        lines.insert(0, notices.SUBJECT_LINE.format(subject=table.subject(seat.name)))
    if not table.row.finished and table.row.paused is None and table.row.closed is None:
        when = table.when(table.row.deadline)
        lines.insert(0, notices.DEADLINE.format(round=table.round_title, when=when, zone=table.settings.time_zone))
    return "\n".join(line[table.language] for line in lines)


def send_notice(table: Table, seat: Seat, kind: Text, *parts: Text | str | None, opens: bool = False) -> None:
    heading = table.name if table.row.finished else table.subject(seat.name)
    text = paragraphs(table, *parts, footer(table, seat))
    queue_mail(table, seat, f"{heading} – {kind[table.language]}", text, opens=opens)


def announce(
    table: Table,
    kind: Text,
    *parts: Text,
    besides: Seat | None = None,
    unlisted: Text | None = None,
    personal: Callable[[Seat], Text | None] = lambda seat: None,
    opens: bool = False,
) -> None:
    """Mails `parts` to every player and logs them publicly. `unlisted` and `personal` go into the mails only."""
    for part in parts:
        table.log(part, public=True)
    for seat in table.seats.values():
        if besides is None or seat.id != besides.id:
            send_notice(table, seat, kind, *parts, unlisted, personal(seat), opens=opens)


def access_lines(table: Table, seat: Seat) -> list[Text]:
    """The lines with the seat's private link and password."""
    link = private_link(table, seat)
    lines = [notices.PRIVATE_LINK.format(link=link) if link else notices.NO_LINK]
    return lines + ([notices.PASSWORD.format(password=seat.password)] if table.settings.passwords else [])


def how_to_write(table: Table, seat: Seat) -> Text | None:
    """How to send private messages, where the table has them."""
    other = next((name for name in table.seat_names if name != seat.name), None)
    if not table.settings.messages or other is None:
        return None
    return messaging.HOW_TO.format(subject=messaging.SUBJECT_TO.format(table=table.name, seats=table.title(other)))


def send_opening(table: Table, seats: Sequence[Seat], *, opens: bool = True) -> None:
    language, position, settings = table.language, table.position, table.settings
    picture = table.store.save(StoredPicture.of(table.game.picture(position.rules, position.state, language)))
    account = account_of(table.store)
    players = [_player_line(table, seat) for seat in table.seats.values() if not (settings.anonymous or seat.bot)]
    bots = absence.BOTS.format(seats=table.titles(table.bot_seats)) if table.bot_seats else None
    rules = [f"{meaning[language]}: {value[language]}" for meaning, value in table.rules_in_force()]
    for seat in seats:
        template = table.game.order_template(position.rules, position.state, seat.name, language)
        role = notices.YOU_TAKE_PART if seat.name == seat.player else notices.YOUR_SEAT
        text = paragraphs(
            table,
            notices.GREETING.format(player=seat.player),
            role.format(table=table.name, seat=table.title(seat.name)),
            footer(table, seat),
            notices.SEND_TO.format(address=account.sender) if account else None,
            *access_lines(table, seat),
            listing(table, notices.EXAMPLE, template.splitlines()),
            notices.HOW_TO,
            notices.HOW_TO_DRAW if settings.draw_votes else None,
            notices.HOW_TO_PRESS if settings.press != "off" else None,
            how_to_write(table, seat),
            listing(table, notices.PLAYERS, players),
            bots,
            listing(table, notices.RULES, rules),
        )
        links = [home_link(table), *filter(None, [private_link(table, seat)])]
        html = render("mail.html", language, report=None, text=text, links=links)
        subject = f"{table.subject(seat.name)} – {notices.OPENING[language]}"
        queue_mail(table, seat, subject, text, html=html, pictures=[picture.id], opens=opens)


def _player_line(table: Table, seat: Seat) -> str:
    title = table.title(seat.name)[table.language]
    return f"{title}: {'' if title == seat.player else f'{seat.player}, '}{', '.join(seat.addresses)}"


def send_report(table: Table, resolved: ResolvedRound) -> None:
    """The subject also names the next round, so that orders in a plain reply count."""
    subject = [Text.same(table.name), notices.REPORT_SUBJECT.format(round=resolved.short_title)]
    if resolved.correction:
        subject.insert(1, notices.CORRECTION)
    subject.append(
        notices.GAME_OVER if table.row.finished else notices.NEXT_SUBJECT.format(round=table.short_round_title)
    )
    for seat in table.seats.values():
        foot = footer(table, seat)
        html = render("mail.html", table.language, report=resolved.html, text=foot, links=[home_link(table)])
        line = " – ".join(part[table.language] for part in subject)
        text = paragraphs(table, resolved.text, foot)
        queue_mail(table, seat, line, text, html=html, pictures=resolved.pictures, opens=True)
