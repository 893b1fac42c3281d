import subprocess
import sys

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.registry import load_game
from spielleiter.match.bots import find_bot
from tests.league.support import refusal

SOURCE = "from spielleiter.lumen.api import Turn  # Größe\n\ndef play(turn):\n    pass\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_bot_that_uses_the_api_is_recognised_however_it_was_saved(tmp_path, encoding, newline):
    for text in (SOURCE, f"import math\n{SOURCE}"):
        (tmp_path / "bot.py").write_text(text, encoding, newline=newline)
        assert find_bot(load_game("lumen"), str(tmp_path / "bot.py")).uses_api


def test_another_games_built_in_bot_is_refused_even_where_a_program_has_its_name(tmp_path, monkeypatch):
    (tmp_path / "idle").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for argument in ("idle", "quiet=idle"):
        with pytest.raises(Refused, match="idle is a built-in bot of lumen, not of diplomacy; valid: "):
            find_bot(load_game("diplomacy"), argument)
    assert "a built-in bot of lumen" in refusal("play", "--game", "diplomacy", "idle")
    assert find_bot(load_game("diplomacy"), str(tmp_path / "idle")).command == str(tmp_path / "idle")


def test_playing_a_python_bot_does_not_import_the_text_decoder(tmp_path):
    (tmp_path / "bot.py").write_text(SOURCE, "utf-8")
    script = """
import sys
from spielleiter.cli.main import run
assert run(["play", "bot.py", "idle", "--size", "16", "--turns", "2"]) == 0
assert "bs4" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
