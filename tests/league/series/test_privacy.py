import msgspec
import pytest

from spielleiter.core.protocol.negotiation import Message
from spielleiter.core.referee.verify import verify
from spielleiter.core.replay import load_replay
from spielleiter.league.series.privacy import public_replay
from tests.league.support import QUICK, answer, plain_bot


@pytest.mark.parametrize(("own_seats", "shown"), [((), False), (["1"], False), (["0"], True)])
def test_only_its_owner_sees_what_a_bot_wrote(tmp_path, own_seats, shown):
    bot = plain_bot(tmp_path / "bot.py", each_round="print('my log', file=sys.stderr); reply = 'leak' * (number > 2)")
    answer("play", bot, "idle", "--replay", tmp_path / "game.json", *QUICK)
    replay = load_replay(tmp_path / "game.json")
    replay.rounds[0].messages = [
        Message(sender="0", to=["2"], text="between us"),
        Message(sender="0", to=[], text="to all"),
    ]
    public = public_replay(replay, own_seats)
    text = msgspec.json.encode(public).decode()
    assert [words in text for words in ("my log", "leak", "between us", "to all")] == [shown, shown, shown, True]
    verify(public)
