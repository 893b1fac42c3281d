"""What players read around the map, and the wordings that the map writes into their orders."""

from spielleiter.core.text import Text

UNITS = {"A": Text("Army {place}", "Armee {place}"), "F": Text("Fleet {place}", "Flotte {place}")}
COASTS = {
    "NC": Text("{name} (north coast)", "{name} (Nordküste)"),
    "SC": Text("{name} (south coast)", "{name} (Südküste)"),
    "EC": Text("{name} (east coast)", "{name} (Ostküste)"),
    "WC": Text("{name} (west coast)", "{name} (Westküste)"),
}
HOLDS = Text("{unit} holds.", "{unit} hält.")
MOVES = Text("{unit} moves to {target}.", "{unit} zieht nach {target}.")
MOVES_BY_CONVOY = Text("{unit} goes to {target} by convoy.", "{unit} fährt per Konvoi nach {target}.")
SUPPORTS_HOLD = Text("{unit} supports {other} in holding.", "{unit} unterstützt {other} beim Halten.")
SUPPORTS_MOVE = Text("{unit} supports {other} into {target}.", "{unit} unterstützt {other} nach {target}.")
CONVOYS = Text("{unit} convoys {other} to {target}.", "{unit} transportiert {other} nach {target}.")
HOLDS_AS_TYPED = Text("As this is typed, {unit} holds.", "So getippt hält {unit}.")

RETREATS_OF = Text("Retreat: {unit}", "Rückzug: {unit}")
OTHER_RETREATS = Text("Retreats of units without a list", "Rückzüge ohne eigene Liste")
BUILDS = Text("Builds", "Aufbauten")
DISBANDS = Text("Disbands", "Abbauten")
DUE = Text("{title} ({count} due)", "{title} ({count} fällig)")
LIST_HELP = {
    "retreat": Text(
        "Tap where it shall retreat. The first possible entry counts.",
        "Tippe an, wohin der Rückzug gehen soll. Der erste mögliche Eintrag zählt.",
    ),
    "general": Text("Choose one rule.", "Wähle eine Regel."),
    "build": Text(
        "Tap centres, the most important first. Impossible and surplus entries are skipped.",
        "Tippe Zentren an, das wichtigste zuerst. Unmögliche und überzählige Einträge entfallen.",
    ),
    "disband": Text(
        "Tap units, the one to go first at the start. Surplus entries are skipped.",
        "Tippe Einheiten an, die entbehrlichste zuerst. Überzählige Einträge entfallen.",
    ),
}
CANNOT_REWRITE = Text(
    "the map cannot make this change without touching other words of yours; please make it in the text",
    "die Karte kann das nicht ändern, ohne andere Worte von dir anzutasten; bitte ändere es im Text",
)

# Notation, which the reader must understand.
RETREATS = Text("Retreats", "Rückzüge")
IF = Text("if {condition} then {entries}", "wenn {condition} dann {entries}")
ELSE = Text("else {rest}", "sonst {rest}")
TIMING = {
    True: Text("{unit} (after the move)", "{unit} (nach dem Zug)"),
    False: Text("{unit} (before the move)", "{unit} (vor dem Zug)"),
}
INSTRUCTIONS = {
    "dissolve": Text("disband", "auflösen"),
    "alphabetical": Text("alphabetical", "alphabetisch"),
    "centres_first": Text("alphabetical, centres first", "alphabetisch, VZ zuerst"),
    "waive_one": Text.same("waive"),
    "waive_rest": Text("no builds", "kein Aufbau"),
    "nothing": Text("no disbands", "kein Abbau"),
}
# The tests of conditions, each with its negation. A placeholder's name tells the script what to ask for.
MOVE_TESTS = [
    (Text("{move} succeeds", "{move} gelingt"), Text("{move} does not succeed", "{move} nicht gelingt")),
    (Text("{move} fails", "{move} scheitert"), Text("{move} does not fail", "{move} nicht scheitert")),
    (Text("{move} is ordered", "{move} befohlen wird"), Text("{move} is not ordered", "{move} nicht befohlen wird")),
    (
        Text("{unit} is dislodged", "{unit} vertrieben wird"),
        Text("{unit} is not dislodged", "{unit} nicht vertrieben wird"),
    ),
]
PLACE_TESTS = [
    (Text("{province} is empty", "{province} frei ist"), Text("{province} is not empty", "{province} nicht frei ist")),
    (
        Text("{province} is occupied", "{province} besetzt ist"),
        Text("{province} is not occupied", "{province} nicht besetzt ist"),
    ),
    (
        Text("{power} is in {province}", "{power} in {province} steht"),
        Text("{power} is not in {province}", "{power} nicht in {province} steht"),
    ),
]
CENTRE_TESTS = [
    (Text("I get {centre}", "ich {centre} bekomme"), Text("I do not get {centre}", "ich {centre} nicht bekomme")),
    (Text("I lose {centre}", "ich {centre} verliere"), Text("I do not lose {centre}", "ich {centre} nicht verliere")),
    (
        Text("{power} owns {centre}", "{power} {centre} besitzt"),
        Text("{power} does not own {centre}", "{power} {centre} nicht besitzt"),
    ),
]
DUE_TEST = (Text("{due} due", "{due} fällig"), Text("not {due} due", "nicht {due} fällig"))
AMOUNTS = {
    "build": (Text("1 build", "1 Aufbau"), Text("{count} builds", "{count} Aufbauten")),
    "disband": (Text("1 disband", "1 Abbau"), Text("{count} disbands", "{count} Abbauten")),
}

# For the script.
WORDS = {
    "map": Text(
        "Map. Arrow keys move it, plus and minus zoom.", "Karte. Pfeiltasten verschieben, Plus und Minus zoomen."
    ),
    "zoomIn": Text("Zoom in", "Vergrößern"),
    "zoomOut": Text("Zoom out", "Verkleinern"),
    "whole": Text("Whole map, or own units", "Ganze Karte oder eigene Einheiten"),
    "start": Text("Tap a unit, then its target.", "Tippe eine Einheit an, dann ihr Ziel."),
    "startLists": Text("Choose a list.", "Wähle eine Liste."),
    "nothing": Text("There is nothing to order.", "Es gibt nichts zu befehlen."),
    "whereTo": Text("{unit}: where to?", "{unit}: wohin?"),
    "which": Text("Which one?", "Was genau?"),
    "hold": Text("Hold", "Halten"),
    "support": Text("Support", "Unterstützen"),
    "convoy": Text("Convoy", "Konvoi"),
    "via": Text("By convoy", "Per Konvoi"),
    "retreat": Text("Retreat", "Rückzug"),
    "supportWhom": Text("{unit} supports which unit?", "{unit} unterstützt welche Einheit?"),
    "convoyWhom": Text("{unit} convoys which army?", "{unit} transportiert welche Armee?"),
    "otherWhereTo": Text("{other}: where to?", "{other}: wohin?"),
    "inHolding": Text("It holds", "Sie hält"),
    "noOrder": Text("no order", "kein Befehl"),
    "cancel": Text("Cancel", "Abbrechen"),
    "done": Text("Done", "Fertig"),
    "undo": Text("Undo", "Rückgängig"),
    "missing": Text("Still missing", "Es fehlt noch"),
    "empty": Text("empty", "leer"),
    "clear": Text("Clear", "Leeren"),
    "remove": Text("Remove {entry}", "{entry} entfernen"),
    "earlier": Text("Move {entry} forward", "{entry} nach vorn"),
    "typedOnly": Text(
        "The map does not know all that is typed in this list. Change it in the text.",
        "Die Karte kennt nicht alles, was in dieser Liste steht. Ändere sie im Text.",
    ),
    "condition": Text("Add a condition", "Bedingung hinzufügen"),
    "always": Text("always", "immer"),
    "if": Text("if", "wenn"),
    "else": Text("else", "sonst"),
    "and": Text("and", "und"),
    "or": Text("or", "oder"),
    "not": Text("not", "nicht"),
    "whichTest": Text("Under which condition?", "Unter welcher Bedingung?"),
    "ask_move": Text("Which unit moves?", "Welche Einheit zieht?"),
    "ask_unit": Text("Which unit?", "Welche Einheit?"),
    "ask_province": Text("Which province?", "Welche Provinz?"),
    "ask_centre": Text("Which centre?", "Welches Zentrum?"),
    "ask_power": Text("Which power?", "Welche Großmacht?"),
    "ask_due": Text("How many?", "Wie viele?"),
    "a_move": Text("a move", "ein Zug"),
    "a_unit": Text("a unit", "eine Einheit"),
    "a_province": Text("a province", "eine Provinz"),
    "a_centre": Text("a centre", "ein Zentrum"),
    "a_power": Text("a power", "eine Macht"),
    "a_due": Text("a given number", "eine bestimmte Zahl"),
}
