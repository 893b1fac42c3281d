"""The entrants' places in the ladder and in the final."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.league.contest.records import Entrant, Final
from spielleiter.league.contest.store import Contest


class Place(Struct, frozen=True):
    name: str
    # None for a house bot, which has no rank either.
    entrant: Entrant | None
    version: int | None
    rating: int
    low: int
    high: int
    games: int
    failures: int
    rank: int | None = None
    # The ranks that the games leave possible: only entrants whose intervals do not overlap count as told apart.
    best_rank: int | None = None
    worst_rank: int | None = None


def ladder_places(contest: Contest) -> list[Place]:
    entries = [(entrant, contest.entry(entrant.id)) for entrant in contest.entrants()]
    owners = {upload.version: (entrant, upload.number) for entrant, upload in entries if upload}
    places = []
    for one in contest.arena.versions():
        if not one.retired:
            entrant, number = owners.get(one.id, (None, None))
            rating, low, high = (round(one.rating + side * one.half_width) for side in (0, -1, 1))
            name = entrant.name if entrant else one.name
            places.append(Place(name, entrant, number, rating, low, high, one.games, one.failures))
    return _ranked(places)


def final_places(contest: Contest, final: Final | None) -> list[Place]:
    """Empty until the final is over. An entrant who was excluded after it began has no place."""
    if final is None:
        return []
    places = []
    for one in final.standings or []:
        upload = contest.upload(final.entries[one.bot]) if one.bot in final.entries else None
        entrant, number = (contest.entrant(upload.entrant), upload.number) if upload else (None, None)
        if not (entrant and entrant.excluded):
            rating, low, high = round(one.rating), round(one.low), round(one.high)
            places.append(Place(one.bot, entrant, number, rating, low, high, one.games, one.failures))
    return _ranked(places)


def clear_gaps(places: Sequence[Place]) -> list[int]:
    """The ranks that are told apart from the next one."""
    graded = [place for place in places if place.entrant]
    return [rank for rank, (one, below) in enumerate(pairwise(graded), 1) if one.low > below.high]


def _ranked(places: Sequence[Place]) -> list[Place]:
    graded = [place for place in places if place.entrant]
    return [
        replace(
            place,
            rank=1 + sum(other.rating > place.rating for other in graded),
            best_rank=1 + sum(other.low > place.high for other in graded),
            worst_rank=len(graded) - sum(other.high < place.low for other in graded),
        )
        if place.entrant
        else place
        for place in places
    ]
