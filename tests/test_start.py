import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import pytest

from tests.support import ROOT

# Stands in for the project, so that setting up needs no network. While the file `interrupt` exists, it acts as Ctrl-C.
BACKEND = """
import os, signal, zipfile
def build_editable(folder, *ignored, **more):
    if os.path.exists("interrupt"):
        os.killpg(0, signal.SIGINT)
    name = "spielleiter-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        code = "import os, sys; words = os.environ['SPIELLEITER_PROGRAM'], *sys.argv[1:]; "
        wheel.writestr("spielleiter.py", code + "print(os.getcwd(), *words, sep='|')")
        metadata = "Metadata-Version: 2.1\\nName: spielleiter\\nVersion: 1\\n" + open("requirements").read()
        wheel.writestr("spielleiter-1.dist-info/METADATA", metadata)
        wheel.writestr("spielleiter-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("spielleiter-1.dist-info/RECORD", "")
    return name
"""


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "a checkout"
    (root / "src").mkdir(parents=True)
    (root / "scripts").mkdir()
    for name in ("start.sh", "scripts/set_up.py"):
        shutil.copy(ROOT / name, root / name)
    (root / "constraints.txt").touch()
    (root / "requirements").touch()
    (root / "backend.py").write_text(BACKEND)
    (root / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    return root


def test_set_up_recovers_from_ctrl_c_happens_once_and_keeps_the_callers_folder(checkout, tmp_path):
    (tmp_path / "link").symlink_to(checkout / "start.sh")

    def start():
        environment = os.environ | {"PYTHON": sys.executable, "PIP_NO_INDEX": "1"}
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        return subprocess.run(["./link", "play", "my bot.py"], start_new_session=True, **options)

    (checkout / "interrupt").touch()
    assert start().returncode != 0
    (checkout / "interrupt").unlink()
    first, second = start(), start()
    assert first.stdout == second.stdout == f"{tmp_path.resolve()}|./link|play|my bot.py\n"
    assert "creating the environment" in first.stderr
    assert second.stderr == ""


@pytest.fixture
def machine(checkout, tmp_path):
    """A PATH without any Python, and a project that needs `compiled`, pinned to version 2."""
    (checkout / "requirements").write_text("Requires-Dist: compiled>=1\n")
    (checkout / "constraints.txt").write_text("compiled==2\n")
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("cat", "cksum", "dirname"):
        (programs / name).symlink_to(shutil.which(name))
    return programs


def add_python(programs, name, wheels):
    """A Python whose pip finds `compiled` as wheels of these versions, and as a source that cannot be built."""
    index = programs.parent / name
    index.mkdir()
    (index / "compiled-2.tar.gz").touch()
    for version in wheels:
        with zipfile.ZipFile(index / f"compiled-{version}-py3-none-any.whl", "w") as wheel:
            folder = f"compiled-{version}.dist-info"
            wheel.writestr(f"{folder}/METADATA", f"Metadata-Version: 2.1\nName: compiled\nVersion: {version}\n")
            wheel.writestr(f"{folder}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{folder}/RECORD", "")
    (programs / name).write_text(
        f'#!/bin/sh\n"{sys.executable}" "$@" || exit\n'
        f'[ "$2" != venv ] || printf "[install]\\nno-index = yes\\nfind-links = {index}\\n" > "$3/pip.conf"\n'
    )
    (programs / name).chmod(0o755)


def start_on(programs, checkout, *arguments, **variables):
    environment = {"PATH": str(programs), "HOME": str(programs.parent), **variables}
    return subprocess.run([checkout / "start.sh", *arguments], env=environment, capture_output=True, text=True)


def installed(checkout):
    return [path.stem for path in checkout.glob(".venv/lib/*/site-packages/compiled-*.dist-info")]


def test_a_python_with_wheels_of_the_pins_is_preferred(checkout, machine):
    add_python(machine, "python3", wheels=[3])
    add_python(machine, "python3.12", wheels=[2, 3])
    done = start_on(machine, checkout)
    assert done.returncode == 0, done.stderr
    assert installed(checkout) == ["compiled-2"]


def test_other_wheels_stand_in_for_the_pins_and_survive_a_part_that_has_none(checkout, machine):
    add_python(machine, "python3", wheels=[1])
    (checkout / "requirements").write_text(
        "Requires-Dist: compiled>=1\nProvides-Extra: test\nRequires-Dist: absent; extra == 'test'\n"
    )
    done = start_on(machine, checkout)
    assert done.returncode == 0, done.stderr
    assert installed(checkout) == ["compiled-1"]

    done = start_on(machine, checkout, "test")
    assert done.returncode == 1
    assert all(words in done.stderr for words in ("has no wheel", "absent", "PYTHON=")), done.stderr
    assert "creating the environment" not in done.stderr
    assert start_on(machine, checkout).stderr == ""


def test_a_failed_connection_is_not_taken_for_missing_wheels(checkout, machine):
    add_python(machine, "python3", wheels=[1])
    done = start_on(machine, checkout, PIP_FIND_LINKS="http://127.0.0.1:1/", PIP_RETRIES="1")
    assert done.returncode == 1
    assert "set-up failed" in done.stderr
    assert "have wheels" not in done.stderr


def test_a_named_python_that_is_unusable_is_not_replaced(checkout, machine):
    add_python(machine, "python3", wheels=[2])
    done = start_on(machine, checkout, PYTHON="/no such/python")
    assert done.returncode == 1
    assert "PYTHON=/no such/python" in done.stderr


def test_every_imported_package_is_declared_with_a_lower_bound():
    def plain(name):
        return name.lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    requirements = [*project["dependencies"], *extras["rl"], *extras["sb3"], *extras["cluster"]]
    declared = {plain(found[1]) for line in requirements if (found := re.match(r"([\w-]+)>=", line))}
    modules = set()
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                modules.add(node.module.partition(".")[0])
    modules -= {*sys.stdlib_module_names, "spielleiter"}
    providers = packages_distributions()
    assert "numba" in modules
    assert [name for name in sorted(modules) if declared.isdisjoint(map(plain, providers.get(name, [name])))] == []
