import pytest
from fastapi.testclient import TestClient

from spielleiter.core.replay import load_replay
from spielleiter.match.game_loop import NO_CLOCK
from spielleiter.web.window.options import GameOptions
from spielleiter.web.window.saved_games import PAGE_LENGTH, SavedGames

REQUEST = {"profile": "kobaltmeer", "size": 16, "seed": 1, "seats": ["miner", "human"]}


@pytest.fixture
def client(new_window):
    return TestClient(new_window("miner", "miner"), base_url="http://127.0.0.1:8000")


def start(client, **changes):
    return client.post("/api/start", json=REQUEST | changes).json()["film"]["id"]


def play(client, game, seen, **more):
    return client.post("/api/play", json={"game": game, "seen": seen, **more})


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
    ],
)
def test_other_sites_can_neither_read_nor_drive_it(client, headers):
    game = start(client)
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/start", json=REQUEST, headers=headers).status_code == 403
    assert len(play(client, game, 0).json()["frames"]) == 1


def test_a_page_can_name_no_command_and_no_file(client, tmp_path):
    trace, profile = tmp_path / "trace", tmp_path / "own.toml"
    profile.write_text("hold = 5")
    for changes in [{"seats": [f"touch {trace}"]}, {"seats": ["x=miner"]}, {"profile": str(profile)}]:
        reply = client.post("/api/start", json=REQUEST | changes)
        assert (reply.status_code, reply.text.split()[0]) == (400, "unknown")
    assert not trace.exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"size": 17}, "size must be"),
        ({"seats": ["miner"] * 3}, "1, 2 or 4"),
        ({"seed": -1}, "seed must be"),
        ({"changes": {"turns": 2001}}, "turns must be"),
        ({"changes": {"bloom": "yes"}}, "bloom must be"),
        ({"changes": {"blom": True}}, "did you mean bloom"),
        ({"command": "true"}, "unknown field"),
    ],
)
def test_a_bad_request_is_refused_and_the_game_goes_on(client, changes, cause):
    game = start(client)
    reply = client.post("/api/start", json=REQUEST | changes)
    assert reply.status_code == 400
    assert cause in reply.text
    assert len(play(client, game, 0).json()["frames"]) == 1


@pytest.mark.parametrize("orders", [{"0": {}}, {"1": {"ships": {"1": "Q"}}}, {"1": 5}])
def test_orders_for_a_bot_s_seat_or_of_the_wrong_shape_play_no_round(client, games, orders):
    assert play(client, start(client), 0, orders=orders).status_code == 400
    assert client.post("/api/save").json() == {"saved": None}


def test_a_second_tab_catches_up_without_playing(client, games):
    old = start(client)
    first, second = play(client, old, 0).json(), play(client, old, 0, orders={"1": {"build": True}}).json()
    assert first == second
    new = start(client)
    assert play(client, old, 1).json()["film"]["id"] == new
    [path] = games.iterdir()
    assert len(load_replay(path).rounds) == 1


def test_a_game_that_cannot_be_saved_is_not_given_up(client, games):
    game = start(client)
    play(client, game, 0)
    games.write_text("a file where the folder should be")
    reply = client.post("/api/start", json=REQUEST)
    assert reply.status_code == 400
    assert "cannot create the folder" in reply.text
    games.unlink()
    play(client, game, 1)
    assert len(load_replay(games / client.post("/api/save").json()["saved"]).rounds) == 2


def test_saving_again_replaces_a_game_s_own_file_and_no_other(client, games):
    for _ in range(3):
        game = start(client)
        for seen in range(2):
            play(client, game, seen)
            client.post("/api/save")
    assert [len(load_replay(path).rounds) for path in games.iterdir()] == [2, 2, 2]


def test_only_listed_games_can_be_opened(client, games):
    play(client, start(client), 0)
    name = client.post("/api/save").json()["saved"]
    assert client.get(f"/saved/{name}").status_code == 200
    (games / name).rename(games.parent / name)
    for asked in (name, f"..%2F{name}", "%2E%2E"):
        assert client.get(f"/saved/{asked}").status_code in (400, 404)


def test_older_games_are_listed_page_by_page(tmp_path):
    for number in range(PAGE_LENGTH + 1):
        (tmp_path / f"{number}.json").write_text("{}")
    listings = [SavedGames(tmp_path).listing(pages) for pages in (1, 2)]
    assert [(len(each["games"]), each["more"]) for each in listings] == [(PAGE_LENGTH, True), (PAGE_LENGTH + 1, False)]


def test_bots_with_one_label_get_names_of_their_own():
    offer = GameOptions(NO_CLOCK).add_bot
    arguments = ["miner", "miner=idle", "a=idle", "a=random", "a=idle", "human=idle", "human"]
    assert list(map(offer, arguments)) == ["miner", "miner (2)", "a", "a (2)", "a", "human (2)", "human"]
