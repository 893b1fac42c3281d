"""Allotting seats from wish lists."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random

from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.text import Text, joined
from spielleiter.table.model.messages import refusals

FindSeat = Callable[[str], str | None]
_LONGEST_NAME_WORDS = 3
_LONGEST_LIST = 4000
# Counting the best allotments doubles in cost with each seat.
_MOST_SEATS_COUNTED = 12


def read_wishes(
    text: str, seats: Sequence[str], find_seat: FindSeat, title: Callable[[str], Text] = Text.same
) -> dict[str, int]:
    """The rank of each listed seat, from names in order, names with ranks, bare ranks, or initials as in `FREITAG`."""
    numbers: list[int] = []
    if not (names := _listed_seats(text[:_LONGEST_LIST], find_seat)):
        words = re.findall(r"\d{1,3}|[^\W\d_]+", text[:_LONGEST_LIST])
        numbers = [int(word) for word in words if word.isdecimal()]
        names = _named_seats([word for word in words if not word.isdecimal()], seats, find_seat, title)
    if numbers and not names:
        names = list(seats)
    ranks = numbers or range(1, len(names) + 1)
    if len(ranks) != len(names) or not all(1 <= rank <= len(seats) for rank in ranks):
        raise LocalizedError.of(refusals.BAD_RANKS, text=quoted(text), n=len(seats))
    if len(set(names)) < len(names):
        raise LocalizedError.of(refusals.WISHED_TWICE, text=quoted(text))
    return dict(zip(names, ranks, strict=True))


def _listed_seats(text: str, find_seat: FindSeat) -> list[str]:
    """The seats, if the text is only their names between commas. So a name may be long, or hold digits."""
    parts = [part.strip() for part in re.split("[,;>]", text) if part.strip()]
    found = [seat for part in parts if len(part) > 1 and not part.isdecimal() and (seat := find_seat(part))]
    return found if len(found) == len(parts) else []


def _named_seats(
    words: list[str], seats: Sequence[str], find_seat: FindSeat, title: Callable[[str], Text]
) -> list[str]:
    initials = {seat[0].upper(): seat for seat in seats}
    if len(initials) < len(seats):
        initials = {}
    if len(words) == 1 and not find_seat(words[0]) and set(words[0].upper()) <= set(initials):
        return [initials[letter] for letter in words[0].upper()]
    names = []
    while words:
        for length in range(min(_LONGEST_NAME_WORDS, len(words)), 0, -1):
            spellings = [joint.join(words[:length]) for joint in " -"]
            # Letters in a row are initials, not the pieces of one name.
            if length > 1 and all(len(word) == 1 for word in words[:length]):
                continue
            if seat := find_seat(spellings[0]) or find_seat(spellings[1]) or initials.get(spellings[0].upper()):
                break
        else:
            raise LocalizedError.of(refusals.UNKNOWN_WISH, word=quoted(words[0]), seats=joined(", ", map(title, seats)))
        names.append(seat)
        words = words[length:]
    return names


def allot(ranks: Sequence[Mapping[str, int]], seats: Sequence[str], seed: int) -> list[str]:
    """A seat for each player: the least sum of ranks, then of their squares, then a fair lot among what is left."""
    return (_allot_by_counting if len(seats) <= _MOST_SEATS_COUNTED else _allot_by_shuffling)(ranks, seats, seed)


def _allot_by_shuffling(ranks: Sequence[Mapping[str, int]], seats: Sequence[str], seed: int) -> list[str]:
    """Players and seats go to the solver in an order drawn by lot, so that ties favour nobody."""
    from scipy.optimize import linear_sum_assignment

    lots = Random(seed)
    players, shuffled = lots.sample(range(len(ranks)), len(ranks)), lots.sample(seats, len(seats))
    # More than any sum of squares.
    weight = 1 + sum(max(rank.values()) ** 2 for rank in ranks)
    costs = [[(weight + ranks[player][seat]) * ranks[player][seat] for seat in shuffled] for player in players]
    allotted = {players[row]: shuffled[column] for row, column in zip(*linear_sum_assignment(costs), strict=True)}
    return [allotted[player] for player in range(len(ranks))]


def _allot_by_counting(ranks: Sequence[Mapping[str, int]], seats: Sequence[str], seed: int) -> list[str]:
    """Each of the best allotments is equally likely."""

    @cache
    def best(player: int, free: tuple[str, ...]) -> tuple[tuple[int, int], dict[str, int]]:
        """The least cost for this player and those after, and how many ways to it begin with each seat."""
        if player == len(ranks):
            return (0, 0), {"": 1}
        options = {}
        for seat in free:
            (total, squares), ways = best(player + 1, tuple(other for other in free if other != seat))
            rank = ranks[player][seat]
            options[seat] = (total + rank, squares + rank * rank), sum(ways.values())
        least = min(cost for cost, _ in options.values())
        return least, {seat: count for seat, (cost, count) in options.items() if cost == least}

    lots = Random(seed)
    allotted: list[str] = []
    for player in range(len(ranks)):
        ways = best(player, tuple(seat for seat in seats if seat not in allotted))[1]
        allotted += lots.choices(list(ways), list(ways.values()))
    return allotted
