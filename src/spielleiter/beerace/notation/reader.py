"""From a mail's text to its instructions: wrapped lines are joined, and lines with several instructions are cut."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation.instructions import (
    Ballot,
    Instruction,
    MoveOrder,
    opens_instruction,
    read_instruction,
)
from spielleiter.beerace.notation.phrases import read_phrase
from spielleiter.beerace.notation.words import CONDITIONAL, IF
from spielleiter.beerace.notation.wrapping import LATE_HEAD, bare, heads_a_condition, joined

# An instruction with the numbers of its first and last line.
Located = tuple[int, int, Instruction]
# A line's instructions and, if the next line could continue it, whether it makes sense alone.
_Line = tuple[tuple[Instruction, ...], Literal["whole", "open"] | None]

_LONGEST_REMEMBERED = 120
# These two patterns see the names of swarms as underscores.
_SEPARATOR = re.compile(r"[,;]|[.!](?= )")
_SEAM = re.compile(
    r"(?:[0-9]|\b(?:ja|nein|enthaltung|yes|no|abstain|felder|feld|fields?))"
    r"( (?:(?:und|and|&|/) )?)(?=(?:stimme |vote )?_)",
    re.IGNORECASE,
)
_STARTS_WITH_IF = re.compile(rf"{IF} ", re.IGNORECASE)


def read_text(text: str, names: Names) -> list[Located]:
    lines = text.splitlines()
    found: list[Located] = []
    index = 0
    while index < len(lines):
        first = index = index + 1
        instructions, opens = _read(lines[index - 1], names)
        # The common case is quick: one whole order below another.
        if opens and index < len(lines) and (opens, _read(lines[index], names)[1]) != ("whole", "whole"):
            whole, index = joined(lines, index, names)
            instructions, _ = _read(whole, names) if index > first else (instructions, opens)
        for instruction in instructions:
            found.append((first, index, instruction))
    return found


def _read(line: str, names: Names) -> _Line:
    return _remembered(line, names) if len(line) <= _LONGEST_REMEMBERED else _read_line(line, names)


def _read_line(line: str, names: Names) -> _Line:
    line = bare(line, names)
    if line.startswith(">"):
        return (), None
    line = _head_first(line, names)
    instructions = read_phrase(line, names) or tuple(
        instruction for part in _parts(line, names) for instruction in _read_part(part, names)
    )
    if opens_instruction(line, names) or any(isinstance(i, MoveOrder | Ballot) for i in instructions):
        return instructions, "open" if line.endswith(":") or CONDITIONAL.search(line) else "whole"
    return instructions, "open" if heads_a_condition(line, names) else None


# Bots write the same few lines again and again.
_remembered = lru_cache(maxsize=8192)(_read_line)


def _head_first(line: str, names: Names) -> str:
    """`wenn X, Summsi: 5, sonst Summsi: 2` as `Summsi: wenn X dann 5, sonst 2`."""
    if not _STARTS_WITH_IF.match(line) or opens_instruction(line, names):
        return line
    heads = list(LATE_HEAD.finditer(names.swarms.masked(line)))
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
    """The line, cut at each comma, semicolon or full stop after which another instruction begins."""
    cuts = [match.start() for match in _SEPARATOR.finditer(names.swarms.masked(line))]
    first, *pieces = (line[start:end] for start, end in pairwise([0, *cuts, len(line)]))
    parts, conditional = [[first]], bool(CONDITIONAL.search(first))
    for piece in pieces:
        rest = piece[1:].strip()
        if opens_instruction(rest, names) or (not conditional and parts[0] != [""] and _is_plain_order(rest, names)):
            parts.append([rest])
            conditional = False
        else:
            parts[-1].append(piece)
        conditional = conditional or bool(CONDITIONAL.search(piece))
    return ["".join(part) for part in parts]


def _read_part(part: str, names: Names) -> tuple[Instruction, ...]:
    masked = names.swarms.masked(part)
    seams = [] if CONDITIONAL.search(masked) else [match.span(1) for match in _SEAM.finditer(masked)]
    pieces = [part[before[1] : after[0]] for before, after in pairwise([(0, 0), *seams, (len(part), 0)])]
    # Orders that run on without a comma count only if each of them is beyond doubt.
    if not seams or not all(_is_plain_order(piece, names) for piece in pieces):
        pieces = [part]
    return tuple(instruction for piece in pieces for instruction in _read_piece(piece, names))


def _read_piece(text: str, names: Names) -> tuple[Instruction, ...]:
    return read_phrase(text, names) or tuple(filter(None, [read_instruction(text, names)]))


def _is_plain_order(text: str, names: Names) -> bool:
    if not names.swarms.pattern.search(text):
        return False
    return any(isinstance(instruction, MoveOrder | Ballot) for instruction in _read_piece(text, names))
