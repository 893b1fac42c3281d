"""Parses a mail's text into instructions, joining wrapped lines and splitting lines that hold several."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation.instructions import (
    Instruction,
    MoveOrder,
    VoteOrder,
    read_instruction,
    starts_instruction,
)
from spielleiter.beerace.notation.line_joining import ORDER_AFTER_CONDITION, clean_line, is_condition_line, join_lines
from spielleiter.beerace.notation.sentences import read_sentence
from spielleiter.beerace.notation.values import CONDITIONAL, IF

# An instruction with the numbers of its first and last line.
LocatedInstruction = tuple[int, int, Instruction]
# A line's instructions and, if the next line could continue it, whether it makes sense alone.
_Line = tuple[tuple[Instruction, ...], Literal["whole", "open"] | None]

_LONGEST_CACHED_LINE = 120
# These two patterns apply to text in which swarm names are masked by underscores.
_SEPARATOR = re.compile(r"[,;]|[.!](?= )")
_ORDER_BOUNDARY = re.compile(
    r"(?:[0-9]|\b(?:ja|nein|enthaltung|yes|no|abstain|felder|feld|fields?))"
    r"( (?:(?:und|and|&|/) )?)(?=(?:stimme |vote )?_)",
    re.IGNORECASE,
)
_STARTS_WITH_IF = re.compile(rf"{IF} ", re.IGNORECASE)


def read_text(text: str, names: Names) -> list[LocatedInstruction]:
    lines = text.splitlines()
    found: list[LocatedInstruction] = []
    index = 0
    while index < len(lines):
        first = index = index + 1
        instructions, opens = _read(lines[index - 1], names)
        # Skip the joining in the common case of one complete order below another.
        if opens and index < len(lines) and (opens, _read(lines[index], names)[1]) != ("whole", "whole"):
            whole, index = join_lines(lines, index, names)
            instructions, _ = _read(whole, names) if index > first else (instructions, opens)
        for instruction in instructions:
            found.append((first, index, instruction))
    return found


def _read(line: str, names: Names) -> _Line:
    return _read_line_cached(line, names) if len(line) <= _LONGEST_CACHED_LINE else _read_line(line, names)


def _read_line(line: str, names: Names) -> _Line:
    line = clean_line(line, names)
    if line.startswith(">"):
        return (), None
    line = _move_swarm_to_front(line, names)
    instructions = read_sentence(line, names) or tuple(
        instruction for part in _parts(line, names) for instruction in _read_part(part, names)
    )
    if starts_instruction(line, names) or any(isinstance(i, MoveOrder | VoteOrder) for i in instructions):
        return instructions, "open" if line.endswith(":") or CONDITIONAL.search(line) else "whole"
    return instructions, "open" if is_condition_line(line, names) else None


# Bots write the same few lines again and again.
_read_line_cached = lru_cache(maxsize=8192)(_read_line)


def _move_swarm_to_front(line: str, names: Names) -> str:
    """Rewrite `wenn X, Summsi: 5, sonst Summsi: 2` as `Summsi: wenn X dann 5, sonst 2`."""
    if not _STARTS_WITH_IF.match(line) or starts_instruction(line, names):
        return line
    heads = list(ORDER_AFTER_CONDITION.finditer(names.swarms.masked(line)))
    if not heads:
        return line
    head = line[slice(*heads[0].span(2))]
    pieces, start = [f"{head}:"], 0
    for match in heads:
        if match is not heads[0] and not (match[1] and line[slice(*match.span(2))].casefold() == head.casefold()):
            break
        pieces += [line[start : match.start()], match[1] or "dann"]
        start = match.end()
    return " ".join(" ".join([*pieces, line[start:]]).split())


def _parts(line: str, names: Names) -> list[str]:
    """Split the line at each comma, semicolon or full stop after which another instruction begins."""
    cuts = [match.start() for match in _SEPARATOR.finditer(names.swarms.masked(line))]
    first, *pieces = (line[start:end] for start, end in pairwise([0, *cuts, len(line)]))
    parts, conditional = [[first]], bool(CONDITIONAL.search(first))
    for piece in pieces:
        rest = piece[1:].strip()
        if starts_instruction(rest, names) or (not conditional and parts[0] != [""] and _is_plain_order(rest, names)):
            parts.append([rest])
            conditional = False
        else:
            parts[-1].append(piece)
        conditional = conditional or bool(CONDITIONAL.search(piece))
    return ["".join(part) for part in parts]


def _read_part(part: str, names: Names) -> tuple[Instruction, ...]:
    masked = names.swarms.masked(part)
    boundaries = [] if CONDITIONAL.search(masked) else [match.span(1) for match in _ORDER_BOUNDARY.finditer(masked)]
    pieces = [part[before[1] : after[0]] for before, after in pairwise([(0, 0), *boundaries, (len(part), 0)])]
    # Orders that run on without a comma count only if each of them is unambiguous.
    if not boundaries or not all(_is_plain_order(piece, names) for piece in pieces):
        pieces = [part]
    return tuple(instruction for piece in pieces for instruction in _read_piece(piece, names))


def _read_piece(text: str, names: Names) -> tuple[Instruction, ...]:
    return read_sentence(text, names) or tuple(filter(None, [read_instruction(text, names)]))


def _is_plain_order(text: str, names: Names) -> bool:
    if not names.swarms.pattern.search(text):
        return False
    return any(isinstance(instruction, MoveOrder | VoteOrder) for instruction in _read_piece(text, names))
