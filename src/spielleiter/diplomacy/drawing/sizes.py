"""How large things are on a map, in pixels."""

from spielleiter.diplomacy.model.places import coast_of

# Path data counts in steps of this many pixels, which keeps its numbers whole and short.
GRID = 0.25
UNIT_RADIUS = 17
CENTRE_RADIUS = 8
LABEL_FONT_SIZE = 14
COAST_FONT_SIZE = 12


def label_size(place: str) -> tuple[float, float]:
    """The room that is kept free for the label of a province or a coast."""
    if coast_of(place):
        return 1.6 * COAST_FONT_SIZE, COAST_FONT_SIZE
    widths = {"I": 0.35, "M": 0.95, "W": 1.05}
    return LABEL_FONT_SIZE * sum(widths.get(letter, 0.74) for letter in place), LABEL_FONT_SIZE - 1
