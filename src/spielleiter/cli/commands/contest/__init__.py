"""The `contest` command group."""

import typer

from spielleiter.cli import league_options
from spielleiter.cli.clock_options import Now, with_clock
from spielleiter.cli.commands.contest import entrants, running, setup, submit

PANEL = league_options.PANEL
command = typer.Typer(no_args_is_help=True)


@command.callback()
def _group(context: typer.Context, now: Now = None) -> None:
    """Host a bot contest for a class or a club: uploads, a ladder, a deadline and a final.

    Example: `spielleiter contest new --deadline "2030-03-01 18:00" --entrants class.csv`, then `contest serve`
    """
    context.obj = now


for _module in (setup, entrants, running):
    for _name, _function in _module.COMMANDS.items():
        command.command(_name, rich_help_panel="For the organiser")(with_clock(_function))
command.command("submit", rich_help_panel="For entrants")(submit.submit)
