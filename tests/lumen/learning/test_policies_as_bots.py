import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from spielleiter.cli.main import run
from spielleiter.lumen.learning import replay_arrays
from tests.support import ROOT

# It plays at random within the mask, and keeps what it saw and did.
WITNESS = """
import numpy as np
from spielleiter.lumen.api import Turn
from spielleiter.lumen.learning import act, observe

def play(turn):
    seen = observe(turn)
    allowed = seen["action_mask"][:-2].reshape(-1, 6)
    orders = (allowed * np.random.default_rng(turn.number).random(allowed.shape) * [2, 1, 1, 1, 1, 0.5]).argmax(axis=1)
    act(turn, np.append(orders, seen["action_mask"][-1]))
    np.savez(f"{__file__}.{turn.number}.npz", orders=orders, **seen)
"""


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.mark.parametrize("profile", ["kobaltmeer", "halite3"])
def test_a_bot_sees_what_the_environments_show_and_its_action_is_played(tmp_path, profile):
    (tmp_path / "witness.py").write_text(WITNESS)
    options = ["--profile", profile, "--size", "16", "--turns", "40", "--seed", "1", "--start-bank", "9000"]
    options += ["--ship-cost", "100", "--replay", str(tmp_path / "r.json"), "--in-process"]
    assert run(["play", "miner", str(tmp_path / "witness.py"), *options]) == 0
    arrays = replay_arrays(tmp_path / "r.json")
    for number in range(40):
        with np.load(tmp_path / f"witness.py.{number + 1}.npz") as seen:
            for name in ("planes", "numbers", "action_mask"):
                assert np.array_equal(seen[name], arrays[name][number, 1]), (name, number)
            moves = seen["orders"] < 5
            assert np.array_equal(seen["orders"][moves], arrays["actions"][number, 1, :-1][moves])
    assert set(np.unique(arrays["actions"][:, 1])) == set(range(6))


def test_the_example_learns_to_earn_more_than_its_ships_cost(tmp_path, capsys):
    learner = str(shutil.copy(ROOT / "examples/learner.py", tmp_path))
    subprocess.run([sys.executable, learner, "--generations", "15"], check=True, capture_output=True)
    assert run(["play", learner, "idle", "--seed", "1", "--in-process", "--json"]) == 0
    learnt, idle = json.loads(capsys.readouterr().out)["seats"]
    assert learnt["score"] > 1.5 * idle["score"]
