"""The texts of `core` that players read."""

from spielleiter.core.text import Text

SCORE = Text("Score", "Punkte")
SEAT_AND_LINE = Text("{seat}, line {line}", "{seat}, Zeile {line}")
PLAN = Text("This counts:", "Das gilt:")
UNUSED = Text("Not used:", "Nicht verwendet:")
DOUBTS = Text("Two readings remain, so ask the author:", "Es bleiben zwei Lesarten, bitte nachfragen:")

# Each of these completes "The condition is unclear: …".
CONDITION_UNREADABLE = Text("it cannot be read", "sie ist nicht lesbar")
NO_CONSEQUENCE = Text("it does not say what follows (then …)", "sie sagt nicht, was folgt (dann …)")
CONDITION_TOO_LONG = Text("it is longer than {limit} characters", "sie ist länger als {limit} Zeichen")
CONDITION_TOO_DEEP = Text(
    "its brackets are nested more than {limit} deep", "ihre Klammern sind tiefer als {limit} geschachtelt"
)
FIXED_SETTING = Text("{name} cannot be changed during a game", "{name} lässt sich während der Partie nicht ändern")
