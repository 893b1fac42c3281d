"""`bot.toml`: how the bot in a folder is built and started, and which numbers in its command may be tuned."""

import json
import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from spielleiter.core.bots import Parameter, parameter_values
from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import Refused
from spielleiter.core.support.files import read_toml
from spielleiter.match.sources.ranges import check_ranges

MANIFEST = "bot.toml"
# Names the interpreter that Spielleiter runs on, in every bot's environment.
PYTHON_VARIABLE = "SPIELLEITER_PYTHON"
_MAX_COMMAND_BYTES = 65536
# `${name}` is the shell's.
_PLACEHOLDER = re.compile(r"(?<!\$)\{([\w.-]+)\}")


class Range(Parameter, frozen=True, forbid_unknown_fields=True):
    # The command gets the value rounded.
    whole: bool = False


class Manifest(Struct, frozen=True):
    command: str
    name: str | None = None
    ranges: dict[str, Range] = {}
    build: str | None = None
    # Programs that must be installed.
    needs: tuple[str, ...] = ()


class _ManifestFile(Struct, forbid_unknown_fields=True):
    command: str | list[str]
    build: str | list[str] | None = None
    needs: tuple[str, ...] = ()
    name: str | None = None
    parameters: dict[str, Json] = {}


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    file = convert(read_toml(path), _ManifestFile, str(path))
    command, build = _shell_command(file.command), _shell_command(file.build or "")
    if not command:
        raise Refused(f'{path}: the command is empty; it should be a line such as: command = "./MyBot"')
    if "\0" in "".join([command, build, *file.needs]) or len((command + build).encode()) > _MAX_COMMAND_BYTES:
        raise Refused(f"{path}: a command holds a null character or is too long; put it in a script")
    ranges = {name: convert(given, Range, f"{path}: parameter {name}") for name, given in file.parameters.items()}
    check_ranges(ranges, str(path))
    for name, declared in ranges.items():
        if name not in _PLACEHOLDER.findall(command):
            raise Refused(f"{path}: the command must hold {{{name}}} where the value of that parameter goes")
        if declared.whole and (declared.low % 1 or declared.high % 1):
            raise Refused(f"{path}: parameter {name} is whole, so its low and high must be whole numbers")
    return Manifest(command, file.name, ranges, build or None, file.needs)


def _shell_command(given: str | list[str]) -> str:
    return given.strip() if isinstance(given, str) else shlex.join(given)


def manifest_text(manifest: Manifest) -> str:
    """The `bot.toml` of a bot that has been built."""
    lines = [f"command = {_toml(manifest.command)}", f"needs = {_toml(manifest.needs)}"]
    for name, declared in manifest.ranges.items():
        lines.append(f"[parameters.{_toml(name)}]")
        lines += [f"{field} = {_toml(value)}" for field, value in asdict(declared).items() if value is not None]
    return "\n".join([*lines, ""])


def _toml(value: object) -> str:
    """TOML writes texts, numbers and lists as JSON does, but for one character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def substitute_parameters(command: str, ranges: Mapping[str, Range], given: Mapping[str, float]) -> str:
    """The command with each parameter's value in place of `{name}`. All other braces stay."""
    values = parameter_values(ranges, given)
    texts = {name: repr(round(value) if ranges[name].whole else value) for name, value in values.items()}
    return _PLACEHOLDER.sub(lambda found: texts.get(found[1], found[0]).removesuffix(".0"), command)
