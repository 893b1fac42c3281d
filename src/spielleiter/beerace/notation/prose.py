"""What prose says about orders: whether it resembles one, contests one, or sets those below it apart."""

from spielleiter.beerace.model import messages
from spielleiter.beerace.model.names import Names
from spielleiter.beerace.notation import vocabulary as words
from spielleiter.beerace.notation.grammar import Kind, lone_value
from spielleiter.beerace.notation.instructions import Aside, InvalidInstruction, PossibleOrder
from spielleiter.beerace.notation.sentences import is_inverted
from spielleiter.beerace.notation.tokens import RaceToken, Tokens, keys_of, text_of
from spielleiter.beerace.notation.wrapping import has_branch
from spielleiter.core.postal import Fault
from spielleiter.core.prose.remarks import any_of, effect_of_remark, word_set

# A number beside one of these is no distance.
_BEFORE_OTHER_NUMBER = words.ROUND | word_set("feld field auf platz rennen race abs absatz ¶ § tel alle beide all")
_AFTER_OTHER_NUMBER = (
    words.HONEY
    | set(words.CURRENCIES)
    | word_set(
        "rennen uhr runden rounds mal times tage tagen wochen days weeks stimmen votes of von leute spieler players "
        "schwärme % x"
    )
)
_BEFORE_OTHER_VOTE = word_set(
    "oder doch lieber besser eher mit ein auf zu überall alle alles eigenen anderen rest or rather it to : ->"
)
_LABELS = words.ROUND | word_set("rennen race betreff subject tel telefon phone fax")
_SCOPES = words.ALL | words.REST | words.OTHERS | words.OWN
_SIDES = word_set("für gegen zu for against")
_ANNOUNCING = words.VOTING - {"sage", "say"} | words.ENTERING | {"enthalte", "lehne"}
_CHOOSING = words.CONVERTING | words.HONEY | word_set("möchte nehme want take")
_VALUE_WORDS = frozenset({*words.VOTES, *words.NUMBERS, *words.CURRENCIES})
_ORDER_WORDS = words.VOTING | words.ENTERING | words.FIELDS | words.IF
_LAST = word_set("letzte letzten letzter vorige vorigen voriger vergangene vergangenen last previous")
_NEXT = word_set("nächste nächsten nächster übernächste übernächsten next")
_NOT_THESE = word_set(
    "alt alte alten alter bisher bisherige bisherigen vorher ursprünglich ursprüngliche ursprünglichen vorrunde hatte "
    "wollte hätte wäre beispiel beispielsweise entwurf vorschlag empfehlung nicht keinesfalls keinen niemals statt "
    "old originally previously had example draft suggestion not never"
)
_STANDINGS = word_set("stand zwischenstand position positionen standings positions")
_THESE = words.NEW | word_set("hier sondern richtig korrektur endgültig here final correct")
# With one of these, a word such as `hatte` or `keinen` is not about the orders.
_EXCUSING = word_set("wie as gern gerne nmr zeit late")
_SAYING = word_set(
    "schlägt sagt sagte meint meinte schreibt schrieb geschrieben will möchte rät empfiehlt plant stimmt wünscht hat "
    "suggests says said wrote wants proposes"
)
_BESIDE_OTHER_ROUND = word_set("wie seit nach bis antwort auswertung danke as like after until reply report thanks")
_NO_CONDITION = any_of("(?:als|wie)_sonst it_should_(?:be|read) sollte_(?:heissen|lauten)")
_COURTESY = word_set(
    "rechtzeitig spät schicke sende send geht möglich erlaubt vergesse verpasse time late possible forget deadline"
)


def distances_in(tokens: Tokens, *, before_nouns: bool = False) -> list[int]:
    """Return the numbers that may be meant as a distance."""
    return [
        token.number
        for (before, token, after), following in zip(_with_neighbours(tokens), [*tokens[1:], None], strict=False)
        if not token.swarm and token.number is not None and token.number < 100
        if before not in _BEFORE_OTHER_NUMBER and after not in _AFTER_OTHER_NUMBER
        if before_nouns or not _is_counted(following)
    ]


def _is_counted(token: RaceToken | None) -> bool:
    """Whether a word after a number is a German noun for something else than fields."""
    if token is None or token.swarm or token.key in words.FIELDS | words.VOTING | words.CONDITIONAL:
        return False
    return token.text.istitle()


def has_vote(tokens: Tokens) -> bool:
    """Whether a vote stands where it is one. `ja` and `no` are also words of ordinary sentences."""
    return any(
        token.key in words.VOTES
        and len(token.key) + (not token.is_word) > 1
        and (
            before in _BEFORE_OTHER_VOTE
            or not after[:1].isalnum()
            or after in ("stimmen", "mich", "zu", "bei", "on", "wenn")
        )
        and (index > 0 or after != ",")
        for index, (before, token, after) in enumerate(_with_neighbours(tokens))
    )


def may_hold_value(tokens: Tokens) -> bool:
    """A quick test that most prose fails."""
    return any(token.key in _VALUE_WORDS or (token.key[-1].isdigit() and token.number is not None) for token in tokens)


def _with_neighbours(tokens: Tokens) -> list[tuple[str, RaceToken, str]]:
    keys = ["", *(token.key for token in tokens), ""]
    return list(zip(keys, tokens, keys[2:], strict=False))


def names_player(tokens: Tokens, names: Names) -> bool:
    return bool(names.players.pattern.search(text_of(tokens)))


def possible_order(tokens: Tokens, names: Names) -> PossibleOrder | InvalidInstruction | None:
    """Return the fault of prose that resembles an order."""
    said, has_swarm = keys_of(tokens), any(token.swarm for token in tokens)
    if not has_swarm and not may_hold_value(tokens) and said.isdisjoint(_ORDER_WORDS):
        return None
    if not has_swarm and (unknown := _order_for_unknown_swarm(tokens, names)):
        return unknown
    is_suspect = (has_swarm and _is_on_a_swarm(tokens)) or _is_on_any_swarm(tokens) or _is_part_of_an_order(tokens)
    swarms = tuple(token.swarm for token in tokens if token.swarm)
    return PossibleOrder(messages.NOT_UNDERSTOOD, swarms) if is_suspect else None


def _is_on_a_swarm(tokens: Tokens) -> bool:
    """`Summsi auf Feld 5`, `Stimme für Brummer`, `Starter: Maja`, or a swarm's name alone."""
    said = keys_of(tokens)
    has_number = any(token.number is not None or token.key == "ein" for token in tokens)
    has_value = has_vote(tokens) or distances_in(tokens, before_nouns=True) or ("feld" in said and has_number)
    is_announced = said & _ANNOUNCING or (said & {":", "|"} and tokens[-1].swarm)
    is_condition = tokens[0].key in words.IF and tokens[-1].key == ":"
    is_alone = all(token.swarm or not token.is_word or token.key in ("x", *words.DITTO) for token in tokens)
    is_against = any(token.swarm and before in ("gegen", "against") for before, token, _ in _with_neighbours(tokens))
    return bool(has_value or is_announced or is_condition or is_alone or is_against)


def _is_on_any_swarm(tokens: Tokens) -> bool:
    """`Stimmen: 3x ja`, `Zug: 4`, `Start: beide`, `Ich nehme Kujambel`."""
    said, has_distance = keys_of(tokens), bool(distances_in(tokens, before_nouns=True))
    opens_with_vote = keys_of(tokens[:2]) & words.VOTES.keys() and "," not in said
    is_general = said & _SCOPES and (has_distance or opens_with_vote or (said & words.VOTING and said & _SIDES))
    is_vote = has_vote(tokens) and (len(tokens) <= 2 or said & (_SCOPES | words.VOTING | {"stimmt"}))
    is_move = has_distance and said & (words.FIELDS | {"zug", "zugbefehl", "move"})
    is_entry = tokens[0].key in words.ENTERING and ":" in said and tokens[-1].key != ":"
    is_conversion = said & words.CURRENCIES.keys() and said & _CHOOSING
    return bool(is_general or is_vote or is_move or is_entry or is_conversion)


def is_general_vote(tokens: Tokens) -> bool:
    """`Ja zu allen kurzen Zügen`"""
    return bool(keys_of(tokens) & _SCOPES) and (has_vote(tokens) or tokens[0].key in words.VOTES)


def _is_part_of_an_order(tokens: Tokens) -> bool:
    """A condition or a branch without its order: `wenn Else ja stimmt`, `sonst 2`."""
    if tokens[0].key in words.IF and tokens[-1].key in ("stimmt", "fliegt", "bleibt", "flies", "stays"):
        return True
    if tokens[0].key in words.ELSE and distances_in(tokens, before_nouns=True):
        return True
    return bool(keys_of(tokens) & (words.THEN | words.ELSE)) and has_branch(tokens)


def _order_for_unknown_swarm(tokens: Tokens, names: Names) -> PossibleOrder | InvalidInstruction | None:
    """`Stimme Hummel: ja`, or `Hummel 3`."""
    colon = next((index for index, token in enumerate(tokens) if token.key == ":"), None)
    head = tokens[: colon if colon is not None else 1 + (tokens[0].key in words.VOTING)]
    value = tokens[len(head) :]
    phrase = lone_value(value, names)
    is_conditional = colon is not None and len(value) > 1 and value[1].key in words.IF and has_branch(value)
    if not (is_conditional or (phrase and abs(phrase.distance or 0) < 100)) or keys_of(head) & _LABELS:
        return None
    name = text_of([token for token in head if token.key not in words.FILLERS | words.VOTING | words.MOVING])
    is_announced = bool(keys_of(head) & (words.VOTING | words.MOVING))
    if not name:
        return InvalidInstruction(messages.NOT_UNDERSTOOD) if is_announced else None
    fault = unknown_swarm(name, names)
    if colon is not None and (is_announced or names.swarms.nearest(name)):
        return InvalidInstruction(fault)
    is_number = len(value) == 1 and value[0].key.isdigit() and len(value[0].key) == 1 and name.isalpha()
    return PossibleOrder(fault) if colon is not None or is_number or names.swarms.nearest(name) else None


def unknown_swarm(name: str, names: Names) -> Fault:
    nearest = names.swarms.nearest(name)
    hint = messages.DID_YOU_MEAN.format(name=nearest) if nearest else None
    return messages.fault(messages.UNKNOWN_SWARM.format(name=messages.excerpt(name)), hint)


def is_condition(lead: Tokens, names: Names) -> bool:
    """Whether words before an order make it conditional. `Falls es noch rechtzeitig ist:` does not."""
    said = keys_of(lead)
    if _NO_CONDITION.search(" ".join(token.key for token in lead)) and len(said & words.CONDITIONAL) == 1:
        return False
    is_courtesy = said & _COURTESY or keys_of(_last_clause(lead)) & {"hier", "here"}
    if is_courtesy and not any(token.swarm for token in lead) and not names_player(lead, names):
        return False
    return bool(said & words.CONDITIONAL) or is_inverted(lead) or effect_of_remark(masked(lead)) == "restricts"


def aside_of(lead: Tokens, names: Names) -> Aside | None:
    """Return what sets the orders after these words apart, if anything does."""
    clause = _last_clause(lead)
    said = keys_of(clause)
    if aside := named_round(clause):
        return aside
    if said & _THESE or said & words.GREETINGS or said & _EXCUSING:
        return None
    if lead[-1].key == ":" and said & _STANDINGS:
        return Aside()
    turns = len(clause) < len(lead) and clause[0].key in ("aber", "but", "trotzdem", "daher", "deshalb", "also", "so")
    is_reported = not turns and names_player(lead, names) and keys_of(lead) & _SAYING
    return Aside() if is_reported or said & _NOT_THESE or effect_of_remark(masked(clause)) == "withdraws" else None


def named_round(tokens: Tokens) -> Aside | None:
    said = keys_of(tokens)
    votes, moves = said & words.VOTING, said & (words.MOVING | {"befehl"})
    kind: Kind | None = "vote" if votes and not moves else "move" if moves and not votes else None
    # `wie in Runde 6` names no round for the orders.
    if said & _BESIDE_OTHER_ROUND:
        return None
    for before, token, after in reversed(_with_neighbours(tokens)):
        if token.key in words.ROUND | {"mal", "time", "woche", "week"}:
            if token.key in words.ROUND and after.isascii() and after.isdigit() and len(after) < 10:
                return Aside(int(after), kind)
            if before in _LAST | _NEXT:
                return Aside("last" if before in _LAST else "next", kind)
    return None


def _last_clause(tokens: Tokens) -> Tokens:
    commas = [index for index, token in enumerate(tokens[:-1]) if token.key in (",", ";")]
    return tokens[commas[-1] + 1 :] if commas else tokens


def masked(tokens: Tokens) -> str:
    """Return the text without swarm names, which may be any words."""
    return "".join(" " * token.follows_space + ("X" if token.swarm else token.text) for token in tokens).strip()
