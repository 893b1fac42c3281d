"""The `table` command group."""

import typer

from spielleiter.cli.clock_options import Now, with_clock
from spielleiter.cli.commands.table import acts, agent, configuration, inspection, mail, operation, web

PANEL = "Games by mail"
command = typer.Typer()


@command.callback()
def _group(context: typer.Context, now: Now = None) -> None:
    """Run games by e-mail, with deadlines, receipts, reports and home pages.

    Example: `spielleiter table demo`, and then `spielleiter table serve`
    """
    context.obj = now


for _module in (configuration, operation, web, inspection, acts, mail, agent):
    for _name, _function in _module.COMMANDS.items():
        command.command(_name, rich_help_panel=_module.PANEL)(with_clock(_function))
