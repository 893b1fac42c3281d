"""Commands for day-to-day operation: tick, receive, backup and restore."""

from pathlib import Path
from typing import Annotated

import typer

from spielleiter.cli.commands.table.common import print_text
from spielleiter.cli.output import AsJson, note, print_json
from spielleiter.core.errors import Refused, printable
from spielleiter.core.support.files import read_bytes
from spielleiter.core.support.times import Clock

PANEL = "Running"


def tick(clock: Clock, as_json: AsJson = False) -> None:
    """Do what is due: fetch mail, remind, let bots order, resolve and send. It is silent when nothing was due.

    Example: `spielleiter table tick`
    """
    from spielleiter.table.model.store import open_store
    from spielleiter.table.schedule import bot_orders

    with open_store() as store:
        result = bot_orders.tick_with_bots(store, clock)
    problems, news = [problem.en for problem in result.problems], [item.en for item in result.news]
    if as_json:
        print_json(
            {
                "taken": result.taken,
                "resolved": result.resolved,
                "sent": result.sent,
                "news": news,
                "problems": problems,
            }
        )
    elif result.taken or result.resolved or result.sent:
        resolved = ", ".join(result.resolved) or "nothing"
        print(f"Mails taken: {result.taken}. Resolved: {resolved}. Mails sent: {result.sent}.")
    if news and not as_json:
        print_text("\n".join(news))
    if problems:
        raise Refused("; ".join(problems))


def receive(
    clock: Clock, files: Annotated[list[Path], typer.Argument(help="Mails as .eml files.")], as_json: AsJson = False
) -> None:
    """Take mails from files, as arrived at --now.

    Example: `spielleiter table receive orders.eml --now 2027-01-08T19:30`
    """
    from spielleiter.table.admin.status import mail_status
    from spielleiter.table.mail.headers import MAX_MAIL_BYTES
    from spielleiter.table.model.store import open_store
    from spielleiter.table.schedule import intake

    results, refusals = [], []
    with open_store() as store:
        for file in files:
            try:
                mail = intake.receive(store, read_bytes(file, MAX_MAIL_BYTES), clock(), clock(), str(file))
            except Refused as error:
                refusals.append(str(error))
                continue
            result = mail_status(intake.table_of(store, mail, clock()), mail) if mail else None
            results.append({"file": str(file), **(result or {"status": "repeat"})})
            if not as_json:
                who = (
                    ", ".join(filter(None, [f"mail {result['id']}", result["table"], result["seat"]])) if result else ""
                )
                print_text(
                    printable(f"{file}: {who}: {result['verdict']}" if result else f"{file}: it was taken before.")
                )
    if as_json:
        print_json(results)
    if refusals:
        raise Refused("; ".join(refusals))


def backup(clock: Clock, file: Annotated[Path, typer.Argument(help="The file to write.")]) -> None:
    """Copy every table, mail and setting into one file. It is safe while tables are running.

    Example: `spielleiter table backup tables.backup`
    """
    from spielleiter.table.admin.backup import back_up
    from spielleiter.table.model.store import open_store

    with open_store() as store:
        back_up(store, file)


def restore(clock: Clock, file: Annotated[Path, typer.Argument(help="A file that `table backup` wrote.")]) -> None:
    """Replace all tables by a backup. What was there is kept in a file.

    Example: `spielleiter table restore tables.backup`
    """
    from spielleiter.table.admin import backup as backups
    from spielleiter.table.model import table_queries
    from spielleiter.table.model.account import account_of
    from spielleiter.table.model.store import open_store

    note(f"Restored. What was there before is in {backups.restore(file, clock())}.")
    with open_store() as store:
        if (account := account_of(store)) and account.password_command:
            note(f"The next tick gets the mail password by running: {printable(account.password_command)}")
        for seat in table_queries.bot_seats(store):
            if seat.bot and (program := seat.bot.get("command") or seat.bot.get("path")):
                note(f"The next tick runs this as a bot: {printable(str(program))}")


COMMANDS = {"tick": tick, "receive": receive, "backup": backup, "restore": restore}
