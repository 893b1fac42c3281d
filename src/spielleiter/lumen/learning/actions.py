"""Validates a policy's actions."""

import numpy as np
from numpy.typing import ArrayLike

from spielleiter.core.errors import Refused
from spielleiter.lumen.engine.codes import ORDER_LETTERS
from spielleiter.lumen.learning.encoding import BUILD_CHOICES, ORDER_CHOICES, action_length
from spielleiter.lumen.learning.observing import Bytes


def checked_actions(given: ArrayLike, size: int, *rows: int) -> Bytes:
    """The actions as compiled code takes them. An array that already is so is not copied."""
    actions, shape = np.asarray(given), (*rows, action_length(size))
    if actions.shape != shape:
        raise Refused(f"actions must have the shape {shape}: each cell's order, then the build; not {actions.shape}")
    if actions.dtype.kind not in "biu":
        raise Refused(f"actions must be whole numbers, not of the type {actions.dtype}")
    negative = actions.dtype.kind == "i" and actions.min() < 0
    if negative or actions.max() >= ORDER_CHOICES or actions[..., -1].max() >= BUILD_CHOICES:
        raise Refused(
            f"actions must hold 0 to {ORDER_CHOICES - 1} for {' '.join(ORDER_LETTERS)}, and 0 or 1 in the last place"
        )
    return np.require(actions, np.uint8, ["C", "W"])
