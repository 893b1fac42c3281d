"""Splits a line of text into tokens: words and phrases with their meanings, numbers, seasons and marks."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from spielleiter.core.prose.remarks import word_set
from spielleiter.core.support.umlauts import fold
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board
from spielleiter.diplomacy.model.places import coast_of
from spielleiter.diplomacy.notation.grammar import words
from spielleiter.diplomacy.notation.grammar.vocabulary import (
    COASTS,
    DIRECTIONS,
    SEASONS,
    Meaning,
    Vocabulary,
    vocabulary_of,
)

_DASHES = r"\-‐-―−⁃﹘﹣－─"
_LEXEME = re.compile(
    rf"""(?P<unknown>\b(?:https?://|[\w.]{{1,40}}@)\S+|[<←❌])
    |(?P<word>[^\W_]+)
    |(?P<smiley>(?<!\S)[:;]-?[()D](?!\w))
    |(?P<ditto>(?<![^\s|])(?:[{_DASHES}]{{0,3}}(?:["“”„]|'')[{_DASHES}]{{0,3}}|〃)(?![^\s|,]))
    |(?P<comment>(?<!\S)\#+(?!\d)|(?<!:)//|~~)
    |(?P<dash>[{_DASHES}]+(?:\s?>+)?|=\s?>+|[→⇒⇨➔➜➝➞➡⟶⟹])
    |(?P<mark>[:;,+&()\[\]>]|[.!?](?![^\s)]))""",
    re.VERBOSE,
)
_MARKS = {"[": "(", "]": ")", "!": "."}
_LETTERS_OR_DIGITS = re.compile(r"\d+|\D+")
_ABBREVIATIONS = word_set(words.ABBREVIATIONS)
# Words that look like a unit written without its space.
_NOT_GLUED = word_set("aber abel farm")
_YEAR_DIGITS = (2, 4)


class Token(Struct, gc=False):
    """A word, phrase or mark, and where it stands in its line."""

    meaning: Meaning
    # In small letters, with umlauts spelt out.
    word: str
    start: int
    end: int

    def is_a(self, *classes: str) -> bool:
        return not self.meaning.classes.isdisjoint(classes)

    @property
    def kind(self) -> str:
        """The kind of unit that the word names, if any."""
        classes = self.meaning.classes
        return ARMY if "army" in classes else FLEET if "fleet" in classes else ""


class TokenLine:
    """A line's tokens, against which productions and word classes are matched by name. Positions count tokens."""

    __slots__ = ("_matchers", "_symbols", "size", "text", "tokens", "vocabulary")

    def __init__(self, vocabulary: Vocabulary, text: str, tokens: list[Token]) -> None:
        self.vocabulary = vocabulary
        self.text = text
        self.tokens = tokens
        self.size = len(tokens)
        self._matchers = vocabulary.matchers
        self._symbols = "".join([token.meaning.symbol for token in tokens])

    def match(self, name: str, at: int = 0, end: int | None = None) -> re.Match[str] | None:
        return self._matchers[name].match(self._symbols, at, self.size if end is None else end)

    def is_all(self, name: str, at: int = 0, end: int | None = None) -> re.Match[str] | None:
        return self._matchers[name].fullmatch(self._symbols, at, self.size if end is None else end)

    def search(self, name: str, at: int = 0, end: int | None = None) -> re.Match[str] | None:
        return self._matchers[name].search(self._symbols, at, self.size if end is None else end)

    def find(self, name: str, at: int, end: int | None = None) -> int:
        """Return where the production first matches, or the end."""
        end = self.size if end is None else min(end, self.size)
        found = self.search(name, at, end)
        return found.start() if found else end

    def has(self, at: int, end: int, *classes: str) -> bool:
        """Return whether a token in this range is of one of the classes."""
        return any(token.is_a(*classes) for token in self.tokens[at:end])

    def count(self, at: int, end: int, *classes: str) -> int:
        return sum(token.is_a(*classes) for token in self.tokens[at:end])

    def is_a(self, at: int, *classes: str) -> bool:
        return 0 <= at < self.size and not self.tokens[at].meaning.classes.isdisjoint(classes)

    def is_code(self, at: int) -> bool:
        """Return whether a place here is written as a code, rather than as the name of a town."""
        return len(self.tokens[at].word) in self.vocabulary.code_lengths

    def written(self, at: int, end: int) -> str:
        """Return the text of some tokens."""
        return self.text[self.tokens[at].start : self.tokens[end - 1].end] if at < end else ""

    def wording(self, at: int, end: int) -> str:
        """Return the text of some tokens, with the articles and courtesies that were dropped before and after them."""
        start = self.tokens[at - 1].end if at else 0
        return self.text[start : self.tokens[end].start if end < self.size else None].strip()

    def only(self, tokens: Iterable[Token]) -> "TokenLine":
        return TokenLine(self.vocabulary, self.text, list(tokens))

    def unit(self, at: int, end: int) -> tuple[str, str]:
        """Return the kind, which may be empty, and the place of the unit in this range."""
        tokens = self.tokens
        last = end - 1
        while last > at and ("province" not in tokens[last].meaning.classes or self._is_nation(last, end)):
            last -= 1
        kinds = [token.kind for token in tokens[at:last] if token.kind]
        return kinds[-1] if kinds else "", tokens[last].meaning.value

    def _is_nation(self, at: int, end: int) -> bool:
        return at + 1 < end and self.is_a(at - 2, "province") and self.is_a(at - 1, "(")

    def places(self, at: int, end: int) -> list[str]:
        """Return the places that prose names in this range. A word in small letters is none, as `war` shows."""
        found = (token for token in self.tokens[at:end] if "province" in token.meaning.classes)
        return [token.meaning.value for token in found if not self.text[token.start].islower()]


def scan(vocabulary: Vocabulary, text: str) -> TokenLine:
    lexemes = _lexemes(vocabulary, text)
    special, unknown = vocabulary.special, vocabulary.forms["unknown"]
    tokens: list[Token] = []
    at, size = 0, len(lexemes)
    while at < size:
        token = lexemes[at]
        at += 1
        if token.word in special:
            if (after := _phrase(vocabulary, token, lexemes, at)) == at and _is_idle(vocabulary, text, lexemes, at - 1):
                continue
            at = after
        if token.word in SEASONS or token.word.isdigit():
            at = _season_or_number(vocabulary, text, token, lexemes, at)
        if token.meaning is unknown and (parts := _unglued(vocabulary, token, lexemes[at : at + 2])):
            tokens += parts[:-1]
            token = parts[-1]
        if token.meaning.value and at < size and "province" in token.meaning.classes:
            at = _coast(vocabulary, text, token, lexemes, at)
        if not (token.word == "." and tokens and tokens[-1].word in _ABBREVIATIONS and at < size):
            tokens.append(token)
    return TokenLine(vocabulary, text, tokens)


def _lexemes(vocabulary: Vocabulary, text: str) -> list[Token]:
    known, forms = vocabulary.words, vocabulary.forms
    lexemes = []
    for match in _LEXEME.finditer(text):
        form, word = match.lastgroup or "", match[0]
        if form == "word":
            word = fold(word)
            if word in known or word.isalpha():
                lexemes.append(Token(known.get(word) or forms["unknown"], word, *match.span()))
            else:
                lexemes += _letters_and_digits(vocabulary, match)
        elif form != "smiley":
            form = "-" if form == "dash" else _MARKS.get(word, word) if form == "mark" else form
            lexemes.append(Token(forms[form], word, *match.span()))
    return lexemes


def _letters_and_digits(vocabulary: Vocabulary, match: re.Match[str]) -> list[Token]:
    """Split `F1901` and `2Aufbauten`. A word like `ST1111` is the name of a game."""
    forms, parts = vocabulary.forms, list(_LETTERS_OR_DIGITS.finditer(match.string, *match.span()))
    first = fold(parts[0][0])
    if (
        not first.isdigit()
        and first not in SEASONS
        and not vocabulary.words.get(first, forms["unknown"]).classes & {"build", "disband"}
    ):
        return [Token(forms["game_name" if len(parts) == 2 else "unknown"], fold(match[0]), *match.span())]
    return [
        Token(forms["number"] if word.isdigit() else vocabulary.words.get(word, forms["unknown"]), word, *part.span())
        for part in parts
        for word in [fold(part[0])]
    ]


def _phrase(vocabulary: Vocabulary, token: Token, lexemes: list[Token], at: int) -> int:
    """Extend the token to the longest phrase that starts with it, and return where that ends."""
    phrase: tuple[str, ...] = (token.word,)
    index, gap = at, 0
    while phrase in vocabulary.openings and index < len(lexemes) and gap < 2:
        following = lexemes[index]
        index += 1
        if following.is_a("-", ".") or (following.word == "," and phrase[-1] == "ausser"):
            gap += 1
            continue
        phrase, gap = (*phrase, following.word), 0
        if phrase in vocabulary.phrases:
            token.meaning, token.word, token.end, at = (
                vocabulary.phrases[phrase],
                " ".join(phrase),
                following.end,
                index,
            )
    return at


def _is_idle(vocabulary: Vocabulary, text: str, lexemes: list[Token], index: int) -> bool:
    """Return whether the word is a courtesy or an article. The `den` of `in den Kanal` is not Denmark."""
    token = lexemes[index]
    following = lexemes[index + 1] if index + 1 < len(lexemes) else None
    if token.word in vocabulary.courtesies:
        return True
    if following is None or not following.word.isalpha():
        return False
    if token.word == "den" and index and lexemes[index - 1].word in ("in", "ueber", "durch"):
        return text[token.start] == "d" and text[following.start].isupper() and len(following.word) > 3
    return token.word in vocabulary.articles


def _season_or_number(vocabulary: Vocabulary, text: str, token: Token, lexemes: list[Token], at: int) -> int:
    """Read `F1901` as spring, but `F1901M` as the autumn of the standard notation. The value is like `S1901`."""
    forms, ahead = vocabulary.forms, lexemes[at : at + 3]
    if token.word in SEASONS:
        skipped = len(ahead) > 1 and len(token.word) > 1 and ahead[0].is_a("-", ".")
        if not ahead or not ahead[skipped].is_a("number") or not is_year(vocabulary, ahead[skipped].word, token.word):
            return at
        year, season, at = ahead[skipped], SEASONS[token.word], at + skipped + 1
        token.end = year.end
        if at < len(lexemes) and lexemes[at].start == year.end and lexemes[at].word in ("m", "r", "a"):
            season, token.end, at = "F" if token.word == "f" else season, lexemes[at].end, at + 1
        token.meaning, token.word = replace(forms["season"], value=season + year.word), token.word + year.word
    elif not token.is_a("number") or not ahead:
        return at
    elif len(token.word) <= 2 and text.startswith((".", ")"), token.end):
        token.meaning = forms["ordinal"]
        return at + (ahead[0].start == token.end)
    elif (
        len(token.word) == 4
        and len(ahead[0].word) > 2
        and ahead[0].word in SEASONS
        and is_near_year(vocabulary, token.word)
    ) and (len(ahead) == 1 or not ahead[1].is_a("number")):
        token.meaning, token.end = replace(forms["season"], value=SEASONS[ahead[0].word] + token.word), ahead[0].end
        return at + 1
    return at


def is_year(vocabulary: Vocabulary, digits: str, season_word: str) -> bool:
    """Return whether digits after a season's name are a year."""
    is_short = len(digits) < 4 and vocabulary.board.file.first_year < 1000 and season_word not in ("fall", "w")
    return digits.isascii() and (len(digits) in _YEAR_DIGITS or is_short)


def is_near_year(vocabulary: Vocabulary, digits: str) -> bool:
    """Return whether a number may be a year of a game on this board."""
    return digits.isascii() and -1 <= int(digits) - vocabulary.board.file.first_year < 99


def _unglued(vocabulary: Vocabulary, token: Token, following: list[Token]) -> list[Token]:
    """Split an unknown word like `AMun` or `SpaNC`."""
    known = vocabulary.words
    for length in vocabulary.code_lengths:
        code, coast = token.word[:length], COASTS.get(token.word[length:])
        if coast and code.upper() in vocabulary.board.coasts:
            return [Token(replace(known[code], value=f"{code.upper()}/{coast}"), token.word, token.start, token.end)]
    match = vocabulary.glued.fullmatch(token.word)
    if not match or any(code and (code,) not in vocabulary.places for code in (match[2], match[6])):
        return []
    is_order = bool(following) and all(each.is_a("-", "province", "hold", "support", "convoy") for each in following)
    if (token.word in _NOT_GLUED or len(match[2]) < 3) and not (is_order and following[0].word not in ("den", "war")):
        return []
    return [
        Token(known[part], part, token.start + match.start(group), token.start + match.end(group))
        for group, part in enumerate(match.groups(), 1)
        if part
    ]


def _coast(vocabulary: Vocabulary, text: str, place: Token, lexemes: list[Token], at: int) -> int:
    """Take in a coast that follows a province. It is dropped where the province has only one."""
    opened = lexemes[at].is_a("(", "-") and at + 1 < len(lexemes)
    first, after = lexemes[at + opened], at + opened + 1
    if first.word not in COASTS and first.word not in DIRECTIONS:
        return at
    coast, value, has_coasts = (
        COASTS.get(first.word),
        place.meaning.value,
        place.meaning.value in vocabulary.board.coasts,
    )
    if after < len(lexemes) and lexemes[after].word in ("coast", "kueste"):
        coast, after = DIRECTIONS.get(first.word), after + 1
    closed = lexemes[at].is_a("(") and after < len(lexemes) and lexemes[after].is_a(")")
    is_marked = closed or "/" in text[place.end : first.start]
    coast = coast or (DIRECTIONS.get(first.word) if has_coasts and is_marked else None)
    if not coast or (first.is_a("province") and not is_marked) or coast_of(value) not in (None, coast):
        return at
    if has_coasts:
        place.meaning = replace(place.meaning, value=f"{value}/{coast}")
    place.end = lexemes[after + closed - 1].end
    return after + closed


def find_power(board: Board, name: str) -> str | None:
    tokens = scan(vocabulary_of(board), name).tokens
    return tokens[0].meaning.power if len(tokens) == 1 and tokens[0].is_a("power", "power_letter") else None
