import pytest

from spielleiter.table.mail import headers

HAND_OVER = "Received: from mail.sender.example (mail.sender.example [192.0.2.1]) by mx.icloud.com"


@pytest.mark.parametrize(
    ("value", "address"),
    [
        ("a@b.example <a@b.example>", "a@b.example"),
        ("Hans [Diplo] <a@b.example>", "a@b.example"),
        ("Muster, Hans; Dr.: <A@B.example>", "a@b.example"),
        ("Hans :-( <a@b.example>", "a@b.example"),
        ('Hans "der Kaiser <a@b.example>', "a@b.example"),
        ("Hans@Home <a@b.example> (privat)", "a@b.example"),
        ("a@b.example (Hans <c@d.example>)", "a@b.example"),
        ("'a@b.example' <o'neil@b.example>", "o'neil@b.example"),
        ('"Hans <a@b.example>" <c@d.example>', "c@d.example"),
        ("a@b.example <c@d.example>", "c@d.example"),
        ("a@b.example, Hans <c@d.example>", ""),
        ("<a@b.example> <c@d.example>", ""),
        ("c@d.example (<a@b.example>", ""),
        ("Hans", ""),
    ],
)
def test_the_sender_is_the_one_address_whatever_the_name(value, address):
    assert headers.sender(headers.parse(f"From: {value}\n\n".encode())) == address


@pytest.mark.parametrize("server", ["icloud.com", "bimi.icloud.com", "dmarc.icloud.com"])
@pytest.mark.parametrize(
    ("lines", "results"),
    [
        (["bimi.icloud.com; bimi=skipped", "dmarc.icloud.com; dmarc=fail", HAND_OVER], ["fail"]),
        (["dmarc.icloud.com; spf=pass", "dmarc.icloud.com; dmarc=fail", "dmarc.icloud.com; dmarc=pass"], ["fail"]),
        (["spf.icloud.com; spf=pass", "Received: from mx (localhost [127.0.0.1])", "icloud.com; dmarc=fail"], ["fail"]),
        (["bimi.icloud.com; bimi=skipped", HAND_OVER, "dmarc.icloud.com; dmarc=pass"], []),
        (["noticloud.com; dmarc=fail"], []),
    ],
)
def test_all_of_the_providers_dmarc_results_are_seen_and_none_of_the_senders(server, lines, results):
    head = "".join(f"{'' if line.startswith('Received') else 'Authentication-Results: '}{line}\n" for line in lines)
    assert list(headers.dmarc_results(headers.parse(head.encode()), server).values()) == results
