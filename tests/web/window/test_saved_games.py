"""Looking at a saved game changes nothing, and playing it on makes a new one."""

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from spielleiter.core.replay import save_replay
from spielleiter.lumen.game import GAME
from tests.web.viewer.scenes import played, rests_at
from tests.web.window.support import click, data_in, end_round, game_id, saved_in, shows_another_game


@pytest.fixture
def saved(window, games):
    """A window in which a person has played two rounds, saved them, and played a third."""
    page = window("human", "miner", turns=4, hold=77)
    end_round(page, 1)
    end_round(page, 2)
    page.get_by_role("tab", name="Games").click()
    click(page, "Save this game now")
    page.get_by_role("link", name="2 rounds").wait_for()
    end_round(page, 3)
    [path] = games.iterdir()
    return page, path, path.read_bytes()


def test_looking_at_a_saved_game_sends_nothing(saved):
    page, path, content = saved
    with page.expect_popup() as opened:
        page.get_by_role("link", name="2 rounds").click()
    viewer, requests = opened.value, []
    viewer.wait_for_function("() => window.viewer")
    viewer.on("request", lambda request: requests.append(request.url))
    for key in ("End", "Enter", "b", "ArrowRight", "Space"):
        viewer.keyboard.press(key)
    rests_at(viewer, 2)
    assert [url for url in requests if url.startswith("http")] == []
    assert (viewer.get_by_role("button", name="End round").count(), path.read_bytes()) == (0, content)
    end_round(page, 4)  # Enter does not open the link again.


def test_playing_on_makes_a_new_game_and_leaves_the_saved_one(saved, games):
    page, path, content = saved
    game = game_id(page)
    click(page, "Play on")
    click(page, "Save it and go ahead")
    shows_another_game(page, game)
    expect(page.locator(".toast").last).to_contain_text(f"A new game goes on from {path.name}")
    rests_at(page, 2)
    page.keyboard.press("ArrowUp")
    end_round(page, 3)
    end_round(page, 4)
    first, ended, new = saved_in(games)
    assert (path.read_bytes(), len(ended.rounds), new.finished) == (content, 3, True)
    assert (new.rounds[:2], new.rules, new.players) == (first.rounds, first.rules, first.players)
    assert new.rounds[2].orders["0"] == {"ships": {"0": "N"}}


def resume(client, **asked):
    game = data_in(client.get("/").text)["film"]["id"]
    return client.post("/api/resume", json={"game": game, "seen": 0, **asked})


def test_a_game_of_another_day_brings_its_settings_and_an_external_bot_joins_in(new_window, games, held):
    held.answer(1, 2, 3)
    save_replay(played(GAME, ["miner", held.argument], 24, 2, "classic", hold=5), games / "old.json")
    client = TestClient(new_window(held.argument), "http://localhost")
    reply = resume(client, name="old.json").json()
    wish = {"profile": "classic", "size": 24, "seed": 1, "seats": ["miner", "held"], "changes": {"hold": 5}}
    assert reply["form"]["wish"] == wish
    [frame] = client.post("/api/play", json={"game": reply["film"]["id"], "seen": 2}).json()["frames"]
    assert ("expelled" in frame, [turn for turn, _ in held.asked]) == (False, [1, 2, 3])


@pytest.mark.parametrize(
    ("bots", "turns", "asked", "cause"),
    [
        (["idle"], 2, {}, "the game is over"),
        (["idle"], 9, {"round": 3}, "only 2 rounds"),
        (["gone=idle"], 9, {}, "'gone' played in this game"),
        (["idle"], 9, {"name": "../old.json"}, "no saved game"),
    ],
)
def test_what_cannot_be_played_on_is_refused(new_window, games, bots, turns, asked, cause):
    save_replay(played(GAME, bots, 16, 2, turns=turns), games / "old.json")
    reply = resume(TestClient(new_window("idle"), "http://localhost"), **{"name": "old.json", **asked})
    assert (reply.status_code, cause in reply.text) == (400, True)


def test_a_saved_game_that_was_deleted_is_written_again(new_window, games):
    client = TestClient(new_window("idle"), "http://localhost")
    client.post("/api/play", json={"game": data_in(client.get("/").text)["film"]["id"], "seen": 0})
    (games / client.post("/api/save").json()["saved"]).unlink()
    assert (games / client.post("/api/save").json()["saved"]).exists()
