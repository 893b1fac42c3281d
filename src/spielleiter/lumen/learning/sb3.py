"""Lumen for Stable-Baselines3: its `VecEnv` on a `Batch`, and a feature extractor for the torus."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.core.support.program import install_command
from spielleiter.lumen.learning.encoding import NUMBERS, PLANES

try:
    import torch
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode
    from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
    from stable_baselines3.common.vec_env import VecEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"{__name__} needs {error.name}; install it with: {install_command('sb3')}", name=error.name
    ) from None

from spielleiter.lumen.learning.ships.vector import LumenShipEnv
from spielleiter.lumen.learning.vector import Infos, LumenVectorEnv

__all__ = ["LumenShipVecEnv", "LumenVecEnv", "TorusExtractor"]

Indices = int | Iterable[int] | None


class _VecEnvAdapter(VecEnv):  # type: ignore[misc]
    """A Gymnasium vector environment in same-step mode, behind the interface of Stable-Baselines3."""

    def __init__(self, env: LumenVectorEnv | LumenShipEnv) -> None:
        self.env, self.batch = env, env.batch
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)
        self.metadata["render_fps"] = env.metadata["render_fps"]

    def reset(self) -> Any:
        observations, infos = self.env.reset(seed=self._seeds[0], options=self._options[0])
        self.reset_infos = _by_env(infos)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[np.float32], NDArray[np.bool_], list[Infos]]:
        observations, rewards, done, _, infos = self.env.step(self._actions)
        by_env = _by_env(infos)
        final = _by_env(infos["final_info"]) if done.any() else []
        for index in np.flatnonzero(done):
            self.reset_infos[index] = by_env[index]
            by_env[index] = final[index] | {"terminal_observation": infos["final_obs"][index]}
        for info in by_env:
            info["TimeLimit.truncated"] = False
        return observations, rewards.astype(np.float32), done, by_env

    def action_masks(self) -> NDArray[np.bool_]:
        return self.env.action_masks()

    def get_images(self) -> Sequence[Any]:
        return self.env.render() or [None] * self.num_envs

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        name = f"single_{attr_name}" if attr_name in ("observation_space", "action_space") else attr_name
        return [getattr(self.env, name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise Refused("these environments are one object, so an attribute can only be set for all of them")
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *arguments: Any, indices: Indices = None, **keywords: Any) -> list[Any]:
        chosen = list(self._get_indices(indices))
        if method_name in ("action_masks", "render"):
            results = getattr(self.env, method_name)()
            return [None if results is None else results[index] for index in chosen]
        if method_name == "save_replay":
            save: Callable[..., Any] = self.env.save_replay
            return [save(*arguments, **keywords, index=index) for index in chosen]
        raise Refused(f"{method_name} cannot be called for single environments; action_masks, render, save_replay can")

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


class LumenVecEnv(_VecEnvAdapter):
    """`LumenVectorEnv`, with its arguments."""

    def __init__(self, num_envs: int = 16, **arguments: Any) -> None:
        super().__init__(LumenVectorEnv(num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **_checked(arguments)))


class LumenShipVecEnv(_VecEnvAdapter):
    """`LumenShipEnv`, with its arguments."""

    def __init__(self, num_envs: int = 256, **arguments: Any) -> None:
        super().__init__(LumenShipEnv(num_envs, **_checked(arguments)))


def _checked(arguments: dict[str, Any]) -> dict[str, Any]:
    if not arguments.get("copy", True):
        raise BadSetting("copy=False cannot be used here: Stable-Baselines3 stores an observation after the next step")
    return {"render_mode": "rgb_array"} | arguments


def _by_env(infos: Infos) -> list[Infos]:
    names = [name for name in infos if not name.startswith(("_", "final_"))]
    return [dict(zip(names, row, strict=True)) for row in zip(*(infos[name].tolist() for name in names), strict=True)]


class TorusExtractor(BaseFeaturesExtractor):  # type: ignore[misc]
    """Convolutions that wrap around the map. It gives `per_cell` features for each cell, and then the numbers."""

    def __init__(self, observation_space: spaces.Dict, channels: int = 16, layers: int = 3, per_cell: int = 4) -> None:
        shape = observation_space["planes"].shape
        assert shape
        super().__init__(observation_space, per_cell * shape[1] * shape[2] + len(NUMBERS))
        widths = [len(PLANES) + len(NUMBERS), *[channels] * layers]
        self.convolutions = torch.nn.Sequential()
        for inputs, outputs in zip(widths, [*widths[1:], per_cell], strict=True):
            self.convolutions.append(torch.nn.Conv2d(inputs, outputs, 3, padding=1, padding_mode="circular"))
            self.convolutions.append(torch.nn.ReLU())

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        """The policy has already scaled the planes to the range from 0 to 1."""
        planes, numbers = observations["planes"], observations["numbers"]
        everywhere = numbers[:, :, None, None].expand(-1, -1, *planes.shape[2:])
        return torch.cat([self.convolutions(torch.cat([planes, everywhere], dim=1)).flatten(1), numbers], dim=1)
