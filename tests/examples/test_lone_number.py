"""A game in its own package works with matches, comparisons and tables."""

import json
import os
import tomllib

import pytest

from tests.support import ROOT, spielleiter

EXAMPLE = ROOT / "examples" / "lone_number"
GAME = ("--game", "lone-number")


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs commands as if the example were installed, with the entry points that its pyproject.toml declares."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    info = tmp_path / "site" / f"lone_number-{project['version']}.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {project['version']}\n")
    (info / "entry_points.txt").write_text(
        "".join(
            f"[{group}]\n" + "".join(f"{name} = {target}\n" for name, target in entries.items())
            for group, entries in project["entry-points"].items()
        )
    )
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(info.parent), str(EXAMPLE)]), prepend=os.pathsep)

    def run(*arguments, status=0, **options):
        result = spielleiter(*arguments, **options)
        assert result.returncode == status, result.stderr
        return result.stdout

    return run


def test_resolve_plays_its_rounds(run):
    request = {"game": "lone-number", "state": {"points": {"A": 0, "B": 0, "C": 1, "D": 0}}}
    orders = {"A": "Pick 6", "B": "zahl: 6", "C": ["Pick 3", "Pick 4", "Pick 7"]}
    requests = [{**request, "rounds": [orders]}, {**request, "state": {"points": {"A": -1}}, "rounds": []}]
    good, bad = map(json.loads, run("resolve", input="\n".join(map(json.dumps, requests)), status=1).splitlines())
    assert good["states"] == [{"points": {"A": 0, "B": 0, "C": 5, "D": 0}, "turn": 1}]
    assert "negative" in bad["error"]


def test_it_is_played_with_its_own_switches_by_an_external_bot_and_the_replay_verifies(run, tmp_path):
    bot, replay = tmp_path / "fifty.py", tmp_path / "game.json.gz"
    bot.write_text('import sys\nfor line in sys.stdin:\n    print(\'{"orders": "Pick 50"}\', flush=True)\n')
    options = ("--highest", 99, "--turns", 3, "--seed", 1, "--replay", replay, "--json")
    result = json.loads(run("play", bot, "random", *GAME, *options))
    assert (result["rounds"], result["seats"][0]["score"]) == (3, 150)
    assert "ok" in run("verify", replay)


def test_its_bots_can_negotiate(run, tmp_path):
    bot, replay = tmp_path / "talker.py", tmp_path / "game.json"
    bot.write_text(
        """import json, sys
start = json.loads(input())
print('{"name": "talker", "negotiates": true}', flush=True)
offer = {"to": [seat for seat in start["seats"] if seat != start["seat"]], "text": "Pick 2"}
for line in sys.stdin:
    print(json.dumps({"messages": [offer], "orders": [m["text"] for m in json.loads(line)["messages"]]}), flush=True)
"""
    )
    run("play", bot, bot, *GAME, "--negotiation", 1, "--turns", 1, "--replay", replay)
    assert list(json.loads(replay.read_text())["rounds"][0]["orders"].values()) == [["Pick 2"]] * 2


def test_compare_finds_the_better_bot(run):
    result = json.loads(run("compare", "random", "high", *GAME, "--seed", 1, "--jobs", 2, "--json"))
    assert result["verdict"] == "second"


def test_a_table_takes_mail_tells_faults_and_reports(run, tmp_path):
    players = tmp_path / "players.csv"
    players.write_text("name,email\nAnna,anna@example.org\nBodo,bodo@example.org\n")
    deadline = ("--deadline", "2027-01-08 20:00")
    run("table", "new", "ZAHL", *GAME, "--players", players, *deadline, "--now", "2027-01-01T12:00")
    mails = []
    for number, (player, text) in enumerate([("Anna", "Zahl 9"), ("Anna", "Hallo!\nZahl 5"), ("Bodo", "Pick 2")]):
        mails.append(tmp_path / f"{number}.eml")
        headers = f"From: {player.lower()}@example.org\nSubject: ZAHL - {player} - Runde 1\nMessage-ID: <{number}@x>"
        mails[-1].write_text(f"{headers}\n\n{text}\n")
    run("table", "receive", *mails, "--now", "2027-01-04T12:00")
    run("table", "tick", "--now", "2027-01-08T21:00")
    status = json.loads(run("table", "status", "ZAHL", "--json", "--now", "2027-01-08T21:00"))
    assert status["state"] == {"points": {"Anna": 5, "Bodo": 2}, "turn": 1}
    sent = "".join(mail["text"] for mail in json.loads(run("table", "outbox", "--json")))
    assert "Wähle eine Zahl von 1 bis 6." in sent and "Anna wählte 5, erhält 5 und hat 5." in sent
