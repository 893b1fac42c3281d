import re
from html import unescape
from xml.etree import ElementTree

import pytest

from spielleiter.beerace.game import GAME
from spielleiter.beerace.model import error_messages, messages
from spielleiter.beerace.reports import messages as report_messages
from spielleiter.core.events import Amendment, RuleChange
from spielleiter.core.pictures import to_png
from spielleiter.core.text import Text
from tests.beerace.support import played, position, votes

RACE = position({"Summsi": (4, 3), "Brummer": (7, 5), "Wabe": (2, None)}, honey={"Anna": 1, "Bodo": 9}, turn=6, pot=500)


def collapse_spaces(text):
    return " ".join(text.split())


def report_text(start, orders, language="en", events=()):
    return collapse_spaces(GAME.report(played(start, orders, events), language).text)


@pytest.mark.parametrize(
    ("cast", "english", "german"),
    [
        ("-----", "Passed: nobody voted (¶5, ¶11).", "Niemand hat abgestimmt"),
        ("nna--", "Passed: nobody voted yes (¶5).", "Angenommen: Niemand hat mit Ja gestimmt (Abs. 5)."),
        ("yyy--", "Failed: everybody voted yes (¶5). Each voter owes the foundation 3 jars (¶8).", "je 3 Gläser"),
        ("yyna-", "Failed: 2 of 4 voted yes, and 3 were needed (¶4).", "nötig waren 3"),
        ("yyyn-", "Passed: all voted yes but Dora (¶4). Dora gets 6 jars, the others nothing (¶8).", "Dora erhält 6"),
        ("yyya-", "but Dora, who abstained (¶4). Nobody gets honey (¶8).", "nur Dora enthielt sich"),
        ("nyyy-", "Passed: 3 of 4 voted yes (¶4). Each yes but the owner's earns 3 jars (¶7).", "bringt 3 Gläser"),
    ],
)
def test_the_report_says_why_an_order_passed_or_failed(cast, english, german):
    assert english in report_text(RACE, votes(Summsi=cast))
    assert german in report_text(RACE, votes(Summsi=cast), "de")


def test_the_report_names_every_vote_and_every_swarm_without_an_order():
    text = report_text(RACE, votes(Summsi="yyna-"))
    assert "Yes (2): Anna, Bodo No (1): Cem Abstained (1): Dora Not counted (¶11): Emil" in text
    assert "no vote and no flight (¶3): Wabe (Cem)." in text


def test_an_account_adds_up_line_by_line_from_the_game_masters_booking_on():
    events = [Amendment("book", {"player": "cem", "honey": 1, "kujambel": 20, "reason": "Regel 311"})]
    text = report_text(RACE, votes(Summsi="yyynn", Brummer="yyyyy"), events=events)
    assert (
        "Honey Kujambel Points Cem 0 0 0 Before +1 +20 Game master: Regel 311 +3 Yes on Summsi (¶7) "
        "-5 Unanimous yes on Brummer (¶8) +1 Waived for lack of jars (¶8, ¶9) 0 20 0 Now"
    ) in text
    assert "Foundation 0 0 Before +10 Fines for unanimous votes (¶8) 10 0 Now" in text


def test_the_report_shows_every_change_by_the_game_master():
    events = [
        RuleChange({"entry_fee": 300, "overdraft": True, "default_entry": "none"}),
        Amendment("add_player", {"player": "Zoe", "swarms": "Klee"}),
        Amendment("add_swarm", {"player": "Dora", "swarm": "Raps", "field": 1}),
        Amendment("remove_swarm", {"swarm": "Willi"}),
        Amendment("remove_player", {"player": "Bodo"}),
        Amendment("book_foundation", {"honey": 2, "reason": "Spende"}),
    ]
    text = report_text(RACE, {}, "de", events)
    for change in [
        "300 (entry_fee)",
        "ja (overdraft)",
        "keiner (default_entry)",
        "Zoe spielt jetzt mit",
        "Zoe erhält den Schwarm Klee",
        "Raps steigt auf Feld 1",
        "Willi scheidet aus",
        "Bodo scheidet aus",
        "Karl-Ransauer-Stiftung: Honig +2 (Spende)",
    ]:
        assert change in text


def test_the_report_draws_the_track_and_says_what_is_due():
    text = report_text(RACE, {"Bodo": "Brummer: 2"})
    assert "between fields 21 and 22" in text and "...........o.........|.... Brummer" in text
    assert "Due in round 8" in text and "Brummer (Bodo): 2 fields" in text
    assert "Anna: 1 vote; a move order for Summsi" in text and "Emil: 1 vote" in text


def test_after_a_win_the_report_asks_for_conversions_and_entries():
    text = report_text(position({"Brummer": (22, None)}, honey={"Bodo": 13}, pot=500), {})
    assert "Brummer (Bodo) has won the race" in text and "+13 Winner's honey (¶10) +500 Prize money (¶10)" in text
    assert "Bodo: convert 20 jars into 2 points or 200 Kujambel; entries and first move orders (Brummer)" in text
    assert "Dora: nothing" in text


def test_an_opening_round_reports_entries_fees_and_conversions():
    text = report_text(position(honey={"Anna": 53}), {"Anna": "Umtausch: Kujambel\nStart: Maja, Willi"})
    assert "Anna: Maja, Willi (fee 500)" in text
    assert "-50 +500 Conversion (¶12) -3 Leftover jars to the foundation (¶12) -500 Entry fee for Willi (¶2)" in text
    assert "-3 +30 Conversion (¶13)" in text


def test_conditions_prose_and_faulty_lines_stay_secret():
    text = "Geheimplan!\nSummsi: wenn Honig Dora > 77 dann 6, sonst 2\nStimme Hummel: ja"
    assert GAME.disclose(played(RACE, {"Anna": text, "Bodo": "Brummer: 7"})) == {"Anna": "Summsi: 2"}
    assert GAME.report(played(RACE, {"Anna": text}), "de") == GAME.report(played(RACE, {"Anna": "Summsi: 2"}), "de")


def test_orders_that_lapse_stay_secret():
    assert GAME.disclose(played(position({"Summsi": (22, None)}), {"Anna": "Summsi: 4"})) == {}


def test_names_and_reasons_stay_text_in_html_and_svg():
    player, swarm = "<script>a</script> {x}", '<img src="x"> & Co'
    start = position({swarm: (3, 2)}, swarms={player: [swarm]})
    events = [Amendment("book", {"player": player, "honey": 1, "reason": "<a href=x>\x1b[2J"})]
    report = GAME.report(played(start, {player: f"Stimme {swarm}: ja"}, events), "en")
    assert not re.search("<(script|img|a) ?", report.html) and "\x1b" not in report.text
    assert player in unescape(report.html) and swarm in unescape(report.html)
    assert {player, swarm} <= set(ElementTree.fromstring(report.pictures[0].svg).itertext())


def test_long_names_are_shortened_in_the_picture_and_wrapped_in_the_text():
    swarms = {f"Spielerin {n}": [f"Königlich Württembergisches Wanderimmengeschwader Nr. {n}"] for n in range(20)}
    report = GAME.report(played(position(swarms=swarms), {}), "de")
    labels = {text for text in ElementTree.fromstring(report.pictures[0].svg).itertext() if "…" in text}
    assert len(labels) == 20
    assert max(len(line) for line in report.text.splitlines() if "|" not in line) <= 76
    assert to_png(report.pictures[0].svg).startswith(b"\x89PNG")


def test_the_standing_picture_shows_a_draft():
    draft = {"Anna": "Summsi: 4", "Bodo": "Brummer: wenn Wabe fliegt dann 1, sonst 2"}
    shown = set(ElementTree.fromstring(GAME.picture(RACE.rules, RACE.state, "de", draft).svg).itertext())
    assert {"Die Bahn vor Runde 7", "Summsi", "neu: 4", "neu: bedingt"} <= shown


@pytest.mark.parametrize("catalogue", [messages, error_messages, report_messages])
def test_both_languages_of_a_message_hold_the_same_facts(catalogue):
    values = [v for entry in vars(catalogue).values() for v in (entry.values() if isinstance(entry, dict) else [entry])]
    for text in (value for value in values if isinstance(value, Text)):
        assert sorted(re.findall(r"{\w+}|\d+", text.en)) == sorted(re.findall(r"{\w+}|\d+", text.de)), text
