import pytest

from spielleiter.core.replay import save_replay
from spielleiter.web.viewer import replay_page
from tests.web.viewer.scenes import open_at, scripted_replay


@pytest.fixture(scope="session")
def scripted_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("scripted") / "scripted.json"
    save_replay(scripted_replay(), path)
    return path


@pytest.fixture(scope="session")
def scripted_address(scripted_file):
    path = scripted_file.with_suffix(".html")
    path.write_text(replay_page(scripted_file), encoding="utf-8")
    return path.as_uri()


@pytest.fixture
def viewer(page, scripted_address):
    return open_at(page, scripted_address)


@pytest.fixture
def shown(tmp_path, new_page):
    """Opens a page's HTML from a file."""

    def show(html, **options):
        path = tmp_path / "page.html"
        path.write_text(html, encoding="utf-8")
        return open_at(new_page(**options), path.as_uri())

    return show
