"""Games and replays as one visitor may see them: logs, debug marks and failures' details are their authors' alone."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.replay import Replay, load_replay
from spielleiter.league.arena import history
from spielleiter.league.contest.entries import version_name
from spielleiter.league.contest.records import Final, Upload, Visitor
from spielleiter.league.contest.store import Contest
from spielleiter.league.series.privacy import public_replay
from spielleiter.league.tournament.store import read_tournament
from spielleiter.match.result import MatchResult


class ShownGame(Struct, frozen=True):
    number: int
    result: MatchResult
    # The seats whose logs the visitor may see.
    private_seats: set[str]
    replay_path: Path | None

    def replay(self) -> Replay:
        """With the contest's names in place of those that the bots sent."""
        assert self.replay_path
        replay = public_replay(load_replay(self.replay_path), self.private_seats)
        return replace(replay, players={seat.seat: seat.bot for seat in self.result.seats})


def _shown(
    visitor: Visitor,
    owners: Mapping[str, int],
    names: Mapping[str, str],
    number: int,
    result: MatchResult,
    replay: Path | None,
) -> ShownGame:
    """`owners` and `names` have the entrant and the present name for each label of an upload."""
    own = {seat.seat for seat in result.seats if visitor.may_see_private(owners.get(seat.bot))}
    seats = []
    for seat in result.seats:
        failure = seat.failure if seat.seat in own else seat.failure and replace(seat.failure, detail="", stderr=[])
        seats.append(replace(seat, bot=names.get(seat.bot, seat.bot), failure=failure))
    return ShownGame(number, replace(result, seats=seats), own, replay)


def _of_ladder(contest: Contest, visitor: Visitor, games: list[history.PastGame]) -> list[ShownGame]:
    labels, path = {seat.bot for one in games for seat in one.result.seats}, contest.arena.replay_path
    uploads = {label: contest.upload(number) for label, number in contest.ladder_uploads().items() if label in labels}
    owners = {label: upload.entrant for label, upload in uploads.items()}
    names = {label: version_name(contest.entrant(upload.entrant), upload) for label, upload in uploads.items()}
    return [
        _shown(visitor, owners, names, one.id, one.result, path(one.id) if one.replay_is_kept else None)
        for one in games
    ]


def latest_games(contest: Contest, visitor: Visitor, count: int) -> list[ShownGame]:
    return _of_ladder(contest, visitor, history.latest_games(contest.arena, count))


def ladder_game(contest: Contest, visitor: Visitor, number: int) -> ShownGame | None:
    past = history.past_game(contest.arena, number)
    return _of_ladder(contest, visitor, [past])[0] if past else None


def games_of_version(
    contest: Contest, visitor: Visitor, upload: Upload, count: int, skip: int = 0, only_failed: bool = False
) -> list[ShownGame]:
    version = next((version for version in contest.arena.versions() if version.id == upload.version), None)
    games = history.games_of(contest.arena, version, count, skip, only_failed) if version else []
    return _of_ladder(contest, visitor, games)


def trial_game(contest: Contest, visitor: Visitor, upload: Upload) -> ShownGame | None:
    result = contest.logs(upload).trial
    if result is None:
        return None
    label, name = result.seats[0].bot, version_name(contest.entrant(upload.entrant), upload)
    return _shown(visitor, {label: upload.entrant}, {label: name}, 0, result, contest.trial_path(upload))


def final_games(contest: Contest, visitor: Visitor, final: Final | None) -> list[ShownGame]:
    """None are shown before the last has been played."""
    if final is None or final.standings is None:
        return []
    owners = {name: contest.upload(upload).entrant for name, upload in final.entries.items()}
    with read_tournament(folder := contest.final_folder(final)) as tournament:
        return [
            _shown(visitor, owners, {}, game.number, game.result, folder / game.replay if game.replay else None)
            for game in tournament.games()
        ]
