"""The word classes that `grammar.txt` uses. A word may be in several, and `_` joins the words of a phrase."""

from spielleiter.core.conditions import ELSE_WORDS, IF_WORDS

# The words of the notation. Every other word is also of the class `word`.
NOTATION = {
    "army": "a armee army",
    "fleet": "f flotte fleet",
    "hold": "h x xx xxx xxxx xxxxx hld hold holds hält halt halten halte bleibe steht stands bleibt bleiben "
    "bleibt_stehen "
    "bleiben_stehen stehen_bleiben stay stays hält_stellung hält_die_stellung halten_die_stellung halten_stellung "
    "beim_halten holding hold_position holds_position",
    "support": "s sup supp support supports supportet unterstützt unterstütze unterstützen unterstützung",
    "convoy": "c convoy convoys convoyt convoi konvoi konvoit konvoiert konvoiiert geleitet transportiert",
    "via": "via via_c via_convoy via_konvoi via_convoi per_konvoi per_convoy mit_konvoi im_konvoi by_convoy",
    "retreat": "r rz rückzug rückzugsfeld rückzugsfelder rückzugsliste retreat",
    "retreats": "rückzüge rückzügen retreats rückzugsbefehle rückzugsangaben rückzugsregel rückzugsreihenfolge "
    "vertriebene_einheiten vertriebenen_einheiten dislodged_units",
    "when_dislodged": "falls_vertrieben wenn_vertrieben bei_vertreibung bei_rückzug if_dislodged im_rückzugsfall",
    "dissolve": "auflösen auflösung aufgelöst ex otb off_the_board destroy",
    "build": "aufbau aufbauten aufbauen aufbaue aufgebaut aufbaubefehl aufbaubefehle aufbauwunsch aufbauwünsche neubau "
    "neubauten baue bauen gebaut build builds",
    "disband": "abbau abbauten abbauen abbaue abgebaut abbaubefehl abbaubefehle disband disbands remove removal "
    "removals",
    "adjustments": "auf_abbau auf_abbauten auf_und_abbau auf_und_abbauten auf_oder_abbauten adjustments",
    "alphabet": "alphabet alphabetisch alphabetische alphabetischer alphabetischen alphabetischem alphabetical "
    "alphabetically alphabetic alph abc a_z a_bis_z a_to_z",
    "global": "global globale globaler globally ludomaniac ludo",
    "after_moves": "nach_dem_zug nach_zug nach_den_zügen nach_der_bewegung nach_dem_herbstzug nach_dem_bewegungszug "
    "position_nach_dem_zug neue_position after_the_move after_the_moves after_move after_moving new_position",
    "before_moves": "vor_dem_zug vor_zug vor_den_zügen vor_der_bewegung position_vor_dem_zug alte_position "
    "before_the_move before_the_moves before_move before_moving",
    "if": " ".join(IF_WORDS) + " vorausgesetzt provided für_den_fall im_fall im_falle in_case solange",
    "unless": "unless außer es_sei_denn außer_wenn außer_falls except",
    "then": "dann then",
    "else": " ".join(ELSE_WORDS),
    "ditto": "dito ditto dto desgl desgleichen ebenso",
}

# Ordinary words that mean something in certain places.
ORDINARY = {
    "moves": "zieht ziehe ziehen geht gehen fährt fahren segelt marschiert rückt move moves goes sails",
    "to": "nach to into ins auf",
    "in": "in im von aus from at",
    "over": "über durch through",
    "for": "für for",
    "attack": "angriff attack den_zug den_angriff",
    "back": "zurück zurückziehen zurückzieht zurückgezogen ausweichen weicht",
    "dislodged": "vertrieben dislodged rausfliegt",
    "auxiliary": "wird werden wurde soll sollen sollte is gets be should will shall",
    "should": "sollte sollten should",
    "with": "bei mit with for at on für",
    # These open a condition without `wenn`:  Bekomme ich Belgien, …      Bei Gefahr: …
    "leading_verb": "bekomme erhalte verliere behalte kriege erobere gelingt klappt scheitert zieht geht steht bleibt "
    "wird ist kommt greift macht hält",
    "myself": "ich",
    "upon": "bei",
    "own_hold": "halte bleibe xxx",
    "off": "ab",
    "on": "auf",
    "build_letter": "b",
    "disband_letter": "d",
    "no": "kein keine keinen keiner keinem nichts no none nothing",
    "not": "nicht not nie never ohne without statt anstatt instead",
    "waive": "verzicht verzichte verzichten",
    "waive_one": "waive waives",
    "and": "und and sowie",
    "or": "oder or bzw alternativ",
    "only": "nur aber allerdings jedoch only but",
    "possible": "möglich possible frei free",
    "needed": "nötig notwendig erforderlich fällig bedarf darf dürfen kann können müssen muss müsste ansteht anstehen "
    "gibt necessary needed "
    "required due may can must have_to need",
    "stated": "angegeben angabe angaben genannt befohlen liste rückzugsliste rückzugsangabe stated given specified "
    "list",
    "other": "anders anderes otherwise",
    "centres": "vz vzs versorgungszentrum versorgungszentren zentrum zentren scs centre centres center centers "
    "sc_first sc_s_first",
    "rest": "rest alle alles übrigen übrige restlichen restliche anderen andere all others other remaining everything "
    "everyone",
    "everything": "alle alles all everything everyone",
    "units": "einheit einheiten truppen armeen flotten unit units",
    "plural": "halten bleiben bleiben_stehen halten_stellung halten_die_stellung unterstützen hold stay support",
    "count": "ein eine einen einem zwei drei vier one two three four",
    "orders": "züge zügen zug zugabgabe befehle befehl bewegungen bewegung herbstzüge frühjahrszüge orders order moves",
    "greeting": "gruß gruss grüße grüßen danke dank lg vg mfg tschüss ciao thanks regards cheers",
    # They change nothing in a list.
    "filler": "ich wir sie es auf ab eine ein einen einheit zuerst erst danach noch auch zusätzlich außerdem weiteren "
    "weitere weiterer mehr brauche hätte wünsche möchte will ziehe ziehen zieht wird werden soll erwünscht gewünscht "
    "nötig "
    "alle "
    "einheiten meine mein diesmal gern gerne neue zunächst notfalls ggf evtl eventuell eventuelle eventueller als "
    "in_dieser_reihenfolge in_this_order i we my do it an unit first also further more additionally want wish "
    "needed all units",
    # They change nothing in a rule for all retreats.
    "rule_filler": "reihenfolge folge ordnung erfolgen erfolgt sonstige sonstigen etwaige allgemein allgemeine "
    "generell "
    "grundsätzlich immer stets jeweils gilt gelten gemäß laut bevorzugt bevorzugen vorrang vorrangig priorität "
    "möglichst haben mit vor zu zum wie üblich gehabt einfach wieder sortiert ausführen ausgeführt durchführen wobei "
    "ansonsten sind regeln order supply priority preferred preferring preferably by any are with where wo soweit",
    # They may stand between the start of a sentence and its order, or make up a heading.
    "lead": "hier anbei meine meinen mein unsere sind kommen folgen folgende folgendes folgt lauten wie für land macht "
    "großmacht partie spiel phase runde saison als neu neue neuen korrigierte korrektur ich spiele mache befehle mit "
    "also außerdem noch nachtrag änderung ändern jetzt nun diesmal daher deshalb zuerst zunächst danach schließlich "
    "zuletzt natürlich wieder auch so es ps pps p_s hallo hi moin servus inkl samt here my our are power country game "
    "as new of i order this follows finally",
    # Orders after one of these are talked about, rather than given.
    "earlier": "alt alte alten altes bisher bisherige bisherigen vorher vorherige vorherigen ursprünglich "
    "ursprüngliche ursprünglichen letzte letzten letztes letzter gestern damals waren lauteten old previous "
    "previously earlier last were yesterday",
    "later": "nächste nächsten nächstes nächster später vorschau ausblick plane next later",
    "supposed": "vorschlag schlage schlägt beispiel beispielsweise z_b alternative alternativ variante plan_b entwurf "
    "geplant idee test probe probeweise angenommen vielleicht vermutlich wahrscheinlich erwarte vermute dachte "
    "überlegt "
    "überlege wollte will_dass wäre wären schrieb schreibt zitat presse press maybe perhaps probably example suggest "
    "suggests suggestion proposal draft expect wrote",
    "presenting": "hier anbei wie here",
    "recent": "letzte letzten letztes letzter last",
    "instead": "statt anstatt anstelle instead",
    "saying": "geschrieben sagt gesagt meint verlangt will möchte wünscht rät empfiehlt says wants asks",
    "mail": "mail email nachricht abgabe message",
    "valid": "meinst hältst gültig erlaubt legal zulässig regelkonform korrekt valid allowed",
    # Orders after one of these are the ones that count.
    "current": "neu neue neuen jetzt nun aktuell aktuelle aktuellen endgültig endgültige endgültigen korrigierte "
    "korrektur stattdessen ersetzen ersetzt anders_überlegt letzte_änderung letzter_minute letzten_drücker "
    "new now final corrected replace last_minute same_as_last",
    "correcting": "edit tausche ersetze nein doch lieber besser korrektur korrigiere änderung ändere ändern "
    "stattdessen sondern gemeint "
    "meinte ich_meine äh ups quatsch richtig umgekehrt tauschen rather correction change actually mean meant",
    # With one of these, words about the alphabet may mean anything.
    "reversing": "zuletzt last umgekehrt umgekehrter umgekehrte rückwärts absteigend absteigender hinten reverse "
    "reversed backwards descending meiden avoid nur only eigene eigenen fremde fremden heimat own home",
    "declaration": "snw set_no_wait",
    "all_orders": "züge befehle alle alles orders moves all everything",
    "bare_season": "herbst frühjahr frühling autumn spring",
    # The heads of a table's columns.
    "target_column": "ziel nach zielfeld zielprovinz wohin befehl zug target to destination order move",
    "remark_column": "bemerkung bemerkungen kommentar anmerkung notiz grund zweck remark comment note notes",
    "other_column": "einheit typ art von provinz ort position standort feld start aktion nr unit type from province "
    "location action",
}

# Dropped before another word, unless the board has a province of that name.
ARTICLES = "der die das dem the"
COURTESIES = "bitte please sich"
# A full stop after one of these ends no sentence.
ABBREVIATIONS = "a f r s c rz alph ggf evtl bzw inkl dto desgl nr ca vgl"

COASTS = {
    "NC": "nc nk nordküste northcoast",
    "SC": "sc sk südküste southcoast",
    "EC": "ec ok oc ostküste eastcoast",
    "WC": "wc wk westküste westcoast",
}
# These name a coast only in brackets, after a slash, or before the word "coast".
DIRECTIONS = {"NC": "n nord norden north", "SC": "s süd süden south", "EC": "e o ost osten east", "WC": "w west westen"}
SEASONS = {"S": "f fj frühjahr frühling s spring", "F": "h herbst autumn fall", "W": "w winter"}
