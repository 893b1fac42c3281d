"""Divides a line into orders, each with the rest of its sentence, and prose. Every token ends up in one of them."""

from msgspec import Struct

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation import vocabulary as words
from spielleiter.beerace.notation.grammar import OrderFinder, Phrase, lone_value
from spielleiter.beerace.notation.tokens import RaceToken, Tokens, keys_of

_BEFORE_ORDER = words.SEPARATORS | words.THEN | words.ELSE | words.AND | {":", "(", ")", "aber", "but"}
_MARKS_OF_AN_ORDER = words.MOVING | words.VOTING | words.FIELDS | {":"}
_REASONS = words.CONDITIONAL | {"weil", "da", "denn", "because", "since", "as"}
_CONDITION_VERBS = frozenset({"fliegt", "bleibt", "stimmt", "haelt", "zahlt", "gewinnt", "enthaelt"})
_NO_VERBS = words.FILLERS | {"start", "nicht", "statt", "seit", "selbst", "gut", "vielleicht", "not", "but", "against"}
_ABBREVIATIONS = frozenset({"evtl", "ggf", "bzw", "ca", "nr", "z", "b", "d", "h", "mind", "max", "vs", "e", "g"})
# After an order, these begin a remark even without a comma.
_REMARK_OPENERS = words.CONDITIONAL | words.AND | {
    *("wie", "weil", "da", "denn", "damit", "aber", "hoffentlich", "danke", "gruss", "gruesse", "lg", "vg", "snw"),
    *("as", "because", "since", "but", "thanks", "hopefully", "diesmal", "wieder", "again", "nur", "only"),
}  # fmt: skip


class Piece(Struct, frozen=True):
    """An order and the rest of its sentence, or prose, which has no `phrase` and is all `rest`."""

    phrase: Phrase | None
    worded: Tokens
    rest: Tokens

    @property
    def tokens(self) -> list[RaceToken]:
        return [*self.worded, *self.rest]

    @property
    def is_labelled(self) -> bool:
        """Whether it has the prescribed form, with a colon."""
        return any(token.key == ":" for token in self.worded)

    @property
    def is_bare(self) -> bool:
        """Whether it has no colon, and no word for moving or voting."""
        return not any(token.key in _MARKS_OF_AN_ORDER for token in self.worded)

    @property
    def runs_on(self) -> bool:
        """Whether unknown words follow the value without a break, so that it may be no value: `4 ist zu viel`."""
        # `Ja Brummer` and `Gegen Brummer` begin many sentences, and are votes only alone or before a reason.
        if len(self.worded) == 2 and self.worded[1].swarm and self.is_bare:
            return next((token.key for token in self.rest if token.is_word), "weil") not in _REASONS
        return bool(self.rest) and self.rest[0].is_word and self.rest[0].key not in _REMARK_OPENERS


def pieces_of(tokens: Tokens, names: Names) -> list[Piece]:
    """pieces = (order rest | prose)*, where both end with their sentence or before the next order"""
    finder = OrderFinder(tokens, names)
    pieces: list[Piece] = []
    phrase: Phrase | None = None
    # The current piece is `tokens[start:index]`, and its order ends at `middle`.
    start = middle = index = tried = 0
    is_conditional = False

    def close() -> None:
        if index > start:
            # An `und` before the next order is no remark.
            end = index if phrase and index == middle + 1 < len(tokens) and tokens[middle].key in words.AND else middle
            pieces.append(Piece(phrase, tokens[start:end], tokens[end:index]))

    while index < len(tokens):
        is_fresh = index == middle and (phrase is None or phrase.has_value)
        if index >= tried and (is_fresh or (index > middle and tokens[index - 1].key in _BEFORE_ORDER)):
            after_vote = phrase is not None and phrase.kind == "vote"
            found, end = finder.order_at(index, after_vote=after_vote)
            lead = None if phrase or is_fresh else tokens[start : start + 2]
            if found and _may_stand_here(tokens, index, end, found, lead, phrase if is_conditional else None):
                close()
                phrase, start, middle, index, is_conditional = found, index, end, end, False
                continue
            tried = index if found else end
            if phrase and not is_conditional and _is_mistyped_order(tokens[index : index + 4], names):
                close()
                phrase, start, middle = None, index, index
        is_conditional |= tokens[index].key in words.CONDITIONAL and not tokens[index].swarm
        index += 1
        if tokens[index - 1].key in words.SENTENCE_END and _ends_sentence(tokens, index):
            close()
            phrase, start, middle, is_conditional = None, index, index, False
    close()
    return pieces


def _may_stand_here(
    tokens: Tokens, start: int, end: int, phrase: Phrase, lead: Tokens | None, conditional: Phrase | None
) -> bool:
    """Whether words that read like an order are one in this place. `lead` opens the prose before them, if any."""
    said, before = keys_of(tokens[start:end]), tokens[start - 1].key if start else ""
    is_labelled = ":" in said and bool(phrase.swarms or phrase.kind == "conversion")
    if conditional:
        # Within a condition, `bei Brummer ja` is a test, and `sonst Summsi: 2` a branch.
        is_branch = phrase.swarms == conditional.swarms and phrase.kind in (None, conditional.kind or "move")
        is_apart = before in (",", ";") and phrase.has_value and not phrase.scope and _is_whole(tokens, end)
        return not is_branch and (is_apart or (is_labelled and before in words.SEPARATORS))
    if is_labelled:
        return True
    if not _is_whole(tokens, end) and tokens[end].key not in _REMARK_OPENERS and not _begins_value(tokens[end]):
        return False
    if lead is None:
        return True
    if before == ":" or lead[0].key in words.CONDITIONAL | words.GREETINGS or is_inverted(lead):
        return before not in words.AND
    # `Ich hoffe, Summsi fliegt 4 Felder`
    return not said & words.MOVING_VERBS and before not in ("(", *words.AND)


def is_inverted(tokens: Tokens) -> bool:
    """Whether a clause begins with its verb, which makes it a condition: `Fliegt Brummer, ...`"""
    if len(tokens) < 2 or tokens[0].swarm or not tokens[0].key.endswith("t") or tokens[0].key in _NO_VERBS:
        return False
    return tokens[1].swarm is not None or (tokens[0].key in _CONDITION_VERBS and tokens[1].is_word)


def _is_whole(tokens: Tokens, end: int) -> bool:
    return end == len(tokens) or not tokens[end].is_word or tokens[end - 1].key in words.EXCEPT | {"auf"}


def _begins_value(token: RaceToken) -> bool:
    """Whether another order may run on from here: `Summsi 4 Stimme Brummer ja`."""
    return token.swarm is not None or token.key in words.VOTING or token.key in words.VOTES


def _is_mistyped_order(tokens: Tokens, names: Names) -> bool:
    named = [token for token in tokens if token.key not in words.VOTING][:3]
    if len(named) < 2 or named[0].swarm or not named[0].is_word:
        return False
    value = named[1:] if named[1].key == ":" else named[1:2]
    return lone_value(value, names) is not None and names.swarms.nearest(named[0].text) is not None


def _ends_sentence(tokens: Tokens, index: int) -> bool:
    """Whether the mark before this token ends a sentence."""
    if index == len(tokens) or not tokens[index].follows_space:
        return False
    return index < 2 or tokens[index - 2].key not in _ABBREVIATIONS
