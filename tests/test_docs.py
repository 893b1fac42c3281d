"""The manual's links lead somewhere, and the commands of its first pages work as written."""

import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support import ROOT, SPIELLEITER

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# These run until they are stopped.
SERVERS = re.compile(r"\./start\.sh (gui|view(?!.*--html)|table serve)")
# CI runs the tests by this very command, and scripts/check_install.sh tries installing.
ELSEWHERE = re.compile(r"\./start\.sh test|.*pip install")


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def blocks(name, language):
    return [code for kind, code in FENCED.findall((ROOT / name).read_text(encoding="utf-8")) if kind == language]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in prose(PAGES[0])] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_of_the_checkout_that_a_page_names_exists(page):
    paths = re.findall(r"(?<![\w/.])(?:src|tests|scripts|benchmarks|examples)/[\w/.-]*\w", page.read_text("utf-8"))
    written_by_examples = {"examples/learner.npy"}
    assert [path for path in paths if not (ROOT / path).exists() and path not in written_by_examples] == []


def test_the_page_of_benchmarks_names_every_script_that_measures():
    page = (ROOT / "docs/benchmarks.md").read_text("utf-8")
    scripts = {path.name for path in (ROOT / "benchmarks").glob("*.py") if not path.stem.endswith("_bot")}
    assert sorted(name for name in scripts if f"benchmarks/{name}" not in page) == []


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Enough of a checkout for commands to run in, so that they leave nothing in the real one."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "start.sh").write_text(f'#!/bin/sh\nexec {shlex.join(SPIELLEITER)} "$@"\n')
    (tmp_path / "start.sh").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BROWSER", "true")


@pytest.mark.parametrize("name", ["README.md", "docs/lumen.md", "docs/bots.md", "docs/halite.md", "docs/league.md"])
def test_the_commands_work_as_written(checkout, name):
    lines = [line for block in blocks(name, "sh") for line in block.splitlines() if not ELSEWHERE.match(line)]
    assert lines
    for line in lines:
        if SERVERS.match(line):
            port = " --port 0" * ("table serve" in line)  # The usual one may be taken on this machine.
            assert_serves(line.partition("#")[0] + port)
        else:
            done = subprocess.run(line, shell=True, capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stderr}"
            if " compare " in line:
                assert re.match(r"\S+ (is better than|and \S+ are equal)", done.stdout), f"{line}\n{done.stdout}"


def assert_serves(line):
    with subprocess.Popen(f"exec {line}", shell=True, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("http://127.0.0.1:" in printed for printed in server.stdout), line
        finally:
            os.kill(server.pid, signal.SIGTERM)


def test_the_python_examples_run(checkout, tmp_path):
    (tmp_path / "bot.py").write_text(blocks("docs/bots.md", "python")[0])
    played = subprocess.run([*SPIELLEITER, "play", "bot.py", "--seed", "1"], capture_output=True, text=True, check=True)
    assert "(out)" not in played.stdout
    subprocess.run([sys.executable, "-c", blocks("docs/lumen.md", "python")[0]], check=True)
