"""`bot.toml`: how the bot in a folder is built and started, and which numbers in its command may be tuned."""

import json
import re
import shlex
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict, fields

from spielleiter.core.bots import Parameter, parameter_values
from spielleiter.core.codec import Json
from spielleiter.core.errors import Refused, printable, quoted
from spielleiter.core.support.files import read_text
from spielleiter.core.text import Text
from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import BadBot
from spielleiter.match.sources.ranges import check_ranges

MANIFEST = "bot.toml"
# Names the interpreter that Spielleiter runs on, in every bot's environment.
PYTHON_VARIABLE = "SPIELLEITER_PYTHON"
_MAX_COMMAND_BYTES = 65536
# `${name}` is the shell's.
_PLACEHOLDER = re.compile(r"(?<!\$)\{([\w.-]+)\}")

# By how the parser's message begins.
_TOML_ADVICE = {("Unescaped", "Invalid hex"): messages.TOML_BACKSLASH, ("Cannot", "Duplicate"): messages.TOML_TWICE}

S = TypeVar("S", bound=Struct)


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


def read_manifest(folder: Path, *, with_path: bool = True) -> Manifest:
    """Raises `BadBot`, which names the file `with_path` or without."""
    path = folder / MANIFEST
    shown = str(path) if with_path else MANIFEST
    file = _converted(_parsed(path, shown), _ManifestFile, shown)
    command, build = _shell_command(file.command), _shell_command(file.build or "")
    if not command:
        raise _fault(shown, messages.EMPTY_COMMAND)
    if "\0" in "".join([command, build, *file.needs]) or len((command + build).encode()) > _MAX_COMMAND_BYTES:
        raise _fault(shown, messages.BAD_COMMAND)
    ranges = {}
    for name, given in file.parameters.items():
        place = messages.PARAMETER.format(file=shown, name=printable(name[:60]))
        if not isinstance(given, dict):
            raise _fault(place, messages.NOT_A_RANGE)
        ranges[name] = _converted(given, Range, place)
    check_ranges(ranges, shown)
    for name, declared in ranges.items():
        if name not in _PLACEHOLDER.findall(command):
            raise _fault(shown, messages.NO_PLACEHOLDER, name=printable(name[:60]))
        if declared.whole and (declared.low % 1 or declared.high % 1):
            raise _fault(shown, messages.NOT_WHOLE, name=name[:60])
    return Manifest(command, file.name, ranges, build or None, file.needs)


def _fault(place: str | Text, fault: Text, /, **values: object) -> BadBot:
    return BadBot.of(messages.IN_FILE, file=place, fault=fault.format(**values))


def _parsed(path: Path, shown: str) -> dict[str, Json]:
    try:
        text = read_text(path)
    except Refused:
        raise BadBot.of(messages.MANIFEST_NOT_TEXT, file=shown) from None
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"line (\d+), column (\d+)\)$", cause := str(error))
        place = messages.AT_LINE.format(line=found[1], column=found[2]) if found else messages.AT_THE_END
        advice = next((text for start, text in _TOML_ADVICE.items() if cause.startswith(start)), messages.TOML_LINES)
        raise BadBot.of(messages.NOT_TOML, file=shown, place=place, advice=advice) from None


def _converted(given: Mapping[str, Json], kind: type[S], place: str | Text) -> S:
    """Field by field, since msgspec words its errors in English only."""
    declared = {field.name: field for field in fields(kind)}
    for name, value in given.items():
        if name not in declared:
            raise _fault(place, messages.UNKNOWN_FIELD, name=quoted(name), valid=", ".join(declared))
        try:
            convert(value, declared[name].type)
        except ValidationError:
            wanted = messages.FIELD_KINDS[name]
            raise _fault(place, messages.WRONG_KIND, name=name, kind=wanted, value=quoted(value)) from None
    for name, field in declared.items():
        if field.required and name not in given:
            raise _fault(place, messages.MISSING_FIELD, name=name, kind=messages.FIELD_KINDS[name])
    return convert(given, kind)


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
