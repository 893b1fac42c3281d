"""Why a board or a position on it is refused."""

from spielleiter.core.text import Text

TOO_LARGE = Text("the board is larger than the limit of {limit} MiB", "die Karte ist größer als {limit} MiB")
NOT_JSON = Text("the board is cut off or not JSON: {why}", "die Karte ist abgeschnitten oder kein JSON: {why}")
KEY_TWICE = Text("the board has {key} twice in one object", "in der Karte steht {key} zweimal in einem Objekt")
UNKNOWN_BASE = Text("base must be one of {names}, not {name}", "base muss eine von {names} sein, nicht {name}")
UNKNOWN_GEOMETRY = Text("geometry: no map {name} is shipped", "geometry: {name} wird nicht mitgeliefert")
POWER_COUNT = Text("a board has 2 to {limit} powers, not {n}", "eine Karte hat 2 bis {limit} Mächte, nicht {n}")
TOO_MANY_PROVINCES = Text(
    "the board has {n} provinces; the limit is {limit}", "die Karte hat {n} Provinzen; erlaubt sind {limit}"
)
TOO_MANY_BORDERS = Text(
    "the board lists {n} borders; the limit is {limit}", "die Karte nennt {n} Grenzen; erlaubt sind {limit}"
)
CENTRES_TO_WIN = Text(
    "centres_to_win must be from 1 to the board's {limit} centres, not {n}",
    "centres_to_win muss zwischen 1 und den {limit} Zentren der Karte liegen, nicht bei {n}",
)
NO_CENTRES = Text("no province is a centre", "keine Provinz ist ein Zentrum")

AT_PLACE = Text.same("{place}: {why}")
PROVINCE = Text("province {name}", "Provinz {name}")
POWER = Text("power {name}", "Macht {name}")
BAD_NAME = Text(
    "a name has 1 to {limit} printable characters on one line, unlike {name}",
    "ein Name hat 1 bis {limit} druckbare Zeichen in einer Zeile, anders als {name}",
)
BAD_CODE = Text("a code has 1 to 12 capital letters or digits", "ein Kürzel hat 1 bis 12 Großbuchstaben oder Ziffern")
BAD_ID = Text(
    "an id has 1 to 30 letters, digits, dashes, underscores or spaces, and is not SELF",
    "eine Kennung hat 1 bis 30 Buchstaben, Ziffern, Striche oder Leerzeichen und lautet nicht SELF",
)
NAME_SHARED = Text("the name {name} also belongs to {other}", "der Name {name} gehört auch zu {other}")
PROVINCE_NAME_SHARED = Text(
    'the name {name} also belongs to {other}; rename one, or declare it: "ambiguous": {entry}',
    'der Name {name} gehört auch zu {other}; bitte eine umbenennen oder ihn so angeben: "ambiguous": {entry}',
)
BAD_COLOUR = Text(
    "a colour is written like #aa2200, not {colour}", "eine Farbe schreibt sich wie #aa2200, nicht {colour}"
)
UNKNOWN_HOME = Text(
    "it is a home of {power}, which is no power", "sie ist Heimat von {power}, doch das ist keine Macht"
)
HOME_WITHOUT_CENTRE = Text("it is a home of {power}, but no centre", "sie ist Heimat von {power}, aber kein Zentrum")
ONLY_ON_COAST = Text("only a province of type coast can have {field}", "{field} gibt es nur beim Typ coast")
FLEET_AND_COASTS = Text(
    "with named coasts, the fleet borders belong under coasts, and fleet stays empty",
    "bei benannten Küsten stehen die Flottengrenzen unter coasts, und fleet bleibt leer",
)
BAD_BORDER = Text("{field} leads to {target}, but {why}", "{field} führt nach {target}, aber {why}")
BORDERS_IN_VAIN = Text("{field} has borders, but {why}", "{field} hat Grenzen, aber {why}")
ITSELF = Text("that is the province itself", "das ist die Provinz selbst")
LISTED_TWICE = Text("that is listed twice", "das steht zweimal da")
NOTHING_AT_START = Text("it starts with no unit and no centre", "sie beginnt ohne Einheit und ohne Zentrum")

IMPOSSIBLE_UNIT = Text("{power} cannot have {unit}: {why}", "{power} kann {unit} nicht haben: {why}")
UNITS = Text("units", "Einheiten")
DISLODGED_UNITS = Text("dislodged units", "vertriebene Einheiten")
TWO_UNITS = Text(
    "two {what} in {place}: {other} of {other_power} and {unit} of {power}",
    "zwei {what} in {place}: {other} von {other_power} und {unit} von {power}",
)
NO_CENTRE = Text(
    "{power} cannot own {centre}: it is no supply centre",
    "{power} kann {centre} nicht besitzen: Es ist kein Versorgungszentrum",
)
CENTRE_TWICE = Text(
    "the centre {centre} is listed twice, for {first} and for {power}",
    "das Zentrum {centre} steht zweimal da, bei {first} und bei {power}",
)
UNIT_SPELLING = Text(
    "a unit is A or F and then its place, such as {example}", "eine Einheit ist A oder F und ihr Ort, etwa {example}"
)
NO_SUCH_PROVINCE = Text("there is no province {name}", "es gibt keine Provinz {name}")
FLEET_NEEDS_COAST = Text("a fleet there stands on a coast, {coasts}", "eine Flotte steht dort an einer Küste, {coasts}")
NEEDLESS_COAST = Text(
    "only a fleet in a province with two coasts names one",
    "nur eine Flotte in einer Provinz mit zwei Küsten nennt eine",
)
ARMY_AT_SEA = Text("an army cannot stand at sea", "eine Armee kann nicht auf See stehen")
FLEET_INLAND = Text("a fleet cannot stand inland", "eine Flotte kann nicht im Binnenland stehen")

# The label in a position file.
BOARD = Text("Board", "Karte")
