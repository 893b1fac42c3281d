import pytest

from spielleiter.table.mail import compose
from spielleiter.table.model.account import PASSWORD_VARIABLE, set_account
from spielleiter.table.model.store import open_store
from tests.table.servers import PASSWORD, Mailbox, SmtpServer, account_for, running_dovecot
from tests.table.support import START, TableDriver


@pytest.fixture
def empty_driver(private_home):
    with open_store() as store:
        # No test cuts the power, and waiting for the disk would take most of their time.
        store.execute("PRAGMA synchronous = OFF")
        yield TableDriver(store)


@pytest.fixture
def driver(empty_driver):
    return empty_driver.open()


@pytest.fixture(scope="session")
def dovecot():
    with running_dovecot() as server:
        yield server


@pytest.fixture
def smtp(dovecot):
    with SmtpServer(dovecot.certificate) as server:
        yield server


@pytest.fixture
def blank_pictures(monkeypatch):
    """Painting a map takes longer than all else in a round."""
    monkeypatch.setattr(compose, "_png", lambda svg: b"picture")


@pytest.fixture
def mailbox(dovecot, smtp, empty_driver, monkeypatch):
    """The driver's mail account."""
    box = Mailbox(dovecot)
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    set_account(empty_driver.store, account_for(dovecot, box, smtp), START)
    yield box
    box.client.logout()
