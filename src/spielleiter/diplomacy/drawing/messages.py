"""The words on a picture of the board."""

from spielleiter.core.text import Text

NEUTRAL = Text("Neutral centres", "Freie Zentren")
COASTS = {"NC": Text("nc", "nk"), "SC": Text("sc", "sk"), "EC": Text("ec", "ok"), "WC": Text("wc", "wk")}

ARMY = Text("Army", "Armee")
FLEET = Text("Fleet", "Flotte")
CENTRE = Text("Supply centre", "Zentrum")
IMPASSABLE = Text("Impassable", "Unpassierbar")
HOME = Text("Home centre", "Heimatzentrum")
COASTAL = Text("Coast", "Küste")
INLAND = Text("Inland", "Binnenland")
RIVER = Text("Fleets pass too", "Auch für Flotten")
STRAIT = Text("Fleets only", "Nur für Flotten")
LINKS = {
    "army": Text("Border for armies", "Grenze für Armeen"),
    "fleet": Text("Border for fleets", "Grenze für Flotten"),
    "both": Text("Border for both", "Grenze für beide"),
}
ONE_WAY = Text("One way only", "Nur eine Richtung")
MOVE = Text("Move", "Zug")
FAILED = Text("Failed", "Gescheitert")
HOLD = Text("Hold", "Halten")
MOVE_SUPPORT = Text("Supports a move", "Unterstützt Zug")
HOLD_SUPPORT = Text("Supports a hold", "Unterstützt Halten")
MISSING_MOVE = Text("Not ordered", "Nicht befohlen")
CONVOY = Text("Convoy", "Konvoi")
STAND_OFF = Text("Stand-off", "Patt")
DISLODGED = Text("Dislodged", "Vertrieben")
RETREAT = Text("Retreat", "Rückzug")
DISBAND = Text("Disbanded", "Aufgelöst")
BUILD = Text("Build", "Aufbau")
