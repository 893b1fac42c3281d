import pytest

from tests.cli.table.shell import TableCommands
from tests.table.conftest import blank_pictures, dovecot, smtp

__all__ = ["blank_pictures", "dovecot", "smtp"]


@pytest.fixture
def table(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return TableCommands(capsys)
