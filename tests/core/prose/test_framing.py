"""Prose that may take orders back holds a mail, and other prose does not."""

from random import Random

import pytest

from benchmarks.reading_accuracy import MAILS, LabelledMail, mails
from scripts.train_prose.__main__ import STRESS, Example, examples, fit
from spielleiter.core.prose.features import Passage
from spielleiter.core.prose.framing import DOUBTFUL_FROM, score

ORDERS = "A Mun - Bur\nA Ber - Sil\nF Kie - Hol"


def doubts(text, game="dip"):
    return [doubt.en for doubt in LabelledMail(game, set(), text).read().doubts]


def test_no_awkward_mail_is_misread():
    results = {mail.text: mail.result() for mail in mails(MAILS / "awkward.txt")}
    assert len(results) == 100
    assert [text for text, result in results.items() if result == "misread"] == []


def test_the_shipped_weights_judge_every_stressed_mail_as_it_is_labelled():
    stressed = [mail for mail in examples() if mail.times == STRESS]
    wrong = [mail for mail in stressed if (max(map(score, mail.passages)) >= DOUBTFUL_FROM) != mail.is_doubtful]
    assert stressed and [[each.text for each in mail.passages[-1].sentences] for mail in wrong] == []


def test_fitting_blames_the_word_that_only_doubtful_mails_have():
    def mail(is_doubtful, *words):
        return Example(is_doubtful, 10, [Passage([], {"@below", word}) for word in words])

    weights = fit([mail(True, "hello", "void"), mail(False, "hello"), mail(False, "bye")], ["@below", "hello", "void"])
    assert weights["@below"] + weights["void"] > 1 > -1 > weights["@below"] + weights["hello"]


def test_a_doubt_quotes_the_line_that_raised_it():
    [doubt] = doubts(f"Hallo Uwe,\n{ORDERS}\nGruß Karl\nPS: Die Flotte lasse ich doch lieber im Hafen.\nSchönen Abend!")
    assert "PS: Die Flotte" in doubt


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("dip", f"{ORDERS}\nPunkt 2 hat sich erledigt."),
        ("dip", f"{ORDERS}\nDas Abo fürs Heft verlängere ich nur, wenn die Rätselecke wiederkommt."),
        ("dip", f"{ORDERS}\nDie beiden Armeezüge gelten nur, wenn England in den Kanal fährt."),
        ("dip", f"{ORDERS}\nfalls die mail zweimal kommt nicht wundern"),
        ("bee", "Brummer: ja\nSummsi: 4\nDas mit dem Aussteigen neulich war nur ein Scherz, ich bleibe euch erhalten."),
    ],
)
def test_a_sentence_that_may_not_mean_the_order_before_it_does_not_cancel_it_in_silence(game, text):
    assert doubts(text, game)


@pytest.mark.parametrize(
    ("doubtful", "harmless"),
    [
        ("Verbindlich ist mein Brief.", "Mein Brief an dich ist unterwegs."),
        ("Die obere Zeile ist falsch.", "Die obere Zeile ist neu."),
        ("Das ist für das Spiel bei Holger.", "Das Spiel bei Holger war lustig."),
        ("Alle Einheiten halten.", "Alle anderen halten."),
        ("All units hold.", "Rest hält."),
    ],
)
def test_what_a_sentence_says_of_its_subject_decides(doubtful, harmless):
    assert doubts(f"{ORDERS}\n{doubtful}")
    assert not doubts(f"{ORDERS}\n{harmless}")


@pytest.mark.parametrize(
    "lead",
    [
        "Just in case I forget:",
        "Falls ich den ZAT verpasse:",
        "It should be:",
        "Etwas früher als sonst:",
        "Ich habe es mir anders überlegt:",
        "Auf den letzten Drücker:",
        "Same as last time:",
        "Ich hatte wenig Zeit:",
        "Damit ich keinen NMR habe:",
        "CAUTION: External email. Do not open attachments unless you know the sender.",
    ],
)
def test_an_everyday_lead_in_leaves_the_orders_standing(lead):
    assert LabelledMail("dip", set(ORDERS.upper().splitlines()), f"{lead}\n{ORDERS}").result() == "right"
    assert LabelledMail("bee", {"Brummer+", "Summsi 4"}, f"{lead}\nBrummer: ja\nSummsi: 4").result() == "right"


def test_prose_that_may_order_a_unit_without_an_order_holds_the_mail():
    assert doubts("A Mun - Bur\nA Ber - Sil\nThe fleet takes Denmark.")


def test_words_that_nobody_knows_hold_no_mail():
    random = Random(1)
    for _ in range(300):
        word = "".join(random.choice("bdfgklmnprstwz") + random.choice("aeiou") for _ in range(4)).title()
        assert not doubts(random.choice(["{}\n{orders}", "{orders} ({})", "{orders}\n{}"]).format(word, orders=ORDERS))
