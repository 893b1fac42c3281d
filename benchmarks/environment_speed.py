"""The vector environment's speed on one core beside the official Halite III engine, in rounds per CPU second.

Usage: python benchmarks/environment_speed.py ENGINE [--games 128] [--size 32]
"""

import argparse
from pathlib import Path
from typing import Any

from lumen_method import ROUNDS, RULES, drifting_orders, game_seconds, official_rate

from spielleiter.lumen.learning import LumenVectorEnv

SETTINGS: dict[str, dict[str, Any]] = {
    "self-play, copy=False": {"opponents": None, "copy": False},
    "self-play, copy=True": {"opponents": None, "copy": True},
    "against random, copy=False": {"opponents": "random", "copy": False},
    "against miner, copy=False": {"opponents": "miner", "copy": False},
}


def rate(games: int, size: int, settings: dict[str, Any]) -> float:
    """The best of four games."""
    env = LumenVectorEnv(games * (1 if settings["opponents"] else 2), size, **settings, **RULES)
    actions, seconds = drifting_orders(env.num_envs, size * size + 1), []
    actions[..., -1] = 1
    for _ in range(4):
        env.reset(seed=0)
        seconds.append(game_seconds(env.step, actions))
    return games * ROUNDS / min(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=Path, help="the official engine's binary")
    parser.add_argument("--games", type=int, default=128)
    parser.add_argument("--size", type=int, default=32)
    options = parser.parse_args()
    official = official_rate(options.engine, options.size)
    print(f"official engine: {official:,.0f} rounds/s")
    for name, settings in SETTINGS.items():
        ours = rate(options.games, options.size, settings)
        print(f"{name}: {ours:,.0f} rounds/s ({ours / official:.0f}×)", flush=True)


if __name__ == "__main__":
    main()
