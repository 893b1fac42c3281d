"""Replies as mail programs write them. Each follows a mail with other orders, and quotes those with `snw`."""

import base64
import quopri
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spielleiter.table.mail import headers
from spielleiter.table.model.records import OutgoingMail
from spielleiter.table.outgoing.delivery import as_file
from tests.table.support import GERMAN_ORDERS, OTHER_ORDERS, OTHER_TEXT, SPRING

NEW, OLD = OTHER_TEXT, SPRING["GERMANY"] + "\nsnw"
QUOTED = "\n".join(f"> {line}" for line in OLD.splitlines())
NEW_HTML, OLD_HTML = (escape(text).replace("\n", "<br>") for text in (NEW, OLD))
HEAD = b"From: germany@example.org\nSubject: ST1111 - Deutschland - F1901\nMIME-Version: 1.0\n"
YAHOO = "Am Montag, 4. Januar 2021, 10:00:00 MEZ hat Gerd <germany@example.org> Folgendes geschrieben:"


def part(text, kind="text/plain", charset="utf-8", encoding="8bit", more=""):
    data = {"8bit": bytes, "base64": base64.encodebytes, "quoted-printable": quopri.encodestring}[encoding](
        text.encode(charset)
    )
    return f"Content-Type: {kind}; charset={charset}{more}\nContent-Transfer-Encoding: {encoding}\n\n".encode() + data


def html(markup):
    return part(markup, "text/html")


def multipart(kind, *parts):
    body = b"".join(f"\n--{kind}\n".encode() + each for each in parts)
    return f'Content-Type: multipart/{kind}; boundary="{kind}"\n'.encode() + body + f"\n--{kind}--\n".encode()


def attachment(kind, data=b"AAAA"):
    return f"Content-Type: {kind}\nContent-Disposition: attachment; filename=file\n\n".encode() + data


MAIL_FORMATS = {
    "Gmail": part(f"{NEW}\n\nAm Mo., 4. Jan. 2021 um 10:00 Uhr schrieb Gerd <\ngermany@example.org>:\n\n{QUOTED}"),
    "Gmail HTML": html(
        f'<div>{NEW_HTML}</div><div class="gmail_quote"><div class="gmail_attr">'
        f"On Mon, Jan 4, 2021 at 10:00 Gerd wrote:</div><blockquote>{OLD_HTML}</blockquote></div>"
    ),
    "iPhone": part(
        f"\ufeff{NEW}\n\nVon meinem iPhone gesendet\n\n> Am 04.01.2021 um 10:00 schrieb Gerd:\n> \n{QUOTED}"
    ),
    "Outlook": part(
        f"{NEW}\n\n________________________________\nVon: Gerd\nGesendet: Montag, 4. Januar 2021 10:00\nAn: gm\n\n{OLD}"
    ),
    "Outlook, English": part(
        f"{NEW}\n\n*From:* Gerd\n\n*Sent:* Monday\n\n{OLD}", charset="cp1252", encoding="quoted-printable"
    ),
    "Outlook HTML": html(
        "<head><style>p { margin: 0 }</style></head><!--[if gte mso 9]><xml>A Mun - Tyr</xml><![endif]-->"
        + "".join(
            f"<p class=MsoNormal>{line.replace(' - ', '&nbsp;&#8211; ')}<o:p></o:p></p>" for line in NEW.splitlines()
        )
        + f"<hr><div id=divRplyFwdMsg><b>Von:</b> Gerd<br><b>Gesendet:</b> Montag<br></div>{OLD_HTML}"
    ),
    "Outlook's arrows": html(NEW_HTML.replace("-", '<span style="font-family:Wingdings">à</span>')),
    "Thunderbird, flowed": part(f"{QUOTED}\n\n{NEW.replace('Ber - ', 'Ber - ' + chr(10))}", more="; format=flowed"),
    "Apple, flowed": part(NEW.replace("Hol", "H \nol"), more="; format=flowed; delsp=yes"),
    "GMX": html(f'<div>{NEW_HTML}</div><div name="quote"><div><b>Gesendet:</b> Montag</div>{OLD_HTML}</div>'),
    "GMX, plain": part(f"{NEW}\n\nGesendet: Montag, 04. Januar 2021 um 10:00 Uhr\nVon: Gerd\nAn: gm\n{OLD}"),
    "GMX app": part(
        f"{NEW}\n--\nDiese Nachricht wurde von meinem Android Mobiltelefon mit GMX Mail gesendet.\n"
        f"Am 04.01.21, 10:00 schrieb Gerd <germany@example.org>:\n{OLD}"
    ),
    "The Bat!": part(f"{QUOTED.replace('> ', 'GG> ')}\n\n{NEW}"),
    "Notes": part(f"{NEW}\n\nVon: Gerd\nAn: gm\nKopie: Zoe\nBlindkopie: Max\nDatum: 04.01.2021\n\n{OLD}"),
    "struck out by style": html(f'{NEW_HTML}<br><span style="text-decoration: line-through">{OLD_HTML}</span>'),
    "Yahoo": part(f" {NEW}\n    {YAHOO}  \n \n {OLD}"),
    "Yahoo, in the last line": part(f"{NEW}    {YAHOO}  \n \n {OLD}"),
    "Yahoo HTML": html(f'{NEW_HTML}<div class="ydp1yahoo_quoted">{YAHOO}<div>{OLD_HTML}</div></div>'),
    "T-Online": part(f"{NEW}\n\n-----Original-Nachricht-----\nBetreff: ST1111\n\n{OLD}", charset="latin-1"),
    "Samsung": part(
        f"{NEW}\n-------- Ursprüngliche Nachricht --------Von: Gerd Datum: 04.01.21 {OLD}", encoding="base64"
    ),
    "Samsung, text run together": multipart("alternative", part(NEW.replace("\n", "")), html(NEW_HTML)),
    "Proton": part(f"{NEW}\n\n------- Original Message -------\nGerd schrieb am Montag:\n\n{QUOTED}"),
    "Proton, answered below": part(f"------- Original Message -------\nGerd schrieb am Montag:\n\n{QUOTED}\n\n{NEW}"),
    "forwarded": part(f"{NEW}\n\n---------- Forwarded message ---------\n{OLD}"),
    "forwarded as attachment": multipart("mixed", part(NEW), attachment("message/rfc822", HEAD + part(OLD))),
    "between the lines": part(
        "Deutschland\n> A Mun - Ruh\nA Mun - Bur\n>> snw\nA Ber - Sil\n > F Kie - Den\nF Kie - Hol"
    ),
    "quote deleted below a greeting": part(f"Hallo,\n\nAm 04.01.21 um 10:00 schrieb Gerd:\n> ...\n\n{NEW}"),
    "postscript": part(NEW.replace("F Kie", "\nGruß\n-- \nGerd\n\nPS: F Kie")),
    "below a blockquote": html(f"<blockquote type=cite>{OLD_HTML}<blockquote>snw</blockquote></blockquote>{NEW_HTML}"),
    "list": html("Deutschland<ol><li>A Mun - Bur<li>A Ber - Sil</li><li><b>F</b> Kie -&gt; Hol</ol>"),
    "grid": html("<table>" + "".join("<tr><td>" + "<td>".join(line.split()) for line in NEW.splitlines()) + "</table>"),
    "struck out": html(NEW_HTML.replace("Bur", "<s>Ruh</s> Bur")),
    "huge margins": html(f"<p style='margin-top: 999999999em; padding-left: 9999999999px'>{NEW_HTML}</p>"),
    "hidden": html(f"<div style='color: red; display:none'>{OLD_HTML}</div><p style='white-space: pre-wrap'>{NEW}</p>"),
    "endless parameters": part(NEW, more='; a="' + ";" * 1_000_000),
    "no charset at all": part(NEW).replace(b"utf-8", b"punycode"),
    "preformatted": html(f"<pre>{NEW}</pre>"),
    "quote marked in HTML only": multipart(
        "alternative", part(f"{NEW}\n{OLD}"), html(f"{NEW_HTML}<blockquote>{OLD_HTML}")
    ),
    "empty text part": multipart(
        "alternative", part(" "), multipart("related", html(NEW_HTML), attachment("image/png"))
    ),
    "signed": multipart("signed", part(NEW), attachment("application/pgp-signature")),
    "signed inline": part(
        f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{NEW}\n"
        "-----BEGIN PGP SIGNATURE-----\n\niQEz/A+F/Kie\n=a-Ber\n-----END PGP SIGNATURE-----"
    ),
    "UTF-16": part(NEW, charset="utf-16", encoding="base64"),
    "UTF-7": part(NEW.replace("-", "–"), charset="utf-7"),
    "wrong charset": part(NEW.replace("Mun -", "München –"), charset="cp1252").replace(b"cp1252", b"utf-8"),
    "unknown charset": part(NEW.replace("Mun", "München")).replace(b"utf-8", b"unknown-8bit"),
    "UTF-8 declared as ASCII": part(NEW.replace("Mun -", "München –")).replace(b"utf-8", b"us-ascii"),
    "UTF-8 declared as Latin-1": part(NEW.replace("Mun -", "München –")).replace(b"utf-8", b"ISO-8859-1"),
    "UTF-8 declared as Windows": part(NEW.replace("Mun -", "München –")).replace(b"utf-8", b"Windows-1252"),
    "Windows declared as Latin-1": part(NEW.replace("Mun -", "München –"), charset="cp1252").replace(b"cp1252", b"l1"),
    "a compression as charset": part(NEW).replace(b"utf-8", b"zlib"),
    "escapes as charset": part(NEW.replace("Mun", "München")).replace(b"utf-8", b"Unicode_Escape"),
    "no content type": b"\n" + NEW.replace("Mun", "München").encode("latin-1"),
    "invisible characters": part(
        NEW.replace("Mun", "M\u00adun\u200b").replace(" - ", "\t-\u202f").replace("\n", "\u2028")
    ),
}


@pytest.mark.parametrize("mail_format", MAIL_FORMATS)
def test_new_text_counts_and_quoted_text_does_not(driver, mail_format):
    driver.write("GERMANY")
    mail = driver.receive((HEAD + MAIL_FORMATS[mail_format]).replace(b"\n", b"\r\n"))
    assert (driver.orders(), driver.seat("GERMANY")["snw"]) == (OTHER_ORDERS, False), mail.body


@pytest.mark.parametrize("reply", [f"{YAHOO}\n\n{NEW}", f"Von: Gerd\nGesendet: Montag\n\n{NEW}"])
def test_a_question_above_an_unmarked_quote_is_no_submission(driver, reply):
    driver.write("GERMANY")
    assert driver.receive(HEAD + part(f"Ist das angekommen?\n\n{reply}")).status == "no_orders"
    assert driver.orders() == GERMAN_ORDERS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_mail_that_an_editor_saved_is_read_all_the_same(driver, encoding):
    text = (HEAD + part(NEW.replace("Mun -", "München –"))).decode().replace("1 - D", "1 – D")
    driver.receive(f"From germany@example.org Mon Jan  4 10:00:00 2021\n{text}".encode(encoding))
    assert driver.orders() == OTHER_ORDERS


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_mail_file_in_utf_16_without_a_byte_order_mark_is_refused_with_the_cause(driver, encoding):
    with pytest.raises(ValueError, match="the mail is not text, or is UTF-16 without a byte order mark"):
        driver.receive((HEAD + part(NEW)).decode().encode(encoding))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (multipart("mixed", part("Anbei meine Züge."), attachment("application/pdf")), "attachment"),
        (multipart("encrypted", attachment("application/octet-stream")), "attachment"),
        (b"Content-Type: multipart/mixed\n\n" + NEW.encode(), "unreadable"),
        (multipart("mixed", *[part(NEW)] * 501), "unreadable"),
        (html("<div>" * 5000 + NEW_HTML), "unreadable"),
        (part(NEW + "\nViel Text." * 5000), "too_large"),
        (html("<p>" * 400_000), "too_large"),
        (multipart("mixed", *[html("<br>" * 8000)] * 3), "too_large"),
        (part(NEW + "\n> x" * 20_000), "too_large"),
        (part(NEW + "\r" * 300_000 + "Gerd"), "unreadable"),
        (multipart("mixed", *[html(" " * 400_000)] * 3), "too_large"),
        (part(NEW + "\n" * 300_000 + "Gerd"), "unreadable"),
        (b"".join(b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(400)), "unreadable"),
    ],
    ids=range(13),
)
def test_a_mail_that_may_hold_orders_but_cannot_be_read_is_held_and_its_sender_told(driver, content, cause):
    assert driver.receive(HEAD + content).cause == cause
    assert "Spielleitung vorgelegt" in driver.last_to("GERMANY").text


def test_a_mail_past_the_size_limit_is_refused(driver):
    with pytest.raises(ValueError, match="limit of 10 MiB"):
        driver.receive(HEAD + b"\n" * headers.MAX_MAIL_BYTES)


_FRAGMENTS = st.sampled_from(
    [
        b"\n",
        b"\n\n",
        b"\0",
        b"\xff",
        b"=?",
        b"=?utf-8?b?",
        b"?=",
        b'"',
        b"(",
        b"<",
        b">",
        b";",
        b"*=",
        b"*0*=x''%",
        b"&#0;",
        b"&#xd800;",
        b"--",
    ]
)


@settings(max_examples=150)
@given(
    st.sampled_from([mail_format for mail_format in MAIL_FORMATS if len(MAIL_FORMATS[mail_format]) < 5000]),
    st.lists(st.tuples(st.integers(0, 250), st.integers(0, 9), _FRAGMENTS | st.binary(max_size=4)), max_size=5),
)
def test_no_damage_to_a_mail_breaks_the_reader_or_its_receipt(driver, caplog, mail_format, edits):
    raw = HEAD + MAIL_FORMATS[mail_format]
    for place, length, fragment in edits:
        raw = raw[:place] + fragment + raw[place + length :]
    mail = driver.receive(raw)
    assert (mail is None or mail.status != "new") and caplog.records == []
    last = driver.store.first(OutgoingMail, "in_reply_to IS NOT NULL ORDER BY id DESC")
    assert last is None or as_file(driver.store, last).isascii()
