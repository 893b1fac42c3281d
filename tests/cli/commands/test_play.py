import gzip
import json
import os
import subprocess
from pathlib import Path

import pytest

from spielleiter.core import replay as replay_format
from tests.lumen.seas import SWITCHES
from tests.support import ROOT, SPIELLEITER, spielleiter

MINERS = ["miner", "miner", "--turns", "30"]


def test_the_command_of_the_rules_text_writes_a_replay_that_holds_the_whole_profile(cli):
    name = "replays/classic-mix.json.gz"
    played = cli("play", "--profile", "classic", "--no-inspiration", "--bloom", "--replay", name)
    replay = json.loads(gzip.decompress(Path(name).read_bytes()))
    assert f"seed {replay['seed']}, 400 rounds" in played.out
    assert replay["rules"] | {"inspiration": False, "bloom": True, "hold": 1000, "turns": 400} == replay["rules"]
    assert {"mined", "bonus", "fuel", "delivered", "wrecks"} <= set(replay["rounds"][0]["figures"])
    assert cli("verify", name).status == 0


def test_the_same_seed_and_bots_give_the_same_bytes(cli):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        cli("play", "miner", "random", "--seed", seed, "--turns", 50, "--replay", f"{name}.json.gz")
    assert Path("a.json.gz").read_bytes() == Path("b.json.gz").read_bytes() != Path("c.json.gz").read_bytes()


def test_json_is_all_that_stdout_holds(cli):
    result = json.loads(cli("play", "idle", "lazy=idle", "--seed", 1, "--json", "--replay", "game.json").out)
    assert (result["seed"], result["rounds"]) == (1, 300)
    assert [(seat["bot"], seat["score"], seat["rank"]) for seat in result["seats"]] == [
        ("idle", 2000, 1),
        ("lazy", 2000, 1),
    ]


@pytest.mark.parametrize("switch", SWITCHES)
def test_every_switch_has_both_flags(cli, switch):
    for value, prefix in ((True, "--"), (False, "--no-")):
        cli("play", "idle", "--turns", 1, prefix + switch.replace("_", "-"), "--replay", "game.json")
        assert json.loads(Path("game.json").read_text())["rules"][switch] is value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_profile_file_is_read_however_it_was_saved_and_flags_override_it(cli, encoding):
    Path("mine.toml").write_bytes(
        '# Größe\r\nbase\u00a0=\t"classic"\r\nhold = 77.0\r\nship_cost = 5\r\n'.encode(encoding)
    )
    cli("play", "idle", "--profile", "mine.toml", "--ship-cost", 6, "--turns", 1, "--replay", "game.json")
    rules = json.loads(Path("game.json").read_text())["rules"]
    assert (rules["start_bank"], rules["hold"], rules["ship_cost"]) == (5000, 77, 6)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--size", "17"], 2, "16, 24, 32, 40, 48, 56 or 64"),
        (["idle"] * 3, 2, "1, 2 or 4"),
        (["--turns", "0"], 2, "from 1 to 2000"),
        (["--turns", "many"], 2, "--turns"),
        (["--initial-ships", "2"], 2, "0 or 1"),
        (["--seed", "-1"], 2, "seed"),
        (["--profile", "clasic"], 2, "did you mean classic"),
        (["--game", "chess"], 2, "lumen"),
        (["--blooom"], 2, "--bloom"),
        (["--profile", "typo.toml"], 1, "did you mean hold"),
        (["--profile", "broken.toml"], 1, "not valid TOML"),
        (["--profile", "empty.toml"], 1, "sets nothing"),
        (["--profile", "absent.toml"], 1, "absent.toml"),
        (["nobody.py"], 1, "no such bot"),
        (["--replay", "game.txt"], 1, ".json.gz"),
        (["--replay", "typo.toml/game.json"], 1, "folder"),
        (["idle", "--in-process"], 1, "Python bot API"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, status, cause):
    Path("typo.toml").write_text("holdd = 5")
    Path("empty.toml").touch()
    Path("broken.toml").write_text("hold = ")
    outcome = cli("play", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1)
    assert cause in outcome.err


def test_a_failed_bot_is_named_with_round_cause_and_last_words(cli):
    out = cli("play", "x=echo '[bold]oops' >&2; exit 7", "idle", "--turns", 2).out
    assert "x (seat 0) is out at its start (crash): it exited with status 7\n  | [bold]oops" in out


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["rounds", 9, "orders", "0"], {"ships": {"0": "R"}, "build": True}, "round"),
        (["rounds", 9, "figures", "mined", 0], 1234, "mined"),
        (["start", "cells", 0, 0], 1234, "start"),
        (["rules", "mine_divisor"], 5, "round"),
        (["standings", "0", "rank"], 7, "rank"),
        (["rounds"], [], "finished"),
        (["version"], 99, "format version 99"),
        (["rules_version"], 99, "version 99"),
    ],
)
def test_verify_finds_a_change(cli, path, value, cause):
    cli("play", *MINERS, "--seed", 1, "--replay", "game.json")
    replay = place = json.loads(Path("game.json").read_text())
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    Path("changed.json").write_text(json.dumps(replay))
    outcome = cli("verify", "changed.json", "game.json")
    assert (outcome.status, outcome.out) == (1, "game.json: ok (lumen, 30 rounds)\n")
    assert cause in outcome.err


@pytest.mark.parametrize("name", ["game.json", "game.json.gz"])
def test_a_cut_off_replay_gets_one_line(cli, name):
    cli("play", *MINERS, "--replay", name)
    whole = Path(name).read_bytes()
    for length in (0, 1, 5, len(whole) // 2, len(whole) - 1):
        Path(name).write_bytes(whole[:length])
        outcome = cli("verify", name)
        assert (outcome.status, outcome.err.count("\n"), name in outcome.err) == (1, 1, True)


def test_the_size_limit_of_a_replay_holds_after_unpacking(cli, monkeypatch):
    import zstandard

    monkeypatch.setattr(replay_format, "MAX_REPLAY_BYTES", 2**20)
    for pack in (gzip.compress, zstandard.compress):
        Path("large.hlt").write_bytes(pack(b" " * 2**21))
        assert "unpacks to more than the limit of 1 MiB" in cli("verify", "large.hlt").err


def test_a_bot_named_in_capitals_plays_and_an_ascii_terminal_shows_the_result(tmp_path):
    (tmp_path / "BÖT.PY").write_bytes((ROOT / "examples/first_bot.py").read_bytes())
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    played = spielleiter("play", "BÖT.PY", "--turns", 2, "--time-limit", 0, cwd=tmp_path, env=ascii_only)
    assert (played.returncode, "B?T.PY" in played.stdout, "(out)" in played.stdout) == (0, True, False)


def test_the_replay_is_saved_although_nobody_reads_the_result(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*SPIELLEITER, "play", "--game", "diplomacy", "--turns", "1", "--replay", tmp_path / "game.json"]
    subprocess.run(command, stdout=writing, env=os.environ | {"PYTHONUNBUFFERED": "1"})
    os.close(writing)
    assert (tmp_path / "game.json").exists()
