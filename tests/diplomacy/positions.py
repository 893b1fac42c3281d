"""Positions and rounds in few words."""

from random import Random

from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.judge.legal_orders import legal_commands
from spielleiter.diplomacy.model.board import ARMY, CENTRES, FLEET, POWERS, SEAS, STEPS
from spielleiter.diplomacy.model.state import Phase, State, Unit, read_state
from tests.support import ROOT

SEASON = ROOT / "examples" / "diplomacy_season"
AUTUMN_1901 = SEASON / "1901-2-Herbst-Stellung.txt"
_POWERS = {power[0]: power for power in POWERS}


def by_power(text):
    """`G: A MUN, F KIE; R: A WAR` as lists by power, each named by its English initial."""
    parts = [part.strip().partition(": ") for part in text.split(";") if part.strip()]
    return {_POWERS[initial]: items.split(", ") for initial, _, items in parts}


def position(units, centres="", phase="S1903M"):
    return read_state({"phase": phase, "units": by_power(units), "centres": by_power(centres)})


def play(state, profile="house", rules=None, events=(), **texts):
    orders = {_POWERS[initial]: text for initial, text in texts.items()}
    return GAME.resolve(GAME.profiles.by_name(profile, rules), state, orders, events)


def moves(orders, profile="datc", **rules):
    """Play `G: A MUN - BUR; F: A PAR H` on a board that holds just the ordered units."""
    listed = by_power(orders)
    units = {power: list({" ".join(order.split()[:2]) for order in own}) for power, own in listed.items()}
    state = read_state({"phase": "S1903M", "units": units})
    return play(state, profile, rules, **{power[0]: "\n".join(own) for power, own in listed.items()})


def units_of(played, initial):
    return ", ".join(map(str, played.state.units_of(_POWERS[initial])))


def causes(played):
    """Each unit's last outcome, by the province in which it stood."""
    outcomes = played.typed_outcomes()
    return {each.unit.place[:3]: f"{each.cause.code} {each.by}".strip() for each in outcomes if each.unit}


def crowded(seed, autumn=False):
    """A board on which most units touch others, and orders in which most supports and convoys match a move."""
    random = Random(seed)
    powers = random.sample(POWERS, random.randint(2, 7))
    units = {}
    for kind, share in ((FLEET, 0.35), (ARMY, 0.6)):
        for place in STEPS[kind]:
            if place[:3] not in units and random.random() < (0.8 if place in SEAS else share):
                units[place[:3]] = Unit(random.choice(powers), kind, place)
    owners = {centre: random.choice(POWERS) for centre in sorted(CENTRES)}
    state = State(Phase(1905, autumn, "movement"), units, owners)
    legal = {unit: commands for power in powers for unit, commands in legal_commands(state, power).items()}
    chosen = {
        unit: _some_move(random, commands)
        for unit, commands in legal.items()
        if random.random() < (0.25 if unit.place in SEAS else 0.5)
    }
    aims = {unit: command.target[:3] for unit, command in chosen.items()}
    for unit, commands in legal.items():
        helping = [each for each in commands if each.other and aims.get(each.other, "") == each.target]
        convoys = [each for each in helping if each.verb == "convoy"]
        chosen.setdefault(unit, random.choice((convoys if random.random() < 0.7 else []) or helping or commands))
    return state, {power: [str(each) for unit, each in chosen.items() if unit.power == power] for power in powers}


def _some_move(random, commands):
    by_sea = [command for command in commands if command.via]
    direct = [command for command in commands if command.verb == "move" and not command.via]
    return random.choice(by_sea if by_sea and random.random() < 0.3 else direct)
