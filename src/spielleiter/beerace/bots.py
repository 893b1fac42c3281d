"""The built-in bots. They submit their orders as text, as people do."""

from collections.abc import Mapping
from functools import lru_cache
from math import comb, exp
from random import Random

from msgspec import Struct

from spielleiter.beerace.model.rules import Conversion, Rules
from spielleiter.beerace.model.state import State, Vote, goal
from spielleiter.beerace.model.voting import count_votes
from spielleiter.beerace.notation.writing import order_lines
from spielleiter.core.bots import BuiltIn, Choice, Parameter, Player, parameter_values
from spielleiter.core.errors import BadSetting, unknown

KUJAMBEL_PER_POINT = 100

BOTS = {
    "random": BuiltIn("Gives every order and vote by chance."),
    "beekeeper": BuiltIn(
        "Learns how often the others vote yes, and casts the vote that is worth most in honey and in the race.",
        {
            # How much a lead in the race counts against honey.
            "ambition": Parameter(1.0, 0.0, 5.0),
            # The weight that earlier rounds keep in its estimate of the others.
            "memory": Parameter(0.8, 0.0, 0.99),
            # The randomness of its votes, in jars of expected gain. Without it, equal bots would all vote alike.
            "whim": Parameter(0.3, 0.01, 3.0),
        },
    ),
}


def make_player(bot: Choice, rules: Rules, seat: str, seed: int) -> Player[State, str]:
    if bot.name not in BOTS:
        raise BadSetting(unknown("bot", bot.name, BOTS))
    values = parameter_values(BOTS[bot.name].parameters, bot.parameters)
    random = Random(f"{seed} {seat}")
    return RandomBot(rules, seat, random) if bot.name == "random" else Beekeeper(rules, seat, random, values)


class RandomBot(Player[State, str]):
    _VOTES: tuple[Vote, ...] = ("yes", "no", "abstain")
    _CONVERSIONS: tuple[Conversion, ...] = ("points", "kujambel")

    def __init__(self, rules: Rules, seat: str, random: Random) -> None:
        self._rules, self._seat, self._random = rules, seat, random

    def orders(self, state: State) -> str:
        rules, random, account = self._rules, self._random, state.players[self._seat]
        entries: list[str] = []
        if state.enterable(self._seat):
            paid = max(0, account.kujambel) // rules.entry_fee if rules.entry_fee else len(account.swarms)
            entries = random.sample(
                account.swarms, random.randint(1, min(len(account.swarms), rules.free_swarms + paid))
            )
        pending = state.pending()
        votes = dict(zip(pending, random.choices(self._VOTES, k=len(pending)), strict=True))
        moves = {swarm: random.choice(rules.distances) for swarm in entries or state.racing_swarms(self._seat)}
        conversion = random.choice(self._CONVERSIONS) if state.opens_race else None
        return "\n".join(order_lines("en", votes, moves, entries, conversion))


class _Effect(Struct, frozen=True):
    """The expected difference between voting yes and voting no."""

    # Jars per field of the order, beyond what the average rival gains.
    honey: float
    flight_chance: float


class Beekeeper(Player[State, str]):
    """Estimates how often the others vote yes, and favours the vote with the higher expected value."""

    def __init__(self, rules: Rules, seat: str, random: Random, values: Mapping[str, float]) -> None:
        self._rules, self._seat, self._random = rules, seat, random
        self._ambition, self._memory, self._whim = values["ambition"], values["memory"], values["whim"]
        # How often the others have voted yes on their own orders, and on anybody else's.
        self._owners_yes = self._others_yes = 0.5

    def orders(self, state: State) -> str:
        rules = self._rules
        if state.opens_race:
            entries = state.enterable(self._seat)[: rules.free_swarms]
            better: Conversion = "kujambel" if rules.lot_kujambel > rules.lot_points * KUJAMBEL_PER_POINT else "points"
            return "\n".join(order_lines("en", {}, dict.fromkeys(entries, rules.max_distance), entries, better))
        owners = state.owners()
        self._learn(state, owners)
        moves = dict.fromkeys(state.racing_swarms(self._seat), rules.max_distance)
        return "\n".join(order_lines("en", self._votes(state, owners), moves))

    def _learn(self, state: State, owners: Mapping[str, str]) -> None:
        own: list[Vote] = []
        foreign: list[Vote] = []
        for swarm, votes in state.last_votes.items():
            others = dict(votes)
            others.pop(self._seat, None)
            if vote := others.pop(owners.get(swarm, ""), None):
                own.append(vote)
            foreign += others.values()
        if own:
            self._owners_yes += (1 - self._memory) * (own.count("yes") / len(own) - self._owners_yes)
        if foreign:
            self._others_yes += (1 - self._memory) * (foreign.count("yes") / len(foreign) - self._others_yes)

    def _votes(self, state: State, owners: Mapping[str, str]) -> dict[str, Vote]:
        rules, seats = self._rules, len(state.players)
        # Rounded, so that the sums can be reused.
        odds = round(self._owners_yes, 1), round(self._others_yes * 20) / 20
        effects = {mine: _effect(rules, seats, mine, *odds) for mine in (False, True)}
        prize = state.players[self._seat].honey * rules.winner_honey + state.pot * rules.lot_jars / KUJAMBEL_PER_POINT
        line = goal(rules, state)
        votes: dict[str, Vote] = {}
        for swarm, distance in state.pending().items():
            mine = owners[swarm] == self._seat
            progress = min(1.0, distance / max(1, line - state.racing[swarm].field))
            stake = self._ambition * prize * progress * (1 if mine else -1 / max(1, seats - 1))
            gain = effects[mine].honey * distance + effects[mine].flight_chance * stake
            yes_chance = 1 / (1 + exp(max(-50.0, min(50.0, -gain / self._whim))))
            votes[swarm] = "yes" if self._random.random() < yes_chance else "no"
        return votes


@lru_cache(maxsize=4096)
def _effect(rules: Rules, seats: int, mine: bool, owner_yes: float, others_yes: float) -> _Effect:
    """Compute the expectation over every number of yes votes that the other players may cast."""
    owners: list[tuple[dict[str, Vote], float]] = [({"owner": "yes"}, owner_yes), ({"owner": "no"}, 1 - owner_yes)]
    others = seats - (1 if mine else 2)
    honey = flight_chance = 0.0
    for owners_vote, weight in [({}, 1.0)] if mine else owners:
        for yes in range(others + 1):
            chance = weight * comb(others, yes) * others_yes**yes * (1 - others_yes) ** (others - yes)
            votes: dict[str, Vote] = {str(voter): "yes" if voter < yes else "no" for voter in range(others)}
            with_yes, with_no = (
                count_votes(rules, "me" if mine else "owner", 1, {**votes, **owners_vote, "me": vote})
                for vote in _YES_AND_NO
            )
            honey += chance * (_honey_lead(with_yes.honey, seats) - _honey_lead(with_no.honey, seats))
            flight_chance += chance * (with_yes.flies - with_no.flies)
    return _Effect(honey, flight_chance)


_YES_AND_NO: tuple[Vote, ...] = ("yes", "no")


def _honey_lead(honey: Mapping[str, int], seats: int) -> float:
    """Return the bot's honey minus the average of the other players."""
    mine = honey.get("me", 0)
    return mine - (sum(honey.values()) - mine) / max(1, seats - 1)
