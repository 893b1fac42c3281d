import re

import pytest
from playwright.sync_api import expect

from spielleiter.core.position import Position
from spielleiter.core.postal import Entrant, Postal
from spielleiter.core.protocol.negotiation import Message
from spielleiter.core.registry import load_game
from spielleiter.core.replay import Replay
from spielleiter.web.viewer import page_of, report_frames
from tests.diplomacy.positions import SMALL_FILE
from tests.web.viewer.scenes import MARKUP, played, rests_at, seek


def test_diplomacy_is_stepped_through_with_its_own_maps_and_reports(shown):
    game = load_game("diplomacy")
    page = shown(page_of(played(game, game.default_bots, rounds=2)), locale="de-DE")
    expect(page.locator(".picture > svg")).to_contain_text("MUN")
    page.keyboard.press("ArrowRight")
    rests_at(page, 1)
    expect(page.locator(".paper")).to_contain_text("Frühjahr 1901")
    page.locator(".picture-choices button").last.click()
    expect(page.locator(".picture > svg")).to_contain_text("1901")
    expect(page.locator(".chips")).to_contain_text("vor dem Ende gespeichert")
    page.get_by_role("tab", name="Stand").click()
    expect(page.locator(".standings li").first).to_have_text(re.compile(r"^1Russland.*4$"))


def test_a_bee_race_ends_with_its_final_ranks(shown):
    game = load_game("bee-race")
    replay = played(game, ["beekeeper", "random"], races=1)
    page = shown(page_of(replay))
    seek(page, len(replay.rounds))
    expect(page.locator(".paper")).to_contain_text(f"round {len(replay.rounds)}")
    finish = replay.rounds[-2].figures
    for swarm in finish["winners"]:
        expect(page.locator(".picture > svg")).to_contain_text(re.compile(rf"{swarm}\D+{finish['fields'][swarm]}"))
    winner = min(replay.standings, key=lambda seat: replay.standings[seat].rank)
    assert finish["winners"]
    expect(page.locator(".chips")).to_contain_text(re.compile(f"(Won by|First:) {winner}"))
    expect(page.locator(".final-ranks li").first).to_contain_text(winner)
    page.get_by_role("tab", name="Standings").click()
    expect(page.locator(".standings")).to_contain_text("Final ranks")
    seek(page, 1)
    expect(page.locator(".chips")).not_to_contain_text(winner)


@pytest.mark.parametrize(
    ("locale", "choice", "title"), [("en-GB", "one phase", "Final"), ("de-DE", "eine Phase", "Endstellung")]
)
def test_years_have_no_separator_and_choices_are_in_words(shown, locale, choice, title):
    game = load_game("diplomacy")
    replay = played(game, ["greedy"] * 7, last_year=1901)
    page = shown(page_of(replay), locale=locale)
    expect(page.locator(".rule", has_text="--last-year").locator(".value")).to_have_text("1901")
    expect(page.locator(".rule", has_text="--round").locator(".value")).to_have_text(choice)
    seek(page, len(replay.rounds))
    expect(page.locator(".picture-choices button").last).to_contain_text(title)


def test_players_names_and_logs_stay_text_in_reports_and_pictures(shown):
    game, name = load_game("bee-race"), "<b id=x>Anna & Co"
    position = Position(
        game, *game.open_table(game.profiles.by_name(), [Entrant(name, {"swarms": "Summsi"}), Entrant("Bodo")])
    )
    replay = Replay.begin(position, "nomic", 0, {name: MARKUP})
    position, resolution = position.advance({})
    replay.record(position, resolution, {}, remarks={name: [MARKUP]})
    replay.conclude(position)
    page = shown(page_of(replay))
    seek(page, 1)
    expect(page.locator(".paper")).to_contain_text(name)
    page.get_by_role("tab", name="Log").click()
    expect(page.locator(".log pre")).to_have_text(MARKUP)
    assert page.locator("#x, img").count() == 0


def test_a_game_without_reports_of_its_own_shows_its_states_and_outcomes(shown, monkeypatch):
    class OtherKind:
        score_title = Postal.score_title

    monkeypatch.setattr(report_frames, "Postal", OtherKind)
    page = shown(page_of(played(load_game("bee-race"), ["beekeeper", "random"], rounds=1)))
    seek(page, 1)
    expect(page.locator(".paper pre")).to_contain_text('"outcomes"')


def test_messages_are_shown_as_text_and_can_be_narrowed_to_a_seat(shown):
    game = load_game("diplomacy")
    replay = played(game, game.default_bots, rounds=1)
    expect(shown(page_of(replay)).get_by_role("tab", name="Messages")).to_have_count(0)
    replay.rounds[0].messages = [Message("FRANCE", ("ITALY",), MARKUP, 1), Message("RUSSIA", ("TURKEY",), "Peace", 2)]
    replay.later_messages = [Message("SYSTEM", (), "A draw?")]
    page = shown(page_of(replay))
    page.get_by_role("tab", name="Messages").click()
    expect(page.locator(".messages")).to_contain_text("No messages")
    seek(page, 1)
    expect(page.locator(".messages article p")).to_have_text([MARKUP, "Peace", "A draw?"])
    page.get_by_label("Whose messages").select_option("TURKEY")
    expect(page.locator(".messages header")).to_have_text(["Russia→Turkey", "SYSTEM→everybody"])


def test_a_board_without_a_drawn_map_shows_its_moves_too(shown):
    game = load_game("diplomacy")
    game = game.for_rules(game.profiles.by_name(None, {"board": SMALL_FILE}))
    page = shown(page_of(played(game, ["random"] * len(game.fixed_seats), rounds=1, board=SMALL_FILE)))
    seek(page, 1)
    expect(page.locator(".picture-choices button")).to_have_count(2)
    expect(page.locator(".picture > svg")).to_contain_text("the moves")
