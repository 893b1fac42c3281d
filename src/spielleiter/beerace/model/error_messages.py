"""Texts of the errors that a game master sees for invalid names, states, players files and acts."""

from collections.abc import Sequence

from spielleiter.core.errors import LocalizedError, quoted, unknown
from spielleiter.core.text import Text

# Names. The two mappings give the subject of a message, by the kind of name.
NAMED = {"player": Text("the player {name}", "der Name {name}"), "swarm": Text("the swarm {name}", "der Name {name}")}
NAME_OF = {
    "player": Text("the player's name {name}", "der Name {name}"),
    "swarm": Text("the swarm's name {name}", "der Name {name}"),
}
NAME_REPEATED = Text("{what} appears twice", "{what} kommt zweimal vor")
NAME_TOO_SIMILAR = Text("{what} cannot be told from {other}", "{what} ist von {other} nicht zu unterscheiden")
NAME_TOO_LONG = Text("{what} is longer than the limit of {most} characters", "{what} hat mehr als {most} Zeichen")
NAME_UNPRINTABLE = Text(
    "{what} must be printable and hold a letter or a digit",
    "{what} muss druckbar sein und einen Buchstaben oder eine Ziffer enthalten",
)
NAME_UNUSABLE = Text(
    "{what} could not be ordered: it must not hold : , or ; nor begin with > nor be a keyword",
    "{what} taugt nicht für Befehle: Er darf weder : , ; enthalten noch mit > beginnen noch ein Stichwort sein",
)

# States.
PLAYER_COUNT = Text(
    "there must be 1 to {most} players, not {count}", "es müssen 1 bis {most} Spieler sein, nicht {count}"
)
TOO_MANY_SWARMS = Text(
    "there are {count} swarms, more than the limit of {most}", "es sind {count} Schwärme, erlaubt sind {most}"
)
OUT_OF_RANGE = Text("{what} is {value}; it must be {limit}", "{what} wäre {value}, erlaubt ist {limit}")
AT_MOST = Text("at most {bound}", "höchstens {bound}")
AT_LEAST = Text("at least {bound}", "mindestens {bound}")
NOT_NEGATIVE = Text("0 or more, not negative", "mindestens 0")
POT = Text("the pot", "das Preisgeld")
FOUNDATION_HONEY = Text("the foundation's honey", "der Honig der Stiftung")
FOUNDATION_KUJAMBEL = Text("the foundation's kujambel", "das Konto der Stiftung")
HONEY_OF = Text("the honey of {name}", "der Honig von {name}")
KUJAMBEL_OF = Text("the kujambel of {name}", "das Konto von {name}")
POINTS_OF = Text("the points of {name}", "der Punktestand von {name}")
FIELD_OF = Text("the field of {name}", "das Feld von {name}")
ORDER_OF = Text("the order of {name}", "der Zugbefehl von {name}")

# Players files.
NO_SWARMS = Text(
    "nobody owns a swarm: the players file needs a column swarms (Schwärme) with their names",
    "niemand besitzt einen Schwarm: Die Spielerliste braucht eine Spalte Schwärme mit deren Namen",
)
NOT_A_WHOLE_NUMBER = Text(
    "the {column} of {name} must be a whole number, not {text}",
    "bei {name} muss unter {column} eine ganze Zahl stehen, nicht {text}",
)

# Acts.
ALREADY_PLAYING = Text("the player {name} is already in the game", "{name} spielt schon mit")
REASON_NEEDED = Text(
    "a booking needs a reason of 1 to {most} characters", "eine Buchung braucht einen Grund von 1 bis {most} Zeichen"
)
AMOUNT_NEEDED = Text(
    "the booking changes nothing: give an amount, negative to take it away",
    "die Buchung ändert nichts: Es fehlt ein Betrag, zum Abbuchen ein negativer",
)
NO_RACE_TO_JOIN = Text(
    "no race is running, so the swarm takes no field; its owner can enter it in the coming round",
    "es läuft kein Rennen, also bekommt der Schwarm kein Feld; er kann in der kommenden Runde starten",
)
BEYOND_THE_LINE = Text(
    "field {field} is beyond the line, which lies before field {goal}",
    "Feld {field} liegt hinter der Ziellinie, die vor Feld {goal} verläuft",
)


def unknown_name(kind: str, spelling: str, valid: Sequence[str]) -> LocalizedError:
    """Return the error for an unknown player or swarm. Its English text is the standard one of `core.errors`."""
    return LocalizedError(
        "{english}",
        "{name} gibt es nicht; möglich: {valid}",
        english=unknown(kind, spelling, valid),
        name=quoted(spelling),
        valid=", ".join(valid),
    )
