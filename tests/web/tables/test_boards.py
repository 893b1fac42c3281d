"""Choosing or uploading a board on the game master's page."""

import json

import pytest

from spielleiter.table.model.table import all_tables
from tests.diplomacy.positions import SMALL_FILE

pytestmark = pytest.mark.usefixtures("blank_pictures")
HOSTILE = "<i>&{x}\"'</script>"


def form(players, **more):
    rows = "".join(f"P{n};p{n}@example.org\n" for n in range(players))
    return {"act": "open", "name": "Neu", "players": f"name;email\n{rows}", "deadline": "2021-02-05T20:00", **more}


def test_a_shipped_board_is_chosen_from_a_list(empty_driver, client, gm):
    assert '<option value="france-austria">France – Austria (2 players)' in client.get(f"{gm}new/diplomacy").text
    client.post(f"{gm}new/diplomacy", data=form(2, **{"rule.board": "france-austria", "rule.centres_to_win": ""}))
    empty_driver.name = "Neu"
    assert list(empty_driver.status["seats"]) == ["AUSTRIA", "FRANCE"]
    assert "rule.board" not in client.get(f"{gm}tables/Neu/settings").text
    assert client.post(f"{gm}tables/Neu/settings", data={"act": "settings", "rule.board": "1898"}).status_code == 422


def test_an_uploaded_board_is_kept_in_a_refused_form_and_its_names_stay_text(empty_driver, client, gm):
    content = json.loads(SMALL_FILE.read_bytes()) | {"title": HOSTILE}
    for named in (content["powers"]["AVALON"], content["provinces"]["KELP"]):
        named["english"] = named["german"] = HOSTILE
    upload = {"board_file": json.dumps(content).encode()}
    refused = client.post(f"{gm}new/diplomacy", data=form(7), files=upload)
    assert refused.status_code == 422 and "Hornby" in refused.text
    opened = client.post(f"{gm}new/diplomacy", data=form(3, **{"rule.board": "standard"}), files=upload)
    empty_driver.name = "Neu"
    assert empty_driver.status["rules"]["beginners_until"] == 804
    table = empty_driver.table
    for seat in table.seats.values():
        empty_driver.write(seat.name, "Rest hält", sender=seat.addresses[0])
    assert empty_driver.pass_deadline().resolved == ["Neu"]
    private = client.get(f"/play/{table.seats['AVALON'].token}")
    for page in (opened, private, client.get(f"{gm}tables/Neu"), client.get("/tables/Neu")):
        assert page.status_code == 200 and "&lt;i&gt;&amp;{x}" in page.text and "<i>&" not in page.text
    report = empty_driver.outbox()[-1]
    assert HOSTILE in report.text


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"rule.board": str(SMALL_FILE)}, "The board"),
        ({"board": '{"title": "x", "base": "standard", "picture": "map.png"}'}, "did not come with the board"),
        ({"board": '{"title": "x", "base": "standard", "provinces": {"MUN": {"army": ["NTH"]}}}'}, "army leads to"),
    ],
)
def test_a_posted_board_names_no_file_and_is_checked(empty_driver, client, gm, more, said):
    page = client.post(f"{gm}new/diplomacy", data=form(3, **more))
    assert page.status_code == 422 and said in page.text and not all_tables(empty_driver.store, empty_driver.now)


def test_a_house_table_is_offered_1920_which_a_later_board_drops(empty_driver, client, gm):
    assert 'value="1920"' in client.get(f"{gm}new/diplomacy").text
    assert 'value="1920"' not in client.get(f"{gm}new/diplomacy?profile=datc").text
    later = {"board_file": json.dumps(json.loads(SMALL_FILE.read_bytes()) | {"first_year": 1960}).encode()}
    for name, players, files, last_year in (("Usual", 7, None, 1920), ("Later", 3, later, None)):
        client.post(f"{gm}new/diplomacy", data=form(players, name=name, **{"rule.last_year": "1920"}), files=files)
        empty_driver.name = name
        assert empty_driver.status["rules"]["last_year"] == last_year
