"""The structure of conditional orders, in German and English: `wenn A und nicht B dann X; sonst Y`.

A game brings its own tests (`A`, `B`) and reads the consequences (`X`, `Y`) itself. Nothing here raises: what cannot
be read, or is past a limit, becomes `Unclear`. Reading takes linear time.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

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

UNREADABLE = Text("it cannot be read", "sie ist nicht lesbar")
NO_CONSEQUENCE = Text("it does not say what follows (then …)", "sie sagt nicht, was folgt (dann …)")
TOO_LONG = Text(
    f"it is longer than {MAX_CONDITION_CHARACTERS} characters", f"sie ist länger als {MAX_CONDITION_CHARACTERS} Zeichen"
)
TOO_DEEP = Text(
    f"its brackets are nested more than {MAX_NESTING} deep", f"ihre Klammern sind tiefer als {MAX_NESTING} geschachtelt"
)


class Unclear(Struct, frozen=True):
    """A test, or a whole condition, that cannot be judged. The reason completes "The condition is unclear: "."""

    text: str
    reason: Text = UNREADABLE


class Atom(Struct, Generic[T], frozen=True):
    test: T


class Not(Struct, Generic[T], frozen=True):
    part: "Condition[T]"


class And(Struct, Generic[T], frozen=True):
    parts: "tuple[Condition[T], ...]"


class Or(Struct, Generic[T], frozen=True):
    parts: "tuple[Condition[T], ...]"


Condition: TypeAlias = Unclear | Atom[T] | Not[T] | And[T] | Or[T]


class Branch(Struct, Generic[T], frozen=True):
    """`wenn` has a condition, `sonst` has `otherwise`, `sonst wenn` has both, and a plain entry has neither."""

    consequence: str
    condition: Condition[T] | None = None
    # The condition as its author wrote it.
    wording: str = ""
    otherwise: bool = False


BranchT = TypeVar("BranchT", bound=Branch[Any])


class Grammar(Struct, Generic[T], frozen=True):
    """A game's share of the language."""

    # Gets one test, with single spaces and without `nicht`, wherever in the test that stood.
    read_test: Callable[[str], T | Unclear]
    # Parts a branch that lacks `dann` into condition and consequence (which may be empty).
    split: Callable[[str], tuple[str, str]] = lambda text: (text, "")
    if_words: Sequence[str] = IF_WORDS
    # What this matches is never a keyword: a swarm that is called `Max und Moritz`.
    names: re.Pattern[str] | None = None


_THEN = re.compile(r"\b(?:dann|then)\b", re.IGNORECASE)
_NOT = re.compile(r"\b(?:nicht|not)\b", re.IGNORECASE)
_TOKEN = re.compile(r"[()]|[^\s()]+")
_AND, _OR = ("und", "and"), ("oder", "or")
# After these an `if` goes on with the same branch.
_JOINING = frozenset((*_AND, *_OR, "dann", "then"))
_PUNCTUATION = " ,:."


def read_branches(text: str, grammar: Grammar[T]) -> list[Branch[T]]:
    """Every `;`, `wenn` and `sonst` starts a branch. A single condition may also follow its consequence."""
    branches: list[Branch[T]] = []
    for segment in " ".join(text.split()).split(";"):
        found = [_branch(piece, opened, otherwise, grammar) for piece, opened, otherwise in _pieces(segment, grammar)]
        if _condition_comes_last(found):
            found[:2] = [Branch(found[0].consequence, found[1].condition, found[1].wording, found[0].otherwise)]
        branches += map(_checked, found)
    return branches


def _masked(text: str, grammar: Grammar[T]) -> str:
    """The text with names blotted out, so that keywords can be searched in it and cut from the original."""
    return text if grammar.names is None else grammar.names.sub(lambda name: "_" * len(name[0]), text)


def _pieces(segment: str, grammar: Grammar[T]) -> Iterator[tuple[str, bool, bool]]:
    """Each branch's text, and whether `wenn` and `sonst` stood before it."""
    start, opened, otherwise, previous = 0, False, False, ""
    for match in re.finditer(r"\w+", _masked(segment, grammar)):
        word = match[0].lower()
        is_if = word in grammar.if_words and not (opened and previous in _JOINING)
        if is_if and previous in ELSE_WORDS:
            start, opened = match.end(), True
        elif is_if or word in ELSE_WORDS:
            if (piece := segment[start : match.start()].strip(_PUNCTUATION)) or opened or otherwise:
                yield piece, opened, otherwise
            start, opened, otherwise = match.end(), is_if, not is_if
        previous = word
    if (piece := segment[start:].strip(_PUNCTUATION)) or opened or otherwise:
        yield piece, opened, otherwise


def _branch(piece: str, opened: bool, otherwise: bool, grammar: Grammar[T]) -> Branch[T]:
    if not opened:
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


def _checked(branch: Branch[T]) -> Branch[T]:
    if branch.condition is None or branch.consequence or unclear_tests(branch.condition):
        return branch
    return Branch("", Unclear(branch.wording, NO_CONSEQUENCE), branch.wording, branch.otherwise)


def read_condition(text: str, grammar: Grammar[T]) -> Condition[T]:
    """Tests joined by `nicht`, `und` and `oder`, which bind in that order, and by brackets."""
    if len(text) > MAX_CONDITION_CHARACTERS:
        return Unclear(text, TOO_LONG)
    try:
        return _Parser(text, grammar).whole()
    except _MalformedError as error:
        return Unclear(text, error.reason)


class _MalformedError(Exception):
    def __init__(self, reason: Text = UNREADABLE) -> None:
        self.reason = reason


class _Parser(Generic[T]):
    def __init__(self, text: str, grammar: Grammar[T]) -> None:
        self._text = text
        self._grammar = grammar
        self._masked = _masked(text, grammar)
        self._tokens = list(_TOKEN.finditer(self._masked))
        self._at = 0

    def _next(self) -> str:
        return self._tokens[self._at][0].lower() if self._at < len(self._tokens) else ""

    def _take(self, words: Sequence[str]) -> bool:
        found = self._next() in words
        self._at += found
        return found

    def whole(self) -> Condition[T]:
        condition = self._any(0)
        if self._next():
            raise _MalformedError
        return condition

    def _any(self, depth: int) -> Condition[T]:
        parts = [self._all(depth)]
        while self._take(_OR):
            parts.append(self._all(depth))
        return Or(tuple(parts)) if len(parts) > 1 else parts[0]

    def _all(self, depth: int) -> Condition[T]:
        parts = [self._operand(depth)]
        while self._take(_AND):
            parts.append(self._operand(depth))
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def _operand(self, depth: int) -> Condition[T]:
        self._take(self._grammar.if_words)
        negated = False
        while self._take(("nicht", "not")):
            negated = not negated
        if self._take(("(",)):
            if depth == MAX_NESTING:
                raise _MalformedError(TOO_DEEP)
            condition = self._any(depth + 1)
            if not self._take((")",)):
                raise _MalformedError
        else:
            condition = self._test()
        return Not(condition) if negated else condition

    def _test(self) -> Condition[T]:
        """Its first word is never an operator (`OR` is a power), and brackets inside it are its own: `Spa (nc)`."""
        first, brackets = self._at, 0
        while word := self._next():
            if not brackets and (word == ")" or (word in (*_AND, *_OR) and self._at > first)):
                break
            brackets += (word == "(") - (word == ")")
            self._at += 1
        if self._at == first:
            raise _MalformedError
        start, end = self._tokens[first].start(), self._tokens[self._at - 1].end()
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
    return [leaf.test for leaf in _leaves(condition) if isinstance(leaf, Atom)]


def unclear_tests(condition: Condition[T] | None) -> list[Unclear]:
    return [leaf for leaf in _leaves(condition) if isinstance(leaf, Unclear)]


def truth(condition: Condition[T], judge: Callable[[T], bool | None]) -> bool | None:
    """Whether the condition holds, or None if that depends on an unclear test."""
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
    """Plain entries, true branches, and `sonst` where no condition before it is true; a game takes all, or the first.

    `holds` is asked only about branches that have a condition.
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
