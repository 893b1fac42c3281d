"""Why Lumen's rules and protocol put a bot out. Replays store the English texts, so those must stay as they are."""

from spielleiter.core.text import Text

TOO_DEAR = Text("its orders cost more than its bank held", "die Befehle kosten mehr, als im Lager ist")
ON_PORT = Text("it ordered a relay on a port", "ein Relais auf einem Hafen")
NOT_OWN_SHIP = Text("it ordered a ship that is not its own", "ein Befehl an ein Schiff, das nicht zur Flotte gehört")
REPEATED = Text("it gave two orders to one ship, or two builds", "zwei Befehle an ein Schiff oder zwei Schiffbauten")
OF_SHIP = Text("{detail} (ship {ship})", "{detail}: Schiff {ship}")
UNREADABLE = Text(
    "cannot read the reply {reply}; valid: m <id> <n|s|e|w|o>, c <id> and g",
    "die Antwort war {reply}; gültig sind m <id> <n|s|e|w|o>, c <id> und g",
)
PUT_OUT_BY_HALITE = Text("the Halite III engine put it out", "die Engine von Halite III hat den Bot ausgeschlossen")

DETAILS = (TOO_DEAR, ON_PORT, NOT_OWN_SHIP, REPEATED, UNREADABLE, OF_SHIP, PUT_OUT_BY_HALITE)
