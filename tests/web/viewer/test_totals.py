"""The viewer's totals: equal to the official engine's, and in balance under every profile."""

from collections import Counter

import msgspec
import pytest
from playwright.sync_api import expect

from spielleiter.core.position import Position
from spielleiter.core.referee.verify import replayed
from spielleiter.core.replay import Replay, decode_replay
from spielleiter.lumen.engine import codes
from spielleiter.lumen.game import GAME
from spielleiter.lumen.halite import hlt
from spielleiter.lumen.halite.recorder import HltRecorder
from spielleiter.web.viewer import page_of
from tests.lumen.halite.test_hlt import OFFICIAL, official
from tests.web.viewer.scenes import played, seek, ship_list

_CARDS = """() => [...document.querySelectorAll(".fleet")].map((card) => {
  const numbers = (part) => card.querySelector(part).textContent.replaceAll(",", "").match(/\\d+/g).map(Number);
  const [ships, wrecks, cargo] = numbers(".quiet");
  const totals = ["mined", "bonus", "fuel", "lost"].map((name) => [name, numbers(`[data-figure=${name}]`)[0]]);
  return { ships, wrecks, cargo, bank: numbers(".bank")[0], rank: numbers(".place")[0], ...Object.fromEntries(totals) };
})"""


def cards(page, round_number):
    seek(page, round_number)
    return page.evaluate(_CARDS)


def recorded(replay):
    """The last position, and the statistics of the `.hlt` that we would write."""
    rounds = replayed(replay)
    position, _ = next(rounds)
    recorder = HltRecorder(position.state, position.state)
    for position, resolution in rounds:  # noqa: B007
        recorder.add(resolution)
    return position, recorder.finish({}, 0, list(replay.players.values()), 0).game_statistics


def comparable(statistics):
    """The official engine lists a player's ports in any order."""
    players = map(msgspec.structs.asdict, statistics.player_statistics)
    return [player | {"halite_per_dropoff": dict(player["halite_per_dropoff"])} for player in players]


def fuel_paid(document):
    """From the file's frames alone: a tenth, or whatever its constants say, of each cell that a ship left."""
    cells = [[cell.energy for cell in row] for row in document.production_map.grid]
    paid = Counter()
    for frame in document.full_frames:
        for player, commands in frame.moves.items():
            for move in commands:
                if isinstance(move, hlt.MoveCommand) and move.direction != "o":
                    ship = frame.entities[player][move.id]
                    fuel = (
                        cells[ship.y][ship.x] // document.constants["INSPIRED_" * ship.is_inspired + "MOVE_COST_RATIO"]
                    )
                    paid[player] += fuel if fuel <= ship.energy else 0
        for cell in frame.cells:
            cells[cell.y][cell.x] = cell.production
    return paid, sum(map(sum, cells))


@pytest.mark.parametrize("name", OFFICIAL)
def test_every_total_equals_the_official_files(shown, name):
    document, replay = msgspec.json.decode(official(name), type=hlt.HltDocument), decode_replay(official(name), name)
    theirs, last = document.game_statistics, document.full_frames[-1]
    final, ours = recorded(replay)
    assert comparable(ours) == comparable(theirs)
    assert (ours.number_turns, ours.map_total_halite) == (theirs.number_turns, theirs.map_total_halite)

    page = shown(page_of(replay))
    fuel, left = fuel_paid(document)
    printed = GAME.statistics(final.rules, final.state).values()
    for player, card, figures in zip(theirs.player_statistics, cards(page, len(replay.rounds)), printed, strict=True):
        fleet = player.player_id
        ships = last.entities.get(fleet, {}).values()
        in_both = {"mined": player.total_mined, "bonus": player.total_bonus, "fuel": fuel[fleet]}
        assert card == in_both | {
            "lost": player.total_dropped,
            "wrecks": player.all_collisions,
            "rank": player.rank,
            "bank": last.energy[fleet],
            "ships": len(ships),
            "cargo": sum(ship.energy for ship in ships),
        }
        assert figures == in_both | {
            "ships_built": player.ships_spawned,
            "ships_lost": player.all_collisions,
            "relays": player.number_dropoffs,
            "share_of_map": player.total_mined / theirs.map_total_halite,
        }
    by_rank = sorted(theirs.player_statistics, key=lambda player: player.rank)
    expect(page.locator(".result li > b")).to_have_text([f"{player.final_production:,}" for player in by_rank])
    expect(page.locator(".reading").last).to_contain_text(f"{left:,} ·")


@pytest.mark.parametrize(
    ("profile", "lost", "banks"), [("halite3", [400, 50], [5350, 5000]), ("classic", [700, 50], [5000, 5000])]
)
def test_cargo_that_a_fleets_own_port_salvages_is_not_lost(shown, profile, lost, banks):
    # Ships 0, 1 and the rival's 4 meet on the yard, and 2 and 3 at sea.
    own = ship_list((0, 1, 2, 100), (1, 3, 2, 200), (2, 8, 8, 150), (3, 10, 8, 250), (5, 5, 5, 30))
    start = {
        "cells": [[0] * 16 for _ in range(16)],
        "fleets": [
            {"yard": [2, 2], "bank": 5000, "ships": own},
            {"yard": [13, 13], "bank": 5000, "ships": ship_list((4, 2, 3, 50))},
        ],
    }
    rules = GAME.profiles.by_name(profile)
    position = Position(GAME, rules, GAME.read_state(rules, start))
    replay = Replay.begin(position, profile, 0, {"0": "Anna", "1": "Bodo"})
    orders = position.read_orders(
        {"0": {"ships": {"0": "E", "1": "W", "2": "E", "3": "W"}}, "1": {"ships": {"4": "N"}}}
    )
    position, resolution = position.advance(orders)
    replay.record(position, resolution, orders)
    replay.conclude(position)
    page = shown(page_of(replay))
    assert [(card["lost"], card["bank"]) for card in cards(page, 1)] == list(zip(lost, banks, strict=True))
    page.get_by_role("tab", name="Events").click()
    expect(page.locator(".this-round")).to_contain_text(
        "350 Lumen went to Anna" if rules.port_salvage else "350 Lumen spilled"
    )


@pytest.mark.parametrize("profile", ["kobaltmeer", "classic", "halite3"])
def test_the_books_balance(shown, profile):
    replay = played(GAME, ["admiral", "admiral", "miner", "random"], 16, profile=profile, turns=150)
    page = shown(page_of(replay))
    at_start, at_end = cards(page, 0), cards(page, len(replay.rounds))
    rounds = [resolution for _, resolution in replayed(replay) if resolution]
    rules = replay.first_position().rules
    for fleet, (first, card) in enumerate(zip(at_start, at_end, strict=True)):
        # What the cards do not show: prices, and what relays and rivals' wrecks on its ports gave or took.
        spent = sum(one.figures()["spent"][fleet] for one in rounds)
        gained = 0
        for one in rounds:
            for ship in one.ship_outcomes():
                is_own_port = one.state.grid("port")[ship.y, ship.x] == fleet
                if rules.port_salvage and is_own_port and ship.ship.fleet != fleet:
                    gained += ship.spilled
                if rules.relay_credit and is_own_port and ship.fate == codes.BECAME_RELAY:
                    gained += int(one.before.cells[ship.y, ship.x])
        income = card["mined"] + card["bonus"] + gained - card["fuel"] - card["lost"] - spent
        assert card["bank"] + card["cargo"] == first["bank"] + income
    spilled = [sum(one.figures()["spilled"][fleet] for one in rounds) for fleet in range(4)]
    assert any(spilled) and ([card["lost"] for card in at_end] != spilled) == rules.port_salvage
    if profile == "halite3":
        statistics = recorded(replay)[1].player_statistics
        assert [card["lost"] for card in at_end] == [player.total_dropped for player in statistics]
