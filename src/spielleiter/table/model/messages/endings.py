"""What players read about votes on a named draw, and about a game's result."""

from spielleiter.core.text import Text

NAMED_YES = Text("Draw between {seats}: yes", "Remis zwischen {seats}: ja")
NAMED_NO = Text("Draw between {seats}: no", "Remis zwischen {seats}: nein")
NOT_COUNTED = Text(
    "Your vote on the draw “{names}” does not count: {why}.", "Dein Votum zum Remis „{names}“ zählt nicht: {why}."
)
UNKNOWN_NAME = Text("“{name}” is none of {seats}", "„{name}“ ist nichts von {seats}")
AMBIGUOUS_NAME = Text("“{name}” may be any of {seats}", "„{name}“ ist mehrdeutig ({seats})")
NAMED_TWICE = Text("it names {seat} twice", "es nennt {seat} zweimal")
IS_OUT = Text("{seat} is out of the game", "{seat} ist ausgeschieden")
TOO_FEW = Text("a draw needs at least two members", "ein Remis braucht mindestens zwei Beteiligte")
NO_PLAIN_ANSWER = Text(
    "it needs a plain yes or no, without a condition", "es braucht ein klares Ja oder Nein, ohne Bedingung"
)
ALSO_NO = Text("you also vote no", "du stimmst zugleich mit Nein")
FINAL_SCORES = Text("Final scores", "Endstand")
POINTS = Text("Points", "Punkte")
