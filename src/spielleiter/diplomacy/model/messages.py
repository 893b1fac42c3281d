"""What reports and the checker say. The reasons for outcomes are in `causes`."""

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

CONTINUES = Text("goes on with line {line}", "setzt Zeile {line} fort")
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
    "The text names another season; these orders are read for {phase}.",
    "Der Text nennt eine andere Phase; die Befehle werden für {phase} gelesen.",
)
