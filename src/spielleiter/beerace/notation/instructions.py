"""What a text can instruct, without regard to its author or the round."""

from typing import Literal

from msgspec import Struct

from spielleiter.beerace.model.rules import Conversion
from spielleiter.beerace.model.state import Vote
from spielleiter.beerace.notation.conditions import ConditionalOrder
from spielleiter.beerace.notation.grammar import Kind, Scope
from spielleiter.beerace.notation.tokens import Span
from spielleiter.core.postal import Fault


class MoveOrder(Struct, frozen=True):
    swarm: str
    distance: int | ConditionalOrder


class VoteOrder(Struct, frozen=True):
    swarm: str
    vote: Vote
    # The distance that the voter takes the order to have: `Brummer 5 Felder: nein`.
    about: int | None = None


class GeneralOrder(Struct, frozen=True):
    """A vote or a distance for all swarms of some scope that get no instruction of their own: `überall ja`."""

    scope: Scope
    value: Vote | int
    excepted: tuple[str, ...] = ()


class EntryOrder(Struct, frozen=True):
    """Enters swarms for a race. `unknown` holds the listed names that are no swarm."""

    swarms: tuple[str, ...]
    unknown: tuple[str, ...] = ()


class ConversionOrder(Struct, frozen=True):
    """Chooses what the player's honey is converted into."""

    into: Conversion


class InvalidInstruction(Struct, frozen=True):
    """An instruction that cannot be used. If its topic is known, it still contradicts other lines on that topic."""

    fault: Fault
    kind: Kind | None = None
    swarm: str = ""


class PossibleOrder(Struct, frozen=True):
    """Prose that may have been meant as an order. It is reported, but does not make a mail a submission."""

    fault: Fault
    # The swarms that it names. No general order reaches them.
    swarms: tuple[str, ...] = ()


Instruction = MoveOrder | VoteOrder | GeneralOrder | EntryOrder | ConversionOrder | InvalidInstruction | PossibleOrder


class Aside(Struct, frozen=True):
    """Words that set instructions apart from those for the coming round: `Runde 8:`, `Bodo schlägt vor:`."""

    # The round that they name, if they do.
    round: int | Literal["last", "next"] | None = None
    # The kind of instruction that they announce, if only one.
    kind: Kind | None = None


class Located(Struct, frozen=True):
    """An instruction in its text."""

    line: int
    instruction: Instruction
    # The words that it was read from. None stands for its whole line.
    spans: tuple[Span, ...] | None = None
    aside: Aside | None = None
    # Whether nothing but its names and values marks it as an order: `Summsi 4`.
    is_bare: bool = False
