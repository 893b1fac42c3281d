"""Controls stay where they are, and pictures are enlarged where they are tapped."""

from functools import cache

import pytest

from spielleiter.core.events import Expulsion
from spielleiter.core.registry import load_game
from spielleiter.core.replay import Replay
from spielleiter.web.viewer import page_of
from tests.web.tables.pages import PHONE
from tests.web.viewer.scenes import played, scripted_replay, seek

SCREENS = {"phone": PHONE, "tablet": {"viewport": {"width": 900, "height": 600}}, "laptop": {}}

# Scrolls as far as leaves the step button in sight. Rows of a round's own events and notes are no fixed controls.
_MOVED = """async () => {
  const controls = () => [...document.querySelectorAll("button, select, input, .plot")]
    .filter((one) => one.checkVisibility() && !one.closest(".this-round, .log section, .result"));
  const boxes = () => controls().map((one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return [one, [x, y, width, height].map(Math.round).join()];
  });
  const moved = new Set();
  for (const tab of document.querySelectorAll("[role=tab]")) {
    tab.click();
    viewer.playhead.stopAt(viewer.playhead.source.last);
    document.querySelector(".transport").scrollIntoView();
    const before = new Map(boxes());
    for (let round = 0; round <= viewer.playhead.source.last; round++) {
      viewer.playhead.stopAt(round);
      for (const [one, box] of boxes()) {
        if (before.get(one) !== box) moved.add(`${tab.textContent}: ${one.ariaLabel ?? one.textContent}`);
      }
    }
  }
  return [...moved];
}"""


def with_a_failure(replay, number):
    """The same orders, with the last seat's bot put out in that round."""
    position = replay.first_position()
    changed = Replay.begin(position, replay.profile, replay.seed, replay.players)
    for recorded in replay.rounds:
        out = position.rounds + 1 == number
        events = [Expulsion(list(replay.players)[-1], "crash", "it exited with status 1")] * out
        orders = position.read_orders(recorded.orders)
        position, resolution = position.advance(orders, events)
        changed.record(position, resolution, orders, events)
    changed.conclude(position)
    return changed


@cache
def page_for(name):
    if name == "lumen":
        return page_of(scripted_replay())
    game = load_game(name)
    if name == "diplomacy":
        return page_of(with_a_failure(played(game, ["greedy"] * 7, last_year=1903), 4))
    return page_of(with_a_failure(played(game, game.default_bots, races=2), 4))


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", ["lumen", "diplomacy", "bee-race"])
def test_no_control_moves_as_the_rounds_change(shown, name, screen):
    page = shown(page_for(name), locale="de-DE", **SCREENS[screen])
    assert page.evaluate(_MOVED) == []
    if name == "lumen":
        page.evaluate("viewer.select({ ship: 2 })")
        assert page.evaluate(_MOVED) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


_POINT_AT = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".picture > svg").getScreenCTM().inverse());
  return [point.x, point.y];
}"""


@pytest.mark.parametrize("screen", ["phone", "laptop"])
@pytest.mark.parametrize("name", ["diplomacy", "bee-race"])
def test_a_picture_is_enlarged_where_it_is_tapped_or_else_in_its_middle(shown, name, screen):
    page = shown(page_for(name), **SCREENS[screen])
    seek(page, 1)
    frame, picture = page.locator(".picture").bounding_box(), page.locator(".picture > svg")

    def on_screen(across, down):
        return [frame["x"] + across * frame["width"], frame["y"] + down * frame["height"]]

    def in_the_middle():
        return pytest.approx(page.evaluate(_POINT_AT, on_screen(0.5, 0.5)), abs=12)

    middle, tapped = (page.evaluate(_POINT_AT, on_screen(*at)) for at in [(0.5, 0.5), (0.63, 0.54)])
    page.mouse.click(*on_screen(0.63, 0.54))
    assert picture.bounding_box()["width"] > 1.9 * frame["width"] and tapped == in_the_middle()
    seek(page, 2)
    assert name != "diplomacy" or tapped == in_the_middle()
    seek(page, 1)
    page.mouse.click(*on_screen(0.5, 0.5))
    page.get_by_role("button", name="Enlarge").click()
    assert picture.bounding_box()["width"] > 1.9 * frame["width"] and middle == in_the_middle()
