"""The texts that players read."""

from spielleiter.core.text import Text

TITLE = Text("Lone Number", "Einsame Zahl")
ROUND = Text("Round {number}", "Runde {number}")
PICK = Text("Pick {number}", "Zahl {number}")
INVALID = Text("Pick a number from 1 to {highest}.", "Wähle eine Zahl von 1 bis {highest}.")
RESULT = Text(
    "{seat} picked {number}, scores {gain} and has {points}.", "{seat} wählte {number}, erhält {gain} und hat {points}."
)
