"""Reads a condition. In a test the order of words is free, but each must be known: one more makes it unclear."""

import re
from functools import lru_cache, partial

from msgspec.structs import replace

from spielleiter.core.conditions import IF_WORDS, Condition, Grammar, Unclear, read_condition
from spielleiter.core.prose.remarks import word_set
from spielleiter.diplomacy.model.messages import LOOKS_AHEAD
from spielleiter.diplomacy.model.orders import SELF, ConditionTest, ParsedOrder, Predicate
from spielleiter.diplomacy.notation.grammar.tokens import Token, TokenLine, scan
from spielleiter.diplomacy.notation.grammar.vocabulary import Vocabulary
from spielleiter.diplomacy.notation.moves import read_order

_PREDICATE_WORDS: dict[Predicate, str] = {
    "ordered": "befohlen befiehlt befehle angeordnet ordered orders order",
    "succeeds": "gelingt klappen gelingen gelungen gelang klappt geklappt glückt erfolgreich erfolg durchkommt "
    "durchgeht "
    "succeeds succeed succeeded successful works work",
    "fails": "scheitert scheitern gescheitert misslingt misslungen fehlschlägt bounct fails fail failed bounces "
    "bounced",
    "dislodged": "vertrieben dislodged",
    "retreats": "zurückzieht zurückgezogen zurück rückzug retreats retreat retreated",
    "dissolved": "aufgelöst vernichtet destroyed",
    "empty": "frei leer unbesetzt empty free vacant unoccupied",
    "occupied": "besetzt belegt occupied occupies occupy",
    "owns": "bekomme bekommt bekommen erhalte erhält besitze besitzt besitz gehört gehören erobere erobert behalte "
    "behält behalten erhalten erobern gewinnen besitzen kriege kriegt kriegen hole nehme gewinne gewinnt "
    "get gets got own owns owned keep keeps take takes gain gains belongs",
    "loses": "verliere verliert verlieren verloren lose loses lost",
}
_PREDICATES = {word: predicate for predicate, listed in _PREDICATE_WORDS.items() for word in word_set(listed)}
_AFTER_RETREATS = ("retreats", "dissolved", "owns", "loses", "due")
_ADJUSTING = word_set("baut aufbaut abbaut built disbanded")
# These say "ordered" of a move, and "occupied" of a place, unless another word says more.
_MOVING = word_set("zieht ziehe ziehen gehen zog gezogen geht moves move moved")
_STANDING = word_set("steht stehe stand stehen stands befindet befinde")
_BEING = word_set("ist sind bin sein be bleibt bleiben is are am stays remains")
_FILLERS = word_set(
    "sollte sollten should dass that wird werden wurde worden hat habe haben ein eine einer einem einheit einheiten "
    "zug befehl noch durch mit genau "
    "fällig an unit units was been has have does do will by of gets exactly due there for"
)
_MYSELF = word_set("ich mir mich meine meiner mein my me")
_FIRST_PERSON = word_set("get got own keep take gain lose lost am have do order move occupy")
# These need no subject, while "Bel erobert wird" could be about anybody.
_ABOUT_THE_AUTHOR = word_set("bekomme erhalte besitze erobere behalte gewinne verliere verloren get lose lost")
_NUMBERS = {
    word: number
    for number, listed in enumerate(
        [
            "null zero kein keinem keine keinen no",
            "ein eine einen einem einer one",
            "zwei two",
            "drei three",
            "vier four",
        ]
    )
    for word in word_set(listed)
}
_VERBS = _PREDICATES.keys() | _MOVING | _STANDING | _BEING
_ABOUT_PLACES = ("empty", "occupied", "owns", "loses")
_CONTRACTED_NOT = re.compile(r"n['’]t\b", re.IGNORECASE)


def condition_of(line: TokenLine, at: int, end: int, for_retreats: bool = False) -> Condition[ConditionTest]:
    """Read these tokens as a condition. Retreats see the moves only; builds and disbands see the retreats too."""
    pieces, done, has_verb = [], line.tokens[at].start if at < end else 0, False
    for index in range(at, end):
        token = line.tokens[index]
        respelt = None
        if token.is_a("and", "or") and not token.is_a("province"):
            # `core.conditions` must not split places that share a verb, and knows only the commonest conjunctions.
            shared = index > at and line.match("shared_verb", index - 1, end) and not line.is_a(index - 2, "-", "to")
            if shared and (not has_verb or line.match("test_end", index + 2, end)):
                respelt = "&" if token.is_a("and") else "bzw"
            has_verb = False
        elif token.is_a("(", ")"):
            respelt = " " if line.match("bracketed_power", index - 2 * token.is_a(")"), end) else "()"[token.is_a(")")]
        has_verb |= token.word in _VERBS
        if respelt:
            pieces += [line.text[done : token.start], respelt]
            done = token.end
    text = "".join(pieces) + (line.text[done : line.tokens[end - 1].end] if at < end else "")
    text = " ".join(_CONTRACTED_NOT.sub(" not", text).split()).strip(" ,:")
    return read_condition(text, _grammar(line.vocabulary, for_retreats))


@lru_cache(maxsize=128)
def _grammar(vocabulary: Vocabulary, for_retreats: bool) -> Grammar[ConditionTest]:
    # Written with a capital among small letters, these are provinces.
    codes = [code for code in vocabulary.board.provinces if code in ("UND", "ODER", "NICHT", "AND", "OR", "NOT")]
    names = re.compile(rf"\b(?:{'|'.join([*codes, *map(str.title, codes)])})\b") if codes else None
    read = partial(_read_retreat_test if for_retreats else _read_test, vocabulary)
    return Grammar(read, if_words=(*IF_WORDS, "bei"), names=names)


def _read_test(vocabulary: Vocabulary, text: str) -> ConditionTest | Unclear:
    line = scan(vocabulary, text)
    looks_ahead = line.search("adjust") or any(token.word in _ADJUSTING for token in line.tokens)
    return _number_due(line) or _test(line) or (Unclear(text, LOOKS_AHEAD) if looks_ahead else Unclear(text))


def _read_retreat_test(vocabulary: Vocabulary, text: str) -> ConditionTest | Unclear:
    test = _read_test(vocabulary, text)
    if isinstance(test, ConditionTest):
        return Unclear(text, LOOKS_AHEAD) if test.predicate in _AFTER_RETREATS else test
    looks_ahead = any(_PREDICATES.get(token.word) in _AFTER_RETREATS for token in scan(vocabulary, text).tokens)
    return Unclear(text, LOOKS_AHEAD) if looks_ahead else test


def _number_due(line: TokenLine) -> ConditionTest | None:
    idle = _FILLERS | _MYSELF | _BEING | {"i", "bekomme", "get"}
    kept = [token for token in line.tokens if token.word in _NUMBERS or token.word not in idle]
    if len(kept) != 2 or not kept[1].is_a("build", "disband"):
        return None
    amount = kept[0].word
    number = int(amount) if amount.isdecimal() and len(amount) < 3 else _NUMBERS.get(amount)
    if number is None:
        return None
    return ConditionTest("due", SELF, number=number if kept[1].is_a("build") else -number)


def _test(line: TokenLine) -> ConditionTest | None:
    said = {token.word for token in line.tokens}
    predicates = {_PREDICATES[word] for word in said if word in _PREDICATES}
    if len(predicates) > 1 and "gets" in said:
        predicates.discard("owns")
    powers, rest = _without_powers(line, predicates, said)
    if len(predicates) > 1 or len(powers) > 1 or _runs_past_its_verb(line):
        return None
    predicate = predicates.pop() if predicates else None
    power = powers.pop() if powers else ""
    subject = line.only(
        token
        for token in rest
        if token.is_a("province") or not (token.word in _VERBS or token.word in _FILLERS or token.is_a("no", ","))
    )
    test = None
    if predicate in _ABOUT_PLACES or (predicate is None and not said & _MOVING):
        test = _about_places(subject, predicate, power, said)
    if test is None and predicate not in _ABOUT_PLACES:
        test = _about_a_unit(subject, predicate, power, said)
    return test and replace(test, negated=any(token.is_a("no") for token in rest))


def _runs_past_its_verb(line: TokenLine) -> bool:
    """Return whether a place follows a whole test: in `F Lon - Nth zieht nach Yor`, Yor is no part of it."""
    verbs = [index for index, token in enumerate(line.tokens) if token.word in _PREDICATES or token.word in _MOVING]
    places = [index for index, token in enumerate(line.tokens) if token.is_a("province")]
    return bool(verbs) and len(places) > 2 and places[1] < verbs[-1] < places[-1]


def _without_powers(line: TokenLine, predicates: set[Predicate], said: set[str]) -> tuple[set[str], list[Token]]:
    """Return the powers that a test is about, and its other tokens."""
    powers, rest = set(), []
    helps = line.find("helping_verb", 0)
    places = [token for token in line.tokens if token.is_a("province")]
    for index, token in enumerate(line.tokens):
        following = line.tokens[index + 1].word if index + 1 < line.size else ""
        is_fleet = (
            token.word == "f" and not line.is_a(index + 1, "army", "fleet") and not predicates & {"owns", "loses"}
        )
        # A name like Rome may be a power or a province. It is the power only as the subject.
        is_place = token.is_a("province") and (index > 0 or len(places) == 1 or line.is_a(1, "-", "and", "or", ","))
        if token.word in _MYSELF or (token.word == "i" and said & _FIRST_PERSON):
            powers.add(SELF)
        elif token.word == "a" and (line.match("power_only", index + 1) or following in ("unit", "fleet")):
            continue
        elif token.is_a("power", "power_letter") and index < helps and not is_fleet and not is_place:
            powers.add(token.meaning.power)
        else:
            rest.append(token)
    return powers, rest


def _about_places(subject: TokenLine, predicate: Predicate | None, power: str, said: set[str]) -> ConditionTest | None:
    match = subject.is_all("about_places")
    if not match:
        return None
    if predicate is None and not (match["in"] and said & (_STANDING | _BEING | {"has", "hat", "habe", "have"})):
        return None
    # A bare `F in Bel` is France or a fleet.
    if subject.tokens[0].word == "f" and match["in"] and not power and not said & {"eine", "keine", "a", "an", "no"}:
        return None
    named = subject.tokens[slice(*match.span("places"))]
    kinds = [token.kind for token in subject.tokens if token.kind and token not in named]
    if predicate in ("owns", "loses"):
        power = power or (SELF if said & _ABOUT_THE_AUTHOR else "")
        if kinds or not power:
            return None
    if len(kinds) > 1 or (predicate == "empty" and (kinds or power)):
        return None
    places = tuple(token.meaning.value for token in named if token.is_a("province"))
    any_place = subject.is_a(match.start("joint"), "or")
    return ConditionTest(predicate or "occupied", power, None, "".join(kinds), places, any_place)


def _about_a_unit(subject: TokenLine, predicate: Predicate | None, power: str, said: set[str]) -> ConditionTest | None:
    order = None
    if predicate in ("dislodged", "dissolved", "retreats") and subject.is_all("unit"):
        order = ParsedOrder(0, "hold", *subject.unit(0, subject.size))
    elif predicate in ("dislodged", "dissolved"):
        return None
    elif (found := read_order(subject, 0)) and found[1] == subject.size:
        order = found[0]
    elif subject.is_all("about_target") and (power or predicate or said & _MOVING):
        order = ParsedOrder(0, "move", subject.tokens[0].kind, "", subject.tokens[-1].meaning.value)
    if order is None or (predicate is None and order.verb == "move" and not said & _MOVING):
        return None
    # "dislodged by Russia" names the attacker, not the unit's owner.
    if predicate == "dislodged" and power and said & {"by", "durch", "von"}:
        return None
    return ConditionTest(predicate or "ordered", power, order)
