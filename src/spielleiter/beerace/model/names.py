"""Names of players and swarms, found in any letter case and with `ue` for `ü`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.text import Text

MAX_NAME_CHARACTERS = 80
ENTRY_WORDS = ("start", "enter", "entry", "entries", "am start", "meldung", "meldungen", "anmeldung", "teilnahme")
CONVERSION_WORDS = ("umtausch", "honigumtausch", "tausch", "umwandlung", "convert", "conversion", "exchange")

# Emphasis, quotation marks and invisible characters mean nothing; typographic twins become the plain sign.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys('*_`"„“”«»\u00ad\u200b\u200e\u200f\ufeff', "")
    | dict.fromkeys("‐‑–—−", "-")
    | dict.fromkeys("’‘", "'")
)
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}
_SPELT_OUT = str.maketrans(_UMLAUTS)


def plain(text: str) -> str:
    """A line without its typography."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).split())


def key(text: str) -> str:
    """What all spellings of a name or a keyword have in common."""
    return plain(text).casefold().translate(_SPELT_OUT)


def spellings(name: str) -> str:
    """A pattern for the name in plain text, to be used without regard to case."""
    pattern = re.escape(plain(name).lower().translate(_SPELT_OUT))
    for umlaut, spelt_out in _UMLAUTS.items():
        pattern = pattern.replace(spelt_out, f"(?:{spelt_out}|{umlaut})")
    return pattern


def any_name(names: Iterable[str]) -> str:
    """A pattern for whole names that prefers the longest."""
    choices = "|".join(spellings(name) for name in sorted(names, key=len, reverse=True))
    return rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)"


class Directory:
    """The players, or the swarms."""

    def __init__(self, kind: str, names: Sequence[str]) -> None:
        self.names = names
        self._by_key: dict[str, str] = {}
        for name in names:
            _check(kind, name)
            if (twin := self._by_key.get(key(name))) is not None:
                alike = Text("cannot be told from {twin}", "ist von {twin} nicht zu unterscheiden").format(
                    twin=quoted(twin)
                )
                problem = Text("appears twice", "kommt zweimal vor") if twin == name else alike
                raise LocalizedError(
                    "the {kind} {name} {problem}",
                    "der Name {name} {problem}",
                    kind=kind,
                    name=quoted(name),
                    problem=problem,
                )
            self._by_key[key(name)] = name

    def find(self, spelling: str) -> str | None:
        wanted = key(spelling)
        return self._by_key.get(wanted) or self._by_key.get(wanted.strip(" .!'"))

    def nearest(self, spelling: str) -> str | None:
        close = get_close_matches(key(spelling[:MAX_NAME_CHARACTERS]), self._by_key, n=1, cutoff=0.7)
        return self._by_key[close[0]] if close else None

    def masked(self, text: str) -> str:
        """The text with each name turned into as many underscores, which plain text never holds."""
        return self.pattern.sub(lambda name: "_" * len(name[0]), text)

    def mentioned(self, text: str) -> list[str]:
        return list(filter(None, map(self.find, self.pattern.findall(text))))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(any_name(self.names), re.IGNORECASE)


def _check(kind: str, name: str) -> None:
    what = Text(f"the {kind}'s name {quoted(name)}", f"der Name {quoted(name)}")
    if len(name) > MAX_NAME_CHARACTERS:
        raise LocalizedError(
            "{what} is longer than the limit of {most} characters",
            "{what} hat mehr als {most} Zeichen",
            what=what,
            most=MAX_NAME_CHARACTERS,
        )
    if not name.isprintable() or not any(character.isalnum() for character in key(name)):
        raise LocalizedError(
            "{what} must be printable and hold a letter or a digit",
            "{what} muss druckbar sein und einen Buchstaben oder eine Ziffer enthalten",
            what=what,
        )
    if kind == "swarm" and (re.search("[:,;]|^>", key(name)) or key(name) in (*ENTRY_WORDS, *CONVERSION_WORDS)):
        raise LocalizedError(
            "{what} could not be ordered: it must not hold : , or ; nor begin with > nor be a keyword",
            "{what} taugt nicht für Befehle: Er darf weder : , ; enthalten noch mit > beginnen noch ein Stichwort sein",
            what=what,
        )


class Names:
    """Everybody who can be named in orders. Raises `Refused` for names that orders could not tell apart."""

    def __init__(self, players: Sequence[str], swarms: Sequence[str]) -> None:
        self.players = Directory("player", players)
        self.swarms = Directory("swarm", swarms)
