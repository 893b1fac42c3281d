import gzip
import json
import re
import signal
import subprocess
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from spielleiter.cli.main import run
from spielleiter.core.errors import Refused
from spielleiter.core.registry import game_names
from spielleiter.lumen.engine import codes
from spielleiter.lumen.game import GAME
from spielleiter.lumen.viewer import STATIC as LUMEN_STATIC
from spielleiter.web.viewer import page_of, replay_page
from spielleiter.web.viewer.page import STATIC
from tests.support import SPIELLEITER
from tests.web.viewer.scenes import open_at, played, seek


def test_the_exported_page_works_offline_and_asks_for_nothing_else(new_page, scripted_file, tmp_path):
    out = tmp_path / "new folder" / "für dich.html"
    assert run(["view", str(scripted_file), "--html", str(out)]) == 0
    page, requests = new_page(offline=True), []
    page.on("request", lambda request: request.url.startswith("data:") or requests.append(request.url))
    open_at(page, out.as_uri())
    seek(page, 6)
    expect(page.locator(".result")).to_contain_text("Anna")
    assert requests == [out.as_uri()]


def test_view_serves_the_page_on_loopback_until_it_is_stopped(page, scripted_file):
    with subprocess.Popen([*SPIELLEITER, "view", scripted_file, "--no-browser"], stdout=subprocess.PIPE) as process:
        try:
            address = process.stdout.readline().decode().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            seek(open_at(page, address), 2)
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0


def test_a_page_that_was_cut_off_in_the_mail_says_so(page, scripted_file, tmp_path):
    path = tmp_path / "cut.html"
    path.write_text(replay_page(scripted_file)[:-200], encoding="utf-8")
    page.goto(path.as_uri())
    expect(page.get_by_role("alert")).to_contain_text("cut off or damaged")


def test_a_full_game_on_the_largest_map_exports_to_under_three_megabytes():
    replay = played(GAME, ["miner"] * 4, 64, profile="classic", ship_cost=100, bloom=True)
    assert len(replay.rounds) == 500
    assert len(page_of(replay).encode()) < 3_000_000


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "cut off or not JSON"),
        (lambda data: data[:-40], "cut off or not JSON"),
        (lambda data: gzip.compress(data)[:-40], "cut off or damaged"),
        (lambda data: b'{"hello": 1}', "is not a replay"),
        (lambda data: data.replace(b'"1":"E"', b'"1":"W"'), "round 1"),
        (lambda data: data.replace(b'"hold":500', b'"hold":-1'), "hold must be"),
        (lambda data: data.replace(b'"game":"lumen"', b'"game":"chess"'), "unknown game"),
    ],
)
def test_a_damaged_replay_gets_one_clear_line_and_no_page(scripted_file, tmp_path, capsys, damage, cause):
    path, out = tmp_path / "damaged.json", tmp_path / "out.html"
    path.write_bytes(damage(scripted_file.read_bytes()))
    assert run(["view", str(path), "--html", str(out)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert str(path) in line
    assert not out.exists()


@given(data=st.data())
def test_a_replay_with_any_value_replaced_gives_a_page_or_a_refusal(scripted_file, data):
    document = holder = json.loads(scripted_file.read_bytes())
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.integers(0, 3))):
            break
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from([None, -1, 10**30, "", "x", [], {}, {"9": ["x"]}, [[]], True]))
    path = scripted_file.with_name("mutated.json")
    path.write_text(json.dumps(document))
    try:
        assert replay_page(path).startswith("<!doctype html>")
    except Refused as error:
        assert str(path) in str(error)


@pytest.mark.parametrize(("name", "out"), [("game.json", "game.json"), ("game", "game"), ("game", "other.json.gz")])
def test_html_never_overwrites_a_replay(scripted_file, tmp_path, name, out):
    for path in (tmp_path / name, tmp_path / out):
        path.write_bytes(scripted_file.read_bytes())
    assert run(["view", str(tmp_path / name), "--html", str(tmp_path / out)]) == 1
    assert (tmp_path / out).read_bytes() == scripted_file.read_bytes()


def test_every_order_fate_and_fault_has_a_message():
    keys = re.findall(r"^  (\w+): \[", (LUMEN_STATIC / "messages.js").read_text(encoding="utf-8"), re.MULTILINE)
    # A bot's failure is told as an expulsion.
    assert {*codes.ORDER_LETTERS, *codes.FATES, *codes.FAULTS} - {None, "bot_failed"} <= set(keys)


# The Machado model of colour-vision deficiency, at full severity, for linear RGB.
COLOUR_VISION = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("vision", COLOUR_VISION)
def test_fleets_colours_stay_apart_for_colour_blind_people(vision):
    line = re.search(r"FLEET_COLOURS = .*", (LUMEN_STATIC / "palette.js").read_text(encoding="utf-8"))[0]
    colours = np.array([list(bytes.fromhex(code)) for code in re.findall(r"#(\w{6})", line)]) / 255
    seen = (colours**2.2 @ np.transpose(COLOUR_VISION[vision])).clip(0, 1) ** (1 / 2.2)
    assert len(seen) == max(GAME.seat_counts)
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 0.25


def test_the_viewer_names_no_game():
    files = [path for path in STATIC.parent.rglob("*") if path.suffix in (".py", ".js", ".css", ".html")]
    assert len(files) > 20
    named = [(path.name, game) for path in files for game in game_names() if game in path.read_text("utf-8").lower()]
    assert named == []
