"""The vote on one move order (¶4, ¶5, ¶7, ¶8)."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import Vote

VoteCase = Literal["no_votes", "nobody_in_favour", "unanimous", "no_majority", "lone_no", "lone_abstention", "majority"]

PARAGRAPHS: Mapping[VoteCase, tuple[int, ...]] = {
    "no_votes": (5, 11),
    "nobody_in_favour": (5,),
    "unanimous": (5, 8),
    "no_majority": (4,),
    "lone_no": (4, 8),
    "lone_abstention": (4, 8),
    "majority": (4, 7),
}


class VoteCount(Struct, frozen=True):
    """The result of the vote on one move order."""

    distance: int
    votes: Mapping[str, Vote]
    case: VoteCase
    flies: bool
    # Jars that each voter gains, or owes the foundation if negative.
    honey: Mapping[str, int]


def count_votes(rules: Rules, owner: str, distance: int, votes: Mapping[str, Vote]) -> VoteCount:
    """Decide whether the swarm flies, and what honey each voter gains or owes."""
    case = _case(rules, owner, votes)
    flies = rules.unvoted_order == "flies" if case == "no_votes" else case not in ("unanimous", "no_majority")
    paid_as: VoteCase = case
    if case == "lone_abstention" and rules.lone_abstention != "nothing":
        paid_as = "lone_no" if rules.lone_abstention == "as_no" else "majority"
    honey = {}
    if paid_as == "unanimous":
        honey = dict.fromkeys(votes, -rules.fine_honey * distance)
    elif paid_as == "lone_no":
        honey = {voter: rules.lone_no_honey * distance for voter, vote in votes.items() if vote != "yes"}
    elif paid_as == "majority":
        honey = {voter: rules.yes_honey * distance for voter, vote in votes.items() if vote == "yes" and voter != owner}
    return VoteCount(distance, votes, case, flies, honey)


def votes_needed(rules: Rules, cast: int) -> int:
    """The fewest yes votes that are a majority (¶4)."""
    return rules.majority * cast // 100 + 1


def _case(rules: Rules, owner: str, votes: Mapping[str, Vote]) -> VoteCase:
    cast = list(votes.values())
    yes = cast.count("yes")
    if not yes:
        return "nobody_in_favour" if cast else "no_votes"
    if yes == len(cast):
        return "unanimous"
    if yes < votes_needed(rules, len(cast)):
        return "no_majority"
    if yes == len(cast) - 1 and votes.get(owner, "yes") == "yes":
        return "lone_no" if "no" in cast else "lone_abstention"
    return "majority"
