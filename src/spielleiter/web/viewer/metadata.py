"""The data that every game's page gets: title, profile, seed and rules."""

from spielleiter.core.codec import Json
from spielleiter.core.position import Position
from spielleiter.core.settings import Settings, as_values, settings_of


def metadata(start: Position, profile: str, seed: int) -> dict[str, Json]:
    return {"title": start.game.title, "profile": profile, "seed": seed, "rules": describe_rules(start.rules)}


def describe_rules(rules: Settings) -> list[Json]:
    """Each setting's value and declaration, from which pages make their lists and forms."""
    values = as_values(rules)
    return [
        {
            "name": name,
            "value": values[name],
            "kind": setting.kind.__name__,
            "help": setting.help,
            "low": setting.low,
            "high": setting.high,
            "optional": setting.optional,
        }
        for name, setting in settings_of(type(rules)).items()
    ]
