"""Random mails, acts, ticks and outages: nobody is blamed for our failure, and nothing comes as a surprise."""

import smtplib
from collections import Counter
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from functools import partial
from random import Random

import pytest

from spielleiter.core.bots import Choice
from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import verify
from spielleiter.core.support.times import DAY, HOUR, wall_clock
from spielleiter.table.admin import amendments, forms
from spielleiter.table.admin.consequences import Mode, TableChanged, on_table
from spielleiter.table.admin.export import as_replay
from spielleiter.table.admin.status import mail_status
from spielleiter.table.mail import connection, headers, imap, smtp
from spielleiter.table.mail.incoming import store_mail
from spielleiter.table.model.account import PASSWORD_VARIABLE, MailAccount, Site, set_account
from spielleiter.table.model.counting import counting_mails
from spielleiter.table.model.records import Mail
from spielleiter.table.model.store import open_store
from spielleiter.table.schedule.intake import table_of
from tests.table.support import MASTER, START, TableDriver

STEPS = 120


class Provider:
    """Stands in for both servers, since thousands of TLS connections would take minutes."""

    def __init__(self, monkeypatch):
        self.inbox, self.sent, self.unknown, self.trouble = [], [], set(), None
        monkeypatch.setenv(PASSWORD_VARIABLE, "secret")
        monkeypatch.setattr(imap, "fetch", self.fetch)
        monkeypatch.setattr(imap, "append", lambda *arguments: None)
        monkeypatch.setattr(smtp, "connected", self.connected)

    def fetch(self, store, *arguments):
        if self.trouble == "imap":
            raise Refused("the mailbox is down")
        while self.inbox:
            store_mail(store, *self.inbox.pop(0), "mailbox")

    @contextmanager
    def connected(self, account, password):
        server = connection.Server("SMTP", "post", 587, "starttls")
        with connection.translate_errors(server, password, smtplib.SMTPException, smtplib.SMTPAuthenticationError):
            if self.trouble == "smtp":
                raise ConnectionRefusedError
            yield self

    def sendmail(self, sender, recipients, data):
        if self.trouble == "quota":
            raise smtplib.SMTPDataError(550, b"5.4.5 Daily user sending quota exceeded")
        if recipients[0] in self.unknown:
            raise smtplib.SMTPRecipientsRefused({recipients[0]: (550, b"5.1.1 no such user")})
        self.sent.append(
            (recipients[0], str(message_from_bytes(data.partition(b"\r\n\r\n")[0], policy=policy.default)["Subject"]))
        )


class Course:
    """One random course of a game, with its own notes of what was written and sent."""

    def __init__(self, driver, provider, seed):
        self.driver, self.provider, self.lots = driver, provider, Random(seed)
        # The round for which each mail was written; each round's short title and subject line; each seat's addresses.
        self.written_for, self.rounds, self.addresses = {}, {}, {}
        self.nmrs, self.seen = set(), Counter()

    def step(self):
        table, lots = self.driver.table, self.lots
        self.rounds[table.row.round] = table.short_round_title.de
        seat = lots.choice(list(table.seats.values()))
        events = {
            lambda: self.write(seat): 2,
            lambda: [self.write(each) for each in table.seats.values() if lots.random() < 0.9]: 3,
            lambda: self.write(seat, max(1, table.row.round - 1)): 2,
            lambda: self.write(seat, sender="stranger@example.org"): 1,
            lambda: self.driver.tick(self.driver.now + lots.choice([1, HOUR, 2 * DAY])): 3,
            self.driver.pass_deadline: 4,
            lambda: setattr(self.provider, "trouble", lots.choice([None] * 3 + ["imap", "smtp", "quota"])): 3,
            lambda: setattr(self.provider, "unknown", set(lots.choice([seat.addresses, []]))): 1,
            lambda: self.act(seat): 6 if table.row.waiting in (None, "unsent") else 30,
        }
        with suppress(Refused):
            lots.choices(list(events), list(events.values()))[0]()

    def orders(self, seat):
        table = self.driver.table
        position = table.position
        return table.game.player(Choice("random"), position.rules, position.state, seat.name, 1).orders(position.state)

    def write(self, seat, number=None, sender=None):
        number = number or self.driver.round
        text = f"{self.orders(seat)}\n{self.lots.choice(['', 'snw', 'Presse: Hallo', 'Wann ist ZAT?'])}"
        subject = f"ST1111 – {self.rounds[number]}"
        raw = self.driver.make_mail(seat.name, text, sender=sender or seat.addresses[0], subject=subject)
        self.written_for[headers.digest(raw)] = number
        self.provider.inbox.append((raw, self.driver.now))

    def random_act(self, seat):
        driver, lots = self.driver, self.lots
        newcomer = f"new{lots.randrange(10**9)}@example.org"
        mails = driver.store.select(Mail, "status IN ('late', 'held') OR id % 5 = 0 ORDER BY id DESC LIMIT 5")
        if mails and lots.random() < 0.4:
            mail = lots.choice(mails)
            admit, correct = forms.Admit(seat=seat.name), forms.Correct(lots.choice([self.orders(seat), "Nichts"]))
            form = lots.choice([admit, admit, forms.Admit(), correct, forms.Dismiss(), forms.Show(), forms.Read()])
            return lambda **mode: driver.act_on(mail, form, **mode)
        if lots.random() < 0.1:
            settings = {"release": lots.choice(["auto", "gm"]), "nmr": lots.choice(["grace", "hold"])}
            change = partial(amendments.change_settings, settings=settings, rules={})
            return lambda **mode: on_table(driver.table, change, Mode(**mode))
        moved = forms.MoveDeadline(wall_clock(driver.now + lots.randrange(1, 9) * DAY, "Europe/Berlin"))
        acts = [forms.Resolve(), forms.Resolve(), forms.TakeBack(), forms.Pause(), moved, forms.Excuse(seat.name)]
        acts += [forms.Replace(seat.name, "Nora", newcomer), forms.SetAddress(seat.name, newcomer)]
        acts += [forms.Enter(seat.name, self.orders(seat)), *[forms.Resume()] * (5 if driver.table.row.paused else 0)]
        # A game master who is needed soon acts, so that the game does not stand still for most of the steps.
        acts += [forms.Resolve(True, True)] * (0 if driver.table.row.waiting in (None, "unsent") else 12)
        return partial(driver.act, lots.choice(acts))

    def act(self, seat):
        driver, act = self.driver, self.random_act(seat)
        shown = act(dry_run=True)
        if self.lots.random() < 0.25:
            self.write(seat)
            driver.tick()
        before, written = self.observe(), len(driver.outbox())
        try:
            act(confirm=shown.code)
        except TableChanged:
            self.seen["refused confirmation"] += 1
            assert (self.observe(), len(driver.outbox())) == (before, written)
            return
        self.seen["act"] += 1
        after, said = self.observe(), [change.en for change in shown.changes]
        mailed = [(mail.recipient, mail.subject) for mail in driver.outbox()[written:]]
        assert mailed == [(mail.recipient, mail.subject) for mail in shown.mails]
        for label, value in after.items():
            line = next((line for line in said if line.startswith(label)), None)
            if "orders" not in label or before["Round"] == after["Round"]:
                assert (line is not None) == (value != before[label]), (label, said)
            assert line is None or "orders" in label or line.endswith(f"→ {value}")
        if shown.report:
            assert driver.table.resolved(driver.round - 1).text == shown.report.text

    def observe(self):
        table, counting = self.driver.table, counting_mails(self.driver.table)
        seen = {"Round": table.round_title.en, "Deadline": table.when(table.row.deadline).en}
        for name, seat in table.seats.items():
            title, content = table.title(name).en, counting[name].content if name in counting else None
            seen |= {f"{title}, player": seat.player, f"{title}, NMRs": len(seat.nmr_rounds)}
            seen[f"{title}, addresses"] = ", ".join(seat.addresses)
            seen[f"{title}, orders"] = content and (
                list(content.reading.plan),
                list(content.reading.summary),
                content.reading.no_wait,
            )
        return seen

    def check(self):
        driver, table = self.driver, self.driver.table
        for seat in table.seats.values():
            self.addresses.setdefault(seat.id, set()).update(seat.addresses)
            for number in {number for number in seat.nmr_rounds if (seat.id, number) not in self.nmrs}:
                self.nmrs.add((seat.id, number))
                openers = (f"weiter mit {self.rounds[number]}", f"{self.rounds[number]} – Partiebeginn")
                assert any(
                    to in self.addresses[seat.id] and subject.endswith(openers) for to, subject in self.provider.sent
                )
        counted = [(past.number, number) for past in table.history() for number in past.counted.values()]
        counted += [(table.row.round, mail.id) for mail in counting_mails(table).values()]
        for number, mail in ((number, driver.store.get(Mail, mail)) for number, mail in counted):
            assert self.written_for.setdefault(mail.digest, number) == number
        row = table.row
        # Either a tick will look at it again, or the game master knows why not.
        assert row.due is not None or driver.tasks("round", "question") or row.paused is not None or row.finished
        self.seen[row.waiting] += 1


@pytest.mark.parametrize(("game", "seeds"), [("diplomacy", 1), ("bee-race", 4)])
def test_any_course_of_events_leaves_a_sound_table(tmp_path, caplog, monkeypatch, blank_pictures, game, seeds):
    seen = Counter()
    for seed in range(seeds):
        with open_store(tmp_path / str(seed)) as store:
            store.execute("PRAGMA synchronous = OFF")
            seen += play(TableDriver(store), Provider(monkeypatch), game, seed)
    assert caplog.records == [] and not seen["failure"]
    assert all(seen[event] for event in ("nmr", "unsent", "act", "refused confirmation", "taken_back")), seen


def play(driver, provider, game, seed):
    set_account(driver.store, MailAccount(MASTER, "post", "post"), START)
    driver.store.configure("site", Site(notify="me@example.org"))
    course = Course(driver.open(game=game, draw_votes=False), provider, seed)
    for _ in range(STEPS):
        course.step()
        course.check()
    for mail in driver.store.select(Mail, "1"):
        assert mail_status(table_of(driver.store, mail, driver.now), mail)["verdict"]
    verify(as_replay(driver.table))
    return course.seen + Counter(nmr=len(course.nmrs))
