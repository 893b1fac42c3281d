"""Validates the ranges of declared parameters."""

import math
from collections.abc import Mapping

from spielleiter.core.bots import Parameter
from spielleiter.core.errors import quoted
from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import BadBot


def check_ranges(declared: Mapping[str, Parameter], where: str) -> None:
    for name, parameter in declared.items():
        low, default, high = numbers = parameter.low, parameter.default, parameter.high
        finite = all(isinstance(number, int | float) for number in numbers) and math.isfinite(high - low)
        if not (isinstance(name, str) and finite and low <= default <= high):
            values = {"name": quoted(name), "low": quoted(low), "default": quoted(default), "high": quoted(high)}
            raise BadBot.of(messages.BAD_RANGE, file=where, **values)
