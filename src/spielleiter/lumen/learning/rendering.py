"""A game as an RGB array, for trainers' videos."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.core.errors import BadSetting, unknown
from spielleiter.lumen.state import State

RENDER_METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 15}
CELL_PIXELS = 8
# The viewer's colours.
FLEET_COLOURS = ((255, 107, 61), (180, 247, 107), (245, 140, 255), (255, 255, 255))
_EMPTY_SEA, _RICH_SEA = np.array([3, 8, 36]), np.array([70, 160, 200])
_RICH_CELL = 1000

_FROM_MIDDLE = np.abs(np.mgrid[:CELL_PIXELS, :CELL_PIXELS] - (CELL_PIXELS - 1) / 2)
_SHIP = np.hypot(*_FROM_MIDDLE) < 0.35 * CELL_PIXELS
_PORT = _FROM_MIDDLE.max(axis=0) > CELL_PIXELS / 2 - 1


def check_render_mode(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in RENDER_METADATA["render_modes"]:
        advice = "to watch a game, use record=True and save_replay(), and open the file with `view`"
        raise BadSetting(f"{unknown('render_mode', render_mode, RENDER_METADATA['render_modes'])}; {advice}")
    return render_mode


def render_state(state: State) -> NDArray[np.uint8]:
    """`[height, width, 3]`. Richer cells are brighter, a port is a square and a ship a dot."""
    richness = np.sqrt(np.minimum(state.cells / _RICH_CELL, 1))[..., None]
    sea = (_EMPTY_SEA + richness * (_RICH_SEA - _EMPTY_SEA)).astype(np.uint8)
    picture: NDArray[np.uint8] = sea.repeat(CELL_PIXELS, axis=0).repeat(CELL_PIXELS, axis=1)
    cells = picture.reshape(state.size, CELL_PIXELS, state.size, CELL_PIXELS, 3).swapaxes(1, 2)
    for fleet, x, y in [*((fleet, *yard) for fleet, yard in enumerate(state.yards)), *state.relays]:
        cells[y, x][_PORT] = FLEET_COLOURS[fleet]
    for ship in state.ships:
        cells[ship.y, ship.x][_SHIP] = FLEET_COLOURS[ship.fleet]
    return picture
