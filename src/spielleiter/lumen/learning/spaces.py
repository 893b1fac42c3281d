"""The observation and action of one learner, as Gymnasium's spaces."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spielleiter.lumen.learning.encoding import BUILD_CHOICES, FULL, NUMBERS, ORDER_CHOICES, PLANES, mask_length


class Actions(spaces.MultiDiscrete):
    """`sample` also takes the observation's flat `action_mask`, as PettingZoo's tools hand it over."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if not isinstance(mask, np.ndarray) or probability is not None:
            return super().sample(mask, probability)
        allowed = np.append(mask, [0] * (ORDER_CHOICES - BUILD_CHOICES)).reshape(len(self.nvec), ORDER_CHOICES)
        action: NDArray[Any] = (allowed * self.np_random.random(allowed.shape)).argmax(axis=1).astype(self.dtype)
        return action


def action_space(size: int) -> Actions:
    return Actions([ORDER_CHOICES] * size * size + [BUILD_CHOICES])


def observation_space(size: int) -> spaces.Space[Any]:
    return spaces.Dict(
        planes=spaces.Box(0, FULL, (len(PLANES), size, size), np.uint8),
        numbers=spaces.Box(0, np.finfo(np.float32).max, (len(NUMBERS),), np.float32),
        action_mask=spaces.Box(0, 1, (mask_length(size),), np.int8),
    )
