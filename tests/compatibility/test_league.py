"""A tournament's folder, an arena and a checkpoint, as release 0.1.0 wrote them, still open and play on."""

import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from spielleiter.league.training.checkpoint import load_checkpoint
from spielleiter.web.arena.app import arena_app
from tests.league.support import QUICK, answer, command, refusal
from tests.support import ROOT

TOURNAMENT = ["tournament", "miner", "random", "quitter.py", "--dir", "tournament", "--replays", "1", *QUICK]


@pytest.fixture(autouse=True)
def unpacked(tmp_path, monkeypatch):
    with tarfile.open(ROOT / "tests/fixtures/league-0.1.0.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)


def test_the_tournament_gives_its_standings_and_can_be_extended():
    then = json.loads(Path("tournament/results.json").read_text())
    now = answer(*TOURNAMENT, "--games", "6")["standings"]
    assert [{key: one[key] for key in then["standings"][0]} for one in now] == then["standings"]
    assert command("verify", *Path("tournament/replays").glob("*.json.gz")).status == 0
    assert 'href="replays/1.html"' in Path("tournament/report.html").read_text()
    assert answer(*TOURNAMENT, "--games", "8", "--extend")["games"] == 8


def test_the_arena_gives_its_standings_and_pages_and_plays_on():
    assert answer("arena", "standings", "--dir", "arena") == json.loads(Path("standings.json").read_text())
    pages = TestClient(arena_app(Path("arena")), base_url="http://localhost")
    assert "out of ideas" in pages.get("/bots/3").text
    kept = next(Path("arena/replays").iterdir()).name.removesuffix(".json.gz")
    assert pages.get(f"/games/{kept}/replay").status_code == 200
    assert answer("arena", "run", "--games", "1", "--dir", "arena")["games"] == 9


def test_a_database_of_a_later_release_is_refused():
    with closing(sqlite3.connect("arena/arena.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer release" in refusal("arena", "standings", "--dir", "arena")


def test_a_checkpoint_loads_and_matches_its_checksum():
    checkpoint = load_checkpoint(ROOT / "tests/fixtures/files-0.1.0/miner.json.checkpoint")
    assert checkpoint.generations[0].fitnesses and "the rules" in checkpoint.fixed_settings
