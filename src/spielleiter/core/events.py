"""What the referee decides in a round, beside the seats' orders. Replays record these."""

from typing import Any, Literal

from msgspec import Struct

__all__ = ["Amendment", "Event", "Expulsion", "RuleChange", "Ruling"]

Cause = Literal["crash", "timeout", "garbage", "flood", "illegal", "unknown"]


class Expulsion(Struct, frozen=True, tag="expulsion", forbid_unknown_fields=True):
    """A bot is out, from this round on."""

    seat: str
    cause: Cause = "crash"
    detail: str = ""


class Ruling(Struct, frozen=True, tag="ruling", forbid_unknown_fields=True):
    """The game master's answer to the `Question` with this key."""

    question: str
    answer: bool


class RuleChange(Struct, frozen=True, tag="rule_change", forbid_unknown_fields=True):
    """Settings that have new values from this round on."""

    changes: dict[str, Any]


class Amendment(Struct, frozen=True, tag="amendment", forbid_unknown_fields=True):
    """One of `Game.acts`, by which the game master changes the state before this round."""

    act: str
    values: dict[str, Any]


Event = Expulsion | Ruling | RuleChange | Amendment
