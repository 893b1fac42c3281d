"""The mails that a table writes of its own accord, in its language."""

from collections.abc import Callable, Sequence
from urllib.parse import quote

from spielleiter.core.text import Text
from spielleiter.table.model.account import account_of, site_of
from spielleiter.table.model.messages import notices
from spielleiter.table.model.records import ResolvedRound, Seat, StoredPicture
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.outbox import post
from spielleiter.table.outgoing.rendering import render


def paragraphs(table: Table, *parts: Text | str | None) -> str:
    return "\n\n".join(part[table.language] if isinstance(part, Text) else part for part in parts if part) + "\n"


def listing(table: Table, heading: Text, lines: Sequence[str]) -> str:
    return "\n  ".join([heading[table.language], *lines]) if lines else ""


def home_link(table: Table) -> str:
    return site_of(table.store).link(f"tables/{quote(table.name)}/")


def private_link(table: Table, seat: Seat) -> str | None:
    return site_of(table.store).link(f"play/{seat.token}") if seat.token else None


def how_to_order(table: Table, seat: Seat) -> str:
    """The foot of most mails."""
    lines = [notices.HOME_PAGE.format(link=home_link(table))]
    if not table.row.finished:
        lines.insert(0, notices.SUBJECT_LINE.format(subject=table.subject(seat.name)))
    if not table.row.finished and table.row.paused is None and table.row.closed is None:
        when = table.when(table.row.deadline)
        lines.insert(0, notices.DEADLINE.format(round=table.round_title, when=when, zone=table.settings.time_zone))
    return "\n".join(line[table.language] for line in lines)


def tell(table: Table, seat: Seat, kind: Text, *parts: Text | str | None) -> None:
    heading = table.name if table.row.finished else table.subject(seat.name)
    post(table, seat, f"{heading} – {kind[table.language]}", paragraphs(table, *parts, how_to_order(table, seat)))


def announce(
    table: Table,
    kind: Text,
    *parts: Text,
    besides: Seat | None = None,
    unlisted: Text | None = None,
    personal: Callable[[Seat], Text | None] = lambda seat: None,
) -> None:
    """Tells every player, and puts it on the public record; what is `unlisted` is for the players alone."""
    for part in parts:
        table.note(part, public=True)
    for seat in table.seats.values():
        if besides is None or seat.id != besides.id:
            tell(table, seat, kind, *parts, unlisted, personal(seat))


def access(table: Table, seat: Seat) -> list[Text]:
    link = private_link(table, seat)
    lines = [notices.PRIVATE_LINK.format(link=link) if link else notices.NO_LINK]
    return lines + ([notices.PASSWORD.format(password=seat.password)] if table.settings.passwords else [])


def send_opening(table: Table, seats: Sequence[Seat]) -> None:
    language, position, settings = table.language, table.position, table.settings
    picture = table.store.save(StoredPicture.of(table.game.picture(position.rules, position.state, language)))
    account = account_of(table.store)
    players = [_player_line(table, seat) for seat in table.seats.values() if not settings.anonymous]
    rules = [f"{meaning[language]}: {value[language]}" for meaning, value in table.rules_in_force()]
    for seat in seats:
        template = table.game.order_template(position.rules, position.state, seat.name, language)
        role = notices.YOU_TAKE_PART if seat.name == seat.player else notices.YOUR_SEAT
        text = paragraphs(
            table,
            notices.GREETING.format(player=seat.player),
            role.format(table=table.name, seat=table.title(seat.name)),
            how_to_order(table, seat),
            notices.SEND_TO.format(address=account.sender) if account else None,
            *access(table, seat),
            listing(table, notices.EXAMPLE, template.splitlines()),
            notices.HOW_TO,
            notices.HOW_TO_DRAW if settings.draw_votes else None,
            notices.HOW_TO_PRESS if settings.press != "off" else None,
            listing(table, notices.PLAYERS, players),
            listing(table, notices.RULES, rules),
        )
        links = [home_link(table), *filter(None, [private_link(table, seat)])]
        html = render("mail.html", language, report=None, text=text, links=links)
        subject = f"{table.subject(seat.name)} – {notices.OPENING[language]}"
        post(table, seat, subject, text, html=html, pictures=[picture.id])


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
        foot = how_to_order(table, seat)
        html = render("mail.html", table.language, report=resolved.html, text=foot, links=[home_link(table)])
        line = " – ".join(part[table.language] for part in subject)
        post(table, seat, line, paragraphs(table, resolved.text, foot), html=html, pictures=resolved.pictures)
