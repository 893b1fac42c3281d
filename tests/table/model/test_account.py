import shlex
import sys

import pytest

from spielleiter.core.errors import Refused
from spielleiter.table.mail.account_check import check_account
from spielleiter.table.model.account import (
    PASSWORD_VARIABLE,
    MailAccount,
    Site,
    account_of,
    remove_account,
    set_account,
)
from tests.table.servers import PASSWORD, account_for, free_ports
from tests.table.support import START, make_mail


def account(**values):
    return MailAccount(**{"address": "gm@example.org", "imap_host": "127.0.0.1", "smtp_host": "127.0.0.1"} | values)


def python(code):
    return shlex.join([sys.executable, "-c", code])


def findings(tested, level, site=None):
    return [finding.text.en for finding in check_account(tested, site or Site()) if finding.level == level]


def test_the_password_comes_from_a_variable_a_file_or_a_command(monkeypatch, tmp_path):
    monkeypatch.setenv(PASSWORD_VARIABLE, "one")
    monkeypatch.setenv("OTHER", "two")
    (tmp_path / "secret").write_bytes(b"\xef\xbb\xbfthree\r\nnotes\r\n")
    sources = [{}, {"password_env": "OTHER"}, {"password_file": str(tmp_path / "secret")}]
    sources.append({"password_command": python("print('four')")})
    assert [account(**source).password() for source in sources] == ["one", "two", "three", "four"]


def test_a_missing_password_is_named_and_a_failing_command_reveals_nothing(monkeypatch):
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)
    assert findings(account(), "failure") == [f"there is no mail password in {PASSWORD_VARIABLE}"]
    failing = account(password_command=python("print('secret'); exit('secret')"))
    assert findings(failing, "failure") == ["the password command failed with status 1"]


def test_a_typed_password_goes_into_a_private_file_and_leaves_with_the_account(empty_driver):
    store = empty_driver.store
    set_account(store, account(), START, "typed")
    file = store.path.with_name("mail-password")
    assert account_of(store).password() == "typed"
    assert file.stat().st_mode & 0o077 == store.path.stat().st_mode & 0o077 == 0
    remove_account(store)
    assert account_of(store) is None and not file.exists()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"imap_host": "imap.example.org", "imap_security": "none"}, "needs encryption"),
        ({"smtp_host": "https://smtp.example.org"}, "not a server's name"),
        ({"address": "gm"}, "not an e-mail address"),
        ({"password_env": "A", "password_file": "b"}, "only one source"),
    ],
)
def test_an_unsafe_or_odd_account_is_refused(values, cause):
    with pytest.raises(Refused, match=cause):
        account(**values)


@pytest.mark.parametrize("url", ["games.example.org", "javascript:alert(1)", "https://a b", "https://a/?b", "http://["])
def test_the_public_address_must_be_one(url):
    with pytest.raises(Refused, match="not an address like"):
        Site(public_url=url)


def test_a_sound_account_passes_sends_nothing_and_warns_that_senders_are_unverified(dovecot, mailbox, smtp):
    sound = account_for(dovecot, mailbox, smtp)
    assert findings(sound, "failure") == [] and smtp.taken == []
    assert any("Werbung" in text for text in findings(sound, "ok"))
    (warning,) = findings(sound, "warning")
    assert "unverified" in warning and "password per seat" in warning


def test_the_test_suggests_the_server_that_checks_senders(dovecot, mailbox, smtp):
    mailbox.deliver(make_mail("a@example.org", "Hi", "Hi", Authentication_Results="mx.example.org; dmarc=pass"), START)
    sound = account_for(dovecot, mailbox, smtp)
    assert "checked by mx.example.org" in findings(sound, "warning")[1]
    assert findings(sound, "warning", Site(auth_server="MX.example.org")) == []


def test_the_test_says_what_is_wrong(dovecot, mailbox, smtp, monkeypatch):
    def failures(**changes):
        return findings(account_for(dovecot, mailbox, smtp, **changes), "failure")

    assert ["certificate is not trusted" in text for text in failures(ca_file=None)] == [True, True]
    assert ["mismatch" in text for text in failures(imap_host="localhost", smtp_host="localhost")] == [True, True]
    assert "nothing answers on this port" in failures(imap_port=free_ports(1)[0])[0]
    assert "choose STARTTLS" in failures(imap_port=dovecot.plain_port)[0]
    assert "choose STARTTLS" in failures(smtp_security="tls")[0]
    assert "no folder 'Müll'" in failures(junk_folder="Müll")[0]
    assert "cannot read certificates" in failures(ca_file="absent.pem")[0]
    for wrong in ("wrong-secret", "falsch-geheim-ä"):
        monkeypatch.setenv(PASSWORD_VARIABLE, wrong)
        said = failures()
        assert ["refuses the user name or password" in text for text in said] == [True, True]
        assert not any(wrong in text or PASSWORD in text for text in said)
