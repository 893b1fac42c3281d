"""The words of the notation. Each has a role, written as one character, so that a line's roles form its shape.

P  place            K  kind of unit     N  power            L  ambiguous place   Y  season         #  number
H  hold             S  support          C  convoy           V  via convoy        m  moves          t  to
R  retreat (noun)   r  retreat (verb)   X  dissolve         B  build             D  disband        W  both of these
A  alphabetical     Z  centre           G  global           M  before or after the move            0  no, none
I  if               T  then             E  else             O  or                &  and            n  in, of
g  greeting         w  any other word   - : ; , . ( ) +  punctuation
"""

import re
from collections.abc import Container, Iterator
from functools import lru_cache

from spielleiter.core.conditions import ELSE_WORDS, IF_WORDS
from spielleiter.core.support.umlauts import fold
from spielleiter.diplomacy.model.board import ARMY, FLEET, Board

SKIPPED = ""


def words(listed: str) -> frozenset[str]:
    return frozenset(fold(listed).split())


# An underscore joins the words of a phrase.
_KEYWORDS = {
    ("K", ARMY): "a armee army",
    ("K", FLEET): "f flotte fleet",
    ("H", ""): "h x xx xxx xxxx xxxxx hld hold holds hält halt halten steht stands bleibt bleibt_stehen stays "
    "hält_stellung hält_die_stellung beim_halten holding",
    ("S", ""): "s sup supp support supports supportet unterstützt unterstütze unterstützen unterstützung",
    ("C", ""): "c convoy convoys convoyt convoi konvoi konvoit konvoiert konvoiiert geleitet transportiert",
    ("V", ""): "via via_c via_convoy via_konvoi via_convoi per_konvoi per_convoy mit_konvoi im_konvoi by_convoy",
    ("m", ""): "zieht geht fährt move moves",
    ("t", ""): "nach to into ins",
    ("n", ""): "in im von from at",
    ("R", "one"): "r rz rückzug rückzugsfelder retreat",
    ("R", "all"): "rückzüge rückzügen retreats rückzugsbefehle rückzugsangaben rückzugsregel rückzugsreihenfolge",
    ("R", "dislodged"): "falls_vertrieben wenn_vertrieben bei_vertreibung if_dislodged vertriebene_einheiten "
    "dislodged_units",
    ("r", ""): "zurück zurückziehen zurückzieht zurückgezogen",
    ("X", ""): "auflösen auflösung aufgelöst ex otb off_the_board destroy",
    ("B", ""): "b aufbau aufbauten aufbauen aufbaue aufgebaut baue build builds",
    ("D", ""): "d abbau abbauten abbauen abbaue abgebaut disband disbands remove removal removals",
    ("W", ""): "auf_abbau auf_abbauten auf_und_abbau auf_und_abbauten auf_oder_abbauten aufbauten_abbauten "
    "aufbau_abbau builds_disbands adjustments",
    ("A", ""): "alphabet alphabetisch alphabetische alphabetischer alphabetischen alphabetischem alphabetical "
    "alphabetically alphabetic alph abc a_z a_bis_z a_to_z",
    (
        "Z",
        "",
    ): "vz vzs versorgungszentrum versorgungszentren zentrum zentren scs centre centres center centers sc_first "
    "sc_s_first",
    ("G", ""): "global globale globaler globally ludomaniac ludo",
    ("M", "after"): "nach_dem_zug nach_zug nach_den_zügen nach_der_bewegung nach_dem_herbstzug nach_dem_bewegungszug "
    "position_nach_dem_zug neue_position after_the_move after_the_moves after_move after_moving new_position",
    ("M", "before"): "vor_dem_zug vor_zug vor_den_zügen vor_der_bewegung position_vor_dem_zug alte_position "
    "before_the_move before_the_moves before_move before_moving",
    ("0", ""): "kein keine keinen keiner nichts no none nothing",
    ("0", "waive"): "verzicht verzichte verzichten",
    ("0", "waive_one"): "waive waives",
    ("I", ""): " ".join(IF_WORDS),
    ("I", "possible"): "falls_möglich wenn_möglich if_possible",
    ("T", ""): "dann then",
    ("E", ""): " ".join(ELSE_WORDS),
    ("O", ""): "oder or bzw alternativ",
    ("&", ""): "und and sowie",
    ("g", ""): "gruß grüße grüßen danke dank lg vg mfg thanks regards cheers",
    (SKIPPED, ""): "bitte please der die das dem the sich snw set_no_wait ps pps p_s ggf evtl eventuell "
    "falls_nötig wenn_nötig falls_notwendig falls_erforderlich bei_bedarf notfalls if_necessary if_needed "
    "in_dieser_reihenfolge in_this_order den_zug "
    "sofern_nicht_anders_angegeben soweit_nicht_anders_angegeben wenn_nicht_anders_angegeben "
    "falls_nicht_anders_angegeben wo_nicht_anders_angegeben unless_otherwise_stated unless_stated_otherwise "
    "unless_otherwise_specified if_not_stated_otherwise if_not_otherwise_specified",
}
COAST_WORDS = {
    word: coast
    for coast, listed in {
        "NC": "nc nk nordküste northcoast",
        "SC": "sc sk südküste southcoast",
        "EC": "ec ok oc ostküste eastcoast",
        "WC": "wc wk westküste westcoast",
    }.items()
    for word in words(listed)
}
# These name a coast only in brackets, after a slash, or before the word "coast".
COMPASS_WORDS = {
    word: coast
    for coast, listed in {"NC": "n nord north", "SC": "s süd south", "EC": "e o ost east", "WC": "w west"}.items()
    for word in words(listed)
}
SEASON_WORDS = dict.fromkeys(words("f fj frühjahr frühling s spring"), "S") | dict.fromkeys(
    words("h herbst autumn fall"), "F"
)
SEASON_WORDS |= {"w": "W", "winter": "W"}


def _phrase(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(name)))


def _declined(name: str) -> list[str]:
    """A German name as it stands in a sentence: `im Schwarzen Meer`."""
    match = re.fullmatch(r"(\w+e)[sr]? (Meer|See|Meerbusen|Reich)", name)
    return [f"{match[1]}{ending} {match[2]}" for ending in ("", "n", "s", "r")] if match else [name]


def _names(board: Board, power_letters: Container[str]) -> Iterator[tuple[str, tuple[str, str]]]:
    for name, power in board.file.powers.items():
        endings = ("", "e", "en", "er", "es")
        adjectives = [word + end for word in power.adjectives for end in (endings if word.endswith("sch") else [""])]
        aliases = [form for alias in power.aliases for form in _declined(alias)]
        for spelling in (power.english, power.german, *aliases, *adjectives):
            if fold(spelling) not in power_letters or len(fold(spelling)) > 2:
                yield spelling, ("N", name)
    for code, province in board.provinces.items():
        for spelling in (code, province.english, *_declined(province.german), *province.aliases):
            yield spelling, ("P", code)
    yield from ((alias, ("P", place)) for alias, place in board.file.coast_aliases.items())
    yield from ((name, ("L", name)) for name in board.file.ambiguous)


class Vocabulary:
    """The keywords, with the names of one board's powers and provinces."""

    def __init__(self, board: Board) -> None:
        self.board = board
        powers = board.file.powers.items()
        # The letters that stand for a power have other roles too, and are told from those by where they stand.
        self.power_letters = {fold(alias): name for name, power in powers for alias in power.aliases if len(alias) <= 2}
        self.unit_prefixes = self.power_letters | {fold(w): name for name, power in powers for w in power.unit_prefixes}
        # The role and value of each single word, and of each phrase.
        self.meanings: dict[str, tuple[str, str]] = {}
        self.phrases: dict[tuple[str, ...], tuple[str, str]] = {}
        keywords = ((word, meaning) for meaning, listed in _KEYWORDS.items() for word in listed.split())
        for spelling, meaning in (*keywords, *_names(board, self.power_letters)):
            phrase = _phrase(spelling)
            if len(phrase) > 1:
                self.phrases[phrase] = meaning
            if len(phrase) == 1 or meaning[0] in ("P", "N"):
                self.meanings["".join(phrase)] = meaning
        self.phrase_starts = frozenset(phrase[0] for phrase in self.phrases)
        self.longest_phrase = max(map(len, self.phrases))
        self.longest_word = max(map(len, self.meanings))
        self.code_lengths = frozenset(map(len, board.provinces))
        length = f"{{{min(self.code_lengths)},{max(self.code_lengths)}}}"
        # An order written without its spaces: AMun, Munxxx, AMunSABer.
        self.glued = re.compile(rf"([af])?([a-z]{length}?)(?:(xxx|h)|([sc])([af])?([a-z]{length}))?")
        # The end of a line that a mail program broke within an order.
        self.wrapped_end = re.compile(rf"(?:,\s?[AF](?: \w{length})?|\w [SC](?: [AF])?|\w ?[-–>])$")
        # The first two digits of a year, by which it is told from other numbers.
        self.century = f"{board.file.first_year // 100:02}"


@lru_cache(maxsize=64)
def vocabulary_of(board: Board) -> Vocabulary:
    return Vocabulary(board)
