"""Commands that create and remove tables, and configure the mail account and the site."""

import shlex
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from spielleiter.cli.commands.table.common import (
    Assignments,
    TableName,
    note_outbox,
    print_consequences,
    print_text,
    with_mode,
)
from spielleiter.cli.output import AsJson, note, print_json, print_table
from spielleiter.cli.setting_flags import assigned, with_setting_flags
from spielleiter.core.errors import Refused
from spielleiter.core.settings import as_values, changed, from_values
from spielleiter.core.support.files import MEBIBYTE, read_bytes
from spielleiter.core.support.program import command_line
from spielleiter.core.support.times import Clock, system_clock
from spielleiter.table.model.account import PASSWORD_SOURCES, MailAccount, Site
from spielleiter.table.model.settings import TableSettings

PANEL = "Setting up"


@with_setting_flags(TableSettings, "Settings of the table")
def new(
    clock: Clock,
    values: dict[str, Any],
    name: TableName,
    game: Annotated[str, typer.Option(help="The game to play.")],
    players: Annotated[Path, typer.Option(help="A CSV file with the columns name, email and the game's own.")],
    deadline: Annotated[str, typer.Option(help="The first deadline: `2027-01-08 20:00` or `8.1.2027 20:00`.")],
    beginners: Annotated[bool, typer.Option("--beginners", help="A beginners' game: faults are pointed out.")] = False,
    state: Annotated[Path | None, typer.Option(help="Start from this position (JSON, as in `resolve`).")] = None,
    seed: Annotated[int | None, typer.Option(help="For drawing lots among equal wishes.")] = None,
    profile: Annotated[str | None, typer.Option(help="The game's rules: a profile's name or a .toml file.")] = None,
    board: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Diplomacy: a shipped board's name, or a board file.")
    ] = None,
    bots: Annotated[str | None, typer.Option(metavar="BOT", help="It takes each seat that stays open.")] = None,
    rule: Assignments = None,
    as_json: AsJson = False,
) -> None:
    """Open a table: seat the players and write their opening mails.

    Example: `spielleiter table new ST1111 --game diplomacy --players players.csv --deadline "2027-01-08 20:00"`
    """
    from spielleiter.core.support.name_list import MAX_FILE_BYTES
    from spielleiter.table.admin.opening import TableSpec, open_table
    from spielleiter.table.admin.status import table_status
    from spielleiter.table.bots.choosing import any_bot
    from spielleiter.table.model.store import open_store
    from spielleiter.table.model.table import postal_game

    chosen = postal_game(game)
    plan = TableSpec(
        name=name,
        game=chosen,
        players=read_bytes(players, MAX_FILE_BYTES),
        deadline=deadline,
        profile=profile,
        rules=assigned(chosen.profiles.declaration, [*(rule or ()), *([f"board={board}"] if board else ())]),
        settings=values,
        beginners=beginners,
        state=read_bytes(state, MEBIBYTE) if state else None,
        seed=seed,
        bot=any_bot(chosen, bots) if bots else None,
    )
    with open_store() as store:
        table = open_table(store, plan, clock())
        if as_json:
            print_json(table_status(table))
        else:
            print(f"{table.name}: the deadline for {table.round_title.en} is {table.when(table.row.deadline).en}.")
            rows = [[seat.name, seat.player, ", ".join(seat.addresses) or "(bot)"] for seat in table.seats.values()]
            print_table(["seat", "player", "email"], rows)
            for offered, value in ({} if board else chosen.offered_rules.get(table.row.beginning.profile, {})).items():
                if offered not in plan.rules:
                    command = f"spielleiter table set {shlex.quote(name)} --rule {offered}={value}"
                    note(f"Usual under these rules, if you want it: `{command}`.")
        if table.row.deadline < table.now:
            note("Warning: that deadline has passed. Move it with `table deadline` before the next tick.")
        note_outbox(store)


def demo(
    clock: Clock, language: Annotated[Literal["de", "en"], typer.Option(help="Of mails and pages.")] = "en"
) -> None:
    """Create a table of each game with a few rounds played. Their mail is never sent.

    Example: `spielleiter table demo`, and then `spielleiter table serve`
    """
    from spielleiter.table.admin.demo import create_demos
    from spielleiter.table.model.store import open_store

    with open_store() as store:
        for table in create_demos(store, clock(), language):
            print(f"{table.name}: {table.row.round - 1} rounds played")
    note(f"Look around with `{command_line('table', 'serve')}`; `table remove NAME` removes a demo.")


@with_setting_flags(MailAccount)
def account(
    clock: Clock,
    values: dict[str, Any],
    remove: Annotated[bool, typer.Option("--remove", help="Go on without a mail account.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show or change the mail account that all tables share. An empty value clears an option.

    Example: `spielleiter table account --address gm@example.org --imap-host imap.example.org --smtp-host
    smtp.example.org --password-file ~/.gm-password`
    """
    from spielleiter.table.model.account import account_of, remove_account, set_account
    from spielleiter.table.model.store import open_store

    if any(values.get(source) for source in PASSWORD_SOURCES):
        values = dict.fromkeys(PASSWORD_SOURCES) | values
    values |= {
        name: str(Path(values[name]).expanduser().absolute())
        for name in ("password_file", "ca_file")
        if values.get(name)
    }
    with open_store() as store:
        old = account_of(store)
        if remove:
            remove_account(store)
        elif values:
            # The server dates its mail by the true time, whatever --now says.
            since = min(clock(), system_clock())
            set_account(store, changed(old, values) if old else from_values(MailAccount, values), since)
            note(f"Saved. Try it with `{command_line('table', 'test-account')}`.")
            note_outbox(store)
        current = account_of(store)
    _show(as_values(current) if current else None, as_json)


@with_setting_flags(Site)
def site(clock: Clock, values: dict[str, Any], as_json: AsJson = False) -> None:
    """Show or change the pages' public address, your own address, and the server that checks senders.

    Example: `spielleiter table site --public-url https://games.example.org --notify me@example.org`
    """
    from spielleiter.table.model.account import site_of
    from spielleiter.table.model.store import open_store

    with open_store() as store, store.transaction():
        current = changed(site_of(store), values)
        store.configure("site", current)
    _show(as_values(current), as_json)


def _show(values: dict[str, Any] | None, as_json: bool) -> None:
    if as_json:
        print_json(values)
    elif values is None:
        print("There is no mail account.")
    else:
        print_table(["setting", "value"], [[name, str(value)] for name, value in values.items() if value is not None])


def test_account(clock: Clock, as_json: AsJson = False) -> None:
    """Try the mail account and say what is wrong. No mail is sent.

    Example: `spielleiter table test-account`
    """
    from spielleiter.table.mail.account_check import check_account, end_mended_outages
    from spielleiter.table.model.account import account_of, site_of
    from spielleiter.table.model.store import open_store

    with open_store() as store:
        if (current := account_of(store)) is None:
            raise Refused(f"there is no mail account; set one up with `{command_line('table', 'account')}`")
        findings = check_account(current, site_of(store))
        end_mended_outages(store, findings)
    if as_json:
        print_json([{"level": finding.level, "text": finding.text.en} for finding in findings])
    else:
        print_text("\n".join(f"{finding.level}: {finding.text.en}" for finding in findings))
    raise typer.Exit(int(any(finding.level == "failure" for finding in findings)))


@with_mode
def remove(clock: Clock, mode: Any, name: TableName) -> None:
    """Delete a demo, a finished table, or one at which no mail has come or gone yet. Its raw mails stay.

    Example: `spielleiter table remove Demo-diplomacy`
    """
    from spielleiter.table.admin.amendments import remove_table
    from spielleiter.table.model.store import open_store

    with open_store() as store:
        found, kept = remove_table(store, name, clock(), mode)
        print_consequences(store, found, mode)
    if not mode.dry_run:
        note(
            f"Removed. `table restore` can bring back how all tables stood before, from {kept}." if kept else "Removed."
        )


COMMANDS = {"new": new, "demo": demo, "account": account, "test-account": test_account, "site": site, "remove": remove}
