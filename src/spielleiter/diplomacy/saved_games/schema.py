"""The fields of a saved game that are read, and the package's names for boards."""

from typing import Annotated

from msgspec import Meta, Struct

from spielleiter.core.codec import Json
from spielleiter.core.replay import Ending
from spielleiter.diplomacy.model.board import Board, shipped_board

EVERYBODY = "GLOBAL"
BUILD_ANYWHERE = "BUILD_ANY"
WINNERS_NOTE = "Victory by: "
# The package's maps that are shipped here, each with its name here.
MAPS = {
    "standard": "standard",
    "standard_france_austria": "france-austria",
    "standard_germany_italy": "germany-italy",
    "standard_fleet_rome": "fleet-rome",
}


class SavedMessage(Struct):
    sender: str
    recipient: str
    message: str
    time_sent: Annotated[int, Meta(ge=0, lt=2**62)] | None = None


class SavedState(Struct):
    # A dislodged unit has a star in front.
    units: dict[str, list[str]]
    centers: dict[str, list[str]]
    retreats: dict[str, dict[str, list[str]]] = {}
    name: str | None = None
    note: str | None = None


class SavedPhase(Struct):
    name: str
    state: SavedState
    orders: dict[str, list[str] | None] = {}
    messages: list[SavedMessage] = []


class Extension(Struct, omit_defaults=True):
    """What the format has no place for. The package ignores it."""

    profile: str
    rules: dict[str, Json]
    # As in the last position's `State`.
    last_year: int | None = None
    rounds: Annotated[int, Meta(ge=0)] = 0
    ending: Ending | None = None


class SavedGame(Struct):
    phases: Annotated[list[SavedPhase], Meta(min_length=1)]
    id: str | None = None
    map: str = "standard"
    rules: list[str] = []
    spielleiter: Extension | None = None


def map_for(board: Board) -> tuple[str, Board]:
    """The package's map on which the board's games can be played, and its board here; else the board's own name."""
    for name, ours in MAPS.items():
        if board.name == ours:
            return name, board
    standard = shipped_board()
    same_map = (board.steps, board.centres, board.convoy_provinces) == (
        standard.steps,
        standard.centres,
        standard.convoy_provinces,
    )
    return ("standard", standard) if same_map and {*board.powers} <= {*standard.powers} else (board.file.title, board)
