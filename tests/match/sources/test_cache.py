import os
from pathlib import Path

import pytest

from spielleiter.lumen.game import GAME
from spielleiter.match.bots import find_bot
from spielleiter.match.build import built
from tests.match.tiny_bots import zipped

pytestmark = pytest.mark.usefixtures("private_builds")


def test_a_new_version_removes_those_that_were_not_used_for_long(tmp_path):
    def use(name):
        file = zipped(tmp_path / "a.zip", {"bot.toml": f'build = "touch {name}"\ncommand = "true"'})
        bot = find_bot(GAME, str(file))
        return [Path(bot.folder), Path(built(bot, None).folder).parent]

    forgotten, used = use("forgotten"), use("used")
    for folder in forgotten + used:
        os.utime(folder, (0, 0))
    assert use("used") == used
    new = use("new")
    assert [folder.exists() for folder in forgotten + used + new] == [False] * 2 + [True] * 4
    assert (use("forgotten")[1] / "bot/forgotten").exists()
