"""The game master at the command line."""

import re
import shlex
import subprocess
import sys
from email import message_from_bytes, policy
from pathlib import Path

import pytest

from spielleiter.cli.commands.table import command
from spielleiter.cli.main import run
from spielleiter.core.settings import as_values
from spielleiter.table.model.account import PASSWORD_VARIABLE
from spielleiter.table.model.settings import TableSettings
from tests.cli.table.shell import new
from tests.support import ROOT
from tests.table.servers import PASSWORD, Mailbox
from tests.table.support import make_mail

MANUAL = ROOT / "docs" / "tables.md"


def test_held_mail_is_listed_shown_corrected_and_admitted(table):
    new(table)
    raw = make_mail("dora.work@example.org", "ST1111 \x1b[31m", "Alle \x1b[2Jhalten.")
    assert "held" in table(f"receive {table.file(raw)}") and "taken before" in table(f"receive {table.file(raw)}")
    assert "Mail 1 from dora.work@example.org is held" in table("status ST1111") and "dora.work@" in table(
        "mails --held"
    )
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


def test_the_account_is_set_up_tested_and_used(table, dovecot, smtp, monkeypatch, blank_pictures):
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)
    assert "no mail account" in table("test-account", 1)
    new(table, "SPQR", "bee-race")
    mailbox = Mailbox(dovecot)
    mailbox.client.append("INBOX", make_mail("anna@example.org", "SPQR - Anna - Runde 1", "Summsi: 3"))
    mailbox.client.logout()
    table(
        f"account --address gm@example.org --user {mailbox.user} --imap-host 127.0.0.1 --imap-port {dovecot.tls_port} "
        f"--smtp-host 127.0.0.1 --smtp-port {smtp.port} --ca-file {dovecot.ca_file}"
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


def test_the_manuals_first_table_works_as_written(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    script = MANUAL.read_text("utf-8").split("```")[1].removeprefix("sh\n").replace("\\\n", "")
    for line in script.splitlines():
        assert run(shlex.split(line, comments=True)[1:]) == 0
    printed = capsys.readouterr().out
    assert "A MUN - RUH" in printed and "Nachfrist" in printed


def test_the_manual_names_every_command_and_every_setting_with_its_default():
    manual = MANUAL.read_text("utf-8")
    assert [each.name for each in command.registered_commands if f"`{each.name}" not in manual] == []
    for name, value in as_values(TableSettings()).items():
        assert f"| `{name}` | `{str(value).lower() if isinstance(value, bool) else value}` |" in manual


def test_an_act_reports_its_consequences_and_a_dry_run_can_be_confirmed(table, capsys):
    new(table)
    before = table.json("status ST1111")
    assert run(["table", "deadline", "ST1111", "9.1.2027 20:00", "--dry-run", "--now", table.now]) == 0
    shown = capsys.readouterr()
    code = re.search(r"--confirm ([\w-]+)", shown.err)[1]
    assert "20:00 → Saturday, 9 January 2027" in shown.out and shown.out.count("Mail to ") == 7
    for slip in ("CODE", code[:-1], code.partition("-")[2]):
        assert "not a whole code" in table(f"deadline ST1111 '9.1.2027 20:00' --confirm {slip}", 1)
    assert table.json("status ST1111") == before
    assert table(f"deadline ST1111 '9.1.2027 20:00' --confirm {code}") == shown.out
    assert "has changed" in table(f"deadline ST1111 '9.1.2027 20:00' --confirm {code}", 1)


def test_status_and_tasks_list_a_players_words_until_they_are_read(table):
    new(table)
    table.mail("anna", "ST1111", "Ich bin krank.")
    assert "Ich bin krank." in table("status ST1111") and "`table read 1`" in table("tasks")
    table("read 1")
    assert table.json("status ST1111")["tasks"] == []
