import errno
import importlib.util
import sys
from pathlib import Path
from random import Random

import pytest

from spielleiter.jit.cache import CodeCache

SOURCE = "from spielleiter.jit.compiler import compiled\n@compiled\ndef double(x): return 2 * x\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports a function anew and calls it. Returns whether that compiled it."""
    monkeypatch.setenv("SPIELLEITER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(CodeCache, "incomplete", False)
    (tmp_path / "doubling.py").write_text(SOURCE)

    def call(number=21):
        specification = importlib.util.spec_from_file_location("doubling", tmp_path / "doubling.py")
        module = importlib.util.module_from_spec(specification)
        monkeypatch.setitem(sys.modules, "doubling", module)
        specification.loader.exec_module(module)
        assert module.double(number) == 2 * number
        return bool(module.double.stats.cache_misses)

    return call


def cached_files(tmp_path):
    return [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 4]) + data[index + 1 :]


DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "garbage": lambda data: Random(0).randbytes(len(data)),
    "a bit of the checksum": lambda data: flipped(data, 3),
    "a bit of the code": lambda data: flipped(data, len(data) // 3),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_compiled_again_and_replaced(run, tmp_path, damage):
    assert [run(), run()] == [True, False]
    (file,) = cached_files(tmp_path)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [run(), run()] == [True, False]


def test_an_intact_file_in_the_place_of_another_is_not_run(run, tmp_path):
    assert [run(21), run(0.25)] == [True, True]
    one, other = cached_files(tmp_path)
    data = one.read_bytes()
    one.write_bytes(other.read_bytes())
    other.write_bytes(data)
    assert [run(21), run(0.25)] == [True, True]


def test_a_full_disk_is_named_once_and_leaves_no_file(run, tmp_path, monkeypatch, capsys):
    def write_nothing(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_nothing)
    assert [run(), run()] == [True, True]
    assert capsys.readouterr().err.count("No space left on device") == 1
    assert cached_files(tmp_path) == []
