import pytest

from spielleiter.match.match import NO_CLOCK
from spielleiter.web.window.app import window_app
from spielleiter.web.window.choices import Menu, Wish
from spielleiter.web.window.session import Session
from spielleiter.web.window.shelf import Shelf
from tests.web.viewer.scenes import open_at


@pytest.fixture
def games(tmp_path):
    """The folder of saved games."""
    return tmp_path / "games"


@pytest.fixture
def new_window(games):
    """The application for these BOT arguments, on a small map."""
    sessions = []

    def make(*bots, profile="kobaltmeer", **changes):
        menu = Menu(NO_CLOCK)
        wish = Wish(profile, 16, 1, [menu.offer_bot(bot) for bot in bots], changes)
        sessions.append(Session(menu, wish, Shelf(games), lambda path: None))
        return window_app(sessions[-1])

    yield make
    for session in sessions:
        session.close()


@pytest.fixture
def window(new_window, served, new_page):
    def open_window(*bots, locale="en-GB", **rules):
        return open_at(new_page(locale=locale), served(new_window(*bots, **rules)))

    return open_window
