"""What a page says about any game, beside its rounds."""

from spielleiter.core.codec import Json
from spielleiter.core.position import Position
from spielleiter.core.settings import Settings, as_values, settings_of


def heading(start: Position, profile: str, seed: int) -> dict[str, Json]:
    return {"title": start.game.title, "profile": profile, "seed": seed, "rules": described(start.rules)}


def described(rules: Settings) -> list[Json]:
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
