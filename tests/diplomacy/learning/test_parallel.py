import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils.conversions import parallel_to_aec

from spielleiter.core.errors import Refused
from spielleiter.core.support.program import install_command
from spielleiter.diplomacy.learning import DiplomacyParallelEnv
from tests.diplomacy.random_boards import random_board

AUTUMN = {"phase": "F1905M", "units": {"FRANCE": ["A BUR"]}, "centres": {"FRANCE": ["PAR"], "GERMANY": ["MUN"]}}


def ordering(env, **orders):
    return env.step({power: env.batch.encode(0, {power: [order]}) for power, order in orders.items()})


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(
    "settings", [{"turns": 8}, {"profile": "house", "board": "1898", "last_year": 1900}, {"board": random_board(1)}]
)
def test_it_passes_pettingzoos_checks(settings):
    parallel_api_test(DiplomacyParallelEnv(**settings), num_cycles=80)
    parallel_seed_test(lambda: DiplomacyParallelEnv(**settings), num_cycles=5)
    api_test(parallel_to_aec(DiplomacyParallelEnv(**settings)), num_cycles=10)


def test_each_power_sees_itself_first_and_may_order_only_its_own():
    env = DiplomacyParallelEnv()
    observations, infos = env.reset()
    stp = env.batch.provinces.index("STP")
    assert np.flatnonzero(observations["RUSSIA"]["provinces"][stp]).tolist() == [3, 12, 26]
    assert np.flatnonzero(observations["ITALY"]["provinces"][stp]).tolist() == [3, 13, 27]
    assert infos["RUSSIA"] == {"centres": 4}
    action = env.action_space("FRANCE").sample(observations["FRANCE"]["action_mask"])
    assert (env.batch.power[0][action > 0] == env.possible_agents.index("FRANCE")).all()
    assert env.batch.legal_mask()[0][env.batch.order_offsets[:-1] + action].all()
    env.step({"ITALY": env.batch.encode(0, {"FRANCE": ["A PAR - BUR"]})})
    assert "A PAR" in env.batch.state(0)["units"]["FRANCE"]


def test_centres_are_rewarded_and_a_power_with_nothing_leaves():
    env = DiplomacyParallelEnv()
    env.reset(options={"state": AUTUMN})
    _, rewards, terminated, truncated, _ = ordering(env, FRANCE="A BUR - MUN")
    assert (rewards, terminated) == ({"FRANCE": 1, "GERMANY": -1}, {"FRANCE": False, "GERMANY": True})
    assert env.agents == ["FRANCE"] and not any(truncated.values())


def test_a_win_terminates_and_the_last_year_truncates():
    env = DiplomacyParallelEnv(reward="win", centres_to_win=2)
    env.reset(options={"state": AUTUMN})
    assert ordering(env, FRANCE="A BUR - BEL")[1:3] == ({"FRANCE": 1, "GERMANY": 0}, {"FRANCE": True, "GERMANY": True})
    env = pickle.loads(pickle.dumps(DiplomacyParallelEnv(reward="win")))
    env.reset()
    while env.agents:
        _, rewards, terminated, truncated, _ = env.step({})
    assert env.batch.year[0] == 1921 and all(truncated.values())
    assert not any([*terminated.values(), *rewards.values()])
    with pytest.raises(Refused, match="call reset"):
        env.step({})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda env: env.step({"ITALY": [0]}), r"ITALY: orders must have the shape \(75,\)"),
        (lambda env: env.step({"ITALIA": [0]}), "did you mean ITALY"),
        (lambda env: env.reset(options={"state": {"phase": "S1950M"}}), "the game is over"),
        (lambda env: DiplomacyParallelEnv(reward="fame"), "unknown reward"),
    ],
)
def test_bad_input_is_refused(call, cause):
    env = DiplomacyParallelEnv()
    env.reset()
    with pytest.raises(Refused, match=cause):
        call(env)
    assert env.batch.state(0)["phase"] == "S1901M"


def test_a_missing_extra_names_the_command_that_installs_it():
    code = "import sys; sys.modules['pettingzoo'] = None; import spielleiter.diplomacy.learning"
    assert install_command("rl") in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
