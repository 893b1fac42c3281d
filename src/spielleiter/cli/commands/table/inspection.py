"""Commands that show or export a table."""

from pathlib import Path
from typing import Annotated

import typer

from spielleiter.cli.commands.table.common import TableName, print_text
from spielleiter.cli.output import AsJson, note, print_json, print_table
from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.support.files import write_atomically
from spielleiter.table.model.times import Clock, local_time, short_date

PANEL = "Looking"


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
    from spielleiter.table.admin.status import mail_problems, table_status
    from spielleiter.table.model import outbox_queries
    from spielleiter.table.model.messages import notices
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    with open_store() as store, store.transaction(writing=False):
        table = table_named(store, name, clock())
        shown, unaddressed = table_status(table), [seat for seat in table.seat_names if seat not in table.seats]
        for problem in mail_problems(store):
            note(f"Mail: {problem.en}")
        if refused := outbox_queries.count_refused(store, table.row.id):
            note(f"Mails that the server refused: {refused}; see `table outbox --unsent`.")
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
    lines = [notices.WAITING[table.row.waiting].en] if table.row.waiting else []
    lines += [f"{seat} gets no mail; see `table address`." for seat in unaddressed]
    lines += [f"Mail {number} is held; see `table mail {number}`." for number in shown["held"]]
    lines += [f"Mail {number} came late; `table admit {number}` lets it count." for number in shown["late"]]
    lines += [f"Question {n} ({asked['seat']}): {asked['text']}" for n, asked in enumerate(shown["questions"], 1)]
    if lines:
        print_text("\n".join(lines))


def preview(
    clock: Clock,
    name: TableName,
    png: Annotated[Path | None, typer.Option(help="Also write the report's picture to this file.")] = None,
) -> None:
    """Show the report that resolving now would give. Nothing is sent.

    Example: `spielleiter table preview ST1111 --png preview.png`
    """
    from spielleiter.core.pictures import to_png
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import edit_table
    from spielleiter.table.schedule import rounds

    with open_store() as store, edit_table(store, name, clock()) as table:
        shown = rounds.preview(table)
    print_text(shown.text)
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
) -> None:
    """Write out what everybody may see of a table.

    Example: `spielleiter table export ST1111 --replay ST1111.json.gz --csv ST1111.csv`
    """
    from spielleiter.core.replay import save_replay
    from spielleiter.table.admin.export import as_replay, scores_csv
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import table_named

    if not (replay or csv):
        raise BadSetting("say what to export: --replay FILE or --csv FILE")
    with open_store() as store, store.transaction(writing=False):
        table = table_named(store, name, clock())
        if replay:
            save_replay(as_replay(table), replay)
        if csv:
            write_atomically(csv, scores_csv(table))


COMMANDS = {
    "list": list_tables,
    "status": status,
    "preview": preview,
    "report": report,
    "record": record,
    "export": export,
}
