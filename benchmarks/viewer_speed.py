"""How quickly the viewer draws and seeks a large game in headless Chromium, and how large its page is.

    python benchmarks/viewer_speed.py [REPLAY] [--chromium PATH]

Without a replay, it plays a crowded one: 64×64, four fleets, 500 rounds, with cheap ships, inspiration and bloom.
A frame's time covers its scripts, the layout of the panels and the painting of the canvas, done without a GPU.
"""

import argparse
import json
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from spielleiter.core.bots import Choice
from spielleiter.core.replay import Replay, load_replay
from spielleiter.lumen.game import GAME
from spielleiter.match.bots import BuiltInBot
from spielleiter.match.game_loop import Match, MatchConfig
from spielleiter.web.viewer import page_of

# Reading a pixel makes Chromium paint all that it has put off, and reading a height makes it lay out the page.
FINISH_EACH_FRAME = """() => {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request(() => {
    callback();
    viewer.board.context.getImageData(0, 0, 1, 1);
    document.body.offsetHeight;
  });
}"""
PLAY = """([from, to, speed]) => new Promise((done) => {
  const { playhead } = viewer;
  playhead.seek(from);
  playhead.setSpeed(speed);
  const watch = () => {
    if (playhead.round < to) return;
    playhead.removeEventListener("round", watch);
    playhead.pause();
    setTimeout(done, 500);
  };
  playhead.addEventListener("round", watch);
  playhead.play();
})"""
SEEK = """async (rounds) => {
  for (const round of rounds) {
    await new Promise((done) => requestAnimationFrame(() => done(viewer.playhead.seek(round))));
  }
}"""
FOLLOW = """(round) => {
  viewer.zoom(3);
  const ships = viewer.replay.ships(round);
  if (ships.length) viewer.select({ ship: ships.at(-1).id });
  viewer.toggleFollowing();
}"""


def crowded_game() -> Replay:
    rules = GAME.profiles.by_name("classic", {"bloom": True, "ship_cost": 100})
    config = MatchConfig(GAME, "classic", rules, GAME.setup(4, 1, 64))
    with Match(
        config, [BuiltInBot("miner", Choice("miner", {"lumen_per_ship": 0.5, "build_until": 0.7}))] * 4, record=True
    ) as match:
        match.run()
    return match.replay()


def traced(browser: Browser, page: Page, script: str, argument: object) -> list[dict]:
    """The animation frames that Chromium records while a script runs."""
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(script, argument)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    return [event for event in events if event["name"] == "FireAnimationFrame" and "tdur" in event]


def show(what: str, frames: list[dict]) -> None:
    print(f"{what} ({len(frames)} frames)")
    for clock, field in (("CPU", "tdur"), ("wall", "dur")):
        times = [frame[field] / 1000 for frame in frames]
        middle, high = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"  {clock:4} median {middle:5.1f} ms, 95 % within {high:5.1f}, worst {max(times):5.1f}")


def measure(browser: Browser, page: Page, rounds: int) -> None:
    page.evaluate(FINISH_EACH_FRAME)
    middle = rounds // 2
    show("the whole game at 30 rounds/s", traced(browser, page, PLAY, [0, rounds, 30]))
    show("seeking", traced(browser, page, SEEK, random.Random(0).choices(range(rounds + 1), k=100)))
    page.evaluate(FOLLOW, middle)
    show("zoomed in and following a ship", traced(browser, page, PLAY, [middle, min(rounds, middle + 60), 8]))
    idle = traced(browser, page, "(time) => new Promise((done) => setTimeout(done, time))", 3000)
    print(f"paused for 3 s: {len(idle)} frames")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("replay", nargs="?", type=Path)
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    arguments = parser.parse_args()
    replay = load_replay(arguments.replay) if arguments.replay else crowded_game()
    started = time.process_time()
    html = page_of(replay).encode()
    print(f"page: {len(html) / 1e6:.2f} MB, made in {time.process_time() - started:.1f} s of CPU")

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "replay.html")
        path.write_bytes(html)
        browser = playwright.chromium.launch(executable_path=arguments.chromium)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        started = time.perf_counter()
        page.goto(path.as_uri())
        page.wait_for_function("() => window.viewer")
        opened = time.perf_counter() - started
        most = page.evaluate("Math.max(...viewer.replay.frames.map((frame) => frame.ids.length))")
        print(f"{len(replay.rounds)} rounds, up to {most} ships; opens in {opened:.1f} s in Chromium {browser.version}")
        measure(browser, page, len(replay.rounds))
        browser.close()


if __name__ == "__main__":
    main()
