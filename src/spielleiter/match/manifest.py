"""`bot.toml`: how the bot in a folder is started, and which numbers in its command may be tuned."""

import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from spielleiter.core.bots import Parameter, parameter_values
from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import Refused
from spielleiter.core.support.files import read_toml
from spielleiter.match.ranges import check_ranges

MANIFEST = "bot.toml"
# `${name}` is the shell's.
_PLACEHOLDER = re.compile(r"(?<!\$)\{([\w.-]+)\}")


class Range(Parameter, frozen=True, forbid_unknown_fields=True):
    # The command gets the value rounded.
    whole: bool = False


class Manifest(Struct, frozen=True):
    command: str
    name: str | None
    ranges: dict[str, Range]


class _ManifestFile(Struct, forbid_unknown_fields=True):
    command: str | list[str]
    name: str | None = None
    parameters: dict[str, Json] = {}


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise Refused(f'the bot folder {folder} has no {MANIFEST}; it needs a line such as: command = "./MyBot"')
    file = convert(read_toml(path), _ManifestFile, str(path))
    command = file.command if isinstance(file.command, str) else shlex.join(file.command)
    ranges = {name: convert(given, Range, f"{path}: parameter {name}") for name, given in file.parameters.items()}
    check_ranges(ranges, str(path))
    for name, declared in ranges.items():
        if name not in _PLACEHOLDER.findall(command):
            raise Refused(f"{path}: the command must hold {{{name}}} where the value of that parameter goes")
        if declared.whole and (declared.low % 1 or declared.high % 1):
            raise Refused(f"{path}: parameter {name} is whole, so its low and high must be whole numbers")
    return Manifest(command, file.name, ranges)


def substitute_parameters(command: str, ranges: Mapping[str, Range], given: Mapping[str, float]) -> str:
    """The command with each parameter's value in place of `{name}`. All other braces stay."""
    values = parameter_values(ranges, given)
    texts = {name: repr(round(value) if ranges[name].whole else value) for name, value in values.items()}
    return _PLACEHOLDER.sub(lambda found: texts.get(found[1], found[0]).removesuffix(".0"), command)
