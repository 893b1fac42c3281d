"""Finds where a condition ends and its consequence begins."""

from msgspec import Struct

from spielleiter.core.conditions import unclear_tests
from spielleiter.diplomacy.notation.grammar.tokens import TokenLine
from spielleiter.diplomacy.notation.predicates import condition_of

_LONGEST_BRANCH = 240
_MOST_TRIALS = 10


class BranchSpan(Struct, frozen=True):
    """The condition runs from `start` to `split`, and its consequence, which may be empty, from there to `end`."""

    start: int
    split: int
    end: int
    # Whether `dann` stands at the split, or the condition can be read up to it.
    is_certain: bool


def branch_span(line: TokenLine, at: int, needs_kind: bool) -> BranchSpan:
    """Split the branch that opens here. With `needs_kind`, a bare place does not end an unclear condition."""
    start = at if line.is_a(at, "number", "leading_verb") else at + 1
    start += line.is_a(start, ",")
    end = _branch_end(line, start)
    then = line.find("last_then", start, end)
    if then < end:
        return BranchSpan(start, then, end, True)
    last = end - line.is_a(end - 1, ":", ",")
    if _is_readable(line, start, last):
        return BranchSpan(start, last, end, True)
    points = [index for index in range(start + 1, end) if line.match("consequence", index, end)]
    for point in points[:_MOST_TRIALS]:
        if not line.is_a(point - 1, "retreats") and _is_readable(line, start, point):
            return BranchSpan(start, point, end, True)
    return BranchSpan(start, _likely_split(line, start, last, needs_kind), end, False)


def _branch_end(line: TokenLine, start: int) -> int:
    depth = 0
    for index in range(start, end := min(line.size, start + _LONGEST_BRANCH)):
        depth += line.is_a(index, "(") - line.is_a(index, ")")
        if depth < 0 or line.is_a(index, ";", ".", "else"):
            return index
        if (
            index > start
            and line.match("condition_start", index)
            and not line.is_a(index - 1, "and", "or", "then", "(")
        ) and (line.is_a(index, "if", "unless") or line.is_a(index - 1, ",")):
            return index
    return end


def _is_readable(line: TokenLine, start: int, end: int) -> bool:
    return not unclear_tests(condition_of(line, start, end))


def _likely_split(line: TokenLine, start: int, end: int, needs_kind: bool) -> int:
    """Return where the entries begin after an unclear condition, which may itself end in places."""
    first = end
    while (
        first > start + 1 and line.match("list_token", first - 1) and not (line.is_a(first - 1, "back") and first < end)
    ):
        first -= 1
    tail = [index for index in range(first, end) if line.match("consequence", index, end)]
    marked = [index for index in tail if line.is_a(index, ":")] or [index for index in tail if line.is_a(index, ",")]
    if marked:
        return marked[0]
    bare = [
        index
        for index in tail
        if (line.match("typed_unit", index) if needs_kind else not line.is_a(index - 1, "retreats"))
    ]
    return bare[0] if bare else end
