"""The options that all commands with many matches share.

@with_league_options
def command(league: LeagueOptions, bot: str) -> None:
    with league.runner() as runner:
        ...
"""

import functools
import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer
from msgspec import Struct
from msgspec.structs import fields, replace

from spielleiter.cli.match_options import NEGOTIATION_HELP, seconds_or_none
from spielleiter.cli.output import AsJson, note
from spielleiter.cli.rule_options import ChosenRules
from spielleiter.cli.sandbox_options import SandboxMemory, SandboxProcesses, UseSandbox, chosen_sandbox
from spielleiter.core.errors import BadSetting, Refused, printable, quoted
from spielleiter.core.settings import changed

if TYPE_CHECKING:
    from spielleiter.league.execution.runner import Runner
    from spielleiter.league.series.maps import Series
    from spielleiter.league.series.record import SeriesRecord
    from spielleiter.league.series.rerun import RerunCommands
    from spielleiter.match.bots import Bot
    from spielleiter.match.game_loop import Clock
    from spielleiter.match.sandbox import Sandbox

PANEL = "Measure and improve bots"
DEFAULT_SEED = 1


def _option(text: str, *flags: str, metavar: str | None = None, panel: str = "The games") -> Any:
    return typer.Option(*flags, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


def games_option(text: str) -> Any:
    """`--games`, whose meaning and default differ from command to command."""
    return typer.Option("--games", help=text, min=1, metavar="N")


class LeagueOptions(Struct, frozen=True):
    """Each field is an option. None stands for one that was not given."""

    chosen: ChosenRules
    size: Annotated[str | None, _option("The map's side, or several: `32,48,64`.", metavar="N,...")] = None
    players: Annotated[str | None, _option("Seats in a game, or several: `2,4`.", metavar="N,...")] = None
    seed: Annotated[int | None, _option(f"Every game's seed follows from it. Default: {DEFAULT_SEED}.")] = None
    time_limit: Annotated[float | None, _option("Seconds that a bot has for a round; 0 is none. Default: 2.")] = None
    start_time_limit: Annotated[float | None, _option("Seconds to start; 0 is no limit. Default: 30.")] = None
    negotiation: Annotated[int | None, _option(NEGOTIATION_HELP, metavar="N")] = None
    jobs: Annotated[int | None, _option("Games at once. Default: one for each core.", panel="Where they run")] = None
    cluster: Annotated[
        str | None, _option("Play on this Dask scheduler's workers.", metavar="ADDRESS", panel="Where they run")
    ] = None
    sandbox: UseSandbox = None
    sandbox_memory: SandboxMemory = None
    sandbox_processes: SandboxProcesses = None
    as_json: AsJson = False

    @property
    def sizes(self) -> list[int]:
        return _numbers(self.size, "size")

    @property
    def seat_counts(self) -> list[int]:
        return _numbers(self.players, "players")

    def clock(self, default: "Clock") -> "Clock":
        return type(default)(
            default.round if self.time_limit is None else seconds_or_none(self.time_limit),
            default.start if self.start_time_limit is None else seconds_or_none(self.start_time_limit),
        )

    def sandbox_limits(self, default: "Sandbox | None" = None) -> "Sandbox | None":
        from spielleiter.match.sandbox import check_sandbox

        sandbox = chosen_sandbox(self.sandbox, self.sandbox_memory, self.sandbox_processes, default)
        if sandbox and self.cluster is None:  # A cluster's workers check for themselves.
            check_sandbox()
        return sandbox

    def series(self, players: Sequence[int] = ()) -> "Series":
        """`players` applies if `--players` was not given; if both are empty, the game's default does."""
        from spielleiter.league.execution.job import SeriesConfig
        from spielleiter.league.series.maps import Series
        from spielleiter.match.game_loop import Clock, check_negotiation

        chosen, negotiation = self.chosen, self.negotiation or 0
        check_negotiation(chosen.game, negotiation)
        config = SeriesConfig(
            chosen.game.name, chosen.profile, chosen.rules, self.clock(Clock()), self.sandbox_limits(), negotiation
        )
        seed = DEFAULT_SEED if self.seed is None else self.seed
        return Series.of(config, seed, self.seat_counts or players, self.sizes)

    def changed_series(self, old: "SeriesRecord", owner: str) -> "Series":
        """A stored series, changed by the options that were given. `owner` says in errors whose it is."""
        from spielleiter.league.series.maps import Series
        from spielleiter.match.game_loop import check_negotiation

        chosen, config = self.chosen, old.config()
        if chosen.game.name != old.game:
            if chosen.given or chosen.changes:
                raise Refused(f"{owner} is for --game {old.game}; give that, or use another --dir")
        elif "profile" not in chosen.given:
            config = replace(config, rules=changed(config.rules, chosen.changes))
        else:
            config = replace(config, profile=chosen.profile, rules=chosen.rules)
        config = replace(config, clock=self.clock(old.clock), sandbox=self.sandbox_limits(old.sandbox))
        if self.negotiation is not None:
            check_negotiation(config.game, self.negotiation)
            config = replace(config, negotiation=self.negotiation)
        seed = old.seed if self.seed is None else self.seed
        return Series.of(config, seed, self.seat_counts or old.players, self.sizes or old.sizes)

    def bots(self, arguments: Iterable[str], keep_going: bool = False) -> list["Bot"]:
        """Finds the bots, and gives them distinct labels. A refusal names all that cannot be used.

        With `keep_going`, a file or folder that exists but holds no usable bot gives one that loses its games.
        """
        from spielleiter.league.series.labels import with_distinct_labels
        from spielleiter.match.bot_files import files_of
        from spielleiter.match.bots import BuiltInBot, find_bot, label_of_existing
        from spielleiter.match.build import losing
        from spielleiter.match.sources.errors import MachineFault

        needs_files = self.cluster is not None or self.sandbox_limits()
        bots: list[Bot] = []
        errors: list[Refused] = []
        for argument in arguments:
            try:
                bot = find_bot(self.chosen.game, argument)
                if needs_files and not isinstance(bot, BuiltInBot):
                    files_of(bot)  # Refuses now what could not be sent or confined later.
            except Refused as error:
                if not (keep_going and (label := label_of_existing(argument))) or isinstance(error, MachineFault):
                    errors.append(error)
                    continue
                note(printable(f"{label} loses its games: {error}."))
                bot = losing(label, error)
            bots.append(bot)
        if errors:
            raise errors[0] if len(errors) == 1 else Refused(". Also: ".join(map(str, errors)))
        return with_distinct_labels(bots)

    def runner(self) -> "Runner":
        from spielleiter.league.execution.runner import open_runner

        return open_runner(self.jobs, self.cluster)

    @staticmethod
    def rerun(series: "Series", bots: Sequence["Bot"], arguments: Sequence[str]) -> "RerunCommands":
        """`bots` are the bots found for the `arguments`, in the same order."""
        from spielleiter.league.series.rerun import RerunCommands

        return RerunCommands(
            series.config, {bot.label: argument for bot, argument in zip(bots, arguments, strict=True)}
        )


def _numbers(text: str | None, name: str) -> list[int]:
    try:
        return [] if text is None else [int(word) for word in text.split(",")]
    except ValueError:
        raise BadSetting(f"{name} must be a number or several with commas between, not {quoted(text)}") from None


def with_league_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command with an option for each field of `LeagueOptions`, in place of its parameter `league`."""
    own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != "league"]
    shared = [
        inspect.Parameter(field.name, inspect.Parameter.KEYWORD_ONLY, default=field.default, annotation=field.type)
        for field in fields(LeagueOptions)
    ]

    @functools.wraps(command)
    def with_options(**values: Any) -> None:
        command(league=LeagueOptions(**{parameter.name: values.pop(parameter.name) for parameter in shared}), **values)

    with_options.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    return with_options
