"""From a replay to its page. The rounds are played again here, so the page only draws what the rules gave."""

from pathlib import Path

from spielleiter.core.errors import Refused
from spielleiter.core.replay import Replay, load_replay
from spielleiter.web.viewer.page import STATIC, render_page
from spielleiter.web.viewer.report_film import report_film


def replay_page(path: Path) -> str:
    """One self-contained HTML page for any replay file. Serve it with `PAGE_HEADERS`."""
    try:
        return page_of(load_replay(path))
    except Refused as error:
        raise Refused(str(error) if str(path) in str(error) else f"{path} cannot be shown: {error}") from None


def page_of(replay: Replay) -> str:
    title = " · ".join(replay.players.values())
    if replay.game != "lumen":
        return render_page(title, STATIC / "postal/main.js", report_film(replay))
    from spielleiter.web.viewer.lumen_film import lumen_film

    return render_page(title, STATIC / "lumen/main.js", lumen_film(replay))
