"""Every act runs through `carry_out`, which says what it changes and who is mailed, and can take it all back.

The consequences are found by comparing the table before and after, so a preview cannot differ from the act.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256

import msgspec
from msgspec import Struct, structs

from spielleiter.core.errors import LocalizedError
from spielleiter.core.postal import Picture, Report
from spielleiter.core.support.times import HOUR, Timestamp
from spielleiter.core.text import Text
from spielleiter.table.admin import facts
from spielleiter.table.model import mail_queries, outbox_queries, table_queries
from spielleiter.table.model.counting import counting_mails, held_mails, mails_of_round
from spielleiter.table.model.errors import GameMissing
from spielleiter.table.model.messages import effects, notices, refusals
from spielleiter.table.model.records import Mail, OutgoingMail, StoredPicture
from spielleiter.table.model.store import Store
from spielleiter.table.model.table import Table, table_by_id

# For so long after a preview, an act counts new deadlines from the time of that preview.
_PREVIEW_SECONDS = HOUR
# A dry run's time, and a digest of the table and the consequences.
CODE = re.compile(r"-?[0-9]+-[0-9a-f]{16}")


class TableChanged(LocalizedError):
    """A confirmation came for consequences that are no longer the act's."""


class Mode(Struct, frozen=True):
    """By default an act is done at once."""

    dry_run: bool = False
    # The code of a dry run. The act is refused unless table and consequences are still the same.
    confirm: str | None = None


AT_ONCE = Mode()
DRY_RUN = Mode(dry_run=True)


class Consequences(Struct, frozen=True):
    changes: list[Text]
    mails: list[OutgoingMail]
    # Of the round that the act resolves.
    report: Report | None
    code: str


class _Snapshot(Struct, frozen=True):
    table: Table | None
    facts: facts.Facts
    mails: dict[int, Mail]
    # What would be left out if the round were resolved now.
    omissions: list[Text]
    unsent: int
    version: bytes


class _DryRunEnd(Exception):
    """Rolls the transaction back."""


def carry_out(
    store: Store,
    table_id: int | None,
    now: Timestamp,
    act: Callable[[Table | None], object],
    mode: Mode = AT_ONCE,
    mail_id: int | None = None,
) -> Consequences:
    """Runs the act on the table, in one transaction. `mail_id` names a mail that it is about."""
    planned = _planned_time(mode, now)
    with suppress(_DryRunEnd), store.transaction():
        before, last_written = _snapshot(store, table_id, now, mail_id), outbox_queries.last_id(store)
        table = table_by_id(store, table_id, now) if before.table else None
        if table:
            table.planned = planned
        act(table)
        if table and table_queries.exists(store, table.row.id):
            table.save()
        after = _snapshot(store, table_id, now, mail_id, before)
        found = _compared(before, after, outbox_queries.written_after(store, last_written), planned)
        if mode.confirm is not None and mode.confirm != found.code:
            raise TableChanged.of(refusals.TABLE_CHANGED)
        if mode.dry_run:
            raise _DryRunEnd
    if mode.dry_run and found.report and before.table:
        # Whoever has seen a report before the players must stand on record.
        before.table.log(notices.PREVIEWED.format(round=before.table.round_title))
    return found


def on_table(table: Table, act: Callable[[Table], object], mode: Mode = AT_ONCE) -> Consequences:
    """`carry_out` for an act on this table, which is loaded anew."""

    def checked(loaded: Table | None) -> None:
        if loaded is None:
            raise TableChanged.of(refusals.TABLE_CHANGED)
        act(loaded)

    return carry_out(table.store, table.row.id, table.now, checked, mode)


def _planned_time(mode: Mode, now: Timestamp) -> Timestamp:
    shown = (mode.confirm or "").partition("-")[0]
    is_recent = shown.isascii() and shown.isdecimal() and len(shown) < 16 and 0 <= now - int(shown) <= _PREVIEW_SECONDS
    return int(shown) if is_recent else now


def _snapshot(
    store: Store, table_id: int | None, now: Timestamp, mail_id: int | None, earlier: _Snapshot | None = None
) -> _Snapshot:
    table = table_by_id(store, table_id, now) if table_id and table_queries.exists(store, table_id) else None
    mails = {mail.id: mail for mail in filter(None, [store.find(Mail, mail_id)])}
    if table is None:
        return _Snapshot(None, {}, mails, [], 0, msgspec.json.encode(mails))
    first = ((earlier and earlier.table) or table).row.round - 1
    mails |= {mail.id: mail for mail in mail_queries.since_round(store, table.row.id, first)}
    known: facts.Facts = {}
    seats, omissions = [], []
    # A table whose game is not installed can still be deleted.
    with suppress(GameMissing):
        known, seats, omissions = facts.facts_of(table), list(table.seats.values()), list(_omissions(table))
    row = structs.replace(table.row, due=None, reminded=0)
    version = msgspec.json.encode([row, seats, mails, outbox_queries.last_id_to_players(store, row.id)])
    return _Snapshot(table, known, mails, omissions, outbox_queries.count_to_players(store, row.id, "waiting"), version)


def _omissions(table: Table) -> Iterator[Text]:
    counting = counting_mails(table)
    if missing := [name for name in table.to_order if name not in counting]:
        yield effects.WITHOUT_ORDERS.format(seats=table.titles(missing))
    if undecided := held_mails(table) + mails_of_round(table, "late"):
        yield effects.PASSED_OVER.format(mails=", ".join(str(mail.id) for mail in undecided))


def _compared(before: _Snapshot, after: _Snapshot, mails: Sequence[OutgoingMail], planned: Timestamp) -> Consequences:
    old, new, report = before.table, after.table, None
    if old and new is None:
        changes = [effects.DELETED.format(table=old.name)]
        changes += [effects.UNSENT_DELETED.format(n=before.unsent)] if before.unsent else []
    else:
        advance = new.row.round - old.row.round if old and new else 0
        changes = facts.changes(before.facts, after.facts, same_round=not advance)
        changes += facts.mail_changes(new, before.mails, after.mails)
        if old and new and advance > 0:
            changes, report = changes + before.omissions, _report(new, old.row.round)
    announced = [changes, [(mail.recipient, mail.subject) for mail in mails], report and report.text]
    digest = sha256(before.version + msgspec.json.encode(announced)).hexdigest()[:16]
    return Consequences(changes, list(mails), report, f"{planned}-{digest}")


def _report(table: Table, number: int) -> Report:
    resolved = table.resolved(number)
    assert resolved is not None
    stored = [table.store.get(StoredPicture, picture) for picture in resolved.pictures]
    pictures = [Picture(picture.name, picture.title, picture.svg) for picture in stored]
    return Report(resolved.title[table.language], resolved.text, resolved.html, pictures)
