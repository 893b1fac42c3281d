"""What centres and places are worth to each power in a position. The compiled search only adds these values up."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from spielleiter.diplomacy.bots.diplomat.layout import (
    CENTRE_VALUE,
    ENEMY,
    FRIEND,
    MAX_COUNT,
    NOBODY,
    UNIT_VALUE,
    WEIGHTS,
    Geography,
    Values,
)
from spielleiter.diplomacy.compiled.layout import ARMY, NONE, Array
from spielleiter.diplomacy.compiled.tables import KINDS, Numbering, table_of_lists

# A convoy counts as this many steps more than its length.
_CONVOY_STEPS = 1.5
# Beyond it, distances count less and less, so that far centres still draw.
_FAR = 12


class Valuation:
    """For one board and one set of parameters. Make one with `valuation_of`."""

    def __init__(self, numbering: Numbering, parameters: tuple[tuple[str, float], ...]) -> None:
        self.numbering, self.parameters = numbering, dict(parameters)
        centres = np.flatnonzero(numbering.facts["centre"])
        index = np.full(len(numbering.provinces), len(centres), np.int16)
        index[centres] = np.arange(len(centres))
        # [unit, centre]: whether it could move there, and whether it stands there.
        self._near = numbering.reaches[:, centres] > 0
        self._on = np.repeat(numbering.province_of, 2)[:, None] == centres
        near_centres = table_of_lists([np.flatnonzero(row).tolist() for row in self._near])
        shared = numbering.steps, numbering.reaches, numbering.province_of, numbering.waters, numbering.facts
        self.geography = Geography(*shared, centres, near_centres, index)
        self._distances = _distances(numbering)[:, centres]
        self.closeness = self.parameters["decay"] ** self._distances
        self._chances = [_chances(self.parameters, autumn) for autumn in (False, True)]

    def values(self, cells: Array, autumn: bool, centres_to_win: int) -> Values:
        p, owned = self.parameters, self._owned(cells)
        builds = self.numbering.builds[:, self.geography.centres]
        centres = np.zeros(owned.shape, CENTRE_VALUE)
        centres["stake"], centres["builds"] = self._stakes(owned, centres_to_win), builds
        units = np.zeros((len(owned), len(self._near)), UNIT_VALUE)
        draw = _product(self.targets(cells, centres_to_win), self.closeness)
        mobility = (self.numbering.steps != NONE).sum(axis=1)
        units["worth"] = p["pull"] * np.log(draw + 1e-30) + p["mobility"] * mobility
        threatened = self._enemies(cells, self._near) > 0
        units["appeal"] = units["worth"] + _product(np.where(owned, p["guard"] * threatened, p["grab"]), self._on)
        units["share"] = np.maximum(_product(~owned, self._near | self._on), 1) ** -p["spread"]
        weights = {name: p[name] for name in WEIGHTS.names or ()} | {"build": p["build"] * autumn}
        return Values(units, centres, self._chances[autumn], np.array([tuple(weights.values())], WEIGHTS))

    def targets(self, cells: Array, centres_to_win: int) -> Array:
        """[power, centre]: how much it wants units near the centre, to take it or to defend it."""
        owned = self._owned(cells)
        alarm = self.parameters["alarm"] * np.minimum(self._enemies(cells, self._distances <= 2), 3)
        wanted: Array = self._stakes(owned, centres_to_win) * np.where(owned, alarm, 1)
        return wanted

    def _owned(self, cells: Array) -> Array:
        owned: Array = cells["owner"][self.geography.centres] == np.arange(len(self.numbering.homes))[:, None]
        return owned

    def _stakes(self, owned: Array, centres_to_win: int) -> Array:
        threat = _product((owned.sum(axis=1)[None] / centres_to_win) ** 3, owned.T)
        homes = self.numbering.homes[:, self.geography.centres]
        stakes: Array = 1 + self.parameters["leader"] * threat * ~owned + self.parameters["home"] * homes
        return stakes

    def _enemies(self, cells: Array, counts_for: Array) -> Array:
        """[power, centre]: the other powers' units that count for the centre."""
        units = cells[cells["unit"] != NONE]
        return _product(units["power"] != np.arange(len(self.numbering.homes))[:, None], counts_for[units["unit"]].T)


valuation_of = lru_cache(maxsize=8)(Valuation)


def _product(left: Array, right: Array) -> Array:
    """`left @ right.T` without BLAS, whose rounding depends on its threads."""
    product: Array = np.einsum("ik,jk->ij", left.astype(float), right.astype(float))
    return product


@lru_cache(maxsize=8)
def _distances(numbering: Numbering) -> Array:
    """[unit, province]: steps, for armies also by sea."""
    own = numbering.distances(KINDS).astype(float)
    own[own == numbering.board.unreachable] = np.inf
    own[ARMY::2] = np.minimum(own[ARMY::2], numbering.distances(())[ARMY::2] + _CONVOY_STEPS)
    distances: Array = np.minimum(own, _FAR * (1 + np.log(np.maximum(own, _FAR) / _FAR)))
    return distances


def _chances(p: Mapping[str, float], autumn: bool) -> Array:
    """A centre counts for the chance of owning it after the next moves; after an autumn, also for owning it now."""
    friends, enemies = np.indices((MAX_COUNT + 1, MAX_COUNT + 1))

    def wins(attackers: Array, defenders: Array, lead: float) -> Array:
        chance: Array = (attackers > 0) / (1 + np.exp(-p["sharpness"] * (attackers - defenders - lead)))
        return chance

    # By who stands there now: the chance that an own unit stands there next, and that an enemy does.
    ours, theirs = np.zeros((2, 3, *friends.shape))
    ours[NOBODY], theirs[NOBODY] = p["attack"] * wins(friends, enemies, 0), p["danger"] * wins(enemies, friends, 0)
    ours[ENEMY], theirs[FRIEND] = p["attack"] * wins(friends, enemies, 1.5), p["danger"] * wins(enemies, friends, 1.5)
    theirs[FRIEND] *= enemies > 1
    ours[FRIEND], theirs[ENEMY] = 1 - theirs[FRIEND], 1 - ours[ENEMY]
    chances = np.array([ours, 1 - theirs])
    if autumn:
        chances *= p["future"]
        chances[:, FRIEND] += 1
        chances[1, NOBODY] += 1
    return chances.astype(np.float32)
