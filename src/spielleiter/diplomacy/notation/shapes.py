"""How statements look in a line's shape, whose letters `vocabulary` explains. Movement orders are in `moves`."""

import re

from spielleiter.diplomacy.notation.moves import ARROW, BEGINNING, NAMED_UNIT, UNIT

ORDER_START = re.compile(BEGINNING)
CONTENT = re.compile(r"[^,;.&)(]")
# "1.", "a)", or a dash that is no disband's sign.
BULLET = re.compile(rf"#[-):]?(?=[^wBD#])|[-+](?!{UNIT}(?:\(?M\)?)?(?:$|[,;.]|[-+]K)|Kw$)|w\)")
# What follows the letter of a power when it is a heading.
AFTER_POWER = re.compile(rf"[-:,]{{0,2}}(?:Y|$|(?=K){BEGINNING})|:{BEGINNING}")

# "+A Par", "-F Ank"
SIGNED = re.compile(r"\+(?:K[PLw]|P)|-(?:K[PLw]|P(?=$|[,;(]))")
# "-F Ank -A Smy"
TWO_DISBANDS = re.compile("K?P-K")
# "A Mun B", "A Smy abbauen (nach dem Zug)"
UNIT_AND_VERB = re.compile(rf"{NAMED_UNIT}[-:]?(?P<verb>[BD])(?=$|[,;.(M])(?:\(?(?P<when>M)\)?)?")
# "Aufbauten (in dieser Reihenfolge):", "Build an army"
HEADING = re.compile(r"[BD](?=w#[BD]|w{1,2}Kn?P|-K)|[RBD](?:[^:PKAGIX0,.]{0,6}:|(?=Y?$|K|[PtI]|\(?M))")
# "2 Aufbauten:"
COUNTED = re.compile("#(?P<list>[BD]):")

# "A Mun R Ruh", "A Mun zieht nach Ruh zurück", "A Mun auflösen"
UNIT_RETREATS = re.compile(rf"{NAMED_UNIT}[-:,(]{{0,2}}m?(?:[Rr]|(?=X|0R)|(?=[tn]Pr))")
# "Rückzug A Mun", "Rückzug von Mun nach"
RETREAT_OF = re.compile(rf"[Rr][:(]?[nw]?(?=K|P[-:t]){NAMED_UNIT}")
# "kein Rückzug für A Mun"
NO_RETREAT_OF = re.compile(rf"0R[nw]?{NAMED_UNIT}(?=$|[,;.])")
IN_RETREAT_SECTION = re.compile(rf"{NAMED_UNIT}(?={ARROW}(?![-:]?[HSC])|P|X)")

# What a sentence that opens with a condition leads to.
THEN_ADJUSTS = re.compile(r"[T,:#w][BD]:?[^PK]{0,3}K?n?P|[T,]KP[BD]|[T,]\+K")
THEN_RETREATS = re.compile("[T,:(][Rr]|Pr(?:$|,E)")

# Where prose may end.
NEXT_STATEMENT = re.compile(
    rf"{BEGINNING}|KP[RBDX]|[BD](?:[^:PK,.]{{0,6}}:|w{{0,2}}Kn?P|Kw|Y?$)|R(?:[^:PK,.AG]{{0,6}}:|K?P|Y?$)"
    rf"|0[BD](?=$|[,;.])|\+KP|(?<=:)KP"
)
