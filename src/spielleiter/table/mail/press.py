"""The lines that begin and end press in a player's text."""

import re

MAX_PRESS_CHARACTERS = 5000
# A list's bullet, or `PS:`.
LEAD = r"\s*+(?:[-*•]\s*+|p\.?\s?s\.?:?\s*+)?"
PRESS = re.compile(LEAD + r"presse?\s*+(?::\s*+(.*)|$)", re.IGNORECASE)
PRESS_END = re.compile(
    r"[-*\s]*+(?:ende (?:der )?presse|presse[ -]?ende|end (?:of )?press|endpress)[-*.!\s]*+", re.IGNORECASE
)


def ended_press(lines: list[str]) -> dict[int, int]:
    """For each line that begins press with an end mark, the index of that mark."""
    ends, start = {}, None
    for index, line in enumerate(lines):
        if PRESS.match(line):
            start = index
        elif start is not None and PRESS_END.fullmatch(line):
            ends[start], start = index, None
    return ends
