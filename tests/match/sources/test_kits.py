import pytest

from spielleiter.lumen.game import GAME
from spielleiter.match.bots import find_bot
from spielleiter.match.build import build_into
from spielleiter.match.sandbox import Sandbox
from spielleiter.match.sources.kits import main_name
from spielleiter.match.sources.unpacking import unpack_bot
from tests.league.support import QUICK, answer, refusal
from tests.match.tiny_bots import SOURCES, zipped
from tests.support import ROOT, program

PROGRAMS = {"py": "sh", "cpp": "c++", "java": "javac", "js": "node"}
CMAKE = "cmake_minimum_required(VERSION 2.8)\nproject(MyBot CXX)\nadd_executable(MyBot MyBot.cpp)\n"

pytestmark = pytest.mark.usefixtures("private_builds")


def mined(bot, *options):
    [seat] = answer("play", bot, *QUICK, "--seed", "1", "--time-limit", "60", *options)["seats"]
    assert "failure" not in seat
    return seat["statistics"]["mined"]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    path = tmp_path_factory.mktemp("plain") / "bot.py"
    path.write_text(SOURCES["py"])
    amount = mined(path)
    assert amount > 0
    return amount


@pytest.mark.parametrize("language", SOURCES)
def test_a_lone_upload_of_any_name_is_built_and_plays_confined(tmp_path, language, expected):
    program("bwrap"), program(PROGRAMS[language])
    (tmp_path / "upload").write_text(SOURCES[language], newline="\r\n")
    unpack_bot(GAME, tmp_path / "upload", f"-Jörg's bot (1).{language.upper()}", tmp_path / "source")
    build_into(find_bot(GAME, str(tmp_path / "source")), tmp_path / "built", Sandbox())
    assert find_bot(GAME, str(tmp_path / "built")).build is None
    assert mined(tmp_path / "built", "--sandbox") == expected


def test_a_zipped_cmake_kit_is_built_anew_whatever_was_built_at_home(tmp_path, expected):
    program("cmake"), program("make"), program("c++")
    stale = {"CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=C:/bot", "CMakeFiles/x.cpp": "?", "MyBot": b"MZ\0"}
    files = {"MyBot.cpp": SOURCES["cpp"], "CMakeLists.txt": CMAKE, **stale}
    assert mined(zipped(tmp_path / "a.zip", {f"C++/{name}": text for name, text in files.items()})) == expected


def test_without_cmake_all_sources_are_compiled_but_other_bots(tmp_path, expected):
    program("c++")
    source = SOURCES["cpp"].replace("int main() {", "int zero();\nint main() { zero();")
    files = {"MyBot.cpp": source, "hlt/zero.cpp": "int zero() { return 0; } // main()", "Old.cpp": "int main() {}"}
    assert mined(zipped(tmp_path / "a.zip", files)) == expected


def test_java_from_windows_is_built_with_the_kit_beside_it(tmp_path, expected):
    program("javac")
    source = "// Größe\nimport hlt.*;\n" + SOURCES["java"].replace("input.nextLine();", "input.nextLine(); new Kit();")
    (tmp_path / "hlt").mkdir()
    (tmp_path / "hlt/Kit.java").write_text("package hlt; public class Kit {}")
    (tmp_path / "hlt/Kit.class").write_bytes(b"stale")
    (tmp_path / "v2.java").write_text(source, "cp1252")
    assert mined(tmp_path / "v2.java") == expected
    assert sorted(path.name for path in tmp_path.rglob("*.*")) == ["Kit.class", "Kit.java", "v2.java"]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("class Helper { char c = '{'; } public final class Anna {}", "Anna"),
        ("// public class Old\nclass Helper {} class Bot { public class Inner {} static void main() {} }", "Bot"),
        ("nonsense", "MyBot"),
    ],
)
def test_a_java_file_is_named_after_its_class(source, name):
    assert main_name(".java", source.encode()) == f"{name}.java"


def test_a_zipped_bot_may_use_the_python_api(tmp_path):
    example = ROOT / "examples/first_bot.py"
    assert mined(zipped(tmp_path / "a.zip", {"anna.py": example.read_text(), "README.md": ""})) == mined(example)


def test_two_main_files_are_refused_unless_a_manifest_decides(tmp_path, expected):
    for language in ("py", "js"):
        (tmp_path / f"MyBot.{language}").write_text(SOURCES[language])
    assert "several main files (MyBot.js, MyBot.py)" in refusal("play", tmp_path)
    (tmp_path / "bot.toml").write_text("command = '$SPIELLEITER_PYTHON MyBot.py'")
    assert mined(tmp_path) == expected


@pytest.mark.parametrize("place", ["", "src/de/anna/"])
def test_a_java_package_is_built_in_its_folder_or_without_it(tmp_path, expected, place):
    program("javac")
    source = "package de.anna;\n" + SOURCES["java"].replace("input.nextLine();", "input.nextLine(); new Helper();")
    files = {f"{place}MyBot.java": source, f"{place}Helper.java": "package de.anna; class Helper {}"}
    assert mined(zipped(tmp_path / "a.zip", files | {f"{place}MyBot (1).java": source})) == expected
