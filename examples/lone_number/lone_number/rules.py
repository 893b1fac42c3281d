"""The rules, as pure functions from a state and the orders to the next state."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from msgspec import Struct

from spielleiter.core.codec import Json
from spielleiter.core.game import Resolution
from spielleiter.core.settings import Settings, setting

_PICK = re.compile(r"\s*(?:pick|zahl)\b[\s:]*(.*?)[\s.!]*", re.IGNORECASE)
_LONGEST_LINE = 200


class Rules(Settings, frozen=True):
    highest: Annotated[int, setting("The highest number", "Die höchste Zahl", low=2, high=99)] = 6
    turns: Annotated[int, setting("Rounds of a game", "Runden einer Partie", low=1, high=1000)] = 10


class State(Struct, frozen=True, forbid_unknown_fields=True):
    points: dict[str, int]
    # Finished rounds.
    turn: int = 0


def picks_by_line(rules: Rules, text: str) -> dict[int, int | None]:
    """Map each line that begins with `Pick` or `Zahl` (counted from 1) to its number, or None if invalid."""
    valid = {str(number): number for number in range(1, rules.highest + 1)}
    matches = (_PICK.fullmatch(line[:_LONGEST_LINE]) for line in text.splitlines())
    return {line: valid.get(match[1]) for line, match in enumerate(matches, 1) if match}


def pick(rules: Rules, text: str) -> int | None:
    """Return the last valid number in the text."""
    return next(filter(None, reversed(picks_by_line(rules, text).values())), None)


class LoneNumberRound(Resolution[State]):
    def __init__(self, rules: Rules, before: State, orders: Mapping[str, str]) -> None:
        self.picks = {seat: number for seat in before.points if (number := pick(rules, orders.get(seat, "")))}
        pickers = Counter(self.picks.values())
        self.gains = {seat: number for seat, number in self.picks.items() if pickers[number] == 1}
        points = {seat: points + self.gains.get(seat, 0) for seat, points in before.points.items()}
        self.state = State(points, before.turn + 1)

    def outcomes(self) -> Json:
        return {seat: {"pick": number, "alone": seat in self.gains} for seat, number in self.picks.items()}
