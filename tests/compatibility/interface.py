"""Describes what programs can rely on: Python names, commands with their flags, and routes.

`python -m tests.compatibility.interface` writes the description of this release to `tests/fixtures/`.
"""

import ast
import enum
import inspect
import json
import tarfile
import tempfile
import textwrap
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from unittest.mock import Mock

import typer

from spielleiter.cli.main import build_app
from spielleiter.core.registry import game_names
from spielleiter.web.arena.app import arena_app
from spielleiter.web.tables.app import create_app
from spielleiter.web.viewer.serving import page_app
from spielleiter.web.window.app import window_app
from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
_CORE = "bots codec conditions errors events game pictures postal profiles settings text"
PUBLIC_MODULES = [
    *(f"spielleiter.core.{name}" for name in _CORE.split()),
    "spielleiter.core.support.svg",
    "spielleiter.core.support.templates",
    "spielleiter.diplomacy",
    "spielleiter.diplomacy.compiled",
    "spielleiter.diplomacy.drawing",
    "spielleiter.diplomacy.learning",
    "spielleiter.lumen",
    "spielleiter.lumen.api",
    "spielleiter.lumen.learning",
    "spielleiter.web.viewer",
]
_MARKS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}


def arguments(function):
    """Such as `["size", "seed=", "*", "copy=", "**rules"]`: `=` marks a default, `/` and `*` are as in Python."""
    written, parameters = [], list(inspect.signature(function).parameters.values())
    for before, parameter in zip([None, *parameters], parameters, strict=False):
        if before and before.kind == parameter.POSITIONAL_ONLY != parameter.kind:
            written.append("/")
        if parameter.kind == parameter.KEYWORD_ONLY and not any(word.startswith("*") for word in written):
            written.append("*")
        written.append(_MARKS.get(parameter.kind, "") + parameter.name + "=" * (parameter.default != parameter.empty))
    return written


def _is_ours(value):
    return str(getattr(value, "__module__", "")).startswith("spielleiter")


def _members(kind):
    """The public members that our own classes declare or assign, each with its arguments if it is a method."""
    members = {}
    for base in filter(_is_ours, reversed(kind.__mro__)):
        declared = [*vars(base), *inspect.get_annotations(base), *_assigned(base)]
        for name in (name for name in declared if not name.startswith("_")):
            value = getattr(kind, name, None)
            members[name] = arguments(value) if inspect.isroutine(value) and _is_ours(value) else None
    return dict(sorted(members.items()))


def _assigned(kind):
    tree = ast.parse(textwrap.dedent(inspect.getsource(kind)))
    return [
        node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
    ]


def describe(value):
    if inspect.isclass(value) and _is_ours(value):
        own_constructor = not issubclass(value, enum.Enum | Exception | dict) or _is_ours(value.__init__)
        return {
            "arguments": arguments(value) if own_constructor else None,
            "members": _members(value),
            "abstract": sorted(getattr(value, "__abstractmethods__", ())),
        }
    return {"arguments": arguments(value)} if inspect.isroutine(value) else {}


def names():
    modules = {name: import_module(name) for name in PUBLIC_MODULES}
    return {
        f"{name}:{member}": describe(getattr(module, member))
        for name, module in modules.items()
        for member in module.__all__
    }


def commands():
    """For each command its flags, under any game, and how many arguments it takes at least and at most."""
    found = {}

    def visit(path, command):
        options = [option for option in command.params if option.param_type_name == "option"]
        places = [argument for argument in command.params if argument.param_type_name == "argument"]
        entry = found.setdefault(" ".join(path), {"flags": [], "required": []})
        flags = [flag for option in options for flag in (*option.opts, *option.secondary_opts)]
        entry["flags"] = sorted({*entry["flags"], *flags})
        entry["required"] = sorted(option.opts[0] for option in options if option.required)
        most = sum(99 if place.nargs < 0 else 1 for place in places)
        entry["arguments"] = [sum(place.required for place in places), min(most, 99)]
        for name, below in getattr(command, "commands", {}).items():
            visit([*path, name], below)

    for game in game_names():
        visit(["spielleiter"], typer.main.get_command(build_app(["--game", game])))
    return dict(sorted(found.items()))


def routes():
    with tempfile.TemporaryDirectory() as folder, tarfile.open(FIXTURES / "league-0.1.0.tar.gz") as archive:
        archive.extractall(folder, filter="data")
        apps = {
            "arena": arena_app(Path(folder, "arena")),
            "tables": create_app(Mock()),
            "viewer": page_app(""),
            "window": window_app(Mock()),
        }
    return sorted(
        f"{name} {method} {route.path}"
        for name, app in apps.items()
        for route in app.routes
        for method in getattr(route, "methods", None) or ["GET"]
    )


if __name__ == "__main__":
    described = {"names": names(), "commands": commands()}
    parts = [
        f'"{part}": {{\n'
        + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        + "\n}"
        for part, entries in described.items()
    ]
    text = "{" + ",\n".join([*parts, f'"routes": {json.dumps(routes(), indent=0)}']) + "}\n"
    (FIXTURES / f"interface-{version('spielleiter')}.json").write_text(text, encoding="utf-8")
