import json
import shutil

import msgspec
import pytest

from spielleiter.core.bots import Choice, Parameter
from spielleiter.core.errors import Refused
from spielleiter.core.registry import load_game
from spielleiter.match.bots import Bot, BuiltInBot, find_bot, launch_of, with_parameters
from spielleiter.match.parameters import declared_parameters, save_trained
from spielleiter.match.sandbox import Sandbox, check_sandbox
from tests.support import ROOT, program

LUMEN = load_game("lumen")
MANIFEST = """
command = "./bot --full {full} --ships={ships} ${full} {other}"
[parameters]
full = { default = 0.5, low = 0, high = 1 }
ships = { default = 12, low = 1, high = 40, whole = true }
"""


def folder_bot(tmp_path, manifest=MANIFEST):
    folder = tmp_path / "rusty"
    folder.mkdir()
    (folder / "bot.toml").write_text(manifest)
    return find_bot(LUMEN, str(folder))


def saved(bot, path, **values):
    save_trained(LUMEN, with_parameters(bot, values), path)
    return path


@pytest.fixture
def tuned_miner(tmp_path):
    return saved(find_bot(LUMEN, "miner"), tmp_path / "tuned.json", full=0.5)


@pytest.mark.parametrize("name", ["tuned.json", "tuned", "tuned.py", "bot.toml"])
def test_a_trained_file_is_a_bot_under_any_name(tmp_path, name):
    path = saved(find_bot(LUMEN, "miner"), tmp_path / name, full=0.5)
    assert find_bot(LUMEN, f"new={path}") == BuiltInBot("new", Choice("miner", {"full": 0.5}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_trained_file_survives_an_editor(tuned_miner, encoding):
    before = find_bot(LUMEN, str(tuned_miner))
    text = tuned_miner.read_text().replace("\n", "\r\n").replace("  ", "\t\u00a0")
    tuned_miner.write_bytes(text.encode(encoding))
    assert find_bot(LUMEN, str(tuned_miner)) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "format version 2"),
        ({"version": "1"}, "format version '1'"),
        ({"format": "other"}, "not written by train"),
        ({"game": "diplomacy"}, "trained for the game 'diplomacy'"),
        ({"bot": "minor"}, "did you mean miner"),
        ({"parameters": {"fool": 0.5}}, "unknown parameter 'fool'"),
        ({"parameters": {"full": 7}}, "full must be from"),
        ({"parameters": {"full": "much"}}, "Expected `float`"),
        ({"kind": "python", "bot": "gone.py"}, "missing; it should be at 'gone.py'"),
    ],
)
def test_a_faulty_trained_file_is_refused_with_its_name_and_the_cause(tuned_miner, change, cause):
    tuned_miner.write_text(json.dumps(json.loads(tuned_miner.read_text()) | change))
    with pytest.raises(Refused, match=f"tuned.json.*{cause}"):
        find_bot(LUMEN, str(tuned_miner))


@pytest.mark.parametrize("length", [0, 10, 100])
def test_a_trained_file_that_is_cut_off_says_so(tuned_miner, length):
    tuned_miner.write_bytes(tuned_miner.read_bytes()[:length])
    with pytest.raises(Refused, match="cut off"):
        find_bot(LUMEN, str(tuned_miner))


def test_a_trained_python_bot_can_move_with_its_source_or_alone(tmp_path):
    (tmp_path / "a").mkdir()
    source = str(shutil.copy(ROOT / "examples/first_bot.py", tmp_path / "a"))
    path = saved(find_bot(LUMEN, source), tmp_path / "a/tuned/bot.json", poor=70)
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    together = find_bot(LUMEN, str(tmp_path / "b/tuned/bot.json"))
    assert (together.path, together.parameters) == (str(tmp_path / "b/first_bot.py"), {"poor": 70})
    assert find_bot(LUMEN, str(shutil.move(path, tmp_path / "alone.json"))).path == source


def test_a_command_gets_its_defaults_and_keeps_other_braces(tmp_path):
    assert launch_of(LUMEN, folder_bot(tmp_path)).arguments[-1] == "./bot --full 0.5 --ships=12 ${full} {other}"


def test_a_trained_command_gets_its_values_with_whole_ones_rounded(tmp_path):
    path = saved(folder_bot(tmp_path), tmp_path / "tuned.json", full=0.25, ships=17.6)
    launch = launch_of(LUMEN, find_bot(LUMEN, str(path)))
    assert launch.arguments[-1].startswith("./bot --full 0.25 --ships=18 ")
    assert launch.folder == str(tmp_path / "rusty")


def test_a_bot_with_ranges_is_plain_data(tmp_path):
    bot = with_parameters(folder_bot(tmp_path), {"ships": 3})
    assert msgspec.json.decode(msgspec.json.encode(bot), type=Bot) == bot


@pytest.mark.parametrize(
    ("parameter", "cause"),
    [
        ("full = { default = 2, low = 0, high = 1 }", "low <= default <= high"),
        ("full = { default = 0, low = 0, high = inf }", "finite numbers"),
        ("full = { default = nan, low = 0, high = 1 }", "finite numbers"),
        ("full = { low = 0, high = 1 }", "parameter full: the field default is missing"),
        ("full = { default = 0, low = 0, high = 1, step = 1 }", "parameter full: unknown field 'step'"),
        ("full = 0.5", "parameter full: it must be a table"),
        ("full = { default = 1, low = 0.5, high = 3, whole = true }", "must be whole numbers"),
        ("empty = { default = 0, low = 0, high = 1 }", "must hold {empty}"),
    ],
)
def test_a_faulty_range_is_refused_with_the_cause(tmp_path, parameter, cause):
    with pytest.raises(Refused, match=cause):
        folder_bot(tmp_path, f'command = ["./bot", "{{full}}"]\n[parameters]\n{parameter}')


def python_bot(tmp_path, top):
    path = tmp_path / "bot.py"
    path.write_text(f"from spielleiter.lumen.api import Parameter\n{top}\ndef play(turn): pass\n")
    return find_bot(LUMEN, str(path))


def test_a_python_bot_may_print_while_it_is_loaded_and_use_numpys_numbers(tmp_path, capfd):
    bot = python_bot(tmp_path, "import numpy\nprint('hello')\nPARAMETERS = {'a': Parameter(numpy.float64(1), 0, 2)}")
    assert declared_parameters(LUMEN, bot) == {"a": Parameter(1, 0, 2)}
    assert capfd.readouterr() == ("", "")


def test_a_python_bot_that_hangs_while_it_is_loaded_is_refused(tmp_path):
    with pytest.raises(Refused, match="cannot be loaded: it gave no answer within"):
        declared_parameters(LUMEN, python_bot(tmp_path, "input()"), 0.2)


def test_in_the_sandbox_a_python_bots_top_level_is_confined_too(tmp_path):
    program("bwrap")
    bot = python_bot(tmp_path, "open(__file__ + '.trace', 'w')\nPARAMETERS = {'a': Parameter(1, 0, 2)}")
    try:
        check_sandbox()
    except Refused as error:
        pytest.skip(str(error))
    assert list(declared_parameters(LUMEN, bot, sandbox=Sandbox())) == ["a"]
    assert not (tmp_path / "bot.py.trace").exists()


@pytest.mark.parametrize(
    ("top", "cause"),
    [
        ("1 / 0", "cannot be loaded: ZeroDivisionError"),
        ("raise SystemExit(3)", "cannot be loaded: it exited with status 3"),
        ("PARAMETERS = {'a': Parameter(3, 0, 2)}", "low <= default <= high"),
        ("PARAMETERS = {'a': Parameter('1', 0, 2)}", "finite numbers"),
    ],
)
def test_a_python_bot_with_faulty_parameters_is_refused(tmp_path, top, cause):
    with pytest.raises(Refused, match=cause):
        declared_parameters(LUMEN, python_bot(tmp_path, top))


def test_a_trained_file_may_be_named_like_a_python_file(tuned_miner):
    parameters = find_bot(LUMEN, str(tuned_miner)).choice.parameters
    renamed = tuned_miner.rename(tuned_miner.with_suffix(".py"))
    assert find_bot(LUMEN, str(renamed)).choice.parameters == parameters
