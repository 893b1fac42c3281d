import pytest


@pytest.fixture
def private_builds(tmp_path_factory, monkeypatch):
    """An empty cache for bots and their builds. The engine's compiled code stays in the usual one."""
    cache = tmp_path_factory.mktemp("cache")
    for module in ("build", "sources.unpacking"):
        monkeypatch.setattr(f"spielleiter.match.{module}.cache_folder", lambda: cache)
    return cache
