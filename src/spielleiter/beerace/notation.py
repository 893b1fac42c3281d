"""From a mail's text to its instructions: list marks, wrapped lines, and several instructions on a line."""

import re
from functools import lru_cache

from spielleiter.beerace.instructions import Ballot, Instruction, MoveOrder, opens_instruction, read_instruction
from spielleiter.beerace.names import Names, plain
from spielleiter.beerace.words import CONDITIONAL, read_distance, read_vote
from spielleiter.core.conditions import ELSE_WORDS
from spielleiter.core.postal import NO_WAIT

# An instruction with the numbers of its first and last line.
Located = tuple[int, int, Instruction]

_LONGEST_REMEMBERED = 120
_MOST_WRAPPED_LINES = 30
_LIST_MARK = re.compile(r"(?:[-+•·◦▪] ?|\(?[0-9]{1,2}[.)] |[a-z]\) |p\.? ?(?:p\.? ?)?s\b\.?:? ?)+", re.IGNORECASE)
# A wrapped comparison begins with `>` too.
_QUOTED = re.compile(r">(?!=| ?[0-9]| ?(?:feld|field|honig|honey) )", re.IGNORECASE)
_ELSE = "|".join(ELSE_WORDS)
_ENDS_IN_BRANCH = re.compile(
    rf"\b(?:dann|then|({_ELSE})):? \w+(?: felder| feld| fields?)?(?: ?\([^()]*\))?[ .,;!]*$", re.IGNORECASE
)
_NEXT_BRANCH = re.compile(rf"(?:{CONDITIONAL.pattern}|dann\b|then\b)", re.IGNORECASE)
_BRANCH = re.compile(
    rf"\b(?:dann|then|{_ELSE}):? (?:[0-9]+\b(?![.:][0-9]| ?uhr)|ja\b|nein\b|yes\b|no\b)", re.IGNORECASE
)


def read_text(text: str, names: Names) -> list[Located]:
    lines = text.splitlines()
    found: list[Located] = []
    index = 0
    while index < len(lines):
        first = index = index + 1
        line = lines[index - 1]
        instructions, opens = _remembered(line, names) if len(line) <= _LONGEST_REMEMBERED else _read_line(line, names)
        if opens and index < len(lines) and (wrapped := _wrapped_lines(lines, index, names)):
            index += wrapped
            instructions, _ = _read_line(" ".join(_bare(part, names) for part in lines[first - 1 : index]), names)
        for instruction in instructions:
            found.append((first, index, instruction))
    return found


def _bare(line: str, names: Names) -> str:
    line = plain(line)
    if not opens_instruction(line, names):
        line = line[mark.end() :] if (mark := _LIST_MARK.match(line)) else line
    return NO_WAIT.sub(lambda word: word[0] if word.start() == 0 else "", line).strip()


def _read_line(line: str, names: Names) -> tuple[tuple[Instruction, ...], bool]:
    """The line's instructions, and whether it begins one that the next line could continue."""
    line = _bare(line, names)
    if line.startswith(">"):
        return (), False
    instructions = tuple(filter(None, (read_instruction(part, names) for part in _parts(line, names))))
    return instructions, opens_instruction(line, names) or any(isinstance(i, MoveOrder | Ballot) for i in instructions)


# Bots write the same few lines again and again.
_remembered = lru_cache(maxsize=8192)(_read_line)


def _parts(line: str, names: Names) -> list[str]:
    """The line, cut at each comma or semicolon after which another instruction begins."""
    first, *pieces = re.split("(?=[,;])", line)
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


def _is_plain_order(text: str, names: Names) -> bool:
    return bool(names.swarms.pattern.search(text)) and isinstance(read_instruction(text, names), MoveOrder | Ballot)


def _wrapped_lines(lines: list[str], index: int, names: Names) -> int:
    """How many lines from `index` on belong to the instruction before them. Mail programs wrap long conditions."""
    following = lines[index]
    if len(following) <= _LONGEST_REMEMBERED and _remembered(following, names)[1]:
        return 0
    text, certain = _bare(lines[index - 1], names), 0
    for count, line in enumerate((_bare(line, names) for line in lines[index : index + _MOST_WRAPPED_LINES]), 1):
        if not line or opens_instruction(line, names) or _QUOTED.match(line):
            break
        ending = _ENDS_IN_BRANCH.search(text[-_LONGEST_REMEMBERED:])
        if ending and ending[1] and not CONDITIONAL.search(ending[0][len(ending[1]) :]):
            break
        unfinished = text.endswith(":") or (CONDITIONAL.search(text.split(":", 1)[-1]) and not ending)
        if not unfinished and not _NEXT_BRANCH.match(line):
            break
        text = f"{text} {line}"
        # Prose may begin with "wenn" too, so lines are taken only as far as they complete a branch.
        if _adds_branch(text, line) or (text.endswith(f": {line}") and (read_vote(line) or read_distance(line))):
            certain = count
    return certain


def _adds_branch(text: str, line: str) -> bool:
    return any(match.end() > len(text) - len(line) for match in _BRANCH.finditer(text))
