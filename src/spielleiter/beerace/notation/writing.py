"""Writes orders in the standard notation, for templates, receipts, replays and bots."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.rules import Conversion
from spielleiter.beerace.model.state import Vote
from spielleiter.beerace.notation.conditions import ConditionalOrder
from spielleiter.beerace.notation.predicates import ComparisonTest, FlightTest, PlayerHoney, SwarmField, Term, Test
from spielleiter.core.conditions import And, Atom, Condition, Not, Unclear
from spielleiter.core.text import Language, Text, joined


def order_lines(
    language: Language,
    votes: Mapping[str, Vote],
    moves: Mapping[str, int | str],
    entries: Sequence[str] = (),
    conversion: Conversion | None = None,
) -> list[str]:
    lines = []
    if conversion:
        lines.append(messages.CONVERSION_LINE[language].format(into=messages.CONVERSIONS[conversion][language]))
    if entries:
        lines.append(messages.ENTRY_LINE[language].format(swarms=", ".join(entries)))
    vote_line = messages.VOTE_LINE[language]
    lines += [vote_line.format(swarm=swarm, vote=messages.VOTES[vote][language]) for swarm, vote in votes.items()]
    return lines + [f"{swarm}: {distance}" for swarm, distance in moves.items()]


@lru_cache(maxsize=64)
def conditional_text(order: ConditionalOrder) -> Text:
    """Write an order that has no unclear part, with brackets that show how it was parsed."""
    return joined(
        "; ",
        (
            messages.ELSE.format(distance=branch.consequence)
            if branch.condition is None
            else messages.IF_THEN.format(condition=_condition(branch.condition), distance=branch.consequence)
            for branch in order.branches
        ),
    )


def _condition(condition: Condition[Test], nested: bool = False) -> Text:
    if isinstance(condition, Unclear):
        return Text.same(condition.text)
    if isinstance(condition, Atom):
        return _test(condition.test)
    if isinstance(condition, Not):
        return messages.NOT.format(part=_condition(condition.part, nested=True))
    word = messages.AND if isinstance(condition, And) else messages.OR
    text = joined(word, (_condition(part, nested=True) for part in condition.parts))
    return Text.same("({text})").format(text=text) if nested else text


def _test(test: Test) -> Text:
    if isinstance(test, ComparisonTest):
        return joined(f" {test.sign} ", [_term(test.left), _term(test.right)])
    if isinstance(test, FlightTest):
        return (messages.FLIES if test.expected else messages.STAYS).format(swarm=test.swarm)
    return messages.VOTED.format(player=test.player, swarm=test.swarm, vote=messages.VOTES[test.vote])


def _term(term: Term) -> Text:
    if isinstance(term, SwarmField):
        return messages.FIELD_OF.format(swarm=term.swarm)
    return messages.HONEY_OF.format(player=term.player) if isinstance(term, PlayerHoney) else Text.same(str(term))
