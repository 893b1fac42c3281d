"""Finds prose that may change an order which stands: `PS: Summsi doch lieber 3`. A table holds such a mail."""

from collections.abc import Sequence

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation import prose
from spielleiter.beerace.notation import vocabulary as words
from spielleiter.beerace.notation.drafts import PendingOrder
from spielleiter.beerace.notation.grammar import lone_value
from spielleiter.beerace.notation.tokens import Tokens, keys_of, text_of
from spielleiter.beerace.notation.wrapping import has_branch
from spielleiter.core.prose.remarks import Effect, effect_of_next_sentence, effect_of_remark, word_set
from spielleiter.core.text import Text

MOST_DOUBTS = 10
_SHORT_SENTENCE = 14
_CORRECTING = word_set(
    "doch lieber besser statt stattdessen anstatt korrektur korrigiere ändere ändern änderung meinte meine quatsch "
    "nee äh ach oder mach alternativ sorry instead rather actually correction change meant make or wait"
)
_REVISING = word_set("korrektur edit update überlegt umentschieden correction mind")
_EARLIER = word_set("alte alten letzte vorige erste frühere vorherige vorhin gestern old last earlier previous first")
_NEGATING = words.EXCEPT | word_set("nicht kein keine ohne ausnahme not without")
_REVERSING = word_set("umgekehrt andersrum andersherum vertauscht vertauschen versa swap reverse")
_POINTING_DOWN = word_set("folgende folgenden folgendes unten following below")


def doubts(drafts: Sequence[PendingOrder], sentences: Sequence[Tokens], names: Names) -> list[Text]:
    orders = _Orders(drafts, names)
    doubtful = [tokens for tokens in sentences if drafts and orders.may_be_changed_by(tokens)]
    # `Sonst nein` covers what the words before it leave, so those must have been understood.
    if any(draft.phrase.scope and draft.is_plain for draft in drafts):
        doubtful += [draft.piece.tokens for draft in drafts if draft.phrase.scope and not draft.is_plain]
        doubtful += filter(prose.is_general_vote, sentences)
    return [messages.MAY_CHANGE.format(text=messages.excerpt(text_of(each))) for each in doubtful[:MOST_DOUBTS]]


def _questions_the_whole_mail(tokens: Tokens) -> bool:
    """`Das ist nur ein Entwurf`, `Vergiss diese Mail`"""
    said = keys_of(tokens)
    if said & {"entwurf", "draft", "test"}:
        return bool(said & {"nur", "only", "just"}) and not said & _EARLIER
    is_this_mail = "mail" in said and said & {"die", "diese", "this"} and not said & _EARLIER
    return bool(is_this_mail) and tokens[-1].key != ":" and effect_of_remark(prose.masked(tokens)) == "withdraws"


class _Orders:
    def __init__(self, drafts: Sequence[PendingOrder], names: Names) -> None:
        self._names = names
        # A general order and a conversion have no swarm.
        self._topics = {(draft.kind, swarm) for draft in drafts for swarm in draft.phrase.swarms or [""]}
        self._has_votes = any(draft.kind == "vote" for draft in drafts)
        self._first = min(
            ((draft.piece.worded[0].line, draft.piece.worded[0].start) for draft in drafts), default=(0, 0)
        )

    def may_be_changed_by(self, tokens: Tokens) -> bool:
        if self._excepts_from_general_order(tokens) or _questions_the_whole_mail(tokens):
            return True
        if (tokens[0].line, tokens[0].start) < self._first:
            return self._qualifies_what_follows(tokens)
        effect = None if tokens[-1].key == ":" else effect_of_next_sentence(prose.masked(tokens))
        return self._gives_another_value(tokens) or self._takes_back(tokens, effect) or self._restricts(tokens, effect)

    def _has(self, kind: str, tokens: Tokens) -> bool:
        return any((kind, token.swarm) in self._topics for token in tokens if token.swarm)

    def _excepts_from_general_order(self, tokens: Tokens) -> bool:
        """`Überall ja. Nur bei Brummer nicht.`"""
        if not any(token.swarm for token in tokens):
            return False
        excepts = bool(keys_of(tokens) & (_NEGATING | words.VOTING | {"nur", "only"}))
        if ("vote", "") in self._topics and (excepts or prose.has_vote(tokens)):
            return True
        return ("move", "") in self._topics and bool(excepts or prose.distances_in(tokens))

    def _qualifies_what_follows(self, tokens: Tokens) -> bool:
        """`Das Folgende gilt nur, wenn ...`"""
        said = keys_of(tokens)
        if said & words.CONDITIONAL and self._has("move", tokens) and prose.distances_in(tokens):
            return True
        is_limited = said & {"gilt", "gelten", "apply", "applies"} and said & {"nur", "only"}
        return bool((said & _POINTING_DOWN or is_limited) and effect_of_remark(prose.masked(tokens)))

    def _gives_another_value(self, tokens: Tokens) -> bool:
        """`Mit Summsi doch lieber 3`, `Ach nee, mach 5 draus`"""
        said = keys_of(tokens)
        if said & _REVISING and (tokens[-1].key == ":" or prose.may_hold_value(tokens)):
            return True
        if not prose.may_hold_value(tokens) and not any(token.swarm for token in tokens):
            return bool(said & _REVERSING)
        has_distance, has_vote = bool(prose.distances_in(tokens)), prose.has_vote(tokens)
        if said & _REVERSING or (
            said & set(words.CURRENCIES) and ("conversion", "") in self._topics and said & _CORRECTING
        ):
            return True
        if any(token.swarm for token in tokens):
            is_on_vote = has_vote or said & {"stimme", "enthalte", "vote", "abstain"}
            is_on_move = has_distance or (said & {"mehr", "weniger", "more", "less"} and said & words.FIELDS)
            return bool((is_on_move and self._has("move", tokens)) or (is_on_vote and self._has("vote", tokens)))
        is_correction = said & (_CORRECTING | words.ELSE | {"nein", "no"}) and len(tokens) <= _SHORT_SENTENCE
        if has_distance and said & (words.OWN | {"schwarm", "swarm"}):
            return True
        if (has_vote or said & {"enthalte", "abstain"}) and said & {"ich", "i"} and self._has_votes:
            return True
        is_on_order = said & (words.FIELDS | {"zug", "move", "stimme", "vote"}) and said & _CORRECTING
        return (has_distance or has_vote) and bool(is_correction or is_on_order or lone_value(tokens, self._names))

    def _takes_back(self, tokens: Tokens, effect: Effect | None) -> bool:
        """`Den Zug für Summsi bitte streichen`, `Maja startet doch nicht`"""
        said = keys_of(tokens)
        if not any(token.swarm for token in tokens):
            return effect == "withdraws"
        is_on_order = said & (words.VOTING | {"zug", "befehl", "move", "order", "meldung"})
        return bool(
            effect_of_remark(prose.masked(tokens)) == "withdraws"
            or (is_on_order and "zurueck" in said)
            or (self._has("entry", tokens) and said & (_NEGATING | {"doch"}))
            or (self._has("move", tokens) and said & {"soll", "doch", "lieber"} and said & (_NEGATING | {"stehen"}))
        )

    def _restricts(self, tokens: Tokens, effect: Effect | None) -> bool:
        """`Das gilt alles nur, wenn Bodo Wort hält`, but not `Wenn was fehlt meld dich`"""
        said = keys_of(tokens)
        if not effect and not said & words.CONDITIONAL:
            return False
        names_somebody = any(token.swarm for token in tokens) or prose.names_player(tokens, self._names)
        has_distance = said & words.FIELDS and prose.distances_in(tokens)
        has_consequence = has_distance or (names_somebody and (has_branch(tokens) or prose.has_vote(tokens[-2:])))
        if said & words.CONDITIONAL and has_consequence:
            return True
        is_small_talk = tokens[0].key in words.IF and not names_somebody
        return not is_small_talk and effect == "restricts"
