"""All that an act can change at a table, as labelled values. Two such lists, compared, are the act's consequences."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from spielleiter.core.errors import printable
from spielleiter.core.events import Amendment
from spielleiter.core.settings import Settings, from_values
from spielleiter.core.text import Text, joined
from spielleiter.table.admin.status import stage
from spielleiter.table.model.counting import content_of, counting_mails, printed_press, verdict
from spielleiter.table.model.messages import absence, effects, labels
from spielleiter.table.model.records import Mail
from spielleiter.table.model.settings import describe_settings
from spielleiter.table.model.table import Table
from spielleiter.table.outgoing.receipts import summarize_reading
from spielleiter.table.schedule import deadlines, rounds
from spielleiter.table.schedule.tick import is_ready
from spielleiter.table.submissions.holidays import open_request

_SHOWN_CHARACTERS = 1500


class Fact(Struct, frozen=True):
    label: Text
    value: Text
    # What is compared in place of `value`, which then only describes it.
    secret: str | None = None
    # Whether it is only comparable within one round.
    of_round: bool = False
    # Whether it is worth a line when it first appears.
    is_news: bool = True


Key = tuple[object, ...]
Facts = dict[Key, Fact]


def facts_of(table: Table) -> Facts:
    return dict([*_schedule(table), *_rules(table), *_seats(table), *_orders(table), *_rulings(table)])


def changes(before: Facts, after: Facts, *, same_round: bool) -> list[Text]:
    lines = []
    for key in {**after, **before}:
        old, new = before.get(key), after.get(key)
        fact = new or before[key]
        if fact.of_round and not same_round:
            continue
        if old and new and (old.secret, old.value) == (new.secret, new.value):
            continue
        if old and new and new.secret is None:
            lines.append(effects.CHANGE.format(what=new.label, old=old.value, new=new.value))
        elif new and (old or new.is_news):
            lines.append(effects.NEW.format(what=new.label, new=new.value))
        elif old and old.is_news:
            lines.append(effects.CHANGE.format(what=old.label, old=old.value, new=effects.NOTHING))
    return lines


def _quoted(text: str) -> Text:
    line = " / ".join(printable(line) for line in text.split("\n") if line.strip()) or "–"
    return Text.same(line if len(line) <= _SHOWN_CHARACTERS else line[:_SHOWN_CHARACTERS] + " …")


def _schedule(table: Table) -> Iterator[tuple[Key, Fact]]:
    row = table.row
    yield ("stage",), Fact(effects.STAGE, effects.STAGES[stage(table)])
    if row.finished:
        yield ("result",), Fact(effects.RESULT, rounds.ending_text(table, row.ending))
        return
    yield ("round",), Fact(effects.ROUND, table.round_title)
    yield ("deadline",), Fact(effects.DEADLINE, table.when(row.deadline))
    # An act is followed by a tick within seconds, so what it sets off is among its consequences.
    is_passed = deadlines.is_taking_orders(table) and table.now > row.deadline and not deadlines.unsent_seats(table)
    if is_passed and (late := deadlines.due_nmrs(table)):
        yield (
            ("next", "nmr"),
            Fact(
                effects.NEXT_TICK, effects.NMR_FOLLOWS.format(seats=table.titles([s.name for s in late])), of_round=True
            ),
        )
    if is_ready(table):
        yield ("next", "report"), Fact(effects.NEXT_TICK, effects.REPORT_FOLLOWS, of_round=True)
    yield ("rhythm",), Fact(effects.RHYTHM, Text.same(row.rhythm.replace("T", " ")[:16]), is_news=False)


def _rules(table: Table) -> Iterator[tuple[Key, Fact]]:
    for kind, values in [("setting", table.settings), ("rule", table.position.rules)]:
        for name, (meaning, value) in describe_settings(values).items():
            yield (kind, name), Fact(meaning, value)
    for index, event in enumerate(table.row.events):
        if isinstance(event, Amendment):
            act = table.game.acts[event.act]
            yield ("act", index), Fact(act.title, filled_in(from_values(act.form, event.values)), of_round=True)


def filled_in(form: Settings) -> Text:
    """The fields of a form that have a value."""
    given = [line for name, line in describe_settings(form).items() if getattr(form, name)]
    listed = joined("; ", (joined(": ", line) for line in given))
    return Text(printable(listed.en), printable(listed.de))


def _seats(table: Table) -> Iterator[tuple[Key, Fact]]:
    for name in table.seat_names:
        title, seat = table.title(name), table.seats.get(name)
        player = Text.same(seat.player) if seat else effects.NO_PLAYER
        player = effects.BOT_PLAYER.format(name=player) if seat and seat.bot else player
        yield ("player", name), Fact(effects.PLAYER.format(seat=title), player)
        for account, amount in table.accounts(name):
            label = effects.ACCOUNT.format(seat=title, name=account)
            yield ("account", name, account), Fact(label, Text.same(str(amount)), of_round=True, is_news=False)
        if seat and (asked := open_request(table, seat)):
            yield ("request", name), Fact(absence.REQUEST.format(seat=title), table.when(asked.deadline))
        if seat and not seat.bot:
            link = effects.NEW_LINK if seat.token else effects.REVOKED
            yield ("addresses", name), Fact(effects.ADDRESSES.format(seat=title), Text.same(", ".join(seat.addresses)))
            yield ("link", name), Fact(effects.LINK.format(seat=title), link, seat.token or "", is_news=False)
            yield (
                ("nmr", name),
                Fact(effects.NMRS.format(seat=title), Text.same(str(len(seat.nmr_rounds))), is_news=False),
            )


def _orders(table: Table) -> Iterator[tuple[Key, Fact]]:
    counting, press = counting_mails(table), printed_press(table)
    for name in table.seats:
        title, orders = table.title(name), effects.NO_ORDERS
        if name in counting:
            en, de = (summarize_reading(content_of(counting[name]), language).orders for language in ("en", "de"))
            orders = Text(", ".join(en), ", ".join(de)) if en else effects.NO_VALID_ORDER
        label = effects.ORDERS.format(seat=title, round=table.round_title)
        yield ("orders", name), Fact(label, orders, of_round=True, is_news=name in counting)
        if name in press:
            yield (
                ("press", name),
                Fact(effects.PRESS.format(seat=title), _quoted(content_of(press[name]).press), of_round=True),
            )


def _rulings(table: Table) -> Iterator[tuple[Key, Fact]]:
    given = rounds.rulings(table)
    for question in rounds.answered_questions(table):
        answer = effects.TRUE if given[question.key] else effects.FALSE
        yield ("ruling", question.key), Fact(effects.RULING.format(question=question.text), answer, of_round=True)


def mail_changes(table: Table | None, before: Mapping[int, Mail], after: Mapping[int, Mail]) -> Iterator[Text]:
    """A line for each mail that is new, has another status or text, or was marked as read."""
    for number, mail in after.items():
        old = before.get(number)
        if old and old.body != mail.body:
            yield effects.CHANGE.format(
                what=effects.MAIL_TEXT.format(n=number), old=_quoted(old.body), new=_quoted(mail.body)
            )
        if old is None or (old.status, old.body) != (mail.status, mail.body):
            label = effects.MAIL.format(n=number) if old or mail.source != "gm" else effects.NEW_MAIL
            yield effects.NEW.format(what=label, new=verdict(table, mail))
        elif old.seen != mail.seen:
            yield effects.NEW.format(what=effects.MARKED.format(n=number), new=labels.YES)
