import asyncio
import html
import re
import shlex

import pytest
from starlette.testclient import TestClient

from spielleiter.core.errors import Refused
from spielleiter.league.contest.client import ContestClient
from spielleiter.web.contest import visit
from spielleiter.web.contest.app import contest_app
from tests.league.contest.support import NOW, check_queue, enter, play_ladder, serving, small_contest, working
from tests.league.support import answer
from tests.match.tiny_bots import zipped

HTML = {"accept": "text/html"}


@pytest.fixture
def contest(tmp_path):
    with small_contest(tmp_path / "contest") as made:
        yield made


@pytest.fixture
def client(contest):
    return TestClient(contest_app(contest.folder, lambda: NOW), base_url="http://127.0.0.1", headers=HTML)


@pytest.fixture
def link(contest):
    return f"/c/{contest.entrant(1).token}"


def part(page, name):
    return html.unescape(re.search(f'id="{name}"[^>]*>([^<]*)', page.text)[1])


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"MyBot.py": 'print("hello")\n' + working()}, "to stderr"),
        ({"MyBot.py": "import no_such_library"}, "installs nothing"),
        ({"MyBot.py": r'open(r"C:\Users\anna\weights.txt")'}, "only the files that you uploaded"),
        ({"MyBot.py": "print(„a“)"}, "straight quotes"),
        ({"MyBot.py": "pass".encode("utf-16")}, "UTF-8"),
        ({"MyBot.py": "import\u00a0sys"}, "from a web page"),
        ({"MyBot.py": "pass"}, "in a loop"),
        ({"MyBot.py": "import ctypes; ctypes.string_at(0)"}, "segmentation fault"),
        ({"MyBot.py": "1 / 0"}, "names the error"),
        ({"bot.toml": 'command = "./MyBot.exe"', "MyBot.exe": b"MZ\0"}, "runs Linux"),
        ({"bot.toml": 'command = "true"\nbuild = "echo a.c:1: error; false"'}, "first error"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_comes_with_advice(contest, client, link, tmp_path, files, advice):
    enter(contest, "Anna", zipped(tmp_path / "a.zip", files), file_name="a.zip")
    said = part(client.get(link), "advice")
    assert advice in said and said in client.get(f"{link}/versions/1/log").text
    assert part(client.get(link, params={"language": "de"}), "advice") != said


def test_a_program_of_windows_fails_the_upload_and_does_not_wait_for_the_organiser(contest, tmp_path):
    bot = zipped(tmp_path / "a.zip", {"bot.toml": 'command = "py MyBot.py"', "MyBot.py": working()})
    assert "only Windows has" in enter(contest, "Anna", bot, file_name="a.zip").reason.en
    assert contest.queue() == []


def test_failures_in_the_ladder_are_pointed_out(contest, client, link):
    enter(contest, "Anna", working().replace("for line in", "assert me == 0\nfor line in"))
    assert "dropouts" not in client.get(link).text
    while not (version := contest.arena.version("Anna v1")).failures:
        play_ladder(contest, 1)
    assert part(client.get(link), "dropouts").startswith(f"Version 1 was out in 1 of its {version.games} games")


def test_the_command_for_practice_plays_the_contests_game(contest, client, link, tmp_path, monkeypatch):
    command = shlex.split(part(client.get(link), "practice").splitlines()[0])
    (tmp_path / "my_bot").mkdir()
    (tmp_path / "my_bot/MyBot.py").write_text(working())
    monkeypatch.chdir(tmp_path)
    result = answer(*command[1:])
    assert result["rounds"] == contest.arena.settings.series.config().rules.turns
    assert "failure" not in result["seats"][0]


def test_only_its_author_deletes_a_version_and_an_old_page_is_told(contest, client, link):
    enter(contest, "Anna", "pass")
    for token in contest.entrant(2).token, contest.organiser_token, contest.spectator_token:
        assert client.post(f"/c/{token}/versions/1/delete").status_code == 404
    assert part(client.post(f"{link}/versions/1/delete"), "notice") == "Version 1 is deleted."
    assert "has been deleted" in part(client.post(f"{link}/versions/1/delete"), "notice")
    assert {client.get(f"{link}/versions/1{page}").status_code for page in ("", "/code", "/download")} == {404}
    assert contest.uploads(1) == []


def test_connections_that_fall_silent_do_not_lock_an_entrant_out(contest, client, link, monkeypatch):
    headers = [(b"host", b"127.0.0.1"), (b"content-type", b"multipart/form-data; boundary=x")]
    scope = {"type": "http", "method": "POST", "path": link, "query_string": b"", "headers": headers}
    sent = []

    async def send(message):
        sent.append(message.get("body", b""))

    async def fall_silent():
        await asyncio.gather(*(client.app(dict(scope), asyncio.Event().wait, send) for _ in range(4)))

    with monkeypatch.context() as patch:
        patch.setattr(visit, "_SILENT_SECONDS", 0.01)
        asyncio.run(fall_silent())
    assert b"".join(sent).count(b"the connection broke off") == 4
    client.post(link, files={"bot": ("MyBot.py", working())})
    check_queue(contest)
    assert contest.entry(1).number == 1


def test_the_command_is_told_that_it_is_late_however_large_its_file(contest, tmp_path):
    (tmp_path / "MyBot.py").write_text("#" * 15_000_000)
    with serving(contest.folder, "--now", "2099-02-01 12:00") as server:
        sender = ContestClient(f"{server.address.rstrip('/')}/c/{contest.entrant(1).token}", "en")
        with pytest.raises(Refused, match="not taken: the deadline was"):
            sender.submit(tmp_path / "MyBot.py")
