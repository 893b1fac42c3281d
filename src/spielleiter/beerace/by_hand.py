"""Manual refereeing: loads a state file, and produces the files of a resolved round."""

from pathlib import Path

import msgspec

from spielleiter.beerace.game import GAME
from spielleiter.core.codec import Json, decode
from spielleiter.core.errors import Refused
from spielleiter.core.pictures import to_png
from spielleiter.core.postal import Played, Report
from spielleiter.core.referee.manual import ManualReferee, web_page
from spielleiter.core.support.files import read_text
from spielleiter.core.text import Language

STATE_FILE = "state.json"
_PAGE_WIDTH, _PNG_WIDTH = 760, 1600


def load_referee(state_file: Path, profile: str | None) -> ManualReferee:
    rules = GAME.profiles.load(profile)
    data = decode(read_text(state_file), dict[str, Json], str(state_file))
    try:
        return ManualReferee(GAME, rules, GAME.read_state(rules, data))
    except Refused as error:
        raise Refused(f"{state_file}: {error}") from None


def result_files(played: Played, report: Report, language: Language) -> dict[str, bytes]:
    """Return the report, the track picture and the next state, by file name."""
    track = report.pictures[0].svg
    return {
        "report.txt": report.text.encode(),
        "report.html": web_page(report.title, language, _PAGE_WIDTH, [track, report.html]),
        "track.png": to_png(track, _PNG_WIDTH),
        STATE_FILE: msgspec.json.format(msgspec.json.encode(GAME.write_state(played.after))) + b"\n",
    }
