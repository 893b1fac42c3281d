"""The `zobrist_hash` of a position, without which the package's `is_valid_saved_game` refuses a game."""

from functools import lru_cache
from random import Random

from spielleiter.diplomacy.model.board import ARMY, FLEET, Board
from spielleiter.diplomacy.model.state import State


def position_hash(map_board: Board, state: State) -> str:
    """`map_board` has the powers of the package's map, who may be more than those that play."""
    features: list[tuple[str, str, str]] = [("centre", power, centre) for centre, power in state.owners.items()]
    features += [("home", power, home) for power, homes in state.board.homes.items() for home in homes]
    for group, units in (("standing", state.units), ("dislodged", state.dislodged)):
        for unit in units.values():
            features += [(f"{group} kind", unit.kind, unit.place), (group, unit.power, unit.place)]
    keys, value = _keys(map_board), 0
    for feature in features:
        value ^= keys[feature]
    return str(value)


@lru_cache(maxsize=4)
def _keys(board: Board) -> dict[tuple[str, str, str], int]:
    """A random number for each feature. The seed and the order of the draws are part of the format."""
    places, powers, kinds = sorted(board.places), sorted(board.powers), [ARMY, FLEET]
    centres = 0
    for letter in reversed("-".join(sorted(board.centres))):
        centres = 7 * centres + ord(letter)
    random = Random((centres + len(places) + 12345) % 2**32)
    rows = {"standing kind": kinds, "standing": powers, "dislodged kind": kinds, "dislodged": powers}
    rows |= {"centre": powers, "home": powers}
    return {
        (group, name, place): random.randrange(1, 2**63)
        for group, names in rows.items()
        for name in names
        for place in places
    }
