"""Tokens, and the few whose role depends on their neighbours."""

import re

from msgspec import Struct

from spielleiter.diplomacy.notation.vocabulary import Vocabulary

# Punctuation and words that say nothing where they stand, as groups in a line's shape.
_IDLE = re.compile(
    r"K(\()P(\))"  # A (Mun)
    r"|P(\()H(\))"  # A Mun (H)
    r"|(?<=[SC])(\()N?K?P(?:-[PH])?(\))"  # S (A Pru - Ber)
    r"|(?<=KP)(\.)(?=-P|[HSC])"  # A Mun. - Ruh
)
_LONGEST_PHRASE = 12


class Token(Struct, gc=False):
    role: str
    # What it stands for, such as a place's code.
    value: str
    # In small letters, with umlauts spelt out.
    word: str
    start: int
    end: int


def tidied(vocabulary: Vocabulary, tokens: list[Token]) -> list[Token]:
    idle: set[int] = set()
    for index, token in enumerate(tokens):
        if token.word in vocabulary.unit_prefixes:
            idle |= _mark_nationality(vocabulary, tokens, index)
        elif token.word == "baue" and _ends_in_ab(tokens[index : index + _LONGEST_PHRASE]):
            token.role = "D"
        elif token.value == "possible" and set(_roles(tokens, index - _LONGEST_PHRASE, index)) & set("RBD"):
            # It makes a move conditional, but is true of every entry of a list.
            idle.add(index)
        elif token.value == "dislodged":
            idle |= _mark_dislodged(tokens, index)
    shape = "".join([token.role for token in tokens])
    for match in _IDLE.finditer(shape) if "(" in shape or "." in shape else ():
        idle.update(match.start(group) for group, text in enumerate(match.groups(), 1) if text)
    return [token for index, token in enumerate(tokens) if index not in idle] if idle else tokens


def _roles(tokens: list[Token], start: int, end: int) -> str:
    return "".join(token.role for token in tokens[max(start, 0) : end])


def _mark_nationality(vocabulary: Vocabulary, tokens: list[Token], index: int) -> set[int]:
    """A letter or unit prefix between a support or convoy and its unit is a power. Returns any full stop after it."""
    token = tokens[index]
    before, after = _roles(tokens, index - 2, index), _roles(tokens, index + 1, index + 4)
    bracketed = before.endswith("(") and after.startswith(")") and before[:-1] in ("S", "C", "K", "P")
    leading = before.rstrip(":").endswith(("S", "C")) and (
        after.lstrip(".").startswith("KP") or (after.startswith("P") and token.role not in "KP")
    )
    if bracketed or leading:
        token.role, token.value = "N", vocabulary.unit_prefixes[token.word]
    return {index + 1} if leading and after.startswith(".") else set()


def _ends_in_ab(tokens: list[Token]) -> bool:
    """`Ich baue A Sil ab`, rather than `auf`."""
    return next((token.word for token in tokens if token.word in ("auf", "ab")), "") == "ab"


def _mark_dislodged(tokens: list[Token], index: int) -> set[int]:
    """`falls vertrieben` stands for `Rückzug`, and is idle beside it."""
    token = tokens[index]
    token.value = "all" if token.word.endswith(("einheiten", "units")) else "one"
    before, after = _roles(tokens, index - 2, index), _roles(tokens, index + 1, index + 3)
    return {index} if before.rstrip(",:(").endswith("R") or after.lstrip(",:T").startswith("R") else set()
