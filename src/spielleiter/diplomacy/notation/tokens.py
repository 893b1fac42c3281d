"""From a line of text to its tokens and its shape (see `vocabulary`)."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from spielleiter.core.support.umlauts import fold
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.places import coast_of
from spielleiter.diplomacy.notation.context import Token, tidied
from spielleiter.diplomacy.notation.vocabulary import (
    COAST_WORDS,
    COMPASS_WORDS,
    SEASON_WORDS,
    Vocabulary,
    vocabulary_of,
    words,
)

_DASHES = r"\-‐-―−⁃﹘﹣－─"
_LEXEME = re.compile(
    rf"""(?P<address>\b(?:https?://|[\w.]{{1,40}}@)\S+)
    |(?P<word>[^\W\d_]+)
    |(?P<number>[0-9]+)
    |(?P<skipped>(?<!\S)[:;]-?[)D](?!\w)|(?:\s\#\s|(?<!:)//).*)
    |(?P<dash>[{_DASHES}]+\s?>+|[{_DASHES}]+|=+\s?>+|>+|[→⇒⇨➔➜➝➞➡⟶⟹])
    |(?P<mark>[:;,+&()\[\]<←]|[.!?](?=\s+\S))""",
    re.VERBOSE,
)
_MARKS = {"[": "(", "]": ")", "!": ".", "?": ".", "<": "w", "←": "w"}
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
_NOT_GLUED = words("aber abel farm")


class TokenLine(Struct):
    vocabulary: Vocabulary
    text: str
    tokens: list[Token]
    shape: str
    number: int = 0

    def written(self, start: int, end: int) -> str:
        """The text of some tokens."""
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def words(self, start: int = 0, end: int | None = None) -> set[str]:
        return {token.word for token in self.tokens[start:end]}


def scan(vocabulary: Vocabulary, text: str, number: int = 0) -> TokenLine:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_INVISIBLE))
    lexemes = [_lexeme(match) for match in _LEXEME.finditer(text) if match.lastgroup not in ("skipped", "address")]
    tokens: list[Token] = []
    at = 0
    while at < len(lexemes):
        token = lexemes[at]
        at += 1
        if token.role == "#":
            at = _year_first(vocabulary, token, lexemes, at)
        elif token.role == "w":
            at = _season(token, lexemes, at) or _meaning(vocabulary, token, lexemes, at)
        if token.role == "w" and (parts := _unglued(vocabulary, token, lexemes[at : at + 2])):
            tokens += parts[:-1]
            token = parts[-1]
        if token.role == "P":
            at = _coast(vocabulary, token, text, lexemes, at)
            if (
                tokens
                and tokens[-1].word == "den"
                and len(token.word) > max(vocabulary.code_lengths)
                and _is_article(tokens, text)
            ):
                tokens.pop()
                tokens[-1].role = "t"
        if token.role and not (token.role == "." and _is_abbreviation(tokens)):
            tokens.append(token)
    tokens = tidied(vocabulary, tokens)
    return TokenLine(vocabulary, text, tokens, "".join([token.role for token in tokens]), number)


def _lexeme(match: re.Match[str]) -> Token:
    kind, text = match.lastgroup, match[0]
    role = "w" if kind == "word" else "#" if kind == "number" else "-" if kind == "dash" else _MARKS.get(text, text)
    return Token(role, "", fold(text), *match.span())


def _meaning(vocabulary: Vocabulary, token: Token, lexemes: Sequence[Token], at: int) -> int:
    """Give a word its role, as the longest phrase that starts with it if there is one."""
    if token.word in vocabulary.phrase_starts:
        ahead = range(at, min(at + vocabulary.longest_phrase + 2, len(lexemes)))
        following = [index for index in ahead if lexemes[index].role not in "-."]
        longest = (token.word, *[lexemes[index].word for index in following])
        for count in range(len(following), 0, -1):
            phrase = longest[: count + 1]
            if phrase in vocabulary.phrases:
                token.role, token.value = vocabulary.phrases[phrase]
                token.word, token.end = " ".join(phrase), lexemes[following[count - 1]].end
                return following[count - 1] + 1
    token.role, token.value = vocabulary.meanings.get(token.word, ("w", ""))
    return at


def _season(token: Token, lexemes: Sequence[Token], at: int) -> int:
    """`F1901` is spring, but `F1901M` is the autumn of the standard notation. The value is like `S1901`."""
    if token.word not in SEASON_WORDS or at == len(lexemes):
        return 0
    at += lexemes[at].role in "-." and at + 1 < len(lexemes) and len(token.word) > 1
    digits = lexemes[at]
    if digits.role != "#" or len(digits.word) not in (2, 4):
        return 0
    season, token.end = SEASON_WORDS[token.word], digits.end
    if at + 1 < len(lexemes) and lexemes[at + 1].start == digits.end and lexemes[at + 1].word in ("m", "r", "a"):
        at += 1
        season, token.end = "F" if token.word == "f" else season, lexemes[at].end
    token.role, token.value = "Y", season + digits.word
    return at + 1


def _year_first(vocabulary: Vocabulary, token: Token, lexemes: Sequence[Token], at: int) -> int:
    """`1901 Herbst`, but not the `1901 F` of a heading that a fleet's order follows."""
    word = lexemes[at].word if at < len(lexemes) else ""
    if not (
        len(token.word) == 4 and token.word.startswith(vocabulary.century) and len(word) > 2 and word in SEASON_WORDS
    ):
        return at
    if at + 1 < len(lexemes) and lexemes[at + 1].role == "#":
        return at
    token.role, token.value, token.end = "Y", SEASON_WORDS[word] + token.word, lexemes[at].end
    return at + 1


def _unglued(vocabulary: Vocabulary, token: Token, following: Sequence[Token]) -> list[Token]:
    for province in vocabulary.board.coasts:
        if token.word.startswith(code := fold(province)) and (coast := COAST_WORDS.get(token.word.removeprefix(code))):
            return [Token("P", f"{province}/{coast}", token.word, token.start, token.end)]
    match = vocabulary.glued.fullmatch(token.word)
    if not match or any(code and vocabulary.meanings.get(code, "w")[0] != "P" for code in (match[2], match[6])):
        return []
    is_order = [lexeme.role == "-" or vocabulary.meanings.get(lexeme.word, "w")[0] in "PHSC" for lexeme in following]
    if token.word in _NOT_GLUED and not (is_order and all(is_order) and following[0].word not in ("den", "war")):
        return []
    return [
        Token(*vocabulary.meanings[part], part, token.start + match.start(group), token.start + match.end(group))
        for group, part in enumerate(match.groups(), 1)
        if part
    ]


def _coast(vocabulary: Vocabulary, place: Token, text: str, lexemes: Sequence[Token], at: int) -> int:
    """Take in a coast that follows; it is dropped where the province has only one."""
    ahead = lexemes[at : at + 4]
    opened = bool(ahead) and ahead[0].role in "(-"
    if len(ahead) <= opened:
        return at
    first, count = ahead[opened], opened + 1
    coast = COAST_WORDS.get(first.word)
    if len(ahead) > count and ahead[count].word in ("coast", "kueste"):
        coast, count = COMPASS_WORDS.get(first.word), count + 1
    closed = ahead[0].role == "(" and len(ahead) > count and ahead[count].role == ")"
    if not coast and place.value in vocabulary.board.coasts and (closed or "/" in text[place.end : first.start]):
        coast = COMPASS_WORDS.get(first.word)
    if not coast:
        return at
    if place.value in vocabulary.board.coasts:
        place.value += f"/{coast}"
    elif coast_of(place.value) and not place.value.endswith(coast):
        return at
    place.end = ahead[count + closed - 1].end
    return at + count + closed


def _is_article(tokens: Sequence[Token], text: str) -> bool:
    """The `den` of `in den Kanal` is not Denmark."""
    return text[tokens[-1].start] == "d" and len(tokens) > 1 and tokens[-2].word == "in"


def _is_abbreviation(before: Sequence[Token]) -> bool:
    """Whether a full stop after these tokens ends no sentence."""
    return not before or before[-1].role in "KNSCRA#."


def power_named(vocabulary: Vocabulary, token: Token) -> str | None:
    return token.value if token.role == "N" else None if token.role == "Y" else vocabulary.power_letters.get(token.word)


def find_power(board: Board, name: str) -> str | None:
    vocabulary = vocabulary_of(board)
    tokens = scan(vocabulary, name).tokens
    return power_named(vocabulary, tokens[0]) if len(tokens) == 1 else None
