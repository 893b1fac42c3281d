"""The grammar of one order. Each production is a method of `_Parser`, and its docstring is its rule.

In the rules, `~` stands for any words that add nothing (`vocabulary.FILLERS`) or only say the order's kind, so that
`Summsi: 4` and `Mit Summsi ziehe ich diesmal 4 Felder vor` are the same production.
"""

from typing import Literal

from msgspec import Struct, structs

from spielleiter.beerace.model.names import Names
from spielleiter.beerace.model.rules import Conversion
from spielleiter.beerace.model.state import Vote
from spielleiter.beerace.notation import vocabulary as words
from spielleiter.beerace.notation.tokens import LONGEST_RUN, SWARM, Cursor, Tokens, keys_of, text_of

Kind = Literal["move", "vote", "entry", "conversion"]
# "others" may mean the rest, or the other players' swarms.
Scope = Literal["all", "others", "foreign", "own"]

_LONGEST_NAME = 6
_FILLERS = words.FILLERS | words.VOTING | words.MOVING
_ENTRY_FILLERS = (
    words.FILLERS | words.ENTERING | {"am", "an", "ins", "im", "rennen", "race", "gehen", "geht", "schicke"}
)
_CONVERSION_FILLERS = (
    words.FILLERS | words.CONVERTING | words.HONEY | words.ALL | {"in", "into", "gegen", "um", "nomic", "komplett"}
)
_BEFORE_PARTICLE = words.VOTING | {
    "ich",
    "lehne",
    "gern",
    "gerne",
    "leider",
    "antraege",
    "antraegen",
    "befehlen",
    "zuegen",
}
_FEE_WORDS = frozenset({"frei", "gratis", "kostenlos", "free", "startgeld", "fee", "fuer", "for", *words.CURRENCIES})
_SCOPES: dict[Scope, frozenset[str]] = {
    "own": words.OWN,
    "foreign": words.FOREIGN,
    "others": words.OTHERS,
    "all": words.ALL | words.REST | words.ELSE,
}
_SCOPE_WORDS = frozenset().union(*_SCOPES.values())
_CONVERSION_WORDS = words.CONVERTING | words.HONEY
_SIDES = frozenset({"gegen", "against", "fuer", "for", "zu", "ab"})
_ANCHORS = _SCOPE_WORDS | words.ENTERING | words.CONVERTING | {SWARM, *words.CURRENCIES}


class Phrase(Struct, frozen=True):
    """An order as it is worded, before the words around it are considered."""

    swarms: tuple[str, ...] = ()
    scope: Scope | None = None
    excepted: tuple[str, ...] = ()
    vote: Vote | None = None
    distance: int | None = None
    # The distance that a vote is said to be on.
    about: int | None = None
    # Whether it takes the value of the order before it.
    is_ditto: bool = False
    into: Conversion | None = None
    # Of an entry: the names that are no swarm, and the distances given along with the swarms.
    unknown: tuple[str, ...] = ()
    first_moves: tuple[tuple[str, int], ...] = ()
    # None where only the value could tell, and there is none.
    kind: Kind | None = None

    @property
    def has_value(self) -> bool:
        is_entry = self.kind == "entry" and bool(self.swarms)
        return is_entry or self.is_ditto or (self.vote, self.distance, self.into) != (None, None, None)


class OrderFinder:
    """Looks for orders in one line."""

    def __init__(self, tokens: Tokens, names: Names) -> None:
        self.tokens, self.names = tokens, names
        # With an end mark, and a mark for each swarm.
        self.keys = [*(SWARM if token.swarm else token.key for token in tokens), ""]
        self.words = frozenset(self.keys)
        self._may_hold_order = not _ANCHORS.isdisjoint(self.words)

    def order_at(self, start: int, *, after_vote: bool) -> tuple[Phrase | None, int]:
        """Return the order that begins here, and its end. Without one, return the end of any swarms listed here."""
        if not self._may_hold_order:
            return None, len(self.tokens)
        parser = _Parser(self, start, after_vote)
        phrase = parser.order()
        return phrase, parser.index if phrase else parser.furthest_list


def lone_value(tokens: Tokens, names: Names) -> Phrase | None:
    """Return the vote or distance if the tokens hold nothing else: `mit nein`, `ziehe ich 5 Felder`."""
    parser = _Parser(OrderFinder(tokens, names), 0, after_vote=False)
    parser.fill()
    swarms = parser.swarms()
    parser.fill()
    phrase = parser.value(Phrase(swarms))
    parser.fill()
    return phrase if not any(token.is_word for token in tokens[parser.index :]) else None


class _Parser(Cursor):
    def __init__(self, line: OrderFinder, start: int, after_vote: bool) -> None:
        super().__init__(line.tokens, line.keys, start)
        self._line, self._names, self._after_vote = line, line.names, after_vote
        self.furthest_list = start

    def order(self) -> Phrase | None:
        """order = entry | conversion | for_or_against | subject_first | value_first | head"""
        for production, needed in (
            (self._entry, words.ENTERING),
            (self._conversion, _CONVERSION_WORDS),
            (self._for_or_against, _SIDES),
            (self._subject_first, None),
            (self._value_first, None),
            (self._head, None),
        ):
            if (needed is None or not needed.isdisjoint(self._line.words)) and (phrase := self._attempt(production)):
                return phrase
        return None

    def _subject_first(self) -> Phrase | None:
        """subject_first = [exception] ~ subject [exception] ~ (value | DITTO) [exception]"""
        is_excepting = self._key() in words.EXCEPT - {"but"}
        excepted = self._with_exception(Phrase(scope="all")).excepted if is_excepting else ()
        self.fill()
        if not (subject := self._subject()) or (excepted and not subject.scope):
            return None
        subject, start = self._with_exception(structs.replace(subject, excepted=excepted)), self.index
        self.fill()
        if phrase := self._attempt(lambda: self.value(subject)):
            return self._with_exception(phrase)
        self.index = start
        self._skip(words.LINKS)
        if subject.swarms and self._skip(words.DITTO | words.FIELDS) and self._is_at_break():
            return structs.replace(subject, is_ditto=True) if self._said() & words.DITTO else None
        return None

    def _value_first(self) -> Phrase | None:
        """value_first = ~ value ~ subject [exception], joined by a colon or a preposition"""
        self.fill()
        phrase = self._vote(Phrase()) or self._move(Phrase())
        between = self.index
        self.fill()
        is_joined = keys_of(self._tokens[between : self.index]) & (words.PREPOSITIONS | words.LINKS)
        # `1: Summsi` may be a numbered list.
        is_distance = self._said() & (words.FIELDS | words.PREPOSITIONS | words.MOVING) and is_joined
        if not phrase or not (is_distance or phrase.vote) or not (subject := self._subject(leaves_next_order=True)):
            return None
        if subject.scope and not (phrase.vote and (is_joined or self._is_at_break())):
            return None
        return self._with_exception(structs.replace(phrase, swarms=subject.swarms, scope=subject.scope))

    def _for_or_against(self) -> Phrase | None:
        """for_or_against = ~ ("gegen" | "für") ~ subject [exception] | ~ subject ~ ("zu" | "lehne ich ab")"""
        self._skip(_FILLERS - {"fuer", "for"} | {"bin", "lehne"})
        side = self._take({"gegen", "against", "fuer", "for"})
        self.fill()
        if not (subject := self._subject(leaves_next_order=True)):
            return None
        subject = self._with_exception(subject)
        self._skip(_BEFORE_PARTICLE)
        particle, said = self._take({"zu", "ab"}), self._said()
        is_own_vote = bool(said & words.VOTING and said & {"ich", "i"})
        if self._value_follows() or said & words.MOVING - {"zug", "zuege", "zugbefehl", "move"}:
            return None
        if side in ("gegen", "against") or (particle == "ab" and "lehne" in said):
            return structs.replace(subject, vote="no", kind="vote")
        is_for = (side and (is_own_vote or self._after_vote)) or (particle == "zu" and said & words.VOTING)
        return structs.replace(subject, vote="yes", kind="vote") if is_for and "lehne" not in said else None

    def _head(self) -> Phrase | None:
        """head = ~ swarms (":" | ~ before a condition). What follows is a condition, or cannot be read."""
        self.fill()
        if not (swarms := self.swarms()):
            return None
        has_colon = self._take({":"})
        if not has_colon:
            self.fill()
        if has_colon or self._key() in words.IF:
            said = self._said()
            return Phrase(swarms, kind="vote" if said & words.VOTING else "move" if said & words.MOVING else None)
        return None

    def _entry(self) -> Phrase | None:
        """entry = ~ entered ([","] ["und"] entered)* ~, with a word for entering among the others"""
        self._skip(_ENTRY_FILLERS)
        is_labelled = bool(self._said() & words.ENTERING) and self._key(-1) == ":"
        swarms: list[str] = []
        unknown: list[str] = []
        moves: list[tuple[str, int]] = []
        end = self.index
        while True:
            if swarm := self._swarm():
                swarms.append(swarm)
                moves += [(swarm, distance) for distance in self._entered_with()]
            elif is_labelled and (name := self._attempt(self._unknown_name)):
                unknown.append(name)
            else:
                break
            end = self.index
            self._skip({",", ";"} | words.AND)
            if not is_labelled and self._key(-1) == "," and self._order_follows():
                break
        self.index = end
        self.furthest_list = max(self.furthest_list, end)
        self._skip(_ENTRY_FILLERS - words.LINKS - words.PREPOSITIONS)
        if not self._said() & words.ENTERING or not (swarms or any(map(self._names.swarms.nearest, unknown[:3]))):
            return None
        named, others = tuple(dict.fromkeys(swarms)), tuple(dict.fromkeys(unknown))
        return Phrase(named, unknown=others, first_moves=tuple(moves), kind="entry")

    def _entered_with(self) -> list[int]:
        """entered = SWARM [["("] ["und"] ~ distance [")"] | "(" fee ")"]"""
        start = self.index
        in_brackets = self._take({"("})
        self._take(words.AND)
        self._skip(_FILLERS - {"-", "+"})
        distance = self._distance()
        if distance is not None and distance < 100 and (self._take({")"}) if in_brackets else self._is_at_break()):
            return [distance]
        self.index = start
        if self._take({"("}):
            while self._take(_FEE_WORDS) or self._distance() is not None:
                pass
            self.index = self.index if self._take({")"}) else start
        return []

    def _unknown_name(self) -> str | None:
        """One or two words in a list of entries that are no part of the language."""
        start = self.index
        while self.index - start < 2 and (token := self._peek()) and token.text[0].isupper() and not token.swarm:
            self.index += 1
        name = self._tokens[start : self.index]
        is_listed = self._key() in ("", ",", ";", ".", *words.AND)
        return text_of(name) if name and is_listed and not keys_of(name) & (_FILLERS | words.CONDITIONAL) else None

    def _conversion(self) -> Phrase | None:
        """conversion = ~ [NUMBER jars] ~ CURRENCY ~, with a word for converting or "Honig in" among the others"""
        self._skip(_CONVERSION_FILLERS)
        head = self.index
        currency = self._take(words.CURRENCIES)
        self._skip(_CONVERSION_FILLERS - words.LINKS - words.PREPOSITIONS - words.ALL)
        said = self._said()
        if currency and (said & words.CONVERTING or (said & words.HONEY and said & {"in", "into", "zu", "->", "→"})):
            return Phrase(into=words.CURRENCIES[currency], kind="conversion")
        colon = next((index for index in range(self._start, head) if self._tokens[index].key == ":"), None)
        if colon is None or not keys_of(self._tokens[self._start : colon]) & words.CONVERTING:
            return None
        self.index = colon + 1
        return Phrase(kind="conversion")

    def _subject(self, *, leaves_next_order: bool = False) -> Phrase | None:
        """subject = swarms | (ALL | REST | OTHERS | OWN | "sonst" | ~)+"""
        if swarms := self.swarms(leaves_next_order=leaves_next_order):
            return Phrase(swarms)
        start = end = self.index
        while self._take(_SCOPE_WORDS) and self.index - start < LONGEST_RUN:
            end = self.index
            self._skip(_FILLERS - words.LINKS)
        self.index = end
        said = keys_of(self._tokens[start:end])
        scope = next((scope for scope, listed in _SCOPES.items() if said & listed), None)
        if scope == "all" and keys_of(self._tokens[start : end + 1]) & {"meine", "meinen", "my"}:
            scope = "own"
        return Phrase(scope=scope) if scope else None

    def swarms(self, *, leaves_next_order: bool = False) -> tuple[str, ...]:
        """swarms = SWARM [owner] ([","] ["und"] ["bei"] SWARM [owner])*"""
        found: list[str] = []
        end = self.index
        while True:
            before = self.index
            if found and leaves_next_order and self._order_follows(moves_only=self._key(-1) in words.AND):
                break
            self.index = before
            if not (swarm := self._swarm()):
                break
            found.append(swarm)
            self._owner(swarm)
            end = self.index
            self._skip({","} | words.AND)
            if self.index > end and self._key() == self._key(end - 2 - self.index):
                self._take(words.PREPOSITIONS)
        self.index = end
        self.furthest_list = max(self.furthest_list, end)
        return tuple(dict.fromkeys(found))

    def _owner(self, swarm: str) -> None:
        """owner = "(" PLAYER ")" | ["von" | "|"] PLAYER"""
        start = self.index
        opening = self._take({"(", "von", "|"})
        first = self.index
        if (token := self._peek()) and token.is_word and not token.swarm and token.key not in words.VOTES:
            for end in range(min(len(self._tokens), first + _LONGEST_NAME), first, -1):
                if self._tokens[end - 1].is_word and self._names.players.find(text_of(self._tokens[first:end])):
                    self.index = end
                    if token.number is None and (opening != "(" or self._key() == "," or self._take({")"})):
                        return
        self.index = start

    def _with_exception(self, phrase: Phrase) -> Phrase:
        """exception = [","] ["("] ("außer" | "bis auf") ~ swarms [")"]. `außer Brummer: nein` is an order itself."""
        if not phrase.scope or phrase.excepted:
            return phrase
        start = self.index
        self._skip(_FILLERS - words.LINKS - words.PREPOSITIONS - {"nur", "only"})
        self._skip({",", "-", "("})
        if self._take(words.EXCEPT) or (self._take({"bis"}) and self._take({"auf"})):
            after_word = self.index
            self.fill()
            swarms = self.swarms(leaves_next_order=phrase.has_value)
            is_own = not swarms and phrase.scope == "all" and phrase.vote and self._take(words.OWN)
            if swarms or is_own:
                if phrase.has_value and self._value_after_exception():
                    self.index = after_word
                    return phrase
                self._take({")"})
                return structs.replace(phrase, excepted=swarms, scope="foreign" if is_own else phrase.scope)
        self.index = start
        return phrase

    def _value_after_exception(self) -> bool:
        start = self.index
        self._skip_pointer()
        found = self._value_follows()
        self.index = start
        return found

    def _skip_pointer(self) -> None:
        """pointer = ([","] ["("] ("da" | "dort") | "(" before a vote), as in `bei Brummer, da stimme ich mit nein`"""
        start = self.index
        self._skip({",", "(", "-"})
        is_bracketed = self._key(-1) == "(" and self._key() in words.VOTES
        if not is_bracketed and not self._take({"da", "dort", "hier", "there", "where"}):
            self.index = start

    def value(self, subject: Phrase) -> Phrase | None:
        """value = [pointer] ~ ([["("] distance [")"] ~] vote [[","] ~ move] | move)"""
        self._skip_pointer()
        self.fill()
        start = self.index
        self._take({"(", ","})
        about = self._distance()
        self._take({")"})
        self.fill()
        if self._key(-1) != ":" and self._key() in words.VOTES and self._begins_own_order():
            self.index = start
            return self._move(subject) if about is not None else None
        is_apart = about is None and self.index > start
        if is_apart or not (phrase := self._vote(structs.replace(subject, about=about))):
            self.index = start
            return self._move(subject)
        return self._attempt(lambda: self._move_after_vote(phrase)) or phrase

    def _move_after_vote(self, phrase: Phrase) -> Phrase | None:
        start = self.index
        self._skip({",", ";", "/"} | words.AND)
        self._skip(_FILLERS - words.VOTING)
        is_announced = keys_of(self._tokens[start : self.index]) & (words.MOVING | words.NEW | {"|"})
        is_plain = phrase.about is None and not self._said() & words.VOTING
        distance = self._distance() if phrase.swarms and (is_announced or is_plain) else None
        self._skip(words.MOVING)
        return structs.replace(phrase, distance=distance) if distance is not None and self._is_at_break() else None

    def _vote(self, subject: Phrase) -> Phrase | None:
        """vote = VOTE ["ich"] ["mich"] ["stimmen"]"""
        if self._key() not in words.VOTES or (self._said() & words.MOVING_VERBS and subject.about is None):
            return None
        vote = words.VOTES[self._take(words.VOTES)]
        self._skip({"ich", "mich", "stimmen", "bitte", "please", "danke", "thanks", "natuerlich"})
        return structs.replace(subject, vote=vote, kind="vote")

    def _move(self, subject: Phrase) -> Phrase | None:
        """move = distance ["vor" | "ziehen" | ...]"""
        token = self._peek()
        if self._said() & words.VOTING or (distance := self._distance()) is None:
            return None
        # `alle drei` counts swarms.
        if subject.scope and token and token.key.isalpha() and self._key(-1) not in words.FIELDS:
            return None
        if subject.scope and not self._said() & (_SCOPE_WORDS - words.ELSE):
            return None
        self._skip(words.MOVING - {"zug", "zuege", "move"} | {"nach", "bitte", "please", "lassen", "each"})
        return structs.replace(subject, distance=distance, kind="move")

    def _distance(self) -> int | None:
        """distance = NUMBER [FIELDS] | "ein" FIELDS"""
        if self._key(-1) in ("ein", "einen") and self._take(words.FIELDS):
            return 1
        if not (token := self._peek()) or token.number is None:
            return None
        self.index += 1
        self._take(words.FIELDS)
        return token.number

    # Looking ahead
    def _value_follows(self) -> bool:
        start = self.index
        self._skip(_FILLERS - {"|"})
        self._take({"("})
        found = self._distance() is not None or (self._key() in words.VOTES and not self._begins_own_order())
        self.index = start
        return found

    def _begins_own_order(self) -> bool:
        """Whether the vote here belongs to swarms that follow it, as in `Nein: Brummer` and `nein zu Brummer`."""
        following, after = self._key(1), self._peek(2)
        if following == ":":
            return after is None or after.swarm is not None
        return following in ("zu", "to") and after is not None and after.swarm is not None

    def _order_follows(self, *, moves_only: bool = False) -> bool:
        """Whether the swarm here has a value of its own, and so ends the list before it."""
        start = self.index
        found = False
        if self._swarm():
            has_colon = self._key() == ":"
            found = has_colon or self._value_follows()
            self.fill()
            found = found and not (moves_only and self._key() in words.VOTES)
        self.index = start
        return found

    def _is_at_break(self) -> bool:
        token = self._peek()
        return token is None or not token.is_word or token.swarm is not None or token.key in words.AND

    def fill(self) -> None:
        """Pass over `~`, which may also hold `in dieser Runde`."""
        self._skip(_FILLERS)
        start = self.index
        self._take({"in"})
        if self._take({"diese", "dieser", "dieses", "this"}) and self._take(words.ROUND | {"mal", "time"}):
            self._skip(_FILLERS)
        else:
            self.index = start
