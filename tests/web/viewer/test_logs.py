"""Failures and gaps in the log, in every game and in both languages."""

import sys

import pytest
from playwright.sync_api import expect

from spielleiter.core.referee.logs import shown_line, with_gaps_marked
from spielleiter.core.registry import load_game
from spielleiter.core.replay import Round
from spielleiter.web.viewer import page_of
from tests.match.support import kit_bot
from tests.web.viewer.scenes import played, rests_at, seek

GAMES = {"lumen": ["idle"], "diplomacy": ["random"] * 6, "bee-race": ["random"]}
CUT = "[the log is cut off here]"
FULL_ROUND = [*["x" * 1023] * 256, CUT]
_JSON_BOT = """
import sys
input()
print("talker", flush=True)
for turn in range(1, 1000):
    input()
    BODY
    print('{"orders": ""}', flush=True)
"""


def crashing_game(folder, name, last, lines):
    body = f'sys.stderr.write(("x" * 1023 + "\\n") * {lines}); 1 / ({last} - turn)'
    if name == "lumen":
        bot = kit_bot(folder, body)
    else:
        bot = folder / "bot.py"
        bot.write_text(_JSON_BOT.replace("BODY", body))
    # Under the house rules every power orders in every round.
    rules = {"profile": "house", "last_year": 1999} if name == "diplomacy" else {}
    return played(load_game(name), [f"{sys.executable} {bot}", *GAMES[name]], rounds=last + 2, **rules)


def open_log(shown, replay, locale):
    page = shown(page_of(replay), locale=locale)
    page.get_by_role("tab", name="Log").click()
    return page


@pytest.mark.parametrize("name", GAMES)
def test_an_old_replay_says_where_its_log_was_not_recorded_and_words_its_failure_in_german(shown, tmp_path, name):
    replay = crashing_game(tmp_path, name, 5, 0)
    seat, crash = next(iter(replay.players)), next(n for n, one in enumerate(replay.rounds, 1) if one.events)
    for recorded in replay.rounds:
        recorded.remarks = {}
    replay.rounds[0].remarks = {seat: FULL_ROUND * 32}
    page = open_log(shown, replay, "de-DE")
    seek(page, 1)
    expect(page.locator(".log .referee").last).to_have_text("Hier ist das Log abgeschnitten")
    page.get_by_role("button", name=f"In Runde {crash} ausgeschlossen: abgestürzt (mit Status 1 beendet)").click()
    rests_at(page, crash)
    expect(page.locator(".log .referee")).to_contain_text("Nicht aufgezeichnet")
    seek(page, crash + 1)
    expect(page.locator(".log .empty")).to_contain_text("kein Log verzeichnet")


def test_only_the_limit_of_a_match_leaves_later_rounds_unrecorded():
    def marked(full_rounds):
        rounds = [Round({}, "", remarks={"0": FULL_ROUND}) for _ in range(full_rounds)]
        return with_gaps_marked([*rounds, Round({}, "", remarks={"1": ["other"]})])[-1].remarks

    assert marked(31) == {"1": ["other"]}
    assert marked(32)["1"] == ["other"] and "8 MiB" in shown_line(*marked(32)["0"]).de


@pytest.mark.parametrize(
    ("line", "german"),
    [
        ("[123 bytes of log are left out here]", "123 Bytes"),
        ("[message 2 was not sent: it has no addressee]", "Nachricht 2 wurde nicht gesendet: Sie hat keinen Empfänger"),
        ("[message 1 was not sent: unknown seat 'X'; valid: A, B]", "'X' spielt nicht mit; gültig: A, B"),
        ("[the last 3 messages were not sent: the limit is 40 an exchange]", "Die letzten 3 Nachrichten"),
    ],
)
def test_the_referees_lines_are_worded_in_german_and_a_bots_are_left_alone(line, german):
    assert german in shown_line(line).de
    assert shown_line(f"[debug] {line}") == f"[debug] {line}"


@pytest.mark.parametrize("name", GAMES)
def test_the_traceback_of_a_crash_past_the_logs_limit_is_in_sight(shown, tmp_path, name):
    replay = crashing_game(tmp_path, name, 40, 300)
    page = open_log(shown, replay, "de-DE")
    page.get_by_role("button", name="abgestürzt (mit Status 1 beendet)").click()
    ending = page.locator(".log .from-end")
    expect(ending.locator("pre").last).to_contain_text("ZeroDivisionError")
    text, frame = ending.locator("pre").last.bounding_box(), ending.bounding_box()
    assert text["y"] + text["height"] <= frame["y"] + frame["height"] < page.viewport_size["height"]
    written = [number for number, recorded in enumerate(replay.rounds, 1) if recorded.remarks]
    assert len(written) == 40
    for number in written[0], written[30]:
        seek(page, number)
        expect(page.locator(".log .referee").first).to_contain_text("Bytes des Logs ausgelassen")
