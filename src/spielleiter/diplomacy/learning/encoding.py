"""One power's observation and action, and their spaces."""

from typing import Any

import numpy as np
from gymnasium import spaces

from spielleiter.diplomacy.compiled import DiplomacyBatch
from spielleiter.diplomacy.compiled.layout import COMPLETED, NONE, Array

VERSION = 1
# What a unit can be: an army, a fleet in a province without named coasts, or a fleet on one of them.
UNIT_TYPES = ("A", "F", "NC", "SC", "EC", "WC")
Observation = dict[str, Array]


class ProvinceActions(spaces.MultiDiscrete):
    """`sample` also takes the observation's flat `action_mask`, as PettingZoo's tools hand it over."""

    def sample(self, mask: Any = None, probability: Any = None) -> Array:
        if not isinstance(mask, np.ndarray) or probability is not None:
            return super().sample(mask, probability)
        offsets, legal = np.cumsum([0, *self.nvec]), np.flatnonzero(mask)
        bounds = np.searchsorted(legal, offsets)
        action: Array = (legal[self.np_random.integers(bounds[:-1], bounds[1:])] - offsets[:-1]).astype(self.dtype)
        return action


class Encoding:
    """For the first game of a batch. Powers are counted from the observer, who is number 0."""

    def __init__(self, batch: DiplomacyBatch) -> None:
        self._batch = batch
        self._types = np.array(
            [UNIT_TYPES.index(name.partition("/")[2] or name[0]) for name in batch.unit_names] + [NONE]
        )

    def action_space(self) -> ProvinceActions:
        return ProvinceActions(self._batch.order_counts.copy())

    def observation_space(self) -> spaces.Space[Any]:
        batch, powers = self._batch, len(self._batch.powers)
        return spaces.Dict(
            provinces=spaces.Box(0, 1, (len(batch.provinces), 2 * len(UNIT_TYPES) + 3 * powers), np.int8),
            numbers=spaces.Box(0, 1, (COMPLETED + 1 + 3 * powers + 1,), np.float32),
            action_mask=spaces.Box(0, 1, (int(batch.order_offsets[-1]),), np.int8),
        )

    def observe(self, sides: list[int], progress: float) -> list[Observation]:
        batch, powers = self._batch, len(self._batch.powers)
        types = [self._types[units[0], None] == np.arange(len(UNIT_TYPES)) for units in (batch.unit, batch.dislodged)]
        holders = [field[0, :, None] for field in (batch.power, batch.dislodged_power, batch.owner)]
        legal, ordered_by = batch.legal_mask()[0], np.repeat(batch.ordered_by[0], batch.order_counts)
        centres = batch.centres[0] / len(batch.rules.board.centres)
        units = np.bincount(batch.power[0] + 1, minlength=powers + 1)[1:] / len(batch.provinces)
        phase = np.arange(COMPLETED + 1) == batch.phase[0]
        observations = []
        for side in sides:
            seen = (side + np.arange(powers)) % powers
            mask = (legal & (ordered_by == side)).astype(np.int8)
            mask[batch.order_offsets[:-1]] = 1
            numbers = [phase, np.arange(powers) == side, centres[seen], units[seen], [progress]]
            observations.append(
                {
                    "provinces": np.hstack([*types, *(holder == seen for holder in holders)]).astype(np.int8),
                    "numbers": np.concatenate(numbers).astype(np.float32),
                    "action_mask": mask,
                }
            )
        return observations
