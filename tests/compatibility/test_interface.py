"""Programs that were written against a release keep working. `interface.py` records each release."""

import json
import re
from importlib import import_module

import pytest

from tests.compatibility import interface
from tests.support import ROOT, shared

RELEASES = [json.loads(path.read_text("utf-8")) for path in sorted(interface.FIXTURES.glob("interface-*.json"))]


def broken_calls(old, new):
    """Why some call that the `old` arguments took fails with the `new` ones."""

    def positional(words):
        end = next((index for index, word in enumerate(words) if word.startswith("*")), len(words))
        return [word.rstrip("=") for word in words[:end] if word != "/"]

    before, after = positional(old), positional(new)
    if after[: len(before)] != before:
        yield f"the positional arguments {before} became {after}"
    yield from (f"{word} is gone" for word in old if word not in ("/", "*") and not {word, f"{word}="} & set(new))
    yield from (
        f"{word} is now required" for word in new if word[-1] != "=" and word[0] not in "*/" and word not in old
    )


def broken_uses(old, new):
    if old.get("arguments") is not None:
        yield from broken_calls(old["arguments"], new.get("arguments") or [])
    for member, arguments in old.get("members", {}).items():
        if member not in new["members"]:
            yield f".{member} is gone"
        elif arguments is not None:
            yield from (f".{member}: {why}" for why in broken_calls(arguments, new["members"][member] or []))
    yield from (
        f"subclasses must now define {name}" for name in {*new.get("abstract", ())} - {*old.get("abstract", ())}
    )


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        (["a", "b="], ["a=", "b=", "c=", "*", "d="], False),
        (["*", "a="], ["a="], False),
        (["a", "b="], ["b=", "a="], True),
        (["a="], ["a"], True),
        (["a"], ["a", "b"], True),
        (["a"], ["*", "a"], True),
        (["*", "a="], ["*", "b="], True),
        (["**rules"], [], True),
    ],
)
def test_a_broken_call_is_noticed(old, new, breaks):
    assert bool(list(broken_calls(old, new))) == breaks


@pytest.mark.parametrize("release", RELEASES)
def test_released_names_keep_their_members_and_arguments(release):
    today = interface.names()
    assert sorted(release["names"].keys() - today.keys()) == []
    assert [f"{name}: {why}" for name, old in release["names"].items() for why in broken_uses(old, today[name])] == []


@pytest.mark.parametrize("release", RELEASES)
def test_released_commands_keep_their_flags_and_arguments(release):
    today = interface.commands()
    for name, old in release["commands"].items():
        new = today[name]
        assert set(old["flags"]) <= set(new["flags"]) and set(new["required"]) <= set(old["required"]), name
        assert new["arguments"][0] <= old["arguments"][0] and new["arguments"][1] >= old["arguments"][1], name


@pytest.mark.parametrize("release", RELEASES)
def test_released_routes_are_still_served(release):
    assert sorted(set(release["routes"]) - set(interface.routes())) == []


def test_the_first_release_holds_every_name_of_the_reference_list():
    lines = [line.split(":") for line in shared("released-names.txt").read_text("utf-8").splitlines() if line[0] != "#"]
    recorded = {name for release in RELEASES for name in release["names"]}
    assert {f"{module}:{name}" for module, names in lines for name in names.split()} <= recorded


def test_the_manual_lists_every_public_name():
    sections = re.split(r"^#+ ", (ROOT / "docs/python-api.md").read_text("utf-8"), flags=re.MULTILINE)
    for module in interface.PUBLIC_MODULES:
        text = "".join(section for section in sections if section.startswith(f"`{module}`"))
        assert [name for name in import_module(module).__all__ if not re.search(rf"`{name}\b", text)] == [], module
