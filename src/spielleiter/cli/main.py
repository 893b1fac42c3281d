"""Finds the command, runs it, and turns errors into one line and an exit status."""

import atexit
import copy
import gc
import io
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import typer
from typer.core import TyperCommand

from spielleiter.cli import commands, other_games
from spielleiter.cli.narrow_help import NarrowHelp
from spielleiter.cli.rule_options import named_game, with_rule_flags
from spielleiter.core.errors import BadSetting, Refused, printable

REFUSED, WRONG_USAGE, INTERRUPTED = 1, 2, 130
_PANELS = ["Play and watch", "Measure and improve bots", "Rules and replays", "Games by mail"]


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"spielleiter {version('spielleiter')}")
        raise typer.Exit


def _root(
    version: bool = typer.Option(False, "--version", callback=_show_version, is_eager=True, help="Show the version."),
) -> None:
    """A referee for games in which everybody moves at once: Lumen, Diplomacy by e-mail and the bee swarm race."""


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """The application with just the command that the arguments name, or with all of them."""
    app = typer.Typer(
        add_completion=False, rich_markup_mode="markdown", context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(_root)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    wanted = [arguments[0]] if arguments and arguments[0] in names else names
    modules = {name: import_module(f"{commands.__name__}.{name}") for name in wanted}
    for name, module in sorted(modules.items(), key=lambda entry: _PANELS.index(entry[1].PANEL)):
        if isinstance(module.command, typer.Typer):
            group = copy.deepcopy(module.command)  # The next call may name another game.
            for entry in group.registered_commands:
                entry.cls = NarrowHelp if entry.cls is TyperCommand else entry.cls
                entry.callback = entry.callback and with_rule_flags(entry.callback, arguments)
            app.add_typer(group, name=name, rich_help_panel=module.PANEL)
        else:
            register = app.command(name, cls=getattr(module, "PARSER", NarrowHelp), rich_help_panel=module.PANEL)
            register(with_rule_flags(module.command, arguments))
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    arguments = list(arguments) or ["--help"]
    try:
        status = typer.main.get_command(build_app(arguments)).main(arguments, "spielleiter", standalone_mode=False)
    except Refused as error:
        for line in getattr(error, "__notes__", ()):  # Such as a build's log.
            print(f"  | {printable(line)}", file=sys.stderr)
        return _fail(f"{error}{other_games.hint_for(error)}", WRONG_USAGE if isinstance(error, BadSetting) else REFUSED)
    except (KeyboardInterrupt, typer.Abort) as stop:
        if isinstance(stop, typer.Abort) and isinstance(stop.__context__, EOFError):  # Typer takes it for Ctrl-C.
            return _fail(f"an input ended too early: {stop.__context__!r}", REFUSED)
        return INTERRUPTED
    except Exception as error:
        # Typer keeps the classes of its usage errors private.
        if not hasattr(error, "format_message"):
            raise
        return _fail(_usage_message(error, arguments), WRONG_USAGE)
    return status if isinstance(status, int) else 0


def _usage_message(error: Any, arguments: Sequence[str]) -> str:
    context = getattr(error, "ctx", None)
    has_rule_flags = context and hasattr(context.command.callback, "has_rule_flags")
    if has_rule_flags and (message := other_games.about_flag(getattr(error, "option_name", ""), named_game(arguments))):
        return message
    return f"{error.format_message().rstrip('.')}. See --help."


def _fail(message: str, status: int) -> int:
    print(f"spielleiter: {printable(message)}", file=sys.stderr)
    return status


def _stop(signal_number: int, frame: object) -> NoReturn:
    raise KeyboardInterrupt


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # Nothing here multiplies large matrices, and the idle threads of OpenBLAS cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage; searching it at start and exit takes a fifth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal that lacks a letter must not cost the result.
    signal.signal(signal.SIGTERM, _stop)  # Clean up as after Ctrl-C.
    sys.exit(run(sys.argv[1:] if arguments is None else arguments))


def halite_main() -> NoReturn:
    main(["halite", *sys.argv[1:]])
