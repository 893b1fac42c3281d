"""The convoy searches, against a list of all routes."""

from random import Random

import pytest

from spielleiter.diplomacy.game import GAME
from spielleiter.diplomacy.judge import convoys
from spielleiter.diplomacy.judge.convoy_paradox import failing_convoys
from spielleiter.diplomacy.judge.fleet_network import FleetNetwork
from spielleiter.diplomacy.model.board import ARMY, FLEET, BoardUnit
from spielleiter.diplomacy.model.rules import DATC
from spielleiter.diplomacy.model.state import Phase, State, read_state
from tests.diplomacy.positions import STANDARD, causes
from tests.diplomacy.random_boards import board_of, random_board


def minimal_routes(board, fleets, origin, target):
    """Every chain of fleets in which no member, nor the origin, touches anything beyond the next."""
    borders = board.fleet_neighbours

    def extend(chain):
        if len(chain) > 1 and target in borders[chain[-1]]:
            yield chain[1:]
            return
        for fleet in borders[chain[-1]] & fleets - {target, *chain}:
            if not any(fleet in borders[earlier] for earlier in chain[:-1]):
                yield from extend((*chain, fleet))

    return list(extend((origin,))) if origin != target else []


@pytest.mark.parametrize("seed", range(12))
def test_the_searches_agree_with_a_list_of_all_routes(seed, monkeypatch):
    board, random = random_board(seed) if seed > 2 else STANDARD, Random(seed)
    fleets = frozenset(code for code in sorted(board.convoy_provinces) if seed % 3 == 0 or random.random() < 0.75)
    network, rough = FleetNetwork(board, fleets), FleetNetwork(board, fleets)
    monkeypatch.setattr(rough, "by_chains", lambda origin: None)
    for origin in sorted(board.shores - fleets):
        routes = {target: minimal_routes(board, fleets, origin, target) for target in sorted(board.shores)}
        assert list(convoys.destinations(board, fleets, origin)) == [target for target in routes if routes[target]]
        assert rough.destinations(origin) == network.destinations(origin)
        for target, found in routes.items():
            needed, shortest = set().union(*found), convoys.shortest_route(board, fleets, origin, target)
            assert {fleet for fleet in fleets if network.needs(fleet, origin, target)} == needed
            assert (shortest in found and len(shortest) == min(map(len, found))) if found else not shortest
            assert needed <= {fleet for fleet in fleets if rough.needs(fleet, origin, target)}


def test_an_ocean_full_of_fleets_is_listed_and_crossed():
    """Listing the routes across its 160 seas would never end."""
    board = random_board(1, width=15, height=12, seas=0.9, powers=2)
    power, origin = board.powers[0], min(board.shores)
    units = {sea: BoardUnit.at(power, FLEET, sea) for sea in board.seas} | {origin: BoardUnit.at(power, ARMY, origin)}
    state = State(board, Phase(1901, False, "movement"), units, {})
    target = max(board.shores, key=board.distances(origin).get)
    listed = GAME.options(DATC, state, power)["moves"]
    orders = [order for each in listed.values() for order in each if order.endswith(f" C A {origin} - {target}")]
    assert len(orders) > 100 and f"A {origin} - {target} VIA" in listed[f"A {origin}"]
    played = GAME.resolve(DATC, state, {power: "\n".join([f"A {origin} - {target}", *orders])})
    assert not played.rejections and played.state.units[target].kind == ARMY


def row_of(*kinds):
    """Provinces P0, P1, ... in a row. A kind is a type, or `strait` for a coast that convoys."""

    def province(index, kind):
        beside = {f"P{at}": kinds[at] for at in (index - 1, index + 1) if 0 <= at < len(kinds)}
        return {
            "english": f"Place{index}",
            "type": "coast" if kind == "strait" else kind,
            "centre": index in (0, len(kinds) - 1),
            "army": [code for code, other in beside.items() if "sea" not in (kind, other)],
            "fleet": [code for code, other in beside.items() if "inland" not in (kind, other)],
            "convoys": kind == "strait",
        }

    powers = {
        "UP": {"english": "Up", "start": ["A P0"]},
        "DOWN": {"english": "Down", "start": [f"A P{len(kinds) - 1}"]},
    }
    provinces = {f"P{index}": province(index, kind) for index, kind in enumerate(kinds)}
    return board_of({"title": "Row", "first_year": 1901, "powers": powers, "provinces": provinces})


@pytest.mark.parametrize(
    ("middle", "unit", "result"),
    [("strait", "F", "moved"), ("coast", "F", "unreachable P4"), ("strait", "A", "no_fleets P4")],
)
def test_a_fleet_convoys_on_a_coast_only_where_the_board_says_so(middle, unit, result):
    board = row_of("coast", "sea", middle, "sea", "coast")
    units = ["F P1", f"{unit} P2", "F P3"]
    state = read_state(board, {"phase": "S1901M", "units": {"UP": ["A P0", *units]}})
    orders = "\n".join(["A P0 - P4", *(f"{each} C A P0 - P4" for each in units)])
    assert causes(GAME.resolve(DATC, state, {"UP": orders}))["P0"] == result


def test_a_column_across_the_largest_board_moves():
    state = read_state(row_of(*["inland"] * 500), {"phase": "S1901M", "units": {"UP": [f"A P{n}" for n in range(499)]}})
    played = GAME.resolve(DATC, state, {"UP": "\n".join(f"A P{n} - P{n + 1}" for n in range(499))})
    assert set(causes(played).values()) == {"moved"}


@pytest.mark.parametrize(
    ("attack", "result"), [("", "convoy_broken F DEN"), ("F NWG - NTH\nF EDI S F NWG - NTH", "moved")]
)
def test_a_convoy_over_a_coast_depends_on_the_convoy_that_attacks_it(attack, result):
    board = board_of({"title": "Straits", "base": "standard", "provinces": {"DEN": {"convoys": True}}})
    orders = {
        "ENGLAND": "A LON - DEN\nF NTH C A LON - DEN\nF SKA S A LON - DEN",
        "GERMANY": "A BER - HOL\nF BAL C A BER - HOL\nF DEN C A BER - HOL\nF HEL C A BER - HOL",
        "RUSSIA": attack or "F NWG - NTH",
    }
    units = {power: [line[:5] for line in text.split("\n")] for power, text in orders.items()}
    played = GAME.resolve(DATC, read_state(board, {"phase": "S1901M", "units": units}), orders)
    assert causes(played)["BER"] == result


def test_a_paradox_of_sixty_convoys_is_decided():
    ring = [f"P{number:02}" for number in range(60)]
    before = dict(zip(ring, ring[-1:] + ring, strict=False))
    influences = {army: {before[army]} for army in ring}
    assert failing_convoys(influences, lambda army, failed: before[army] in failed) == (set(ring), set(ring))


def test_sixty_convoys_that_bear_on_one_are_decided_one_by_one():
    others = {f"P{number}" for number in range(60)}
    influences = {"HUB": others} | {army: set() for army in others}
    assert failing_convoys(influences, lambda army, failed: army == "HUB" and others <= failed) == (others, set())
