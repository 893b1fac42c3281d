"""Validation and lookup of player and swarm names, ignoring letter case and treating `ü` as `ue`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

from spielleiter.beerace.model import error_messages
from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.support.umlauts import SPELT_OUT, fold

MAX_NAME_CHARACTERS = 80
ENTRY_WORDS = ("start", "enter", "entry", "entries", "am start", "meldung", "meldungen", "anmeldung", "teilnahme")
CONVERSION_WORDS = ("umtausch", "honigumtausch", "tausch", "umwandlung", "convert", "conversion", "exchange")

# Emphasis, quotation marks and invisible characters are removed; dashes and apostrophes become ASCII.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys('*_`"„“”«»\u00ad\u200b\u200e\u200f\ufeff', "")
    | dict.fromkeys("‐‑–—−", "-")
    | dict.fromkeys("’‘", "'")
)
_SPELL_OUT_UMLAUTS = str.maketrans(SPELT_OUT)


def normalize(text: str) -> str:
    """Remove emphasis and quotation marks, and normalize Unicode, dashes and white space."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).split())


def name_key(text: str) -> str:
    """Return the comparison key that all spellings of a name or keyword share."""
    return fold(normalize(text))


def name_pattern(name: str) -> str:
    """Return a regular expression for the name in normalized text. Match it case-insensitively."""
    # `İ` in lower case has a separate dot, which no longer matches it.
    pattern = re.escape(normalize(name).lower().replace("i\u0307", "İ").translate(_SPELL_OUT_UMLAUTS))
    for umlaut, spelt_out in SPELT_OUT.items():
        pattern = pattern.replace(spelt_out, f"(?:{spelt_out}|{umlaut})")
    return pattern


def names_pattern(names: Iterable[str]) -> str:
    """Return a regular expression that matches any of the names as whole words, the longest first."""
    choices = "|".join(name_pattern(name) for name in sorted(names, key=len, reverse=True))
    return rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)"


class NameIndex:
    """Looks up the names of either all players or all swarms. Refuses invalid and indistinguishable names."""

    def __init__(self, kind: str, names: Sequence[str]) -> None:
        self.names = names
        self._by_key: dict[str, str] = {}
        for name in names:
            _check_name(kind, name)
            if (duplicate := self._by_key.get(name_key(name))) is not None:
                text = error_messages.NAME_REPEATED if duplicate == name else error_messages.NAME_TOO_SIMILAR
                what = error_messages.NAMED[kind].format(name=quoted(name))
                raise LocalizedError.of(text, what=what, other=quoted(duplicate))
            self._by_key[name_key(name)] = name

    def find(self, spelling: str) -> str | None:
        wanted = name_key(spelling)
        return self._by_key.get(wanted) or self._by_key.get(wanted.strip(" .!'"))

    def nearest(self, spelling: str) -> str | None:
        """Return the most similar name, as a suggestion for a misspelling."""
        close = get_close_matches(name_key(spelling[:MAX_NAME_CHARACTERS]), self._by_key, n=1, cutoff=0.7)
        return self._by_key[close[0]] if close else None

    def masked(self, text: str) -> str:
        """Replace each name by as many underscores. Normalized text contains no underscores of its own."""
        return self.pattern.sub(lambda name: "_" * len(name[0]), text)

    def mentioned(self, text: str) -> list[str]:
        return list(filter(None, map(self.find, self.pattern.findall(text))))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(names_pattern(self.names), re.IGNORECASE)


def _check_name(kind: str, name: str) -> None:
    what = error_messages.NAME_OF[kind].format(name=quoted(name))
    if len(name) > MAX_NAME_CHARACTERS:
        raise LocalizedError.of(error_messages.NAME_TOO_LONG, what=what, most=MAX_NAME_CHARACTERS)
    if not name.isprintable() or not any(character.isalnum() for character in name_key(name)):
        raise LocalizedError.of(error_messages.NAME_UNPRINTABLE, what=what)
    if kind == "swarm" and (
        re.search("[:,;]|^>", name_key(name)) or name_key(name) in (*ENTRY_WORDS, *CONVERSION_WORDS)
    ):
        raise LocalizedError.of(error_messages.NAME_UNUSABLE, what=what)


class Names:
    """All names that orders may use. Raises `Refused` for names that orders could not tell apart."""

    def __init__(self, players: Sequence[str], swarms: Sequence[str]) -> None:
        self.players = NameIndex("player", players)
        self.swarms = NameIndex("swarm", swarms)
