"""Why an order came out as it did. In a reason, `{by}` stands for the units or places that caused it."""

from enum import Enum

from spielleiter.core.text import Text


class Cause(Enum):
    # Orders that were carried out.
    MOVED = Text("moves", "zieht")
    HELD = Text("holds", "hält")
    SUPPORTED = Text("support given", "Unterstützung zählt")
    CONVOYED = Text("convoy holds", "Konvoi steht")
    RETREATED = Text("retreats", "zieht sich zurück")
    DISSOLVED = Text("disbanded as ordered", "wie befohlen aufgelöst")
    BUILT = Text("built", "aufgebaut")
    WAIVED = Text("waived", "Verzicht")
    DISBANDED = Text("disbanded", "abgebaut")

    # Legal orders that failed.
    STAND_OFF = Text("stand-off with {by}", "Patt mit {by}")
    OVERPOWERED = Text("{by} is stronger", "{by} ist stärker")
    REPELLED = Text("repelled by {by}", "abgewehrt von {by}")
    OWN_UNIT = Text("cannot dislodge its own {by}", "kann die eigene {by} nicht vertreiben")
    OWNERS_SUPPORT = Text(
        "support from its own power does not count against {by}",
        "gegen {by} zählt die Unterstützung ihrer eigenen Macht nicht",
    )
    NO_CONVOY = Text("no complete convoy was ordered", "kein vollständiger Konvoi befohlen")
    CONVOY_BROKEN = Text("convoy broken: {by} dislodged", "Konvoi unterbrochen: {by} vertrieben")
    PARADOX = Text("the convoy fails in a paradox", "der Konvoi scheitert an einem Paradoxon")
    CUT = Text("support cut from {by}", "Unterstützung durch Angriff aus {by} unterbrochen")
    NOT_MATCHING = Text("{by} was not ordered so", "{by} hat keinen passenden Befehl")
    OTHER_COAST = Text("{by} moves to the other coast", "{by} zieht an die andere Küste")
    OVER_LAND = Text("{by} goes over land", "{by} zieht über Land")
    DISLODGED = Text("dislodged by {by}", "vertrieben von {by}")
    RETREAT_CLASH = Text("disbanded: {by} chose the same province", "aufgelöst: {by} wählte dieselbe Provinz")

    # What happens where orders are missing.
    NO_ORDER = Text("no order", "kein Befehl")
    NO_WAY_OUT = Text("destroyed: nowhere to retreat to", "aufgelöst: kein Rückzugsfeld frei")
    NO_RETREAT_ORDER = Text("disbanded: no possible retreat was ordered", "aufgelöst: kein möglicher Rückzug befohlen")
    BEGINNERS_RETREAT = Text("retreats alphabetically (beginners' rule)", "Rückzug nach Alphabet (Einsteigerregel)")
    BEGINNERS_BUILD = Text("built alphabetically (beginners' rule)", "Aufbau nach Alphabet (Einsteigerregel)")
    FORFEITED = Text("a build is forfeited", "ein Aufbau verfällt")
    FORCED = Text("forced disband", "Zwangsabbau")

    # Invalid orders.
    UNREADABLE = Text("not readable as an order", "nicht als Befehl lesbar")
    UNKNOWN_PLACE = Text("no province is called {by}", "keine Provinz heißt {by}")
    AMBIGUOUS_PLACE = Text("{by} is ambiguous", "{by} ist mehrdeutig")
    CONDITIONAL = Text("a move cannot depend on a condition", "ein Zug darf nicht von einer Bedingung abhängen")
    WITHDRAWN = Text("it was withdrawn", "wurde zurückgenommen")
    TWO_ORDERS = Text("the unit has different orders", "die Einheit hat verschiedene Befehle")
    WRONG_PHASE = Text("not possible in this phase", "in dieser Phase nicht möglich")
    WRONG_TYPE = Text("wrong unit type: it is {by}", "falsche Einheitenart: dort steht {by}")
    NO_UNIT = Text("there is no unit in {by}", "in {by} steht keine Einheit")
    FOREIGN_UNIT = Text("{by} belongs to another power", "{by} gehört einer anderen Macht")
    UNREACHABLE = Text("the unit cannot reach {by}", "die Einheit kann {by} nicht erreichen")
    OTHER_CANNOT = Text("{by} cannot move there", "{by} kann dorthin nicht ziehen")
    NO_FLEETS = Text("no chain of fleets leads to {by}", "keine Flottenkette führt nach {by}")
    COAST_NEEDED = Text("{by} needs a coast", "für {by} fehlt die Küste")
    NOT_AT_SEA = Text("only a fleet at sea can convoy", "nur eine Flotte auf See kann einen Konvoi bilden")
    NOT_AN_ARMY = Text("only armies go by convoy", "nur Armeen ziehen per Konvoi")
    FLEET_NOT_NEEDED = Text("no route needs this fleet", "keine Route braucht diese Flotte")
    NOT_DISLODGED = Text("no own unit was dislodged from {by}", "aus {by} wurde keine eigene Einheit vertrieben")
    RETREAT_BARRED = Text("a retreat to {by} is not possible", "ein Rückzug nach {by} ist nicht möglich")
    GENERAL_REFUSED = Text(
        "retreats “global” or “after Ludomaniac” are not accepted",
        "Rückzüge „global“ oder „nach Ludomaniac“ werden nicht akzeptiert",
    )
    NOT_HOME = Text("{by} is not a home centre", "{by} ist kein Heimatzentrum")
    NOT_OWNED = Text("{by} is not owned", "{by} ist nicht im eigenen Besitz")
    OCCUPIED = Text("{by} is occupied", "{by} ist besetzt")
    TYPE_NEEDED = Text("a build in {by} must say A or F", "für einen Aufbau in {by} fehlt A oder F")
    CANNOT_STAND = Text("a fleet cannot stand in {by}", "in {by} kann keine Flotte stehen")
    SURPLUS = Text("more than are due", "überzählig")

    # Enum's own hash is written in Python, and causes are looked up for every order.
    __hash__ = object.__hash__

    @property
    def code(self) -> str:
        return self.name.lower()


CARRIED_OUT = frozenset(
    {
        Cause.MOVED,
        Cause.HELD,
        Cause.SUPPORTED,
        Cause.CONVOYED,
        Cause.RETREATED,
        Cause.DISSOLVED,
        Cause.BUILT,
        Cause.WAIVED,
        Cause.DISBANDED,
        Cause.BEGINNERS_RETREAT,
        Cause.BEGINNERS_BUILD,
    }
)
