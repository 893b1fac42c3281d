"""Every command takes every game, and every switch of Lumen with its opposite."""

import pytest

from spielleiter.core.registry import load_game
from spielleiter.core.settings import settings_of
from spielleiter.league.execution import job
from tests.league.support import QUICK, answer

SWITCHES = [name for name, one in settings_of(load_game("lumen").profiles.declaration).items() if one.kind is bool]


def play_each_command(folder, first, second, *options):
    assert answer("benchmark", first, "--against", second, "--games", "1", *options)["games"] == 1
    assert answer("compare", first, second, "--games", "2", *options)["games"] == 2
    assert (
        answer("tournament", first, second, "--games", "1", "--replays", "0", "--dir", folder, *options)["games"] == 1
    )
    answer("arena", "add", first, second, *options)
    assert answer("arena", "run", "--games", "1", *options)["games"] == 1


@pytest.mark.parametrize(
    ("profile", "on", "ships"), [("kobaltmeer", True, "0"), ("classic", False, "1"), ("halite3", False, "1")]
)
def test_each_switch_overrides_the_profile_in_each_command(tmp_path, monkeypatch, profile, on, ships):
    played, play_quickly = [], job.play_quickly
    monkeypatch.setattr(job, "play_quickly", lambda config, bots: played.append(config) or play_quickly(config, bots))
    flags = [f"--{'' if on else 'no-'}{name.replace('_', '-')}" for name in SWITCHES]
    play_each_command(tmp_path, "miner", "random", "--profile", profile, *flags, "--initial-ships", ships, *QUICK)
    [rules] = {config.rules for config in played}
    assert ({getattr(rules, name) for name in SWITCHES}, rules.initial_ships) == ({on}, int(ships))
    benchmark = answer("benchmark", "miner", "--games", "1", "--profile", profile, *flags, *QUICK)
    assert {benchmark["settings"]["rules"][name] for name in SWITCHES} == {on}


def test_diplomacy_has_a_league(tmp_path):
    play_each_command(tmp_path, "greedy", "random", "--game", "diplomacy", "--last-year", "1902")


def test_the_bee_race_has_a_league(tmp_path):
    play_each_command(tmp_path, "beekeeper", "random", "--game", "bee-race", "--races", "2", "--players", "3,5")
