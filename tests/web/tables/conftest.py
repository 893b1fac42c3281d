import pytest
from starlette.testclient import TestClient

from spielleiter.table.model.account import master_token
from spielleiter.web.tables.app import create_app
from tests.table.conftest import blank_pictures, dovecot, driver, empty_driver, smtp

__all__ = ["blank_pictures", "dovecot", "driver", "empty_driver", "smtp"]


@pytest.fixture
def app(empty_driver):
    """On the driver's clock, and without a timer."""
    return create_app(lambda: empty_driver.now)


@pytest.fixture
def client(app):
    return TestClient(app, "http://127.0.0.1")


@pytest.fixture
def gm(empty_driver):
    """The path of the game master's first page."""
    return f"/gm/{master_token(empty_driver.store)}/"


@pytest.fixture
def site(app, served):
    return served(app).rstrip("/")


@pytest.fixture
def new_page(new_page):
    def patient_page(**options):
        page = new_page(**options)
        page.set_default_timeout(120_000)
        return page

    return patient_page
