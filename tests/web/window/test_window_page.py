from playwright.sync_api import expect

from spielleiter.core.settings import settings_of
from spielleiter.lumen.rules import Rules
from tests.web.viewer.scenes import GOLD, click_cell, open_at, pixels_of_colour, rests_at, seek
from tests.web.window.support import end_round, own_ships, saved_in, step_to


def test_a_rule_change_saves_the_old_game_and_starts_a_new_one_paused(window, games):
    page = window("miner", "miner", locale="de-DE", turns=2000)
    page.get_by_role("tab", name="Regeln / Profil").click()
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_function("() => viewer.playhead.round >= 3")
    page.locator("[name=inspiration]").check()
    rests_at(page, 0)
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_visible()
    [old] = saved_in(games)
    assert len(old.rounds) >= 3
    assert (old.finished, old.rules["inspiration"]) == (False, False)
    assert page.evaluate("[viewer.replay.last, viewer.replay.rules.find((r) => r.name === 'inspiration').value]") == [
        0,
        True,
    ]


def test_the_form_offers_every_setting_and_each_kind_of_field_takes_effect(window, games):
    page = window("miner", "random", hold=77)
    page.get_by_role("tab", name="Rules / Profile").click()
    names = page.locator("form [name]").evaluate_all("(fields) => fields.map((field) => field.name)")
    assert sorted(names) == sorted(["profile", "size", "fleets", "seed", *settings_of(Rules)])
    expect(page.locator("[name=hold]")).to_have_value("77")
    page.select_option("[name=profile]", "classic")
    expect(page.locator("[name=hold]")).to_have_value("1000")
    expect(page.locator("[name=inspiration]")).to_be_checked()
    page.select_option("[name=size]", "24")
    page.select_option("[name=fleets]", "4")
    page.select_option("[name=seat-3]", "idle")
    for name, value in [("seed", "42"), ("turns", "9999"), ("turns", "2")]:
        page.fill(f"[name={name}]", value)
        page.keyboard.press("Tab")
    expect(page.locator(".counter")).to_have_text("Round0 / 2")
    assert not games.exists()  # No round has been played, so there was nothing to save.

    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".result")).to_be_visible()
    [replay] = saved_in(games)
    assert (replay.profile, replay.seed, len(replay.start["cells"]), replay.finished) == ("classic", 42, 24, True)
    assert list(replay.players.values()) == ["miner", "random", "miner", "idle"]


def test_one_can_step_scrub_back_and_come_back_after_a_reload(window):
    page = window("miner", "miner")
    step_to(page, 5)
    seek(page, 2)
    page.get_by_role("slider").fill("200")
    rests_at(page, 5)
    seek(page, 4)
    step_to(page, 6)
    rests_at(open_at(page, page.url), 6)


def test_the_window_rings_inspired_ships_in_gold(window):
    page = window("idle", "idle", inspiration_ships=1, inspiration_radius=8)
    [ship] = own_ships(page)
    assert pixels_of_colour(page, GOLD, ship["x"], ship["y"]) == 0
    page.get_by_role("tab", name="Rules / Profile").click()
    page.locator("[name=inspiration]").check()
    page.wait_for_function("() => viewer.replay.ships(0)[0].inspired")
    assert pixels_of_colour(page, GOLD, ship["x"], ship["y"]) > 100


def test_a_person_orders_by_keyboard_and_mouse_builds_and_ends_rounds(window, games):
    page = window("human", "idle", turns=5, fuel_divisor=10**6, start_bank=9000)
    [ship] = own_ships(page)
    x, y = ship["x"], ship["y"]
    page.keyboard.press("Space")
    expect(page.locator(".toast")).to_contain_text("It is your turn")
    page.keyboard.press("b")
    expect(page.locator(".warnings")).to_contain_text("Build dropped, the yard is occupied")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".warnings")).to_be_empty()
    end_round(page, 1)
    assert [(ship["x"], ship["y"]) for ship in own_ships(page)] == [(x, y - 1), (x, y)]

    click_cell(page, x, y)
    click_cell(page, x + 1, y + 1)  # A course of two rounds.
    click_cell(page, x, y - 1)
    page.get_by_role("button", name="Relay").click()
    page.get_by_role("button", name="End round").click()
    rests_at(page, 2)
    seek(page, 1)
    expect(page.get_by_role("button", name="End round")).to_be_hidden()
    page.get_by_role("button", name="Back to the game").click()
    for number in (3, 4, 5):
        end_round(page, number)
    [replay] = saved_in(games)
    assert [recorded.orders["0"] for recorded in replay.rounds] == [
        {"ships": {"0": "N"}, "build": True},
        {"ships": {"0": "R", "2": "E"}},
        {"ships": {"2": "S"}},
        {"ships": {"2": "O"}},
        {"ships": {"2": "O"}},
    ]


def test_a_person_is_warned_of_an_order_that_would_expel_them(window):
    page = window("human", "idle", strict_orders=True, turns=3)
    page.keyboard.press("r")
    expect(page.locator(".warnings")).to_contain_text("would expel you")
    end_round(page, 3)
    expect(page.locator(".person-out")).to_contain_text("Expelled in round 1: illegal order")


def test_a_saved_game_is_listed_and_opens_with_a_click(window, games):
    page = window("miner", "random")
    step_to(page, 2)
    page.get_by_role("button", name="New map").click()
    rests_at(page, 0)
    (games / "broken.json").write_text("{")
    page.get_by_role("tab", name="Games").click()
    expect(page.locator(".saved li", has_text="broken.json")).to_contain_text("cut off or not JSON")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Seed 1 · 2 rounds · unfinished").click()
    expect(opened.value.locator(".counter")).to_have_text("Round0 / 2")


def test_a_bot_s_log_and_its_crash_are_shown(window, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "from spielleiter.lumen.api import Turn\n"
        "def play(turn: Turn):\n"
        "    turn.log('thinking in', turn.number)\n"
        "    assert turn.number < 2, 'lost at sea'\n"
    )
    page = window(f"mine={bot}", "idle")
    page.get_by_role("tab", name="Log").click()
    step_to(page, 1)
    expect(page.locator(".log")).to_contain_text("thinking in 1")
    step_to(page, 2)
    expect(page.locator(".fleet").first).to_contain_text("Expelled in round 2: crashed")
    expect(page.locator(".log")).to_contain_text("lost at sea")
