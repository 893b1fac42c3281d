"""What the three environments share: a `Batch` seen from its learners' seats. It needs neither library."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spielleiter.core.bots import Choice
from spielleiter.core.errors import BadSetting, Refused, quoted
from spielleiter.core.game import MAX_SEED
from spielleiter.core.referee.trained import built_in_choice, is_trained_file, read_trained
from spielleiter.core.replay import check_replay_name, save_replay
from spielleiter.lumen.batch import MAX_GAMES, Batch
from spielleiter.lumen.bots.player import link_admiral, new_bot_states
from spielleiter.lumen.game import GAME
from spielleiter.lumen.learning.actions import checked_actions
from spielleiter.lumen.learning.observing import Bytes, Observation, blank_observations
from spielleiter.lumen.learning.recording import replay_of
from spielleiter.lumen.learning.rewards import Reward, check_reward, rank_rewards
from spielleiter.lumen.learning.stepping import OBSERVE, RESTART_FINISHED, STEP, SeatArrays, seat_games, step_games
from spielleiter.lumen.rules import PROFILES

# A built-in bot: by name, with other parameters, or as a file written by `train`.
Opponent = str | Path | Choice
# One bot for all other seats, a bot for each of some seats, or none for self-play.
Opponents = Opponent | Sequence[Opponent] | None
Profile = str | Path | None

_NO_OBSERVATIONS = blank_observations(0, 0)
_NO_ACTIONS, _NO_GAINS = np.zeros((0, 0), np.uint8), np.zeros((0, 0))


class Episodes:
    """A row is one learner in one game; a game's rows lie side by side. No `rows` stands for those of one game.

    Methods write observations `into` arrays from `blank`, or none for `None`. Each holds the batch's lock.
    """

    def __init__(
        self,
        rows: int | None,
        size: int,
        players: int,
        profile: Profile,
        opponents: Opponents,
        reward: Reward,
        record: bool,
        rules: Mapping[str, Any],
        threads: int = 1,
    ) -> None:
        GAME.setup(int(players) if isinstance(players, np.integer) else players, 0)
        check_reward(reward, players)
        self._opponents = _choices(opponents, players)
        self.learners = players - len(self._opponents)
        self.rows = self.learners if rows is None else rows
        if not isinstance(self.rows, int | np.integer) or not 0 < self.rows <= MAX_GAMES or self.rows % self.learners:
            each = f", and a multiple of the {self.learners} learners in a game" * (self.learners > 1)
            raise BadSetting(f"num_envs must be from 1 to {MAX_GAMES}{each}, not {quoted(rows)}")
        self.batch = batch = Batch(self.rows // self.learners, size, players, profile, 0, threads, **rules)
        self._profile, self._reward, self._started = PROFILES.label(profile), reward, False
        self._game_of_row = np.arange(self.rows) // self.learners
        self._seating = SeatArrays(
            np.zeros((batch.games, players), np.int64),
            np.tile(new_bot_states(self._opponents, 0), (batch.games, 1)),
            np.zeros((batch.games if record else 0, batch.rules.length(size), players + size * size), np.uint8),
        )

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        if any(opponent.name == "admiral" for opponent in self._opponents):
            link_admiral()

    def blank(self) -> Observation:
        return blank_observations(self.batch.size, self.rows)

    def reset(self, seed: int | None, random: np.random.Generator, into: Observation | None) -> None:
        """Without a seed, the maps are drawn from `random`."""
        batch = self.batch
        with batch.lock:
            batch.reset(int(random.integers(MAX_SEED + 1)) if seed is None else seed % (MAX_SEED + 1))
            batch.pool.run(seat_games, batch.games, batch.arrays, self._seating)
            self._started = True
            self._run(OBSERVE, into)

    def observe(self, into: Observation) -> None:
        self._run(OBSERVE, into)

    def restart_finished(self, into: Observation | None) -> None:
        """Start the games that are done on their next maps, and write the observations of their rows only."""
        self._run(RESTART_FINISHED, into)

    def step(self, actions: ArrayLike, into: Observation | None) -> NDArray[np.float64]:
        """Each row's reward. A game that is done starts again instead."""
        batch = self.batch
        self._require_start()
        checked, gains = checked_actions(actions, batch.size, self.rows), np.zeros(batch.bank.shape)
        with batch.lock:
            self._run(STEP, into, checked, gains)
            rewards = gains if self._reward == "bank" else rank_rewards(batch.ranks)
            return rewards[self._game_of_row, self._seats()]

    def _run(
        self, task: int, into: Observation | None, actions: Bytes = _NO_ACTIONS, gains: NDArray[Any] = _NO_GAINS
    ) -> None:
        self._require_start()
        batch, arrays = self.batch, (into or _NO_OBSERVATIONS).values()
        with batch.lock:
            batch.pool.run(step_games, batch.games, batch.arrays, self._seating, task, actions, gains, *arrays)

    def done(self) -> NDArray[np.bool_]:
        with self.batch.lock:
            return self.batch.done[self._game_of_row]

    def infos(self) -> dict[str, NDArray[np.int64]]:
        batch = self.batch
        with batch.lock:
            seats = self._seats()
            return {
                "seat": seats,
                "seed": batch.seeds[self._game_of_row],
                "bank": batch.bank[self._game_of_row, seats],
                "rank": batch.ranks[self._game_of_row, seats].astype(np.int64),
            }

    def save_replay(self, row: int, path: str | os.PathLike[str]) -> None:
        batch = self.batch
        if not len(self._seating.order_log):
            raise Refused("to save replays, make the environment with record=True")
        self._require_start()
        if not isinstance(row, int | np.integer) or not 0 <= row < self.rows:
            raise Refused(f"the index must be from 0 to {self.rows - 1}, not {quoted(row)}")
        check_replay_name(Path(path))
        game = self._game_of_row[row]
        players = ["learner"] * self.learners + [opponent.name for opponent in self._opponents]
        with batch.lock:
            names = [players[player] for player in np.argsort(self._seating.seats[game])]
            state, seed = batch.get_state(game), int(batch.seeds[game])
            order_log = self._seating.order_log[game, : state.turn].copy()
        replay = replay_of(batch.rules, self._profile, batch.size, seed, names, order_log)
        if (replay.rounds[-1].digest if replay.rounds else replay.start_digest) != state.digest():
            raise Refused("this episode cannot be saved: its game was changed through the batch, as by set_state")
        save_replay(replay, Path(path))

    def _seats(self) -> NDArray[np.int64]:
        return self._seating.seats[:, : self.learners].flatten()

    def _require_start(self) -> None:
        if not self._started:
            raise Refused("call reset() first")


def _choices(opponents: Opponents, players: int) -> list[Choice]:
    if opponents is None:
        return []
    given = (
        opponents if isinstance(opponents, Sequence) and not isinstance(opponents, str) else [opponents] * (players - 1)
    )
    if len(given) >= players:
        raise BadSetting(f"{players} players leave room for {players - 1} opponents at most, not {len(given)}")
    return [_choice(bot) for bot in given]


def _choice(bot: Opponent) -> Choice:
    if isinstance(bot, Choice):
        return bot
    if not isinstance(bot, str | Path):
        raise BadSetting(f"an opponent must be a built-in bot's name or a file written by train, not {quoted(bot)}")
    if bot in GAME.bots or not os.path.exists(bot):  # noqa: PTH110  (Path.exists raises for odd names.)
        return Choice(str(bot))
    choice = built_in_choice(GAME, read_trained(Path(bot))) if is_trained_file(Path(bot)) else None
    if choice is None:
        raise Refused(f"{bot} cannot be an opponent here: only built-in bots can, also as files written by train")
    return choice
