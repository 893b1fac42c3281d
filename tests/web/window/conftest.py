import pytest

from spielleiter.match.game_loop import NO_CLOCK
from spielleiter.web.window.app import window_app
from spielleiter.web.window.options import GameOptions, GameRequest
from spielleiter.web.window.saved_games import SavedGames
from spielleiter.web.window.session import WindowSession
from tests.web.viewer.scenes import open_at
from tests.web.window.support import HeldBot


@pytest.fixture
def games(tmp_path):
    """The folder of saved games."""
    return tmp_path / "games"


@pytest.fixture
def held(tmp_path):
    return HeldBot(tmp_path)


@pytest.fixture
def new_window(games):
    """The application for these BOT arguments, on a small map."""
    sessions = []

    def make(*bots, profile="kobaltmeer", **changes):
        options = GameOptions(NO_CLOCK)
        request = GameRequest(profile, 16, 1, [options.add_bot(bot) for bot in bots], changes)
        sessions.append(WindowSession(options, request, SavedGames(games), lambda path: None))
        return window_app(sessions[-1])

    yield make
    for session in sessions:
        session.close()


@pytest.fixture
def window(new_window, served, new_page):
    def open_window(*bots, locale="en-GB", phone=False, **rules):
        screen = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True} if phone else {}
        return open_at(new_page(locale=locale, **screen), served(new_window(*bots, **rules)))

    return open_window
