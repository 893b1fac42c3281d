"""Helpers for tests of every package."""

import gzip
import importlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import msgspec
import pytest

from spielleiter.core.referee.requests import answer

ROOT = Path(__file__).resolve().parent.parent
SPIELLEITER = [sys.executable, "-P", "-m", "spielleiter"]


def shared(name):
    """A path in the reference material beside the checkout; skips the test where it is absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"the reference material ../shared/{name} is absent")
    return path


def program(name):
    """A system program's path; where it is missing, the test skips on a user's machine and fails in CI."""
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the program {name} is not installed")
    return path


def library(name, extra):
    """A package that `./start.sh test` does not install; without it, the test skips except in CI."""
    return (
        importlib.import_module(name) if os.environ.get("CI") else pytest.importorskip(name, reason=f"needs [{extra}]")
    )


def spielleiter(*arguments, **options):
    """Run the command as a user would."""
    command = [*SPIELLEITER, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)


def wait_until(condition, seconds=240):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return found


def resolve(**request):
    """The reply to one request, as JSON gives it back."""
    return msgspec.json.decode(msgspec.json.encode(answer(json.dumps(request).encode())))


def load_cases(name):
    path = shared(f"cases/{name}")
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.strip()]


def assert_cases_hold(*names):
    """Run the reference checker on some of its case files."""
    files = [shared(f"cases/{name}") for name in names]
    command = [sys.executable, shared("check"), "--command", shlex.join([*SPIELLEITER, "resolve"]), *files]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
