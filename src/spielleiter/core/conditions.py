"""Parser and evaluator for conditional orders in German and English: `wenn A und nicht B dann X; sonst Y`.

A game parses its own tests (`A`, `B`) and consequences (`X`, `Y`). No function here raises: text that cannot be parsed,
or exceeds a limit, becomes `Unclear`. Parsing takes linear time.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from spielleiter.core import messages
from spielleiter.core.text import Text

__all__ = [
    "And",
    "Atom",
    "Branch",
    "Grammar",
    "Not",
    "Or",
    "Unclear",
    "applying",
    "atoms",
    "read_branches",
    "read_condition",
    "truth",
    "unclear_tests",
]

T = TypeVar("T")

MAX_NESTING = 8
MAX_CONDITION_CHARACTERS = 500
IF_WORDS = ("wenn", "falls", "sofern", "if")
ELSE_WORDS = ("sonst", "ansonsten", "andernfalls", "anderenfalls", "else", "otherwise")

TOO_LONG = messages.CONDITION_TOO_LONG.format(limit=MAX_CONDITION_CHARACTERS)
TOO_DEEP = messages.CONDITION_TOO_DEEP.format(limit=MAX_NESTING)


class Unclear(Struct, frozen=True):
    """A test or a whole condition that cannot be evaluated. `reason` completes "The condition is unclear: …"."""

    text: str
    reason: Text = messages.CONDITION_UNREADABLE


class Atom(Struct, Generic[T], frozen=True):
    """A single test, as `Grammar.read_test` returned it."""

    test: T


class Not(Struct, Generic[T], frozen=True):
    """The negation of a condition."""

    part: "Condition[T]"


class And(Struct, Generic[T], frozen=True):
    """True if all parts are true."""

    parts: "tuple[Condition[T], ...]"


class Or(Struct, Generic[T], frozen=True):
    """True if any part is true."""

    parts: "tuple[Condition[T], ...]"


Condition: TypeAlias = Unclear | Atom[T] | Not[T] | And[T] | Or[T]


class Branch(Struct, Generic[T], frozen=True):
    """One consequence and the condition under which it applies.

    `wenn` sets `condition`, `sonst` sets `otherwise`, `sonst wenn` sets both, and an unconditional entry neither.
    """

    consequence: str
    condition: Condition[T] | None = None
    # The condition as its author wrote it.
    wording: str = ""
    otherwise: bool = False


BranchT = TypeVar("BranchT", bound=Branch[Any])


class Grammar(Struct, Generic[T], frozen=True):
    """The game-specific parts of the condition language."""

    # Parses one test. Its text has single spaces, and any `nicht` has been removed from it.
    read_test: Callable[[str], T | Unclear]
    # Splits a branch that lacks `dann` into condition and consequence (which may be empty).
    split: Callable[[str], tuple[str, str]] = lambda text: (text, "")
    # The words that introduce a condition.
    if_words: Sequence[str] = IF_WORDS
    # Matches names that contain keywords, such as `Max und Moritz`, so that they are not split.
    names: re.Pattern[str] | None = None


_THEN = re.compile(r"\b(?:dann|then)\b", re.IGNORECASE)
_NOT = re.compile(r"\b(?:nicht|not)\b", re.IGNORECASE)
_TOKEN = re.compile(r"[()]|[^\s()]+")
_AND, _OR = ("und", "and"), ("oder", "or")
# An `if` after one of these words continues the same branch.
_JOINING = frozenset((*_AND, *_OR, "dann", "then"))
_PUNCTUATION = " ,:."


def read_branches(text: str, grammar: Grammar[T]) -> list[Branch[T]]:
    """Parse a conditional order.

    Every `;`, `wenn` and `sonst` starts a branch. A single condition may also follow its consequence.
    """
    branches: list[Branch[T]] = []
    for segment in " ".join(text.split()).split(";"):
        found = [
            _branch(piece, has_if, otherwise, grammar) for piece, has_if, otherwise in _split_branches(segment, grammar)
        ]
        if _condition_comes_last(found):
            found[:2] = [Branch(found[0].consequence, found[1].condition, found[1].wording, found[0].otherwise)]
        branches += map(_require_consequence, found)
    return branches


def _masked(text: str, grammar: Grammar[T]) -> str:
    """Replace names by as many underscores, so that a keyword search skips them and offsets stay valid."""
    return text if grammar.names is None else grammar.names.sub(lambda name: "_" * len(name[0]), text)


def _split_branches(segment: str, grammar: Grammar[T]) -> Iterator[tuple[str, bool, bool]]:
    """Yield each branch's text, whether `wenn` preceded it, and whether `sonst` did."""
    start, has_if, otherwise, previous = 0, False, False, ""
    for match in re.finditer(r"\w+", _masked(segment, grammar)):
        word = match[0].lower()
        is_if = word in grammar.if_words and not (has_if and previous in _JOINING)
        if is_if and previous in ELSE_WORDS:
            start, has_if = match.end(), True
        elif is_if or word in ELSE_WORDS:
            if (piece := segment[start : match.start()].strip(_PUNCTUATION)) or has_if or otherwise:
                yield piece, has_if, otherwise
            start, has_if, otherwise = match.end(), is_if, not is_if
        previous = word
    if (piece := segment[start:].strip(_PUNCTUATION)) or has_if or otherwise:
        yield piece, has_if, otherwise


def _branch(piece: str, has_if: bool, otherwise: bool, grammar: Grammar[T]) -> Branch[T]:
    if not has_if:
        return Branch(piece, otherwise=otherwise)
    if thens := list(_THEN.finditer(_masked(piece, grammar))):
        wording, consequence = piece[: thens[-1].start()], piece[thens[-1].end() :]
    else:
        wording, consequence = grammar.split(piece)
    wording = wording.strip(_PUNCTUATION)
    return Branch(consequence.strip(_PUNCTUATION), read_condition(wording, grammar), wording, otherwise)


def _condition_comes_last(branches: Sequence[Branch[T]]) -> bool:
    conditional = [index for index, branch in enumerate(branches) if branch.condition is not None]
    return conditional == [1] and not branches[1].consequence and not branches[1].otherwise


def _require_consequence(branch: Branch[T]) -> Branch[T]:
    """Make the condition `Unclear` if the branch has no consequence."""
    if branch.condition is None or branch.consequence or unclear_tests(branch.condition):
        return branch
    return Branch("", Unclear(branch.wording, messages.NO_CONSEQUENCE), branch.wording, branch.otherwise)


def read_condition(text: str, grammar: Grammar[T]) -> Condition[T]:
    """Parse tests joined by `nicht`, `und` and `oder` (in falling precedence) and grouped by brackets."""
    if len(text) > MAX_CONDITION_CHARACTERS:
        return Unclear(text, TOO_LONG)
    try:
        return _Parser(text, grammar).parse()
    except _MalformedError as error:
        return Unclear(text, error.reason)


class _MalformedError(Exception):
    def __init__(self, reason: Text = messages.CONDITION_UNREADABLE) -> None:
        self.reason = reason


class _Parser(Generic[T]):
    """A recursive descent parser for one condition."""

    def __init__(self, text: str, grammar: Grammar[T]) -> None:
        self._text = text
        self._grammar = grammar
        self._masked = _masked(text, grammar)
        self._tokens = list(_TOKEN.finditer(self._masked))
        self._index = 0

    def _peek(self) -> str:
        return self._tokens[self._index][0].lower() if self._index < len(self._tokens) else ""

    def _accept(self, words: Sequence[str]) -> bool:
        found = self._peek() in words
        self._index += found
        return found

    def parse(self) -> Condition[T]:
        condition = self._disjunction(0)
        if self._peek():
            raise _MalformedError
        return condition

    def _disjunction(self, depth: int) -> Condition[T]:
        parts = [self._conjunction(depth)]
        while self._accept(_OR):
            parts.append(self._conjunction(depth))
        return Or(tuple(parts)) if len(parts) > 1 else parts[0]

    def _conjunction(self, depth: int) -> Condition[T]:
        parts = [self._operand(depth)]
        while self._accept(_AND):
            parts.append(self._operand(depth))
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def _operand(self, depth: int) -> Condition[T]:
        self._accept(self._grammar.if_words)
        negated = False
        while self._accept(("nicht", "not")):
            negated = not negated
        if self._accept(("(",)):
            if depth == MAX_NESTING:
                raise _MalformedError(TOO_DEEP)
            condition = self._disjunction(depth + 1)
            if not self._accept((")",)):
                raise _MalformedError
        else:
            condition = self._test()
        return Not(condition) if negated else condition

    def _test(self) -> Condition[T]:
        """Parse one test. Its first word may be a name that looks like `and` or `or`, and it may hold brackets."""
        first, brackets = self._index, 0
        while word := self._peek():
            if not brackets and (word == ")" or (word in (*_AND, *_OR) and self._index > first)):
                break
            brackets += (word == "(") - (word == ")")
            self._index += 1
        if self._index == first:
            raise _MalformedError
        start, end = self._tokens[first].start(), self._tokens[self._index - 1].end()
        negations = list(_NOT.finditer(self._masked, start, end))
        if len(negations) > 1:
            return Unclear(self._text[start:end])
        cut_from, cut_to = negations[0].span() if negations else (end, end)
        words = f"{self._text[start:cut_from]} {self._text[cut_to:end]}".split()
        test = self._grammar.read_test(" ".join(words).strip(_PUNCTUATION))
        if isinstance(test, Unclear):
            return Unclear(self._text[start:end], test.reason)
        return Not(Atom(test)) if negations else Atom(test)


def _leaves(condition: Condition[T] | None) -> list[Atom[T] | Unclear]:
    if isinstance(condition, And | Or):
        return [leaf for part in condition.parts for leaf in _leaves(part)]
    if isinstance(condition, Not):
        return _leaves(condition.part)
    return [] if condition is None else [condition]


def atoms(condition: Condition[T] | None) -> list[T]:
    """Return the condition's readable tests, from left to right."""
    return [leaf.test for leaf in _leaves(condition) if isinstance(leaf, Atom)]


def unclear_tests(condition: Condition[T] | None) -> list[Unclear]:
    """Return the condition's unclear parts, from left to right."""
    return [leaf for leaf in _leaves(condition) if isinstance(leaf, Unclear)]


def truth(condition: Condition[T], judge: Callable[[T], bool | None]) -> bool | None:
    """Evaluate the condition in three-valued logic: None if the result depends on an unclear test.

    `judge` evaluates a single test, and may return None itself.
    """
    if isinstance(condition, Unclear):
        return None
    if isinstance(condition, Atom):
        return judge(condition.test)
    if isinstance(condition, Not):
        value = truth(condition.part, judge)
        return None if value is None else not value
    values = [truth(part, judge) for part in condition.parts]
    deciding = isinstance(condition, Or)
    return deciding if deciding in values else None if None in values else not deciding


def applying(branches: Sequence[BranchT], holds: Callable[[BranchT], bool]) -> Iterator[BranchT]:
    """Yield the branches that apply, in order. A game may use all of them or only the first.

    These are unconditional entries, branches whose condition holds, and `sonst` branches that follow no true condition.
    `holds` is called only for branches that have a condition.
    """
    one_was_true = False
    for branch in branches:
        if branch.otherwise and one_was_true:
            continue
        if branch.condition is None:
            yield branch
        elif holds(branch):
            one_was_true = True
            yield branch
