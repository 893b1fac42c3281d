"""What the table commands share: the clock, and options made from declared settings."""

import functools
import inspect
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import msgspec
import typer

from spielleiter.cli.output import note
from spielleiter.core.errors import BadSetting, Refused, printable, quoted, unknown
from spielleiter.core.settings import Settings, settings_of
from spielleiter.core.support.files import MEBIBYTE, decode_text, read_text
from spielleiter.table.model.times import Clock, parse_time, system_clock

if TYPE_CHECKING:
    from spielleiter.table.model.store import Store

F = TypeVar("F", bound=Callable[..., Any])
Now = Annotated[
    str | None, typer.Option("--now", metavar="TIME", help="Set the clock (ISO 8601; without an offset, Berlin time).")
]
TableName = Annotated[str, typer.Argument(metavar="NAME", help="The table.")]
MailNumber = Annotated[int, typer.Argument(metavar="MAIL", help="The mail's number, as `table mails` lists it.")]
Assignments = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Change a rule of the game; may be repeated.")
]


def _signed(function: F, parameters: Sequence[inspect.Parameter]) -> F:
    keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    function.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return function


def _parameter(name: str, annotation: Any, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _parameters_besides(function: Callable[..., Any], name: str) -> list[inspect.Parameter]:
    return [parameter for parameter in inspect.signature(function).parameters.values() if parameter.name != name]


def with_clock(function: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `--now`, which may also stand before its name, and passes it a `clock`."""

    @functools.wraps(function)
    def timed(context: typer.Context, now: str | None, **values: Any) -> None:
        given = now or context.obj
        try:
            start = parse_time(given) if given else None
        except Refused as error:
            raise BadSetting(f"--now: {error}") from None
        function(clock=system_clock if start is None else lambda: start, **values)

    own = _parameters_besides(function, "clock")
    return _signed(timed, [_parameter("context", typer.Context), *own, _parameter("now", Now, None)])


def running_on(clock: Clock) -> Clock:
    """A clock that was set, but does not stand still."""
    if clock is system_clock:
        return clock
    began = time.monotonic()
    return lambda: clock() + int(time.monotonic() - began)


def with_fields(declaration: type[Settings], panel: str | None = None, *, arguments: bool = False) -> Callable[[F], F]:
    """Gives the command an option for each field, and passes it those that were given as `values`.

    With `arguments`, fields that have no default are arguments instead.
    """
    declared = settings_of(declaration)
    required = {field.name for field in msgspec.structs.fields(declaration) if field.required and arguments}

    def parameter(name: str) -> inspect.Parameter:
        setting, dashed = declared[name], name.replace("_", "-")
        text = setting.help.en + (f" ({setting.valid_values})" if setting.choices or setting.low is not None else "")
        if name == "text":
            argument = typer.Argument(metavar="FILE", help=f"{text}: a text file, or - for standard input")
            return _parameter("field_text", Annotated[Path, argument])
        if name in required:
            return _parameter(f"field_{name}", Annotated[str, typer.Argument(metavar=name.upper(), help=text)])
        flag = f"--{dashed}/--no-{dashed}" if setting.kind is bool and not arguments else f"--{dashed}"
        kind = bool if setting.kind is bool else str
        metavar = None if setting.kind is bool else "N" if setting.kind is int else "TEXT"
        option = typer.Option(flag, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)
        return _parameter(f"field_{name}", Annotated[kind | None, option], None)

    def value(name: str, given: Any) -> Any:
        if isinstance(given, Path):
            return decode_text(sys.stdin.buffer.read(MEBIBYTE)) if str(given) == "-" else read_text(given)
        return declared[name].parsed(given) if isinstance(given, str) else given

    def decorate(function: F) -> Any:
        @functools.wraps(function)
        def with_values(**given: Any) -> None:
            fields = {name: given.pop(f"field_{name}") for name in declared}
            function(values={name: value(name, field) for name, field in fields.items() if field is not None}, **given)

        return _signed(with_values, [*_parameters_besides(function, "values"), *map(parameter, declared)])

    return decorate


def assigned(declaration: type[Settings], assignments: Iterable[str] | None) -> dict[str, Any]:
    """The values of `name=value` arguments."""
    declared, values = settings_of(declaration), {}
    for assignment in assignments or ():
        name, equals, text = assignment.partition("=")
        name = name.strip().replace("-", "_")
        if name not in declared:
            raise BadSetting(unknown("setting", name, declared))
        if not equals:
            raise BadSetting(f"write {quoted(assignment)} as {name}=VALUE")
        values[name] = declared[name].parsed(text)
    return values


def print_text(text: str) -> None:
    """Players' text, which must not steer the terminal."""
    print("\n".join(map(printable, text.rstrip().split("\n"))))


def note_outbox(store: "Store") -> None:
    from spielleiter.table.model.account import account_of

    if waiting := store.value("SELECT count(*) FROM outbox WHERE status = 'waiting'"):
        fate = "`table tick` sends them" if account_of(store) else "there is no mail account, so see `table outbox`"
        note(f"Mails in the outbox: {waiting}; {fate}.")
