"""What the game master does between rounds, since the rest of the Nomic game changes accounts too."""

import re
from typing import Annotated, TypeVar

from msgspec import structs

from spielleiter.beerace.model.names import Directory, key
from spielleiter.beerace.model.rules import MAX_FIELDS, Rules
from spielleiter.beerace.model.state import Account, Foundation, Racer, State, check_holdings, goal
from spielleiter.core.errors import LocalizedError, quoted, unknown
from spielleiter.core.game import Act
from spielleiter.core.settings import Settings, setting
from spielleiter.core.text import Text

V = TypeVar("V")

_MOST = 10**12
_LONGEST_REASON = 300
_Player = Annotated[str, setting("The player's name", "Name der Person")]
_Swarm = Annotated[str, setting("The swarm's name", "Name des Schwarms")]
_Reason = Annotated[str, setting("The reason, which the report shows", "Der Grund, den die Auswertung nennt")]
_Honey = Annotated[int, setting("Honey jars", "Honiggläser", low=-_MOST, high=_MOST)]
_Kujambel = Annotated[int, setting("Kujambel", "Kujambel", low=-_MOST, high=_MOST)]
_Points = Annotated[int, setting("Nomic points", "Nomic-Punkte", low=-_MOST, high=_MOST)]


class Booking(Settings, frozen=True):
    player: _Player
    reason: _Reason
    honey: _Honey = 0
    kujambel: _Kujambel = 0
    points: _Points = 0


class FoundationBooking(Settings, frozen=True):
    reason: _Reason
    honey: _Honey = 0
    kujambel: _Kujambel = 0


class AddPlayer(Settings, frozen=True):
    player: _Player
    swarms: Annotated[str, setting("Their swarms, with commas between", "Ihre Schwärme, durch Kommas getrennt")] = ""
    kujambel: _Kujambel = 0
    points: _Points = 0


class RemovePlayer(Settings, frozen=True):
    player: _Player


class AddSwarm(Settings, frozen=True):
    player: _Player
    swarm: _Swarm
    field: Annotated[
        int | None,
        setting(
            "The field on which it joins the running race; without one it waits for the next",
            "Das Feld, auf dem er ins laufende Rennen einsteigt; ohne Feld wartet er auf das nächste",
            low=1,
            high=MAX_FIELDS,
        ),
    ] = None


class RemoveSwarm(Settings, frozen=True):
    swarm: _Swarm


ACTS = {
    "book": Act(Text("Book to a player's account", "Auf ein Konto buchen"), Booking),
    "book_foundation": Act(Text("Book to the foundation", "Bei der Stiftung buchen"), FoundationBooking),
    "add_player": Act(Text("Add a player", "Person aufnehmen"), AddPlayer),
    "remove_player": Act(Text("Remove a player", "Person entfernen"), RemovePlayer),
    "add_swarm": Act(Text("Add a swarm", "Schwarm hinzufügen"), AddSwarm),
    "remove_swarm": Act(Text("Remove a swarm", "Schwarm entfernen"), RemoveSwarm),
}


def amend(rules: Rules, state: State, form: Settings) -> State:
    if isinstance(form, Booking | FoundationBooking):
        state = _book(state, form)
    elif isinstance(form, AddPlayer):
        if twin := state.names().players.find(form.player):
            raise LocalizedError(
                "the player {name} is already in the game", "{name} spielt schon mit", name=quoted(twin)
            )
        state = _with_account(state, tidy(form.player), Account(0, form.kujambel, form.points, swarm_list(form.swarms)))
    elif isinstance(form, RemovePlayer):
        player = _known("player", form.player, state.names().players)
        racing = _without(state.racing, *state.players[player].swarms)
        state = structs.replace(state, players=_without(state.players, player), racing=racing)
    elif isinstance(form, AddSwarm):
        state = _add_swarm(rules, state, form)
    elif isinstance(form, RemoveSwarm):
        state = _remove_swarm(state, _known("swarm", form.swarm, state.names().swarms))
    check_holdings(state)
    return state


def tidy(name: str) -> str:
    return " ".join(name.split())


def swarm_list(text: str) -> tuple[str, ...]:
    """The names in a form's field or a cell of the players file."""
    return tuple(tidy(name) for name in re.split(r"[,;|\n]", text) if key(name).strip("-"))


def _known(kind: str, spelling: str, directory: Directory) -> str:
    if (name := directory.find(spelling)) is None:
        raise LocalizedError(
            "{english}",
            "{name} gibt es nicht; möglich: {valid}",
            english=unknown(kind, spelling, directory.names),
            name=quoted(spelling),
            valid=", ".join(directory.names),
        )
    return name


def _without(mapping: dict[str, V], *names: str) -> dict[str, V]:
    return {name: value for name, value in mapping.items() if name not in names}


def _with_account(state: State, player: str, account: Account) -> State:
    return structs.replace(state, players={**state.players, player: account})


def _book(state: State, form: Booking | FoundationBooking) -> State:
    if not form.reason.strip() or len(form.reason) > _LONGEST_REASON:
        raise LocalizedError(
            "a booking needs a reason of 1 to {most} characters",
            "eine Buchung braucht einen Grund von 1 bis {most} Zeichen",
            most=_LONGEST_REASON,
        )
    if not (form.honey or form.kujambel or (isinstance(form, Booking) and form.points)):
        raise LocalizedError(
            "the booking changes nothing: give an amount, negative to take it away",
            "die Buchung ändert nichts: Es fehlt ein Betrag, zum Abbuchen ein negativer",
        )
    if isinstance(form, FoundationBooking):
        foundation = Foundation(state.foundation.honey + form.honey, state.foundation.kujambel + form.kujambel)
        return structs.replace(state, foundation=foundation)
    player = _known("player", form.player, state.names().players)
    old = state.players[player]
    new = Account(old.honey + form.honey, old.kujambel + form.kujambel, old.points + form.points, old.swarms)
    return _with_account(state, player, new)


def _add_swarm(rules: Rules, state: State, form: AddSwarm) -> State:
    player, swarm = _known("player", form.player, state.names().players), tidy(form.swarm)
    account = state.players[player]
    state = _with_account(state, player, structs.replace(account, swarms=(*account.swarms, swarm)))
    if form.field is None:
        return state
    if state.opens_race:
        raise LocalizedError(
            "no race is running, so the swarm takes no field; its owner can enter it in the coming round",
            "es läuft kein Rennen, also bekommt der Schwarm kein Feld; er kann in der kommenden Runde starten",
        )
    if form.field >= goal(rules, state):
        raise LocalizedError(
            "field {field} is beyond the line, which lies before field {goal}",
            "Feld {field} liegt hinter der Ziellinie, die vor Feld {goal} verläuft",
            field=form.field,
            goal=goal(rules, state),
        )
    return structs.replace(state, racing={**state.racing, swarm: Racer(form.field)})


def _remove_swarm(state: State, swarm: str) -> State:
    owner = state.owners()[swarm]
    kept = tuple(name for name in state.players[owner].swarms if name != swarm)
    state = _with_account(state, owner, structs.replace(state.players[owner], swarms=kept))
    return structs.replace(state, racing=_without(state.racing, swarm))
