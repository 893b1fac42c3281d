"""Help texts and choice labels of the settings that decide what the written rule leaves open."""

from spielleiter.core.settings import setting
from spielleiter.core.text import Text

DEFAULT_CONVERSION = setting(
    "What jars become when their owner does not choose (¶12)",
    "Umtausch ohne eigene Wahl (Abs. 12)",
    words={"points": Text("Nomic points", "Nomic-Punkte"), "kujambel": Text("Kujambel", "Kujambel")},
)
DEFAULT_ENTRY = setting(
    "Which swarm starts for a player who enters none",
    "Welcher Schwarm ohne Meldung startet",
    words={"first": Text("the first", "der erste"), "none": Text("none", "keiner")},
)
MISSING_ORDER = setting(
    "A swarm without a valid move order",
    "Ein Schwarm ohne gültigen Zugbefehl",
    words={"stay": Text("stays", "bleibt stehen"), "shortest": Text("gets the shortest", "erhält den kürzesten")},
)
NO_BRANCH = setting(
    "What a conditional order gives when no branch applies",
    "Was gilt, wenn kein Zweig zutrifft",
    words={"smallest": Text("the smallest amount", "der kleinste Betrag"), "void": Text("no order", "kein Befehl")},
)
CONTRADICTIONS = setting(
    "Which of different lines on one matter counts",
    "Von verschiedenen Zeilen zur selben Sache zählt",
    words={"void": Text("none", "keine"), "last": Text("the last", "die letzte")},
)
MISSING_VOTE = setting(
    "A missing vote (¶11)",
    "Eine fehlende Stimme (Abs. 11)",
    words={
        "skip": Text("is left out", "entfällt"),
        "exclude": Text("voids the player's other votes", "entwertet die übrigen Stimmen der Person"),
        "abstain": Text("is an abstention", "gilt als Enthaltung"),
    },
)
UNVOTED_ORDER = setting(
    "A swarm on whose order nobody votes",
    "Ein Schwarm, über den niemand abstimmt",
    words={"flies": Text("flies", "fliegt"), "stays": Text("stays", "bleibt stehen")},
)
LONE_ABSTENTION = setting(
    "Honey when all vote yes but one who abstains",
    "Honig bei lauter Ja und einer Enthaltung",
    words={
        "nothing": Text("none", "keiner"),
        "as_no": Text("as for a lone no", "wie beim einzigen Nein"),
        "ordinary": Text("as for any majority", "wie bei jeder Mehrheit"),
    },
)
FOUNDATION_GETS = setting(
    "Which fines the foundation gets",
    "Welche Strafen die Stiftung erhält",
    words={"paid": Text("those paid", "die gezahlten"), "owed": Text("all that were owed", "alle geschuldeten")},
)
BONUS_PER = setting(
    "How often the winner's honey is given",
    "Wie oft es den Siegerhonig gibt",
    words={
        "owner": Text("once per winning owner", "einmal je Besitzer"),
        "swarm": Text("once per winning swarm", "einmal je siegreichem Schwarm"),
    },
)
POT_PER = setting(
    "How the pot is shared",
    "Wie das Preisgeld geteilt wird",
    words={
        "owner": Text("among the winning owners", "nach Besitzern"),
        "swarm": Text("among the winning swarms", "nach Schwärmen"),
    },
)
POT_REMAINDER = setting(
    "Where the pot's indivisible remainder goes",
    "Wohin der unteilbare Rest des Preisgelds geht",
    words={
        "foundation": Text("to the foundation", "an die Stiftung"),
        "next_race": Text("into the next race", "ins nächste Rennen"),
    },
)
