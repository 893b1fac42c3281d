"""Bots that think for long, or for ever."""

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from tests.match.support import is_running
from tests.support import wait_until
from tests.web.viewer.scenes import open_at, rests_at
from tests.web.window.support import at_rest, click, game_id, saved_in, shows_another_game, step_to


def at_top_speed(page):
    page.get_by_label("Speed").select_option("120")
    click(page, "Play")


def ten_steps(page):
    page.keyboard.press("Shift+ArrowRight")


def held_arrow(page):
    for _ in range(10):
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")


@pytest.mark.parametrize(
    ("go", "stop", "shown"),
    [
        (at_top_speed, lambda page: click(page, "Pause"), 0),
        (ten_steps, lambda page: click(page, "Pause"), 0),
        (ten_steps, lambda page: page.keyboard.press("ArrowLeft"), 0),
        (held_arrow, lambda page: None, 1),
    ],
)
def test_a_pause_lets_only_the_round_under_way_finish(window, held, monkeypatch, go, stop, shown):
    monkeypatch.setattr("spielleiter.web.window.live._REQUEST_SECONDS", 0)  # As for any slow bot.
    page = window(held.argument, "idle")
    go(page)
    held.is_asked(1)
    stop(page)
    held.answer(*range(1, 60))
    assert at_rest(page) == 1
    rests_at(page, shown)
    assert len(held.asked) == 1


def test_a_hung_bot_blocks_neither_reloading_nor_saving_nor_a_rule_change(window, games, held):
    page = window(held.argument, "idle")
    held.answer(1)
    step_to(page, 1)
    page.keyboard.press("ArrowRight")
    held.is_asked(2)
    game = game_id(open_at(page, page.url))
    page.keyboard.press("ArrowRight")
    page.get_by_role("tab", name="Games").click()
    click(page, "Save this game now")
    expect(page.locator(".saved li")).to_contain_text("1 round")
    expect(page.locator(".long-wait")).to_be_visible()

    page.get_by_role("tab", name="Rules / Profile").click()
    page.locator("[name=inspiration]").check()
    shows_another_game(page, game)
    held.has_ended()
    step_to(page, 1)
    expect(page.locator(".long-wait")).to_be_hidden()
    expect(page.locator(".toast.error")).to_have_count(0)
    [replay] = saved_in(games)
    assert [recorded.events for recorded in replay.rounds] == [[]]


@pytest.mark.parametrize("manifest", ['command = "{}"', 'command = "true"\nbuild = "{}"'])
def test_a_bot_that_hangs_at_its_start_or_in_its_build_can_be_replaced_and_ends(new_window, tmp_path, manifest):
    child, folder = tmp_path / "child", tmp_path / "mute"
    folder.mkdir()
    (folder / "bot.toml").write_text(manifest.format(f"sleep 600 & echo $! > {child}; wait"))
    client = TestClient(new_window(str(folder), "idle"), "http://localhost")
    wait_until(lambda: child.exists() and child.read_text())
    reply = client.post("/api/start", json={"profile": "classic", "size": 16, "seed": 1, "seats": ["idle"]})
    assert reply.json()["film"]["players"] == ["idle"]
    wait_until(lambda: not is_running(int(child.read_text())))
