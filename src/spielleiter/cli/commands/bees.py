from pathlib import Path
from typing import Annotated

import typer

from spielleiter.cli.manual_options import LanguageChoice, Overwrite, finish_check, save_results
from spielleiter.cli.output import AsJson, note
from spielleiter.core.errors import Refused, printable

PANEL = "Games by mail"

command = typer.Typer(
    help="Referee the bee swarm race by hand, from files.\n\n"
    "Example: `spielleiter bees report state.json Anna.txt Bodo.txt --out round-7`",
)

StateFile = Annotated[Path, typer.Argument(help="The state before the round, as JSON.")]
Profile = Annotated[str | None, typer.Option(help="A .toml file with the settings that differ from the rule.")]
InLanguage = Annotated[LanguageChoice, typer.Option("--language", help="The language of the result.")]


@command.command()
def check(
    state: StateFile,
    orders: Annotated[Path, typer.Argument(help="One player's orders, as text.")],
    player: Annotated[str | None, typer.Option(help="Their author; default: the name of the file.")] = None,
    profile: Profile = None,
    language: InLanguage = LanguageChoice.en,
    as_json: AsJson = False,
) -> None:
    """Say line by line what a player's orders mean. Exit status 1 if anything is wrong or missing.

    Example: `spielleiter bees check state.json Anna.txt`
    """
    from spielleiter.beerace.by_hand import load_referee

    finish_check(load_referee(state, profile).check(orders, player), language.language, as_json)


@command.command()
def report(
    state: StateFile,
    orders: Annotated[list[Path] | None, typer.Argument(help="A text file for each player, named like them.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A folder for report.txt, report.html, track.png and the next state.json.")
    ] = None,
    overwrite: Overwrite = False,
    profile: Profile = None,
    language: InLanguage = LanguageChoice.en,
) -> None:
    """Resolve one round and print its report. Faulty orders are listed on stderr, for their authors alone.

    Example: `spielleiter bees report state.json Anna.txt Bodo.txt --out round-7`
    """
    from spielleiter.beerace.by_hand import STATE_FILE, load_referee, result_files

    if out is not None and (out / STATE_FILE).resolve() == state.resolve():
        raise Refused(f"the next state would replace {state}; choose another folder")
    referee = load_referee(state, profile)
    played = referee.play(orders or [])
    for fault in referee.faults(played, language.language):
        note(printable(fault))
    written = referee.game.report(played, language.language)
    if out is not None:
        save_results(result_files(played, written, language.language), out, overwrite)
    print(written.text, end="")
