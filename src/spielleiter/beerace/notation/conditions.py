"""Parses and evaluates conditional move orders (¶3)."""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache, partial
from itertools import pairwise
from typing import Literal

from msgspec import Struct, structs

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import Names, name_key, names_pattern
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.voting import VoteCount
from spielleiter.beerace.notation.grammar import lone_value
from spielleiter.beerace.notation.predicates import (
    SIGN,
    ComparisonTest,
    FlightTest,
    PlayerHoney,
    SwarmField,
    Term,
    Test,
    read_test,
)
from spielleiter.beerace.notation.tokens import Tokens, tokenize
from spielleiter.beerace.notation.vocabulary import CONDITION_WORDS
from spielleiter.core.conditions import (
    ELSE_WORDS,
    Branch,
    Grammar,
    Unclear,
    applying,
    atoms,
    read_branches,
    truth,
    unclear_tests,
)

OrderBasis = Literal["ordered", "branch", "unclear", "no_branch", "default", "missing"]


class ConditionalOrder(Struct, frozen=True):
    """A conditional move order. `proposals` holds every distance that it mentions."""

    # Unless the order is unclear, each consequence is a number in digits.
    branches: tuple[Branch[Test], ...]
    proposals: tuple[int, ...]
    unclear: tuple[Unclear, ...]

    def smallest(self, rules: Rules) -> int | None:
        return min((amount for amount in self.proposals if amount in rules.distances), default=None)

    def swarms_with_field_test(self) -> list[str]:
        """Return the swarms whose field the order tests. Only racing swarms have one."""
        tests = [test for branch in self.branches for test in atoms(branch.condition)]
        terms = [term for test in tests if isinstance(test, ComparisonTest) for term in (test.left, test.right)]
        return [term.swarm for term in terms if isinstance(term, SwarmField)]


class ConditionContext(Struct, frozen=True):
    """The results of the round's votes, against which conditions are evaluated."""

    counts: Mapping[str, VoteCount]
    fields: Mapping[str, int]
    honey: Callable[[str], int]

    def holds(self, test: Test) -> bool:
        if isinstance(test, ComparisonTest):
            return _RELATIONS[test.sign](self._value(test.left), self._value(test.right))
        count = self.counts.get(test.swarm)
        if isinstance(test, FlightTest):
            return (count is not None and count.flies) == test.expected
        return count is not None and count.votes.get(test.player) == test.vote

    def _value(self, term: Term) -> int:
        if isinstance(term, SwarmField):
            return self.fields[term.swarm]
        return self.honey(term.player) if isinstance(term, PlayerHoney) else term


def decide(rules: Rules, order: ConditionalOrder, context: ConditionContext) -> tuple[int | None, OrderBasis]:
    """Return the distance that the order gives, if any, and how it was determined."""
    if order.unclear or any(swarm not in context.fields for swarm in order.swarms_with_field_test()):
        return order.smallest(rules), "unclear"
    for branch in applying(order.branches, lambda b: b.condition is None or bool(truth(b.condition, context.holds))):
        distance = int(branch.consequence)
        return distance if distance in rules.distances else None, "branch"
    return order.smallest(rules) if rules.no_branch == "smallest" else None, "no_branch"


def read_conditional(text: str, swarms: Collection[str], names: Names) -> ConditionalOrder:
    """Parse what follows `Summsi:`. A branch may name the `swarms` that the order is for again."""
    branches, unclear = [], []
    proposals: list[int] = []
    found = read_branches(_in_standard_form(text), _grammar(names))
    for branch in found:
        unclear += unclear_tests(branch.condition)
        if branch.condition is None and branch is not found[-1]:
            unclear.append(Unclear(branch.consequence, messages.UNCONDITIONAL_BRANCH))
        if (distance := _distance(branch.consequence, swarms, names)) is None:
            proposals += _amounts(tokenize(f": {branch.consequence}", 0, names))
            if branch.consequence or branch.condition is None:
                unclear.append(Unclear(branch.consequence, messages.BRANCH_WITHOUT_DISTANCE))
        else:
            proposals.append(distance)
        branches.append(structs.replace(branch, consequence=str(distance), wording=""))
    return ConditionalOrder(tuple(branches), tuple(proposals), tuple(unclear))


def _distance(consequence: str, swarms: Collection[str], names: Names) -> int | None:
    if len(consequence) == 1 and consequence in "0123456789":
        return int(consequence)
    tokens = tokenize(f": {consequence}", 0, names)
    value = lone_value([token for token in tokens if token.key not in ("lieber", "rather")], names)
    return value.distance if value and not value.vote and set(value.swarms) <= set(swarms) else None


def _amounts(tokens: Tokens) -> list[int]:
    """Return the numbers in a branch, except those of a field or a comparison."""
    return [
        token.number
        for before, token in pairwise(tokens)
        if token.number is not None and before.key not in ("<", "=", ">", "feld", "field", "runde", "round")
    ]


def _in_standard_form(text: str) -> str:
    """Rewrite other ways to say `wenn X dann 5, sonst 2`."""
    text = _INVERTED.sub(lambda found: f"wenn {found[1]} {_FINITE[found[2].lower()]}", text)
    text = _VERB_FIRST.sub(r"wenn \2 \1", text)
    if match := _BRACKETED.fullmatch(text):
        text = f"{match[1]}, {match[2]}"
    text = _ONLY_IF.sub(", wenn ", text)
    if _CONDITION_LAST.match(text):
        text = _NEXT_CONDITION_LAST.sub(lambda found: f"; sonst {found[1]}" if found[2] else f"; {found[1]} wenn", text)
    if match := _EXCEPTION.fullmatch(text):
        text = f"wenn {match[2]}; sonst {match[1]}"
    return _IF_NOT.sub("sonst ", text)


_IF, _ELSE = f"(?:{'|'.join(CONDITION_WORDS)})", f"(?:{'|'.join(ELSE_WORDS)})"
_EXCEPT = "(?:au(?:ß|ss)er|es sei denn|unless)"
_AMOUNT = r"\w+(?: felder| feld| fields?)?"
_FINITE = {"fliegen": "fliegt", "bleiben": "bleibt", "stimmen": "stimmt", "fly": "flies", "stay": "stays"}
_INVERTED = re.compile(rf"\b(?:sollte|should) ([^,;:]{{1,100}}?) ({'|'.join(_FINITE)})\b", re.IGNORECASE)
_VERB_FIRST = re.compile(r"(?:^|(?<=, ))(fliegt|bleibt) (\w[^,;:]{0,80}?)(?: stehen)?(?=,? dann)", re.IGNORECASE)
_CONDITION_LAST = re.compile(rf"{_AMOUNT},? {_IF} ", re.IGNORECASE)
_NEXT_CONDITION_LAST = re.compile(rf", ([0-9](?: felder)?),? {_IF}( nicht[.!]?$| not[.!]?$)?", re.IGNORECASE)
_BRACKETED = re.compile(rf"({_AMOUNT}) ?\(([^()]*)\)[.!]?", re.IGNORECASE)
_ONLY_IF = re.compile(
    rf"[ ,-]{{1,4}}(?:(?:aber|allerdings|jedoch|but) )?(?:(?:das|dies|that|this) )?(?:(?:gilt|applies) )?(?:aber )?"
    rf"(?:nur|only)(?: dann)?,? {_IF} ",
    re.IGNORECASE,
)
_EXCEPTION = re.compile(rf"({_AMOUNT}) ?[,;]? (?:{_EXCEPT},?(?: {_IF})?|(?:aber|but) {_IF}) (.+)", re.IGNORECASE)
_IF_NOT = re.compile(rf"\b{_IF} (?:nicht|not)[ ,:]+(?:(?:dann|then) )?(?=(?:\w+ ich )?{_AMOUNT}[ .!]*$)", re.IGNORECASE)
_RELATIONS: Mapping[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_LAST_NUMBER = re.compile(r"(.*?)(?: ?-> ?|[ ,:]+)([0-9]{1,9}(?: (?:felder|feld|fields?))?)", re.IGNORECASE)
_AWAITS_NUMBER = re.compile(rf"(?:{SIGN.pattern}|\b(?:feld|field|auf|on|runde|round|als|than))$", re.IGNORECASE)
_KEYWORD = re.compile(rf"\b(?:{_IF}|{_ELSE}|{_EXCEPT}|dann|then|und|and|oder|or|nicht|not)\b|[()]", re.IGNORECASE)


@lru_cache(maxsize=32)
def _grammar(names: Names) -> Grammar[Test]:
    def split(text: str) -> tuple[str, str]:
        """Without `dann`, a last number is the distance, unless it belongs to the test."""
        match = _LAST_NUMBER.fullmatch(text[-_LONGEST_TEST:])
        if not match or _AWAITS_NUMBER.search(match[1]) or not isinstance(read_test(match[0], names), Unclear):
            return text, ""
        return text[: len(text) - len(match[0]) + match.end(1)], match[2]

    return Grammar(
        partial(read_test, names=names),
        split,
        CONDITION_WORDS,
        _keyword_names([*names.players.names, *names.swarms.names]),
    )


_LONGEST_TEST = 200


def _keyword_names(names: Collection[str]) -> re.Pattern[str]:
    """Match names that look like keywords: `Max und Moritz` anywhere, `Else` only where a test expects a name."""
    within = names_pattern(
        name for name in names if _KEYWORD.search(name_key(name)) and not _KEYWORD.fullmatch(name_key(name))
    )
    alone = names_pattern(name for name in names if _KEYWORD.fullmatch(name_key(name)))
    after = "|".join(f"(?<={word} )" for word in ("feld", "field", "honig", "honey", "bei", "von", " of", " on"))
    before = (
        "(?:nicht |not )?"
        "(?:bei|sich|f(?:ü|ue)r|gegen|stimmt|votes|abstains|does|has|mehr|weniger|fliegt|flies|stays|stehen|bleibt)"
    )
    return re.compile(f"{within}|(?:{after}){alone}|{alone}(?= {before})", re.IGNORECASE)
