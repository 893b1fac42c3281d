"""Using the map in tests, as a finger or a mouse does."""

from playwright.sync_api import expect

from spielleiter.diplomacy.drawing import geometry
from spielleiter.diplomacy.model.board import shipped_board

_ON_SCREEN = """([x, y]) => {
  const map = document.querySelector("svg.map");
  map.scrollIntoView({ block: "nearest" });
  const point = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
  return document.elementFromPoint(point.x, point.y)?.closest("svg.map") ? [point.x, point.y] : null;
}"""


class Player:
    """Taps the map where units stand, and the panel's buttons by their names."""

    def __init__(self, page, address, board=None):
        self.page, self.places = page, geometry.load(board or shipped_board()).places
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")
        page.goto(address)
        self.wait()

    def wait(self):
        expect(self.page.locator("#editor:not([aria-busy]) .map-panel")).to_be_visible()
        return self

    def sees(self, place):
        return self.page.evaluate(_ON_SCREEN, self.places[place].unit)

    def tap(self, *places):
        for place in places:
            point = self.sees(place)
            assert point, f"{place} is not in view"
            (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)
        return self.wait()

    def press(self, *names):
        for name in names:
            button = self.page.locator("main").get_by_role("button", name=name).first
            button.tap() if self.has_touch else button.click()
        return self.wait()

    @property
    def text(self):
        return self.page.locator("#text").input_value()

    @property
    def panel(self):
        return self.page.locator(".map-panel")
