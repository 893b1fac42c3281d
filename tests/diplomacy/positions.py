"""Positions and rounds in few words."""

from random import Random

from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.judge.legal_orders import legal_orders_by_unit
from spielleiter.diplomacy.model.board import ARMY, FLEET, BoardUnit, shipped_board
from spielleiter.diplomacy.model.places import province_of
from spielleiter.diplomacy.model.state import Phase, State, read_state
from tests.support import ROOT

STANDARD = shipped_board()
SMALL_FILE = ROOT / "tests" / "diplomacy" / "small_board.json"
ISLES = [SMALL_FILE.with_name("importing") / name for name in ("map.isles", "seed.isles")]
SEASON = ROOT / "examples" / "diplomacy_season"
AUTUMN_1901 = SEASON / "1901-2-Herbst-Stellung.txt"
_POWERS = {power[0]: power for power in STANDARD.powers}


def by_power(text):
    """`G: A MUN, F KIE; R: A WAR` as lists by power, each named by its English initial."""
    parts = [part.strip().partition(": ") for part in text.split(";") if part.strip()]
    return {_POWERS[initial]: items.split(", ") for initial, _, items in parts}


def position(units, centres="", phase="S1903M"):
    return read_state(STANDARD, {"phase": phase, "units": by_power(units), "centres": by_power(centres)})


def play(state, profile="house", rules=None, events=(), **texts):
    orders = {_POWERS[initial]: text for initial, text in texts.items()}
    return GAME.resolve(GAME.profiles.by_name(profile, rules), state, orders, events)


def moves(orders, profile="datc", **rules):
    """Play `G: A MUN - BUR; F: A PAR H` on a board that holds just the ordered units."""
    listed = by_power(orders)
    units = {power: list({" ".join(order.split()[:2]) for order in own}) for power, own in listed.items()}
    state = read_state(STANDARD, {"phase": "S1903M", "units": units})
    return play(state, profile, rules, **{power[0]: "\n".join(own) for power, own in listed.items()})


def units_of(played, initial):
    return ", ".join(map(str, played.state.units_of(_POWERS[initial])))


def causes(played):
    """Each unit's last outcome, by the province in which it stood."""
    outcomes = played.typed_outcomes()
    return {each.unit.province: f"{each.cause.code} {each.by}".strip() for each in outcomes if each.unit}


def crowded(seed, autumn=False, board=STANDARD):
    """A board on which most units touch others, and orders in which most supports and convoys match a move."""
    random = Random(seed)
    powers = random.sample(board.powers, random.randint(2, len(board.powers)))
    units = {}
    for kind, share in ((FLEET, 0.35), (ARMY, 0.6)):
        for place in board.steps[kind]:
            if province_of(place) not in units and random.random() < (0.8 if place in board.seas else share):
                units[province_of(place)] = BoardUnit.at(random.choice(powers), kind, place)
    owners = {centre: random.choice(board.powers) for centre in sorted(board.centres)}
    state = State(board, Phase(1905, autumn, "movement"), units, owners)
    legal = {
        unit: legal_orders for power in powers for unit, legal_orders in legal_orders_by_unit(state, power).items()
    }
    chosen = {
        unit: _some_move(random, legal_orders)
        for unit, legal_orders in legal.items()
        if random.random() < (0.25 if unit.place in board.seas else 0.5)
    }
    aims = {unit: province_of(legal_order.target) for unit, legal_order in chosen.items()}
    for unit, legal_orders in legal.items():
        helping = [each for each in legal_orders if each.other and aims.get(each.other, "") == each.target]
        convoys = [each for each in helping if each.verb == "convoy"]
        chosen.setdefault(unit, random.choice((convoys if random.random() < 0.7 else []) or helping or legal_orders))
    return state, {power: [str(each) for unit, each in chosen.items() if unit.power == power] for power in powers}


def _some_move(random, legal_orders):
    by_sea = [legal_order for legal_order in legal_orders if legal_order.via]
    direct = [legal_order for legal_order in legal_orders if legal_order.verb == "move" and not legal_order.via]
    return random.choice(by_sea if by_sea and random.random() < 0.3 else direct or legal_orders[:1])
