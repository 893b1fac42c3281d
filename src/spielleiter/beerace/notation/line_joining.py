"""Joins the lines of one instruction: conditions that a mail program wrapped, and lists with one item per line."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from spielleiter.beerace.model.names import CONVERSION_WORDS, ENTRY_WORDS, Names, name_key, normalize
from spielleiter.beerace.notation.instructions import is_swarm_list, starts_instruction
from spielleiter.beerace.notation.values import CONDITIONAL, ELSE, IF, read_conversion, read_distance, read_vote
from spielleiter.core.postal import NO_WAIT

_MAX_WRAPPED_LINES = 30
_LONGEST_ENDING = 120
_LIST_MARK = re.compile(r"(?:[-+•·◦▪] ?|\(?[0-9]{1,2}[.)] |[a-z]\) |p\.? ?(?:p\.? ?)?s\b\.?:? ?)+", re.IGNORECASE)
# A wrapped comparison begins with `>` too.
_QUOTED = re.compile(r">(?!=| ?[0-9]| ?(?:feld|field|honig|honey) )", re.IGNORECASE)
_ENDS_IN_BRANCH = re.compile(
    rf"\b(?:dann|then|({ELSE})):? \w+(?: felder| feld| fields?)?(?: ?\([^()]*\))?[ .,;!]*$", re.IGNORECASE
)
_NEXT_BRANCH = re.compile(rf"(?:{CONDITIONAL.pattern}|dann\b|then\b)", re.IGNORECASE)
_BRANCH = re.compile(
    rf"\b(?:dann|then|{ELSE}):? (?:[0-9]+|ja|nein|yes|no)\b(?![.:][0-9])"
    rf"(?! ?(?!(?:{IF}|{ELSE}|felder|feld|fields?|oder|or|bitte|please)\b)[^\W\d])",
    re.IGNORECASE,
)
_CONDITION_FIRST = re.compile(rf"{IF} [^,:.!?]*(?:[,:]|(?:, )?\b(?:dann|then):?)", re.IGNORECASE)
# An order that follows its condition, with the swarm's name masked by underscores.
ORDER_AFTER_CONDITION = re.compile(
    rf"(?:[,:]|\b(dann|then|{ELSE})\b)[ ,:]{{0,3}}((?:stimme |vote )?_+)(?: ?:| (?=[0-9]|ja\b|nein\b|yes\b|no\b))",
    re.IGNORECASE,
)
_HONEY = re.compile(r"\b(?:honig|honey)\b", re.IGNORECASE)
_OTHERWISE = re.compile(rf"{ELSE}\b:?", re.IGNORECASE)


def clean_line(line: str, names: Names) -> str:
    """Normalize the line, and remove its list marker and a trailing `snw`."""
    line = normalize(line)
    if not starts_instruction(line, names):
        line = line[mark.end() :] if (mark := _LIST_MARK.match(line)) else line
    return NO_WAIT.sub(lambda word: word[0] if word.start() == 0 else "", line).strip()


def is_condition_line(line: str, names: Names) -> bool:
    """Return whether the line is a condition without its consequence, such as `Wenn Brummer fliegt:`.

    Prose such as `Falls es noch geht:` is not.
    """
    if not _CONDITION_FIRST.fullmatch(names.swarms.masked(line)) or _BRANCH.search(line):
        return False
    return bool(names.swarms.pattern.search(line) or _HONEY.search(line)) and not starts_instruction(line, names)


def join_lines(lines: list[str], number: int, names: Names) -> tuple[str, int]:
    """Join the instruction that starts at line `number` (from 1). Returns its text and its last line's number."""
    text = clean_line(lines[number - 1], names)
    following = (clean_line(line, names) for line in lines[number : number + _MAX_WRAPPED_LINES])
    head = name_key(text.partition(":")[0])
    if head in ENTRY_WORDS:
        taken = list(takewhile(lambda line: is_swarm_list(line, names), following))
        return ", ".join([text, *taken]), number + len(taken)
    if head in CONVERSION_WORDS and text.endswith(":"):
        taken = [line for line in islice(following, 1) if read_conversion(line)]
    elif is_condition_line(text, names):
        taken = _consequences(following, names)
    else:
        taken = _branches(text, following, names)
    return " ".join([text, *taken]), number + len(taken)


def _begins_order(line: str, names: Names) -> bool:
    masked = names.swarms.masked(line)
    return starts_instruction(line, names) or bool(re.match("_+ [0-9]", masked) or ORDER_AFTER_CONDITION.search(masked))


def _consequences(following: Iterator[str], names: Names) -> list[str]:
    """Return the lines of the order below a condition, and of its `sonst` branch."""
    taken = [line for line in islice(following, 1) if _begins_order(line, names)]
    if taken and _OTHERWISE.match(line := next(following, "")):
        taken += [line, *islice(following, 1)] if _OTHERWISE.fullmatch(line) else [line]
    return taken


def _branches(text: str, following: Iterator[str], names: Names) -> list[str]:
    """Return the following lines that continue an order."""
    taken: list[str] = []
    certain = 0
    for line in following:
        after_gap = taken[-1:] == [""]
        taken.append(line)
        if not line and not after_gap:
            continue
        if _begins_order(line, names) or _QUOTED.match(line):
            break
        if after_gap and not (_NEXT_BRANCH.match(line) and _ENDS_IN_BRANCH.search(line[-_LONGEST_ENDING:])):
            break
        ending = _ENDS_IN_BRANCH.search(text[-_LONGEST_ENDING:])
        if ending and ending[1] and not CONDITIONAL.search(ending[0][len(ending[1]) :]):
            break
        unfinished = text.endswith(":") or (CONDITIONAL.search(text.split(":", 1)[-1]) and not ending)
        if not unfinished and not _NEXT_BRANCH.match(line):
            break
        # Prose may begin with "wenn" too, so lines are taken only as far as they complete a branch or a sentence.
        restricts = text.endswith(",") and not ending and _NEXT_BRANCH.match(line)
        is_value = text.endswith(":") and (read_vote(line) or read_distance(line))
        text = f"{text} {line}"
        if restricts or is_value or any(match.end() > len(text) - len(line) for match in _BRANCH.finditer(text)):
            certain = len(taken)
    return taken[:certain]
