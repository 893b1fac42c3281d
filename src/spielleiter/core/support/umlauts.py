"""Comparing and sorting German words."""

SPELT_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}
_SPELT_OUT = str.maketrans(SPELT_OUT)
_BASE_LETTERS = str.maketrans("äöü", "aou")


def fold(text: str) -> str:
    """Return a comparison key that ignores letter case and treats `ü` as `ue`."""
    return text.lower() if text.isascii() else text.casefold().translate(_SPELT_OUT)


def dictionary_key(text: str) -> str:
    """Return a sort key for German dictionary order (DIN 5007-1), in which `ü` counts as `u`."""
    return text.casefold().translate(_BASE_LETTERS)
