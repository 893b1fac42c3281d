"""What the table commands share: arguments, the clock and output."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spielleiter.cli.output import note
from spielleiter.cli.setting_flags import parameter, parameters_besides, with_parameters
from spielleiter.core.errors import Refused, printable, quoted

if TYPE_CHECKING:
    from spielleiter.table.admin.consequences import Consequences, Mode
    from spielleiter.table.model.store import Store

TableName = Annotated[str, typer.Argument(metavar="NAME", help="The table.")]
MailNumber = Annotated[int, typer.Argument(metavar="MAIL", help="The mail's number, as `table mails` lists it.")]
Assignments = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Change a rule of the game; may be repeated.")
]
_DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what would change, and who would be mailed.")]
_Confirm = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="Refuse unless all is still as in the dry run that printed this code."),
]


def print_text(text: str) -> None:
    """Prints players' text with its control characters replaced."""
    print("\n".join(map(printable, text.rstrip().split("\n"))))


def with_mode(function: Callable[..., None]) -> Callable[..., None]:
    """Gives an act's command `--dry-run` and `--confirm`, and passes it a `mode`."""

    @functools.wraps(function)
    def with_flags(dry_run: bool, confirm: str | None, **values: Any) -> None:
        from spielleiter.table.admin.consequences import CODE, Mode

        if confirm is not None and not CODE.fullmatch(confirm):
            raise Refused(f"{quoted(confirm)} is not a whole code from --dry-run, so nothing was done")
        function(mode=Mode(dry_run, confirm), **values)

    own = parameters_besides(function, "mode")
    return with_parameters(
        with_flags, [*own, parameter("dry_run", _DryRun, False), parameter("confirm", _Confirm, None)]
    )


def print_consequences(store: "Store", found: "Consequences", mode: "Mode") -> None:
    lines = [change.en for change in found.changes] or ["Nothing changes at the table."]
    lines += [f"Mail to {outgoing.recipient}: {outgoing.subject}" for outgoing in found.mails] or ["Nobody is mailed."]
    print_text("\n".join([*([found.report.text] if found.report and mode.dry_run else []), *lines]))
    if mode.dry_run:
        note(f"Nothing was done. To do exactly this, repeat the command with `--confirm {found.code}` for `--dry-run`.")
    else:
        note_outbox(store)


def note_outbox(store: "Store") -> None:
    from spielleiter.table.model import outbox_queries
    from spielleiter.table.model.account import account_of

    if waiting := outbox_queries.count(store, "waiting"):
        fate = "`table tick` sends them" if account_of(store) else "there is no mail account, so see `table outbox`"
        note(f"Mails in the outbox: {waiting}; {fate}.")
