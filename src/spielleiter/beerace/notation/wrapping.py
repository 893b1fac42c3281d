"""Joins the lines of one instruction: sentences that a mail program wrapped, and lists with one item per line."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation import vocabulary as words
from spielleiter.beerace.notation.grammar import lone_value
from spielleiter.beerace.notation.sentences import Piece, pieces_of
from spielleiter.beerace.notation.tokens import RaceToken, Tokens, keys_of, tokenize

_MOST_JOINED_LINES = 30
_LONGEST_JOINED = 400
_LONGEST_CACHED_LINE = 120
# A sentence cannot end with one of these.
_DANGLING = (
    words.IF
    | words.THEN
    | words.ELSE
    | words.EXCEPT
    | words.PREPOSITIONS - {"zu"}
    | {"und", "and", "oder", "or", "gegen", "against", "aber", "nur", "only", "dass", "that", "ob", "honig", "honey"}
    | {"<", ">", "=", "(", "von", "of", "als", "than", "weil", "because", "unless"}
)


class UnjoinedLine(Struct, frozen=True):
    """A line as it reads on its own."""

    tokens: Tokens
    pieces: list[Piece]


def read_line(text: str, number: int, names: Names) -> UnjoinedLine:
    return (_cached_line if len(text) <= _LONGEST_CACHED_LINE else _line)(text, number, names)


def _line(text: str, number: int, names: Names) -> UnjoinedLine:
    tokens = tokenize(text, number, names)
    return UnjoinedLine(tokens, pieces_of(tokens, names))


# A table reads a text many times: at each key on the player's page, for the receipt, and for the round.
_cached_line = lru_cache(maxsize=2048)(_line)


def joined_line(lines: Sequence[UnjoinedLine], index: int, names: Names) -> tuple[list[Piece], int]:
    """Return the pieces of the line at `index` with the lines that continue it, and the index of the next line."""
    tokens, pieces, index = lines[index].tokens, lines[index].pieces, index + 1
    last = min(len(lines), index + _MOST_JOINED_LINES)
    while index < last and 0 < len(lines[index].tokens) <= _LONGEST_JOINED - len(tokens):
        count = _continuing_lines(pieces[-1], lines[index:last], names)
        if not count:
            break
        tokens = [*tokens, *(token for line in lines[index : index + count] for token in line.tokens)]
        pieces, index = pieces_of(tokens, names), index + count
    return pieces, index


def _continuing_lines(last: Piece, following: Sequence[UnjoinedLine], names: Names) -> int:
    tokens, line, first = last.tokens, following[0].tokens, following[0].pieces[0]
    if (first.phrase and first.is_labelled) or tokens[-1].key in words.SENTENCE_END or is_quoted(line):
        return 0
    is_open = _is_open_condition(tokens)
    is_dangling = not tokens[-1].swarm and (tokens[-1].key in _DANGLING or (is_open and tokens[-1].key in words.FIELDS))
    is_whole = last.phrase is not None and last.phrase.has_value
    if is_whole and not (is_open or is_dangling or _extends(line, names)):
        return 0
    if is_dangling:
        return 1
    if is_open and first.phrase and not last.phrase and tokens[-1].key == ",":
        return 0
    if is_open and tokens[-1].key != ":":
        return _rest_of_condition(following)
    if first.phrase and not is_open and not (is_whole and line[0].key in words.EXCEPT):
        return 0
    # Two lines that are an order only together: `Summsi:` and `4`, or `Start:` and its list.
    together = pieces_of([*tokens, *line], names)[-1]
    is_order = together.phrase and together.phrase.has_value and together.worded[0].line < line[0].line
    is_condition = last.phrase is not None and not is_whole and not last.rest and line[0].key in words.IF
    reaches_down = together.worded and together.worded[-1].line == line[0].line
    ends_well = not together.runs_on and ":" not in keys_of(together.rest[:1])
    return int(is_condition or bool(is_order and reaches_down and ends_well))


def _extends(line: Tokens, names: Names) -> bool:
    """Whether a line may add to a whole order: more swarms for its list, an exception, or `Zug: 4` below a vote."""
    if line[0].key in words.EXCEPT or (line[0].key in words.MOVING | words.NEW and lone_value(line, names)):
        return True
    return any(token.swarm for token in line) and ":" not in keys_of(line)


def _is_open_condition(tokens: Tokens) -> bool:
    """Whether the last `wenn` still lacks its consequence."""
    for index in range(len(tokens) - 1, -1, -1):
        if tokens[index].key in words.IF and not tokens[index].swarm:
            return not has_branch(tokens[index:])
    return False


def _rest_of_condition(following: Sequence[UnjoinedLine]) -> int:
    """Prose may hold `wenn` too, so lines are taken only up to a consequence, or if they begin in lower case."""
    tokens: list[RaceToken] = []
    for count, each in enumerate(following, 1):
        line = each.tokens
        if not line or is_quoted(line):
            break
        first = each.pieces[0]
        is_order = first.phrase and first.phrase.has_value and not any(token.is_word for token in first.rest)
        # `bei Brummer nein` may be the middle of a test.
        if (is_order and line[0].text != "bei") or (first.phrase and first.is_labelled):
            return 0
        tokens += line
        if has_branch(tokens):
            return count
    return int(following[0].tokens[0].text[0].islower())


def has_branch(tokens: Tokens) -> bool:
    """Whether a distance or a vote follows `dann`, `sonst`, a colon or a comma, and ends its clause."""
    is_due = False
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        ends_clause = following is None or not following.is_word or following.key in _AFTER_BRANCH
        if is_due and ends_clause and (token.number is not None or token.key in words.VOTES):
            return True
        is_due = token.key in _BEFORE_BRANCH or (is_due and (token.swarm is not None or token.key in _WITHIN_BRANCH))
    return False


_BEFORE_BRANCH = words.THEN | words.ELSE | {",", ":", "->", "=>", "→"}
_WITHIN_BRANCH = words.FILLERS | words.MOVING | words.VOTING | {"lieber", "nicht", "not"}
_AFTER_BRANCH = words.CONDITIONAL | words.FIELDS | words.MOVING | {"oder", "or", "bitte", "please"}


def is_quoted(line: Tokens) -> bool:
    """A wrapped comparison begins with `>` too."""
    if not line or line[0].key != ">":
        return False
    return len(line) < 2 or not (line[1].key.isdigit() or line[1].key in ("=", "feld", "field", "honig", "honey"))
