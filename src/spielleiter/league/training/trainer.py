"""Runs a training: resumes it, plays generations, then checks and saves the result."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.errors import Refused
from spielleiter.core.referee.trained import is_trained_file
from spielleiter.core.settings import as_values
from spielleiter.core.support.files import prepare_to_write
from spielleiter.league.comparison import ComparisonReport, compare
from spielleiter.league.execution.job import derived_seed
from spielleiter.league.execution.runner import Runner
from spielleiter.league.series.maps import Series
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.league.stats.failures import BotFailures, FailureLog
from spielleiter.league.training.checkpoint import Checkpoint, checkpoint_path, load_checkpoint, save_checkpoint
from spielleiter.league.training.generation import Generation, bot_at, games_in, play_generation
from spielleiter.league.training.plan import TrainingOptions, TrainingPlan
from spielleiter.league.training.search import CmaSearch
from spielleiter.match.bots import Bot
from spielleiter.match.parameters import save_trained


class TrainingReport(Struct, frozen=True):
    out: str
    # With those of the check.
    games: int
    generations: int
    seed: int
    better: bool
    parameters: dict[str, float]
    start: dict[str, float]
    # The result, as the first bot, against the starting point.
    check: ComparisonReport
    # In the generations that this run played.
    failures: list[BotFailures]


def checkpoint_to_resume(out: Path, resume: bool | None) -> Checkpoint | None:
    """If `resume` is None, only the checkpoint of an interrupted training is used."""
    path = checkpoint_path(out)
    if resume is False:
        return None
    if not path.exists():
        if resume:
            raise Refused(f"there is nothing to resume: {path} does not exist")
        return None
    checkpoint = load_checkpoint(path)
    return checkpoint if resume or not checkpoint.finished else None


def check_output_path(out: Path) -> None:
    """Refuses a path that cannot be written, or that holds a file which `train` did not write."""
    prepare_to_write(out)
    prepare_to_write(checkpoint_path(out))
    if out.exists() and not (out.is_file() and (out.stat().st_size == 0 or is_trained_file(out))):
        raise Refused(f"{out} exists and was not written by train; choose another --out")


class Training:
    def __init__(
        self, series: Series, start: Bot, options: TrainingOptions, out: Path, earlier: Checkpoint | None = None
    ) -> None:
        if earlier:
            kept = {name: getattr(earlier, name) for name in ("games", "population", "maps")}
            options = replace(
                options, **{name: value for name, value in kept.items() if getattr(options, name) is None}
            )
        self.plan = TrainingPlan.of(series, start, options)
        if earlier and (differences := earlier.differences(self.plan)):
            raise Refused(
                f"{checkpoint_path(out)} is of a training that differs in {', '.join(differences)}; "
                "repeat its options to resume it, or discard it with --fresh"
            )
        self.generations = list(earlier.generations) if earlier else []
        self._out, self._failures, self._search = out, FailureLog(), CmaSearch(self.plan)
        for generation in self.generations:
            self._search.tell(generation.candidates, generation.fitnesses)

    @property
    def games(self) -> int:
        return sum(generation.games for generation in self.generations)

    @property
    def is_complete(self) -> bool:
        return len(self.generations) >= self.plan.generations

    def remaining_games(self) -> int:
        """Not counting the final check."""
        numbers = range(len(self.generations), self.plan.generations)
        return sum(games_in(self.plan, number) for number in numbers)

    def result(self) -> Bot:
        return bot_at(self.plan, self._search.result(), self._out.name)

    def check_bots(self, runner: Runner) -> None:
        named = {rival.bot.label: rival.bot for rival in self.plan.rivals if rival.kind == "named"}
        check_bots_start(runner, self.plan.series, [self.plan.start, *named.values()])

    def advance(self, runner: Runner, on_game: Callable[[], object] = lambda: None) -> Generation:
        """Play the next generation, and save the checkpoint."""
        search, number = self._search, len(self.generations)
        played = play_generation(runner, self.plan, number, search.centre, search.candidates(), self._failures, on_game)
        search.tell(played.candidates, played.fitnesses)
        self.generations.append(played)
        self._save(finished=False)
        return played

    def finish(self, runner: Runner, on_game: Callable[[], object] = lambda: None) -> TrainingReport:
        """Play the result against the starting point, and write it whatever the verdict."""
        plan, result = self.plan, self.result()
        # A training that is taken further is checked on other maps again.
        new_maps = replace(plan.series, seed=derived_seed(plan.series.seed, "check", len(self.generations)))
        check = compare(runner, new_maps, result, plan.start, plan.check_games, on_game=on_game)
        report = TrainingReport(
            out=str(self._out),
            games=self.games + check.games,
            generations=len(self.generations),
            seed=plan.series.seed,
            better=check.verdict == "first",
            parameters=plan.space.values(self._search.result()),
            start=plan.space.start,
            check=check,
            failures=self._failures.report(),
        )
        save_trained(plan.series.config.game, result, self._out, self._provenance(report))
        self._save(finished=True)
        return report

    def _save(self, finished: bool) -> None:
        checkpoint = Checkpoint.of(self.plan, self.generations, finished)
        save_checkpoint(checkpoint, self.plan, self.result(), checkpoint_path(self._out))

    def _provenance(self, report: TrainingReport) -> object:
        plan, config = self.plan, self.plan.series.config
        return {
            "from": plan.start.label,
            "against": [rival.bot.label for rival in plan.rivals],
            "profile": config.profile,
            "rules": as_values(config.rules),
            "boards": plan.series.map_types,
            "seed": report.seed,
            "games": report.games,
            "generations": report.generations,
            "verdict": report.check.sentence(),
        }
