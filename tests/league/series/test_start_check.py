import pytest

from spielleiter.core.errors import Refused
from spielleiter.league.execution.job import MatchJob, play
from spielleiter.league.execution.runner import open_runner
from spielleiter.league.series.start_check import check_bots_start
from spielleiter.match.bots import find_bot
from tests.league.support import plain_bot, series

SERIES = series()


def test_every_bot_that_cannot_start_is_named_with_its_cause(tmp_path):
    paths = [plain_bot(tmp_path / "a.py", "import no_such_module"), plain_bot(tmp_path / "b.py", "sys.exit(3)")]
    bots = [find_bot(SERIES.config.game, str(path)) for path in paths]
    with pytest.raises(Refused, match=r"a.py cannot start.*no_such_module.*b.py cannot start.*status 3"):
        check_bots_start(open_runner(1), SERIES, bots)


def test_a_bot_that_fails_at_the_start_of_one_map_may_play(tmp_path):
    path = plain_bot(tmp_path / "bot.py")
    path.write_text(path.read_text().replace("fleets, seat", f"assert seed != {SERIES.setup(0).seed}\nfleets, seat"))
    check_bots_start(open_runner(1), SERIES, [find_bot(SERIES.config.game, str(path))])
    bots = tuple(find_bot(SERIES.config.game, name) for name in (str(path), "idle"))
    outcomes = [play(MatchJob(SERIES.config, SERIES.setup(number), bots)) for number in range(2)]
    assert [outcome.result.seats[0].failure is None for outcome in outcomes] == [False, True]
