"""Commands that make a contest and change its settings."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from msgspec.structs import replace

from spielleiter.cli.commands.contest.common import Folder, folder_of, link_of, opened, print_result
from spielleiter.cli.league_options import LeagueOptions, with_league_options
from spielleiter.cli.output import note, print_json, print_table
from spielleiter.cli.setting_flags import with_setting_flags
from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.settings import as_values, from_values
from spielleiter.core.support.files import read_bytes
from spielleiter.core.support.times import Clock, Timestamp
from spielleiter.core.text import Text, joined
from spielleiter.league.contest.settings import ContestSettings

if TYPE_CHECKING:
    from spielleiter.league.contest.store import Contest

_PANEL = "The contest"
# The profile that the official starter kits are written for.
_KIT_PROFILE = "halite3"
_DEADLINE_HELP = "Such as `2030-03-01 18:00` or `1.3.2030 18:00`, in the contest's time zone"


@with_league_options
@with_setting_flags(ContestSettings, _PANEL)
def new(
    clock: Clock,
    league: LeagueOptions,
    values: dict[str, Any],
    deadline: Annotated[str, typer.Option(metavar="TIME", help=f"{_DEADLINE_HELP}.")],
    entrants: Annotated[Path | None, typer.Option(metavar="FILE", help="Invite the people of this CSV file.")] = None,
    house: Annotated[
        str | None,
        typer.Option(metavar="BOT,...", help="Built-in bots that play as yardsticks, or `none`. Default: the game's."),
    ] = None,
    folder: Folder = None,
) -> None:
    """Make a contest. Lumen's default profile here is `halite3`.

    Example: `spielleiter contest new --title "Class 11b" --deadline "2030-03-01 18:00" --entrants class.csv`
    """
    from spielleiter.core.support.name_list import MAX_FILE_BYTES
    from spielleiter.league.contest import acts, roster, status

    _check_local(league)
    chosen, settings = league.chosen, from_values(ContestSettings, values)
    if "profile" not in chosen.given and _KIT_PROFILE in chosen.game.profiles.named:
        chosen = replace(chosen, profile=_KIT_PROFILE, rules=chosen.game.profiles.load(_KIT_PROFILE, chosen.changes))
    series = replace(league, chosen=chosen, sandbox=league.sandbox is not False).series()
    if (moment := _deadline(deadline, settings.timezone, clock())) <= clock():
        raise BadSetting(f"the deadline {deadline} has passed")
    people = roster.read_entrants(read_bytes(entrants, MAX_FILE_BYTES)) if entrants else []
    usual = [name for name in ("random", *reversed(chosen.game.default_bots)) if name in chosen.game.bots]
    bots = usual if house is None else [] if house == "none" else [name.strip() for name in house.split(",")]
    acts.create_contest(folder_of(folder), settings, series, bots, moment)
    with opened(folder) as contest:
        said = [Text.same(f"The contest is in {contest.folder}. Its deadline is {status.deadline_text(contest).en}.")]
        said += [roster.invite(contest, people).text()] if people else []
        organiser = link_of(contest, contest.organiser_token)
        print_result(joined(" ", said), league.as_json, folder=str(contest.folder), organiser=organiser)
    note("Next: `contest serve`, which prints the link of the organiser's page.")


def _check_local(league: LeagueOptions) -> None:
    if league.cluster is not None or league.jobs is not None:
        raise BadSetting("a contest plays on the machine that serves it; give --jobs to `contest serve`")


def _deadline(text: str, zone: str, now: Timestamp) -> Timestamp:
    from spielleiter.league.contest.acts import read_deadline

    try:
        return read_deadline(text, zone, now)
    except Refused as error:
        raise BadSetting(f"--deadline: {error}") from None


@with_league_options
@with_setting_flags(ContestSettings, _PANEL)
def change(
    clock: Clock,
    league: LeagueOptions,
    values: dict[str, Any],
    deadline: Annotated[str | None, typer.Option(metavar="TIME", help=f"{_DEADLINE_HELP}; or `now`.")] = None,
    discard_final: Annotated[
        bool, typer.Option("--discard-final", help="Give up the final that has begun, with its results.")
    ] = False,
    folder: Folder = None,
) -> None:
    """Move the deadline or change settings, also while the contest is served. Without options, show them.

    Time limits can change until the final, and rules and maps until an entrant has handed in a bot.
    Example: `spielleiter contest set --deadline "2030-03-08 18:00" --time-limit 0.5`
    """
    from spielleiter.league.contest import acts, status

    _check_local(league)
    with opened(folder) as contest:
        series = league.changed_series(contest.arena.settings.series, f"the contest in {contest.folder}")
        before, said = _shown_settings(contest), list[Text | None]()
        try:
            with contest.transaction():
                if discard_final:
                    final = contest.final()
                    said += acts.discard_final(contest, final.id) if final else [Text.same("No final has begun.")]
                acts.change_settings(contest, values)
                if deadline:
                    moment = _deadline(deadline, contest.settings.timezone, now := clock())
                    said.insert(0, acts.move_deadline(contest, moment, now))
                said.append(acts.change_series(contest, series))
        except acts.FinalInTheWay as error:
            raise Refused(f"{error}; add --discard-final if you want that") from None
        shown = _shown_settings(contest)
        changes = {name: value for name, value in shown.items() if value != before.get(name)}
        said += [status.forecast(contest, clock())] * ("final_games" in values)
    message = joined(" ", filter(None, said)).en
    if league.as_json:
        print_json({"message": message, **shown})
        return
    if changes or not message:
        rows = [[name, "" if value is None else str(value)] for name, value in (changes or shown).items()]
        print_table(["setting", "value"], rows)
    if message:
        print(message)


def _shown_settings(contest: "Contest") -> dict[str, object]:
    """Of the rules, only those that differ from the profile that the contest names."""
    from spielleiter.league.contest.status import deadline_text

    series, profiles = contest.arena.settings.series, contest.game.profiles
    assert series.sandbox
    usual = as_values(profiles.load(series.profile, {})) if series.profile in profiles.named else {}
    return {
        "deadline": deadline_text(contest).en,
        **as_values(contest.settings),
        "game": series.game,
        "profile": series.profile,
        **{name: value for name, value in series.shown_rules().items() if series.rules[name] != usual.get(name)},
        "players": series.players,
        "size": series.sizes,
        "seed": series.seed,
        "negotiation": series.negotiation,
        "time_limit": series.clock.round,
        "start_time_limit": series.clock.start,
        "sandbox_memory": series.sandbox.mebibytes,
        "sandbox_processes": series.sandbox.processes,
    }


COMMANDS = {"new": new, "set": change}
