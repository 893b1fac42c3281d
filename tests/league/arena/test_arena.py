import json
import shutil
import signal
import subprocess
from collections import Counter
from random import Random

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.registry import load_game
from spielleiter.league.arena import history
from spielleiter.league.arena.rating import Matchmaker, Skill
from spielleiter.league.arena.store import default_folder, open_arena
from spielleiter.league.arena.versions import bot_of
from spielleiter.match.bots import find_bot, with_parameters
from spielleiter.match.parameters import save_trained
from tests.league.support import QUICK, answer, command, folder_bot, plain_bot, refusal, result
from tests.support import SPIELLEITER, wait_until


def standings(*options):
    return {one["bot"]: one for one in answer("arena", "standings", *options)["standings"]}


def test_the_ladder_finds_the_best_bot_and_goes_on_from_run_to_run():
    assert answer("arena", "add", "random", "miner", "--size", "16", "--turns", "80") == {"added": ["random", "miner"]}
    answer("arena", "run", "--games", "10")
    found = answer("arena", "run", "--games", "20", "--players", "2,4")
    assert (found["games"], found["played"]) == (30, 20)
    assert [(one["bot"], one["games"]) for one in found["standings"]] == [("miner", 30), ("random", 30)]
    with open_arena(default_folder()) as arena:
        games = [past.result for past in history.latest_games(arena, 99)]
    assert len({game.seed for game in games}) == 30
    assert {(len(game.seats), game.size, game.rounds) for game in games} == {(2, 16, 80), (4, 16, 80)}


def test_newcomers_and_close_rivals_get_the_most_games():
    skills = [Skill(1500, 30), Skill(1510, 30), Skill(2300, 30)]
    rng = Random(1)
    pairs = Counter(frozenset(Matchmaker(skills).seating(2, rng)) for _ in range(300))
    assert pairs[frozenset({0, 1})] > 240
    seatings = [Matchmaker([*skills, Skill()]).seating(2, rng) for _ in range(300)]
    assert sum(3 in seating for seating in seatings) > 280
    assert 110 < sum(seating[0] == 3 for seating in seatings) < 190


@pytest.mark.parametrize("kind", ["file", "folder"])
def test_a_version_is_frozen_with_its_modules_and_data(tmp_path, monkeypatch, kind):
    code = {"start": "import helper; assert helper.WORD == open('word.txt').read() == 'old'"}
    source = folder_bot(tmp_path / "bot", **code) if kind == "folder" else plain_bot(tmp_path / "bot/bot.py", **code)
    (tmp_path / "bot/helper.py").write_text("WORD = 'old'")
    (tmp_path / "bot/word.txt").write_text("old")
    monkeypatch.chdir(tmp_path / "bot")
    answer("arena", "add", f"v1={source}", "idle", "--dir", tmp_path / "a", *QUICK)
    (tmp_path / "bot/word.txt").write_text("new")
    (tmp_path / "bot/helper.py").unlink()
    shutil.move(tmp_path / "a", tmp_path / "moved")
    answer("arena", "run", "--games", "2", "--dir", tmp_path / "moved")
    assert standings("--dir", tmp_path / "moved")["v1"].items() >= {"games": 2, "failures": 0}.items()


def test_a_trained_file_is_frozen_with_its_parameters(tmp_path):
    game = load_game("lumen")
    save_trained(game, with_parameters(find_bot(game, "miner"), {"full": 0.5}), tmp_path / "t.json")
    answer("arena", "add", f"tuned={tmp_path / 't.json'}")
    (tmp_path / "t.json").unlink()
    with open_arena(default_folder()) as arena:
        assert bot_of(arena, game, arena.version("tuned")).choice.parameters == {"full": 0.5}


def test_an_edited_bot_is_a_new_version_and_a_retired_one_can_come_back(tmp_path):
    bot = f"mine={plain_bot(tmp_path / 'bot.py')}"
    answer("arena", "add", bot, *QUICK)
    assert "already in the arena" in refusal("arena", "add", bot)
    plain_bot(tmp_path / "bot.py", start="# better")
    assert answer("arena", "add", bot) == {"added": ["mine#2"]}
    answer("arena", "retire", "mine#2")
    assert standings()["mine#2"]["retired"]
    assert answer("arena", "add", bot) == {"added": ["mine#2"]}
    assert not standings()["mine#2"]["retired"]


def test_what_cannot_be_frozen_or_started_is_refused_and_leaves_nothing(tmp_path):
    assert "there is no arena" in refusal("arena", "standings")
    answer("arena", "add", "miner", *QUICK)
    assert "bare command" in refusal("arena", "add", "cat -u")
    assert "cannot start" in refusal("arena", "add", plain_bot(tmp_path / "bot.py", "sys.exit(1)"))
    assert "did you mean miner" in refusal("arena", "retire", "minr")
    assert "needs two versions" in refusal("arena", "run", "--games", "1")
    assert "at least two players" in refusal("arena", "add", "idle", "--players", "1")
    assert [(name, one["retired"]) for name, one in standings().items()] == [("miner", False)]
    assert list(default_folder().glob("bots/*")) == []


def test_each_bot_of_one_add_has_its_own_outcome(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain_bot(tmp_path / "broken/bot.py", "sys.exit('no such level')")
    plain_bot(tmp_path / "good/bot.py")
    answer("arena", "add", "miner", "idle", *QUICK)
    answer("arena", "retire", "idle")
    done = command("arena", "add", "miner", "broken/bot.py", "missing.py", "good/bot.py", "idle", "random")
    assert done.status == 1
    assert done.out.splitlines() == [
        "Added: good/bot.py",
        "Added: idle (back from retirement, with its rating)",
        "Added: random",
    ]
    unchanged, broken, missing = done.err.splitlines()
    assert unchanged.startswith("Not added: miner: it is already in the arena, and unchanged")
    assert broken.startswith("Not added: broken/bot.py") and "no such level" in broken
    assert missing.startswith("Not added: missing.py: no such bot")
    assert {name for name, one in standings().items() if not one["retired"]} == {
        "miner",
        "idle",
        "random",
        "good/bot.py",
    }
    assert len(list(default_folder().glob("bots/*"))) == 1

    done = command("arena", "add", "miner", "broken/bot.py", "twin=good/bot.py", "--json")
    found = json.loads(done.out)
    assert (done.status, found["added"], found["unchanged"]) == (1, ["twin"], ["miner"])
    assert [(one["bot"], "no such level" in one["cause"]) for one in found["refused"]] == [("broken/bot.py", True)]
    assert not any(one["failures"] for one in answer("arena", "run", "--games", "6")["standings"])


def test_options_are_stored_with_any_bot_that_is_added_and_otherwise_it_says_so():
    answer("arena", "add", "miner", *QUICK)
    assert "keeps its former options" in refusal("arena", "add", "miner", "--size", "24")
    with open_arena(default_folder()) as arena:
        assert arena.settings.series.sizes == [16]
        command("arena", "add", "miner", "idle", "--size", "24")
        assert arena.settings.series.sizes == [24]


def test_each_name_of_one_retire_has_its_own_outcome():
    answer("arena", "add", "miner", "idle", "random", *QUICK)
    answer("arena", "retire", "idle")
    done = command("arena", "retire", "minr", "idle", "random")
    assert (done.status, done.out.splitlines()) == (1, ["Retired: idle (as it was before)", "Retired: random"])
    assert done.err.startswith("Not retired: minr: unknown version")
    assert [name for name, one in standings().items() if not one["retired"]] == ["miner"]
    found = json.loads(command("arena", "retire", "nobody", "miner", "--json").out)
    assert (found["retired"], [one["bot"] for one in found["refused"]]) == (["miner"], ["nobody"])


def test_a_win_is_a_first_place_whatever_the_versions_other_seats_did_and_older_counts_are_corrected():
    answer("arena", "add", "miner", "idle", "random", *QUICK)
    with open_arena(default_folder()) as arena:
        arena.record(0, result([("miner", 1), ("idle", 2), ("random", 3), ("miner", 4)]), None)
        arena.record(1, result([("miner", 1), ("miner", 1), ("random", 3), ("idle", 4)]), None)
        arena.record(2, result([("idle", 1), ("random", 1), ("miner", 3), ("random", 4)]), None)
        counted = {version.name: version.wins for version in arena.versions()}
        arena.database.execute("UPDATE versions SET wins = 1")
        arena.database.execute("PRAGMA user_version = 1")
    assert counted == {name: one["wins"] for name, one in standings().items()} == {"miner": 2, "idle": 0, "random": 0}


def test_the_rules_are_fixed_by_the_first_game():
    answer("arena", "add", "miner", "idle", "--profile", "classic")
    answer("arena", "run", "--games", "1", "--bloom", *QUICK)
    assert "bloom was True, not False" in refusal("arena", "run", "--games", "1", "--no-bloom")
    assert "is for --game lumen" in refusal("arena", "add", "random", "--game", "bee-race")
    assert answer("arena", "run", "--games", "1", "--profile", "classic", "--bloom", *QUICK)["games"] == 2
    assert len(standings("--seed", "3", "--bloom", *QUICK)) == 2


def test_the_arena_remembers_its_game():
    answer("arena", "add", "beekeeper", "--game", "bee-race", "--races", "2")
    answer("arena", "add", "random")
    assert answer("arena", "run", "--games", "2")["games"] == 2


def test_versions_come_and_go_while_it_runs():
    answer("arena", "add", "miner", "idle", *QUICK)
    with subprocess.Popen([*SPIELLEITER, "arena", "run", "--jobs", "1", "--json"], stdout=subprocess.PIPE) as process:
        try:
            wait_until(lambda: standings()["idle"]["games"])
            assert "another process" in refusal("arena", "run", "--games", "1")
            answer("arena", "retire", "idle")
            answer("arena", "add", "random")
            wait_until(lambda: standings()["random"]["games"])
            then = standings()
            wait_until(lambda: standings()["random"]["games"] > then["random"]["games"] + 20)
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=120)
        finally:
            process.kill()
    found = json.loads(output)
    assert process.returncode == 0
    assert found["standings"][-1] == then["idle"]
    assert sum(one["games"] for one in found["standings"]) == 2 * found["games"]


def test_replays_keep_to_their_budget_and_the_oldest_go_first(tmp_path):
    answer("arena", "add", plain_bot(tmp_path / "bot.py"), "idle", *QUICK)
    answer("arena", "run", "--games", "3")
    replays = default_folder() / "replays"
    budget = sum(path.stat().st_size for path in replays.iterdir()) * 0.85
    answer("arena", "run", "--games", "2", "--replay-budget", budget / 2**20)
    assert sorted(path.name for path in replays.iterdir()) == ["4.json.gz", "5.json.gz"]
    assert sum(path.stat().st_size for path in replays.iterdir()) <= budget
    with open_arena(default_folder()) as arena:
        assert history.replay_of(arena, history.past_game(arena, 5)).finished
        with pytest.raises(Refused, match="disk budget"):
            history.replay_of(arena, history.past_game(arena, 3))
    answer("arena", "run", "--games", "1", "--replay-budget", "0")
    assert list(replays.iterdir()) == []


def test_a_game_of_built_in_bots_needs_no_kept_replay():
    answer("arena", "add", "miner", "random", *QUICK)
    answer("arena", "run", "--games", "1")
    with open_arena(default_folder()) as arena:
        past = history.past_game(arena, 1)
        scores = [standing.score for standing in history.replay_of(arena, past).standings.values()]
    assert not past.replay_is_kept
    assert scores == [seat.score for seat in past.result.seats]
