import pytest

from spielleiter.core.prose.remarks import declarations, disclaims, effect_of_next_sentence, effect_of_remark


@pytest.mark.parametrize(
    ("effect", "remarks"),
    [
        ("restricts", "aber nur wenn er geht|vorausgesetzt Bur bleibt frei|es sei denn, er kommt|unless he moves"),
        ("restricts", "sollte er abziehen|nur bei Unterstützung|vielleicht|as long as he stays"),
        ("withdraws", "gestrichen|doch nicht|nein, Quatsch|alt|nehme ich zurück|bitte nicht ausführen|cancelled"),
        (None, "wie besprochen|auch wenn es riskant ist|nur zur Sicherheit|bitte nicht weitersagen|sollte klappen"),
    ],
)
def test_a_remark_restricts_or_withdraws_or_leaves_the_order_standing(effect, remarks):
    assert {remark: effect_of_remark(remark) for remark in remarks.split("|")} == dict.fromkeys(
        remarks.split("|"), effect
    )


@pytest.mark.parametrize(
    ("effect", "sentences"),
    [
        ("restricts", "Aber nur, wenn er bleibt|Das gilt nur, falls er zieht|Falls er abzieht|Es sei denn, er kommt"),
        ("withdraws", "Doch nicht|Den letzten Zug bitte streichen|Scratch that"),
        (None, "Wenn etwas fehlt, melde dich|Das wird spannend, wenn er mitspielt|Meine letzte Mail bitte ignorieren"),
        (None, "Ansonsten schönes Wochenende|Ich kann nur antworten, wenn ich Netz habe"),
    ],
)
def test_the_next_sentence_has_an_effect_only_if_it_refers_back(effect, sentences):
    listed = sentences.split("|")
    assert {each: effect_of_next_sentence(each) for each in listed} == dict.fromkeys(listed, effect)


@pytest.mark.parametrize(
    ("no_wait", "texts"),
    [
        (True, "snw|SNW!|snw: ja|bitte snw|[x] snw|(x) snw|P.S.: snw|- set no wait|A Mun H, snw|ST1 - F1901 - snw"),
        (False, "[ ] snw|( ) snw|kein snw|snw: nein|snw - nein|snw\nsnw ziehe ich zurück"),
        (None, "snw ziehe ich hiermit zurück.|Was bedeutet snw|snw?|snw, wenn er antwortet|Wenn er antwortet, snw"),
        (None, "> snw|-- \nsnw|snw\nAber nur, wenn er antwortet.|snw (gestrichen)"),
    ],
)
def test_snw_counts_only_as_a_statement_of_its_own(no_wait, texts):
    listed = texts.split("|")
    assert {text: declarations(text.split("\n")).no_wait for text in listed} == dict.fromkeys(listed, no_wait)


def test_several_declarations_share_a_line_and_the_rest_keeps_its_place():
    found = declarations(["snw, Draw: yes", "A Mun H; snw", "Ein Remis wäre schön"])
    assert (found.no_wait, found.draw) == (True, True)
    assert found.lines == ["", "A Mun H;    ", "Ein Remis wäre schön"]


def test_a_text_can_say_that_it_is_no_submission():
    assert disclaims("Keine Zugabgabe, nur eine Frage: wäre das so gültig?")
    assert disclaims("This is not a submission.")
    assert not disclaims("Falls keine Zugabgabe mehr kommt, gilt diese.")


@pytest.mark.parametrize(("sentence", "draw"), [("Das war ein Scherz.", None), ("Das ist kein Scherz.", True)])
def test_a_vote_that_was_a_joke_does_not_count(sentence, draw):
    assert declarations(["Remis: ja", sentence]).draw is draw
