import pytest

from spielleiter.table.mail import compose
from spielleiter.table.model.account import PASSWORD_VARIABLE, set_account
from spielleiter.table.model.store import open_store
from tests.table.servers import PASSWORD, Mailbox, Post, account_for, running_dovecot
from tests.table.shell import Shell
from tests.table.support import START, Desk


@pytest.fixture
def empty_desk(private_home):
    with open_store() as store:
        # No test cuts the power, and waiting for the disk would take most of their time.
        store.execute("PRAGMA synchronous = OFF")
        yield Desk(store)


@pytest.fixture
def desk(empty_desk):
    return empty_desk.open()


@pytest.fixture
def table(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell(capsys)


@pytest.fixture(scope="session")
def dovecot():
    with running_dovecot() as server:
        yield server


@pytest.fixture
def post(dovecot):
    with Post(dovecot.certificate) as server:
        yield server


@pytest.fixture
def blank_pictures(monkeypatch):
    """Painting a map takes longer than all else in a round."""
    monkeypatch.setattr(compose, "_png", lambda svg: b"picture")


@pytest.fixture
def mailbox(dovecot, post, empty_desk, monkeypatch):
    """The desk's mail account."""
    box = Mailbox(dovecot)
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    set_account(empty_desk.store, account_for(dovecot, box, post), START)
    yield box
    box.client.logout()
