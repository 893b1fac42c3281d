"""Reads a whole text: its orders, and what the sentences before and after each of them do to it."""

import re
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct, structs

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation import prose
from spielleiter.beerace.notation import vocabulary as words
from spielleiter.beerace.notation.columns import table_at
from spielleiter.beerace.notation.doubts import doubts
from spielleiter.beerace.notation.drafts import PendingOrder
from spielleiter.beerace.notation.grammar import Kind, Phrase
from spielleiter.beerace.notation.instructions import (
    Aside,
    ConversionOrder,
    EntryOrder,
    Instruction,
    Located,
    MoveOrder,
    VoteOrder,
)
from spielleiter.beerace.notation.sentences import Piece
from spielleiter.beerace.notation.tokens import Tokens, keys_of
from spielleiter.beerace.notation.wrapping import has_branch, is_quoted, joined_line, read_line
from spielleiter.core.prose.remarks import (
    declarations,
    disclaims,
    effect_of_next_sentence,
    signature_start,
    word_set,
)
from spielleiter.core.text import Text

_LONGEST_CACHED_LINE = 1000
_POSTSCRIPT = re.compile(r"\s*p\.? ?(?:p\.? ?)?s\b", re.IGNORECASE)
_SHORT_HEADING = 6
_CONNECTIVES = frozenset({"aber", "but", "und", "and", "(", "-", "nur", "only"})
_OTHER_ORDERS = words.ALL | word_set(
    "beide beides züge befehle stimmen gelten erste ersten zweite zweiten dritte dritten vorletzte vorletzten oberste "
    "both orders votes moves first second third"
)
_THIS_ROUND = words.NEW | {"diese", "dieser", "this", "hier", "here"}
_NO_WAIT_AFTER_VOTE = re.compile(r"\b(ja|nein|enthaltung|yes|no|abstain) (?=snw[.!\s]*$)", re.IGNORECASE)


class ReadText(Struct, frozen=True):
    found: list[Located]
    # With spaces in place of `snw` and a draw vote.
    lines: list[str]
    no_wait: bool = False
    disclaimed: bool = False
    doubts: list[Text] = []


def read_text(text: str, names: Names) -> ReadText:
    lines = text.splitlines()
    found = []
    for number, line in enumerate(lines, 1):
        if line:
            instruction = _standard_line(line, names) if len(line) <= _LONGEST_CACHED_LINE else None
            if instruction is None:
                return _Reader(lines, names).read()
            found.append(Located(number, instruction))
    return ReadText(found, lines)


@lru_cache(maxsize=8192)
def _standard_line(line: str, names: Names) -> Instruction | None:
    """Read a line as `writing.order_lines` writes it. Bots and replays have no others, and any name is safe here."""
    head, _, value = line.partition(": ")
    keyword, _, name = head.partition(" ")
    if head in names.swarms.names and value.isascii() and value.isdigit() and len(value) < 10:
        return MoveOrder(head, int(value))
    if keyword in ("Vote", "Stimme") and name in names.swarms.names and (vote := words.VOTES.get(value.lower())):
        return VoteOrder(name, vote)
    if head in ("Convert", "Umtausch") and (into := words.CURRENCIES.get(value.lower())):
        return ConversionOrder(into)
    if head in ("Enter", "Start") and all(swarm in names.swarms.names for swarm in value.split(", ")):
        return EntryOrder(tuple(dict.fromkeys(value.split(", "))))
    return None


class _Headings:
    """What the words above or before orders do to them, and how far that reaches."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self.condition: Tokens = ()
        self.aside: Aside | None = None
        # What the last heading of its own line set apart, and the line that ends the reach of words within a line.
        self._heading_aside: Aside | None = None
        self._inline_until = 0

    def take(self, lead: Tokens, piece: Piece) -> bool:
        """Let the prose just before an order decide on it and on those after it. Returns whether it has any effect."""
        is_heading = lead[-1].line < piece.worded[0].line
        is_marked = not is_heading or lead[-1].key in (":", ",", *words.THEN)
        is_title = is_marked or _is_short(lead)
        aside = prose.aside_of(lead, self._names) if is_title or not piece.is_labelled else None
        may_be_condition = is_marked or (lead[0].key in words.CONDITIONAL and lead[-1].line + 1 == piece.worded[0].line)
        self.condition = lead if may_be_condition and prose.is_condition(lead, self._names) else ()
        if is_heading and not self.condition and (aside or is_title):
            stays = self._names_round() and not aside and not keys_of(lead) & _THIS_ROUND
            self._heading_aside = self._heading_aside if stays else aside
        self.aside = self._heading_aside if self.condition else aside or self._heading_aside
        self._inline_until = 0 if is_heading else piece.tokens[-1].line
        return bool(self.condition or aside)

    def take_title(self, tokens: Tokens) -> None:
        """A round's name is a heading also where other prose follows it."""
        is_title = tokens[-1].key == ":" or (_is_short(tokens) and tokens[-1].key not in words.SENTENCE_END)
        if is_title and (aside := prose.named_round(tokens)):
            self.aside = self._heading_aside = aside

    def reach(self, piece: Piece) -> None:
        is_corrected = self._inline_until and self.aside and piece.worded[0].key in words.NEW
        if is_corrected or 0 < self._inline_until < piece.worded[0].line:
            self.condition, self.aside, self._inline_until = (), self._heading_aside, 0

    def end_sentence(self) -> None:
        if self._inline_until:
            self.condition = ()

    def end_paragraph(self) -> None:
        self.condition = ()
        self.aside = self._heading_aside = self._heading_aside if self._names_round() else None

    def _names_round(self) -> bool:
        return self._heading_aside is not None and isinstance(self._heading_aside.round, int)


class _Reader:
    """Walks over the pieces of a text, and gives each order the words that bear on it."""

    def __init__(self, lines: list[str], names: Names) -> None:
        self._names, self._declared = names, declarations([_with_no_wait_apart(line) for line in lines])
        self._texts = list(self._declared.lines)
        self._read = [read_line(line, number, names) for number, line in enumerate(self._texts, 1)]
        self._lines = [line.tokens for line in self._read]
        start = signature_start(self._texts)
        postscripts = (index for index in range(start, len(lines)) if _POSTSCRIPT.match(lines[index]))
        self._signature = range(start + 1, next(postscripts, len(lines)) + 1)
        self._headings = _Headings(names)
        self._drafts: list[PendingOrder] = []
        # Sentences that bear on no order for certain, and one that may yet turn out to introduce the next order.
        self._prose: list[Tokens] = []
        self._lead: Tokens = ()
        # All words that are no part of an order.
        self._unread: list[Tokens] = []
        # The order that was read last, unless prose has come since, and whether an empty line has.
        self._last: PendingOrder | None = None
        self._after_gap = False
        self._last_of_kind: dict[Kind | None, PendingOrder] = {}
        self._by_topic: dict[tuple[Kind | None, tuple[str, ...]], PendingOrder] = {}

    def read(self) -> ReadText:
        index = 0
        while index < len(self._lines):
            index = self._read_line(index)
        self._end_lead()
        if any(disclaims(prose.masked(tokens)) for tokens in self._unread):
            return ReadText([], self._texts, disclaimed=True)
        found = [located for draft in self._drafts for located in draft.located(self._names)]
        self._prose += filter(None, (draft.remark_on_others for draft in self._drafts))
        for tokens in self._prose:
            if tokens[0].line not in self._signature and (possible := prose.possible_order(tokens, self._names)):
                found.append(Located(tokens[0].line, possible, ()))
        found.sort(key=lambda located: located.line)
        in_doubt = doubts(self._drafts, self._prose, self._names)
        return ReadText(found, self._texts, bool(self._declared.no_wait), doubts=in_doubt)

    def _read_line(self, index: int) -> int:
        tokens = self._lines[index]
        if is_quoted(tokens) or not any(token.is_word for token in tokens):
            self._after_gap = True
            self._headings.end_paragraph()
            return index + 1
        pieces, end = table_at(self._texts, self._lines, index, self._names) or joined_line(
            self._read, index, self._names
        )
        for piece in pieces:
            if sum(token.is_word for token in piece.rest) > 1:
                self._unread.append(piece.rest)
            if piece.phrase:
                self._add_order(piece.phrase, piece)
            elif any(token.is_word for token in piece.rest):
                self._add_prose(piece.rest)
            self._after_gap = False
        return end

    def _add_order(self, phrase: Phrase, piece: Piece) -> None:
        last, headings = self._last, self._headings
        if last and last.kind == "vote" and last.is_conditional and phrase.scope and piece.worded[0].key in words.ELSE:
            last.sequels.append(piece.tokens)
            return
        headings.reach(piece)
        if self._lead and headings.take(self._lead, piece):
            self._lead = ()
        self._end_lead(is_title=False)
        aside = Aside() if piece.worded[0].line in self._signature else headings.aside
        draft = PendingOrder(self._with_ditto(phrase), piece, headings.condition, aside)
        earlier = self._by_topic.get((draft.kind, phrase.swarms)) if phrase.swarms else None
        is_else = bool(draft.condition) and all(each.key in words.ELSE or not each.is_word for each in draft.condition)
        if draft.condition and earlier and earlier.aside == aside:
            earlier.sequels.append(draft)
            draft = earlier
        else:
            # Without an order that it could belong to, `Ansonsten:` only changes the subject.
            draft.condition = () if is_else else draft.condition
            self._drafts.append(draft)
        if piece.tokens[-1].key in words.SENTENCE_END:
            headings.end_sentence()
        self._last = self._last_of_kind[draft.kind] = self._by_topic[draft.kind, phrase.swarms] = draft

    def _with_ditto(self, phrase: Phrase) -> Phrase:
        """Fill in the value of the order before, if that has one plain value."""
        source = self._last_of_kind.get(phrase.kind) if phrase.kind else self._last
        if not phrase.is_ditto or not source or not source.is_plain:
            return phrase
        vote, distance = source.phrase.vote, source.phrase.distance
        if phrase.kind:
            vote, distance = (vote, None) if phrase.kind == "vote" else (None, distance)
        if (vote is None) == (distance is None):
            return phrase
        return structs.replace(phrase, vote=vote, distance=distance, kind="vote" if vote else "move", is_ditto=False)

    def _add_prose(self, tokens: Tokens) -> None:
        self._end_lead()
        if self._last and self._bears_on(self._last, tokens):
            return
        self._last, self._lead = None, tokens
        if tokens[-1].key in words.SENTENCE_END:
            self._end_lead()

    def _end_lead(self, *, is_title: bool = True) -> None:
        if self._lead:
            self._prose.append(self._lead)
            if is_title:
                self._headings.take_title(self._lead)
        self._lead = ()

    def _bears_on(self, draft: PendingOrder, tokens: Tokens) -> bool:
        """Give a sentence to the order before it, if it is a branch of that order, restricts it or withdraws it."""
        opening = next((token.key for token in tokens if token.key not in _CONNECTIVES), "")
        is_branch = opening in words.CONDITIONAL | words.THEN and has_branch(tokens)
        if is_branch and (draft.is_conditional or not self._after_gap):
            draft.sequels.append(tokens)
            return True
        if self._after_gap or tokens[-1].key in (":", ",", *words.THEN) or not self._is_only_about(draft, tokens):
            return False
        effect = effect_of_next_sentence(prose.masked(tokens))
        if effect == "restricts":
            draft.sequels.append(tokens)
            return True
        # `Nein, doch lieber 5` changes the order instead.
        has_value = prose.has_vote(tokens[-3:]) if draft.kind == "vote" else prose.distances_in(tokens)
        withdraws = effect == "withdraws" and not has_value
        draft.is_withdrawn |= withdraws
        return withdraws

    def _is_only_about(self, draft: PendingOrder, tokens: Tokens) -> bool:
        """Whether the sentence, up to its condition, speaks of no other order."""
        subject = list(takewhile(lambda token: token.key not in words.CONDITIONAL, tokens))
        said = keys_of(subject)
        other_kind = words.VOTING if draft.kind == "move" else {"zug", "move", "zugbefehl"}
        if said & other_kind or (len(self._drafts) > 1 and said & _OTHER_ORDERS):
            return False
        return {token.swarm for token in subject if token.swarm} in (set(), set(draft.phrase.swarms))


def _with_no_wait_apart(line: str) -> str:
    """`Brummer: ja snw` holds two statements. The line keeps its length."""
    return _NO_WAIT_AFTER_VOTE.sub(r"\1,", line) if ":" in line and "snw" in line.lower() else line


def _is_short(tokens: Tokens) -> bool:
    return sum(token.is_word for token in tokens) <= _SHORT_HEADING
