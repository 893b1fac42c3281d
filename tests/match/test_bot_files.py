import pytest
from hypothesis import given
from hypothesis import strategies as st

from spielleiter.core.errors import Refused
from spielleiter.league.execution.bundle import BotBundle
from spielleiter.match import bot_files
from spielleiter.match.bot_files import files_of
from spielleiter.match.bots import CommandBot, PythonBot


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def names(bot):
    return {name.as_posix() for name in files_of(bot).names}


def test_a_python_file_has_what_it_imports_or_names_and_nothing_else(tmp_path):
    own = {
        "bot.py": "import json, kit.maps\nopen('data/w.txt'); open('.key'); open('../up'); 'bot.log', '', '\\0', '/'",
        "kit/maps.py": "from . import cells\ndef later():\n    from tools import walk",
        "kit/cells.py": "",
        "tools.py": "syntax error (",
        "data/w.txt": "",
    }
    others = dict.fromkeys(["rival.py", "data/big.txt", ".key", "../up", "bot.log", "kit/__pycache__/maps.pyc"], "")
    write(tmp_path / "home", own | others)
    assert names(PythonBot("b", str(tmp_path / "home/bot.py"), False)) == set(own)


@given(st.text() | st.binary())
def test_no_source_upsets_the_search(tmp_path, content):
    for source in (content, repr(content)):
        (tmp_path / "bot.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        assert names(PythonBot("b", str(tmp_path / "bot.py"), False)) == {"bot.py"}


def test_a_folder_travels_whole_with_its_programs_executable_but_without_history_and_logs(tmp_path):
    write(tmp_path / "bot", dict.fromkeys(["run", ".build/main", ".git/HEAD", "bot-0.log"], "x"))
    (tmp_path / "bot/run").chmod(0o700)
    bundle = BotBundle.of(CommandBot("b", "./run", str(tmp_path / "bot")))
    bundle.unpack(tmp_path / "far")
    assert {name: file.executable for name, file in bundle.files.items()} == {".build/main": False, "run": True}
    assert BotBundle.of(CommandBot("b", "./run", str(tmp_path / "far" / bundle.name))) == bundle


@pytest.mark.parametrize(("target", "cause"), [("../marks.txt", "link that leaves"), (".", "link to a folder above")])
def test_a_link_that_leaves_the_folder_or_runs_in_a_circle_is_refused(tmp_path, target, cause):
    write(tmp_path, {"marks.txt": "", "bot/run": ""})
    (tmp_path / "bot/link").symlink_to(target)
    with pytest.raises(Refused, match=cause):
        files_of(CommandBot("b", "./run", str(tmp_path / "bot")))


def test_a_bot_past_the_size_limit_is_refused_without_being_read(tmp_path):
    with (tmp_path / "weights").open("wb") as file:
        file.truncate(bot_files.MAX_BYTES + 1)
    with pytest.raises(Refused, match="more than 256 MiB"):
        BotBundle.of(CommandBot("b", "./run", str(tmp_path)))
