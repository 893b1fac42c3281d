import io
import stat
import struct
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spielleiter.lumen.game import GAME
from spielleiter.match.sources.errors import BadBot, MachineFault
from spielleiter.match.sources.extraction import FileLimits
from spielleiter.match.sources.unpacking import unpack_bot
from tests.match.tiny_bots import SOURCES, zipped

BOT = {"MyBot.py": SOURCES["py"]}
LIMITS = FileLimits(bytes=1 << 20, files=20)


def entry(name, mode):
    info = zipfile.ZipInfo(name)
    info.external_attr = mode << 16
    return info


def link(name):
    return entry(name, stat.S_IFLNK | 0o777)


def unpacked(folder, content, name="bot.zip"):
    """`content` is the upload's bytes, or the files of a zip."""
    upload, into = folder / "upload", folder / "out/bot"
    upload.write_bytes(content) if isinstance(content, bytes) else zipped(upload, content)
    unpack_bot(GAME, upload, name, into, LIMITS)
    return into


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir())


def refusal(folder, content, name="bot.zip"):
    with pytest.raises(BadBot) as refused:
        unpacked(folder, content, name)
    text = refused.value.text
    assert names(folder) == ["upload"]
    assert text.de != text.en
    assert str(folder) not in text.en + text.de
    return text.en


@pytest.mark.parametrize("prefix", ["", "./", "bot/", "Desktop/my bot (2)/final/", "bot\\final\\"])
def test_enclosing_folders_and_clutter_are_left_out(tmp_path, prefix):
    clutter = {"__MACOSX/bot/._MyBot.py": "x", ".DS_Store": "x", f"{prefix}hlt/Thumbs.db": "x"}
    files = {f"{prefix}MyBot.py": "", f"{prefix}hlt\\game.py": "", link(f"{prefix}venv/python"): "/usr/bin/python3"}
    assert names(unpacked(tmp_path, clutter | files)) == ["MyBot.py", "hlt/game.py"]


@pytest.mark.parametrize("encoded", ["Größe".encode(), "Gro\u0308ße".encode(), "Größe".encode("cp850")])
def test_a_name_is_read_in_the_encoding_of_its_system(tmp_path, encoded):
    data = zipped(tmp_path / "upload", BOT | {"#" * len(encoded): ""}).read_bytes()
    assert names(unpacked(tmp_path, data.replace(b"#" * len(encoded), encoded))) == ["Größe", "MyBot.py"]


def test_scripts_get_their_execute_bit_and_line_ends_and_data_stays(tmp_path):
    files = {"bot.toml": '\ufeffcommand = "./run"\r\n', "run": "#!/bin/sh\r\ntrue\r\n", "elf": b"\x7fELF\0\r\n"}
    folder = unpacked(tmp_path, files | {entry("kept", 0o104755): "x", "data.txt": "a\r\n"})
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}
    assert modes == {"bot.toml": 0o644, "run": 0o755, "elf": 0o755, "kept": 0o755, "data.txt": 0o644}
    assert [(folder / name).read_bytes() for name in ("run", "elf", "data.txt")] == [
        b"#!/bin/sh\ntrue\n",
        b"\x7fELF\0\r\n",
        b"a\r\n",
    ]


def test_a_link_within_the_folder_is_kept_and_one_to_nothing_is_not(tmp_path):
    folder = unpacked(tmp_path, BOT | {link("data/same.py"): "../MyBot.py", link(".#MyBot.py"): "editor.1234"})
    assert names(folder) == ["MyBot.py", "data/same.py"]
    assert (folder / "data/same.py").read_text() == SOURCES["py"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../x": ""}, "path '../x' leaves"),
        ({"a/../../x": ""}, "leaves"),
        ({"..\\..\\x": ""}, "leaves"),
        ({"/x": ""}, "leaves"),
        ({"C:\\x": ""}, "leaves"),
        ({"__MACOSX/../../x": ""}, "leaves"),
        ({link("x"): "/"}, "link 'x' leaves"),
        ({link("x"): "../../upload"}, "link 'x' leaves"),
        ({link("x"): "../bot/MyBot.py"}, "link 'x' leaves"),
        ({link("x"): "..", "x/y": ""}, "twice"),
        ({link("x"): "."}, "circle"),
        ({link("x"): "y", link("y"): "x"}, "circle"),
        ({link("a/x"): "../b", link("b/y"): "../a"}, "limit of 20 files"),
        ({"big": bytes(600_000), link("again"): "big"}, "limit of 1 MiB"),
        ({entry("pipe", stat.S_IFIFO): ""}, "neither a file"),
        ({zipfile.ZipInfo("MyBot.py"): ""}, "twice"),
        ({"a/b": "", "a\\b": ""}, "twice"),
        ({"a/b": "", "a": ""}, "twice"),
        ({"x" * 300: ""}, "too long"),
        ({"a/" * 100 + "x": ""}, "too long"),
        ({"a\x1b[2J": ""}, "control characters"),
        ({"zeros": bytes(2 << 20)}, "limit of 1 MiB"),
        ({f"file{number}": "" for number in range(20)}, "limit of 20 files"),
        ({f"folder{number}/": "" for number in range(20)}, "limit of 20 files"),
        ({"MyBot.java": ""}, "several main files (MyBot.java, MyBot.py)"),
        ({"bot.toml.txt": ""}, "bot.toml.txt must be named bot.toml"),
        ({"bot.toml": "command = ./run"}, "bot.toml is not valid TOML"),
        ({"bot.toml": 'command = "x"\nbiuld = "make"'}, "biuld"),
        ({"bot.toml": 'command = ""'}, "the command is empty"),
    ],
)
def test_a_bad_archive_is_refused_with_the_cause_and_leaves_nothing(tmp_path, files, cause):
    assert cause in refusal(tmp_path, BOT | files)


def test_a_link_may_not_leave_the_enclosing_folder(tmp_path):
    assert "leaves" in refusal(tmp_path, {"bot/MyBot.py": "", "notes.txt": "", link("bot/x"): "../notes.txt"})


@pytest.mark.parametrize(
    ("offset", "field", "cause"),
    [
        (8, struct.pack("<H", 1), "encrypted"),
        (10, struct.pack("<H", zipfile.ZIP_BZIP2), "unusual method"),
        (16, bytes(4), "damaged"),
        (24, struct.pack("<I", 10), "damaged"),
        (24, struct.pack("<I", 100_000), "damaged"),
    ],
)
def test_a_header_that_does_not_fit_is_refused(tmp_path, offset, field, cause):
    data = bytearray(zipped(tmp_path / "upload", BOT).read_bytes())
    place = data.index(b"PK\x01\x02") + offset
    data[place : place + len(field)] = field
    assert cause in refusal(tmp_path, bytes(data))


@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 255)), min_size=1, max_size=6))
def test_any_damage_is_harmless_or_refused(tmp_path_factory, changes):
    folder = tmp_path_factory.mktemp("damaged")
    data = bytearray(zipped(folder / "upload", {"bot/MyBot.py": "pass", link("bot/ä"): "MyBot.py"}).read_bytes())
    for place, byte in changes:
        data[place % len(data)] = byte
    try:
        assert "MyBot.py" in names(unpacked(folder, bytes(data)))
    except BadBot:
        assert names(folder) == ["upload"]


def tar(mode):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        archive.addfile(tarfile.TarInfo("MyBot.py"))
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bot.rar", b"Rar!\x1a\x07\x00", "(rar); pack the bot as a .zip"),
        ("renamed.zip", b"7z\xbc\xaf\x27\x1c", "(7z); pack the bot as a .zip"),
        ("bot.tar.gz", tar("w:gz"), "(gzip); pack the bot as a .zip"),
        ("bot.tar", tar("w"), "(tar); pack the bot as a .zip"),
        ("bot.zip", b"PK\x03\x04 and no more", "cut off"),
        ("MyBot.py", b"\r\n", "is empty"),
        ("MyBot.rs", b"fn main() {}", "neither a .zip nor a source file"),
        ("bot.zip", {}, "but nothing"),
        ("bot.zip", {"bot/main.go": "", "bot/tool.py": ""}, "but main.go, tool.py"),
        ("bot.zip", {"old/MyBot.py": "", "new/MyBot.py": ""}, "several bots (new, old); pack only one"),
        ("bot.zip", {"a.py": "", "b.py": "", "old/MyBot.py": ""}, "but a.py, b.py, old; give the main file"),
        ("bot.zip", {"mine/MyBot.py": "import hlt"}, "MyBot.py needs the starter kit's folder hlt"),
        ("twice.zip", {"bot.zip": ""}, "another archive (bot.zip)"),
        ("Bot.docx", {"word/document.xml": ""}, "is a document"),
        ("MyBot.exe", b"MZ", "is a compiled program"),
        ("MyBot.py.TXT", b"pass", "rename it to MyBot.py"),
        ("MyBot.py", b"import hlt\n", "needs the starter kit's folder hlt"),
        ("MyBot.cpp", b'#include "hlt/game.hpp"\n', "needs the starter kit's folder hlt"),
        ("MyBot.java", b"import hlt.*;\n", "needs the starter kit's folder hlt"),
        ("MyBot.js", b"const hlt = require('./hlt');\n", "needs the starter kit's folder hlt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_bot_is_refused_with_advice(tmp_path, name, content, cause):
    assert cause in refusal(tmp_path, content, name)


def test_a_folder_that_cannot_be_written_is_not_the_authors_fault(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(MachineFault, match="cannot store"):
        unpacked(tmp_path, BOT)


@pytest.mark.parametrize(
    ("bot", "beside"),
    [
        ({"MyBot (1).py": "import hlt", "halite.exe": "", "hlt/game.py": "", "run_game.sh": ""}, []),
        ({"MyBot.java": "", "hlt/Game.java": ""}, ["bot.iml", "out/MyBot.class", "tools/plot.py"]),
        ({"de/anna/MyBot.java": "package de.anna;", "hlt/Game.java": ""}, ["bin/de/anna/MyBot.class"]),
    ],
)
def test_a_bot_is_found_in_a_used_kit_and_in_an_ides_project(tmp_path, bot, beside):
    files = {f"project/src/{name}": text for name, text in bot.items()} | {f"project/{name}": "" for name in beside}
    assert names(unpacked(tmp_path, files)) == sorted(bot)
