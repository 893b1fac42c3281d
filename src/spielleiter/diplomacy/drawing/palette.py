"""The board's colours."""

INK = "#26231f"
WHITE = "#ffffff"
PAPER = "#fbf8f0"
# For a mark that belongs to no unit.
GREY = "#77726a"
FAILURE = "#c8101e"
RETREAT = "#ff9214"
BUILD = "#12803a"

LAND = "#f3ecd8"
INLAND = "#e6d8b2"
BORDER = "#82785f"
COUNTRY_BORDER = "#5c5344"
IMPASSABLE = "#d8d3c5"
HATCHING = "#aaa391"
SEA = "#c5d6da"
SHALLOWS = "#d5e2e4"
SHORE = "#47616e"
SEA_BORDER = "#64899b"
SEA_LABEL = "#2f5d78"
# For a border that is drawn as a line, by who can cross it.
LINKS = {"army": "#9a5b14", "fleet": "#1673b8", "both": "#55505a"}


def mixed(colour: str, other: str, share: float) -> str:
    """The colour with a share of the other in it."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def tint(colour: str) -> str:
    """The ground of a centre that a power of this colour owns."""
    return mixed(colour, PAPER, 0.38 if _is_light(colour) else 0.62)


def contrast(colour: str) -> str:
    """What can be seen on this colour."""
    return INK if _is_light(colour) else WHITE


def _is_light(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue > 150
