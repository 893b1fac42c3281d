"""Commands for incoming mail and the outbox."""

import sys
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from spielleiter.cli.commands.table.common import MailNumber, TableName, print_consequences, print_text, with_mode
from spielleiter.cli.output import AsJson, print_json, print_table
from spielleiter.cli.setting_flags import with_setting_flags
from spielleiter.core.settings import Settings, from_values
from spielleiter.core.support.files import write_atomically
from spielleiter.core.support.times import Clock
from spielleiter.table.admin.forms import MAIL_ACTS

PANEL = "Mail"
OneTable = Annotated[str | None, typer.Argument(metavar="[NAME]", help="Only this table's.")]


def mails(
    clock: Clock,
    name: OneTable = None,
    held: Annotated[bool, typer.Option("--held", help="Only those that wait for you.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the mails that have arrived, and what became of each.

    Example: `spielleiter table mails --held`
    """
    from spielleiter.table.admin.status import mail_status
    from spielleiter.table.model import mail_queries
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named
    from spielleiter.table.schedule.intake import table_of

    with open_store() as store:
        only = table_named(store, name, clock()).row.id if name else None
        found = mail_queries.by_arrival(store, only, held_only=held)
        shown = [mail_status(table_of(store, mail, clock()), mail) for mail in found]
    if as_json:
        print_json(shown)
    else:
        columns = ["id", "arrived", "from", "table", "round", "seat", "verdict"]
        print_table(columns, [[mail[column] or "" for column in columns] for mail in shown])


def mail(
    clock: Clock,
    number: MailNumber,
    raw: Annotated[bool, typer.Option("--raw", help="Print it as it arrived.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show one mail: its arrival, text and reading, and why it counts or not.

    Example: `spielleiter table mail 17`
    """
    from spielleiter.table.admin.mail_acts import mail_by_id
    from spielleiter.table.admin.status import mail_status
    from spielleiter.table.model.mail_queries import raw_mail
    from spielleiter.table.model.store import open_store
    from spielleiter.table.outgoing.receipts import displayable_raw, summarize_reading
    from spielleiter.table.schedule.intake import table_of

    with open_store() as store:
        found = mail_by_id(store, number)
        shown, data = mail_status(table_of(store, found, clock()), found), raw_mail(store, found)
    read = summarize_reading(found.content, "en", all_faults=True) if found.content else None
    if raw and sys.stdout.isatty():
        print_text(displayable_raw(data))
    elif raw:
        sys.stdout.buffer.write(data)
    elif as_json:
        print_json({**shown, "text": found.body, "reading": read})
    else:
        lines = [
            f"{name}: {shown[name]}"
            for name in ("arrived", "from", "subject", "table", "seat", "verdict")
            if shown[name]
        ]
        lines += ["", found.body, ""]
        lines += (
            [f"doubt: {doubt}" for doubt in read.doubts]
            + [f"understood: {order}" for order in read.orders]
            + [f"not used: {line}" for line in read.unused]
            + [f"fault: {fault}" for fault in read.faults]
            if read
            else []
        )
        print_text("\n".join(lines))


def outbox(
    clock: Clock,
    name: OneTable = None,
    unsent: Annotated[bool, typer.Option("--unsent", help="Only mails that wait or were refused.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Print each mail's text, to read or to copy.")] = False,
    export: Annotated[Path | None, typer.Option(help="Write the unsent mails into this folder as .eml files.")] = None,
    done: Annotated[bool, typer.Option("--done", help="Mark the unsent mails as sent: you have seen to them.")] = False,
    retry: Annotated[
        list[int] | None, typer.Option(metavar="ID", help="Send this mail again; may be repeated.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the mails that the tables have written.

    Example: `spielleiter table outbox --export mails --done`
    """
    from spielleiter.table.admin.status import outgoing_status
    from spielleiter.table.model import outbox_queries
    from spielleiter.table.model.records import OutgoingMail
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named
    from spielleiter.table.outgoing.delivery import as_file, as_sent
    from spielleiter.table.schedule.sending import set_delivery_status

    with open_store() as store:
        set_delivery_status(store, retry or [], "waiting", clock())
        only = table_named(store, name, clock()).row.id if name else None
        unsent = bool(unsent or export or done or retry)
        found = [as_sent(store, outgoing) for outgoing in outbox_queries.oldest_first(store, only, unsent_only=unsent)]
        found = [outgoing for outgoing in found if not (unsent and outgoing.status == "kept")]
        for outgoing in found if export else []:
            write_atomically(Path(export or "") / f"{outgoing.id:06}.eml", as_file(store, outgoing), 0o600)
        if done:
            set_delivery_status(store, [outgoing.id for outgoing in found], "sent", clock())
            found = [store.get(OutgoingMail, outgoing.id) for outgoing in found]
    if as_json:
        print_json([outgoing_status(outgoing) for outgoing in found])
    elif text:
        print_text("\n".join(f"=== Mail {o.id} to {o.recipient}: {o.subject}\n\n{o.text}" for o in found))
    else:
        print_table(
            ["id", "status", "to", "subject", "problem"],
            [[o.id, o.status, o.recipient, o.subject, o.problem] for o in found],
        )


def _command(form: type[Settings]) -> Callable[..., None]:
    def act(clock: Clock, mode: Any, values: dict[str, Any], number: MailNumber) -> None:
        from spielleiter.table.admin.mail_acts import perform
        from spielleiter.table.model.store import open_store

        with open_store() as store:
            print_consequences(store, perform(store, number, from_values(form, values), clock(), mode), mode)

    act.__doc__ = form.__doc__
    return with_mode(with_setting_flags(form, arguments=True)(act))


def messages(clock: Clock, name: TableName, as_json: AsJson = False) -> None:
    """Show the private messages between a table's seats. This is for the game master's eyes only.

    Example: `spielleiter table messages ST1111`
    """
    from spielleiter.table.model import message_queries
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named
    from spielleiter.table.submissions.seat_view import message_json

    with open_store() as store:
        table = table_named(store, name, clock())
        listed = [message_json(table, message) for message in message_queries.of_table(store, table.row.id)]
    if as_json:
        print_json(listed)
        return
    for message in listed:
        print_text(f"{message['time']} {message['from']} to {', '.join(message['to'])}:")
        print_text(textwrap.indent(message["text"], "  "))


COMMANDS = {
    "messages": messages,
    "mails": mails,
    "mail": mail,
    **{name: _command(act.form) for name, act in MAIL_ACTS.items()},
    "outbox": outbox,
}
