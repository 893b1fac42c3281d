"""The tests in conditions. Word order is free, but every word must be known: one more makes the test unclear."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from spielleiter.core.conditions import Unclear
from spielleiter.diplomacy.model.messages import LOOKS_AHEAD
from spielleiter.diplomacy.model.orders import SELF, ConditionTest, ParsedOrder, Predicate
from spielleiter.diplomacy.notation.context import Token
from spielleiter.diplomacy.notation.moves import ORDER, as_order
from spielleiter.diplomacy.notation.tokens import TokenLine, power_named, scan
from spielleiter.diplomacy.notation.vocabulary import Vocabulary, words

_PREDICATE_WORDS: dict[Predicate, str] = {
    "ordered": "befohlen befiehlt befehle angeordnet ordered orders order",
    "succeeds": "gelingt gelingen gelungen gelang klappt geklappt glückt erfolgreich erfolg durchkommt durchgeht "
    "succeeds succeed succeeded successful works work",
    "fails": "scheitert gescheitert misslingt misslungen fehlschlägt bounct fails fail failed bounces bounced",
    "dislodged": "vertrieben dislodged",
    "retreats": "zurückzieht zurückgezogen zurück rückzug retreats retreat retreated",
    "dissolved": "aufgelöst vernichtet destroyed",
    "empty": "frei leer unbesetzt empty free vacant unoccupied",
    "occupied": "besetzt belegt occupied occupies occupy",
    "owns": "bekomme bekommt bekommen erhalte erhält besitze besitzt besitz gehört gehören erobere erobert behalte "
    "behält gewinne gewinnt get gets got own owns owned keep keeps take takes gain gains belongs",
    "loses": "verliere verliert verloren lose loses lost",
}
_PREDICATES = {word: predicate for predicate, listed in _PREDICATE_WORDS.items() for word in words(listed)}
_AFTER_RETREATS = ("retreats", "dissolved", "owns", "loses", "due")
_ADJUSTING = words("baut aufbaut abbaut built disbanded")
# These say "ordered" of a move, and "occupied" of a place, unless another word says more.
_MOVING = words("zieht ziehe zog gezogen geht moves move moved")
_STANDING = words("steht stehe stand stehen stands befindet befinde")
_BEING = words("ist sind bin bleibt bleiben is are am stays remains")
_FILLERS = words(
    "wird werden wurde worden hat habe haben ein eine einer einem einheit einheiten zug befehl noch durch mit genau "
    "fällig an unit units was been has have does do will by of gets exactly due there for"
)
_MYSELF = words("ich mir mich meine meiner mein my me")
_FIRST_PERSON = words("get got own keep take gain lose lost am have do order move occupy")
# These need no subject, while "Bel erobert wird" could be about anybody.
_ABOUT_THE_AUTHOR = words("bekomme erhalte besitze erobere behalte gewinne verliere verloren get lose lost")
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
    for word in words(listed)
}
# Several places that share one verb, whose `und` or `oder` does not join two tests.
_PLACE_LISTS = (
    r"(?<=\bich )(?:\w{3,20}, ){0,4}\w{3,20} (?:und|oder) \w{3,20}"
    r"(?= (?:bekomme|erhalte|besitze|behalte|erobere|gewinne|verliere)\b)"
    r"|\b\w{3,20} (?:und|oder|and|or) \w{3,20}(?= (?:frei|leer|besetzt) sind\b| are\b)"
    r"|^\w{3,20} (?:oder|or) \w{3,20}(?= (?:frei|leer|besetzt) ist\b| is (?:empty|occupied)\b)"
    r"|(?<=\bin )\w{3,20} (?:und|oder) \w{3,20}(?= (?:steht|stehe)\b)"
    r"|(?<=\bis in )\w{3,20} (?:and|or) \w{3,20}(?= then\b|[,:]|$)"
    r"|(?:(?<=\bget )|(?<=\bown )|(?<=\blose ))\w{3,20} (?:and|or) \w{3,20}(?= then\b|[,:]|$)"
)


def place_lists(vocabulary: Vocabulary) -> re.Pattern[str]:
    """The pattern above, widened for a board that has shorter codes."""
    return re.compile(_PLACE_LISTS.replace("{3,", f"{{{min(3, *vocabulary.code_lengths)},"), re.IGNORECASE)


def read_test(vocabulary: Vocabulary, text: str) -> ConditionTest | Unclear:
    """A test for builds and disbands, which see the moves and the retreats."""
    line = scan(vocabulary, text)
    looks_ahead = "B" in line.shape or "D" in line.shape or bool(line.words() & _ADJUSTING)
    return _number_due(line) or _test(line) or (Unclear(text, LOOKS_AHEAD) if looks_ahead else Unclear(text))


def read_retreat_test(vocabulary: Vocabulary, text: str) -> ConditionTest | Unclear:
    """A test for retreats, which see the moves only."""
    test = read_test(vocabulary, text)
    named = (
        [test.predicate] if isinstance(test, ConditionTest) else map(_PREDICATES.get, scan(vocabulary, text).words())
    )
    return Unclear(text, LOOKS_AHEAD) if any(each in _AFTER_RETREATS for each in named) else test


def _number_due(line: TokenLine) -> ConditionTest | None:
    kept = [
        token
        for token in line.tokens
        if token.word in _NUMBERS or token.word not in _FILLERS | _MYSELF | _BEING | {"i", "bekomme", "get"}
    ]
    if len(kept) != 2 or kept[1].role not in "BD" or len(kept[1].word) == 1:
        return None
    number = int(kept[0].word) if kept[0].role == "#" and len(kept[0].word) < 3 else _NUMBERS.get(kept[0].word)
    return None if number is None else ConditionTest("due", SELF, number=number if kept[1].role == "B" else -number)


def _test(line: TokenLine) -> ConditionTest | None:
    said = line.words()
    predicates = {_PREDICATES[word] for word in said if word in _PREDICATES}
    if len(predicates) > 1 and "gets" in said:
        predicates.discard("owns")
    powers, rest = _without_powers(line, predicates)
    negated = any(token.role == "0" for token in rest)
    fillers = _PREDICATES.keys() | _MOVING | _STANDING | _BEING | _FILLERS
    rest = [token for token in rest if token.word not in fillers and token.role not in "0,"]
    if len(predicates) > 1 or len(powers) > 1:
        return None
    predicate = predicates.pop() if predicates else None
    power = powers.pop() if powers else ""
    if _runs_past_its_verb(line):
        return None
    core = TokenLine(line.vocabulary, line.text, rest, "".join(token.role for token in rest))
    if predicate in ("empty", "occupied", "owns", "loses") or (predicate is None and not said & _MOVING):
        test = _about_places(core, predicate, power, said)
    else:
        test = None
    if test is None and predicate not in ("empty", "occupied", "owns", "loses"):
        test = _about_a_unit(core, predicate, power, said)
    return test and replace(test, negated=negated)


def _runs_past_its_verb(line: TokenLine) -> bool:
    """In `F Lon - Nth zieht nach Yor`, Yor is no part of the test."""
    verbs = [index for index, token in enumerate(line.tokens) if token.word in _PREDICATES or token.word in _MOVING]
    return bool(verbs) and line.shape.count("P", 0, verbs[-1]) > 1 and "P" in line.shape[verbs[-1] :]


def _without_powers(line: TokenLine, predicates: set[Predicate]) -> tuple[set[str], list[Token]]:
    """The powers that a test is about, and its other tokens."""
    powers, rest = set(), []
    for index, token in enumerate(line.tokens):
        following = line.shape[index + 1 : index + 2]
        if token.word in _MYSELF or (token.word == "i" and line.words() & _FIRST_PERSON):
            powers.add(SELF)
        elif token.word == "a" and (following == "N" or line.words(index + 1, index + 2) & {"unit", "fleet"}):
            continue
        elif token.role == "N" and "S" in line.shape[:index].replace("C", "S"):
            rest.append(token)
        elif (power := power_named(line.vocabulary, token)) and (
            token.word != "f" or following == "K" or predicates & {"owns", "loses"}
        ):
            powers.add(power)
        else:
            rest.append(token)
    return powers, rest


def _about_places(core: TokenLine, predicate: Predicate | None, power: str, said: set[str]) -> ConditionTest | None:
    match = re.fullmatch(r"(K?)(n?)P(?:P*([&O])P)?n?K?t?", core.shape)
    if not match:
        return None
    if predicate is None and not (match[2] and said & (_STANDING | _BEING | {"has", "hat", "habe", "have"})):
        return None
    # A bare `F in Bel` is France or a fleet.
    if core.tokens[0].word == "f" and match[2] and not power and not said & {"eine", "keine", "a", "an", "no"}:
        return None
    kinds = [token.value for token in core.tokens if token.role == "K"]
    if predicate in ("owns", "loses"):
        power = power or (SELF if said & _ABOUT_THE_AUTHOR else "")
        if kinds or not power:
            return None
    if len(kinds) > 1 or (predicate == "empty" and (kinds or power)):
        return None
    places = tuple(token.value for token in core.tokens if token.role == "P")
    return ConditionTest(predicate or "occupied", power, None, "".join(kinds), places, any_place=match[3] == "O")


def _about_a_unit(core: TokenLine, predicate: Predicate | None, power: str, said: set[str]) -> ConditionTest | None:
    tokens = core.tokens
    order = None
    if predicate in ("dislodged", "dissolved", "retreats") and re.fullmatch("K?n?P", core.shape):
        order = ParsedOrder(0, "hold", _kind(tokens), tokens[-1].value)
    elif predicate in ("dislodged", "dissolved"):
        return None
    elif match := ORDER.fullmatch(re.sub(r"(?<=P)n(?=P)", "t", core.shape)):
        order = as_order(core, match)
    elif re.fullmatch("K?[tn]P", core.shape) and (power or predicate or said & _MOVING):
        order = ParsedOrder(0, "move", _kind(tokens), "", tokens[-1].value)
    if order is None or (predicate is None and order.verb == "move" and not said & _MOVING):
        return None
    # "dislodged by Russia" names the attacker, not the unit's owner.
    if predicate == "dislodged" and power and said & {"by", "durch", "von"}:
        return None
    return ConditionTest(predicate or "ordered", power, order)


def _kind(tokens: Sequence[Token]) -> str:
    return tokens[0].value if tokens[0].role == "K" else ""
