"""Command-line flags generated from a `Settings` class: for a game's rules, a table's settings and its acts."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import typer

from spielleiter.core.errors import BadSetting, UnknownName, quoted
from spielleiter.core.settings import Setting, Settings, settings_of
from spielleiter.core.support.files import MEBIBYTE, read_text, text_of_file

F = TypeVar("F", bound=Callable[..., Any])


def parameter(name: str, annotation: Any, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def option(
    name: str, kind: Any, flag: str, text: str, panel: str | None = None, metavar: str | None = None
) -> inspect.Parameter:
    """A parameter for a flag, which is `None` unless the flag is given."""
    declared = typer.Option(flag, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)
    return parameter(name, Annotated[kind | None, declared], None)


def parameters_besides(function: Callable[..., Any], name: str) -> list[inspect.Parameter]:
    return [each for each in inspect.signature(function, eval_str=True).parameters.values() if each.name != name]


def with_parameters(function: F, parameters: Iterable[inspect.Parameter]) -> F:
    """Sets the signature from which Typer builds the command."""
    keywords = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in parameters]
    function.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    function.__annotations__ = {each.name: each.annotation for each in keywords}
    return function


class SettingFlags:
    """One command parameter for each field of a declaration.

    With `arguments`, fields without a default are positional, and a field named `text` is read from a file.
    With `typed`, Typer converts the values; otherwise the setting parses them, so that an empty one can clear it.
    """

    def __init__(
        self, declaration: type[Settings], panel: str | None = None, *, arguments: bool = False, typed: bool = False
    ) -> None:
        self._declared = settings_of(declaration)
        self._positional = {field.name for field in msgspec.structs.fields(declaration) if field.required and arguments}
        self._panel, self._arguments, self._typed = panel, arguments, typed

    def parameters(self) -> list[inspect.Parameter]:
        return [self._parameter(setting) for setting in self._declared.values()]

    def pop_values(self, given: dict[str, Any]) -> dict[str, Any]:
        """Removes these flags from a command's keyword arguments, and returns the values of those that were given."""
        fields = {name: given.pop(f"setting_{name}") for name in self._declared}
        return {name: self._value(name, field) for name, field in fields.items() if field is not None}

    def _parameter(self, setting: Setting) -> inspect.Parameter:
        name, dashed, text = f"setting_{setting.name}", setting.name.replace("_", "-"), self._help(setting)
        if setting.name == "text" and self._arguments:
            argument = typer.Argument(metavar="FILE", help=f"{text}: a text file, or - for standard input")
            return parameter(name, Annotated[Path, argument])
        if setting.name in self._positional:
            return parameter(name, Annotated[str, typer.Argument(metavar=setting.name.upper(), help=text)])
        if setting.kind is bool:
            flag = f"--{dashed}" if self._arguments else f"--{dashed}/--no-{dashed}"
            return option(name, bool, flag, text, self._panel)
        if setting.document:
            return option(name, str, f"--{dashed}", text, self._panel, "NAME|FILE")
        if self._typed:
            return option(name, setting.kind, f"--{dashed}", text, self._panel)
        return option(name, str, f"--{dashed}", text, self._panel, "N" if setting.kind is int else "TEXT")

    def _help(self, setting: Setting) -> str:
        if self._typed and setting.kind is not bool:
            return f"{setting.help.en} ({setting.valid_values.removeprefix('a whole number from ')})"
        return setting.help.en + (f" ({setting.valid_values})" if setting.choices or setting.low is not None else "")

    def _value(self, name: str, given: Any) -> Any:
        if isinstance(given, Path) and str(given) == "-":
            return text_of_file(sys.stdin.buffer.read(MEBIBYTE), "standard input")
        if isinstance(given, Path):
            return read_text(given)
        setting = self._declared[name]
        return _parsed(setting, given) if isinstance(given, str) and (setting.document or not self._typed) else given


def _parsed(setting: Setting, text: str) -> Any:
    return setting.document.named_by_user(setting.name, text) if setting.document else setting.parsed(text)


def with_setting_flags(
    declaration: type[Settings], panel: str | None = None, *, arguments: bool = False
) -> Callable[[F], F]:
    """Gives the command a flag for each field, and passes it those that were given as `values`."""
    flags = SettingFlags(declaration, panel, arguments=arguments)

    def decorate(function: F) -> Any:
        @functools.wraps(function)
        def with_values(**given: Any) -> None:
            values = flags.pop_values(given)
            function(values=values, **given)

        return with_parameters(with_values, [*parameters_besides(function, "values"), *flags.parameters()])

    return decorate


def assigned(declaration: type[Settings], assignments: Iterable[str] | None) -> dict[str, Any]:
    """The values of `name=value` arguments."""
    declared, values = settings_of(declaration), {}
    for assignment in assignments or ():
        name, equals, text = assignment.partition("=")
        name = name.strip().replace("-", "_")
        if name not in declared:
            raise UnknownName.of("setting", name, declared)
        if not equals:
            raise BadSetting(f"write {quoted(assignment)} as {name}=VALUE")
        values[name] = _parsed(declared[name], text)
    return values
