import json
import subprocess
from pathlib import Path

import pytest

from spielleiter.core.referee.requests import MAX_REQUEST_BYTES
from tests.lumen.seas import fleet, sea
from tests.support import SPIELLEITER

GOOD = json.dumps({"game": "lumen", "state": sea(fleet()), "rounds": [{}]})


def test_each_request_is_answered_before_the_next_is_read():
    with subprocess.Popen(
        [*SPIELLEITER, "resolve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as filter_:
        for _ in range(2):
            print(GOOD, file=filter_.stdin, flush=True)
            assert json.loads(filter_.stdout.readline())["states"][0]["turn"] == 1
    assert filter_.returncode == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "request"),
        ("[]", "object"),
        ("[" * 100_000, "request"),
        ('{"game": "lumen", "state": {"cells": ' + "[" * 100_000 + "]" * 100_000 + "}}", "request"),
        ('{"game": "chess", "state": {}}', "unknown game"),
        ('{"game": "lumen", "profile": "/etc/rules.toml", "state": {}}', "unknown profile"),
        ('{"game": "lumen", "rules": {"hold": true}, "state": {}}', "hold"),
        (json.dumps({"game": "lumen", "state": {}, "rounds": [{}] * 2001}), "limit"),
        ("x" * (MAX_REQUEST_BYTES + 5), "limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_request_gets_an_error_and_the_next_an_answer(cli, line, cause):
    Path("requests").write_text(f"{line}\n{GOOD}\n")
    outcome = cli("resolve", "requests")
    bad, good = map(json.loads, outcome.out.splitlines())
    assert (outcome.status, list(good)) == (1, ["states", "outcomes"])
    assert cause in bad["error"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_requests_are_read_however_they_were_saved(cli, encoding):
    Path("requests").write_bytes(f"{GOOD}\r\n\r\n{GOOD}".encode(encoding))
    outcome = cli("resolve", "requests")
    assert (outcome.status, outcome.out.count("\n")) == (0, 2)


@pytest.mark.parametrize("turns", [300, 7])
def test_a_reply_too_long_to_keep_is_the_same_line_also_when_a_late_round_fails(cli, monkeypatch, turns):
    request = {
        "game": "lumen",
        "rules": {"turns": turns},
        "state": sea(fleet()),
        "rounds": [{"0": {"build": True}}] * 9,
    }
    Path("requests").write_text(f"{json.dumps(request)}\n{GOOD}\n")
    kept = cli("resolve", "requests")
    monkeypatch.setattr("spielleiter.core.referee.requests.MAX_KEPT_REPLY_BYTES", 3000)
    assert cli("resolve", "requests") == kept
    first, _ = map(json.loads, kept.out.splitlines())
    assert len(first["outcomes"]) == 9 if turns == 300 else first["error"].startswith("round 8")
