"""Decisions of the referee or the game master that affect a round besides the orders. Replays record them."""

from typing import Any, Literal

from msgspec import Struct

__all__ = ["Amendment", "Event", "Expulsion", "RuleChange", "Ruling"]

Cause = Literal["crash", "timeout", "garbage", "flood", "illegal", "unknown"]


class Expulsion(Struct, frozen=True, tag="expulsion", forbid_unknown_fields=True):
    """A seat's bot is removed from the game, from this round on."""

    seat: str
    cause: Cause = "crash"
    detail: str = ""


class Ruling(Struct, frozen=True, tag="ruling", forbid_unknown_fields=True):
    """The game master's answer to the `Question` whose key is `question`."""

    question: str
    answer: bool


class RuleChange(Struct, frozen=True, tag="rule_change", forbid_unknown_fields=True):
    """New values for some settings, from this round on."""

    changes: dict[str, Any]


class Amendment(Struct, frozen=True, tag="amendment", forbid_unknown_fields=True):
    """A change to the state by the game master before this round: a key of `Game.acts` and its form's values."""

    act: str
    values: dict[str, Any]


Event = Expulsion | Ruling | RuleChange | Amendment
