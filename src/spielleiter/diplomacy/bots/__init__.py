"""The built-in bots, declared without loading them."""

from spielleiter.core.bots import BuiltIn
from spielleiter.diplomacy.bots.diplomat.parameters import PARAMETERS

BOTS = {
    "random": BuiltIn("Draws each order by lot from the legal ones"),
    "greedy": BuiltIn("Heads for the nearest centres, and supports its own attacks"),
    "diplomat": BuiltIn("The strongest: searches for orders that do well against everybody's likely ones", PARAMETERS),
}
