"""The entrants' places in the ladder and in the final."""

from collections.abc import Callable, Sequence
from statistics import fmean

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
    wins: int
    # In the final: the percentage of opponents that it beat, with a tie as a half. It decides the rank.
    points: float | None = None
    mean_score: float | None = None
    # The other entrants in the final who handed in the same files.
    same_files: list[str] = []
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
            places.append(Place(name, entrant, number, rating, low, high, one.games, one.failures, one.wins))
    return _ranked(places, lambda place: place.rating)


def final_places(contest: Contest, final: Final | None) -> list[Place]:
    """Empty until the final is over. An entrant who was excluded after it began has no place.

    Entrants with the same files share the mean of their points and ratings, since only chance tells them apart.
    """
    if final is None or final.standings is None:
        return []
    uploads = {name: contest.upload(upload) for name, upload in final.entries.items()}
    digests = {name: upload.digest for name, upload in uploads.items()}
    places = []
    for one in final.standings:
        upload = uploads.get(one.bot)
        entrant, number = (contest.entrant(upload.entrant), upload.number) if upload else (None, None)
        if entrant and entrant.excluded:
            continue
        same = [other for other in final.standings if digests.get(other.bot) == upload.digest] if upload else [one]
        rating, low, high = (round(fmean(getattr(each, name) for each in same)) for name in ("rating", "low", "high"))
        points, others = round(100 * fmean(each.won for each in same), 1), [each.bot for each in same if each != one]
        figures = one.games, one.failures, one.wins, points, round(one.mean_score, 1)
        places.append(Place(one.bot, entrant, number, rating, low, high, *figures, sorted(others)))
    return _ranked(places, lambda place: place.points or 0)


def clear_gaps(places: Sequence[Place]) -> list[int]:
    """The ranks down to which everybody is told apart from all further down."""
    worst = [place.worst_rank for place in places if place.worst_rank]
    return [rank for rank in range(1, len(worst)) if max(worst[:rank]) <= rank]


def _ranked(places: Sequence[Place], merit: Callable[[Place], float]) -> list[Place]:
    """Best first. Equal merits share a rank."""
    graded = [place for place in places if place.entrant]

    def is_clearly_ahead(one: Place, other: Place) -> bool:
        return one.low > other.high and merit(one) > merit(other)

    return [
        replace(
            place,
            rank=1 + sum(merit(other) > merit(place) for other in graded),
            best_rank=1 + sum(is_clearly_ahead(other, place) for other in graded),
            worst_rank=len(graded) - sum(is_clearly_ahead(place, other) for other in graded),
        )
        if place.entrant
        else place
        for place in sorted(places, key=merit, reverse=True)
    ]
