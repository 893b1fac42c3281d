"""The game master's changes between rounds, needed because the surrounding Nomic game also affects accounts."""

import re
from typing import Annotated, TypeVar

from msgspec import structs

from spielleiter.beerace.model import error_messages, messages
from spielleiter.beerace.model.names import NameIndex, name_key
from spielleiter.beerace.model.rules import MAX_FIELDS, Rules
from spielleiter.beerace.model.state import Account, Foundation, RacingSwarm, State, check_players_and_accounts, goal
from spielleiter.core.errors import LocalizedError, quoted
from spielleiter.core.game import Act
from spielleiter.core.settings import Settings, setting

V = TypeVar("V")

_MAX_BOOKING = 10**12
_LONGEST_REASON = 300
_Player = Annotated[str, setting("The player's name", "Name der Person")]
_Swarm = Annotated[str, setting("The swarm's name", "Name des Schwarms")]
_Reason = Annotated[str, setting("The reason, which the report shows", "Der Grund, den die Auswertung nennt")]
_Honey = Annotated[int, setting("Honey jars", "Honiggläser", low=-_MAX_BOOKING, high=_MAX_BOOKING)]
_Kujambel = Annotated[int, setting("Kujambel", "Kujambel", low=-_MAX_BOOKING, high=_MAX_BOOKING)]
_Points = Annotated[int, setting("Nomic points", "Nomic-Punkte", low=-_MAX_BOOKING, high=_MAX_BOOKING)]


class PlayerBooking(Settings, frozen=True):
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
    "book": Act(messages.ACT_BOOK, PlayerBooking),
    "book_foundation": Act(messages.ACT_BOOK_FOUNDATION, FoundationBooking),
    "add_player": Act(messages.ACT_ADD_PLAYER, AddPlayer),
    "remove_player": Act(messages.ACT_REMOVE_PLAYER, RemovePlayer),
    "add_swarm": Act(messages.ACT_ADD_SWARM, AddSwarm),
    "remove_swarm": Act(messages.ACT_REMOVE_SWARM, RemoveSwarm),
}


def amend(rules: Rules, state: State, form: Settings) -> State:
    """Apply one act, given as its filled-in form, and validate the resulting state."""
    if isinstance(form, PlayerBooking | FoundationBooking):
        state = _book(state, form)
    elif isinstance(form, AddPlayer):
        if duplicate := state.names().players.find(form.player):
            raise LocalizedError.of(error_messages.ALREADY_PLAYING, name=quoted(duplicate))
        state = _with_account(
            state, _collapse_spaces(form.player), Account(0, form.kujambel, form.points, swarm_list(form.swarms))
        )
    elif isinstance(form, RemovePlayer):
        player = _require_name("player", form.player, state.names().players)
        racing = _without(state.racing, *state.players[player].swarms)
        state = structs.replace(state, players=_without(state.players, player), racing=racing)
    elif isinstance(form, AddSwarm):
        state = _add_swarm(rules, state, form)
    elif isinstance(form, RemoveSwarm):
        state = _remove_swarm(state, _require_name("swarm", form.swarm, state.names().swarms))
    check_players_and_accounts(state)
    return state


def _collapse_spaces(name: str) -> str:
    return " ".join(name.split())


def swarm_list(text: str) -> tuple[str, ...]:
    """Split a form field or a cell of the players file into swarm names."""
    return tuple(_collapse_spaces(name) for name in re.split(r"[,;|\n]", text) if name_key(name).strip("-"))


def _require_name(kind: str, spelling: str, index: NameIndex) -> str:
    if (name := index.find(spelling)) is None:
        raise error_messages.unknown_name(kind, spelling, index.names)
    return name


def _without(mapping: dict[str, V], *names: str) -> dict[str, V]:
    return {name: value for name, value in mapping.items() if name not in names}


def _with_account(state: State, player: str, account: Account) -> State:
    return structs.replace(state, players={**state.players, player: account})


def _book(state: State, form: PlayerBooking | FoundationBooking) -> State:
    if not form.reason.strip() or len(form.reason) > _LONGEST_REASON:
        raise LocalizedError.of(error_messages.REASON_NEEDED, most=_LONGEST_REASON)
    if not (form.honey or form.kujambel or (isinstance(form, PlayerBooking) and form.points)):
        raise LocalizedError.of(error_messages.AMOUNT_NEEDED)
    if isinstance(form, FoundationBooking):
        foundation = Foundation(state.foundation.honey + form.honey, state.foundation.kujambel + form.kujambel)
        return structs.replace(state, foundation=foundation)
    player = _require_name("player", form.player, state.names().players)
    old = state.players[player]
    new = Account(old.honey + form.honey, old.kujambel + form.kujambel, old.points + form.points, old.swarms)
    return _with_account(state, player, new)


def _add_swarm(rules: Rules, state: State, form: AddSwarm) -> State:
    player, swarm = _require_name("player", form.player, state.names().players), _collapse_spaces(form.swarm)
    account = state.players[player]
    state = _with_account(state, player, structs.replace(account, swarms=(*account.swarms, swarm)))
    if form.field is None:
        return state
    if state.opens_race:
        raise LocalizedError.of(error_messages.NO_RACE_TO_JOIN)
    if form.field >= goal(rules, state):
        raise LocalizedError.of(error_messages.BEYOND_THE_LINE, field=form.field, goal=goal(rules, state))
    return structs.replace(state, racing={**state.racing, swarm: RacingSwarm(form.field)})


def _remove_swarm(state: State, swarm: str) -> State:
    owner = state.owners()[swarm]
    kept = tuple(name for name in state.players[owner].swarms if name != swarm)
    state = _with_account(state, owner, structs.replace(state.players[owner], swarms=kept))
    return structs.replace(state, racing=_without(state.racing, swarm))
