"""What players read in reports, order checks, titles and file names. The reasons for outcomes are in `causes`."""

from spielleiter.core.text import Text

# No German sentence declines a power's name, since `die Türkei` alone would need an article.
REPORT_TITLE = Text("Results of {phase}", "Auswertung {phase}")
NEXT = Text("Next: {phase}.", "Weiter geht es mit {phase}.")
VICTORY = Text("{power} wins with {count} centres.", "Sieg mit {count} Zentren: {power}.")
TIME_IS_UP = Text(
    "The game is over. Most centres ({count}): {powers}.",
    "Die Partie ist zu Ende. Die meisten Zentren ({count}): {powers}.",
)
ELIMINATED = Text("{power} is eliminated.", "Ausgeschieden: {power}.")
CENTRES_BY_YEAR = Text("Centres by year", "Zentren nach Jahren")
YEAR = Text("Year", "Jahr")
ONE_CENTRE = Text("1 centre", "1 Zentrum")
SOME_CENTRES = Text("{count} centres", "{count} Zentren")
GAINED = Text("Gained", "Gewonnen")
LOST = Text("Lost", "Verloren")
UNITS = Text("Units", "Einheiten")
CENTRES = Text("Centres", "Zentren")
MAY_RETREAT = Text("{unit} may retreat to", "Rückzugsfelder für {unit}")
BUILDS_DUE = Text("Builds due", "Fällige Aufbauten")
DISBANDS_DUE = Text("Disbands due", "Fällige Abbauten")
RETREAT = Text("Retreat", "Rückzug")
BUILD = Text("Build", "Aufbau")
DISBAND = Text("Disband", "Abbau")
INVALID_HOLDS = Text("invalid, holds: {reason}", "ungültig, hält: {reason}")

HEADING = Text("heading", "Überschrift")
WAIT = Text("no snw", "kein snw")
NO_RETREAT = Text("{unit} has no retreat", "{unit} hat keinen Rückzug")
HOLDS = Text("{unit} holds", "{unit} hält")
NO_WAIT = Text("set no wait", "set no wait")
GENERAL_RETREATS = Text("Retreats of units without a list: {entries}", "Rückzüge ohne eigene Liste: {entries}")
LISTED = Text("{label}: {entries}", "{label}: {entries}")
IF = Text("if “{wording}” then {entries}", "wenn „{wording}“ dann {entries}")
ELSE = Text("else {rest}", "sonst {rest}")
NOTHING = Text("nothing", "nichts")
AFTER_MOVES = Text("{unit} (after the move)", "{unit} (nach dem Zug)")
INSTRUCTIONS = {
    "dissolve": Text("disband", "auflösen"),
    "alphabetical": Text("alphabetical", "alphabetisch"),
    "centres_first": Text("alphabetical, centres first", "alphabetisch, VZ zuerst"),
    "waive_one": Text("waive one", "Verzicht auf einen"),
    "waive_rest": Text("no (further) build", "kein (weiterer) Aufbau"),
    "nothing": Text("none", "keiner"),
}

UNIT_HOLDS = Text("{unit} holds: {reason}", "{unit} hält: {reason}")
IGNORED = Text("ignored: {reason}", "nicht gewertet: {reason}")
ENTRY_SKIPPED = Text("{label}, entry skipped: {reason}", "{label}, Eintrag übergangen: {reason}")
UNCLEAR = Text("The condition “{text}” is unclear: {reason}.", "Die Bedingung „{text}“ ist unklar: {reason}.")
NEVER_TRUE = Text(
    "A condition asks about a unit that is not there: {reason}",
    "Eine Bedingung fragt nach einer fehlenden Einheit: {reason}",
)
NO_CENTRE = Text(
    "A condition asks who owns {place}, but that is no supply centre.",
    "Eine Bedingung fragt nach dem Besitz von {place}, aber das ist kein Versorgungszentrum.",
)
QUOTED = Text("ignored: quoted text does not count", "nicht gewertet: zitierter Text zählt nicht")
GENERALS_DIFFER = Text(
    "ignored: the general retreat instructions contradict each other",
    "nicht gewertet: die allgemeinen Rückzugsangaben widersprechen einander",
)
DID_YOU_MEAN = Text("Did you mean {names}?", "Ist {names} gemeint?")
OR = Text(" or ", " oder ")
MISSING_ORDER = Text("{unit} has no order.", "{unit} hat keinen Befehl.")
MISSING_RETREAT = Text(
    "{unit} could be dislodged, and has no retreat.", "{unit} könnte vertrieben werden und hat keinen Rückzug."
)
MISSING_BUILDS = Text(
    "Builds may be due, but none is given.", "Aufbauten könnten fällig werden, aber es ist keiner angegeben."
)
MISSING_DISBANDS = Text(
    "Disbands may be due, but none is given.", "Abbauten könnten fällig werden, aber es ist keiner angegeben."
)
TOO_LONG = Text(
    "The text is longer than {limit} characters, and was not read.",
    "Der Text ist länger als {limit} Zeichen und wurde nicht gelesen.",
)
MISSING_HEADING = Text(
    "Please put your power's name above the orders.", "Bitte den Namen der Großmacht über die Befehle setzen."
)
OTHER_SEASON = Text(
    "ignored: it stands under the heading of another season", "nicht gewertet: steht unter einer anderen Phase"
)
IN_SIGNATURE = Text("ignored: it stands in the signature", "nicht gewertet: steht in der Signatur")
DISCLAIMED = Text(
    "The text says that it is no submission, so nothing in it counts.",
    "Der Text sagt, er sei keine Zugabgabe; daher zählt nichts davon.",
)
NOT_NO_WAIT = Text(
    "snw counts only as a statement of its own, and is not set", "snw zählt nur als eigene Angabe und ist nicht gesetzt"
)

# Why two readings of a line remain. Each completes DOUBT.
DOUBT = Text("“{line}”: {why}.", "„{line}“: {why}.")
MAY_BE_AN_ORDER = Text("it is unclear whether this is meant as an order", "unklar, ob das als Befehl gemeint ist")
MAY_NOT_BE_GIVEN = Text(
    "it is unclear whether the orders are given or only mentioned",
    "unklar, ob die Befehle gegeben oder nur erwähnt werden",
)
MAY_CHANGE_ORDERS = Text(
    "it is unclear which orders this restricts or changes", "unklar, welche Befehle das einschränkt oder ändert"
)
MAY_REPLACE = Text(
    "it is unclear whether this replaces the unit's other order",
    "unklar, ob das den anderen Befehl der Einheit ersetzt",
)
MAY_BE_A_RETREAT = Text("this may be a move or a retreat", "das kann ein Zug oder ein Rückzug sein")
MAY_BE_WRAPPED = Text("this may belong to the line above", "das kann zur Zeile darüber gehören")
FOR_OTHER_SEASON = Text(
    "the orders stand under the heading of another season", "die Befehle stehen unter einer anderen Phase"
)
UNKNOWN_WORDS = Text(
    "some of these words are unknown, and may matter", "unbekannte Wörter darin könnten den Sinn ändern"
)

LOOKS_AHEAD = Text("it looks at its own or a later phase", "sie bezieht sich auf die eigene oder eine spätere Phase")
NO_ORDERS = Text("{power}: no orders", "{power}: keine Befehle")
DEFAULT_RETREATS = Text("Retreats alphabetical, centres first", "Rückzüge alphabetisch, VZ zuerst")
QUESTION = Text(
    "Is this condition of {power} for {what} true: “{wording}”?",
    "{power}: Trifft die Bedingung „{wording}“ für {what} zu?",
)
QUESTION_TOPICS = {
    "retreat": Text("a retreat", "einen Rückzug"),
    "winter": Text("builds or disbands", "Auf- oder Abbauten"),
}

SPRING = Text("Spring {year}", "Frühjahr {year}")
AUTUMN = Text("Autumn {year}", "Herbst {year}")
STAGE_TITLES = {
    "movement": Text.same("{season}"),
    "retreat": Text("{season}, retreats", "{season}, Rückzüge"),
    "winter": Text.same("Winter {year}"),
    "completed": Text("End of the game", "Partieende"),
}
MOVES_TITLE = Text("{phase}: the moves", "{phase}: die Züge")
POSITION_TITLE = Text("Position for {phase}", "Stellung für {phase}")
FINAL_TITLE = Text("Final position", "Endstellung")

# Parts of file names.
SPRING_FILE = Text("1-Spring", "1-Fruehjahr")
AUTUMN_FILE = Text("2-Autumn", "2-Herbst")
RETREATS_FILE = Text("-retreats", "-Rueckzuege")
END_FILE = Text("end", "Ende")
POSITION_FILE = Text("position", "Stellung")
MOVES_FILE = Text("moves", "Zuege")
REPORT_FILE = Text("report", "Auswertung")

# Labels in a position file.
RULES = Text("Rules", "Regeln")
DISLODGED = Text("Dislodged", "Vertrieben")
YEARS = Text("Years", "Jahre")
