"""The options that confine bots."""

from typing import TYPE_CHECKING, Annotated

import typer

from spielleiter.core.errors import BadSetting

if TYPE_CHECKING:
    from spielleiter.match.sandbox import Sandbox

_PANEL = "Other people's bots"

Confine = Annotated[
    bool | None,
    typer.Option(
        "--sandbox/--no-sandbox",
        help="Confine bots with bubblewrap: no network, only their own files, and limits.",
        rich_help_panel=_PANEL,
        show_default=False,
    ),
]
SandboxMemory = Annotated[
    int | None, typer.Option(help="MiB for each confined bot. Default: 1024.", rich_help_panel=_PANEL)
]
SandboxProcesses = Annotated[
    int | None, typer.Option(help="Processes and threads for each confined bot. Default: 64.", rich_help_panel=_PANEL)
]


def chosen_sandbox(
    confine: bool | None, mebibytes: int | None, processes: int | None, usual: "Sandbox | None" = None
) -> "Sandbox | None":
    """`usual` holds for whatever was not given."""
    from spielleiter.match.sandbox import Sandbox

    if confine or (confine is None and usual):
        usual = usual or Sandbox()
        return Sandbox(
            usual.mebibytes if mebibytes is None else mebibytes, usual.processes if processes is None else processes
        )
    if (mebibytes, processes) != (None, None):
        raise BadSetting("--sandbox-memory and --sandbox-processes need --sandbox")
    return None
