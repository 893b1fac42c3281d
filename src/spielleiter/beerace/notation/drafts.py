"""An order with the words that bear on it, and the instructions that it comes to."""

from functools import cached_property

from msgspec import Struct

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation import vocabulary as words
from spielleiter.beerace.notation.conditions import read_conditional
from spielleiter.beerace.notation.grammar import Kind, Phrase
from spielleiter.beerace.notation.instructions import (
    Aside,
    ConversionOrder,
    EntryOrder,
    GeneralOrder,
    Instruction,
    InvalidInstruction,
    Located,
    MoveOrder,
    PossibleOrder,
    VoteOrder,
)
from spielleiter.beerace.notation.prose import distances_in, has_vote, masked, named_round
from spielleiter.beerace.notation.sentences import Piece
from spielleiter.beerace.notation.tokens import RaceToken, Tokens, keys_of, spans_of, text_of
from spielleiter.core.postal import Fault
from spielleiter.core.prose.remarks import Effect, effect_of_remark, word_set

_UNREADABLE: dict[Kind | None, Fault] = {
    "move": messages.UNREADABLE_DISTANCE,
    "vote": messages.UNREADABLE_VOTE,
    "entry": messages.UNREADABLE_ENTRY,
    "conversion": messages.UNREADABLE_CONVERSION,
}
_CONDITIONAL: dict[Kind | None, Fault] = {"vote": messages.CONDITIONAL_VOTE}
_SHORT_REMARK = 5
_JOKING = word_set("scherz spaß witz ironie kidding joke")
_BACKWARDS = word_set("zurück rückwärts back backwards")
_REASONS = word_set("wie weil da denn damit danke gruß grüße viele liebe lg vg as because since thanks")
_ANOTHER_ORDER = words.ALL | words.REST | word_set("zug zugbefehl ziehe move")


class PendingOrder(Struct, dict=True):
    phrase: Phrase
    piece: Piece
    # The words before it that make it conditional.
    condition: Tokens = ()
    aside: Aside | None = None
    # Later sentences that restrict it or add branches, and later drafts that are its branches.
    sequels: list["Tokens | PendingOrder"] = []
    is_withdrawn: bool = False

    @property
    def kind(self) -> Kind | None:
        if self.phrase.kind:
            return self.phrase.kind
        rest = self.piece.rest
        if not rest or not (self.is_conditional or has_vote(rest[:1]) or rest[0].key[0].isdigit()):
            return "move" if distances_in(rest[:1]) else None
        return "vote" if has_vote([each for each in rest if each.key != "bei"][-3:]) or has_vote(rest[:1]) else "move"

    @property
    def is_conditional(self) -> bool:
        return bool(self.condition or self.sequels) or self._effect == "restricts"

    @property
    def is_plain(self) -> bool:
        """Whether nothing around it bears on its value."""
        is_qualified = self.is_conditional or self.is_withdrawn or self._effect is not None
        return not (is_qualified or self.piece.runs_on or self._has_rival_value())

    @cached_property
    def _effect(self) -> Effect | None:
        rest = self.piece.rest
        if not any(token.is_word for token in rest):
            return None
        if rest[0].key in words.IF:
            return "restricts"
        # `nein, sonst gewinnt er` gives a reason, and no other value.
        if self.phrase.has_value and not self._has_rival_value():
            rest = [token for token in rest if token.key not in words.ELSE]
        return effect_of_remark(masked(rest))

    @property
    def remark_on_others(self) -> Tokens:
        """The rest of its sentence from where it speaks of another swarm or gives another order."""
        rest = self.piece.rest
        if self.is_conditional or not self.phrase.has_value:
            return ()
        if self.phrase.vote is None and has_vote(rest):
            return rest
        return rest[self._own_remark_length() :] or (
            rest if self.phrase.distance is None and keys_of(rest) & _ANOTHER_ORDER else ()
        )

    def _own_remark_length(self) -> int:
        rest, start = self.piece.rest, 0
        for index, token in enumerate(rest):
            if token.swarm and token.swarm not in self.phrase.swarms and start:
                return start
            start = index + 1 if token.key in words.SEPARATORS | words.AND else start
        return len(rest)

    def _has_rival_value(self) -> bool:
        """Whether its remark leaves open what is ordered: `4 (oder doch 5)`, `alle ja, die hinter mir liegen`."""
        phrase, rest = self.phrase, self.piece.rest
        if not rest:
            return False
        said = keys_of(rest)
        if said & _JOKING:
            return True
        if phrase.kind == "entry":
            return any(token.swarm for token in rest) or bool(distances_in(rest))
        if phrase.kind == "conversion":
            return any(words.CURRENCIES.get(key, phrase.into) != phrase.into for key in said)
        first = next((token.key for token in rest if token.is_word), "")
        if phrase.scope and first:
            return first not in _REASONS or any(token.swarm for token in rest)
        own = rest if said & words.CONDITIONAL else rest[: self._own_remark_length()]
        others = [token for token in own if words.VOTES.get(token.key) != phrase.vote or phrase.vote is None]
        names_distance = phrase.distance is not None or phrase.about is not None
        has_other_distance = names_distance and (set(distances_in(own)) - {phrase.distance} or first in _BACKWARDS)
        return bool(has_other_distance) or (phrase.vote is not None and has_vote(others)) or _casts_doubt(rest)

    def located(self, names: Names) -> list[Located]:
        instructions, used = self._instructions(names)
        is_short = sum(token.is_word for token in self.piece.rest) <= _SHORT_REMARK and not self.is_conditional
        aside = self.aside or (named_round(self.piece.rest) if is_short and self.piece.rest else None)
        if aside and aside is not self.aside and self.phrase.kind:
            aside = Aside(aside.round, self.phrase.kind)
        line, spans, is_bare = self.piece.worded[0].line, spans_of(used), self.piece.is_bare
        return [Located(line, each, spans, aside, is_bare) for each in instructions]

    def _instructions(self, names: Names) -> tuple[list[Instruction], Tokens]:
        """Return the instructions, and the tokens that went into them."""
        phrase, rest, kind = self.phrase, self.piece.rest, self.kind
        if self.is_withdrawn or (phrase.has_value and self._effect == "withdraws" and not self._has_rival_value()):
            return [InvalidInstruction(messages.WITHDRAWN)], ()
        if self.is_conditional and (phrase.has_value or self.condition or keys_of(rest) & words.CONDITIONAL):
            return self._conditional(names)
        if not phrase.has_value and not phrase.unknown:
            if kind == "conversion" and not rest:
                return [], ()
            return (
                self._invalid(_UNREADABLE[kind]) if kind else [PossibleOrder(messages.NOT_UNDERSTOOD, phrase.swarms)]
            ), ()
        if "?" in keys_of(rest[:3]) and not any(token.is_word for token in rest[:2]):
            return [PossibleOrder(messages.QUESTION, phrase.swarms)], ()
        if self.piece.runs_on or self._has_rival_value() or phrase.is_ditto:
            return self._invalid(_UNREADABLE.get(kind, messages.NOT_UNDERSTOOD)), ()
        unknown = {word for name in phrase.unknown for word in name.split()}
        return _plain(phrase), [token for token in self.piece.worded if token.text not in unknown]

    def _conditional(self, names: Names) -> tuple[list[Instruction], Tokens]:
        if self.kind != "move" or self.phrase.scope:
            return self._invalid(_CONDITIONAL.get(self.kind, messages.NO_CONDITION_HERE)), ()
        text, used = self._as_conditional()
        order = read_conditional(text, self.phrase.swarms, names)
        if not order.proposals:
            return self._invalid(messages.UNREADABLE_DISTANCE), ()
        return [MoveOrder(swarm, order) for swarm in self.phrase.swarms], () if order.unclear else used

    def _as_conditional(self) -> tuple[str, list[RaceToken]]:
        """Return the order in the form that follows `Summsi:`, and its tokens."""
        # `Variante 1 (falls Brummer fliegt):` is a condition from its `falls` on.
        first = next((index for index, token in enumerate(self.condition) if token.key in words.CONDITIONAL), 0)
        lead, distance = self.condition[first:], self.phrase.distance
        condition = text_of(lead).rstrip(",: -)" if "(" in keys_of(self.condition[:first]) else ",: -")
        is_else = all(token.key in words.ELSE | words.THEN or not token.is_word for token in lead)
        then = "" if is_else or keys_of(self.condition[-1:]) & (words.THEN | words.ELSE) else "dann"
        text = f"{condition} {then} {'' if distance is None else distance} {text_of(self.piece.rest)}".strip()
        used = [*lead, *self.piece.tokens]
        for sequel in self.sequels:
            more, tokens = sequel._as_conditional() if isinstance(sequel, PendingOrder) else (text_of(sequel), sequel)
            text = f"{text.rstrip('.!, ')}, {more}"
            used += tokens
        return text, used

    def _invalid(self, fault: Fault) -> list[Instruction]:
        if self.phrase.scope or self.kind is None:
            return [InvalidInstruction(fault)]
        if self.kind in ("entry", "conversion"):
            return [InvalidInstruction(fault, self.kind)]
        return [InvalidInstruction(fault, self.kind, swarm) for swarm in self.phrase.swarms]


def _casts_doubt(remark: Tokens) -> bool:
    """`ja (gegen 100 Kujambel)`, `ja, bloß nicht`"""
    said, count = keys_of(remark), sum(token.is_word for token in remark)
    is_bargain = keys_of(remark[:2]) & {"gegen", "fuer", "for"} and said & words.CURRENCIES.keys()
    is_denial = count <= 2 and said & {"nicht", "not"} and not said & {"warum", "why"}
    is_on_itself = not any(token.swarm for token in remark)
    return bool(is_bargain or (is_denial and is_on_itself and effect_of_remark(masked(remark)) is None))


def _plain(phrase: Phrase) -> list[Instruction]:
    if phrase.into:
        return [ConversionOrder(phrase.into)]
    if phrase.kind == "entry":
        return [EntryOrder(phrase.swarms, phrase.unknown), *(MoveOrder(*move) for move in phrase.first_moves)]
    if phrase.scope:
        return [GeneralOrder(phrase.scope, phrase.vote or phrase.distance or 0, phrase.excepted)]
    votes: list[Instruction] = [VoteOrder(each, phrase.vote, phrase.about) for each in phrase.swarms if phrase.vote]
    return votes + [MoveOrder(each, phrase.distance) for each in phrase.swarms if phrase.distance is not None]
