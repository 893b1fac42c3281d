import json

import pytest

from spielleiter.cli.main import run
from tests.support import ROOT

ROUND = ROOT / "examples" / "bee_race_round"
STATE = ROUND / "state.json"


def run_bees(*arguments):
    return run(["bees", *map(str, arguments)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_check_explains_a_text_however_it_was_saved(tmp_path, capsys, encoding):
    file = tmp_path / "mail.txt"
    file.write_text((ROUND / "Anna.txt").read_text("utf-8"), encoding, newline="\r\n")
    assert run_bees("check", STATE, file, "--player", "anna", "--language", "de") == 0
    assert "  6  Stimme Wühler: ja\n     = Stimme zu Wühler (4 Felder): ja\n" in capsys.readouterr().out


def test_check_fails_on_a_fault_and_can_answer_in_json(capsys):
    assert run_bees("check", STATE, ROUND / "Cem.txt", "--json") == 1
    assert "distance of 7" in json.loads(capsys.readouterr().out)["lines"][4]["faults"][0]["text"]["en"]


def test_report_writes_a_round_from_whose_state_the_next_one_follows(tmp_path, capsys):
    assert run_bees("report", STATE, *ROUND.glob("*.txt"), "--out", tmp_path / "7") == 0
    printed = capsys.readouterr()
    assert printed.out == (tmp_path / "7" / "report.txt").read_text("utf-8")
    assert printed.err.startswith("Cem, line 5: A distance of 7") and "distance of 7" not in printed.out
    assert "<svg" in (tmp_path / "7" / "report.html").read_text("utf-8")
    assert (tmp_path / "7" / "track.png").read_bytes().startswith(b"\x89PNG")
    (tmp_path / "rules.toml").write_text("unvoted_order = 'stays'")
    assert run_bees("report", tmp_path / "7" / "state.json", "--profile", tmp_path / "rules.toml") == 0
    text = capsys.readouterr().out
    assert text.startswith("Bee swarm race: round 8") and "Summsi (Anna), 2 fields: stays on 7" in text


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["check", STATE, ROUND / "Anna.txt", "--player", "Anne"], "did you mean Anna"),
        (["check", ROUND / "Anna.txt", STATE], "not JSON"),
        (["report", STATE, ROUND / "Anna.txt", ROUND / "Anna.txt"], "second file for Anna"),
        (["report", STATE, ROUND / "Dora.txt"], "cannot read"),
    ],
)
def test_bad_input_is_refused_in_one_line(capsys, arguments, named):
    assert run_bees(*arguments) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert named in line


def test_report_never_replaces_the_state_that_it_started_from(tmp_path):
    state = tmp_path / "state.json"
    state.write_bytes(STATE.read_bytes())
    assert run_bees("report", state, "--out", tmp_path) == 1
    assert state.read_bytes() == STATE.read_bytes()


@pytest.mark.parametrize("name", ["state.json", "report.txt"])
def test_report_replaces_an_earlier_result_only_on_request(tmp_path, capsys, name):
    assert run_bees("report", STATE, "--out", tmp_path) == run_bees("report", STATE, "--out", tmp_path) == 0
    (tmp_path / name).write_text("edited")
    assert run_bees("report", STATE, "--out", tmp_path) == 1
    assert "--replace" in capsys.readouterr().err and (tmp_path / name).read_text() == "edited"
    assert run_bees("report", STATE, "--out", tmp_path, "--replace") == 0
    assert (tmp_path / name).read_text("utf-8") != "edited"
