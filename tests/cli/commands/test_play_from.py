import json
from pathlib import Path

import pytest

from spielleiter.core.replay import load_replay
from spielleiter.diplomacy import Game
from spielleiter.match.history import History
from tests.match.support import kit_bot
from tests.support import ROOT, shared

SHORT = ["--size", 16, "--turns", 60, "--seed", 3]
FROM = ["--from", "first.json", "--round"]
REPORTER = """
from spielleiter.lumen.api import Turn
def play(turn):
    turn.log(turn.number, turn.me.bank, len(turn.me.relays), turn.sea.total, sum(map(sum, turn.sea.start_rows)))
"""


@pytest.fixture
def first(cli):
    assert cli("play", "admiral", "miner", *SHORT, "--replay", "first.json").status == 0
    return load_replay(Path("first.json"))


def test_the_new_replay_keeps_the_earlier_rounds_and_verifies_and_views(cli, first):
    status, out, _ = cli("play", "miner", "admiral", *FROM, 25, "--replay", "second.json", "--json")
    second = load_replay(Path("second.json"))
    assert (status, json.loads(out)["rounds"], json.loads(out)["size"], second.rules) == (0, 60, 16, first.rules)
    assert second.rounds[:25] == first.rounds[:25] and second.rounds[25:] != first.rounds[25:]
    assert cli("verify", "second.json").status == cli("view", "second.json", "--html", "page.html").status == 0


def test_from_round_0_the_same_bots_play_the_same_game(cli, first):
    cli("play", "admiral", "miner", *FROM, 0, "--replay", "second.json")
    assert load_replay(Path("second.json")) == first


@pytest.mark.parametrize("flags", [[], ["--in-process"]])
def test_a_bot_that_joins_sees_the_true_state(cli, flags):
    cli("play", "admiral", "miner", "--seed", 1, "--replay", "first.json")
    first = load_replay(Path("first.json"))
    Path("reporter.py").write_text(REPORTER)
    cli("play", "reporter.py", "idle", *FROM, 280, "--replay", "second.json", "--time-limit", 0, *flags)
    history = History.of(first, 280)
    state = history.last.state
    relays = sum(relay.fleet == 0 for relay in state.relays)
    assert relays
    seen = load_replay(Path("second.json")).rounds[280].remarks["0"][-1]
    assert seen == f"281 {state.banks[0]} {relays} {state.cells.sum()} {history.first.state.cells.sum()}"


def test_external_bots_get_the_same_game_with_and_without_a_replay(cli, first, tmp_path):
    bots = [ROOT / "examples/first_bot.py"] * 2 + ["--time-limit", 0, "--json"]
    assert cli("play", *bots, *FROM, 30).out == cli("play", *bots, *FROM, 30, "--replay", "second.json").out


def test_a_seat_that_is_out_stays_out(cli, tmp_path):
    cli("play", kit_bot(tmp_path, "assert turn < 5"), "miner", *SHORT, "--time-limit", 0, "--replay", "first.json")
    seats = json.loads(cli("play", "admiral", "idle", *FROM, 9, "--json", "--replay", "second.json").out)["seats"]
    assert (seats[0]["score"], seats[0]["failure"]["round"]) == (0, 5)
    assert cli("verify", "second.json").status == 0


@pytest.mark.parametrize(("game", "example"), [("diplomacy", "diplomacy_bot.py"), ("bee-race", "bee_race_bot.py")])
def test_the_other_games_go_on_and_count_their_rounds_on(cli, game, example):
    flags = ["--last-year", 1903, "--round", "phase"] * (game == "diplomacy")
    assert cli("play", "--game", game, "--seed", 1, *flags, "--replay", "first.json").status == 0
    seats = list(load_replay(Path("first.json")).players)
    Path("counter.py").write_text(
        "import json, sys\ninput()\nprint('counter')\n"
        "for line in sys.stdin:\n    print(json.loads(line)['round'], file=sys.stderr)\n    print('{\"orders\": []}')\n"
    )
    bots = ["counter.py", ROOT / "examples" / example, *["random"] * (len(seats) - 2)]
    assert cli("play", *bots, "--game", game, *FROM, 2, "--replay", "second.json", "--time-limit", 0).status == 0
    rounds = load_replay(Path("second.json")).rounds
    seen = {number: one.remarks[seats[0]] for number, one in enumerate(rounds, 1) if seats[0] in one.remarks}
    assert seen and all(lines == [str(number)] for number, lines in seen.items())
    assert cli("verify", "second.json").status == 0


def test_a_halite_replay_goes_on(cli):
    hlt = shared("data/halite3/17-24-2p-custom-constants.hlt")
    assert cli("play", "admiral", "miner", "--from", hlt, "--round", 40, "--replay", "second.json").status == 0
    assert load_replay(Path("second.json")).rules == load_replay(hlt).rules
    assert cli("verify", "second.json").status == 0


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--round", 3], 2, "--from"),
        (FROM[:2], 2, "--round from 0 to 60"),
        ([*FROM, -1], 2, "not -1"),
        ([*FROM, 61], 2, "not 61"),
        ([*FROM, 60], 1, "is over"),
        (["idle", *FROM, 3], 2, "2 seats"),
        ([*FROM, 3, "--size", 32], 2, "--size"),
        ([*FROM, 3, "--profile", "classic"], 2, "--profile"),
        ([*FROM, 3, "--game", "diplomacy"], 2, "--game"),
        ([*FROM, 3, "--no-bloom", "--turns", 61], 2, "--turns, --bloom"),
        ([*FROM, 3, "--seed", -1], 2, "seed"),
        ([*FROM, 3, "--replay", "./first.json"], 2, "overwrite"),
    ],
)
def test_what_cannot_be_played_is_named(cli, first, arguments, status, cause):
    outcome = cli("play", *arguments)
    assert (outcome.status, cause in outcome.err) == (status, True), outcome.err


def test_flags_that_agree_with_the_replay_are_taken(cli, first):
    assert cli("play", *FROM, 3, *SHORT, "--game", "lumen", "--profile", "kobaltmeer").status == 0


def test_a_game_without_a_limit_ends_after_twenty_more_years(cli):
    game = Game("france-austria")
    game.step(), game.step()
    game.save("saved.json")
    Path("holder.py").write_text("import sys\nfor line in sys.stdin:\n    print('{\"orders\": []}', flush=True)\n")
    played = cli("play", "holder.py", "holder.py", "--from", "saved.json", "--round", 2, "--replay", "on.json")
    assert played.status == 0
    ended = Game.load("on.json")
    assert (ended.phase, ended.done) == ("S1922M", True)
