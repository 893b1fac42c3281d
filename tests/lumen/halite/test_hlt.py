import json
import sys
from functools import cache

import numpy as np
import pytest

from spielleiter.cli.main import run
from spielleiter.core.codec import decode
from spielleiter.core.errors import Refused
from spielleiter.core.referee.verify import verify
from spielleiter.core.replay import MAX_REPLAY_BYTES, decode_replay
from spielleiter.core.support.files import read_unpacked
from spielleiter.lumen.halite import hlt
from spielleiter.lumen.halite.constants import rules_from
from spielleiter.lumen.halite.importing import generated_start
from tests.support import ROOT, shared

OFFICIAL = sorted(path.name for path in (ROOT.parent / "shared/data/halite3").glob("*.hlt")) or ["absent"]


@cache
def official(name):
    return read_unpacked(shared(f"data/halite3/{name}"), MAX_REPLAY_BYTES)


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hlt")
    bot = f"{sys.executable} -m spielleiter.lumen.api {ROOT / 'examples/first_bot.py'}"
    assert (
        run(["halite", "--width", "32", "-s", "3", "--turn-limit", "60", "--no-timeout", "-i", str(folder), bot, bot])
        == 0
    )
    return read_unpacked(next(folder.glob("*.hlt")), MAX_REPLAY_BYTES)


def change_cell(document):
    changed = [cell for frame in document["full_frames"] for cell in frame["cells"]]
    if changed:
        changed[0]["production"] += 1
    return bool(changed)


def change_map(document):
    document["production_map"]["grid"][2][3]["energy"] += 1
    return True


def change_cargo(document):
    ships = [ship for frame in document["full_frames"] for own in frame["entities"].values() for ship in own.values()]
    if ships:
        ships[0]["energy"] += 1
    return bool(ships)


def change_bank(document):
    document["full_frames"][2]["energy"]["0"] += 1
    return True


def change_rank(document):
    document["game_statistics"]["player_statistics"][0]["rank"] += 1
    return True


def assert_only_the_unchanged_holds(data):
    verify(decode_replay(data, "game"))
    for change in (change_cell, change_map, change_cargo, change_bank, change_rank):
        document = json.loads(data)
        if change(document):
            with pytest.raises(Refused, match="recorded"):
                decode_replay(json.dumps(document).encode(), "game")


@pytest.mark.parametrize("name", OFFICIAL)
def test_an_official_replay_holds_until_something_in_it_is_changed(name):
    assert_only_the_unchanged_holds(official(name))


def test_the_stand_ins_replay_holds_until_something_in_it_is_changed(ours):
    assert_only_the_unchanged_holds(ours)


@pytest.mark.parametrize("name", OFFICIAL)
def test_generated_maps_equal_the_official_ones(name):
    document = decode(official(name), hlt.HltDocument, name)
    state = generated_start(document, rules_from(document.constants))
    assert np.array_equal(state.cells, [[cell.energy for cell in row] for row in document.production_map.grid])
    players = sorted(document.players, key=lambda player: player.player_id)
    assert state.yards == [(player.factory_location.x, player.factory_location.y) for player in players]


def fields(value, path=""):
    if isinstance(value, dict):
        named = [("#" if key.isdigit() else key, inner) for key, inner in value.items()]
        return {path}.union(*(fields(inner, f"{path}.{key}") for key, inner in named))
    return {path}.union(*(fields(inner, path) for inner in value)) if isinstance(value, list) else {path}


def test_our_replays_have_every_field_that_official_viewers_find_in_theirs(ours):
    missing = fields(json.loads(official("04-32-2p-starter-collector.hlt"))) - fields(json.loads(ours))
    # Only a wreck has these, and our short game need not have one.
    assert missing <= {".full_frames.events.ships"}
