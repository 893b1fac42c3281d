"""Settings are declared once, as fields. Flags, forms, profile files, validation and replays come from there.

class Rules(Settings, frozen=True):
    hold: Annotated[int, setting("Cargo that a ship holds", "Laderaum eines Schiffs", low=1, high=9999)] = 500
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Meta, Struct, inspect

from spielleiter.core.errors import BadSetting, one_of, quoted, unknown
from spielleiter.core.text import Text

__all__ = ["Setting", "Settings", "as_values", "changed", "from_values", "setting", "settings_of"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Fields are `bool`, `int`, `float`, `str` or a `Literal` of strings, perhaps `| None`, each with a `setting`.

    `__post_init__` may raise `BadSetting` for values that do not go together.
    """


R = TypeVar("R", bound=Settings)


def setting(
    en: str, de: str, *, low: float | None = None, high: float | None = None, words: Mapping[str, Text] | None = None
) -> Meta:
    """The help text and range of one field. `words` says each of its choices as players read it."""
    return Meta(extra={"help": Text(en, de), "low": low, "high": high, "words": words or {}})


class Setting(Struct, frozen=True):
    """One declared field, as flags and forms need it."""

    name: str
    kind: type
    help: Text
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    optional: bool = False
    words: Mapping[str, Text] = {}

    @property
    def valid_values(self) -> str:
        if self.choices:
            return one_of(self.choices)
        if self.kind in (bool, str):
            return "true or false" if self.kind is bool else "a text"
        number = "a whole number" if self.kind is int else "a number"
        if self.low is not None and self.high is not None:
            return f"{self.low} or {self.high}" if self.kind is int and self.high - self.low == 1 else self._range()
        return number if self.low is None else f"{number} from {self.low}"

    def _range(self) -> str:
        return f"{'a whole number' if self.kind is int else 'a number'} from {self.low} to {self.high}"

    def checked(self, value: Any) -> Any:
        """The value, if it is valid. NumPy's scalars count as the numbers that they hold."""
        plain = value.item() if getattr(value, "shape", None) == () else value
        if self.kind is float and type(plain) is int:
            plain = float(plain)
        if self.kind is int and type(plain) is float and plain.is_integer():
            plain = int(plain)
        if plain is None and self.optional:
            return None
        if type(plain) is not self.kind or not self._allows(plain):
            raise BadSetting(f"{self.name} must be {self.valid_values}, not {quoted(value)}")
        return plain

    def _allows(self, value: Any) -> bool:
        in_range = (self.low is None or value >= self.low) and (self.high is None or value <= self.high)
        return in_range and (not self.choices or value in self.choices)

    def parsed(self, text: str) -> Any:
        """The value that a form field or a `name=value` argument spells."""
        word = text.strip()
        if self.optional and not word:
            return None
        if self.kind is bool:
            return self.checked(_TRUTH.get(word.lower(), text))
        try:
            value = self.kind(word)
        except ValueError:
            value = text
        return self.checked(value)


_TRUTH = dict.fromkeys(["true", "yes", "on", "ja", "1"], True) | dict.fromkeys(
    ["false", "no", "off", "nein", "0"], False
)
_KINDS = {inspect.BoolType: bool, inspect.IntType: int, inspect.FloatType: float}


def settings_of(declaration: type[Settings]) -> Mapping[str, Setting]:
    return _settings_of(cast(type, declaration))


@cache
def _settings_of(declaration: type) -> Mapping[str, Setting]:
    info = inspect.type_info(declaration)
    assert isinstance(info, inspect.StructType)
    return {field.name: _describe(field) for field in info.fields}


def _describe(field: inspect.Field) -> Setting:
    if not isinstance(field.type, inspect.Metadata) or not field.type.extra:
        raise TypeError(f"the field {field.name} is not declared with setting()")
    kind = field.type.type
    optional = isinstance(kind, inspect.UnionType)
    if isinstance(kind, inspect.UnionType):
        kind = next(member for member in kind.types if not isinstance(member, inspect.NoneType))
    choices = tuple(map(str, kind.values)) if isinstance(kind, inspect.LiteralType) else ()
    return Setting(field.name, _KINDS.get(type(kind), str), choices=choices, optional=optional, **field.type.extra)


def changed(settings: R, changes: Mapping[str, object]) -> R:
    """A copy with some values replaced, each one checked."""
    return from_values(type(settings), {**as_values(settings), **changes}) if changes else settings


def from_values(declaration: type[R], values: Mapping[str, object]) -> R:
    declared = settings_of(declaration)
    for name in values:
        if name not in declared:
            raise BadSetting(unknown("setting", name, declared))
    for field in msgspec.structs.fields(declaration):
        if field.required and field.name not in values:
            raise BadSetting(f"{field.name} is missing; it must be {declared[field.name].valid_values}")
    return declaration(**{name: declared[name].checked(value) for name, value in values.items()})


def as_values(settings: Settings) -> dict[str, Any]:
    return msgspec.structs.asdict(settings)
