"""What a player's vote would bring, for each number of yes votes from the others. It uses public knowledge only."""

from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import Vote
from spielleiter.beerace.model.voting import count_votes

VOTES: tuple[Vote, ...] = ("yes", "no", "abstain")


class VoteOutcome(Struct, frozen=True):
    flies: bool
    jars: int


class Case(Struct, frozen=True):
    """From `fewest` to `most` others vote yes, the owner first, and the rest no."""

    fewest: int
    most: int
    # For each of `VOTES`.
    outcomes: tuple[VoteOutcome, ...]


@lru_cache(maxsize=64)
def cases(rules: Rules, others: int, distance: int, is_owner: bool) -> tuple[Case, ...]:
    owner = "player" if is_owner else "0"
    alike = groupby(
        range(others + 1), lambda yes: tuple(_outcome(rules, others, distance, owner, yes, own) for own in VOTES)
    )
    return tuple(Case(numbers[0], numbers[-1], outcomes) for outcomes, group in alike if (numbers := list(group)))


@lru_cache(maxsize=256)
def least_and_most(rules: Rules, others: int, distance: int, is_owner: bool, own: Vote) -> tuple[int, int]:
    """The jars that a vote can bring, however the owner votes."""
    owners = ["player"] if is_owner else ["0", str(others - 1)]
    jars = [_outcome(rules, others, distance, owner, yes, own).jars for owner in owners for yes in range(others + 1)]
    return min(jars), max(jars)


def _outcome(rules: Rules, others: int, distance: int, owner: str, in_favour: int, own: Vote) -> VoteOutcome:
    """The others are numbered from 0, and the first of them are in favour."""
    votes: dict[str, Vote] = {str(other): "yes" if other < in_favour else "no" for other in range(others)}
    count = count_votes(rules, owner, distance, votes | {"player": own})
    return VoteOutcome(count.flies, count.honey.get("player", 0))
