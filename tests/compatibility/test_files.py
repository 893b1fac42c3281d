"""Replays and trained bots, as each release wrote them, still open. Add a folder for each release, and change none."""

import pytest

from spielleiter.core.referee.verify import verify
from spielleiter.core.replay import load_replay
from spielleiter.lumen.game import GAME
from spielleiter.match.bots import find_bot
from spielleiter.web.viewer import replay_page
from tests.support import ROOT

FIXTURES = ROOT / "tests/fixtures"


def short(path):
    return str(path.relative_to(FIXTURES))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("files-*/*.json.gz")), ids=short)
def test_a_replay_verifies_and_can_be_viewed(path):
    replay = load_replay(path)
    verify(replay)
    assert (replay.game, replay.finished) == (path.name.removesuffix(".json.gz"), True)
    assert "<script" in replay_page(path)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("files-*/miner.json*")), ids=short)
def test_a_trained_bot_and_its_checkpoint_are_bots(path):
    choice = find_bot(GAME, str(path)).choice
    assert (choice.name, len(choice.parameters)) == ("miner", 5)
    assert GAME.play_out(GAME.profiles.by_name(), GAME.setup(1, 1, 16), [choice])[0].totals[0]["delivered"] > 0
