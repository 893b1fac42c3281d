import base64
import gzip
import re
import shutil
from contextlib import suppress

import pytest
from starlette.testclient import TestClient

from spielleiter.core.errors import Refused
from spielleiter.league.contest import acts, uploads
from spielleiter.web.contest.app import contest_app
from tests.league.contest.support import DEADLINE, NOW, enter, play_final, play_ladder, small_contest, working

HTML = {"accept": "text/html"}
# It survives the trial game's seat, and answers nonsense in the other.
SECRETIVE = working("annas log").replace('print("g" if', 'print("annas-reply" if me and turn == 3 else "g" if')


@pytest.fixture
def contest(tmp_path):
    with small_contest(tmp_path / "contest", ["Anna", "Ben <i>"], house=(), upload_size=1) as made:
        yield made


@pytest.fixture
def client(contest):
    client = TestClient(contest_app(contest.folder, lambda: client.now), base_url="http://127.0.0.1")
    client.now = NOW
    return client


def home(contest, who):
    tokens = {"organiser": contest.organiser_token, "spectator": contest.spectator_token}
    return f"/c/{tokens.get(who) or contest.entrant(who).token}"


def everything_reachable(client, start, language):
    """The text of every page that links lead to, with the data of replays unpacked."""
    waiting, texts = [start], {}
    while waiting:
        if (path := waiting.pop()) in texts:
            continue
        response = client.get(path, headers=HTML | {"accept-language": language})
        assert response.status_code == 200, path
        assert response.headers["referrer-policy"] == "same-origin" and response.headers["cache-control"] == "no-store"
        texts[path] = response.text
        for packed in re.findall(r"H4sI[\w+/=]+", response.text):
            with suppress(ValueError, OSError, EOFError):
                texts[path] += gzip.decompress(base64.b64decode(packed)).decode()
        links = re.findall(r'<a [^>]*href="([^"#?][^"#]*)', response.text)
        waiting += [response.url.join(link.replace("&amp;", "&")).raw_path.decode() for link in links]
    return texts


def test_code_and_logs_reach_only_their_author_and_the_organiser(contest, client):
    annas = enter(contest, "Anna", SECRETIVE)
    enter(contest, "Ben <i>", working("bens log"))
    play_ladder(contest, 2)
    final = play_final(contest)
    client.now = DEADLINE
    secrets = ["annas log", "annas-reply", contest.entrant(1).token]
    organisers = [contest.organiser_token, str(final.plan.series.seed), str(contest.folder)]

    for who, language in [(1, "de"), (2, "en"), ("spectator", "de"), ("organiser", "de")]:
        pages = everything_reachable(client, home(contest, who), language)
        seen, replays = "".join(pages.values()), "".join(text for path, text in pages.items() if "/final/" in path)
        private = who in (1, "organiser")
        assert [secret in seen for secret in secrets] == [private] * 3, who
        assert replays and ("annas log" in replays) == private
        assert ("bens log" in seen) == (who in (2, "organiser"))
        assert [secret in seen for secret in organisers] == [who == "organiser"] * 3, who
        assert not any("Ben <i>" in text for text in pages.values() if "<main>" in text)

    paths = ["/entrants/1", *(f"/versions/{annas.id}{page}" for page in ("", "/log", "/code", "/download", "/trial"))]
    for path in [*paths, "/links", "/links.csv", "/grades.csv", "/code.zip"]:
        assert [client.get(home(contest, who) + path).status_code for who in (2, "spectator")] == [404, 404]
    assert client.post(home(contest, 2) + f"/versions/{annas.id}/activate").status_code == 404
    assert client.post(home(contest, 2) + "/acts", data={"act": "exclude", "entrant": 1}).status_code == 404
    assert "Anna" not in client.get("/").text


def test_an_upload_is_answered_in_the_form_that_its_sender_reads(contest, client):
    link, files = home(contest, 1), {"any": ("C:\\bots\\MyBot.py", working())}
    assert client.post(link, files=files).text.startswith("Your upload is stored as version 1.\n")
    assert client.post(link + "/", files=files, headers={"accept": "application/json"}).json()["state"] == "queued"
    assert "dieselben Dateien wie in Version 1" in client.post(link + "?language=de", files=files, headers=HTML).text
    assert [(one.number, one.file_name) for one in contest.uploads(1)] == [(1, "MyBot.py")]
    assert client.get(link + "/versions/1/download").text == working()


def test_refused_uploads_name_the_cause_and_store_nothing(contest, client):
    link, bot = home(contest, 1), {"bot": ("MyBot.py", working())}
    head = b'--x\r\nContent-Disposition: form-data; name="bot"; filename="a.py"\r\n\r\n'
    unannounced = {
        "content": iter([head, bytes(2 << 20)]),
        "headers": {"content-type": "multipart/form-data; boundary=x"},
    }
    answers = [
        (client.post(link, files={"bot": ("a.py", bytes(2 << 20))}), 413, "limit of 1 MiB"),
        (client.post(link, **unannounced), 413, "limit of 1 MiB"),
        (client.post(link, data={"bot": "MyBot.py"}), 422, "exactly one file"),
        (client.post(link, files=[*bot.items()] * 2), 422, "exactly one file"),
        (client.post(link, files={"bot": ("a.docx", "text")}), 422, "is a document"),
        (client.post(home(contest, "spectator"), files=bot), 422, "only an entrant's own link"),
        (client.post(link[:-1], files=bot), 404, "cut off or revoked"),
    ]
    client.now = DEADLINE
    answers.append((client.post(link, files=bot), 409, "the deadline was"))
    assert [(answer.status_code, cause in answer.text) for answer, _, cause in answers] == [
        (status, True) for _, status, _ in answers
    ]
    assert contest.uploads(1) == []


def test_an_upload_that_cannot_be_stored_is_not_acknowledged_and_the_organiser_is_told(contest, client, monkeypatch):
    def full(path, data):
        raise Refused(f"cannot write {path}: No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(uploads, "write_atomically", full)
        answer = client.post(home(contest, 1), files={"bot": ("MyBot.py", working())})
    assert answer.status_code == 503 and "not your fault" in answer.text and str(contest.folder) not in answer.text
    assert contest.uploads(1) == []
    assert "No space left" in client.get(home(contest, "organiser")).text
    client.post(home(contest, 1), files={"bot": ("MyBot.py", working())})
    assert contest.problems() == []


def test_the_organiser_is_warned_of_a_full_disk(contest, client, monkeypatch):
    usage = shutil.disk_usage(contest.folder)._replace(free=3 << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert "disk has 3 MiB left" in client.get(home(contest, "organiser")).text


def test_acts_done_twice_or_from_an_old_page_say_what_happened(contest, client):
    def act(name, **fields):
        page = client.post(home(contest, "organiser") + "/acts", data={"act": name, **fields}, headers=HTML).text
        return re.search(r'id="notice"[^>]*>([^<]*)', page)[1]

    old, anna = home(contest, 1), {"entrant": 1, "token": contest.entrant(1).token}
    assert act("renew", **anna).startswith("Anna has a new link")
    new = home(contest, 1)
    assert act("renew", **anna).startswith("Nothing was changed: the link of Anna was changed")
    assert act("revoke", **anna).startswith("Nothing was changed")
    assert [client.get(link).status_code for link in (old, new)] == [404, 200]
    assert "is excluded" in act("exclude", **anna) and "was excluded already" in act("exclude", **anna)
    assert act("invite", names="Eva\r\n\r\n") == "Invited (1): Eva."
    assert act("invite", names="Eva").startswith("Nobody new")
    assert "cannot begin before the deadline" in act("final")
    assert "is not a date with a time" in act("deadline", deadline="soon", seen=DEADLINE)
    assert "is now Saturday, 10 January 2099, 08:00" in act("deadline", deadline="2099-01-10T08:00", seen=DEADLINE)
    assert "after this page was loaded" in act("deadline", now="now", seen=DEADLINE)
    assert contest.stage(NOW) == "open"


def test_the_pages_answer_to_the_name_in_the_url_setting(contest, client):
    named = {"host": "school.example:8643"}
    assert client.get("/", headers=named).status_code == 403
    acts.change_settings(contest, {"url": "http://school.example:8643/"})
    page = client.get(home(contest, "organiser") + "/links", headers=named).text
    assert f"http://school.example:8643{home(contest, 1)}" in page and "only-here" not in page


def test_corrections_on_the_organisers_pages_are_safe_from_old_tabs(contest, client):
    def act(name, /, **fields):
        return client.post(home(contest, "organiser") + "/acts", data={"act": name, **fields}, headers=HTML).text

    act("invite", names="Eva\nTest")
    assert "<h1>Hanna</h1>" in act("rename", entrant=1, name="Hanna")
    assert "are now one entrant, Ben &lt;i&gt;" in act("merge", entrant=3, right=2)
    enter(contest, "Test", working())
    assert "would lose their versions (1)" in act("remove", entrant=4, uploads=0)
    assert "Test is removed" in act("remove", entrant=4, uploads=1)
    for late in "remove", "readmit", "renew", "rename":
        assert "no longer in the contest" in act(late, entrant=4, name="Back")
    assert [entrant.name for entrant in contest.entrants()] == ["Hanna", "Ben <i>"]
    acts.move_deadline(contest, DEADLINE + 30, NOW)
    act("deadline", deadline="2099-01-08T20:00", seen=DEADLINE + 30)
    assert contest.deadline == DEADLINE + 30
