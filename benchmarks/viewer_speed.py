"""How quickly the viewer draws and seeks a large game in headless Chromium, and how large its page is.

    python benchmarks/viewer_speed.py [REPLAY] [--chromium PATH]

Without a replay, it plays a crowded one: 64×64, four fleets, 500 rounds, with cheap ships, inspiration and bloom.
A frame's time covers its scripts, the layout of the panels and the painting of the canvas, done without a GPU.
"""

import argparse
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from spielleiter.core.bots import Choice
from spielleiter.core.replay import Replay, load_replay
from spielleiter.lumen.game import GAME
from spielleiter.match.bots import BuiltInBot
from spielleiter.match.match import Match, Terms
from spielleiter.web.viewer import page_of

# Reading a pixel makes Chromium paint all that it has put off, and reading a height makes it lay out the page.
TIMING = """() => {
  window.timed = (work) => {
    const started = performance.now();
    work();
    viewer.board.pen.getImageData(0, 0, 1, 1);
    document.body.offsetHeight;
    return performance.now() - started;
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request(() => window.frameTimes?.push(timed(callback)));
}"""
PLAY = """([from, to, speed]) => new Promise((done) => {
  const { playhead } = viewer;
  window.frameTimes = [];
  playhead.seek(from);
  playhead.setSpeed(speed);
  const watch = () => {
    if (playhead.round < to) return;
    playhead.removeEventListener("round", watch);
    playhead.pause();
    setTimeout(() => done(frameTimes), 300);
  };
  playhead.addEventListener("round", watch);
  playhead.play();
})"""
FOLLOW = """(round) => {
  viewer.zoom(3);
  const ships = viewer.film.ships(round);
  if (ships.length) viewer.select({ ship: ships.at(-1).id });
  viewer.toggleFollowing();
}"""


def crowded_game() -> Replay:
    rules = GAME.profiles.by_name("classic", {"bloom": True, "ship_cost": 100})
    terms = Terms(GAME, "classic", rules, GAME.setup(4, 1, 64))
    with Match(
        terms, [BuiltInBot("miner", Choice("miner", {"lumen_per_ship": 0.5, "build_until": 0.7}))] * 4, record=True
    ) as match:
        match.run()
    return match.replay()


def show(what: str, milliseconds: list[float], per: str = "") -> None:
    high = statistics.quantiles(milliseconds, n=20)[-1]
    print(f"{what:34} median {statistics.median(milliseconds):5.1f} ms, 95 % {high:5.1f}, ", end="")
    print(f"worst {max(milliseconds):5.1f}{per}")


def measure(page: Page, rounds: int) -> None:
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def cpu_ms() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    def play(what: str, first: int, last: int, speed: int) -> None:
        before = cpu_ms()
        times = page.evaluate(PLAY, [first, last, speed])
        show(what, times, f"; the page's CPU {(cpu_ms() - before) / len(times):.1f} ms a frame")

    page.evaluate(TIMING)
    middle = rounds // 2
    play("frame, whole game at 30 rounds/s", 0, rounds, 30)
    goals = random.Random(0).choices(range(rounds + 1), k=100)
    show("seek", [page.evaluate("(round) => timed(() => viewer.playhead.seek(round))", goal) for goal in goals])
    page.evaluate(FOLLOW, middle)
    play("frame, zoomed and following", middle, min(rounds, middle + 40), 8)
    page.evaluate("() => { window.frameTimes = []; }")
    before = cpu_ms()
    page.wait_for_timeout(3000)
    print(f"paused for 3 s: {page.evaluate('frameTimes.length')} frames, {cpu_ms() - before:.1f} ms of CPU")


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
        most = page.evaluate("Math.max(...viewer.film.frames.map((frame) => frame.ids.length))")
        print(f"{len(replay.rounds)} rounds, up to {most} ships; opens in {opened:.1f} s in Chromium {browser.version}")
        measure(page, len(replay.rounds))
        browser.close()


if __name__ == "__main__":
    main()
