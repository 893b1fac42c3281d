"""From a replay to its page. The rounds are played again here, so the page only draws what the rules gave."""

from pathlib import Path

from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import replayed
from spielleiter.core.replay import Replay, load_replay
from spielleiter.web.viewer.metadata import metadata
from spielleiter.web.viewer.page import render_page
from spielleiter.web.viewer.report_frames import REPORT_RENDERER


def replay_page(path: Path, number: int | None = None) -> str:
    """One self-contained HTML page for any replay file. Serve it with `PAGE_HEADERS`."""
    try:
        return page_of(load_replay(path, number))
    except Refused as error:
        raise Refused(str(error) if str(path) in str(error) else f"{path} cannot be shown: {error}") from None


def page_of(replay: Replay) -> str:
    title = " · ".join(replay.players.values())
    start, _ = next(replayed(replay))
    renderer = start.game.renderer() or REPORT_RENDERER
    data = metadata(start, replay.profile, replay.seed) | renderer.data(replay)
    return render_page(title, renderer.script, data, renderer.styles)
