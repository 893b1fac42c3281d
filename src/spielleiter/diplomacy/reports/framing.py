"""Applies `core.prose.framing` to a Diplomacy mail, with the names of its board."""

import re
from collections.abc import Collection, Mapping, Sequence

from spielleiter.core.prose.features import NAME, ORDERED, OWN, RIVAL, UNIT, Mask
from spielleiter.core.prose.framing import doubtful_line
from spielleiter.diplomacy.model import messages
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.orders import OrderSheet
from spielleiter.diplomacy.model.places import Province, province_of
from spielleiter.diplomacy.model.state import State
from spielleiter.diplomacy.notation.grammar.tokens import scan
from spielleiter.diplomacy.notation.grammar.vocabulary import vocabulary_of
from spielleiter.diplomacy.notation.parsed_mail import ParsedMail

_WORD = re.compile(r"\w+")
_UNIT_KIND = re.compile(r"\b(?:flotten?|armeen?|fleets?|army|armies)\b", re.IGNORECASE)


def doubt_framing(
    mail: ParsedMail, state: State, power: str, left_over: Mapping[int, Sequence[str]], ordering: Collection[int]
) -> None:
    """Add the doubts that the prose around the orders raises. `ordering` holds the lines with something that counts."""
    # What is left of a faulty order is told as that order's fault.
    faulty = {order.line for order in mail.sheet.orders if order.flaw and order.place}
    judged = faulty | mail.leading | mail.passed_over.keys()
    prose = {number: parts for number, parts in left_over.items() if number not in judged}
    if not prose or not ordering:
        return
    mask = mask_for(state.board, power, _provinces(mail.sheet))
    if found := doubtful_line(mail.texts, prose, {*ordering, *faulty}, mask):
        number, doubt = found
        mail.doubt(number, messages.MAY_CHANGE_ORDERS if doubt == "changed" else messages.MAY_NOT_BE_GIVEN)


def mask_for(board: Board, power: str, ordered: set[Province]) -> Mask:
    """Return the mask for a mail of `power` whose orders name the provinces `ordered`."""
    vocabulary, powers = vocabulary_of(board), board.file.powers
    players = {name: OWN if code == power else RIVAL for code in powers for name in powers[code].nicknames}

    def mask(sentence: str) -> str:
        text = _WORD.sub(lambda word: players.get(word[0], word[0]), sentence)
        line = scan(vocabulary, text)
        for index, token in reversed(list(enumerate(line.tokens))):
            # A short name in small letters is an ordinary word, as `aus` is.
            if len(token.word) <= 3 and text[token.start].islower():
                continue
            if token.is_a("power"):
                word = OWN if token.meaning.power == power else RIVAL
            elif token.meaning.value and (places := line.places(index, index + 1)):
                word = ORDERED if ordered.intersection(map(province_of, places)) else NAME
            else:
                continue
            text = text[: token.start] + word + text[token.end :]
        return _UNIT_KIND.sub(UNIT, text)

    return mask


def _provinces(sheet: OrderSheet) -> set[Province]:
    """Return the provinces that the orders and lists name."""
    clauses = [*sheet.builds, *sheet.disbands, *(clause for each in sheet.retreats for clause in each.clauses)]
    places = [entry.place for clause in clauses for entry in clause.entries]
    places += [place for order in sheet.orders for place in (order.place, order.target)]
    return {province_of(place) for place in places if place}
