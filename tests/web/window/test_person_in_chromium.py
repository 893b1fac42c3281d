"""A person's slips, and their game when they are out."""

import pytest
from playwright.sync_api import expect

from tests.web.viewer.scenes import click_cell, open_at, rests_at
from tests.web.window.support import at_rest, click, end_round, game_id, own_ships, saved_in, shows_another_game

FREE_FUEL = {"fuel_divisor": 10**6}


def orders_saved(page, games):
    page.get_by_role("tab", name="Games").click()
    click(page, "Save this game now")
    expect(page.locator(".saved li")).to_have_count(1)
    return [recorded.orders["0"] for recorded in saved_in(games)[0].rounds]


@pytest.mark.parametrize(("elimination", "why"), [(True, "You are out since round 2"), (False, "nothing to order")])
def test_the_game_goes_on_without_a_person_who_is_out_and_says_why(window, games, elimination, why):
    page = window(
        "human", "idle", "idle", "idle", turns=6, elimination=elimination, spawn_collisions=True, start_bank=500
    )
    end_round(page, 1)
    page.keyboard.press("b")
    end_round(page, 6)
    expect(page.locator(".person-out")).to_contain_text(why)
    expect(page.locator(".human-controls")).to_be_hidden()

    click(page, "Take back round 2")
    rests_at(page, 1)
    expect(page.locator(".person-out")).to_be_hidden()
    end_round(page, 2)
    assert len(own_ships(page)) == 1
    assert [len(replay.rounds) for replay in saved_in(games)] == [6]


def test_the_game_still_waits_for_a_second_person(window):
    page = window("human", "human", spawn_collisions=True, start_bank=500)
    page.keyboard.press("b")
    end_round(page, 1)
    expect(page.locator(".person-out")).to_contain_text("nothing to order")
    expect(page.get_by_role("button", name="Build a ship")).to_have_count(1)
    assert at_rest(page) == 1


@pytest.mark.parametrize("by_mouse", [True, False])
def test_keys_after_closing_a_list_steer_the_ship_and_choose_nothing(window, games, by_mouse):
    page = window("human", "idle", start_bank=500, **FREE_FUEL)
    game = game_id(page)
    page.get_by_role("tab", name="Rules / Profile").click()
    presses = [("seat-0", "ArrowUp"), ("seat-1", "ArrowDown"), ("size", "ArrowRight"), ("seat-1", "r"), ("size", "End")]
    for number, (name, key) in enumerate(presses, 1):
        select = page.locator(f"[name={name}]")
        select.click() if by_mouse else select.press("Space")
        expect(page.locator("select:open")).to_have_count(1)
        page.keyboard.press("Escape")
        expect(page.locator("select:open")).to_have_count(0)
        page.keyboard.press(key)
        end_round(page, number)
    assert game_id(page) == game
    assert [orders["ships"]["0"] for orders in orders_saved(page, games)] == list("NSERO")


def test_keys_after_entering_a_number_steer_the_ship(window):
    page = window("human", "idle")
    game = game_id(page)
    page.get_by_role("tab", name="Rules / Profile").click()
    page.fill("[name=seed]", "7")
    page.keyboard.press("Enter")
    shows_another_game(page, game)
    page.keyboard.press("ArrowUp")
    expect(page.locator(".status")).to_have_text("Ship 0: North")
    expect(page.locator("[name=seed]")).to_have_value("7")


def test_a_list_can_still_be_used_by_keyboard(window):
    page = window("idle", "idle")
    page.locator("[name=seat-1]").press("Space")
    expect(page.locator("select:open")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_function("() => viewer.replay.players[1] === 'random'")


def test_every_change_asks_before_it_ends_a_person_s_game(window, games):
    page = window("human", "idle")
    end_round(page, 1)
    game, question = game_id(page), page.get_by_role("alertdialog")
    page.get_by_role("tab", name="Rules / Profile").click()
    changes = [
        (lambda: click(page, "Restart", click_count=2), "Enter"),
        (lambda: click(page, "New map"), "Escape"),
        (lambda: page.select_option("[name=seat-1]", "miner"), "Space"),
        (lambda: page.locator("[name=bloom]").click(), "Enter"),
        (lambda: page.locator("[name=hold]").press("ArrowUp"), "Enter"),
    ]
    for change, key in changes:
        change()
        expect(question).to_contain_text("saved after round 1")
        page.keyboard.press(key)
        expect(question).to_have_count(0)
    expect(page.locator("[name=hold]")).to_have_value("500")
    expect(page.locator("[name=seat-1]")).to_have_value("idle")
    expect(page.locator("[name=bloom]")).to_be_checked()
    end_round(page, 2)
    assert (game_id(page), games.exists()) == (game, False)

    click(page, "Restart")
    click(page, "Save it and go ahead")
    shows_another_game(page, game)
    assert [len(replay.rounds) for replay in saved_in(games)] == [2]


def test_a_double_click_and_a_held_key_play_one_round(window):
    page = window("human", "idle")
    page.get_by_role("button", name="End round").hover()
    for count in (1, 2):  # The round is over before the second click.
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        assert at_rest(page) == 1
    for _ in range(3):
        page.keyboard.down("Enter")
        assert at_rest(page) == 2


def test_on_a_phone_the_buttons_stay_under_the_finger(window):
    page = window("human", "idle", locale="de-DE", phone=True, **FREE_FUEL)
    end = page.get_by_role("button", name="Runde beenden")
    end.scroll_into_view_if_needed()
    place = end.bounding_box()
    page.get_by_role("button", name="Schiff bauen").tap()
    expect(page.locator(".warnings")).to_contain_text("Werft ist besetzt")
    assert end.bounding_box() == place
    end.tap()
    rests_at(page, 1)
    assert end.bounding_box() == place
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_what_is_typed_while_a_bot_thinks_counts_for_the_next_rounds(window, games, held):
    page = window("human", held.argument, **FREE_FUEL)
    [ship] = own_ships(page)
    for key in ("ArrowUp", "b", "Enter", "ArrowLeft", "n", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    click(page, "End round")  # Impatience.
    click_cell(page, ship["x"] + 2, ship["y"] + 1)
    expect(page.locator(".status")).to_contain_text("West, Next ship, South, End round, Cell")
    held.answer(1, 2, 3)
    rests_at(page, 2)
    assert at_rest(page) == 2
    end_round(page, 3)
    assert orders_saved(page, games) == [
        {"ships": {"0": "N"}, "build": True},
        {"ships": {"0": "W", "2": "S"}},
        {"ships": {"0": "O", "2": "E"}},
    ]


def test_what_was_typed_ahead_can_be_taken_back_and_ends_with_its_ship(window, held):
    page = window("human", held.argument, spawn_collisions=True)
    for key in ("Enter", "Enter", "Escape", "Space"):
        page.keyboard.press(key)
    held.answer(1)
    rests_at(page, 1)
    assert at_rest(page) == 1
    for key in ("b", "Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    held.answer(2, 3)
    expect(page.locator(".toast")).to_contain_text("its ship is gone")
    assert at_rest(page) == 2


def test_a_reload_keeps_unsent_orders_and_courses_but_not_for_another_game(window, games):
    page = window("human", "idle", **FREE_FUEL)
    [ship] = own_ships(page)
    click_cell(page, ship["x"], ship["y"] + 3)
    page.keyboard.press("b")
    for number, keys in enumerate([(), ("n", "ArrowLeft")], 1):
        for key in keys:
            page.keyboard.press(key)
        open_at(page, page.url)
        end_round(page, number)
    assert orders_saved(page, games) == [{"ships": {"0": "S"}, "build": True}, {"ships": {"0": "S", "2": "W"}}]
    game = game_id(page)
    click(page, "Restart")
    click(page, "Save it and go ahead")
    shows_another_game(page, game)
    expect(open_at(page, page.url).locator(".status")).to_have_text("Ship 0: Wait")
