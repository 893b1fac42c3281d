"""Settings declared as annotated fields, from which flags, forms, profile files, validation and replays derive.

class Rules(Settings, frozen=True):
    turns: Annotated[int, setting("Rounds of a game", "Runden einer Partie", low=1, high=1000)] = 10
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Meta, Struct, inspect

from spielleiter.core.errors import BadSetting, UnknownName, one_of, quoted
from spielleiter.core.support.document import Document
from spielleiter.core.text import Text

__all__ = ["Setting", "Settings", "as_values", "changed", "from_values", "setting", "settings_of"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Base class for a game's rules and for other sets of validated values.

    Each field is a `bool`, `int`, `float`, `str` or `Literal` of strings, optionally `| None`, or else a
    `Document`, annotated with `setting`. `__post_init__` may raise `BadSetting` for values that conflict.
    """


R = TypeVar("R", bound=Settings)


def setting(
    en: str, de: str, *, low: float | None = None, high: float | None = None, words: Mapping[str, Text] | None = None
) -> Meta:
    """Declare a field's help text and inclusive range. `words` maps each `Literal` choice to its label for players."""
    return Meta(extra={"help": Text(en, de), "low": low, "high": high, "words": words or {}})


class Setting(Struct, frozen=True):
    """The description of one declared field, from which flags and forms are built."""

    name: str
    kind: type
    help: Text
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    optional: bool = False
    words: Mapping[str, Text] = {}

    @property
    def document(self) -> type[Document] | None:
        """The class of its values, if they are whole files."""
        return self.kind if issubclass(self.kind, Document) else None

    @property
    def valid_values(self) -> str:
        """The allowed values as an English phrase, for help and error messages."""
        if self.document:
            return one_of([*self.document.shipped_names(), "a file"])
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
        """Return the value as the field's type, or raise `BadSetting`. NumPy scalars are accepted."""
        if self.kind not in _PLAIN_KINDS and self.document:
            return self.document.of(self.name, value)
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
        """Parse and check the text of a form field or a `name=value` argument. Raises `BadSetting`."""
        word = text.strip()
        if self.optional and not word:
            return None
        if self.document:
            return self.checked(word)
        if self.kind is bool:
            return self.checked(_BOOLEAN_WORDS.get(word.lower(), text))
        try:
            value = self.kind(word)
        except ValueError:
            value = text
        return self.checked(value)


_BOOLEAN_WORDS = dict.fromkeys(["true", "yes", "on", "ja", "1"], True) | dict.fromkeys(
    ["false", "no", "off", "nein", "0"], False
)
_KINDS = {inspect.BoolType: bool, inspect.IntType: int, inspect.FloatType: float}
_PLAIN_KINDS = (bool, int, float, str)


def settings_of(declaration: type[Settings]) -> Mapping[str, Setting]:
    """Return the description of each field by name, in declaration order."""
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
    plain = kind.cls if isinstance(kind, inspect.CustomType) else _KINDS.get(type(kind), str)
    return Setting(field.name, plain, choices=choices, optional=optional, **field.type.extra)


def document_settings(declaration: type[Settings]) -> Mapping[str, type[Document]]:
    """Return the fields whose values are whole files, each with its class."""
    return _document_settings(cast(type, declaration))


@cache
def _document_settings(declaration: type) -> Mapping[str, type[Document]]:
    return {name: each.document for name, each in _settings_of(declaration).items() if each.document}


def with_files(declaration: type[Settings], values: Mapping[str, object], folder: Path = Path()) -> dict[str, object]:
    """Return the values with the files that they name read in. Never use it on what a web page or a replay gave."""
    named = {name: (kind, values.get(name)) for name, kind in document_settings(declaration).items()}
    read = {name: kind.named_by_user(name, text, folder) for name, (kind, text) in named.items() if type(text) is str}
    return {**values, **read}


def changed(settings: R, changes: Mapping[str, object]) -> R:
    """Return a copy with some values replaced. Raises `BadSetting` for unknown names and invalid values.

    Values that are the old document's defaults become those of the new one.
    """
    if not changes:
        return settings
    values = msgspec.structs.asdict(settings)
    for name in document_settings(type(settings)).keys() & changes:
        defaults = values[name].defaults.items()
        values = {key: value for key, value in values.items() if (key, value) not in defaults}
    return from_values(type(settings), {**values, **changes})


def from_values(declaration: type[R], values: Mapping[str, object]) -> R:
    """Build settings from plain values. Raises `BadSetting` for unknown, missing and invalid ones."""
    declared = settings_of(declaration)
    for name in values:
        if name not in declared:
            raise UnknownName.of("setting", name, declared)
    for field in msgspec.structs.fields(declaration):
        if field.required and field.name not in values:
            raise BadSetting(f"{field.name} is missing; it must be {declared[field.name].valid_values}")
    checked = {name: declared[name].checked(value) for name, value in values.items()}
    for name in document_settings(declaration).keys() & checked:
        checked = {**checked[name].defaults, **checked}
    return declaration(**checked)


def as_values(settings: Settings) -> dict[str, Any]:
    """Return the fields' values as JSON; the inverse of `from_values`. A default document is left out."""
    values = msgspec.structs.asdict(settings)
    for name in document_settings(type(settings)):
        document = values.pop(name)
        if document is not _defaults(type(settings))[name]:
            values[name] = document.as_value()
    return values


def shown_values(settings: Settings) -> dict[str, Any]:
    """Return every field's value, with a short label for each document."""
    labels = {name: str(getattr(settings, name)) for name in document_settings(type(settings))}
    return msgspec.structs.asdict(settings) | labels


@cache
def _defaults(declaration: type) -> Mapping[str, object]:
    return {field.name: field.default for field in msgspec.structs.fields(declaration)}
