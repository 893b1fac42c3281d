"""Conditional move orders (¶3): the tests that they may use, and which distance they give."""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct, structs

from spielleiter.beerace import messages
from spielleiter.beerace.names import Directory, Names, any_name, key
from spielleiter.beerace.rules import Rules
from spielleiter.beerace.state import Vote
from spielleiter.beerace.voting import Count
from spielleiter.beerace.words import CONDITIONAL, VOTES, read_distance
from spielleiter.core.conditions import (
    And,
    Atom,
    Branch,
    Condition,
    Grammar,
    Not,
    Or,
    Unclear,
    applying,
    read_branches,
    truth,
    unclear_tests,
)
from spielleiter.core.text import Text


class Flies(Struct, frozen=True):
    swarm: str
    # False asks whether it stays.
    expected: bool = True


class Voted(Struct, frozen=True):
    player: str
    swarm: str
    vote: Vote


class Field(Struct, frozen=True):
    swarm: str


class Honey(Struct, frozen=True):
    player: str


Term = Field | Honey | int


class Comparison(Struct, frozen=True):
    left: Term
    sign: str
    right: Term


Test = Flies | Voted | Comparison
Basis = Literal["ordered", "branch", "unclear", "no_branch", "default", "missing"]


class Conditional(Struct, frozen=True):
    # Where an order is clear, each consequence is a number in digits.
    branches: tuple[Branch[Test], ...]
    proposals: tuple[int, ...]
    unclear: tuple[Unclear, ...]

    def smallest(self, rules: Rules) -> int | None:
        return min((amount for amount in self.proposals if amount in rules.distances), default=None)

    def swarms_measured(self) -> list[str]:
        """The swarms whose field is asked for, which only a racing one has."""
        tests = [test for branch in self.branches for test in _tests(branch.condition)]
        terms = [term for test in tests if isinstance(test, Comparison) for term in (test.left, test.right)]
        return [term.swarm for term in terms if isinstance(term, Field)]


class Results(Struct, frozen=True):
    """What the round's votes have led to."""

    counts: Mapping[str, Count]
    fields: Mapping[str, int]
    honey: Callable[[str], int]

    def holds(self, test: Test) -> bool:
        if isinstance(test, Comparison):
            return _RELATIONS[test.sign](self._value(test.left), self._value(test.right))
        count = self.counts.get(test.swarm)
        if isinstance(test, Flies):
            return (count is not None and count.flies) == test.expected
        return count is not None and count.votes.get(test.player) == test.vote

    def _value(self, term: Term) -> int:
        if isinstance(term, Field):
            return self.fields[term.swarm]
        return self.honey(term.player) if isinstance(term, Honey) else term


def decide(rules: Rules, order: Conditional, results: Results) -> tuple[int | None, Basis]:
    if order.unclear or any(swarm not in results.fields for swarm in order.swarms_measured()):
        return order.smallest(rules), "unclear"
    for branch in applying(order.branches, lambda b: b.condition is None or bool(truth(b.condition, results.holds))):
        distance = int(branch.consequence)
        return distance if distance in rules.distances else None, "branch"
    return order.smallest(rules) if rules.no_branch == "smallest" else None, "no_branch"


def _tests(condition: Condition[Test] | None) -> Iterator[Test]:
    if isinstance(condition, Atom):
        yield condition.test
    elif isinstance(condition, Not):
        yield from _tests(condition.part)
    elif isinstance(condition, And | Or):
        for part in condition.parts:
            yield from _tests(part)


def read_conditional(text: str, names: Names) -> Conditional:
    branches, unclear = [], []
    proposals: list[int] = []
    found = read_branches(text, _grammar(names))
    for branch in found:
        unclear += unclear_tests(branch.condition)
        if branch.condition is None and branch is not found[-1]:
            unclear.append(Unclear(branch.consequence, messages.UNCONDITIONAL_BRANCH))
        if (distance := read_distance(branch.consequence)) is None:
            proposals += map(int, re.findall(r"(?<![\w-])[0-9]{1,3}\b", branch.consequence))
            if branch.consequence or branch.condition is None:
                unclear.append(Unclear(branch.consequence, messages.BRANCH_WITHOUT_DISTANCE))
        else:
            proposals.append(distance)
        branches.append(structs.replace(branch, consequence=str(distance), wording=""))
    return Conditional(tuple(branches), tuple(proposals), tuple(unclear))


_RELATIONS: Mapping[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
# Longer spellings come first, since they begin with the shorter ones.
_SIGN_SPELLINGS = {
    "<=": r"<=|=<|≤|\b(?:h(?:ö|oe)chstens|kleiner gleich|at most)\b",
    ">=": r">=|=>|≥|\b(?:mindestens|gr(?:ö|oe)(?:ß|ss)er gleich|at least)\b",
    "!=": r"!=|<>|≠|\bungleich\b",
    "<": r"<|\b(?:kleiner(?: ist)?(?: als)?|less than)\b",
    ">": r">|\b(?:gr(?:ö|oe)(?:ß|ss)er(?: ist)?(?: als)?|(?:greater|more) than)\b",
    "=": r"==?|\b(?:gleich|equals)\b",
}
_SIGN = re.compile("|".join(f"({spellings})" for spellings in _SIGN_SPELLINGS.values()), re.IGNORECASE)
_TERM = re.compile(r"(?:(feld|field)|honig|honey) (.+)", re.IGNORECASE)
_FLIGHT = re.compile(
    r"(.+?) (?:(fliegt|flies|does fly)|stehen ?bleibt|bleibt stehen|stays|does stay|doesn't fly)", re.IGNORECASE
)
_VOTE_TESTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<player>.+?) bei (?P<swarm>.+?) (?:mit )?(?P<vote>\w+) stimmt",
        r"(?P<player>.+?) stimmt bei (?P<swarm>.+?) (?:mit )?(?P<vote>\w+)",
        r"(?P<player>.+?) (?:votes|does vote) (?P<vote>\w+) on (?P<swarm>.+)",
        r"(?:sich )?(?P<player>.+?) (?:sich )?bei (?P<swarm>.+?) enth(?:ä|ae)lt",
        r"(?P<player>.+?) (?:abstains|does abstain) on (?P<swarm>.+)",
    )
]
_LAST_NUMBER = re.compile(r"(.*?)(?: ?-> ?|[ ,:]+)([0-9]{1,9}(?: (?:felder|feld|fields?))?)", re.IGNORECASE)
_AWAITS_NUMBER = re.compile(rf"(?:{_SIGN.pattern}|\b(?:feld|field|auf|on|runde|round|als|than))$", re.IGNORECASE)
_KEYWORD = re.compile(rf"{CONDITIONAL.pattern}|\b(?:dann|then|und|and|oder|or|nicht|not)\b|[()]", re.IGNORECASE)


class _UnknownNameError(Exception):
    def __init__(self, reason: Text) -> None:
        self.reason = reason


@lru_cache(maxsize=32)
def _grammar(names: Names) -> Grammar[Test]:
    def read_test(text: str) -> Test | Unclear:
        try:
            return _read_test(text, names) or Unclear(text, messages.UNKNOWN_TEST)
        except _UnknownNameError as error:
            return Unclear(text, error.reason)

    def split(text: str) -> tuple[str, str]:
        """Without `dann`, a last number is the distance, unless it belongs to the test."""
        match = _LAST_NUMBER.fullmatch(text[-_LONGEST_TEST:])
        if not match or _AWAITS_NUMBER.search(match[1]) or not isinstance(read_test(match[0]), Unclear):
            return text, ""
        return text[: len(text) - len(match[0]) + match.end(1)], match[2]

    return Grammar(read_test, split, names=_shield([*names.players.names, *names.swarms.names]))


_LONGEST_TEST = 200


def _shield(names: Collection[str]) -> re.Pattern[str]:
    """Finds `Max und Moritz` anywhere, but `Else` only where a test has a name."""
    within = any_name(name for name in names if _KEYWORD.search(key(name)) and not _KEYWORD.fullmatch(key(name)))
    alone = any_name(name for name in names if _KEYWORD.fullmatch(key(name)))
    after = "|".join(f"(?<={word} )" for word in ("feld", "field", "honig", "honey", "bei", "von", " of", " on"))
    before = "(?:nicht |not )?(?:bei|sich|stimmt|votes|abstains|does|fliegt|flies|stays|stehen|bleibt)"
    return re.compile(f"{within}|(?:{after}){alone}|{alone}(?= {before})", re.IGNORECASE)


def _read_test(text: str, names: Names) -> Test | None:
    if match := _FLIGHT.fullmatch(text):
        return Flies(_known(match[1], names.swarms, messages.NO_SUCH_SWARM), bool(match[2]))
    for pattern in _VOTE_TESTS:
        if (match := pattern.fullmatch(text)) and (vote := VOTES.get(key(match.groupdict().get("vote", "abstain")))):
            player = _known(match["player"], names.players, messages.NO_SUCH_PLAYER)
            return Voted(player, _known(match["swarm"], names.swarms, messages.NO_SUCH_SWARM), vote)
    masked = names.swarms.pattern.sub(lambda name: "_" * len(name[0]), text)
    if (match := _SIGN.search(masked)) and match.lastindex:
        left, right = _read_term(text[: match.start()], names), _read_term(text[match.end() :], names)
        if left is not None and right is not None:
            return Comparison(left, list(_SIGN_SPELLINGS)[match.lastindex - 1], right)
    return None


def _read_term(text: str, names: Names) -> Term | None:
    text = re.sub(r"^(?:das|der|the) | (?:ist|is)$", "", text.strip(), flags=re.IGNORECASE)
    if re.fullmatch("[0-9]{1,15}", text):
        return int(text)
    if not (match := _TERM.fullmatch(text)):
        return None
    directory = names.swarms if match[1] else names.players
    name = directory.find(match[2]) or re.sub("^(?:von|of) ", "", match[2], flags=re.IGNORECASE)
    if match[1]:
        return Field(_known(name, directory, messages.NO_SUCH_SWARM))
    return Honey(_known(name, directory, messages.NO_SUCH_PLAYER))


def _known(spelling: str, directory: Directory, complaint: Text) -> str:
    if (name := directory.find(spelling)) is None:
        raise _UnknownNameError(complaint.format(name=messages.excerpt(spelling)))
    return name
