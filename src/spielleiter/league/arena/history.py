"""Queries for an arena's past games, rating histories and replays."""

from msgspec import Struct

from spielleiter.core.errors import Refused
from spielleiter.core.game import Setup
from spielleiter.core.replay import Replay, load_replay
from spielleiter.league.arena.rating import Skill
from spielleiter.league.arena.store import Arena, BotVersion
from spielleiter.league.arena.versions import argument_for, bot_of
from spielleiter.league.series.rerun import RerunCommands
from spielleiter.match.bots import BuiltInBot
from spielleiter.match.game_loop import Match
from spielleiter.match.result import MatchResult

_POINTS = 120
_COLUMNS = "games.id, played, result, replay_bytes IS NOT NULL"


class PastGame(Struct, frozen=True):
    id: int
    played: float
    result: MatchResult
    replay_is_kept: bool

    def can_be_shown(self, built_in: set[str]) -> bool:
        return self.replay_is_kept or all(seat.bot in built_in for seat in self.result.seats)


class RatingPoint(Struct, frozen=True):
    # The game's number in the arena, and among the version's own games.
    game: int
    nth: int
    skill: Skill


def rating_history(arena: Arena, version: BotVersion) -> list[RatingPoint]:
    """The version's rating at evenly spaced games."""
    wanted = sorted({1 + (version.games - 1) * step // _POINTS for step in range(_POINTS + 1)})
    marks = ", ".join("?" * len(wanted))
    sql = f"SELECT game, nth, rating, deviation FROM entries WHERE version = ? AND nth IN ({marks}) ORDER BY nth"
    rows = arena.database.execute(sql, version.id, *wanted)
    return [RatingPoint(game, nth, Skill(rating, deviation)) for game, nth, rating, deviation in rows]


def latest_games(arena: Arena, count: int) -> list[PastGame]:
    return _games(arena, "FROM games ORDER BY id DESC LIMIT ?", count)


def games_of(arena: Arena, version: BotVersion, count: int, skip: int = 0, only_failed: bool = False) -> list[PastGame]:
    """One page of the version's games, latest first."""
    own = f"SELECT game FROM entries WHERE version = ? {'AND failed' * only_failed} ORDER BY nth DESC LIMIT ? OFFSET ?"
    return _games(arena, f"FROM games WHERE id IN ({own}) ORDER BY id DESC", version.id, count, skip)


def past_game(arena: Arena, number: int) -> PastGame | None:
    return next(iter(_games(arena, "FROM games WHERE id = ?", number)), None) if 0 < number <= arena.games else None


def _games(arena: Arena, clauses: str, *parameters: object) -> list[PastGame]:
    rows = arena.database.execute(f"SELECT {_COLUMNS} {clauses}", *parameters)
    return [
        PastGame(number, played, arena.database.decode(result, MatchResult), bool(kept))
        for number, played, result, kept in rows
    ]


def rerun_commands(arena: Arena) -> RerunCommands:
    arguments = {version.name: argument_for(arena, version.frozen) for version in arena.versions()}
    return RerunCommands(arena.settings.series.config(), arguments)


def built_in_names(arena: Arena) -> set[str]:
    """The versions that are built-in bots. Their games need no stored replay, since they are rerun on demand."""
    game = arena.settings.series.config().game
    names = set()
    for version in arena.versions():
        try:
            if isinstance(bot_of(arena, game, version), BuiltInBot):
                names.add(version.name)
        except Refused:
            continue
    return names


def replay_of(arena: Arena, past: PastGame) -> Replay:
    if past.replay_is_kept:
        return load_replay(arena.replay_path(past.id))
    result, config = past.result, arena.settings.series.config()
    if not past.can_be_shown(built_in_names(arena)):
        raise Refused(f"The replay of game {past.id} did not fit into the arena's disk budget.")
    bots = [bot_of(arena, config.game, arena.version(seat.bot)) for seat in result.seats]
    with Match(config.match_config(Setup(len(bots), result.seed, result.size)), bots, record=True) as match:
        again = match.run()
    if [seat.score for seat in again.seats] != [seat.score for seat in result.seats]:
        raise Refused(f"Game {past.id} cannot be shown: the built-in bots of this release play it differently.")
    return match.replay()
