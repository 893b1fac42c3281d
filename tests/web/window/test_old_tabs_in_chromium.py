"""Two tabs on one window, one of them out of date."""

import pytest
from playwright.sync_api import expect

from tests.web.viewer.scenes import open_at, rests_at
from tests.web.window.support import at_rest, click, end_round, game_id, saved_in, shows_another_game, step_to


@pytest.fixture
def second_tab(new_page):
    return lambda page: open_at(new_page(), page.url)


def save(page):
    page.get_by_role("tab", name="Games").click()
    click(page, "Save this game now")


def type_a_hold(page):
    page.fill("[name=hold]", "9")
    page.keyboard.press("Enter")


def test_nothing_in_an_old_tab_changes_the_newer_game(window, second_tab, games):
    page = window("idle", "idle")
    old = second_tab(page)
    page.get_by_role("tab", name="Rules / Profile").click()
    old.get_by_role("tab", name="Rules / Profile").click()
    acts = [
        lambda tab: click(tab, "Restart"),
        lambda tab: click(tab, "New map"),
        lambda tab: tab.select_option("[name=seat-0]", "miner"),
        type_a_hold,
        lambda tab: click(tab, "Play"),
        save,
    ]
    for number, act in enumerate(acts, 1):
        before = game_id(page)
        page.fill("[name=hold]", str(100 + number))
        page.locator("[name=hold]").blur()
        shows_another_game(page, before)
        step_to(page, 1)
        act(old)
        shows_another_game(old, before)
        expect(old.locator(".toast")).to_contain_text("Nothing was done")
        expect(old.locator("[name=hold]")).to_have_value(str(100 + number))
        assert (game_id(old), at_rest(old)) == (game_id(page), 1)
    assert [replay.rules["hold"] for replay in saved_in(games)] == [101, 102, 103, 104, 105]


def test_a_tab_that_is_behind_neither_orders_nor_ends_a_person_s_game(window, second_tab):
    page = window("human", "idle")
    old, game = second_tab(page), game_id(page)
    end_round(page, 1)
    click(old, "Restart")
    rests_at(old, 1)
    end_round(page, 2)
    old.keyboard.press("b")
    end_round(old, 2)
    expect(old.locator(".toast")).to_contain_text("Nothing was done")
    end_round(old, 3)
    assert (game_id(old), old.evaluate("viewer.replay.frames[3].fleets.bank[0]")) == (game, 2000)


def test_a_tab_catches_up_when_it_is_shown_again(window, second_tab):
    page = window("idle", "idle")
    old, before = second_tab(page), game_id(page)
    page.select_option("[name=seat-0]", "human")
    shows_another_game(page, before)
    for number in (1, 2):
        end_round(page, number)
        old.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        rests_at(old, number)
    expect(old.locator("[name=seat-0]")).to_have_value("human")
