"""A short scripted game in which everything happens that the viewer shows, and ways to look at its page."""

from playwright.sync_api import expect

from spielleiter.core.events import Expulsion
from spielleiter.core.position import Position
from spielleiter.core.replay import Replay
from spielleiter.lumen.game import GAME
from spielleiter.match.bots import find_bot
from spielleiter.match.game_loop import NO_CLOCK, Match, MatchConfig

# Pages answer at once on an idle machine, and this leaves room for a busy one.
expect.set_options(timeout=60_000)

MARKUP = '</script><img src=x onerror="document.title=1">&amp;'
GOLD = (255, 201, 51)
ORANGE = (255, 107, 61)


def ship_list(*ships):
    return [dict(zip(("id", "x", "y", "cargo"), ship, strict=True)) for ship in ships]


START = {
    "cells": [[100] * 16 for _ in range(16)],
    "fleets": [
        {
            "yard": [2, 2],
            "bank": 5000,
            "ships": ship_list((0, 8, 8, 0), (1, 15, 1, 500), (2, 2, 13, 300), (3, 4, 1, 0)),
        },
        {"yard": [13, 13], "bank": 100, "ships": ship_list((4, 9, 8, 0), (5, 9, 10, 0), (6, 4, 13, 200))},
    ],
}
# Ship 0 is inspired by 4 and 5. Ship 1 crosses the edge, 2 and 6 collide, 3 lacks fuel and later becomes a relay.
ORDERS = [
    {"0": {"ships": {"1": "E", "3": "S"}}, "1": {"build": True, "ships": {"77": "N"}}},
    {"0": {"ships": {"2": "E"}, "build": True}, "1": {"ships": {"6": "W"}}},
    {"0": {"ships": {"3": "R", "1": "N"}}},
    {"0": {"ships": {"1": "N"}}},
    {},
    {},
]
REMARKS = {1: {"0": ["plain log line", f"#note 5 6 {MARKUP}", "#note nowhere", MARKUP]}}
EVENTS = {5: [Expulsion("1", "timeout", "it gave no answer within 2 s")]}


def scripted_replay():
    rules = GAME.profiles.by_name("kobaltmeer", {"inspiration": True, "turns": len(ORDERS), "bloom_every": 4})
    position = Position(GAME, rules, GAME.read_state(rules, START))
    replay = Replay.begin(position, "kobaltmeer", 0, {"0": "Anna", "1": MARKUP})
    for number, written in enumerate(ORDERS, 1):
        orders, events = position.read_orders(written), EVENTS.get(number, ())
        position, resolution = position.advance(orders, events)
        replay.record(position, resolution, orders, events, REMARKS.get(number))
    replay.conclude(position)
    return replay


def played(game, bots, size=None, rounds=None, profile=None, **changes):
    profile = profile or game.bot_profile or game.profiles.default
    config = MatchConfig(
        game, profile, game.profiles.by_name(profile, changes), game.setup(len(bots), 1, size), NO_CLOCK
    )
    with Match(config, [find_bot(game, bot) for bot in bots], record=True) as match:
        while not match.position.is_over and match.position.rounds != rounds:
            match.step()
    return match.replay()


def open_at(page, address):
    page.goto(address)
    page.wait_for_function("() => window.viewer")
    return page


def rests_at(page, round_number):
    expect(page.locator("#round")).to_have_text(str(round_number))
    page.wait_for_function("(round) => viewer.playhead.time === round && !viewer.playhead.playing", arg=round_number)


def seek(page, round_number):
    page.get_by_role("slider").fill(str(round_number))
    rests_at(page, round_number)


_CELL_PIXEL = """([x, y]) => {
  viewer.board.draw();
  const { camera } = viewer.board;
  const copies = [];
  camera.projection()(x, y, 0, (column, row) => copies.push([column, row]));
  const offCentre = ([column, row]) => Math.hypot(column - camera.width / 2, row - camera.height / 2);
  return [...copies.sort((one, other) => offCentre(one) - offCentre(other))[0], camera.cell];
}"""


def position_of(page, x, y):
    """Where on the canvas a cell's middle is."""
    page.wait_for_function("() => viewer.board.density")
    column, row, _ = page.evaluate(_CELL_PIXEL, [x, y])
    return {"x": column, "y": row}


def click_cell(page, x, y, **options):
    page.locator(".board canvas").click(position=position_of(page, x, y), **options)


def pixels_of_colour(page, colour, x, y):
    """How many of the canvas's pixels in and just around a cell have this colour."""
    page.wait_for_function("() => viewer.board.density")
    column, row, cell = page.evaluate(_CELL_PIXEL, [x, y])
    side = round(1.3 * cell)
    box = [round(column - side / 2), round(row - side / 2), side, side]
    data = page.evaluate("(box) => viewer.board.context.getImageData(...box).data.join()", box)
    values = list(map(int, data.split(",")))
    pixels = (values[at : at + 3] for at in range(0, len(values), 4))
    return sum(all(abs(one - other) < 12 for one, other in zip(pixel, colour, strict=True)) for pixel in pixels)
