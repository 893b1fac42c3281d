"""The words of one board: the word classes of `words.py`, with the names of its powers and provinces."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from spielleiter.core.prose.remarks import word_set
from spielleiter.core.support.umlauts import fold
from spielleiter.diplomacy.model.board import Board
from spielleiter.diplomacy.model.places import Province, province_of
from spielleiter.diplomacy.notation.grammar import words
from spielleiter.diplomacy.notation.grammar.productions import Matchers, read_productions

Phrase = tuple[str, ...]
# The tokens that are told by their form, with their classes.
_FORMS = {
    **{mark: mark for mark in "-:,;.()+>"},
    "?": ". ?",
    "&": "and",
    "unknown": "unknown word",
    "game_name": "game_name unknown word",
    **{name: name for name in ("season", "number", "ordinal", "comment", "ditto", "retreat")},
}
_BOARD_CLASSES = ("province", "sea", "ambiguous", "power", "power_letter", "nationality")
_LONGEST_LETTER = 2


def _by_word(listed: Mapping[str, str]) -> dict[str, str]:
    return {word: value for value, spellings in listed.items() for word in word_set(spellings)}


COASTS, DIRECTIONS, SEASONS = _by_word(words.COASTS), _by_word(words.DIRECTIONS), _by_word(words.SEASONS)


class Meaning(Struct, frozen=True, gc=False):
    """All that a word may mean. The grammar decides by its neighbours which it is."""

    symbol: str
    classes: frozenset[str]
    # A place or a season.
    value: str = ""
    power: str = ""


def _phrase(name: str) -> Phrase:
    return tuple(re.findall(r"[^\W_]+", fold(name)))


def _declined(name: str) -> list[str]:
    """Return a German name as it may stand in a sentence: `im Schwarzen Meer`."""
    match = re.fullmatch(r"(\w+e)[sr]? (Meer|See|Meerbusen|Reich|Kanal)", name)
    return [f"{match[1]}{ending} {match[2]}" for ending in ("", "n", "s", "r")] if match else [name]


def _with_joined(spellings: Iterable[str]) -> Iterator[Phrase]:
    for phrase in filter(None, map(_phrase, spellings)):
        yield from (phrase, ("".join(phrase),))


def _place_names(board: Board) -> dict[Phrase, set[str]]:
    """Return the places that each name may mean. A code means its own province only."""
    named: dict[Phrase, set[str]] = defaultdict(set)
    for code, province in board.provinces.items():
        for phrase in _with_joined((province.english, *_declined(province.german), *province.aliases)):
            named[phrase].add(code)
    named.update({_phrase(alias): {place} for alias, place in board.file.coast_aliases.items()})
    named.update({_phrase(name): set(codes) for name, codes in board.file.ambiguous.items()})
    named.update({_phrase(code): {code} for code in board.provinces})
    return named


def _power_names(board: Board) -> Iterator[tuple[Phrase, str, str]]:
    """Yield each name with its class and its power, the surest last."""
    powers = board.file.powers
    for name, power in powers.items():
        for phrase in _with_joined((power.english[:2], power.english[:3], *power.unit_prefixes)):
            yield phrase, "nationality", name
    for name, power in powers.items():
        endings = ("", "e", "en", "er", "es")
        adjectives = [word + end for word in power.adjectives for end in (endings if word.endswith("sch") else [""])]
        aliases = [form for alias in power.aliases for form in _declined(alias)]
        for phrase in _with_joined((*adjectives, *aliases, power.german, power.english, name)):
            yield phrase, "power" if len("".join(phrase)) > _LONGEST_LETTER else "power_letter", name


@cache
def _productions() -> dict[str, list[str]]:
    return read_productions(Path(__file__).with_name("grammar.txt").read_text("utf-8"))


class Vocabulary:
    """The meaning of each word and phrase, and the grammar's matchers for them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._symbols: dict[frozenset[str], str] = {}
        self.forms = {form: self._meaning(classes.split()) for form, classes in _FORMS.items()}
        self.places = _place_names(board)
        meanings = self._meanings()
        self.words = {phrase[0]: meaning for phrase, meaning in meanings.items() if len(phrase) == 1}
        self.phrases = {phrase: meaning for phrase, meaning in meanings.items() if len(phrase) > 1}
        # The first words of phrases, up to each but their last.
        self.openings = {phrase[:length] for phrase in self.phrases for length in range(1, len(phrase))}
        self.articles = frozenset(word for word in word_set(words.ARTICLES) if (word,) not in self.places)
        self.courtesies = frozenset(word for word in word_set(words.COURTESIES) if (word,) not in self.places)
        # The words that the scanner cannot take as they stand.
        self.special = {opening[0] for opening in self.openings} | self.articles | self.courtesies | {"den"}
        self.longest_word = max(map(len, self.words))
        self.code_lengths = frozenset(map(len, board.provinces))
        length = f"{{{min(self.code_lengths)},{max(self.code_lengths)}}}"
        # An order written without its spaces: AMun, Munxxx, AMunSABer.
        self.glued = re.compile(rf"([af])?([a-z]{length}?)(?:(xxx|h)|([sc])([af])?([a-z]{length}))?")
        names = (*words.NOTATION, *words.ORDINARY, *_BOARD_CLASSES, *(name for each in self._symbols for name in each))
        symbols = {name: "".join(s for classes, s in self._symbols.items() if name in classes) for name in set(names)}
        self.matchers = Matchers(_productions(), symbols)

    def _meaning(self, classes: Iterable[str], value: str = "", power: str = "") -> Meaning:
        key = frozenset(classes)
        return Meaning(self._symbols.setdefault(key, chr(len(self._symbols) + 1)), key, value, power)

    def _meanings(self) -> dict[Phrase, Meaning]:
        classes: dict[Phrase, set[str]] = defaultdict(set)
        for name, listed in (words.NOTATION | words.ORDINARY).items():
            for word in listed.split():
                classes[_phrase(word)].add(name)
        for word in (*COASTS, *(word for word in DIRECTIONS if len(word) > 1)):
            classes[word,].add("coast")
        values, powers = {}, {}
        for phrase, places in self.places.items():
            values[phrase] = place = min(places) if len(places) == 1 else ""
            classes[phrase] |= {
                "province" if place else "ambiguous",
                *(["sea"] if place in self.board.convoy_provinces else []),
            }
        for phrase, name, power in _power_names(self.board):
            classes[phrase] |= {name, "nationality"}
            powers[phrase] = power
        for each in classes.values():
            if each.isdisjoint((*words.NOTATION, "province", "ambiguous")):
                each.add("word")
        return {p: self._meaning(each, values.get(p, ""), powers.get(p, "")) for p, each in classes.items()}

    def provinces_named(self, name: str) -> list[Province]:
        """Return the provinces that a name may mean."""
        return sorted(map(province_of, self.places.get(_phrase(name), ())))


@lru_cache(maxsize=64)
def vocabulary_of(board: Board) -> Vocabulary:
    return Vocabulary(board)
