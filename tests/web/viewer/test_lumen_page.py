import re

import pytest
from playwright.sync_api import expect

from spielleiter.core.referee.verify import replayed
from spielleiter.core.replay import load_replay
from spielleiter.lumen.game import GAME
from spielleiter.web.viewer import page_of
from tests.support import shared
from tests.web.viewer.scenes import (
    GOLD,
    MARKUP,
    ORANGE,
    click_cell,
    open_at,
    pixels_of_colour,
    played,
    position_of,
    rests_at,
    seek,
)


def test_a_gold_ring_marks_inspired_ships_and_no_others(viewer):
    assert pixels_of_colour(viewer, GOLD, 8, 8) > 100
    assert pixels_of_colour(viewer, GOLD, 9, 10) == pixels_of_colour(viewer, GOLD, 2, 13) == 0
    seek(viewer, 5)  # The rivals are gone.
    assert pixels_of_colour(viewer, GOLD, 8, 8) == 0


def test_a_ship_fills_with_its_cargo_and_is_seen_crossing_the_edge(viewer):
    empty, full = pixels_of_colour(viewer, ORANGE, 4, 1), pixels_of_colour(viewer, ORANGE, 15, 1)
    assert full > 2 * empty > 0
    viewer.evaluate("viewer.playhead.time = 0.35")
    assert pixels_of_colour(viewer, ORANGE, 15.5, 1) > empty
    assert pixels_of_colour(viewer, ORANGE, 7.5, 1) == 0
    seek(viewer, 1)
    assert pixels_of_colour(viewer, ORANGE, 0, 1) > empty


def test_the_slider_the_keys_the_chart_and_the_address_all_seek(viewer, scripted_address):
    bank = viewer.locator(".fleet .bank").first
    seek(viewer, 2)
    expect(bank).to_have_text("4,500")
    for key, goal in [("ArrowRight", 3), ("End", 6), ("ArrowLeft", 5), ("Home", 0), ("Shift+ArrowRight", 6)]:
        viewer.keyboard.press(key)
        rests_at(viewer, goal)
    viewer.locator(".plot").first.click()
    rests_at(viewer, 3)
    viewer.goto(f"{scripted_address}#1")
    rests_at(viewer, 1)
    expect(bank).to_have_text("5,000")


def test_it_plays_to_the_final_ranks_and_then_does_nothing(viewer):
    expect(viewer.locator(".result")).to_be_hidden()
    viewer.keyboard.press("Space")
    rests_at(viewer, 6)
    ranks = viewer.locator(".result li")
    expect(ranks).to_have_text([re.compile("^1Anna"), re.compile("^2.*Expelled in round 5: out of time.*within 2 s")])
    frames_asked_for = """async () => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      let count = 0;
      window.requestAnimationFrame = () => count++;
      await new Promise((done) => setTimeout(done, 300));
      return count + document.getAnimations().length;
    }"""
    assert viewer.evaluate(frames_asked_for) == 0


def test_hovering_and_selecting_give_figures_orders_and_what_became_of_them(viewer):
    seek(viewer, 1)
    viewer.locator(".board canvas").hover(position=position_of(viewer, 8, 8))
    for text in ["Ship 0", "inspired", "75 / 500", "Wait · mined 25, bonus 50", "Cell 8, 8", "75 Lumen"]:
        expect(viewer.locator(".tooltip")).to_contain_text(text)
    click_cell(viewer, 4, 1)
    expect(viewer.locator(".inspector")).to_contain_text("South · dropped: too little cargo for the fuel")
    viewer.get_by_role("button", name="To its fate").click()
    rests_at(viewer, 3)
    expect(viewer.locator(".inspector")).to_contain_text("became a relay")
    expect(viewer.locator(".inspector")).to_contain_text("Relay · Anna")


def test_it_jumps_to_the_next_collision_and_counts_the_loss(viewer):
    viewer.keyboard.press("c")
    rests_at(viewer, 2)
    for text in ["Ship 2", "Ship 6", "East · wrecked", "Cell 3, 13"]:
        expect(viewer.locator(".inspector")).to_contain_text(text)
    expect(viewer.locator("[data-figure=lost]")).to_have_text(["318", "268"])
    viewer.keyboard.press("c")
    expect(viewer.get_by_role("status")).to_have_text("No further collision.")


def test_the_camera_follows_a_ship_pans_around_the_torus_and_zooms(viewer):
    def camera():
        return viewer.evaluate("(viewer.board.draw(), (({ x, y, cell }) => [x, y, cell])(viewer.board.camera))")

    click_cell(viewer, 15, 1)
    viewer.keyboard.press("f")
    seek(viewer, 4)
    x, y, cell = camera()
    assert (x, y) == (0, 15)
    viewer.mouse.move(600, 400)
    viewer.mouse.down()
    viewer.mouse.move(600 + 2 * cell, 400 - 3 * cell)
    viewer.mouse.up()
    assert camera() == [14, 2, cell]
    viewer.mouse.wheel(0, -400)
    viewer.wait_for_function("(cell) => viewer.board.camera.cell > 2 * cell", arg=cell)
    viewer.keyboard.press("0")
    assert camera() == [7.5, 7.5, cell]


def test_events_name_dropped_orders_the_bloom_and_expulsions(viewer):
    viewer.keyboard.press("v")
    rests_at(viewer, 1)
    expect(viewer.locator(".this-round li")).to_have_text(
        [
            "Ship 3: order South dropped, too little cargo for the fuel",
            "Build dropped, the bank is too low",
            "Ship 77: order dropped, the fleet has no such ship",
        ]
    )
    seek(viewer, 4)
    expect(viewer.locator(".this-round")).to_contain_text(re.compile(r"Bloom: \d+ Lumen grew back"))
    viewer.get_by_role("button", name="Expelled in round 5: out of time").click()
    rests_at(viewer, 5)
    expect(viewer.locator(".fleet").nth(1)).to_contain_text("it gave no answer within 2 s")


def test_names_logs_and_notes_stay_text(viewer):
    seek(viewer, 1)
    viewer.get_by_role("tab", name="Log").click()
    expect(viewer.locator(".log pre")).to_have_text(f"plain log line\n#note nowhere\n{MARKUP}")
    viewer.get_by_role("button", name="Cell 5, 6").click()
    expect(viewer.locator(".inspector .note")).to_have_text(MARKUP)
    expect(viewer.locator(".fleet .name").nth(1)).to_have_text(MARKUP)
    assert viewer.title() == f"Anna · {MARKUP} · Spielleiter"
    assert viewer.locator("img[src=x]").count() == 0
    viewer.keyboard.press("ArrowRight")
    expect(viewer.locator(".log")).to_contain_text("No log is recorded")


def test_it_speaks_german_to_a_german_phone_and_fits_its_screen(new_page, scripted_address):
    phone = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
    page = open_at(new_page(locale="de-AT", **phone), scripted_address)
    expect(page.locator(".fleet .bank").first).to_have_text("5.000")
    page.locator(".board canvas").tap(position=position_of(page, 8, 8))
    expect(page.locator(".inspector")).to_contain_text("Schiff 0")
    page.get_by_role("tab", name="Regeln / Profil").tap()
    expect(page.locator(".rule", has_text="--inspiration").first).to_contain_text("erhalten einen Bonus")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Nächste oder vorige Kollision")


@pytest.mark.parametrize("source", ["own", "official"])
def test_the_page_holds_exactly_the_engine_s_state_in_every_round(shown, source):
    if source == "own":
        replay = played(GAME, ["miner", "random", "random", "miner"], 16, turns=120, inspiration=True, ship_cost=50)
    else:
        replay = load_replay(shared("data/halite3/15-32-2p-early-end.hlt"))
    page = shown(page_of(replay))
    seen = page.evaluate(
        """() => viewer.replay.frames.map((frame, round) => [
          frame.cells.join(),
          viewer.replay.ships(round).map((ship) => Object.values(ship).map(Number)).join(),
          frame.fleets.bank.join(),
        ].join(";"))"""
    )
    states = [position.state for position, _ in replayed(replay)]
    parts = [[s.cells.ravel(), [value for ship in s.ships for value in ship], s.banks] for s in states]
    assert seen == [";".join(",".join(str(int(value)) for value in part) for part in state) for state in parts]
