"""The data that every game's page gets: title, profile, seed and rules."""

from spielleiter.core.codec import Json
from spielleiter.core.position import Position
from spielleiter.core.settings import Settings, settings_of, shown_values


def metadata(start: Position, profile: str, seed: int) -> dict[str, Json]:
    return {"title": start.game.title, "profile": profile, "seed": seed, "rules": describe_rules(start.rules)}


def describe_rules(rules: Settings) -> list[Json]:
    """Each setting's value and declaration, from which pages make their lists and forms."""
    values = shown_values(rules)
    return [
        {
            "name": name,
            "value": values[name],
            "kind": "str" if setting.document else setting.kind.__name__,
            "help": setting.help,
            "label": setting.words.get(str(values[name])),
            "low": setting.low,
            "high": setting.high,
            "optional": setting.optional,
        }
        for name, setting in settings_of(type(rules)).items()
    ]
