"""The game master at the command line, with no mail account."""

import json
import shlex
import subprocess
import sys
from email import message_from_bytes, policy
from itertools import count
from pathlib import Path

import pytest

from spielleiter.cli.commands.table import command
from spielleiter.cli.main import run
from spielleiter.table.account import PASSWORD_VARIABLE
from tests.support import ROOT
from tests.table.servers import PASSWORD, Mailbox
from tests.table.support import letter

EXAMPLES = ROOT / "examples" / "table"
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


class Shell:
    def __init__(self, capsys):
        self._capsys, self._files, self.now = capsys, count(), "2027-01-01T12:00"

    def __call__(self, line, status=0):
        """What the command prints; if it fails, its complaint."""
        self._capsys.readouterr()
        code = run(["table", *shlex.split(line), "--now", self.now])
        printed = self._capsys.readouterr()
        assert code == status, printed.err
        return printed.err if status and printed.err else printed.out

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def at(self, now):
        self.now = f"2027-{now}"
        return self

    def file(self, content):
        path = Path(f"file-{next(self._files)}")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def mail(self, player, subject, text):
        """The answer that the player gets."""
        self(f"receive {self.file(letter(f'{player}@example.org', subject, text))}")
        answer = self.json("outbox")[-1]
        assert answer["to"] == [f"{player}@example.org"]
        return answer["text"]

    def season(self, name, *, but=(), orders=None):
        for (power, player), text in zip(PLAYERS.items(), orders or SEASONS[name], strict=True):
            if power not in but:
                assert "Diese Mail zählt:" in self.mail(player, f"ST1111 - {power} - {name}", f"{power}\n{text}")


@pytest.fixture
def table(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell(capsys)


def new(table, name="ST1111", game="diplomacy", more="", status=0):
    players = shlex.quote(str(EXAMPLES / f"{game}-players.csv"))
    return table(f"new {name} --game {game} --players {players} --deadline '8.1.2027 20:00' {more}", status)


def test_a_beginners_game_runs_through_1902_with_a_late_player_a_typo_and_a_correction(table):
    assert "GERMANY  Dora" in new(table, more="--beginners")
    table.at("01-03T10:00").season("F1901", but=["AUSTRIA", "GERMANY", "RUSSIA"])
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

    table.at("01-12T10:00").season("H1901")
    table.at("01-15T20:05")("tick")
    # Nobody named a build, so the beginners' rule filled them in.
    assert {"A BER", "F KIE"} < set(table.json("status ST1111")["state"]["units"]["GERMANY"])

    table.at("01-16T10:00").season("F1902")
    table.at("01-22T20:05")("tick")
    assert "A BUR" in table.json("status ST1111")["state"]["units"]["FRANCE"]
    table("take-back ST1111 --reason 'Der Rückzug kam per Telefon'")
    table(f"enter ST1111 Frankreich {table.file(SEASONS['F1902'][2].replace('A Bel H', 'A Bel H, R: Pic'))}")
    assert "Pic" in table("preview ST1111")
    table("resolve ST1111")
    units = table.json("status ST1111")["state"]["units"]
    assert "A PIC" in units["FRANCE"] and "KORREKTUR" in table.json("outbox")[-1]["subject"]

    table.at("01-23T10:00").season("H1902", orders=[" H\n".join([*units[power], "snw"]) for power in PLAYERS])
    table("tick")
    state = table.json("status ST1111")["state"]
    assert state["phase"] == "S1903M" and "BEL" in state["centres"]["GERMANY"]
    table("draw ST1111")
    table("export ST1111 --replay game.json.gz --csv scores.csv")
    assert run(["verify", "game.json.gz"]) == 0 and "H1902" in Path("scores.csv").read_text("utf-8")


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


def test_held_mail_is_listed_shown_corrected_and_admitted(table):
    new(table)
    raw = letter("dora.work@example.org", "ST1111 \x1b[31m", "Alle \x1b[2Jhalten.")
    assert "held" in table(f"receive {table.file(raw)}") and "taken before" in table(f"receive {table.file(raw)}")
    assert "Mail 1 is held" in table("status ST1111") and "dora.work@" in table("mails --held")
    assert "\x1b" not in table("mail 1") and table("mail 1 --raw").encode() == raw
    assert "say which seat" in table("admit 1", 1)
    table(f"correct 1 {table.file('A Mun H, A Ber H, F Kie – Dänemark'.encode('utf-16'))}")
    table("admit 1 --seat Deutschland")
    assert table.json("status ST1111")["seats"]["GERMANY"]["orders"] == ["A MUN H", "A BER H", "F KIE - DEN"]
    assert table.json("mails --held") == [] and "was admitted for Germany" in table("record ST1111")


def test_without_an_account_the_outbox_is_read_and_exported_with_its_maps(table):
    new(table, "SPQR", "bee-race")
    assert "Hallo Bodo," in table("outbox --text")
    assert [mail["sent"] for mail in table.json("outbox")] == [False] * 3
    table("outbox --export mails --done")
    mails = [message_from_bytes(path.read_bytes(), policy=policy.default) for path in sorted(Path("mails").iterdir())]
    assert [mail["To"] for mail in mails] == ["anna@example.org", "bodo@example.org", "cem@example.org"]
    assert next(mails[0].iter_attachments()).get_content().startswith(b"\x89PNG")
    assert table.json("outbox --unsent") == []


def test_the_account_is_set_up_tested_and_used(table, dovecot, post, monkeypatch, blank_pictures):
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)
    assert "no mail account" in table("test-account", 1)
    new(table, "SPQR", "bee-race")
    mailbox = Mailbox(dovecot)
    mailbox.client.append("INBOX", letter("anna@example.org", "SPQR - Anna - Runde 1", "Summsi: 3"))
    mailbox.client.logout()
    table(
        f"account --address gm@example.org --user {mailbox.user} --imap-host 127.0.0.1 --imap-port {dovecot.tls_port} "
        f"--smtp-host 127.0.0.1 --smtp-port {post.port} --ca-file {dovecot.ca_file}"
    )
    assert "failure: there is no mail password" in table("test-account", 1)
    assert PASSWORD not in table(f"account --password-file {table.file(PASSWORD)}")
    assert "ok: Mail can be sent" in table("test-account")
    done = table.json("tick")
    assert (done["taken"], done["sent"]) == (1, 4) and table("tick") == ""


def test_a_backup_is_restored_on_another_machine(table, monkeypatch, tmp_path):
    new(table)
    status = table.json("status ST1111")
    table("backup tables.backup")
    monkeypatch.setenv("SPIELLEITER_HOME", str(tmp_path / "elsewhere"))
    table("restore tables.backup")
    assert table.json("status ST1111") == status


def test_the_demo_has_a_table_of_each_game_and_sends_nothing(table):
    assert table("demo") == table("demo")
    names = [row["name"] for row in table.json("list")]
    assert {"Demo-bee-race", "Demo-diplomacy"} <= set(names) and table.json("outbox --unsent") == []
    for name in names:
        assert table.json(f"status {name}")["stage"] == "open" and table(f"report {name} 4")
        table(f"export {name} --replay demo.json")
        table(f"remove {name}")
        assert run(["verify", "demo.json"]) == 0
    assert "Demo" not in table("list").partition("deadline")[2]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("status ST1112", 1, "no table 'ST1112'; valid: ST1111"),
        ("set ST1111 --period-days 0", 2, "from 1 to 365"),
        ("set ST1111 --rule beginner=true", 2, "did you mean beginners"),
        ("set ST1111 --time-zone Berlin", 1, "unknown time zone"),
        ("new X --game lumen --players p --deadline d", 2, "valid: bee-race, diplomacy"),
        ("new X --game diplomacy --players absent.csv --deadline d", 1, "cannot read absent.csv"),
        ("receive absent.eml", 1, "cannot read absent.eml"),
        ("mail 99999999999999999999", 1, "there is no mail"),
        ("report ST1111", 1, "no such report"),
        ("export ST1111 --replay game.zip", 1, ".json.gz"),
        ("account --imap-host 127.0.0.1", 2, "address is missing"),
    ],
)
def test_a_mistake_gets_one_line_that_names_its_cause(table, line, status, cause):
    new(table)
    complaint = table(line, status)
    assert cause in complaint and complaint.count("\n") == 1


def test_every_command_has_an_example():
    assert [
        each.name for each in command.registered_commands if "Example: `spielleiter" not in each.callback.__doc__
    ] == []


def test_a_tick_loads_no_heavy_library(table):
    new(table)
    code = "import sys; from spielleiter.cli.main import run; run(['table', 'tick']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-P", "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "spielleiter.diplomacy" in loaded and not {"numba", "numpy", "scipy", "fastapi"} & set(loaded)
