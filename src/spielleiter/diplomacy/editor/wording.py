"""Writes lists in the manual's notation, and places, units and orders in full words."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from spielleiter.core.text import Language, Text
from spielleiter.diplomacy.editor import messages
from spielleiter.diplomacy.model import messages as notation
from spielleiter.diplomacy.model.board import Board, BoardUnit
from spielleiter.diplomacy.model.orders import Clause, LegalOrder, ListEntry
from spielleiter.diplomacy.model.places import coast_of, province_of
from spielleiter.diplomacy.model.wording import display

# `general` is the rule for the retreats of all units that have no list.
ListKind = Literal["retreat", "general", "build", "disband"]


class WrittenBranch(Struct, frozen=True, forbid_unknown_fields=True):
    """A branch of a list, in notation."""

    entries: tuple[str, ...]
    condition: str = ""
    otherwise: bool = False


def entry_text(board: Board, entry: ListEntry, language: Language) -> str:
    if entry.instruction:
        return messages.INSTRUCTIONS[entry.instruction][language]
    text = display(board, entry)
    return text if entry.after_moves is None else messages.TIMING[entry.after_moves].format(unit=text)[language]


def written_branches(board: Board, clauses: Iterable[Clause], language: Language) -> list[WrittenBranch]:
    return joined_branches(
        WrittenBranch(tuple(entry_text(board, entry, language) for entry in each.entries), each.wording, each.otherwise)
        for each in clauses
    )


def joined_branches(branches: Iterable[WrittenBranch]) -> list[WrittenBranch]:
    """Neighbours without a condition become one branch, since they mean the same as one."""
    joined: list[WrittenBranch] = []
    for branch in branches:
        if joined and not any(each.condition or each.otherwise for each in (joined[-1], branch)):
            branch = WrittenBranch(joined.pop().entries + branch.entries)
        joined.append(branch)
    return joined


def list_line(kind: ListKind, unit: str, branches: Sequence[WrittenBranch], language: Language) -> str:
    """The whole list as one line, or nothing if it is empty. `unit` is the one that retreats."""
    parts = []
    for branch in branches:
        part = ", ".join(branch.entries)
        if branch.condition:
            part = messages.IF.format(condition=branch.condition, entries=part)[language]
        parts.append(messages.ELSE.format(rest=part)[language] if branch.otherwise else part)
    heading = {
        "retreat": f"{notation.RETREAT[language]} {unit}:",
        "general": messages.RETREATS[language],
        "build": f"{notation.BUILD[language]}:",
        "disband": f"{notation.DISBAND[language]}:",
    }[kind]
    return f"{heading} {'; '.join(parts)}" if parts else ""


def place_name(board: Board, place: str) -> Text:
    province, coast = board.provinces[province_of(place)], coast_of(place)
    name = Text(province.english, province.german)
    return messages.COASTS[coast].format(name=name) if coast else name


def unit_name(board: Board, unit: BoardUnit) -> Text:
    return messages.UNITS[unit.kind].format(place=place_name(board, unit.place))


def order_sentence(board: Board, order: LegalOrder) -> Text:
    sentence = {
        "hold": messages.HOLDS,
        "move": messages.MOVES_BY_CONVOY if order.via else messages.MOVES,
        "support": messages.SUPPORTS_MOVE if order.target else messages.SUPPORTS_HOLD,
        "convoy": messages.CONVOYS,
    }[order.verb]
    other = unit_name(board, order.other) if order.other else ""
    target = place_name(board, order.target) if order.target else ""
    return sentence.format(unit=unit_name(board, order.unit), other=other, target=target)
