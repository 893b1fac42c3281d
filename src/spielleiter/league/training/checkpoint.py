"""Saves and loads a training's state. The file is also a trained file, so it can be used as a BOT at any time.

It holds no pickle: the search is rebuilt by replaying the stored generations.
"""

from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import Refused
from spielleiter.core.referee.trained import read_trained
from spielleiter.core.settings import as_values
from spielleiter.league.training.generation import Generation
from spielleiter.league.training.plan import TrainingPlan
from spielleiter.match.bots import Bot
from spielleiter.match.parameters import save_trained

VERSION = 1


class Checkpoint(Struct, frozen=True):
    seed: int
    games: int
    population: int
    maps: int
    # The other settings that must be the same to resume.
    fixed_settings: dict[str, Json] = field(name="terms")
    generations: list[Generation]
    # The result has been checked and written.
    finished: bool = False
    version: int = VERSION

    @classmethod
    def of(cls, plan: TrainingPlan, generations: list[Generation], finished: bool) -> "Checkpoint":
        return cls(
            plan.series.seed, plan.games, plan.population, plan.maps, _fixed_settings(plan), generations, finished
        )

    def differences(self, plan: TrainingPlan) -> list[str]:
        """The names of the settings that prevent resuming with this plan."""
        now = Checkpoint.of(plan, [], False)
        changed = [name for name, value in now.fixed_settings.items() if self.fixed_settings.get(name) != value]
        return changed + [
            f"--{name}" for name in ("seed", "population", "maps") if getattr(self, name) != getattr(now, name)
        ]


class _ChecksummedCheckpoint(Struct):
    checksum: str
    checkpoint: Checkpoint


def checkpoint_path(out: Path) -> Path:
    return out.with_name(f"{out.name}.checkpoint")


def save_checkpoint(checkpoint: Checkpoint, plan: TrainingPlan, result: Bot, path: Path) -> None:
    stored = _ChecksummedCheckpoint(_checksum(checkpoint), checkpoint)
    save_trained(plan.series.config.game, result, path, stored, compact=True)


def load_checkpoint(path: Path) -> Checkpoint:
    try:
        stored = convert(read_trained(path).training, _ChecksummedCheckpoint, str(path))
        if stored.checkpoint.version != VERSION:
            raise Refused(f"{path} has version {stored.checkpoint.version}, and this release reads version {VERSION}")
        if stored.checksum != _checksum(stored.checkpoint):
            raise Refused(f"{path} does not match its checksum")
    except Refused as error:
        raise Refused(f"damaged checkpoint: {error}; restore it, or start again with --fresh") from None
    return stored.checkpoint


def _checksum(checkpoint: Checkpoint) -> str:
    return blake2b(msgspec.json.encode(checkpoint, order="sorted"), digest_size=16).hexdigest()


def _fixed_settings(plan: TrainingPlan) -> dict[str, Json]:
    """What must not change on resuming, by the names that errors use. Time limits and the game count may change."""
    config = plan.series.config
    fixed_settings = {
        "the bot": replace(plan.start, label=""),
        "the parameters": [list(plan.space.start.items()), list(plan.space.ranges.items())],
        "the rules": [config.game_name, as_values(config.rules)],
        # None, as in checkpoints from before this setting.
        "--negotiation": config.negotiation or None,
        "--size or --players": plan.series.map_types,
        "the opponents": plan.rivals[2:] if plan.rivals[0].kind == "start" else [None, *plan.rivals],
        "--step": plan.step,
    }
    plain: dict[str, Json] = msgspec.json.decode(msgspec.json.encode(fixed_settings))
    return plain
