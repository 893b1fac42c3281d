"""The option `--now`, for commands that keep deadlines."""

import functools
import time
from collections.abc import Callable
from typing import Annotated, Any

import typer

from spielleiter.cli.setting_flags import parameter, parameters_besides, with_parameters
from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.support.times import Clock, parse_time, system_clock

Now = Annotated[
    str | None, typer.Option("--now", metavar="TIME", help="Set the clock (ISO 8601; without an offset, Berlin time).")
]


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

    own = parameters_besides(function, "clock")
    return with_parameters(timed, [parameter("context", typer.Context), *own, parameter("now", Now, None)])


def advancing(clock: Clock) -> Clock:
    """A clock that starts at the time set by `--now` and then advances."""
    if clock is system_clock:
        return clock
    began = time.monotonic()
    return lambda: clock() + int(time.monotonic() - began)
