"""The sandbox's command-line options."""

from typing import TYPE_CHECKING, Annotated

import typer

from spielleiter.core.errors import BadSetting

if TYPE_CHECKING:
    from spielleiter.match.sandbox import Sandbox

_PANEL = "Other people's bots"

UseSandbox = Annotated[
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
    enabled: bool | None, mebibytes: int | None, processes: int | None, default: "Sandbox | None" = None
) -> "Sandbox | None":
    """Options that were not given are taken from `default`."""
    from spielleiter.match.sandbox import Sandbox

    if enabled or (enabled is None and default):
        default = default or Sandbox()
        return Sandbox(
            default.mebibytes if mebibytes is None else mebibytes, default.processes if processes is None else processes
        )
    if (mebibytes, processes) != (None, None):
        raise BadSetting("--sandbox-memory and --sandbox-processes need --sandbox")
    return None
