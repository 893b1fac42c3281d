import threading

import pytest
from playwright.sync_api import sync_playwright

from spielleiter.web.server import address_of, listen, new_server
from tests.support import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens pages with Playwright's context options. A console error fails the test unless `page.provoked` names it."""
    pages = []

    def open_page(**options):
        page = browser.new_context(
            **{"locale": "en-GB", "viewport": {"width": 1366, "height": 768}, **options}
        ).new_page()
        page.errors, page.provoked = [], []
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    # Judged only now, because the browser reports an error some time after its cause.
    assert [error for page in pages for error in page.errors if not any(part in error for part in page.provoked)] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def served():
    """Serves an application on a free loopback port and gives its address."""
    running = []

    def start(app):
        listener, server = listen(), new_server(app)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        address = address_of(listener)
        thread.start()
        running.append((server, thread))
        return address

    yield start
    for server, thread in running:
        server.should_exit = True
        thread.join()
