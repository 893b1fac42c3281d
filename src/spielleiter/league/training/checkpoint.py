"""A training's state on disk. It is a trained file, so the result so far is a BOT while the training goes on.

It holds no pickle: the search is rebuilt by telling it the stored generations again.
"""

from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import Refused
from spielleiter.core.trained import read_trained
from spielleiter.league.training.generation import Generation
from spielleiter.league.training.plan import Plan
from spielleiter.match.bots import Bot
from spielleiter.match.tuning import save_trained

VERSION = 1


class Checkpoint(Struct, frozen=True):
    seed: int
    games: int
    population: int
    maps: int
    # All else that must be the same to go on.
    terms: dict[str, Json]
    generations: list[Generation]
    # The result has been checked and written.
    finished: bool = False
    version: int = VERSION

    @classmethod
    def of(cls, plan: Plan, generations: list[Generation], finished: bool) -> "Checkpoint":
        return cls(plan.series.seed, plan.games, plan.population, plan.maps, _terms(plan), generations, finished)

    def differences(self, plan: Plan) -> list[str]:
        """What keeps this plan from going on from here."""
        now = Checkpoint.of(plan, [], False)
        changed = [name for name, value in now.terms.items() if self.terms.get(name) != value]
        return changed + [
            f"--{name}" for name in ("seed", "population", "maps") if getattr(self, name) != getattr(now, name)
        ]


class _Sealed(Struct):
    checksum: str
    checkpoint: Checkpoint


def checkpoint_path(out: Path) -> Path:
    return out.with_name(f"{out.name}.checkpoint")


def save_checkpoint(checkpoint: Checkpoint, plan: Plan, result: Bot, path: Path) -> None:
    save_trained(plan.series.conditions.game, result, path, _Sealed(_checksum(checkpoint), checkpoint), compact=True)


def load_checkpoint(path: Path) -> Checkpoint:
    try:
        sealed = convert(read_trained(path).training, _Sealed, str(path))
        if sealed.checkpoint.version != VERSION:
            raise Refused(f"{path} has version {sealed.checkpoint.version}, and this release reads version {VERSION}")
        if sealed.checksum != _checksum(sealed.checkpoint):
            raise Refused(f"{path} does not match its checksum")
    except Refused as error:
        raise Refused(f"damaged checkpoint: {error}; restore it, or start again with --fresh") from None
    return sealed.checkpoint


def _checksum(checkpoint: Checkpoint) -> str:
    return blake2b(msgspec.json.encode(checkpoint, order="sorted"), digest_size=16).hexdigest()


def _terms(plan: Plan) -> dict[str, Json]:
    """By the name that an error gives each. Time limits and the number of games may change."""
    conditions = plan.series.conditions
    terms = {
        "the bot": replace(plan.start, label=""),
        "the parameters": [list(plan.space.start.items()), list(plan.space.ranges.items())],
        "the rules": [conditions.game_name, conditions.rules],
        "--size or --players": plan.series.boards,
        "the opponents": plan.rivals[2:] if plan.rivals[0].kind == "start" else [None, *plan.rivals],
        "--step": plan.step,
    }
    plain: dict[str, Json] = msgspec.json.decode(msgspec.json.encode(terms))
    return plain
