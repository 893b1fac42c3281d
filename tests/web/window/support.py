"""Ways to drive the window, and a bot that answers only when a test lets it."""

import base64
import gzip
import json
import re

from spielleiter.core.referee.verify import verify
from spielleiter.core.replay import load_replay
from tests.match.support import is_running, kit_bot
from tests.support import wait_until
from tests.web.viewer.scenes import rests_at


class HeldBot:
    def __init__(self, folder):
        self._folder = folder
        body = f"""
            with open({str(folder / "asked")!r}, "a") as file:
                print(turn, os.getpid(), file=file)
            while not os.path.exists({str(folder)!r} + f"/answer-{{turn}}"):
                time.sleep(0.01)
        """
        self.argument = f"held={kit_bot(folder, body)}"
        (folder / "asked").touch()

    @property
    def asked(self):
        """The round and the process of each question so far."""
        return [tuple(map(int, line.split())) for line in (self._folder / "asked").read_text().splitlines()]

    def is_asked(self, turn):
        wait_until(lambda: turn in dict(self.asked))

    def answer(self, *turns):
        for turn in turns:
            (self._folder / f"answer-{turn}").touch()

    def has_ended(self):
        wait_until(lambda: not is_running(self.asked[0][1]))


def data_in(page):
    return json.loads(gzip.decompress(base64.b64decode(re.search(r'id="data">([^<]*)', page)[1])))


def step_to(page, goal):
    for _ in range(goal - int(page.locator("#round").inner_text())):
        page.keyboard.press("ArrowRight")
    rests_at(page, goal)


def saved_in(games):
    replays = [load_replay(path) for path in sorted(games.iterdir(), key=lambda path: path.stat().st_mtime_ns)]
    for replay in replays:
        verify(replay)
    return replays


def own_ships(page):
    return page.evaluate("viewer.replay.ships(viewer.replay.last).filter((ship) => ship.fleet === 0)")


def end_round(page, number):
    page.keyboard.press("Enter")
    rests_at(page, number)


def at_rest(page):
    """The rounds played, once the page waits for none."""
    page.wait_for_function("() => !viewer.replay.isThinking && !viewer.playhead.playing")
    return page.evaluate("viewer.replay.last")


def game_id(page):
    return page.evaluate("viewer.replay.id")


def shows_another_game(page, old):
    page.wait_for_function("(old) => viewer.replay.id !== old", arg=old)


def click(page, name, **options):
    page.get_by_role("button", name=name, exact=True).click(**options)
