"""The two kinds of reward."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from spielleiter.core.errors import BadSetting, unknown

Reward = Literal["bank", "rank"]


def check_reward(reward: Reward, players: int) -> None:
    if reward not in get_args(Reward):
        raise BadSetting(unknown("reward", reward, get_args(Reward)))
    if reward == "rank" and players == 1:
        raise BadSetting('the reward "rank" needs rivals; use "bank" for one player')


def rank_rewards(ranks: NDArray[np.integer]) -> NDArray[np.float64]:
    """Rivals beaten less rivals lost to, as a share of all rivals. Seats are the last axis; ranks of 0 give 0."""
    leads = np.sign(ranks[..., None, :] - ranks[..., :, None])
    rewards: NDArray[np.float64] = leads.sum(axis=-1) / (ranks.shape[-1] - 1)
    return rewards
