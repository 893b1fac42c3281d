"""Helpers for table tests: sample players and orders, and a driver with a clock that tests set."""

import csv
import io
import json
from email.message import EmailMessage
from itertools import count

from spielleiter.core.support.times import DAY, parse_time
from spielleiter.table.admin import amendments, mail_acts, table_acts
from spielleiter.table.admin.consequences import Mode, on_table
from spielleiter.table.admin.opening import TableSpec, open_table
from spielleiter.table.admin.status import table_status
from spielleiter.table.model.records import Mail, OutgoingMail
from spielleiter.table.model.table import edit_table, postal_game, table_named
from spielleiter.table.schedule import intake
from spielleiter.table.schedule.tasks import tasks_of
from spielleiter.table.schedule.tick import tick

# In the past, since Dovecot dates no mail into the future.
DEADLINE = parse_time("2021-01-08 20:00")
START = DEADLINE - 7 * DAY
MASTER = "gm@example.org"
POWERS = ["AUSTRIA", "ENGLAND", "FRANCE", "GERMANY", "ITALY", "RUSSIA", "TURKEY"]
SPRING = {
    "AUSTRIA": "Österreich\nA Vie - Gal\nA Bud - Ser\nF Tri - Alb",
    "ENGLAND": "England\nF Lon - Nth\nF Edi - Nwg\nA Lvp - Yor",
    "FRANCE": "Frankreich\nA Par - Pic\nA Mar - Spa\nF Bre - Mao",
    "GERMANY": "Deutschland\nA Mun - Ruh\nA Ber - Kie\nF Kie - Den",
    "ITALY": "Italien\nA Rom - Apu\nA Ven H\nF Nap - Ion",
    "RUSSIA": "Russland\nA Mos - Ukr\nA War H\nF Sev - Rum\nF Stp - Bot",
    "TURKEY": "Türkei\nA Con - Bul\nA Smy - Con\nF Ank - Bla",
}
GERMAN_ORDERS = ["A BER - KIE", "A MUN - RUH", "F KIE - DEN"]
OTHER_TEXT = "Deutschland\nA Mun - Bur\nA Ber - Sil\nF Kie - Hol"
OTHER_ORDERS = ["A BER - SIL", "A MUN - BUR", "F KIE - HOL"]
SWARMS = {"Anna": "Summsi", "Bodo": "Brummer", "Cem": "Stachel"}
_numbers = count(1)


def address(seat):
    return f"{seat.lower()}@example.org"


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


DIPLOMACY_PLAYERS = as_csv(
    [["name", "email", "seat"], *([f"Player {n}", address(p), p] for n, p in enumerate(POWERS, 1))]
)
BEE_RACE_PLAYERS = as_csv(
    [["name", "email", "swarms", "kujambel"], *([p, address(p), s, 1000] for p, s in SWARMS.items())]
)


def make_mail(sender, subject, text, **headers):
    """A mail as an ordinary program writes it. In headers' names, `_` stands for `-`."""
    message = EmailMessage()
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    message["From"], message["To"], message["Message-ID"] = sender, MASTER, f"<{next(_numbers)}@example.org>"
    if subject is not None:
        message["Subject"] = subject
    message.set_content(text)
    return message.as_bytes()


class TableDriver:
    """Plays the game master and the players of the table that was opened last."""

    def __init__(self, store, name=None):
        self.store, self.now, self.name = store, START, name

    def open(self, name="ST1111", game="diplomacy", *, rules=None, state=None, beginners=False, **settings):
        plan = TableSpec(
            name=name,
            game=postal_game(game),
            players=DIPLOMACY_PLAYERS if game == "diplomacy" else BEE_RACE_PLAYERS,
            deadline=settings.pop("deadline", "2021-01-08 20:00"),
            rules=rules or {},
            settings=settings,
            beginners=beginners,
            state=json.dumps(state).encode() if state else None,
            seed=1,
        )
        self.name = open_table(self.store, plan, self.now).name
        return self

    @property
    def table(self):
        return table_named(self.store, self.name, self.now)

    @property
    def status(self):
        return table_status(self.table)

    @property
    def round(self):
        return self.table.row.round

    def seat(self, seat):
        return self.status["seats"][seat]

    def orders(self, seat="GERMANY"):
        return sorted(self.seat(seat)["orders"])

    def make_mail(self, seat, text, **headers):
        subject = headers.pop("subject") if "subject" in headers else self.table.subject(seat)
        return make_mail(headers.pop("sender", address(seat)), subject, text, **headers)

    def receive(self, raw, at=None):
        self.now = at or self.now
        return intake.receive(self.store, raw, self.now, self.now)

    def write(self, seat, text=None, *, at=None, **headers):
        return self.receive(self.make_mail(seat, SPRING[seat] if text is None else text, **headers), at)

    def template(self, seat):
        table = self.table
        return table.game.order_template(table.position.rules, table.position.state, seat, table.language)

    def all_write(self, *, but=(), adding=""):
        """The usual opening in Diplomacy's first round; otherwise everybody holds."""
        opening = self.status["state"].get("phase") == "S1901M"
        for seat in self.table.to_order:
            if seat not in but:
                self.write(seat, f"{SPRING[seat] if opening else self.template(seat)}\n{adding}")

    def tick(self, at=None):
        self.now = at or self.now
        return tick(self.store, lambda: self.now)

    def pass_deadline(self):
        return self.tick(max(self.now, self.table.row.deadline + 1))

    def play_round(self):
        self.all_write()
        assert self.pass_deadline().resolved == [self.name]

    def act(self, form, **mode):
        return table_acts.perform(self.store, self.name, form, lambda: self.now, mode=Mode(**mode))

    def act_on(self, mail, form, **mode):
        return mail_acts.perform(self.store, mail.id, form, self.now, Mode(**mode))

    def amend(self, act, email=None, **values):
        form = amendments.game_act(self.table, act)(**values)
        return on_table(self.table, lambda table: amendments.amend(table, act, form, email))

    def tasks(self, *kinds):
        """The English texts of the table's tasks, perhaps only those of some kinds."""
        return [task.text.en for task in tasks_of(self.table) if not kinds or task.kind in kinds]

    def change(self, rules=None, **settings):
        with edit_table(self.store, self.name, self.now) as table:
            amendments.change_settings(table, settings, rules or {})

    def reload(self, mail):
        return self.store.get(Mail, mail.id)

    def outbox(self, seat=None, about=""):
        """The mails that were written, perhaps only those to one seat or with some words in their subject."""
        found = self.store.select(OutgoingMail, "1 ORDER BY id")
        return [o for o in found if (seat is None or o.recipient == address(seat)) and about in o.subject]

    def last_to(self, seat):
        return self.outbox(seat)[-1]

    def record(self, *, public_only=False):
        return "\n".join(entry.text.en for entry in self.table.entries(public_only=public_only))


def snapshot(driver):
    mails = [(mail.message_id, mail.status) for mail in driver.store.select(Mail, "1 ORDER BY id")]
    written = [(outgoing.recipient, outgoing.subject, outgoing.text, outgoing.status) for outgoing in driver.outbox()]
    return driver.status, driver.record(), mails, written
