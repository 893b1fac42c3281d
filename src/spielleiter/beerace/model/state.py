"""The state between two rounds: its records, its JSON form and its validation."""

from functools import lru_cache
from typing import Literal

import msgspec
from msgspec import Struct, field

from spielleiter.beerace.model import error_messages
from spielleiter.beerace.model.names import Names
from spielleiter.beerace.model.rules import Rules
from spielleiter.core.codec import Json, convert
from spielleiter.core.errors import LocalizedError, Refused, quoted
from spielleiter.core.text import Text

Vote = Literal["yes", "no", "abstain"]

MAX_PLAYERS = 100
MAX_SWARMS = 300
# JSON parsers that use floats are still exact up to this amount.
MAX_AMOUNT = 10**15


class Account(Struct, frozen=True, forbid_unknown_fields=True):
    honey: int = 0
    kujambel: int = 0
    points: int = 0
    swarms: tuple[str, ...] = ()


class Foundation(Struct, frozen=True, forbid_unknown_fields=True):
    honey: int = 0
    kujambel: int = 0


class RacingSwarm(Struct, frozen=True, forbid_unknown_fields=True):
    """A swarm in the current race."""

    field: int
    # The move order that the coming round votes on.
    order: int | None = None


class State(Struct, frozen=True, forbid_unknown_fields=True):
    # Finished rounds of this race.
    race_round: int = 0
    pot: int = 0
    foundation: Foundation = field(default_factory=Foundation)
    players: dict[str, Account] = {}
    racing: dict[str, RacingSwarm] = {}
    # Finished rounds and finished races of the whole game.
    turn: int = 0
    races_done: int = 0
    # Fields that the line has moved beyond one a round, so that a new `line_step` is not applied retroactively.
    line_extra: int = 0
    # The votes of the round before, by swarm and voter: public, and what a bot learns from.
    last_votes: dict[str, dict[str, Vote]] = {}
    # A match of bots is `over` when the jars of its last race are converted. Other games have no last race.
    last_race: int | None = None
    over: bool = False

    @property
    def opens_race(self) -> bool:
        return self.race_round == 0

    @property
    def only_converts(self) -> bool:
        """Whether the coming round is a bot match's last, which converts honey and opens no race."""
        return self.opens_race and self.last_race is not None and self.races_done >= self.last_race

    def pending(self) -> dict[str, int]:
        """The move orders that the coming round votes on."""
        return {swarm: racer.order for swarm, racer in self.racing.items() if racer.order is not None}

    def owners(self) -> dict[str, str]:
        return {swarm: player for player, account in self.players.items() for swarm in account.swarms}

    def enterable(self, player: str) -> tuple[str, ...]:
        """The swarms that the player may enter in the coming round."""
        return self.players[player].swarms if self.opens_race and not self.only_converts else ()

    def racing_swarms(self, player: str) -> list[str]:
        return [swarm for swarm in self.players[player].swarms if swarm in self.racing]

    def names(self) -> Names:
        return _names(tuple(self.players), tuple(s for account in self.players.values() for s in account.swarms))


_names = lru_cache(maxsize=32)(Names)


def goal(rules: Rules, state: State) -> int:
    """The first field beyond the line (¶6)."""
    return rules.fields - state.race_round - state.line_extra


def is_over(rules: Rules, state: State) -> bool:
    return state.over or (rules.turns is not None and state.turn >= rules.turns)


def round_number(rules: Rules, state: State) -> int:
    """The coming round's number in mails, which counts on across races."""
    return rules.first_round + state.turn


def write_state(state: State) -> Json:
    data = msgspec.json.decode(msgspec.json.encode(state))
    if debtors := [player for player, account in state.players.items() if account.kujambel < 0]:
        data["debtors"] = debtors
    return data


def read_state(rules: Rules, data: Json) -> State:
    """Convert and validate a state.

    Negative Kujambel need the setting `overdraft`, or the player's name in `debtors`, which `write_state` fills in.
    """
    given = convert(data, dict[str, Json], "the state")
    debtors = convert(given.get("debtors", []), list[str], "the state's debtors")
    parts = {name: value for name, value in given.items() if name != "debtors"}
    # One by one first, so that an error names the player or the swarm.
    shapes: list[tuple[str, str, type[Struct]]] = [("players", "player", Account), ("racing", "swarm", RacingSwarm)]
    for part, kind, shape in shapes:
        for name, entry in convert(parts.get(part, {}), dict[str, Json], f"the state's {part}").items():
            convert(entry, shape, f"the {kind} {quoted(name)}")
    state = convert(parts, State, "the state")
    check_players_and_accounts(state)
    _check_race(rules, state)
    for player, account in state.players.items():
        if account.kujambel < 0 and not rules.overdraft and player not in debtors:
            raise Refused(
                f"the kujambel of {quoted(player)} are negative ({account.kujambel}), "
                'which needs the setting overdraft or the name in the state\'s list "debtors"'
            )
    return state


def check_players_and_accounts(state: State) -> None:
    """Validate the numbers and names of players and swarms, and the ranges of all balances."""
    if not 1 <= len(state.players) <= MAX_PLAYERS:
        raise LocalizedError.of(error_messages.PLAYER_COUNT, most=MAX_PLAYERS, count=len(state.players))
    if (swarms := sum(len(account.swarms) for account in state.players.values())) > MAX_SWARMS:
        raise LocalizedError.of(error_messages.TOO_MANY_SWARMS, count=swarms, most=MAX_SWARMS)
    state.names()
    _check_range(error_messages.POT, state.pot)
    _check_range(error_messages.FOUNDATION_HONEY, state.foundation.honey)
    _check_range(error_messages.FOUNDATION_KUJAMBEL, state.foundation.kujambel)
    for player, account in state.players.items():
        name = quoted(player)
        _check_range(error_messages.HONEY_OF.format(name=name), account.honey)
        _check_range(error_messages.KUJAMBEL_OF.format(name=name), account.kujambel, -MAX_AMOUNT)
        _check_range(error_messages.POINTS_OF.format(name=name), account.points, -MAX_AMOUNT)


def _check_race(rules: Rules, state: State) -> None:
    for name in ("race_round", "turn", "races_done", "last_race"):
        _check_range(Text.same(name), getattr(state, name) or 0)
    if not 1 <= goal(rules, state) <= rules.fields or (state.opens_race and state.line_extra):
        extra = f" with line_extra {quoted(state.line_extra)}" if state.line_extra else ""
        raise Refused(f"race_round {state.race_round}{extra} is impossible for the line on {rules.fields} fields")
    owners = state.owners()
    for swarm, racer in state.racing.items():
        if swarm not in owners:
            nearest = state.names().swarms.nearest(swarm)
            hint = f" (is it {quoted(nearest)}? Spell it alike in both places)" if nearest else ""
            raise Refused(f"the racing swarm {quoted(swarm)} has no owner among the players{hint}")
        name = quoted(swarm)
        _check_range(error_messages.FIELD_OF.format(name=name), racer.field, 1, rules.fields)
        if racer.order is not None:
            _check_range(
                error_messages.ORDER_OF.format(name=name),
                racer.order,
                rules.min_distance,
                rules.max_distance,
            )
        if state.opens_race:
            raise Refused(f"the swarm {quoted(swarm)} is racing, but race_round is 0, so the race has not opened")


def _check_range(what: Text, value: int, low: int = 0, high: int = MAX_AMOUNT) -> None:
    if not low <= value <= high:
        too_low = error_messages.NOT_NEGATIVE if low == 0 else error_messages.AT_LEAST.format(bound=low)
        limit = error_messages.AT_MOST.format(bound=high) if value > high else too_low
        raise LocalizedError.of(error_messages.OUT_OF_RANGE, what=what, value=quoted(value), limit=limit)
