from typing import NamedTuple

import pytest

from spielleiter.cli.main import run


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capfd, tmp_path, monkeypatch):
    """Runs a command line inside this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        return Outcome(status, out, "".join(line for line in err.splitlines(True) if "compiling" not in line))

    return command
