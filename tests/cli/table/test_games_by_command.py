"""Games from the command line, with no mail account."""

import shlex
from pathlib import Path

from spielleiter.cli.main import run
from spielleiter.diplomacy import Game
from tests.cli.table.shell import EXAMPLES, new

PLAYERS = {
    "AUSTRIA": "gero",
    "ENGLAND": "emil",
    "FRANCE": "bodo",
    "GERMANY": "dora",
    "ITALY": "cem",
    "RUSSIA": "anna",
    "TURKEY": "frida",
}
SEASONS = {
    "F1901": [
        "A Vie - Gal; A Bud - Ser; F Tri - Alb",
        "F Lon - Nth; F Edi - Nwg; A Lvp - Yor",
        "A Par - Bur; A Mar - Spa; F Bre - Mao",
        "A Mun - Ruh; A Ber - Kie; F Kie - Den",
        "A Rom - Apu; A Ven H; F Nap - Ion",
        "A Mos - Ukr; A War - Gal; F Sev - Rum; F Stp - Bot",
        "A Con - Bul; A Smy - Con; F Ank - Bla",
    ],
    "H1901": [
        "A Vie H; A Ser S F Alb - Gre; F Alb - Gre",
        "F Nth H; F Nwg - Nwy; A Yor H",
        "A Bur - Bel; A Spa H; F Mao - Por",
        "A Ruh H; A Kie - Hol; F Den H",
        "A Apu H; A Ven H; F Ion - Tun",
        "A Ukr H; A War H; F Rum H; F Bot - Swe",
        "A Bul H; A Con H; F Bla H",
    ],
    "F1902": [
        "A Vie H; A Ser H; F Gre H; A Bud H; F Tri H",
        "F Nth H; F Nwy H; A Yor H; F Edi H",
        "A Bel H; A Spa H; F Por H; F Bre H; A Mar H; A Par H",
        "A Ruh - Bel; A Hol S A Ruh - Bel; F Den H; A Ber H; F Kie H",
        "A Apu H; A Ven H; F Tun H; F Nap H",
        "A Ukr H; A War H; F Rum H; F Swe H; A Mos H; F Sev H",
        "A Bul H; A Con H; F Bla H; F Ank H",
    ],
}


def season(table, name, *, but=(), orders=None):
    for (power, player), text in zip(PLAYERS.items(), orders or SEASONS[name], strict=True):
        if power not in but:
            assert "Diese Mail zählt:" in table.mail(player, f"ST1111 - {power} - {name}", f"{power}\n{text}")


def test_a_beginners_game_runs_through_1902_with_a_late_player_a_typo_and_a_correction(table):
    assert "GERMANY  Dora" in new(table, more="--beginners")
    season(table.at("01-03T10:00"), "F1901", but=["AUSTRIA", "GERMANY", "RUSSIA"])
    assert "This mail counts" in table(f"receive {shlex.quote(str(EXAMPLES / 'orders.eml'))}")
    meant = SEASONS["F1901"][5]
    assert "Gal (Galizien)" in table.mail("anna", "ST1111 - Russland - F1901", meant.replace("Gal", "Gla"))
    assert "Bitte prüfen" not in table.mail("anna", "Re: ST1111 - Russland - F1901", meant)
    assert "ST1111: Orders are missing" in table.at("01-08T20:05")("tick")
    table.at("01-09T09:00").mail("gero", "Entschuldigung!", SEASONS["F1901"][0])
    status = table.json("status ST1111")
    assert status["deadline"] == "2027-01-11T20:00:00+01:00"
    assert (status["seats"]["AUSTRIA"]["nmr"], len(status["seats"]["AUSTRIA"]["orders"])) == (1, 3)
    assert "Resolved: ST1111" in table.at("01-11T20:05")("tick")
    assert "Berlin grüßt alle Nachbarn" in table("report ST1111")

    season(table.at("01-12T10:00"), "H1901")
    table.at("01-15T20:05")("tick")
    # Nobody named a build, so the beginners' rule filled them in.
    assert {"A BER", "F KIE"} < set(table.json("status ST1111")["state"]["units"]["GERMANY"])

    season(table.at("01-16T10:00"), "F1902")
    table.at("01-22T20:05")("tick")
    assert "A BUR" in table.json("status ST1111")["state"]["units"]["FRANCE"]
    table("take-back ST1111 --reason 'Der Rückzug kam per Telefon'")
    table(f"enter ST1111 Frankreich {table.file(SEASONS['F1902'][2].replace('A Bel H', 'A Bel H, R: Pic'))}")
    assert "Pic" in table("preview ST1111")
    table("resolve ST1111")
    units = table.json("status ST1111")["state"]["units"]
    assert "A PIC" in units["FRANCE"] and "KORREKTUR" in table.json("outbox")[-1]["subject"]

    season(table.at("01-23T10:00"), "H1902", orders=[" H\n".join([*units[power], "snw"]) for power in PLAYERS])
    table("tick")
    state = table.json("status ST1111")["state"]
    assert state["phase"] == "S1903M" and "BEL" in state["centres"]["GERMANY"]
    table("draw ST1111")
    table("export ST1111 --replay game.json.gz --csv scores.csv --saved-game saved.json")
    assert run(["verify", "game.json.gz", "saved.json"]) == 0 and "H1902" in Path("scores.csv").read_text("utf-8")
    exported = Game.load("saved.json")
    assert (exported.state, exported.done, exported.messages) == (state, True, [])
    assert "@" not in Path("saved.json").read_text("utf-8")


def test_a_bee_race_runs_to_its_end_with_a_late_player_a_typo_and_a_correction(table):
    new(table, "SPQR", "bee-race")
    assert "Summsi" in table.mail("anna", "SPQR - Anna - Runde 1", "Start: Sumsi\nSumsi: 6").partition("prüfen")[2]
    table.mail("anna", "SPQR - Anna - Runde 1", "Start: Summsi, Maja\nSummsi: 6\nMaja: 1")
    table.mail("bodo", "SPQR - Bodo - Runde 1", "Brummer: 2")
    assert "Resolved: SPQR" in table.at("01-08T20:05")("tick")
    assert "andere Runde" in table.mail("cem", "SPQR - Cem - Runde 1", "Stachel: 3")
    table("act SPQR book player=Cem kujambel=50 'reason=Regel 17'")
    for number in range(2, 6):
        for player, text in [("anna", "Summsi: 6"), ("bodo", "Stimme Summsi: ja"), ("cem", "Stimme Summsi: nein")]:
            vote = "\nStimme Summsi: ja" if player == "anna" else ""
            table.mail(player, f"SPQR - {player} - Runde {number}", f"{text}{vote}\nsnw")
        assert "Resolved: SPQR" in table("tick")
    status = table.json("status SPQR")
    players = status["state"]["players"]
    assert (status["state"]["race_round"], status["seats"]["Cem"]["nmr"]) == (0, 1)
    assert (players["Anna"]["kujambel"], players["Cem"]["kujambel"], players["Cem"]["honey"]) == (1000, 350, 48)
