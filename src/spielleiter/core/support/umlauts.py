"""Comparing and sorting German words."""

SPELT_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}
_SPELT_OUT = str.maketrans(SPELT_OUT)
_BASE_LETTERS = str.maketrans("äöü", "aou")


def fold(text: str) -> str:
    """The same for every letter case, and for `ü` and `ue`."""
    return text.lower() if text.isascii() else text.casefold().translate(_SPELT_OUT)


def dictionary_key(text: str) -> str:
    """Sorts as a German dictionary does (DIN 5007-1): `ü` counts as `u`."""
    return text.casefold().translate(_BASE_LETTERS)
