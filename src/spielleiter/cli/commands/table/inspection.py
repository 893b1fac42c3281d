"""Commands that show or export a table."""

from pathlib import Path
from typing import Annotated, Any

import typer

from spielleiter.cli.commands.table.common import TableName, print_text
from spielleiter.cli.output import AsJson, note, print_json, print_table
from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.support.files import write_atomically
from spielleiter.core.support.times import Clock, local_time, short_date

PANEL = "Looking"
_COMMAND_FOR = {
    "question": "rule",
    "address": "address",
    "held": "mail {mail}",
    "late": "mail {mail}",
    "words": "read {mail}",
    "bot": "replace",
    "absent": "replace",
    "extension": "grant",
    "strangers": "mails --held",
    "outbox": "outbox --unsent",
    "account": "test-account",
}


def list_tables(clock: Clock, as_json: AsJson = False) -> None:
    """List the tables.

    Example: `spielleiter table list`
    """
    from spielleiter.table.admin.status import stage
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import all_tables

    headings = ["name", "game", "title", "stage", "deadline"]
    with open_store() as store:
        rows = [
            [
                t.name,
                t.row.game,
                t.round_title.en,
                stage(t),
                local_time(t.row.deadline, t.settings.time_zone).isoformat(),
            ]
            for t in all_tables(store, clock())
        ]
    if as_json:
        print_json([dict(zip(headings, row, strict=True)) for row in rows])
    else:
        print_table(headings, rows)


def status(clock: Clock, name: TableName, as_json: AsJson = False) -> None:
    """Show how a table stands, with the orders that count. This is for the game master's eyes only.

    Example: `spielleiter table status ST1111`
    """
    from spielleiter.table.admin.status import table_status
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    with open_store() as store, store.transaction(writing=False):
        table = table_named(store, name, clock())
        shown = table_status(table)
    if as_json:
        print_json(shown)
        return
    deadline = "" if table.row.finished else f", deadline {table.when(table.row.deadline).en}"
    print(f"{table.name}: {shown['title']} ({shown['stage']}){deadline}")
    rows = [
        [
            seat,
            about["player"] or "(no address)",
            about["nmr"],
            "snw" if about["snw"] else "",
            about["mail"] or "",
            ", ".join(about["orders"]),
        ]
        for seat, about in shown["seats"].items()
    ]
    print_table(["seat", "player", "NMR", "", "mail", "orders"], rows)
    _print_tasks(shown["tasks"], name_tables=False)
    for number, ruled in enumerate(shown["rulings"], len(shown["questions"]) + 1):
        print_text(f"Question {number} is ruled {'true' if ruled['answer'] else 'false'}: {ruled['text']}")


def _print_tasks(tasks: list[dict[str, Any]], *, name_tables: bool) -> None:
    for task in tasks:
        table = f"{task['table']}: " if name_tables and task["table"] else ""
        command = f" (`table {_COMMAND_FOR[task['kind']].format(**task)}`)" if task["kind"] in _COMMAND_FOR else ""
        print_text(f"{table}{task['text']}{command}")


def list_tasks(clock: Clock, as_json: AsJson = False) -> None:
    """List all that needs the game master, at every table.

    Example: `spielleiter table tasks`
    """
    from spielleiter.table.admin.status import task_status
    from spielleiter.table.model.store import open_store
    from spielleiter.table.schedule.tasks import all_tasks

    with open_store() as store, store.transaction(writing=False):
        tasks = [task_status(task) for task in all_tasks(store, clock())]
    if as_json:
        print_json(tasks)
    else:
        _print_tasks(tasks, name_tables=True)


def preview(
    clock: Clock,
    name: TableName,
    png: Annotated[Path | None, typer.Option(help="Also write the report's picture to this file.")] = None,
) -> None:
    """Show the report that resolving now would give. Nothing is sent.

    Example: `spielleiter table preview ST1111 --png preview.png`
    """
    from spielleiter.core.pictures import to_png
    from spielleiter.table.admin import table_acts
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    with open_store() as store:
        form, found = table_acts.preview(table_named(store, name, clock()))
    shown = found.report
    assert shown is not None
    print_text(shown.text)
    flags = f"{'--without-orders ' if form.without_orders else ''}--confirm {found.code}"
    note(f"`table resolve` with `{flags}` sends exactly this, or nothing.")
    if png and shown.pictures:
        write_atomically(png, to_png(shown.pictures[0].svg))


def report(
    clock: Clock,
    name: TableName,
    number: Annotated[int | None, typer.Argument(min=1, max=10**9, help="Counted from 1; default: the last.")] = None,
) -> None:
    """Show the report of a resolved round.

    Example: `spielleiter table report ST1111 2`
    """
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    with open_store() as store:
        table = table_named(store, name, clock())
        resolved = table.resolved(number or table.row.round - 1)
    if resolved is None:
        raise Refused(f"{table.name} has no such report; rounds resolved so far: {table.row.round - 1}")
    print_text(resolved.text)


def record(clock: Clock, name: TableName, as_json: AsJson = False) -> None:
    """Show everything that was decided at a table.

    Example: `spielleiter table record ST1111`
    """
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    with open_store() as store:
        table = table_named(store, name, clock())
        entries, zone = table.entries(), table.settings.time_zone
    if as_json:
        print_json([{"at": local_time(e.at, zone).isoformat(), "public": e.public, "text": e.text.en} for e in entries])
    else:
        print_table(
            ["when", "public", "what"],
            [[short_date(e.at, zone).en, "yes" if e.public else "", e.text.en] for e in entries],
        )


def export(
    clock: Clock,
    name: TableName,
    replay: Annotated[Path | None, typer.Option(help="A replay for `verify` (.json.gz or .json).")] = None,
    csv: Annotated[Path | None, typer.Option(help="The scores after each round, for a spreadsheet.")] = None,
    saved_game: Annotated[Path | None, typer.Option(help="Diplomacy: JSON for the PyPI package `diplomacy`.")] = None,
) -> None:
    """Write out what everybody may see of a table.

    Example: `spielleiter table export ST1111 --replay ST1111.json.gz --csv ST1111.csv`
    """
    from spielleiter.core.replay import save_replay
    from spielleiter.table.admin.export import as_replay, as_saved_game, scores_csv
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    if not (replay or csv or saved_game):
        raise BadSetting("say what to export: --replay FILE, --csv FILE or --saved-game FILE")
    with open_store() as store, store.transaction(writing=False):
        table = table_named(store, name, clock())
        if saved_game:
            write_atomically(saved_game, as_saved_game(table))
        if replay:
            save_replay(as_replay(table), replay)
        if csv:
            write_atomically(csv, scores_csv(table))


COMMANDS = {
    "list": list_tables,
    "status": status,
    "tasks": list_tasks,
    "preview": preview,
    "report": report,
    "record": record,
    "export": export,
}
