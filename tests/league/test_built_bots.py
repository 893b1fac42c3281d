"""Bots with a `build`, and zipped ones, in the commands that play many games."""

import json
import shutil

import pytest

from tests.league.support import QUICK, answer, command, folder_bot, refusal
from tests.support import program


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def source_bot(folder, build="cp main.source main.py"):
    """Each build adds a letter to the file `builds` beside the folder."""
    folder_bot(folder)
    (folder / "main.py").rename(folder / "main.source")
    with (folder / "bot.toml").open("a") as manifest:
        manifest.write(f"\nbuild = {json.dumps(f'printf x >> {folder.parent}/builds; {build}')}")
    return folder


def zipped(folder):
    archive = shutil.make_archive(folder.name, "zip", folder.parent, folder.name)
    shutil.rmtree(folder)
    return archive


@pytest.mark.parametrize("packed", [str, zipped])
def test_an_arena_builds_its_copy_once_and_can_be_moved(tmp_path, packed):
    source = packed(source_bot(tmp_path / "anna"))
    assert answer("arena", "add", source, "idle", "--dir", "a", *QUICK) == {"added": ["anna", "idle"]}
    assert "unchanged" in refusal("arena", "add", source, "--dir", "a")
    shutil.move(source, "gone")
    shutil.move("a", "moved")
    found = answer("arena", "run", "--games", "2", "--dir", "moved")
    assert [(one["games"], one["failures"]) for one in found["standings"]] == [(2, 0), (2, 0)]
    assert (tmp_path / "builds").read_text() == "x"


def test_a_failed_build_keeps_no_other_bot_out_of_the_arena(tmp_path):
    broken = source_bot(tmp_path / "ben", "echo 'missing semicolon'; exit 1")
    done = command("arena", "add", broken, source_bot(tmp_path / "anna"), "--dir", "a", *QUICK)
    assert (done.status, done.out) == (1, "Added: anna\n")
    assert f"Not added: {broken}" in done.err and "missing semicolon" in done.err
    assert len(list(tmp_path.glob("a/bots/*"))) == 1


@pytest.mark.parametrize("edited", ["main.source", "new.h"])
def test_a_tournament_resumes_until_any_source_changes(tmp_path, edited):
    same = ["tournament", source_bot(tmp_path / "anna"), "idle", "--dir", "t", "--replays", "0", "--extend", *QUICK]
    answer(*same, "--games", "2")
    assert answer(*same, "--games", "4").items() >= {"games": 4, "failures": []}.items()
    assert (tmp_path / "builds").read_text() == "x"
    with (tmp_path / "anna" / edited).open("a") as source:
        source.write("# better")
    assert "anna has changed" in refusal(*same, "--games", "6")


def test_a_tournament_names_all_failed_builds_or_lets_them_lose(tmp_path):
    field = [source_bot(tmp_path / name, f"echo {name}-forgot; exit 1") for name in ("anna", "ben")]
    same = ["tournament", *field, "idle", "--dir", "t", "--games", "6", "--replays", "0", *QUICK]
    done = command(*same)
    assert done.status == 1
    assert all(words in done.err for words in ("anna-forgot", "ben-forgot", "--keep-going"))
    found = answer(*same, "--keep-going")
    assert {one["bot"]: one["failures"] for one in found["standings"]} == {"idle": 0, "anna": 4, "ben": 4}


def test_compare_builds_a_zip_once(tmp_path):
    archive = zipped(source_bot(tmp_path / "anna"))
    found = answer("compare", archive, archive, "--games", "4", *QUICK)
    assert (found["games"], found["failures"], (tmp_path / "builds").read_text()) == (4, [], "x")


@pytest.mark.parametrize("confined", [[], ["--sandbox"]])
def test_what_holds_no_usable_bot_loses_with_keep_going(tmp_path, confined):
    if confined:
        program("bwrap")
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04 and no more")
    (tmp_path / "essay.docx").write_text("My bot would mine.")
    (tmp_path / "typo").mkdir()
    (tmp_path / "typo/bot.toml").write_text("command = ./MyBot")
    same = ["tournament", "cut.zip", "dora=essay.docx", "typo", "idle", "--dir", "t", "--games", "12", "--replays", "0"]
    same += [*QUICK, *confined]
    assert "cut off" in refusal(*same)
    assert "no such bot: 'nobody.zip'" in command(*same, "nobody.zip", "--keep-going").err
    for _ in range(2):  # The second run finds the same field.
        found = answer(*same, "--keep-going")
        failures = {one["bot"]: one["failures"] for one in found["standings"]}
        assert failures == {"idle": 0, "cut": 6, "dora": 6, "typo": 6}
    assert "cut off" in (tmp_path / "t/report.html").read_text()


@pytest.mark.parametrize("flags", [[], ["--keep-going"]])
def test_missing_compilers_are_all_named_and_nobody_loses_for_them(tmp_path, flags):
    field = [source_bot(tmp_path / name, f"{name}-cc main.source") for name in ("anna", "ben")]
    done = command("tournament", *field, "idle", "--dir", "t", *QUICK, *flags)
    assert done.status == 1 and not (tmp_path / "t/report.html").exists()
    assert all(words in done.err for words in ("program anna-cc", "program ben-cc", "Install what is missing"))
