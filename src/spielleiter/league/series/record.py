"""The settings of a series as plain data, to store them and to tell how two series differ."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict

from spielleiter.core.codec import Json
from spielleiter.core.errors import quoted
from spielleiter.core.registry import load_game
from spielleiter.core.settings import as_values, document_settings, from_values, shown_values
from spielleiter.league.execution.job import SeriesConfig
from spielleiter.league.series.maps import Series
from spielleiter.match.game_loop import Clock
from spielleiter.match.sandbox import Sandbox


class SeriesRecord(Struct, frozen=True):
    game: str
    rules_version: int
    profile: str
    rules: dict[str, Json]
    players: list[int]
    sizes: list[int]
    seed: int
    clock: Clock
    sandbox: Sandbox | None
    negotiation: int = 0

    @classmethod
    def of(cls, series: Series) -> "SeriesRecord":
        config = series.config
        return cls(
            game=config.game_name,
            rules_version=config.game.rules_version,
            profile=config.profile,
            rules=as_values(config.rules),
            players=list(dict.fromkeys(map_type.players for map_type in series.map_types)),
            sizes=list(dict.fromkeys(map_type.size for map_type in series.map_types if map_type.size)),
            seed=series.seed,
            clock=config.clock,
            sandbox=config.sandbox,
            negotiation=config.negotiation,
        )

    def config(self) -> SeriesConfig:
        rules = from_values(load_game(self.game).profiles.declaration, self.rules)
        return SeriesConfig(self.game, self.profile, rules, self.clock, self.sandbox, self.negotiation)

    def series(self) -> Series:
        return Series.of(self.config(), self.seed, self.players, self.sizes)

    def shown_rules(self) -> dict[str, Json]:
        """The rules, with a short label for each document."""
        declaration = load_game(self.game).profiles.declaration
        documents = {name: self.rules[name] for name in document_settings(declaration) if name in self.rules}
        labels = shown_values(from_values(declaration, documents)) if document_settings(declaration) else {}
        return self.rules | {name: labels[name] for name in document_settings(declaration)}

    def rule_values(self) -> dict[str, Json]:
        """The settings that decide the rules, by the names that error messages use."""
        values = {"game": self.game, "the version of the rules": self.rules_version, **self.shown_rules()}
        return values | {"negotiation": self.negotiation}

    def map_values(self) -> dict[str, Json]:
        """The settings that decide the rules and the maps."""
        return {**self.rule_values(), "players": self.players, "size": self.sizes, "seed": self.seed}

    def all_values(self) -> dict[str, Json]:
        limits = {"time-limit": self.clock.round, "start-time-limit": self.clock.start}
        return {**self.map_values(), **limits, "sandbox": asdict(self.sandbox) if self.sandbox else False}


def differences(then: Mapping[str, Json], now: Mapping[str, Json]) -> str:
    """Describes the changed settings; empty if none. One that only one side has, from another release, is ignored."""
    names = [name for name in now if name in then and then[name] != now[name]]
    if "game" in names:
        names = ["game"]
    parts = [f"{name} was {quoted(then[name], 200)}, not {quoted(now[name], 200)}" for name in names[:4]]
    return "; ".join(parts + [f"and {len(names) - 4} more"] * (len(names) > 4))
