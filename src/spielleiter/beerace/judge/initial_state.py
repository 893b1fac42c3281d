"""Initial states for bot matches and for tables."""

import re
from collections.abc import Sequence

from spielleiter.beerace.judge.acts import swarm_list
from spielleiter.beerace.model import error_messages
from spielleiter.beerace.model.names import NameIndex
from spielleiter.beerace.model.rules import Rules
from spielleiter.beerace.model.state import Account, State, check_players_and_accounts
from spielleiter.core.errors import BadSetting, LocalizedError, quoted
from spielleiter.core.postal import Entrant

_BOT_SEATS = {
    "Anna": "Summsi",
    "Bodo": "Brummer",
    "Cem": "Stachel",
    "Dora": "Wabe",
    "Emil": "Pollen",
    "Frida": "Nektar",
    "Gero": "Drohne",
    "Hanna": "Linde",
    "Ida": "Klee",
    "Jonas": "Raps",
    "Kim": "Heide",
    "Lena": "Akazie",
    "Malte": "Distel",
    "Nora": "Salbei",
    "Ole": "Thymian",
    "Pia": "Lavendel",
    "Quirin": "Mohn",
    "Rosa": "Malve",
    "Sven": "Ginster",
    "Tina": "Melisse",
}
_SUFFIXES = ("", " II", " III", " IV", " V")
MAX_BOTS = len(_BOT_SEATS)

PLAYER_COLUMNS = {
    "swarms": ("swarms", "swarm", "Schwärme", "Schwaerme", "Schwarm", "Bienenschwärme", "Bienenschwarm"),
    "kujambel": ("kujambel", "Kujambeln"),
    "points": ("points", "Nomic points", "Punkte", "Nomic-Punkte"),
}
# Whole amounts, perhaps with one kind of thousands separator, and with the `,00` that spreadsheets add.
_AMOUNT = re.compile(r"([+-]?(?:[0-9]{1,15}|[0-9]{1,3}([., '’])[0-9]{3}(?:\2[0-9]{3}){0,3}))(?:[.,]00?)?")


def match_start(rules: Rules, seats: int) -> State:
    if rules.line_step == 0 and rules.turns is None:
        raise BadSetting("with line_step 0 a race may never end, so a match needs turns")
    players = {
        player: Account(kujambel=rules.bot_kujambel, swarms=tuple(swarm + end for end in _SUFFIXES[: rules.bot_swarms]))
        for player, swarm in list(_BOT_SEATS.items())[:seats]
    }
    return State(players=players, last_race=rules.races)


def table_start(entrants: Sequence[Entrant]) -> State:
    NameIndex("player", [entrant.name for entrant in entrants])  # Refuses duplicates, which a dict would merge.
    players = {
        entrant.name: Account(
            kujambel=_amount(entrant, "kujambel"),
            points=_amount(entrant, "points"),
            swarms=swarm_list(entrant.columns.get("swarms", "")),
        )
        for entrant in entrants
    }
    state = State(players=players)
    check_players_and_accounts(state)
    if not state.owners():
        raise LocalizedError.of(error_messages.NO_SWARMS)
    return state


def _amount(entrant: Entrant, column: str) -> int:
    text = " ".join(entrant.columns.get(column, "").replace("−", "-").split()) or "0"
    if not (match := _AMOUNT.fullmatch(text)):
        raise LocalizedError.of(
            error_messages.NOT_A_WHOLE_NUMBER, column=column, name=quoted(entrant.name), text=quoted(text)
        )
    return int(re.sub("[^0-9-]", "", match[1]))
